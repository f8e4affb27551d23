"""Runs nf-test files: reading them, running each test, and what a `then` block can see."""
