"""Gathers everything that each param might be, from defaults, configuration, papermill and flags."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from teachflow.cells.library import declared_params
from teachflow.diagnostics import Source, Span
from teachflow.interop.export.file_references import ROOT, Params
from teachflow.interpreter.modules.loader import Module
from teachflow.interpreter.settings import leaves
from teachflow.runtime.config.loading import folder_names
from teachflow.runtime.options import RunOptions
from teachflow.runtime.params.given import given_params
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n


def possible_params(modules: Sequence[Module], configs: Sequence[d.Config], options: RunOptions) -> Params:
    found: Params = {}
    for module in modules:
        for param in declared_params(module.script.declarations):
            found.setdefault(f"params.{param.name}", []).extend(filter(None, [param.default]))
    for name, value in (pair for config in configs for pair in _configured(config.body)):
        found.setdefault(name, []).append(value)
    folders = dict.fromkeys(folder_names(options.launch_dir, options.launch_dir), ROOT)
    for given in (options.preset_params, given_params(options, folders, lambda _: None)):
        for path, held in leaves(dict(given), ("params",)):
            for each in held if isinstance(held, list) else [held]:
                found.setdefault(".".join(path), []).append(n.Literal(Span(Source("", ""), 0, 0), str(each)))
    return found


def _configured(body: Iterable[d.ConfigStmt], path: tuple[str, ...] = ()) -> Iterator[tuple[str, n.Expr]]:
    """Each param that the configuration sets, in any profile, with its value."""
    for statement in body:
        if isinstance(statement, d.ConfigBlock):
            yield from _configured(statement.body, (*path, statement.name))
        elif isinstance(statement, d.ConfigAssign) and "params" in (whole := (*path, *statement.path)):
            yield ".".join(whole[whole.index("params") :]), statement.value
