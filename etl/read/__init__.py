"""The queries behind the reading commands. They only select, and leave ranking to the views."""
