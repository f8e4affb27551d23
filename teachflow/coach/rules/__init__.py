"""The rules, by family. A family is imported only when a review holds one of the signs that wake it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from importlib import import_module

from teachflow.coach.rule import Rule

# `RuleContext.signs` holds the names and kinds of steps, and the codes of notices, errors and warnings.
# Causes come before their effects, so that a later rule can leave alone what an earlier one explained.
_FAMILIES = {
    "syntax.pasted": "odd-character unclosed task-failed",
    "syntax.dsl1": "error",
    "syntax.python": "error",
    "syntax.groovy": "for-loop while-loop switch import increment spread",
    "syntax.punctuation": "error",
    "syntax.labels": "error",
    "syntax.calls": "error",
    "tasks.dollars": "error dropped-text",
    "syntax.strings": "always",
    "syntax.statements": "always",
    "dataflow.channels": "operator factory",
    "dataflow.mutation": "changed-in-place",
    "dataflow.params": "given-params undefined-param",
    "dataflow.numbers": "error text-as-number sum mean min max toSortedList filter branch",
    "files.finding_files": "error fromPath fromFilePairs staged no-match",
    "files.sheets": "splitCsv split",
    "dataflow.lookups": "missing-key byte-order-mark",
    "files.paths": "lint path-size path-index path-iterated path-spread path-ends-with",
    "dataflow.keys": "join combine cross groupTuple",
    "dataflow.groups": "fromFilePairs groupTuple buffer collect branch",
    "dataflow.pairing": "several-inputs",
    "dataflow.shapes": "error",
    "files.text_for_files": "error staged splitCsv splitText splitFasta splitFastq splitJson",
    "tasks.staging": "process",
    "tasks.scripts": "lint process",
    "files.originals": "staged",
    "tasks.reuse": "cached",
    "tasks.failures": "process",
    "files.publishing": "lint process output no-output-block",
    "dataflow.emptiness": "lint idle-process topic",
}


def rules_for(signs: Collection[str] | None = None) -> Iterator[Rule]:
    """With no signs, every rule."""
    for family, wakers in _FAMILIES.items():
        if signs is None or any(sign in signs for sign in wakers.split()):
            module = import_module(f"{__name__}.{family}")
            yield from (each for each in vars(module).values() if isinstance(each, Rule))
