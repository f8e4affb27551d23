"""Edits to a learner's code."""
