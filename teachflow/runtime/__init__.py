"""Runs a script from start to end: options, configuration, params and history."""
