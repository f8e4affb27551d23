"""What a notebook remembers from one cell to the next."""
