"""An item's shape is plain to see, and its picture is bounded."""

import json

import pytest
from support.views import traced

from teachflow.views.model.shapes import Shaper, text_of


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("1", "1"),
        ("'1'", "'1'"),
        ("2.50", "2.50"),
        ("[1]", "[1]"),
        ("'a.txt'", "'a.txt'"),
        ("file('data/a.txt')", "file(a.txt)"),
        ("'one\\ntwo\\n'", "'one\\ntwo\\n'"),
        ("[[id: 's1', paired: true], [null]]", "[[id:'s1', paired:true], [null]]"),
        ("[[], [:]]", "[[], [:]]"),
        ("[(1): 'a', ([2]): 'b']", "[1:'a', [2]:'b']"),
        ("record(id: 1)", "record(id:1)"),
        ("[groupKey('a', 2), 2.GB]", "['a', 2 GB]"),
        ("(1..20).toList()", "[1, 2, 3, 4, 5, 6, 7, 8, +12 more]"),
    ],
)
def test_shape(tmp_path, expression, shown):
    trace = traced(tmp_path, f"channel.value({expression})")
    assert text_of(trace.value(0)) == shown


def itself():
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    "value",
    ["x" * 10**6, [["word" * 50] * 500] * 500, {str(n) * 99: n for n in range(999)}, itself()],
    ids=["string", "table", "map", "loop"],
)
def test_a_huge_value_has_a_small_shape_that_says_it_is_clipped(value):
    shaper = Shaper()
    assert len(json.dumps(shaper.shape(value))) < 1500
    assert shaper.clipped


def test_bytes_that_are_not_text_can_still_be_sent():
    assert text_of("caf\udce9\x00").encode("utf-8") == "'caf\ufffd\ufffd'".encode()
