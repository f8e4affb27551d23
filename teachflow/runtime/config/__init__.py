"""Configuration: finding and reading the files, selectors, checks and printing."""
