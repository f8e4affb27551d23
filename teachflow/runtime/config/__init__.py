"""Configuration: finding and reading the files, selectors, checks and printing."""

from teachflow.interpreter.settings import Settings, lookup
from teachflow.runtime.config.loading import Configuration, load_config

__all__ = ["Configuration", "Settings", "load_config", "lookup"]
