"""Upgrades a set of files: makes one rewrite at a time, and keeps it only if the compiler agrees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from os.path import normpath, relpath
from pathlib import Path
from typing import NamedTuple

from teachflow.coach.analysis.code import Code, covers, try_parse
from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.checking import compile_config, compile_script
from teachflow.coach.fixes.edits import edited
from teachflow.coach.upgrading import configs, groovy, includes, processes, variables
from teachflow.coach.upgrading.loops import loops
from teachflow.coach.upgrading.rewrite import OldFile, Rewrite, Rewrites
from teachflow.coach.upgrading.switches import switches
from teachflow.coach.upgrading.top_level import top_level_statements
from teachflow.diagnostics import Diagnostic, Edit, Source, Span
from teachflow.diagnostics.source import unsaved_files
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.syntax.declarations import Script

_Finder = Callable[[OldFile], Rewrites]


def _in_tokens(find: Callable[[TokenList], Rewrites]) -> _Finder:
    return lambda file: find(file.code)


def _top_level(file: OldFile) -> Rewrites:
    if any(file.problems("mixed-statements")):
        yield from map(top_level_statements, file.tree.all(Script))


# These find what stops the parser. An inner loop or switch is found again once the outer one has changed.
_GROOVY = [
    *(groovy.slashy_strings, groovy.trailing_dots, groovy.imports, switches, loops, groovy.increments),
    *(groovy.spreads, groovy.lambdas, groovy.casts, groovy.declarations),
]
_SYNTAX: Sequence[_Finder] = [*map(_in_tokens, _GROOVY), includes.added_params]
_CONFIG_SYNTAX: Sequence[_Finder] = [
    *map(_in_tokens, _GROOVY),
    configs.functions,
    configs.conditional_selectors,
]
# These start from the compiler's errors, or from the tree.
_VARIABLES = (variables.environment_variables, variables.closure_variables, variables.shadowing)
_MEANING: Sequence[_Finder] = [
    *(processes.script_labels, _top_level, processes.old_names, processes.env_names),
    *(*_VARIABLES, variables.function_variables, processes.dynamic_directives),
]
_CONFIG_MEANING: Sequence[_Finder] = [configs.statements, configs.settings_as_variables, *_VARIABLES]
# The parser reports these, and goes on.
_READS_ON = ("mixed-statements", "missing-script", "config-statement")


class Remark(NamedTuple):
    name: str
    line: int  # in the file as it was
    text: str


class Upgrade(NamedTuple):
    before: dict[Path, Source]
    after: dict[Path, Source]  # only the files that changed or are new
    done: list[Remark]
    left: list[Remark]


def upgrade(paths: Iterable[Path], launch_dir: Path) -> Upgrade:
    """The files, and those that they include, in today's syntax. Writes nothing. Raises OSError."""
    files: dict[Path, Source] = {}
    pending = [Path(normpath(launch_dir / path)) for path in paths]
    for path in pending:
        if path not in files:
            files[path] = Source.read(path, relpath(path, launch_dir), strict=True)
            pending += includes.included_files(files[path])
    project = _Project(files, launch_dir)
    with PYTHON_LIMITS:
        project.upgrade()
    changed = {path: source for path, source in project.files.items() if source is not files.get(path)}
    left = sorted(remark for remarks in project.left.values() for remark in remarks)
    return Upgrade(files, changed, sorted(project.done), left)


