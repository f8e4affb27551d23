"""A run's params: where they come from, and their types."""
