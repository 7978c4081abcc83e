"""Every decision that a job makes, as functions of plain values. Nothing here does any I/O."""
