"""Wires teachflow into IPython and Jupyter."""
