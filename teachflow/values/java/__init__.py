"""Java's formats and algorithms that a script can observe."""
