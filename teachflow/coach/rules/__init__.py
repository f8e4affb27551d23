"""The rules, by family. A family is imported only when a review holds one of the signs that wake it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from importlib import import_module

from teachflow.coach.rule import Rule

# Signs are the names and kinds of steps, and the codes of notices, errors and warnings: see `Scene.signs`.
# Causes come before their effects, so that a later rule can leave alone what an earlier one explained.
_FAMILIES = {
    "pasted": "odd-character unclosed task-failed",
    "dsl1": "error",
    "python": "error",
    "groovy": "for-loop while-loop switch import increment spread",
    "punctuation": "error",
    "labels": "error",
    "calls": "error",
    "dollars": "error dropped-text",
    "strings": "always",
    "statements": "always",
    "channels": "operator factory",
    "mutation": "changed-in-place",
    "params": "given-params undefined-param",
    "numbers": "error text-as-number sum mean min max toSortedList filter branch",
    "finding_files": "error fromPath fromFilePairs staged no-match",
    "sheets": "splitCsv split",
    "lookups": "missing-key byte-order-mark",
    "paths": "lint path-size path-index path-iterated path-spread path-ends-with",
    "keys": "join combine cross groupTuple",
    "groups": "fromFilePairs groupTuple buffer collect branch",
    "pairing": "several-inputs",
    "shapes": "error",
    "text_for_files": "error staged splitCsv splitText splitFasta splitFastq splitJson",
    "staging": "process",
    "scripts": "lint process",
    "originals": "staged",
    "reuse": "cached",
    "failures": "process",
    "publishing": "lint process output no-output-block",
    "emptiness": "lint idle-process topic",
}


def rules_for(signs: Collection[str] | None = None) -> Iterator[Rule]:
    """With no signs, every rule."""
    for family, wakers in _FAMILIES.items():
        if signs is None or any(sign in signs for sign in wakers.split()):
            module = import_module(f"{__name__}.{family}")
            yield from (each for each in vars(module).values() if isinstance(each, Rule))
