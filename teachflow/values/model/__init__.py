"""The types of a script's values."""
