"""Configuration: finding and reading the files, selectors, checks and printing."""

from teachflow.interpreter.config.loading import Configuration, load_config
from teachflow.interpreter.config.tree import Settings, lookup

__all__ = ["Configuration", "Settings", "load_config", "lookup"]
