"""Turns text into a tree. Each parser class adds one layer of the grammar to the one before."""
