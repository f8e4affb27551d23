"""Finds the files that a workflow needs: its modules, configuration, data, templates and `bin/` scripts."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from teachflow.cells.library import declared_params
from teachflow.diagnostics import Source
from teachflow.interop.export.data_files import MAX_SCANNED_BYTES, candidate_names, fields_of, matches
from teachflow.interop.export.file_references import ROOT, UNKNOWN, FileReferences
from teachflow.interop.export.params import possible_params
from teachflow.interop.export.requirements import Script
from teachflow.interpreter.modules.loader import Module
from teachflow.runtime.options import RunOptions
from teachflow.support.safekeeping import FOLDER as SET_ASIDE
from teachflow.support.text import read_text
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.syntax import parse_config

_CLUTTER = frozenset({".ipynb_checkpoints", "__pycache__", ".DS_Store"})
_IN_A_TEMPLATE = re.compile(r"[$!]\{?(project|launch|base|module)Dir\}?/([\w./-]+)")


class Dependencies:
    """`files` are relative to the launch folder. `not_exported` says what the project will still need.

    `scripts` are the process scripts, templates and programs among them.
    """

    def __init__(self, modules: Sequence[Module], options: RunOptions, made: Iterable[Path]) -> None:
        """`made` are the folders and files that the workflow writes, which are never data."""
        self.files: set[Path] = set()
        self.not_exported: dict[str, None] = {}
        self._root = options.launch_dir
        self._made = {self._root / ".nextflow", self._root / "work", self._root / SET_ASIDE, *made}
        configs = list(self._configs(options))
        for module in modules[1:]:
            self._add_module(module)
        if options.params_file:
            self.add(options.params_file)
        self._add_data(modules, configs, options)
        runnable = [
            node
            for module in modules
            for node in module.script.declarations
            if isinstance(node, d.ProcessDef | d.FunctionDef)
        ]
        templates = list(self._templates())
        programs = self._add_programs([*(node.span.text for node in (*runnable, *configs)), *templates])
        own = (text for node in runnable for text in _scripts_in(node))
        self.scripts = [*map(Script, (*own, *templates)), *programs]

    def add(self, path: Path) -> None:
        """A file, or a whole folder."""
        path = Path(os.path.normpath(self._root / path))
        if not path.is_relative_to(self._root):
            self.not_exported[f"{path} lies outside the notebook's folder"] = None
        elif path.name in _CLUTTER or not self._made.isdisjoint([path, *path.parents]):
            return
        elif path.is_file():
            self.files.add(path.relative_to(self._root))
        elif path.is_dir() and path not in (self._root, self._root / "results"):
            leads_back = path.parent.resolve().is_relative_to(path.resolve())
            for inner in () if leads_back else path.iterdir():
                self.add(inner)

    def _configs(self, options: RunOptions) -> Iterator[d.Config]:
        """Adds each file but nextflow.config, which is written anew."""
        usual = self._root / "nextflow.config"
        seen = {path for path in (usual, *options.config_files, *options.only_config) if path.is_file()}
        pending = [*map(Source.read, seen), *filter(None, [options.config_cell])]
        for source in pending:
            config = parse_config(source)
            yield config
            included = (
                set(self._included_by(config, source.path.parent if source.path else self._root)) - seen
            )
            seen |= included
            pending += map(Source.read, included)
        for path in seen - {usual}:
            self.add(path)

    def _included_by(self, config: d.Config, folder: Path) -> Iterator[Path]:
        for include in (node for node in n.walk(config) if isinstance(node, d.ConfigInclude)):
            for text in FileReferences(config, {}).texts(include.path):
                path = Path(
                    os.path.normpath(folder / text.replace(ROOT, str(self._root)).replace(UNKNOWN, "*"))
                )
                yield from (each for each in path.parent.glob(path.name) if each.is_file())

    def _add_module(self, module: Module) -> None:
        assert module.script.span.source.path
        self.add(module.script.span.source.path)
        if module.folder != self._root and (module.folder / "resources").is_dir():
            self.add(module.folder / "resources")

    def _add_data(self, modules: Sequence[Module], configs: Sequence[d.Config], options: RunOptions) -> None:
        params = possible_params(modules, configs, options)
        code = [
            FileReferences(each.script, params, os.path.relpath(each.folder, self._root)) for each in modules
        ]
        code += (FileReferences(config, params) for config in configs)
        names = {name for each in code for name in each.paths()}
        for param in declared_params(modules[0].script.declarations):
            if param.type and param.type.name == "Path":  # it must exist, whether or not anything reads it
                texts = (text for value in params[f"params.{param.name}"] for text in code[0].texts(value))
                names.update(text.replace(ROOT, ".") for text in texts)
        for name in sorted(name for name in names if UNKNOWN not in name):
            self._add_matches(name)
        unsure = sorted(name for name in names if UNKNOWN in name)
        strings = {
            text for each in code for text in each.strings() if UNKNOWN not in text and text.strip("./")
        }
        fillers = strings.union(fields_of(self._root, self.files)) if unsure else strings
        for name in (name for pattern in unsure for name in candidate_names(self._root, pattern, fillers)):
            self._add_matches(name)

    def _add_matches(self, name: str) -> None:
        if "://" in name or not name.strip("./"):
            return
        found = matches(self._root, name)
        if found and name.startswith("/"):
            self.not_exported[f"{name} is an absolute path"] = None
            return
        for path in found:
            self.add(path)
        if not found and "/templates/" not in name and not name.removeprefix("./").startswith("results"):
            self.not_exported[f"nothing here matches {name.removeprefix('./')}"] = None

    def _templates(self) -> Iterator[str]:
        """Their texts. Adds the project's files that they name."""
        for path in [path for path in self.files if "templates" in path.parts]:
            text = Source.read(self._root / path).text
            module = Path(*path.parts[: path.parts.index("templates")])
            for folder, rest in _IN_A_TEMPLATE.findall(text):
                self.add(module / rest if folder == "module" else Path(rest))
            yield text

    def _add_programs(self, texts: Iterable[str]) -> list[Script]:
        """Adds the programs that these texts name, and what those name or import in turn."""
        left = set((self._root / "bin").glob("*"))
        left.update(self._root / path for path in self.files if path.suffix in (".py", ".sh"))
        words = {word for text in texts for word in re.findall(r"[\w.+-]+", text)}
        imported: set[str] = set()
        programs: list[Script] = []
        while named := {path for path in left if path.name in words or path.stem in imported}:
            left -= named
            for path in named:
                self.add(path)
                if path.is_file() and path.stat().st_size <= MAX_SCANNED_BYTES:
                    text = read_text(path, strict=False)
                    words.update(re.findall(r"[\w.+-]+", text))
                    imported.update(re.findall(r"(?:import|from) +(\w+)", text))
                    if text.startswith("#!") or path.suffix in (".py", ".sh"):
                        programs.append(Script(text, is_shell=path.suffix != ".py"))
        return programs


def _scripts_in(definition: d.ProcessDef | d.FunctionDef) -> Iterator[str]:
    """The strings that it can give as its result, and the commands of `eval` and the script directives."""
    references = FileReferences(definition, {})
    for node in n.walk(definition):
        match node:
            case (
                n.Call(name="eval" | "beforeScript" | "afterScript", args=(text, *_))
                | n.ExprStmt(expr=text)
                | n.Return(value=n.Expr() as text)
            ):
                yield from (
                    each.replace(UNKNOWN, "$_").replace(ROOT, "$_") for each in references.texts(text)
                )
