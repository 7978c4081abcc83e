"""Gets replies and files, and turns them into records. It knows no SQL."""
