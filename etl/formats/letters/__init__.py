"""Files of letter values."""
