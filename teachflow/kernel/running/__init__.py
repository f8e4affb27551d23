"""Runs a cell, in the foreground or the background, and shows its log and its result."""
