"""Factories that find files."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from typing import Any

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.structure import Channel
from teachflow.diagnostics import AbortError
from teachflow.diagnostics.errors import see_script
from teachflow.support.reads import record_read
from teachflow.values import (
    Bag,
    Closure,
    FilePath,
    Pattern,
    Value,
    as_list,
    as_readable_path,
    from_key,
    get_property,
    is_list,
    is_remote,
    show,
    to_key,
)
from teachflow.values.java import globs
from teachflow.values.model.errors import failure, no_such_file
from teachflow.values.ops.named_arguments import Option

_SEARCH = (
    Option("checkIfExists", "Boolean", "Fail if nothing matches, or if a plain name does not exist."),
    Option("type", "'file' | 'dir' | 'any'", "What a glob may match. The default is `'file'`."),
    Option("hidden", "Boolean", "Also match names that start with a dot."),
    Option("maxDepth", "Integer", "How many levels of folders to enter."),
    Option("followLinks", "Boolean", "Follow symbolic links. The default is `true`."),
    Option("glob", "Boolean", "With `false`, `*`, `?`, `[]` and `{}` are plain characters."),
    Option("relative", "Boolean", "Emit paths relative to the folder in which the pattern starts."),
)
_WILDCARDS = {".": r"\.", "*": "(.*)", "?": "(.?)", "{": "(?:", "}": ")", ",": "|"}


@operator(
    "fromPath",
    "pattern: Any",
    returns="queue",
    order="lost",
    options=_SEARCH,
    example=Example(
        [],
        "fromPath('data/*.txt')",
        "elm.txt\noak.txt",
        then=".view { file -> file.name }",
        files={"data/oak.txt": "30\n", "data/elm.txt": "12\n", "data/map.png": ""},
    ),
)
def from_path(call: Call, pattern: Value) -> Channel:
    """Emit the files that match a glob, or a list of globs.

    `*` stays within a folder and `**` crosses folders. A glob with no match gives an empty channel, and a
    plain name is emitted even if there is no such file, unless you give `checkIfExists: true`.
    """
    patterns = _patterns(call, pattern)
    out = call.queue(ordered=not any(_is_search(call, each) for each in patterns))
    return call.graph.feed(out, (file for each in patterns for file in _matches(call, each)))


@operator(
    "fromFilePairs",
    "pattern: Any, [key: Closure]",
    returns="queue",
    order="lost",
    options=(
        Option(
            "size", "Integer", "How many files make a group. The default is 2, and -1 accepts any number."
        ),
        Option("flat", "Boolean", "Emit `[key, file, file]` instead of `[key, [file, file]]`."),
        *_SEARCH,
    ),
    ignores_unknown_options=True,
    example=Example(
        [],
        "fromFilePairs('reads/*_{1,2}.fq')",
        "gut: [gut_1.fq, gut_2.fq]",
        then='.view { id, files -> "${id}: ${files*.name}" }',
        files={"reads/gut_1.fq": "", "reads/gut_2.fq": "", "reads/lung_1.fq": ""},
    ),
)
def from_file_pairs(call: Call, pattern: Value, key: Closure | None = None) -> Channel:
    """Emit `[key, files]` for the files that match a glob and share a key.

    The key is the file's name up to the end of the `*`, or what the closure gives. A file that lacks its mate
    is dropped in silence, as `lung_1.fq` is in the example.
    """
    patterns = _patterns(call, pattern)
    searches = any(_is_search(call, each) for each in patterns)
    size = call.details.group_size = call.options.get("size") or (2 if searches else 1)

    def item(lookup: Hashable, files: list[FilePath]) -> list[Value]:
        files.sort(key=show)
        return [from_key(lookup), *files] if call.options.get("flat") else [from_key(lookup), Bag(files)]

    def items() -> Iterator[Value]:
        groups: dict[Hashable, list[FilePath]] = {}
        for each in patterns:
            for file in _matches(call, each):
                lookup = to_key(key.invoke(file) if key else _prefix(file, show(each)))
                groups.setdefault(lookup, []).append(file)
                if len(groups[lookup]) == size:
                    yield item(lookup, groups.pop(lookup))
        for lookup, files in groups.items():
            if size < 0:
                yield item(lookup, files)
            else:
                call.details.incomplete.append((from_key(lookup), files))

    return call.graph.feed(call.queue(ordered=not searches), items())


def _patterns(call: Call, pattern: Value) -> list[Value]:
    if not (pattern or isinstance(pattern, FilePath)):
        hint = f"The pattern is {show(pattern) or 'empty'}. If it comes from `params`, is that parameter set?"
        message = f"Missing `{call.name}` parameter"
        raise AbortError("missing-pattern", message, call.span, hint).reported_as(
            message + see_script(call.span)
        )
    given = as_list(pattern) if is_list(pattern) else [pattern]
    return [each if isinstance(each, Pattern) else as_readable_path(each) for each in given]


def _is_search(call: Call, pattern: Value) -> bool:
    if isinstance(pattern, Pattern):
        return True
    return call.options.get("glob", True) and globs.is_glob(pattern.text) and not is_remote(pattern)


def _matches(call: Call, pattern: Value) -> list[FilePath]:
    checked = call.options.get("checkIfExists")
    if _is_search(call, pattern):
        folder, name, found = _search(pattern, call.options)
        if not found:
            call.details.unmatched.append(pattern.text)
        if checked and not found:
            message = f"No files match pattern `{name}` at path: {folder or './'}"
            raise failure("no-match", "IllegalArgumentException", message)
    else:
        text = globs.unescape(pattern.text) if call.options.get("glob", True) else pattern.text
        local = FilePath(text) if call.options.get("relative") else FilePath(text).absolute()
        found = [pattern if is_remote(pattern) else local]
        if checked and not found[0].exists():
            record_read(found[0])
            raise no_such_file(found[0].uri)
    return call.graph.scheduler.order.arrange(found)


def _search(pattern: Value, options: dict[str, Value]) -> tuple[str, str, list[FilePath]]:
    """The folder in which the pattern starts, the rest of it, and its matches."""
    how: dict[str, Any] = {
        "type": options.get("type", "file"),
        "hidden": options.get("hidden", False),
        "max_depth": options.get("maxDepth"),
        "follow_links": options.get("followLinks", True),
    }
    relative = options.get("relative", False)
    if not isinstance(pattern, Pattern):
        return *globs.split_glob(pattern.text), globs.find_files(pattern.text, relative=relative, **how)
    folder, name = split_regex(pattern)
    matches = Pattern(name).regex.fullmatch
    if how["max_depth"] is None:
        how["max_depth"] = name.count("/")
    found = [file for file in globs.find_files("**", folder, relative=True, **how) if matches(file.text)]
    return folder, name, found if relative else [FilePath(folder).resolve(f.text).absolute() for f in found]


def split_regex(pattern: Pattern) -> tuple[str, str]:
    """The folder before the first special character ('' or ending in a slash), and the rest."""
    plain = re.match(r"(?:\\.|[^.^$+{}\[\]|()\\])*", pattern.text)
    cut = pattern.text.rfind("/", 0, plain.end() if plain else 0) + 1
    return pattern.text[:cut].replace("\\", ""), pattern.text[cut:]


def _prefix(file: FilePath, pattern: str) -> Value:
    """The name up to the end of the last wildcard before any bracket, less trailing separators."""
    pattern = pattern.rpartition("/")[2]
    if not re.search(r"[*?{\[]", pattern):
        return get_property(file, "simpleName")
    before_bracket = re.split(r"[{\[]", pattern)[0]
    wildcards = before_bracket.count("*") + before_bracket.count("?")
    match = Pattern(pattern.translate(str.maketrans(_WILDCARDS))).regex.fullmatch(file.name)
    if match is None:
        return None
    return file.name[: match.end(wildcards) if wildcards else len(before_bracket)].rstrip("-_.")
