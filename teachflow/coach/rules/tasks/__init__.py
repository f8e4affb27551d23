"""Notes on task scripts, staging and reuse."""
