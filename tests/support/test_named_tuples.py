"""Ours behaves as `typing.NamedTuple` does, which is what mypy takes it for."""

import copy
import pickle
import typing

import pytest

from teachflow.support.named_tuples import NamedTuple


class Read(NamedTuple):
    """A read."""

    name: str
    count: int = 1

    @property
    def label(self):
        return f"{self.name}x{self.count}"


class Other(NamedTuple):
    left: int
    right: int


class Empty(NamedTuple):
    pass


Standard = typing.NamedTuple("Read", [("name", str), ("count", int)])  # noqa: UP014


@pytest.mark.parametrize(
    "use",
    [
        lambda kind: repr(kind("a", 2)),
        lambda kind: (kind(count=2, name="a").name, kind("a", 2).count),
        lambda kind: (kind._fields, kind.__match_args__, kind.__annotations__, type(kind)),
        lambda kind: repr(kind("a", 2)._replace(count=3)),
        lambda kind: repr(kind._make(iter(["a", 2]))),
        lambda kind: kind("a", 2)._asdict(),
        lambda kind: repr(copy.deepcopy(kind("a", [2]))),
        lambda kind: (hash(kind("a", 2)), hasattr(kind("a", 2), "__dict__")),
    ],
)
def test_it_matches_the_standard_one(use):
    assert use(Read) == use(Standard)


def test_defaults_methods_and_docstrings_belong_to_their_class():
    assert (Read("a").label, Read._field_defaults, Read.__doc__) == ("ax1", {"count": 1}, "A read.")
    assert (Other(right=2, left=1), Empty()) == ((1, 2), ())
    assert pickle.loads(pickle.dumps(Read("a"))).label == "ax1"
    with pytest.raises(TypeError, match="right"):
        Other(1)


def test_fields_cannot_be_set_or_made_up():
    with pytest.raises(AttributeError):
        Read("a").name = "b"
    with pytest.raises(TypeError, match="size"):
        Read("a")._replace(size=1)