class _Project:
    def __init__(self, files: dict[Path, Source], launch_dir: Path) -> None:
        self._original = files
        self._options = RunOptions(launch_dir)
        self.files = dict(files)
        self.done: list[Remark] = []
        self.left: dict[Path, list[Remark]] = {}

    def upgrade(self) -> None:
        """One file's change can clear the way for another's, so go round until nothing changes."""
        pending = list(self.files)
        while pending:
            count, known = len(self.done), set(self.files)
            for path in pending:
                self._upgrade_file(path)
            again = (path for path in self.files if self.left.get(path) or path not in known)
            pending = list(again) if len(self.done) > count else []

    def _upgrade_file(self, path: Path) -> None:
        is_config = self.files[path].is_config
        self.left[path] = []
        file = self._read(self.files[path], ())
        obstacles: Sequence[Rewrite] = ()
        if file.errors or (is_config and any(configs.functions(file))):
            files, count = dict(self.files), len(self.done)
            obstacles = self._mend_syntax(file, _CONFIG_SYNTAX if is_config else _SYNTAX)
            file = self._read(self.files[path], obstacles)
            stuck = next((each for each in file.errors if each.code not in _READS_ON), None)
            if stuck and stuck.span and not file.parses:  # the compiler cannot vouch for any change
                text = f"No rewrite mends this, so the file is unchanged: {stuck.message}"
                self.left[path].append(self._remark(stuck.span, text))
                self.files, self.done[count:] = files, []
                return
        while True:
            refused: list[Rewrite] = []
            found = (each for find in (_CONFIG_MEANING if is_config else _MEANING) for each in find(file))
            better = next(filter(None, (self._try(each, file, refused) for each in found)), None)
            if not better:
                break
            file = better
        obstacles = self._obstacles(file) if obstacles else ()
        remaining = [*obstacles, *refused]
        self.left[path] += dict.fromkeys(self._remark(each.span, each.text) for each in remaining)

    def _mend_syntax(self, file: OldFile, finders: Sequence[_Finder]) -> Sequence[Rewrite]:
        """Makes every rewrite unchecked, since the parser stops at one error, and gives the obstacles."""
        finders = [processes.dsl1, *finders]
        while rewrite := next((each for find in finders for each in find(file) if each.edits), None):
            self._keep(rewrite, source := edited(file.source, rewrite.edits))
            file = OldFile(source, self.files)
        return self._obstacles(file)

    def _obstacles(self, file: OldFile) -> Sequence[Rewrite]:
        """The outermost pieces of old syntax that have no rewrite."""
        finders = _CONFIG_SYNTAX if file.source.is_config else _SYNTAX
        found = [each for find in finders for each in find(file) if not each.edits]
        spans = [each.span for each in found]
        return [each for each in found if not any(at.start < each.span.start < at.end for at in spans)]

    def _try(self, rewrite: Rewrite, before: OldFile, refused: list[Rewrite]) -> OldFile | None:
        """Keeps the rewrite if it adds no error. Past the last syntax error, others may come to light."""
        if rewrite.edits:
            source = edited(before.source, rewrite.edits)
            after = self._read(source, self._obstacles(OldFile(source, self.files)))
            new = _tally(after.errors) - _tally(before.errors)
            if not new or (after.parses and not before.parses):
                self._keep(rewrite, source)
                return after
            error = next(each for each in after.errors if (each.code, each.name) in new)
            rewrite = rewrite._replace(text=f"The rewrite of this would not compile: {error.message}")
        refused.append(rewrite)
        return None

    def _keep(self, rewrite: Rewrite, source: Source) -> None:
        assert source.path
        self.done.append(self._remark(rewrite.span, rewrite.text))
        self.files[source.path] = source
        for path, text in rewrite.new_files.items():
            self.files[path] = Source(relpath(path, self._options.launch_dir), text, path)

    def _read(self, source: Source, obstacles: Sequence[Rewrite]) -> OldFile:
        """Compiles the file with its obstacles blanked out, so that the rest can be checked."""
        assert source.path
        text = edited(source, [Edit(each.span, _blank(each)) for each in obstacles]).text
        view = Source(source.name, text, source.path)
        with unsaved_files({path: each.text for path, each in self.files.items()}):
            found = compile_config(view) if view.is_config else compile_script(view, self._options)
        tree = Code(found.trees[:1] or list(filter(None, [try_parse(view)])))
        view.text = source.text  # every position is the same, and a rewrite must copy the real text
        own = [each for each in found.errors if covers(view.whole, each.span) and each.code != "unsupported"]
        return OldFile(view, self.files, own, tree, parses=bool(found.trees))

    def _remark(self, span: Span, text: str) -> Remark:
        source, line = span.source, span.line
        if (original := source.path and self._original.get(source.path)) and original.text != source.text:
            changes = SequenceMatcher(
                None, source.text.split("\n"), original.text.split("\n"), autojunk=False
            )
            _, start, _, first, last = next(each for each in changes.get_opcodes() if each[2] >= line)
            line = min(first + line - start, max(last, first + 1))
        return Remark(source.name, line, text)


def _tally(errors: Iterable[Diagnostic]) -> Counter[tuple[str, str]]:
    return Counter((each.code, each.name) for each in errors)


def _blank(obstacle: Rewrite) -> str:
    """Blanks of the obstacle's length. A statement becomes an empty list, so that it keeps its place."""
    text = "".join(character if character == "\n" else " " for character in obstacle.span.text)
    is_kept = obstacle.is_statement and not obstacle.span.source.is_config
    return f"[{text[1:-1]}]" if is_kept else text
