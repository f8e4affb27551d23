"""Checks a tree before it runs: every name must be defined, and used where it is allowed."""
