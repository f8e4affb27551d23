"""The basics of System, Thread, Runtime, Collections, FilesEx, Locale and StringBuilder."""

from __future__ import annotations

import os
import sys
import time
from functools import partial

from teachflow.values.library.file_contents import Writer
from teachflow.values.library.functions import sleep, write
from teachflow.values.model.errors import ScriptExit
from teachflow.values.model.method_tables import Table, void
from teachflow.values.model.numbers import Long
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.dispatch import call_method
from teachflow.values.ops.operators import plus
from teachflow.values.ops.printing import java_text

SYSTEM_CLASS = Table("System").statics
THREAD_CLASS = Table("Thread").statics
RUNTIME = Table("Runtime")
COLLECTIONS_CLASS = Table("Collections").statics
FILES_CLASS = Table("FilesEx").statics
LOCALE_CLASS = Table("Locale").statics
BUILDER_CLASS = Table("StringBuilder", "StringBuffer").statics
BUILDER = Table("StringBuilder")


@SYSTEM_CLASS.method("getProperties() -> Map")
def _properties() -> dict[str, str | None]:
    """Java's system properties that describe the user and the machine."""
    environ, host = ambient().environ, os.uname()
    return {
        "user.dir": str(ambient().launch_dir),
        "user.home": environ.get("HOME") or os.path.expanduser("~"),
        "user.name": environ.get("USER") or environ.get("LOGNAME"),
        "os.name": "Mac OS X" if host.sysname == "Darwin" else host.sysname,
        "os.arch": "amd64" if host.machine == "x86_64" else host.machine,
        "os.version": host.release,
        "java.io.tmpdir": "/tmp",
        "file.encoding": "UTF-8",
        "file.separator": "/",
        "path.separator": ":",
        "line.separator": "\n",
    }


@SYSTEM_CLASS.method("exit(status: Integer)")
def _exit(status: int) -> None:
    """Stop the run with an exit status."""
    raise ScriptExit(int(status))


add = SYSTEM_CLASS.add
add(
    "getProperty(name: String, default?: String) -> String",
    "One of Java's system properties, such as 'user.name'.",
    lambda name, default=None: _properties().get(name) or default,
)
add(
    "getenv(name: String) -> String",
    "An environment variable, or null.",
    lambda name: ambient().environ.get(name),
)
add("getenv() -> Map", "All environment variables.", lambda: dict(ambient().environ))
add("env: Map", "All environment variables.", lambda: dict(ambient().environ))
add("currentTimeMillis() -> Long", "Milliseconds since 1970.", lambda: Long(time.time_ns() // 10**6))
add(
    "nanoTime() -> Long", "Nanoseconds on a clock that only goes forwards.", lambda: Long(time.monotonic_ns())
)
add("lineSeparator() -> String", "A newline.", lambda: "\n")
add("out: Writer", "Standard output.", lambda: Writer(write))
add("err: Writer", "Standard error.", lambda: Writer(sys.stderr.write))
THREAD_CLASS.add("sleep(milliseconds: Number)", "Wait.", sleep)


class Runtime(Builtin):
    """What `Runtime.getRuntime()` gives."""


class Locale(Builtin):
    """An English locale. No other exists, since text is always formatted the English way."""


RUNTIME.statics.add("getRuntime() -> Runtime", "The machine.", Runtime)
RUNTIME.add("availableProcessors() -> Integer", "How many CPUs it has.", lambda _: os.cpu_count() or 1)
LOCALE_CLASS.add("ROOT|US|UK|ENGLISH: Locale", "English formatting.", Locale)


def _forward(name: str, items: Value, *args: Value) -> Value:
    return call_method(items, name, args)


add = COLLECTIONS_CLASS.add
add("sort(list: List)", "Sort in place.", void(partial(_forward, "sort")))
add("shuffle(list: List, random?: Random)", "Shuffle in place.", partial(_forward, "shuffle"))
add("reverse(list: List)", "Reverse in place.", void(lambda items: _forward("reverse", items, True)))
add("max(items: Collection) -> Object", "The greatest element.", partial(_forward, "max"))
add("min(items: Collection) -> Object", "The least element.", partial(_forward, "min"))
add("frequency(items: Collection, value) -> Integer", "How often a value occurs.", partial(_forward, "count"))
add("emptyList() -> List", "An empty list.", list)
add("emptyMap() -> Map", "An empty map.", dict)

for _name in ("copyTo", "moveTo", "mklink", "mkdirs", "deleteDir", "toUriString"):
    FILES_CLASS.add(
        f"{_name}(path: Path, args...)", f"The same as `path.{_name}()`.", partial(_forward, _name)
    )


class StringBuilder(Builtin):
    def __init__(self, start: str | int = "") -> None:
        self.text = start if isinstance(start, str) else ""

    def __len__(self) -> int:
        return len(self.text)

    def __str__(self) -> str:
        return self.text


@BUILDER.method("append|leftShift(value) -> StringBuilder")
def _append(builder: StringBuilder, value: Value) -> StringBuilder:
    """Add text in place: the `<<` operator."""
    builder.text = plus(builder.text, java_text(value))
    return builder


@BUILDER.method("reverse() -> StringBuilder")
def _reverse(builder: StringBuilder) -> StringBuilder:
    """Reverse the text in place."""
    builder.text = builder.text[::-1]
    return builder


BUILDER.add("length|size() -> Integer", "How many characters it has.", len)
BUILDER_CLASS.add("new(text?: String|Integer) -> StringBuilder", "Text that can grow.", StringBuilder)
