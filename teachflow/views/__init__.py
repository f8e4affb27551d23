"""A trace as text, static HTML, DOT and widgets. Import the submodule you need: some of them load Jupyter."""
