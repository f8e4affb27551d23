"""Channels, operators, the scheduler and the trace. Asks for tasks and starts none."""
