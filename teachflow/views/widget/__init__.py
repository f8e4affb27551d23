"""What a notebook displays: the live view as an ipywidget, with its saved forms beside it."""
