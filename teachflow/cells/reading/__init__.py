"""From a cell's text to its magic line, its declarations and the names that it uses."""
