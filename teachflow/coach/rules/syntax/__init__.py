"""Notes on code that does not compile, or does not mean what it seems to."""
