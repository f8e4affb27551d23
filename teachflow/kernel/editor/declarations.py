"""What a process's declarations take: qualifiers, named options, and the values of both and of directives."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from teachflow.interpreter.process.directives import STRATEGIES
from teachflow.tasks.lifecycle.wrapper import STAGE_IN, STAGE_OUT
from teachflow.tasks.publishing.publish import MODES


class Entry(NamedTuple):
    example: str
    help: str


QUALIFIERS: Mapping[str, Mapping[str, Entry]] = {
    "input": {
        "val": Entry("val sample", "Takes any value, as a variable for the script. It stages no file."),
        "path": Entry(
            "path reads", "Takes a file or a list of files, and links each into the task's folder."
        ),
        "tuple": Entry("tuple val(meta), path(reads)", "Takes one item that is a list, and names its parts."),
        "each": Entry("each method", "Repeats the task for every element of a list."),
        "env": Entry("env 'SAMPLE'", "Takes a value, as an environment variable for the script."),
        "stdin": Entry("stdin", "Takes a value, and feeds it to the script's standard input."),
        "file": Entry("file reads", "The old form of `path`. Given text, it writes that text to a file."),
    },
    "output": {
        "val": Entry("val sample", "Emits a value, most often an input that later steps still need."),
        "path": Entry("path '*.bam'", "Emits the file, or the list of files, with this name or pattern."),
        "tuple": Entry("tuple val(meta), path('*.bam')", "Emits several parts together, as one item."),
        "stdout": Entry("stdout", "Emits all that the script printed, with its last newline."),
        "env": Entry("env 'COUNT'", "Emits the value that a bash variable has when the script ends."),
        "eval": Entry("eval 'sort --version'", "Runs a command after the script, and emits what it prints."),
        "file": Entry("file '*.bam'", "The old form of `path`."),
    },
}

_ARITY = Entry("path('*.fq', arity: '2')", "How many files there must be: a number, or a range like '1..*'.")
_STAGE_AS = Entry("path(reads, stageAs: 'in/*')", "The name that each file gets in the task's folder.")
_OPTIONS: Mapping[str, Mapping[str, Entry]] = {
    "input path": {"arity": _ARITY, "stageAs": _STAGE_AS, "name": _STAGE_AS},
    "output": {
        "emit": Entry("path '*.bam', emit: bam", "Names this output, so that it is `PROCESS.out.bam`."),
        "optional": Entry(
            "path '*.log', optional: true", "If the output is missing, emits nothing and goes on."
        ),
        "topic": Entry("val x, topic: 'versions'", "Also sends this output to `channel.topic('versions')`."),
    },
    "output path": {
        "arity": _ARITY,
        "followLinks": Entry("path('*', followLinks: false)", "Emits a link's target. True by default."),
        "glob": Entry("path('a[1]', glob: false)", "Reads the name as a pattern. True by default."),
        "hidden": Entry("path('*', hidden: true)", "Also matches names that start with a dot."),
        "includeInputs": Entry("path('*', includeInputs: true)", "Also matches the task's input files."),
        "maxDepth": Entry("path('**', maxDepth: 2)", "How many levels of folders to search."),
        "type": Entry("path('*', type: 'dir')", "Matches only files, only folders, or both."),
    },
    "publishDir": {
        "mode": Entry("publishDir 'out', mode: 'copy'", "How a file is published. By default it is a link."),
        "pattern": Entry("publishDir 'out', pattern: '*.html'", "Publishes only the files that match."),
        "saveAs": Entry("publishDir 'out', saveAs: { name -> name }", "Renames each file. Null skips it."),
        "overwrite": Entry(
            "publishDir 'out', overwrite: true", "Replaces old files. Off only under -resume."
        ),
        "enabled": Entry("publishDir 'out', enabled: false", "Whether to publish at all."),
        "failOnError": Entry(
            "publishDir 'out', failOnError: false", "Stops the run if a file cannot be put."
        ),
        "path": Entry("publishDir path: 'out'", "The folder to publish to."),
    },
}

_SWITCHES = "debug enabled failOnError fair followLinks glob hidden includeInputs optional overwrite scratch"
_VALUES: Mapping[str, tuple[str, ...]] = dict.fromkeys(_SWITCHES.split(), ("true", "false")) | {
    name: tuple(f"'{text}'" for text in texts) + ("true", "false") * (name == "cache")
    for name, texts in {
        "cache": ("lenient", "deep"),
        "errorStrategy": STRATEGIES,
        "executor": ("local", "slurm"),
        "mode": MODES,
        "stageInMode": STAGE_IN,
        "stageOutMode": STAGE_OUT,
        "type": ("file", "dir", "any"),
    }.items()
}
_BEFORE_A_VALUE = re.compile(r"(?:(\w+) *:|(?:^|[{.])\s*(\w+)(?: *[=(]| ))\s*(['\"]?)\Z", re.MULTILINE)


def options_of(section: str | None, words: tuple[str, ...]) -> Mapping[str, Entry]:
    """`words` are the first of the statement, and the name of each call that is still open in it."""
    if words[:1] == ("publishDir",):
        return _OPTIONS["publishDir"]
    is_outermost = len(words) == 1 or (len(words) == 2 and words[0] == words[1])
    general = _OPTIONS.get(section or "", {}) if is_outermost else {}
    return {**general, **_OPTIONS.get(f"{section} {words[-1]}", {})} if words else {}


def values_of(name: str) -> tuple[str, ...]:
    return _VALUES.get(name, ())


def value_place(before: str) -> tuple[str, bool] | None:
    """The directive or option whose value starts after this text, and whether its quote is open."""
    found = _BEFORE_A_VALUE.search(before.rpartition("\n")[2])
    name = (found[1] or found[2]) if found else ""
    return (name, bool(found[3])) if found and name in _VALUES else None
