"""Joins the views' JavaScript and CSS files, which need no build step."""

from __future__ import annotations

from pathlib import Path

_ASSETS = Path(__file__).with_name("assets")
# One module, in which each file sees the names of all the others.
_SCRIPTS = (
    "dom",
    "model",
    "colours",
    "shapes",
    "lanes",
    "bands",
    "wires",
    "flow",
    "details",
    "tasks",
    "results",
    "dag",
    "player",
    "reorder",
    "paint",
    "app",
)
_STYLES = ("base", "bands", "rows", "shapes", "details", "tasks", "dag")


def asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def script() -> str:
    return "\n".join(asset(f"{name}.js") for name in _SCRIPTS)


def styles() -> str:
    return "\n".join(asset(f"{name}.css") for name in _STYLES)
