"""A module for each section, which works out what the template of the same name lays out."""
