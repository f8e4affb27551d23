"""Notes on channels and their items."""
