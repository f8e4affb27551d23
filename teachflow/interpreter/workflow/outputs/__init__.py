"""The `output` block: publishes what the entry workflow names under `publish:`."""

from teachflow.interpreter.workflow.outputs.wiring import wire_outputs

__all__ = ["wire_outputs"]
