"""Whatever a script passes to the library, it gets a value or a ScriptError: never a Python exception."""

import math
import tempfile
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teachflow import values as v
from teachflow.diagnostics import Cancelled, ScriptError
from teachflow.values.library import HOMES, lineage, tables_in
from teachflow.values.ops.dispatch import call_member, table_kind


def looped():
    items = []
    items.append([items])
    return items


def new(name, *args):
    return lambda: v.construct(name, args)


def static(name, method, *args):
    return lambda: v.call_method(v.CLASSES[name], method, args)


# No text here names a place outside the test's folder, or a program.
TEXTS = [
    "",
    "a",
    "b.txt",
    "d",
    "1",
    "-2.5",
    "a,b\n",
    "é👋",
    "\ud800",
    "\0",
    "(",
    "$1",
    "%d %s",
    "*",
    "yyyy",
    "1h",
]
NUMBERS = [
    0,
    1,
    -1,
    3,
    2**31 - 1,
    -(2**31),
    v.Long(2**63 - 1),
    v.BigInt(10**400),
    Decimal("2.5"),
    Decimal("1e400"),
]
PLAIN = [None, True, False, *TEXTS, *NUMBERS, 0.5, -1e308, math.nan, math.inf, v.Float32(1.5)]
MAKERS = [
    *(lambda value=value: value for value in PLAIN),
    list,
    dict,
    looped,
    lambda: [1, "a", None, [2], {"k": 1.5}],
    lambda: [[1, 2], [3]],
    lambda: {"a": 1, v.to_key([1]): [2], "hard": True, "maxDepth": "x"},
    *(lambda kind=kind: kind([2, 1]) for kind in (v.Bag, v.Tuple, v.Array, v.StagedList, v.ValueSet)),
    lambda: v.Record(a=1),
    *(
        lambda ends=ends: v.make_range(*ends)
        for ends in ((1, 3), (2, -1), (0, 0, True), ("a", "c"), (1, 2 * 10**9))
    ),
    lambda: v.MapEntry("k", 1),
    lambda: v.GroupKey({"id": 1}, 2),
    *(lambda name=name: v.FilePath(name) for name in ("b.txt", "d", "missing", "\0")),
    lambda: v.StagedPath(v.FilePath("b.txt")),
    lambda: v.Pattern("(a)|b"),
    lambda: v.Matcher(v.Pattern("(a)|b"), "ab"),
    lambda: v.Duration(5),
    lambda: v.MemoryUnit(2**40),
    lambda: v.VersionNumber("1.2"),
    lambda: v.EnumType("Tissue", ["LIVER"]),
    lambda: v.EnumType("Tissue", ["LIVER"]).constants["LIVER"],
    lambda: v.RecordType("Sample", {"id": "String"}),
    lambda: v.CLASSES["Integer"],
    lambda: v.cast("a", "char"),
    lambda: v.call_method(v.FilePath("b.txt"), "newReader", ()),
    lambda: v.call_method(v.FilePath("w.txt"), "newWriter", ()),
    lambda: v.call_method("true", "execute", ()),
    lambda: v.get_property(v.CLASSES["Locale"], "US"),
    *(new(name) for name in ("Date", "Random", "StringBuilder", "JsonSlurper", "Yaml", "Exception")),
    *(new(name) for name in ("Options", "YamlBuilder", "YamlSlurper", "SimpleTemplateEngine")),
    lambda: v.call_method(v.construct("Options", ()), "build", ()),
    lambda: v.call_method(v.construct("SimpleTemplateEngine", ()), "createTemplate", ["$a"]),
    lambda: v.as_readable_path("http://127.0.0.1/b.txt"),  # the sandbox is offline
    new("URL", "http://127.0.0.1/b.txt"),
    new("FileInputStream", "b.txt"),
    new("JsonBuilder", [1]),
    new("File", "b.txt"),
    new("SimpleDateFormat", "yyyy"),
    static("DateTimeFormatter", "ofPattern", "dd X"),
    static("Runtime", "getRuntime"),
    *(static(name, "now") for name in ("LocalDate", "LocalDateTime", "OffsetDateTime", "Instant")),
    *(
        lambda arity=arity, result=result: v.Closure(lambda *args: result(args), arity)
        for arity in (1, 2, 3)
        for result in (
            lambda args: args[0] if args else None,
            list,
            lambda _: None,
            lambda _: -1,
            lambda _: "x",
        )
    ),
]
SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


