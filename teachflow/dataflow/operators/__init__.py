"""The operators, by family. The registry imports a family when a script first uses it."""
