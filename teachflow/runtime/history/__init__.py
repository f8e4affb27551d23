"""The past runs of a launch folder, and what they left on disk."""
