"""Word lists: getting their bytes, and finding the words in them."""
