"""Reads what a lesson's TOML and YAML declare. Nothing here runs a script."""
