"""What every layer shares and that needs nothing of the engine: mostly plumbing."""
