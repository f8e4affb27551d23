"""Notes that explain what went wrong, also when the run succeeds."""
