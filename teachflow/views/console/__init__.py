"""A run's log for a terminal or any text stream. The live display, which needs rich, is in `live`."""

from teachflow.views.console.agent import AgentLog
from teachflow.views.console.plain import PlainLog

__all__ = ["AgentLog", "PlainLog"]
