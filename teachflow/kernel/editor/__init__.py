"""Completion and help while a cell is being typed."""
