"""Word lists, in the many layouts in which they are published."""
