"""Routes the browser's requests to the view that each names. Light, since every kernel loads it at start."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from teachflow.diagnostics import ScriptError

COMM_TARGET = "teachflow.views"  # for the JupyterLab extension, whose views are not widgets

Message: TypeAlias = dict[str, Any]
answerers: dict[str, Callable[[Message], object]] = {}  # by the id of the view


def reply_to(message: Message) -> Message:
    """A request may come from a saved notebook, so one that makes no sense is refused like any other."""
    reply: Message
    try:
        request = message["request"]
        answer = answerers.get(request["view"])
        reply = {"answer": answer(request)} if answer else {"gone": True}
    except ScriptError as error:
        reply = {"error": error.diagnostic.message}
    except (LookupError, TypeError, ValueError, AttributeError):
        reply = {"error": "The kernel no longer has this. Run the cell again."}
    return {"ticket": message.get("ticket"), **reply}


def serve_views(kernel: Any) -> None:
    def opened(comm: Any, _message: object) -> None:
        comm.on_msg(lambda message: comm.send(reply_to(message["content"]["data"])))

    kernel.comm_manager.register_target(COMM_TARGET, opened)