def stop():
    raise Cancelled


@contextmanager
def sandbox():
    """A run in a new folder, cancelled already so that sleeps and long loops end at once."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "d").mkdir()
        (Path(folder) / "b.txt").write_text("a,b\n", encoding="utf-8")
        run = v.RuntimeContext(
            Path(folder), {"PATH": "/usr/bin:/bin", "NXF_OFFLINE": "true"}, len, journal=v.Journal(int)
        )
        with v.activate(run):
            yield run


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setenv("TEACHFLOW_MAX_COLLECTION", "5000")
    monkeypatch.setenv("TEACHFLOW_MAX_STRING", "50000")


@pytest.fixture(scope="module")
def samples():
    with sandbox():
        return [(make, make()) for make in MAKERS]


def attempt(action, makers):
    with sandbox() as run:
        args = [make() for make in makers]
        run.checkpoint = stop
        with suppress(ScriptError, Cancelled, v.ScriptExit):
            result = action(*args)
            assert result is None or v.type_name(result) != "Object", result
            v.show(result)


def check_member(kind, member, samples, choose):
    count = choose([count for count in range(7) if member.parameters(count) is not None] or [0])
    makers = [
        choose([make for make, sample in samples if accepted[type(sample)]])
        for accepted in member.parameters(count) or ()
    ]
    if kind.startswith("static "):
        receivers = [lambda: v.CLASSES.get(kind.removeprefix("static "))]
    else:
        receivers = [make for make, sample in samples if kind in lineage(table_kind(sample))]

    def call(receiver, *args):
        if member.is_constant:
            return v.get_property(receiver, member.name)
        return call_member(kind if receiver is None else table_kind(receiver), receiver, member.name, args)

    attempt(call, [choose(receivers), *makers])


def members(kind):
    tables = [table for module in HOMES[kind] for table in tables_in(module, kind)]
    assert tables, f"no table for {kind}"
    return [member for table in tables for named in table.members.values() for member in named]


@pytest.mark.parametrize("kind", HOMES)
@settings(SEEDED, max_examples=6)
@given(random=st.randoms(use_true_random=True))
def test_every_member(kind, samples, random):
    for member in members(kind):
        check_member(kind, member, samples, random.choice)


def cast_to_each(value):
    for name in {java.name for java in v.CLASSES.values()}:
        with suppress(ScriptError):
            v.is_instance(value, name)
            v.cast(value, name)


OF_ONE = [*v.UNARY.values(), v.interpolate, v.inspect, v.script_text, v.hash_code, v.deep_copy, v.as_list]
OF_TWO = [*v.BINARY.values(), v.get_index, v.sort_order, lambda target, key: v.set_index(target, key, 1)]


def test_every_value_alone():
    for make in MAKERS:
        for action in (*OF_ONE, cast_to_each, lambda value: v.from_python(v.to_python(value))):
            attempt(action, [make])


@settings(SEEDED, max_examples=60)
@given(st.sampled_from(MAKERS), st.sampled_from(MAKERS))
def test_every_operator(left, right):
    for action in OF_TWO:
        attempt(action, [left, right])


@settings(SEEDED, max_examples=400)
@given(st.text(r"a1()[]{}^$.*+?|\-&,:<>=!%ipQEkdsfx0 ", max_size=10))
def test_any_text_as_a_pattern(text):
    for action in (
        lambda: v.call_method("a1 a", "replaceAll", (text, text)),
        lambda: v.call_method(text, "formatted", (1, 2.5, "x")),
        lambda: v.globs.glob_matcher(text)("a1"),
        lambda: v.call_method(v.construct("Date", ()), "format", (text,)),
    ):
        with suppress(ScriptError):
            assert isinstance(action(), (str, bool))
