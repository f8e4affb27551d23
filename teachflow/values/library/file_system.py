"""Path methods that ask about files and folders, or make, move and remove them."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from teachflow.support.atomic import is_folder
from teachflow.support.reads import record_read, record_search
from teachflow.values.java.globs import find_files
from teachflow.values.model.containers import Array
from teachflow.values.model.errors import failure, illegal
from teachflow.values.model.events import PathUsedAsList
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import Long
from teachflow.values.model.objects import Closure, Value
from teachflow.values.model.paths import FilePath, JavaFile, StagedPath
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.comparison import is_case
from teachflow.values.ops.files import as_path

PATH = Table("Path")
FILE = Table("File")
FILES_CLASS = Table("Files").statics


def _succeeds(action: Callable[..., object], *args: Value) -> bool:
    try:
        action(*args)
    except OSError:
        return False
    return True


@PATH.method("size() -> Integer")
def _size(path: FilePath) -> Long:
    """The file's size in bytes. A single path is not a list of files."""
    ambient().record(PathUsedAsList(path, "size"))
    return _length(path)


def _length(path: FilePath) -> Long:
    """A missing file is an error for a Path, and 0 for a File or a staged input."""
    record_read(path)
    return Long(os.path.getsize(path) if type(path) is FilePath or os.path.exists(path) else 0)


@PATH.method("isEmpty|empty() -> Boolean")
def _is_empty(path: FilePath) -> bool:
    """Whether it is missing, or a file or folder with nothing in it."""
    record_read(path)
    return not os.path.exists(path) or not (
        os.listdir(path) if os.path.isdir(path) else os.path.getsize(path)
    )


