"""The editor colours the engine's own words."""

import re
from importlib.resources import files

import pytest

from teachflow.dataflow.registry import FACTORY_NAMES, OPERATOR_NAMES
from teachflow.syntax.resolving import vocabulary

LISTS = files("teachflow").joinpath("frontend/lab/editor/vocabulary.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("OPERATORS", {*OPERATOR_NAMES, *FACTORY_NAMES}),
        ("DIRECTIVES", vocabulary.DIRECTIVES.functions),
        ("QUALIFIERS", vocabulary.INPUTS.functions | vocabulary.OUTPUTS.functions),
        (
            "BUILT_INS",
            {*vocabulary.SCRIPT.constants, *vocabulary.SCRIPT.functions, "Channel", "params", "task"},
        ),
    ],
)
def test_a_list_matches_the_engine(name, words):
    assert set(re.search(rf"{name} = words\(`(.*?)`", LISTS, re.DOTALL)[1].split()) == words
