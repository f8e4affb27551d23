"""Builds HTML in which text is escaped unless it is already `Markup`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

from teachflow.support.wording import clip

LINE = "1px solid rgba(128,134,145,0.35)"
WASH = "rgba(128,134,145,0.1)"
GREY, GREEN, BLUE, PURPLE, AMBER, RED = "#787f8a", "#22924a", "#2f7ce8", "#9760e0", "#b97509", "#e0483f"
MUTED = f"color:{GREY};font-size:12px"

_LONGEST_TEXT = 6000
_EMPTY = frozenset({"br", "img", "meta"})
# JupyterLab gives code a background and padding of its own.
_CODE = "background-color:transparent;padding:0;font-size:12px;white-space:pre-wrap;color:inherit"


Content: TypeAlias = "str | Iterable[Content] | None"


def render(content: Content) -> Markup:
    if isinstance(content, str):
        return escape(content)
    return Markup("".join(map(render, content or ())))


def tag(name: str, /, *children: Content, **attributes: str) -> Markup:
    opening = name + "".join(
        f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items() if value
    )
    return Markup(f"<{opening}>" if name in _EMPTY else f"<{opening}>{render(children)}</{name}>")


def code(*children: Content, style: str = "") -> Markup:
    return tag("code", children, style=f"{_CODE};{style}".rstrip(";"))


def tinted(colour: str, *children: Content) -> Markup:
    return tag("span", children, style=f"color:{colour}")


def muted(*children: Content) -> Markup:
    return tag("span", children, style=MUTED)


def prose(text: str) -> Content:
    """Text in which `backticks` mark code."""
    pieces = clip(text, _LONGEST_TEXT).split("`")
    style = f"background-color:{WASH};padding:0 3px;border-radius:3px"
    return [code(piece, style=style) if place % 2 else piece for place, piece in enumerate(pieces)]


def block(text: str) -> Markup:
    style = f"margin:4px 0;padding:5px 9px;border-radius:5px;background-color:{WASH}"
    return tag("div", code(clip(text, _LONGEST_TEXT)), style=style)


def document(title: str, policy: str, styles: str, head: Content, body: Content) -> str:
    """A page that stands alone. `policy` is its Content-Security-Policy."""
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", **{"http-equiv": "Content-Security-Policy", "content": policy}),
        head,
        tag("title", title),
        tag("style", Markup(styles)),
    ]
    return f"<!doctype html>\n{tag('html', tag('head', head), tag('body', body), lang='en')}\n"


class Static:
    """Both forms of one output. IPython displays it."""

    def __init__(self, html: str, text: str) -> None:
        self.html = Markup(html)
        self.text = text

    @classmethod
    def of(cls, content: Content, text: str) -> Static:
        """MathJax is told to keep out, or it would take the text between two `$` for a formula."""
        style = "font-size:13px;line-height:1.5;overflow-wrap:break-word"
        return cls(tag("div", content, class_="tex2jax_ignore mathjax_ignore", style=style), text)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": str(self.html), "text/plain": self.text}
