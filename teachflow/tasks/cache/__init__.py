"""What -resume remembers of each task."""
