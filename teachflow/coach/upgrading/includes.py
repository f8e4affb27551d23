"""`addParams` and `params` after an `include`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from teachflow.coach.analysis.flow import reachable
from teachflow.coach.fixes.edits import line_above
from teachflow.coach.upgrading.rewrite import OldFile, Rewrite, Rewrites
from teachflow.diagnostics import Edit, Source

_INCLUDED = re.compile(r"""(?:\}\s*from|\bincludeConfig)\s*\(?\s*['"]([^'"$\n]+)['"]""")


def included_files(source: Source) -> Iterator[Path]:
    """Those that it names in plain text. The file need not parse."""
    for name in _INCLUDED.findall(source.text):
        yield from _files_named(source, name)


def _files_named(source: Source, name: str) -> list[Path]:
    assert source.path
    stem = os.path.normpath(source.path.parent / name)
    return [path for path in map(Path, (f"{stem}.nf", stem, f"{stem}/main.nf")) if path.is_file()][:1]


def added_params(file: OldFile) -> Rewrites:
    """The strict syntax has one `params` for all files, so a param can move there if nothing else sees it."""
    code = file.code
    for at in (found + 2 for found in code.search("from", "STRING", "addParams params", "(")):
        closer, include = code.partner[at + 1], max(each for each in code.search("include") if each < at)
        span = code.span(at, closer + 1)._replace(start=code[at - 1].end)
        parts = [(code.past_newlines(first), stop) for first, stop in code.split(at + 2, closer, ",")]
        entries = [(first, stop) for first, stop in parts if first < stop]
        module = _reach(_files_named(file.source, code[at - 1].text[1:-1]), file.project)
        lines, reason = [], ""
        if code.text(at + 2, closer) == "params":
            entries = []
        for start, stop in entries:
            name, value = code[start].text.strip("'\""), code.text(start + 2, stop).strip()
            if code[start + 1].kind != ":":
                reason = "does not name its params one by one"
            elif value != f"params.{name}" and any(_mentions(file.project[path], name) for path in module):
                lines.append(f"params.{name} = {value}")
                reason = reason or _clash(file, name, module)
        if reason:
            text = f"This `{code[at].text}` {reason}. Pass the value as an input."
            yield Rewrite(span, text, is_statement=False)
        else:
            above = [line_above(code.span(include), "\n".join(lines))] if lines else []
            done = "Made ordinary params of" if lines else "Left out a needless"
            yield Rewrite(span, f"{done} `{code[at].text}`.", [*above, Edit(span, "")])


def _reach(paths: list[Path], project: Mapping[Path, Source]) -> list[Path]:
    """The files, and all that they include."""
    found = reachable(paths, lambda path: included_files(project[path]) if path in project else ())
    return [path for path in found if path in project]


def _mentions(source: Source, name: str) -> bool:
    """A param in a configuration's `params { }` block has no prefix."""
    prefix = r"\b" if source.is_config else r"\bparams\s*(?:\.|\[['\"])"
    return re.search(rf"{prefix}{re.escape(name)}\b", source.text) is not None


def _clash(file: OldFile, name: str, module: list[Path]) -> str:
    outside = [source for path, source in file.project.items() if path not in module]
    if user := next((source for source in outside if _mentions(source, name)), None):
        return f"gives its module a `params.{name}` of its own, beside the one in {user.name}"
    entries = sum(path in module for source in outside for path in included_files(source))
    return f"sets `params.{name}` for one `include` of several" if entries > 1 else ""
