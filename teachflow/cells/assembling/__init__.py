"""Builds one script out of several cells."""
