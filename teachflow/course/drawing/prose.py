"""Markdown and code as HTML with inline styles, which reads in a widget and in a saved notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments.lexers.jvm import GroovyLexer
from pygments.token import Token

from teachflow.support.wording import clip
from teachflow.views.static.markup import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    PURPLE,
    RED,
    WASH,
    Content,
    Static,
    code,
    tag,
    tinted,
)

BLANK = "____"  # where a question's code has a gap

_COLOURS = {Token.String: GREEN, Token.Number: BLUE, Token.Keyword: PURPLE, Token.Comment: GREY}
_TONES = {
    "right": ("✓", GREEN, "rgba(34,146,74,0.1)"),
    "wrong": ("✕", RED, "rgba(224,72,63,0.08)"),
    "warning": ("!", AMBER, "rgba(240,170,30,0.1)"),
    "plain": ("", BLUE, "rgba(47,124,232,0.08)"),
}
_LONGEST_BLOCK = 8000


def code_block(text: str, *, is_nextflow: bool = True) -> Markup:
    text = clip(text, _LONGEST_BLOCK)
    style = f"margin:6px 0;padding:7px 11px;border-radius:6px;background-color:{WASH};line-height:1.45"
    return tag("div", code(_coloured(text) if is_nextflow else text, style="font-size:13px"), style=style)


def code_line(text: str) -> Markup:
    return code(_coloured(text), style="font-size:13px;display:inline-block;vertical-align:top")


def _coloured(text: str) -> Iterator[Content]:
    for _, kind, piece in GroovyLexer().get_tokens_unprocessed(text):
        colour = next((colour for family, colour in _COLOURS.items() if kind in family), None)
        if piece == BLANK:
            yield tag("b", tinted(AMBER, piece))
        else:
            yield tinted(colour, piece) if colour else piece


def callout(tone: str, title: Content, *body: Content) -> Markup:
    """`tone` is right, wrong, warning or plain. A sign carries it as well as the colour."""
    sign, colour, wash = _TONES[tone]
    style = f"margin:6px 0;padding:7px 12px;border-left:3px solid {colour};background-color:{wash}"
    return tag("div", tag("b", tinted(colour, f"{sign} " if sign else "", title)), " ", body, style=style)


def notice(tone: str, title: str, text: str) -> Static:
    """A callout as an output of its own. `text` is Markdown."""
    return Static.of(callout(tone, title, inline(text)), f"{title}\n{text}")


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def inline(text: str) -> Markup:
    """As `markdown`, but a lone paragraph runs on in its line."""
    is_paragraph = [token.type for token in _MARKDOWN.parse(text)] == [
        "paragraph_open",
        "inline",
        "paragraph_close",
    ]
    return Markup(_MARKDOWN.renderInline(text)) if is_paragraph else markdown(text)


def _fence(_renderer: Any, tokens: Sequence[Any], place: int, *_: Any) -> str:
    token = tokens[place]
    is_nextflow = token.info.strip() in ("groovy", "nextflow")
    return str(code_block(token.content.rstrip("\n"), is_nextflow=is_nextflow))


def _code_span(_renderer: Any, tokens: Sequence[Any], place: int, *_: Any) -> str:
    style = f"background-color:{WASH};padding:1px 4px;border-radius:3px;font-size:13px"
    return str(code(tokens[place].content, style=style))  # as Markup, it would escape the text before it


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("fence", _fence)
_MARKDOWN.add_render_rule("code_inline", _code_span)
_MARKDOWN.add_render_rule("paragraph_open", lambda *_: '<p style="margin:4px 0">')
