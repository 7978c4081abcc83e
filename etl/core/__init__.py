"""What every other package builds on: settings, errors, records and results."""
