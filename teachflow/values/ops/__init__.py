"""What can be done to any value: arithmetic, comparison, casts, printing and method dispatch."""
