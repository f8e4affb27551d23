"""What other layers rely on: keys, printing, events, host objects, completion and Python's own data."""

import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest

from teachflow import values as v
from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.values.model import events


def test_keys_follow_java():
    different = [1, v.Long(1), 1.0, Decimal("1.0"), Decimal("1.00"), True, "1", [1], [True], {1: 1}]
    assert len({v.to_key(value) for value in different}) == len(different)
    assert all(v.from_key(v.to_key(value)) is value for value in different)
    assert v.to_key({"a": [1], "b": 2}) == v.to_key({"b": 2, "a": v.Tuple([1])})
    assert {v.to_key({"id": 1}): "found"}[v.to_key(v.GroupKey({"id": 1}, 2))] == "found"


def test_each_way_of_printing():
    staged = v.StagedList(v.StagedPath(v.FilePath(f"/data/{name}")) for name in ("a b.fq", "c(1).fq"))
    assert v.script_text(staged) == r"a\ b.fq c\(1\).fq"
    assert v.show(staged) == "[a b.fq, c(1).fq]"
    assert (v.to_string(v.Bag(["a", 1])), v.show(v.Bag(["a", 1]))) == ("['a', 1]", "[a, 1]")
    assert (v.show(v.make_range(1, 3)), v.interpolate(v.make_range(1, 3))) == ("1..3", "[1, 2, 3]")


def test_a_staged_path_measures_its_source_and_cannot_remove_it(tmp_path):
    (tmp_path / "real.txt").write_text("acgt", encoding="utf-8")
    staged = v.StagedPath(v.FilePath(tmp_path / "real.txt"), "in.fa")
    assert [v.get_property(staged, name) for name in ("baseName", "parent")] == ["in", None]
    assert v.call_method(staged, "size", ()) == 4
    with pytest.raises(ScriptError, match="staged input"):
        v.call_method(staged, "delete", ())


def test_events(tmp_path):
    (tmp_path / "a.gz").write_bytes(b"\xef\xbb\xbfx")
    path, seen = v.FilePath("a.gz"), []
    with v.activate(v.RuntimeContext(tmp_path, record=seen.append)):
        assert v.get_property({"id": None}, "id") is None
        assert v.get_property({"id": 1}, "ID") is None
        assert v.call_method(path, "size", ()) == 4
        assert v.get_index(path, 0) == path
        assert v.BINARY["+"]([], v.FilePath("/d/a")) == [v.FilePath("d"), v.FilePath("a")]
        assert v.call_method(path, "endsWith", (".gz",)) is False
        assert v.get_property(path, "text") == "\ufeffx"
    assert [type(event) for event in seen if getattr(event, "use", "") != "iteration"] == [
        events.MissingKey,
        events.PathUsedAsList,
        events.PathUsedAsList,
        events.PathAddedToList,
        events.PathEndsWith,
        events.ByteOrderMarkKept,
    ]
    assert {event.use for event in seen if isinstance(event, events.PathUsedAsList)} == {
        "size",
        "index",
        "iteration",
    }


def test_bytes_that_are_not_text_are_named(tmp_path):
    (tmp_path / "a").write_bytes(b"caf\xe9\r\n")
    with pytest.raises(ScriptError, match="is not UTF-8 text"):
        v.call_method(v.FilePath(tmp_path / "a"), "readLines", ())
    assert v.call_method(v.FilePath(tmp_path / "a"), "readLines", ("ISO-8859-1",)) == ["café"]


def test_a_host_object_answers_for_itself():
    host = v.HostObject()
    assert v.call_method(host, "toString", ()) == "Object"
    with pytest.raises(ScriptError, match="No such method `each`"):
        v.call_method(host, "each", (v.Closure(abs, 1),))


def test_a_method_is_found_by_the_types_of_its_arguments():
    assert v.find_method(int, "multiply", (int,))(2, 3) == 6
    assert v.find_method(int, "multiply", (v.Duration,))(2, v.Duration(5)) == v.Duration(10)
    with pytest.raises(ScriptError, match="No signature of method"):
        v.find_method(int, "multiply", (str,))(2, "x")


@pytest.mark.parametrize("name", ["upper", "__class__", "__len__"])
def test_python_attributes_are_out_of_reach(name):
    for reach in (lambda: v.call_method("a", name, ()), lambda: v.get_property("a", name)):
        with pytest.raises(ScriptError) as caught:
            reach()
        assert caught.value.diagnostic.code.startswith("unknown-")


def test_other_java_classes_are_refused_by_name():
    with pytest.raises(Unsupported, match=r"java\.net\.Socket"):
        v.find_class("java.net.Socket")


def test_a_name_that_may_be_a_slip_is_not_called_valid():
    with pytest.raises(Unsupported) as caught:
        v.call_method(v.find_class("Integer"), "parsInt", ("1",))
    assert "valid" not in caught.value.render()
    assert "Did you mean `parseInt`?" in caught.value.render()
    with pytest.raises(Unsupported, match="This is valid Nextflow"):
        v.call_method("text", "intern", ())


def test_an_error_is_an_instance_of_its_java_class():
    with pytest.raises(ScriptError) as caught:
        v.cast("x", "Integer")
    error = v.exception_value(caught.value)
    assert [v.is_instance(error, name) for name in ("IllegalArgumentException", "IOException")] == [
        True,
        False,
    ]
    assert v.thrown(error) is caught.value


def test_completion():
    assert {"baseName", "getBaseName", "splitCsv"} <= set(v.member_names(v.FilePath("a")))
    assert {"id", "subMap"} <= set(v.member_names({"id": 1}))
    assert [member for member in v.all_members() if not member.description] == []


def test_to_python():
    value = v.Tuple(
        [{v.to_key([1]): Decimal("2.5")}, v.FilePath("/a"), v.make_range(1, 2), v.MemoryUnit(1024)]
    )
    assert v.to_python(value) == [{(1,): 2.5}, Path("/a"), [1, 2], "1 KB"]


def test_from_python():
    table = pd.DataFrame({"n": [2**40], "ok": [True], "x": [0.5]})
    scalars = v.from_python(tuple(table[column].iloc[0] for column in table))
    assert [type(scalar) for scalar in scalars] == [v.Long, bool, float]
    assert v.show(v.from_python({(1, 2): pd.NA})) == "[[1, 2]:null]"
    with pytest.raises(ScriptError, match="Python object"):
        v.from_python(object())


def test_tables_load_only_when_used():
    code = "import sys, teachflow.values as v; v.call_method('a', 'trim', ()); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "teachflow.values.library.strings" in loaded
    assert not {"teachflow.values.library.maps", "teachflow.values.library.commands", "json"} & set(loaded)


def test_what_items_share_is_converted_to_python_once():
    shared, memo = {"genome": "hg38"}, {}
    first, second = (v.to_python([n, shared], memo) for n in range(2))
    assert first[1] == shared and first[1] is second[1] and first[1] is not shared


@pytest.mark.parametrize(
    ("receiver", "name", "args"),
    [
        (v.CLASSES["HashSet"], "new", [v.Array(["a"])]),
        (v.CLASSES["Paths"], "of", ["a"]),
        (v.CLASSES["Path"], "get", ["a"]),
        (" a", "stripLeading", ["a"]),
    ],
)
def test_a_form_that_java_lacks_fails(receiver, name, args):
    with pytest.raises(ScriptError):
        v.call_method(receiver, name, args)
