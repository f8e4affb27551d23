"""Groovy's values: truth, equality, numbers, printing, and closed method tables."""
