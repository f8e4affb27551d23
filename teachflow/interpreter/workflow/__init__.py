"""Turns workflows into nodes of the graph."""
