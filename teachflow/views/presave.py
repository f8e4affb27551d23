"""A Jupyter server extension that saves teachflow's widgets as their static form.

A widget outlives its kernel only as "model not found", and JupyterLab prefers that to the HTML beside it.
"""

from __future__ import annotations

from typing import Any

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
MARK = "teachflow"  # the key, in an output's metadata, that says the output is ours


def keep_static_forms(model: dict[str, Any], **_: object) -> None:
    if model.get("type") != "notebook":
        return
    for cell in (model.get("content") or {}).get("cells", ()):
        for output in cell.get("outputs", ()):
            if MARK in output.get("metadata", {}):
                output["data"].pop(WIDGET_MIME, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_static_forms)
