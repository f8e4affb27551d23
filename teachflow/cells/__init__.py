"""The rules of notebook cells: definitions, dependencies, staleness and script assembly."""
