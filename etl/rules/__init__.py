"""What the jobs decide about seasons, replies, moves and word lists. Nothing here does I/O."""
