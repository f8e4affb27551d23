"""Case files: small scripts in tests/cases/*.nf, each with what it must print or report.

    //== a name                 starts a case
    //out text                  a line that it prints; a missing or extra line fails the case
    //unordered                 the lines may come in any order
    //error code "words"        it fails with this code, and the message holds the words (optional);
                                after code on the same line, the error must point at that line
    //warn words                a warning holds the words
    //tasks 3                   this many tasks run
    //args --n 3 -profile big   flags, as for `teachflow run`
    //races                     on Nextflow the order varies, also within a line
    //differs why               Nextflow does something else; docs/compatibility.md gives the same words
    //file data/a.csv           a file to create; `bin/` files are executable. Its lines follow:
    //| name,size
    //holds results/a.txt       a file that must exist afterwards, with the `//|` lines that follow

Each case runs in an empty folder, which `<dir>` stands for in output. Files declared before the first
case are given to every case.
"""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from support.running import run_script

_ERROR = re.compile(r'//error ([\w-]+)(?: "(.*)")?\s*$')
_DIRECTIVE = re.compile(r"//(out|unordered|races|differs|warn|tasks|args|file|holds|\|)(?: (.*))?$")


@dataclass
class Case:
    name: str
    first_line: int
    file: str = ""
    races: bool = False
    differs: str = ""
    lines: list = field(default_factory=list)
    out: list = field(default_factory=list)
    unordered: bool = False
    error: tuple | None = None
    warnings: list = field(default_factory=list)
    tasks: int | None = None
    args: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    holds: dict = field(default_factory=dict)

    @property
    def id(self):
        return f"{self.file}: {self.name}"


def read_cases(path: Path):
    shared = case = Case("", 1)
    cases, content = [], []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("//== "):
            case = Case(line[5:], number + 1, path.stem, files=dict(shared.files))
            cases.append(case)
            continue
        case.lines.append(line)
        if error := _ERROR.search(line):
            case.error = (error[1], error[2] or "", number if line[: error.start()].strip() else None)
        elif directive := _DIRECTIVE.match(line):
            content = _apply(case, directive[1], directive[2] or "", content)
    return cases


def _apply(case, directive, text, content):
    match directive:
        case "out":
            case.out.append(text)
        case "unordered":
            case.unordered = True
        case "races":
            case.races = True
        case "differs":
            case.differs = text
        case "warn":
            case.warnings.append(text)
        case "tasks":
            case.tasks = int(text)
        case "args":
            case.args += shlex.split(text)
        case "file" | "holds":
            content = (case.files if directive == "file" else case.holds)[text] = []
        case "|":
            content.append(f"{text}\n")
    return content


CASES = [case for path in sorted(Path(__file__).parents[1].glob("cases/*.nf")) for case in read_cases(path)]


def check_case(case, folder):
    assert case.out or case.error or case.holds or case.warnings or case.tasks is not None, "expects nothing"
    # Blank lines first, so that an error's line number is the case file's.
    script = "\n" * (case.first_line - 1) + "\n".join(case.lines) + "\n"
    files = {name: "".join(lines) for name, lines in case.files.items()}
    result = run_script(script, folder, *case.args, files=files)

    _check_error(case, result)
    printed = result.stdout.replace(str(folder), "<dir>").splitlines()
    assert (sorted(printed) == sorted(case.out)) if case.unordered else (printed == case.out), printed
    for words in case.warnings:
        assert any(words in warning for warning in result.warnings), result.warnings
    if case.tasks is not None:
        assert sum(task.status in ("completed", "failed") for task in result.trace.tasks) == case.tasks
    for name, lines in case.holds.items():
        assert (folder / name).read_text(encoding="utf-8").replace(str(folder), "<dir>") == "".join(lines)


def _check_error(case, result):
    if case.error is None:
        assert result.error is None, result.error.render()
        return
    code, words, line = case.error
    assert result.error is not None, f"expected the error {code}"
    assert result.error.diagnostic.code == code, result.error.render()
    assert words in result.error.render()
    if line is not None:
        assert result.error.diagnostic.span.line == line
