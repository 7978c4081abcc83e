"""Gets replies and files, and turns them into checked records. It knows no SQL."""
