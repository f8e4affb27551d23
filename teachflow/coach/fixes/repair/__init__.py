"""Repair search: tries small edits near an error, and keeps the one that makes the code compile."""
