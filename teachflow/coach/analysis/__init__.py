"""Questions about code, the graph and files that several rules ask."""
