"""Loads a script's modules and links their names."""
