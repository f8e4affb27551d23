"""Notes on input files and published results."""
