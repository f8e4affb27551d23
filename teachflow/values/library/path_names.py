"""Path methods that work on the name alone."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable
from functools import partial

from teachflow.values.java.globs import glob_matcher
from teachflow.values.library.lists import get_at
from teachflow.values.model.errors import illegal, wordless
from teachflow.values.model.events import PathEndsWith, PathUsedAsList
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Identifier, Value
from teachflow.values.model.paths import FilePath, JavaFile, StagedPath
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.dispatch import lacking
from teachflow.values.ops.files import as_path
from teachflow.values.ops.iteration import as_list

PATH = Table("Path")
STAGED = Table("TaskPath")
FILE = Table("File")
PATHS_CLASS = Table("Paths").statics


def _last_name(path: FilePath) -> str:
    return path.text.rpartition("/")[2]


@PATH.method("getBaseName(times?: Integer) -> String")
def _base_name(path: FilePath, times: int = 1) -> str:
    """Its name without the last extension: `a.tar` for `a.tar.gz`."""
    return _last_name(path).rsplit(".", max(times, 0))[0]


@PATH.method("getSimpleName() -> String")
def _simple_name(path: FilePath) -> str:
    """Its name without any extension: `a` for `a.tar.gz`."""
    name = _last_name(path)
    return name[:1] + name[1:].partition(".")[0]


@PATH.method("getExtension() -> String")
def _extension(path: FilePath) -> str:
    """What follows the last dot: `gz` for `a.tar.gz`."""
    _, dot, extension = _last_name(path).rpartition(".")
    return extension if dot else ""


@PATH.method("resolveSibling|or(other: String|Path) -> Path")
def _sibling(path: FilePath, other: Value) -> FilePath:
    """A path in the same folder."""
    return (FilePath(path.text).parent or FilePath("")).resolve(str(other))


@PATH.method("relativize(other: Path) -> Path")
def _relativize(path: FilePath, other: FilePath) -> FilePath:
    """The way from this path to the other."""
    if _is_absolute(path) != _is_absolute(other):
        raise illegal("'other' is different type of Path")
    return _normalize(FilePath(posixpath.relpath(FilePath(other.text).absolute(), path.absolute())))


@PATH.method("normalize() -> Path")
def _normalize(path: FilePath) -> FilePath:
    """Without `.` and `..`."""
    text = posixpath.normpath(path.text)
    return FilePath("" if text == "." else text)


@PATH.method("isAbsolute() -> Boolean")
def _is_absolute(path: FilePath) -> bool:
    """Whether it starts at the root."""
    return path.text.startswith("/")


@PATH.method("startsWith(other: String|Path) -> Boolean")
def _starts_with(path: FilePath, other: Value) -> bool:
    """Whether it starts with these whole names. For text, use `name.startsWith`."""
    start = FilePath(str(other))
    return _is_absolute(path) == _is_absolute(start) and path.parts[: len(start.parts)] == start.parts


@PATH.method("endsWith(other: String|Path) -> Boolean")
def _ends_with(path: FilePath, other: Value) -> bool:
    """Whether it ends with these whole names. For text, use `name.endsWith`."""
    end = FilePath(str(other))
    result = path.text == end.text if _is_absolute(end) else path.parts[-len(end.parts) :] == end.parts
    if not result and path.text.endswith(end.text):
        ambient().record(PathEndsWith(path, end.text))
    return result


@PATH.method("subpath(start: Integer, stop: Integer) -> Path")
def _subpath(path: FilePath, start: int, stop: int) -> FilePath:
    """Its names from `start` up to, but without, `stop`."""
    if not 0 <= start < stop <= len(path.parts):
        raise illegal(f"The path {path} has no names from {start} to {stop}")
    return FilePath("/".join(path.parts[start:stop]))


@PATH.method("getAt(index: Number) -> Path")
def _get_at(path: FilePath, index: Value) -> Value:
    """One of the names in the path. A single path is not a list of files."""
    ambient().record(PathUsedAsList(path, "index"))
    return get_at(as_list(FilePath(path.text)), index)


@PATH.method("minus(levels: Integer) -> Path")
def _ancestor(path: FilePath, levels: int) -> FilePath | None:
    """The folder this many levels up."""
    kept = "/".join(path.parts[: max(len(path.parts) - max(levels, 0), 0)])
    return FilePath(f"/{kept}") if _is_absolute(path) else FilePath(kept) if kept else None


@PATH.method("toRealPath() -> Path")
def _real_path(path: FilePath) -> FilePath:
    """The existing file that it leads to, through any links."""
    return path.source if isinstance(path, StagedPath) else FilePath(os.path.realpath(path, strict=True))


def _uri(path: FilePath, start: str = "file://") -> str:
    from urllib.parse import quote

    slash = "/" if os.path.isdir(path) and path.text != "/" else ""
    return start + quote(os.fspath(FilePath(path.text)), safe="/:@!$&'()*+,;=") + slash


add = PATH.add
add("getName() -> String", "Its last name: `a.tar.gz`.", lambda path: path.name)
add(
    "getName(index: Integer) -> Path",
    "One of its names.",
    lambda path, index: _subpath(path, index, index + 1),
)
add(
    "getFileName() -> Path",
    "Its last name, as a path.",
    lambda path: FilePath(path.name) if path.parts else None,
)
add("getParent() -> Path", "The folder that holds it.", lambda path: path.parent)
add(
    "getRoot() -> Path",
    "`/`, or null if it is relative.",
    lambda path: FilePath("/") if _is_absolute(path) else None,
)
add("getNameCount() -> Integer", "How many names it has.", lambda path: len(path.parts))
add("getScheme() -> String", "`file`, for a local path.", lambda _: "file")
add(
    "resolve|div(other: String|Path) -> Path",
    "A path under it: the `/` operator.",
    lambda p, o: p.resolve(str(o)),
)
add("plus(suffix: String|Path) -> Path", "With text added to its name.", lambda p, end: FilePath(f"{p}{end}"))
add("toAbsolutePath() -> Path", "Starting from the root.", lambda path: FilePath(os.fspath(path)))
add("complete() -> Path", "Absolute, and without `.` and `..`.", FilePath.absolute)
add("toUriString() -> String", "The path as text.", str)
add(
    "toUri|getUri() -> URI",
    "The path as a `file:` address.",
    lambda path: Identifier("java.net.URI", _uri(path)),
)
add("toFile() -> File", "As a Java File.", lambda path: JavaFile(path.text))
add(
    "matches(glob: String) -> Boolean",
    "Whether it matches a glob.",
    lambda path, glob: glob_matcher(glob)(path.text),
)
add(
    "isHidden() -> Boolean",
    "Whether its name starts with a dot.",
    lambda path: _last_name(path).startswith("."),
)
add(
    "contains(name) -> Boolean",
    "Whether one of its names is this path.",
    lambda path, name: name in as_list(path),
)


def _refuse_on_input(exception: str, name: str, path: StagedPath, *_: Value) -> None:
    hint = "`toRealPath()` gives the file that it was staged from."
    message = f"`{name}` cannot be used on the staged input `{path}`"
    raise wordless("staged-path", exception, message, hint)


_NOT_ON_INPUTS = """toAbsolutePath complete relativize copyTo moveTo renameTo delete deleteDir mkdir mkdirs
    mklink setPermissions setLastModified setExecutable setReadable setWritable setReadOnly"""
# A staged input is only a name until its task runs, so Java finds nothing to open.
_NEED_A_FILE = """getText readLines eachLine withReader newReader getBytes isEmpty list listFiles
    listDirectory eachFile eachDir eachFileRecurse eachDirRecurse eachFileMatch eachDirMatch append write
    setText leftShift withWriter countLines countFasta countFastq countJson splitCsv splitText splitFasta
    splitFastq splitJson newInputStream withInputStream readBytes setBytes"""
for _exception, _names in (
    ("UnsupportedOperationException", _NOT_ON_INPUTS),
    ("ProviderMismatchException", _NEED_A_FILE),
):
    STAGED.refuse(_names, "Not possible on a staged input.", partial(_refuse_on_input, _exception))
STAGED.add("isLink() -> Boolean", "A staged input counts as a link.", lambda _: True)


def _under(kind: Callable[[str], FilePath], *names: Value) -> FilePath:
    return kind("/".join(filter(None, map(str, names))))


_NOT_A_PATH = "Only a Path has this. Use `file(...)`, and not `new File(...)`."
_PATH_ONLY = """complete contains countFasta countFastq countJson countLines div endsWith getAt getFileName
    getNameCount getRoot getScheme isLink listDirectory minus mklink normalize or plus relativize resolve
    resolveSibling splitCsv splitFasta splitFastq splitJson splitText startsWith toAbsolutePath toFile
    toRealPath toUri toUriString"""
FILE.refuse(_PATH_ONLY, "Only a Path has this.", lacking(_NOT_A_PATH))
add = FILE.add
add("toURI() -> URI", "As a `file:` address.", lambda f: Identifier("java.net.URI", _uri(f, "file:")))
add("getPath() -> String", "The path as text.", str)
add("getParent() -> String", "Its folder, as text.", lambda file: file.parent and file.parent.text)
add("getParentFile() -> File", "Its folder.", lambda file: file.parent and JavaFile(file.parent.text))
add("getAbsolutePath() -> String", "The path from the root, as text.", os.fspath)
add("getAbsoluteFile() -> File", "The file, starting from the root.", JavaFile)
add("getCanonicalPath() -> String", "The path through any links, as text.", os.path.realpath)
add(
    "getCanonicalFile() -> File",
    "The file, through any links.",
    lambda file: JavaFile(os.path.realpath(file)),
)
add("toPath() -> Path", "As a Path.", as_path)
FILE.statics.add(
    "new(folder: String|File, name?: String) -> File",
    "A Java File. Prefer `file()`.",
    partial(_under, JavaFile),
)
FILE.statics.add("separator: String", "A slash.", lambda: "/")
for _table, _name in ((PATH.statics, "of"), (PATHS_CLASS, "get")):
    _table.add(
        f"{_name}(first: String, more...: String) -> Path",
        "A path of these names.",
        partial(_under, FilePath),
    )
