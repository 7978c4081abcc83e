"""The NHL's API: over HTTP, in a folder or in a zip."""
