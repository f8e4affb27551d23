"""The notebook's channels and params, as Python cells see them."""
