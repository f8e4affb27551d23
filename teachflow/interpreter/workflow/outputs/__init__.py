"""The `output` block: publishes what the entry workflow names under `publish:`."""
