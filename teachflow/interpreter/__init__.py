"""Runs a script: expressions, processes, workflows, modules, params and configuration."""
