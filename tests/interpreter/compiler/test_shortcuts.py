"""Each shortcut gives what the library gives, on the values where Python and Java part."""

import math
from decimal import Decimal
from itertools import product

import pytest

from teachflow import values as v
from teachflow.diagnostics import ScriptError, Source
from teachflow.interpreter.builtins import base_scope
from teachflow.interpreter.compiler import compile_expression, generated, specialising
from teachflow.interpreter.compiler.shortcuts import SHORTCUTS
from teachflow.syntax import parse_expression
from teachflow.values.model.classes import ClassValue
from teachflow.values.model.containers import DefaultMap

WHOLE = [1, 2, 0, 3, -1, -2, -7, 7, 31, 32, 64, 46341, 2**30, 2**31 - 1, -(2**31), 5 * 2**31]
LISTS = [[5, None, "x"], [], [1], list(range(70))]
MAPS = [{"a": 1, 1: 2, "n": None}, {}, {"a": [2], v.to_key(True): 3}, dict.fromkeys(map(str, range(70)), 0)]
SAMPLES = {
    int: WHOLE,
    v.Long: [*map(v.Long, [*WHOLE[:7], 2**31, 2**53 + 1, 2**62, 2**63 - 1, -(2**63)])],
    Decimal: [*map(Decimal, ["1.50", "1.5", "2", "0", "0.00", "-0.25", "1E+3", "1E-9", "9" * 60, "1E+400"])],
    float: [1.5, 2.0, 0.0, -0.0, -2.5, 0.1, 3e9, 2.0**53, 1e308, 5e-324, math.inf, -math.inf, math.nan],
    str: [
        "a",
        "banana",
        "",
        "12",
        "007",
        " 3",
        "-4",
        "1_0",
        "9" * 10,
        "٣",
        "é",
        "a😀b",
        "\uffff",
        "x" * 70,
        "n",
    ],
    **{kind: [*map(kind, LISTS)] for kind in (list, v.Tuple, v.Bag, v.Array)},
    **{kind: [*map(kind, MAPS)] for kind in (dict, v.Record, DefaultMap)},
    ClassValue: [v.CLASSES["Math"], v.CLASSES["Integer"]],
}
WRITTEN = {"[]": "a[b]", "[..]": "a[b..c]", "[..<]": "a[b..<c]"}
OPERATIONS = [
    *(key for key in SHORTCUTS if key[0] != "variable"),
    *((".a", (kind,)) for kind in (dict, v.Record, DefaultMap)),
    *product(
        ["[].min()", "[].max()"], [(kind,) * n for kind in (int, v.Long, Decimal, float) for n in (2, 3)]
    ),
]


def closure_for(operation, count):
    names = "abc"[:count]
    if operation.startswith("[]."):
        body = f"[{', '.join(names)}]{operation[2:]}"
    elif operation.endswith("()"):
        body = f"a.{operation[:-2]}({', '.join(names[1:])})"
    elif count == 1:
        body = "-a" if operation == "-" else f"a {operation}"
    else:
        body = WRITTEN.get(operation, f"a {operation} b")
    return compile_expression(parse_expression(Source("test", f"[{{ {', '.join(names)} -> {body} }}]")))(
        base_scope()
    )[0]


def outcome(closure, operands):
    events = []
    with v.activate(v.RuntimeContext(record=events.append)):
        try:
            result = closure(*operands)
        except ScriptError as error:
            return error.diagnostic.message, error.diagnostic.span.text
    return type(result), result if isinstance(result, int) else repr(result), list(map(type, events))


@pytest.mark.parametrize(
    ("operation", "types"),
    OPERATIONS,
    ids=lambda part: part if type(part) is str else "-".join(k.__name__ for k in part),
)
def test_a_shortcut_agrees_with_the_library(operation, types, monkeypatch):
    rows = list(product(*(SAMPLES[kind] for kind in types)))
    monkeypatch.setattr(generated, "PATIENCE", math.inf)
    general = closure_for(operation, len(types))
    expected = [outcome(general, row) for row in rows]

    misses = []
    monkeypatch.setattr(generated, "PATIENCE", 0)
    monkeypatch.setattr(specialising.Specialiser, "_missed", lambda _self: misses.append(1))
    quick = closure_for(operation, len(types))
    outcome(quick, rows[0])
    assert "MISSED" in quick.invoke.__code__.co_names
    assert [outcome(quick, row) for row in rows] == expected
    assert len(misses) < len(rows)
