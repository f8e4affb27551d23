"""Signs that are left out, or that belong to another part of a pipeline."""

from __future__ import annotations

import re
from typing import NamedTuple

from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import quoted
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Diagnostic, Span
from teachflow.diagnostics.notes import Edit
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import OutputDef, ProcessDef
from teachflow.syntax.resolving.vocabulary import DIRECTIVES, OUTPUT_BLOCK, OUTPUT_INDEX

_DIRECTIVE = "|".join(sorted({*DIRECTIVES.functions, *OUTPUT_BLOCK.functions, *OUTPUT_INDEX.functions}))
_START = r"(?:^|[{;])[ \t]*"
_OPTION = "A named option has a comma before it and a colon after its name, as in `, emit: clean`."
_SYNTAX_ERRORS = "unexpected-input invalid-definition invalid-directive config-equals"


class _WrongSign(NamedTuple):
    """Where `pattern` matches, `mended` replaces its group `slip`. The title starts with the group `name`."""

    pattern: str
    mended: str
    title: str
    cause: str
    codes: str = _SYNTAX_ERRORS


_IN_SCRIPTS = (
    _WrongSign(
        rf"{_START}(?P<name>{_DIRECTIVE})(?P<slip>[ \t]*[:=][ \t]*)(?=[^\s=~])",
        " ",
        "takes its value with no `:` or `=`",
        "A directive is a name, a space and a value. Only configuration sets one with `=`.",
        "invalid-definition invalid-directive",
    ),
    _WrongSign(
        rf"{_START}(?P<name>{_DIRECTIVE})(?P<slip>:[ \t]*)(?=\S)",
        " ",
        "takes its value with no `:`",
        "A directive is a name, a space and a value. Only a section's name ends in a colon.",
    ),
    _WrongSign(
        r"(?P<name>\w+)(?P<slip>[ \t]*,)(?=[\w\s,;]*\}\s*from\b)",
        ";",
        "needs `;` after it, and not a comma",
        "Between the braces of `include`, names are separated by semicolons or line breaks.",
    ),
    _WrongSign(
        r"^[ \t]*include\s+(?P<slip>(?P<name>\w+)(?:\s+as\s+\w+)?)\s+from\b",
        r"{ \g<slip> }",
        "needs braces round it",
        "`include` has braces even for one name.",
    ),
    _WrongSign(
        r"""(?<=[)'"])(?P<slip>[ \t]+)(?P<name>\w+):(?=[ \t]*\S)""", ", ", "needs a comma before it", _OPTION
    ),
    _WrongSign(
        r"[(,][ \t]*(?P<name>\w+)(?P<slip>[ \t]*=[ \t]*)(?=[^\s=~])", ": ", "takes `:`, and not `=`", _OPTION
    ),
    _WrongSign(
        r"^[ \t]*stdout[ \t]+(?P<name>emit|topic)(?P<slip>[ \t]+)(?=\w)",
        ": ",
        "needs a colon",
        "A named option has a colon after its name. Straight after `stdout` it needs no comma.",
    ),
    _WrongSign(
        r""",[ \t]*(?P<name>emit|topic|\w+(?=[ \t]+(?:['"]|true\b|false\b)))(?P<slip>[ \t]+)(?=[\w'"])""",
        ": ",
        "needs a colon",
        _OPTION,
    ),
    _WrongSign(
        r"""(?P<slip>,?[ \t]+(?P<name>emit|topic)[ \t]+(?P<label>\w+))[ \t]*$""",
        r", \g<name>: \g<label>",
        "needs a comma before it and a colon after it",
        _OPTION,
    ),
    _WrongSign(
        r"^(?P<margin>[ \t]*)(?P<name>val|path)[ \t]+\w+(?P<slip>,[ \t]*)\w+[ \t]*$",
        r"\n\g<margin>\g<name> ",
        "declares only one input",
        "Only a `tuple` has several names on one line. Separate inputs have a line each.",
        "undefined-name",
    ),
)
_IN_CONFIG = (
    _WrongSign(
        r"""\b(?P<name>withName|withLabel)(?P<slip>[ \t]*=[ \t]*|[ \t]+)['"\w]""",
        ": ",
        "needs a colon",
        "A selector is written `withName: 'ALIGN' { ... }`.",
        f"{_SYNTAX_ERRORS} undefined-name",
    ),
    _WrongSign(
        r"\b(?P<name>withName|withLabel)(?=:)",
        "",
        "stands outside the `process` block",
        "A selector chooses among processes, so it belongs inside `process { ... }`.",
    ),
    _WrongSign(
        rf"{_START}(?!withName|withLabel)(?P<name>[\w.]+)(?P<slip>:[ \t]*)(?=\S)",
        " = ",
        "takes `=`, and not `:`",
        "In configuration, every setting is a name, `=` and a value.",
    ),
)


@rule("punctuation", one_per_file=True)
def wrong_sign(context: RuleContext) -> Notes:
    if context.notes:  # an earlier rule has explained the error
        return
    for error, span in context.problems(*_SYNTAX_ERRORS.split(), "undefined-name"):
        source = span.source
        for slip in _IN_CONFIG if context.is_config(source) else _IN_SCRIPTS:
            matches = list(re.finditer(slip.pattern, source.text, re.MULTILINE))
            match = next((each for each in matches if _explains(each, error, span)), None)
            if not (match and error.code in slip.codes.split()):
                continue
            place = Span(source, *match.span("name"))
            edits = [
                Edit(Span(source, *each.span("slip")), each.expand(slip.mended))
                for each in (matches if slip.mended else ())
                if Span(source, *each.span("name")).line == place.line
            ]
            advice = "Write it like this." if edits else "Move it there."
            yield note(f"`{place.text}` {slip.title}", slip.cause, place, advice, edits)
            break


def _explains(match: re.Match[str], error: Diagnostic, span: Span) -> bool:
    if error.code == "invalid-definition":  # it points at the whole process
        return match["name"] == error.name and span.start <= match.start() < span.end
    return match.start() <= span.end and span.start <= match.end()


@rule("punctuation", one_per_file=True)
def missing_quotes(context: RuleContext) -> Notes:
    for error, span in context.problems("undefined-name"):
        site = context.code.at(span)
        while site and isinstance(outer := context.code.parent(site), n.Property):
            site = outer
        call = site and context.code.parent(site)
        if not (site and isinstance(call, n.Call)) or call.receiver or error.hint or context.notes:
            continue
        is_file_name = call.name == "path" and isinstance(site, n.Property) and site.name.islower()
        is_setting = call.name in ("path", "mode") and context.code.enclosing(site, OutputDef)
        if (is_file_name and context.code.enclosing(site, ProcessDef)) or (
            is_setting and isinstance(site, n.Name)
        ):
            yield note(
                f"`{site.span.text}` has no quotes, so Nextflow reads it as code",
                f"Without quotes, `{error.name}` is the name of a variable.",
                site.span,
                "If it is meant as text, put it in quotes.",
                [Edit(site.span, quoted(site.span.text))],
            )
