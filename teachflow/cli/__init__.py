"""The `teachflow` command."""
