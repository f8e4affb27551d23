"""Finds the files that a workflow needs: its modules, configuration, data, templates and `bin/` scripts."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from teachflow.cells.library import declared_params
from teachflow.diagnostics import Source, Span
from teachflow.interop.export.mentions import HOLE, ROOT, Mentions, Params, params_in_config
from teachflow.interpreter.config.loading import folder_names
from teachflow.interpreter.given_params import given_params
from teachflow.interpreter.modules import Module
from teachflow.interpreter.options import RunOptions
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.syntax import parse_config
from teachflow.values import Value, globs

_SHEETS = frozenset({".csv", ".tsv", ".txt", ".json", ".yaml", ".yml", ".list", ".fofn"})
_LONGEST_SHEET = 5_000_000
_CLUTTER = frozenset({".ipynb_checkpoints", "__pycache__", ".DS_Store"})


class Cargo:
    """`files` are relative to the launch folder. `left_behind` says what the project will still need."""

    def __init__(self, modules: Sequence[Module], options: RunOptions, made: Iterable[Path]) -> None:
        """`made` are the folders and files that runs write, which are never data."""
        self.files: set[Path] = set()
        self.left_behind: dict[str, None] = {}
        self._root = options.launch_dir
        self._made = {self._root / name for name in (".nextflow", "work", "results")}.union(made)
        configs = list(self._configs(options))
        params = _params(modules, configs, options, self._root)
        code = [Mentions(config, params) for config in configs]
        code += (
            Mentions(module.script, params, os.path.relpath(module.folder, self._root)) for module in modules
        )
        for module in modules[1:]:
            self._add_module(module)
        if options.params_file:
            self.add(options.params_file)
        paths = {path for each in code for path in each.paths()}.union(
            _path_params(modules[0], code[-len(modules)], params)
        )
        for path in sorted(path for path in paths if HOLE not in path):
            self._add_pattern(path)
        if unsure := sorted(path for path in paths if HOLE in path):
            self._add_unsure(unsure, {text for each in code for text in each.strings()})
        self._add_scripts(modules, configs, self._read_templates())

    def add(self, path: Path) -> None:
        """A file, or a whole folder."""
        path = Path(os.path.normpath(self._root / path))
        if not path.is_relative_to(self._root):
            self.left_behind[f"{path} lies outside the notebook's folder"] = None
        elif path == self._root or path.name in _CLUTTER or not self._made.isdisjoint([path, *path.parents]):
            return
        elif path.is_file():
            self.files.add(path.relative_to(self._root))
        elif path.is_dir() and not path.parent.resolve().is_relative_to(path.resolve()):  # a link to above
            for inner in path.iterdir():
                self.add(inner)

    def _configs(self, options: RunOptions) -> Iterator[d.Config]:
        files = [self._root / "nextflow.config", *options.config_files, *options.only_config]
        pending = [Source.read(path) for path in files if path.is_file()] + list(
            filter(None, [options.config_cell])
        )
        seen = set(files)
        for source in pending:
            config = parse_config(source)
            yield config
            folder = source.path.parent if source.path else self._root
            for include in (node for node in n.walk(config) if isinstance(node, d.ConfigInclude)):
                for text in Mentions(config, {}).texts(include.path):
                    path = Path(
                        os.path.normpath(folder / text.replace(ROOT, str(self._root)).replace(HOLE, "*"))
                    )
                    found = {each for each in path.parent.glob(path.name) if each.is_file()} - seen
                    seen |= found
                    pending += map(Source.read, found)
        for path in seen - {files[0]}:
            self.add(path)

    def _add_module(self, module: Module) -> None:
        assert module.script.span.source.path
        self.add(module.script.span.source.path)
        if module.folder != self._root and (module.folder / "resources").is_dir():
            self.add(module.folder / "resources")

    def _add_pattern(self, text: str) -> None:
        if "://" in text or not text.strip("./"):
            return
        found = self._matches(text)
        if found and text.startswith("/"):
            self.left_behind[f"{text} is an absolute path"] = None
            return
        for path in found:
            self.add(path)
        if not found and "/templates/" not in text and self._made.isdisjoint((self._root / text).parents):
            self.left_behind[f"nothing here matches {text.removeprefix('./')}"] = None

    def _matches(self, text: str) -> list[Path]:
        if globs.is_glob(text):
            return [Path(path) for path in globs.find_files(text, self._root, type="any")]
        path = self._root / globs.unescape(text)
        return [path] if os.path.exists(path) else []

    def _add_unsure(self, patterns: Sequence[str], strings: set[str]) -> None:
        """A name that comes from an item: try the code's strings and the sample sheets' fields."""
        fillers = {text for text in strings if HOLE not in text and text.strip("./")} | self._fields()
        for pattern in patterns:
            names = (
                pattern.replace(HOLE, each).replace(ROOT, ".") for each in fillers if pattern.count(HOLE) == 1
            )
            found = list(filter(self._is_likely, names))
            if not found and "/" in pattern.partition(HOLE)[0].removeprefix("./"):
                found = [pattern.replace(HOLE, "*").replace("**", "*")]
            for name in sorted(found):
                self._add_pattern(name)

    def _is_likely(self, name: str) -> bool:
        """A plain word that happens to be a folder's name, or a glob, is no reason to take much."""
        if "/" not in name.removeprefix("./") or "\n" in name:
            return os.path.isfile(self._root / name)
        return bool(self._matches(name)) if not name.startswith("/") else os.path.isfile(name)

    def _fields(self) -> set[str]:
        found = {name for path in self.files for name in (path.name, path.stem, path.name.partition(".")[0])}
        for path in (self._root / path for path in self.files if path.suffix in _SHEETS):
            if path.stat().st_size <= _LONGEST_SHEET:
                fields = re.split(r"[\r\n,;\t\"']|: |- ", Source.read(path).text)
                found.update(field.strip() for field in fields if field.strip("./ ") and "\0" not in field)
        return found

    def _read_templates(self) -> list[str]:
        """Their texts. Adds the project's files that they name."""
        texts = {
            path: Source.read(self._root / path).text for path in self.files if "templates" in path.parts
        }
        for path, text in texts.items():
            module = Path(*path.parts[: path.parts.index("templates")])
            for folder, rest in re.findall(r"[$!]\{?(project|launch|base|module)Dir\}?/([\w./-]+)", text):
                self.add(module / rest if folder == "module" else Path(rest))
        return list(texts.values())

    def _add_scripts(
        self, modules: Sequence[Module], configs: Sequence[d.Config], templates: list[str]
    ) -> None:
        """The programs in `bin/` that a process names, and those that they name in turn."""
        processes = (
            node
            for module in modules
            for node in module.script.declarations
            if isinstance(node, d.ProcessDef | d.FunctionDef)
        )
        texts = [node.span.text for node in (*processes, *configs)] + templates
        left = set((self._root / "bin").glob("*"))
        from_scripts = len(texts)
        for place, text in enumerate(texts):
            words = set(re.findall(r"[\w.+-]+", text))
            imported = set(re.findall(r"\w+", text)) if place >= from_scripts else set()
            for path in sorted(path for path in left if path.name in words or path.stem in imported):
                left.remove(path)
                self.add(path)
                if path.is_file() and path.stat().st_size <= _LONGEST_SHEET:
                    texts.append(Source.read(path).text)


def _params(
    modules: Sequence[Module], configs: Sequence[d.Config], options: RunOptions, root: Path
) -> Params:
    found: Params = {}
    for module in modules:
        for param in declared_params(module.script.declarations):
            found.setdefault(f"params.{param.name}", []).extend(filter(None, [param.default]))
    for name, value in (pair for config in configs for pair in params_in_config(config.body)):
        found.setdefault(name, []).append(value)
    folders = dict.fromkeys(folder_names(root, root), ROOT)
    for given in (options.preset_params, given_params(options, folders, lambda _: None)):
        for name, text in _texts("params", given):
            found.setdefault(name, []).append(n.Literal(Span(Source(name, ""), 0, 0), text))
    return found


def _texts(name: str, value: Value) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _texts(f"{name}.{key}", inner)
    else:
        yield from ((name, str(each)) for each in (value if isinstance(value, list) else [value]))


def _path_params(main: Module, code: Mentions, params: Params) -> Iterator[str]:
    """Nextflow wants each to exist, whether or not the workflow reads it."""
    for param in declared_params(main.script.declarations):
        if param.type and param.type.name == "Path":
            for value in params[f"params.{param.name}"]:
                yield from (text.replace(ROOT, ".") for text in code.texts(value))
