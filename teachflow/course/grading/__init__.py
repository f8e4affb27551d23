"""Marks a class's notebooks and quiz answers."""
