"""A module for each command, which holds it under the command's own name."""
