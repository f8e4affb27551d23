"""Which settings of the `process` scope reach a process."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from teachflow.diagnostics import did_you_mean
from teachflow.interpreter.settings import Settings, merge
from teachflow.values import regex

SELECTORS = ("withLabel:", "withName:")


def selectors_for(scope: Settings, names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Those that reach a process, weakest first. `names` run from general to specific."""
    matched = list(_matching(scope, "withLabel:", labels or [""]))
    for name in dict.fromkeys(filter(None, names)):
        matched += _matching(scope, "withName:", [name])
    return list(dict.fromkeys(reversed(matched)))[::-1]


def process_settings(scope: Settings, selectors: Sequence[str]) -> tuple[Settings, Settings]:
    """The settings below and above the process's own directives."""
    overrides: Settings = {}
    for selector in selectors:
        directives = _directives(scope[selector])
        if isinstance(directives.get("ext"), dict):
            directives["ext"] = {**overrides.get("ext", {}), **directives["ext"]}
        overrides.update(directives)
    return _directives(scope), overrides


def unmatched_selectors(scope: Settings, names: Collection[str]) -> Iterator[str]:
    """Nextflow's warning for each `withName` that fits no process."""
    for key in scope:
        pattern = key.removeprefix("withName:")
        if key != pattern and not any(_matches(pattern, [name]) for name in names):
            nearest = did_you_mean(pattern, names)
            suggestion = f" -- Did you mean: {nearest.split('`')[1]}?" if nearest else ""
            yield f"There's no process matching config selector: {pattern}{suggestion}"


def _directives(settings: Settings) -> Settings:
    return merge({}, {name: value for name, value in settings.items() if not name.startswith(SELECTORS)})


def _matching(scope: Settings, prefix: str, names: Sequence[str]) -> Iterator[str]:
    for key, settings in scope.items():
        if key.startswith(prefix) and isinstance(settings, dict) and _matches(key[len(prefix) :], names):
            yield key


def _matches(pattern: str, names: Iterable[str]) -> bool:
    pattern = pattern.strip()
    wanted = pattern.removeprefix("!").strip()
    hopeful = [name for name in names if any(word in name for word in _needed_words(wanted))]
    is_plain = wanted.replace(":", "").isidentifier()
    found = wanted in hopeful if is_plain or not hopeful else any(map(regex(wanted).fullmatch, hopeful))
    return found != pattern.startswith("!")


@cache
def _needed_words(pattern: str) -> list[str]:
    """A name that matches holds one of these. Pipelines have hundreds of patterns, each slow to compile."""
    pattern = re.sub(r"\([\w:|]*\)", ".*", pattern)
    if not re.fullmatch(r"(?:[\w:|]|\.\*)*", pattern):
        return [""]
    return [max(choice.split(".*"), key=len) for choice in pattern.split("|")]
