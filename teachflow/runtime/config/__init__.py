"""Configuration: finding and reading the files, selectors, checks and printing."""

from teachflow.runtime.config.loading import Configuration, load_config
from teachflow.runtime.config.tree import Settings, lookup

__all__ = ["Configuration", "Settings", "load_config", "lookup"]
