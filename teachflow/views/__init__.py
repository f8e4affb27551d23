"""The trace as text, static HTML, DOT and widgets."""