@PATH.method("lastModified() -> Integer")
def _last_modified(path: FilePath) -> Long:
    """When it last changed, in milliseconds since 1970."""
    record_read(path)
    return Long(os.stat(path).st_mtime_ns // 10**6 if os.path.exists(path) else 0)


def _exists(path: FilePath) -> bool:
    record_read(path)
    return os.path.exists(path)


def _children(path: FilePath) -> list[FilePath]:
    folder = path.source if isinstance(path, StagedPath) else path
    record_search(os.fspath(folder), "*", partial(find_files, "*", os.fspath(folder), type="any"))
    return [type(folder)(folder.resolve(name).text) for name in sorted(os.listdir(path))]


def _descendants(path: FilePath) -> Iterator[FilePath]:
    ambient().checkpoint()
    for child in _children(path):
        yield child
        if os.path.isdir(child):
            yield from _descendants(child)


@PATH.method("listDirectory|listFiles(condition?: Closure) -> List")
def _list_directory(path: FilePath, condition: Closure | None = None) -> list[FilePath] | None:
    """The files and folders in it. Null if it is not a folder."""
    if not os.path.isdir(path):
        return None
    return [
        child for child in _children(path) if condition is None or os.path.isdir(child) or condition(child)
    ]


def _visit(find: Callable[[FilePath], Value], only_folders: bool, path: FilePath, *args: Value) -> None:
    *name_filters, action = args
    for child in find(path):
        if (not only_folders or os.path.isdir(child)) and all(
            is_case(name, child.name) for name in name_filters
        ):
            action(child)


def _destination(source: FilePath, target: Value) -> FilePath:
    """Where a copy or a move lands. Missing folders on the way are made."""
    place = as_path(target)
    if os.path.isdir(place):
        place = place.resolve(source.name)
    if os.path.isdir(source) and f"{os.path.realpath(place)}/".startswith(f"{os.path.realpath(source)}/"):
        raise failure("io", "IOException", f"Cannot put the folder {source} inside itself")
    os.makedirs(os.path.dirname(place.absolute()), exist_ok=True)
    return place


@PATH.method("copyTo(target: String|Path) -> Path")
def _copy_to(source: FilePath, target: Value) -> FilePath:
    """Copy the file or folder, replacing a file that is there."""
    os.stat(source)
    place = _destination(source, target)
    _copy_into(Path(source), Path(place))
    return place


def _copy_into(source: Path, target: Path) -> None:
    """A folder that is there is added to."""
    import shutil

    safekeeper = ambient().safekeeper
    if source.is_dir():
        safekeeper.make_parents(target / "any")
        for child in source.iterdir():
            _copy_into(child, target / child.name)
    elif not (target.exists() and source.samefile(target)):
        with safekeeper.replacing(target) as draft:
            shutil.copy(source, draft)


@PATH.method("moveTo(target: String|Path) -> Path")
def _move_to(source: FilePath, target: Value) -> FilePath:
    """Move the file or folder, replacing a file that is there."""
    import shutil

    def copy(original: Path, draft: Path) -> None:
        if is_folder(original):
            shutil.copytree(original, draft, symlinks=True)
        else:
            shutil.copy2(original, draft, follow_symlinks=False)

    os.lstat(source)
    place = _destination(source, target)
    if os.path.isdir(place):
        os.rmdir(place)
    if place.absolute() != source.absolute():
        ambient().safekeeper.move(Path(source), Path(place), copy)
    return place


@PATH.method("renameTo(target: String|Path) -> Boolean")
def _rename_to(source: FilePath, target: Value) -> bool:
    """Give it a name that is not taken."""
    place = as_path(target)
    if os.path.lexists(place) and place.absolute() != source.absolute():
        raise failure("io", "FileAlreadyExistsException", f"File or directory already exists: {place}")
    os.rename(source, place)
    return True


@PATH.method("delete() -> Boolean")
def _delete(path: FilePath) -> bool:
    """Remove a file or an empty folder, and say whether that worked."""
    return _succeeds(os.rmdir if os.path.isdir(path) and not os.path.islink(path) else os.remove, path)


@PATH.method("deleteDir() -> Boolean")
def _delete_dir(path: FilePath) -> bool:
    """Remove a folder and all that it holds, and say whether that worked."""
    import shutil

    if not path.text or not os.path.isdir(path):
        return not os.path.exists(path)
    return _succeeds(os.remove if os.path.islink(path) else shutil.rmtree, path)


@PATH.method("mklink(options: Map, link?: String|Path) -> Path")
def _link(path: FilePath, options: dict[str, Value], name: Value = None) -> FilePath:
    """The same, with `hard` or `overwrite`."""
    if unknown := options.keys() - {"hard", "overwrite"}:
        raise illegal(
            f"Unknown argument '{unknown.pop()}' for operator 'mklink' -- Possible arguments: hard, overwrite"
        )
    link = FilePath(path.name if name is None else str(name))
    if link.absolute() == path.absolute():
        raise illegal(f"Cannot create file link -- Source and target are the same file: {path}")
    if options.get("overwrite") is True:
        _delete(link)
    if options.get("hard") is not True:
        os.fspath(path)
        os.symlink(path.text, link)
    elif os.path.isdir(path):
        import shutil

        shutil.copytree(path, os.fspath(link), copy_function=os.link)
    else:
        os.link(path, link)
    return link


@PATH.method("setPermissions(permissions: String) -> Boolean")
def _set_permissions(path: FilePath, permissions: str) -> bool:
    """Set them from text such as 'rwxr-xr-x'."""
    if not re.fullmatch("([r-][w-][x-]){3}", permissions):
        raise illegal("Invalid mode", "Write it like 'rwxr-xr-x'.")
    return _succeeds(os.chmod, path, int(re.sub("[rwx]", "1", permissions).replace("-", "0"), 2))


@PATH.method("setPermissions(owner: Integer, group: Integer, other: Integer) -> Boolean")
def _set_mode(path: FilePath, *digits: int) -> bool:
    """Set them from three digits, such as 7, 5, 5."""
    if not all(0 <= digit < 8 for digit in digits):
        raise illegal("Each permission must be from 0 to 7")
    return _succeeds(os.chmod, path, int("".join(map(str, digits)), 8))


def _allow(bit: int, path: FilePath, allowed: bool, owner_only: bool = True) -> bool:
    bits = bit * (0o100 if owner_only else 0o111)
    return _succeeds(lambda: os.chmod(path, stat.S_IMODE(os.stat(path).st_mode) & ~bits | bits * allowed))


@FILE.method("createNewFile() -> Boolean")
def _create(path: JavaFile) -> bool:
    """Make an empty file, unless it exists."""
    if os.path.lexists(path):
        return False
    open(path, "xb").close()
    return True


@FILE.method("renameTo(target: String|File) -> Boolean")
def _rename_file(source: JavaFile, target: Value) -> bool:
    """Give it another name, replacing a file that is there, and say whether that worked."""
    if os.path.isdir(place := as_path(target)) or not os.path.isdir(place.absolute().parent or ""):
        return False
    return _succeeds(_move_to, source, place)


def _make_folders(path: FilePath) -> FilePath:
    os.makedirs(path, exist_ok=True)
    return path


for _table in (PATH, FILES_CLASS):
    _path = "path: Path" if _table.is_static else ""
    _table.add(f"exists({_path}) -> Boolean", "Whether it exists.", _exists)
    _table.add(f"isDirectory({_path}) -> Boolean", "Whether it is a folder.", os.path.isdir)
FILES_CLASS.add("isRegularFile(path: Path) -> Boolean", "Whether it is a file.", os.path.isfile)
FILES_CLASS.add("isSymbolicLink(path: Path) -> Boolean", "Whether it is a symbolic link.", os.path.islink)
FILES_CLASS.add("size(path: Path) -> Integer", "Its size in bytes.", _length)
FILES_CLASS.add("createDirectories(path: Path) -> Path", "Make the folder and those above it.", _make_folders)
FILE.add(
    "mkdirs() -> Boolean",
    "Make the folder and those above it, if it is new.",
    partial(_succeeds, os.makedirs),
)
FILE.add("length() -> Integer", "Its size in bytes.", _length)

add = PATH.add
add("isFile() -> Boolean", "Whether it is a file.", os.path.isfile)
add("isLink() -> Boolean", "Whether it is a symbolic link.", os.path.islink)
add(
    "resolveSymLink() -> Path",
    "Where a link leads.",
    lambda p: FilePath(os.path.realpath(p)) if os.path.islink(p) else p,
)
add(
    "list() -> List",
    "The names in the folder.",
    lambda path: Array(child.name for child in _list_directory(path) or ()),
)
add("mkdir() -> Boolean", "Make the folder, and say whether that worked.", partial(_succeeds, os.mkdir))
add("mkdirs() -> Boolean", "Make the folder and those above it.", partial(_succeeds, _make_folders))
add("mklink(link?: String|Path) -> Path", "Make a link to it.", lambda path, name=None: _link(path, {}, name))
add(
    "getPermissions() -> String",
    "Text such as 'rw-r--r--'.",
    lambda path: stat.filemode(os.stat(path).st_mode)[1:],
)
add("setReadOnly() -> Boolean", "Let all read it, and none write.", lambda path: _set_mode(path, 4, 4, 4))
add(
    "setLastModified(milliseconds: Integer) -> Boolean",
    "Set when it last changed.",
    lambda path, time: _succeeds(os.utime, path, (time / 1000, time / 1000)),
)
for _verb, _able, _bit in (
    ("Read", "Readable", os.R_OK),
    ("Write", "Writable", os.W_OK),
    ("Execute", "Executable", os.X_OK),
):
    add(f"can{_verb}() -> Boolean", f"Whether it is {_able.lower()}.", partial(os.access, mode=_bit))
    add(
        f"set{_able}(allowed: Boolean, ownerOnly?: Boolean) -> Boolean",
        "Set this permission.",
        partial(_allow, _bit),
    )
for _name, _what, _folders in (("eachFile", "file and folder", False), ("eachDir", "folder", True)):
    add(
        f"{_name}(action: Closure)",
        f"Call the closure with each {_what} in it.",
        partial(_visit, _children, _folders),
    )
    add(
        f"{_name}Match(name, action: Closure)",
        "The same, for names that fit.",
        partial(_visit, _children, _folders),
    )
    add(
        f"{_name}Recurse(action: Closure)", "The same, at any depth.", partial(_visit, _descendants, _folders)
    )
