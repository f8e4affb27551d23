"""Runs nf-test files: reading them, running each test, and what a `then` block can see."""

NF_TEST_VERSION = "0.9.5"  # the release whose results and snapshots these modules reproduce
