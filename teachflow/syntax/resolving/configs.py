"""Checks the names in a config file."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from teachflow.diagnostics import ConfigCompileError, Diagnostic, Span
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.syntax.depth import stack_guard
from teachflow.syntax.resolving import vocabulary
from teachflow.syntax.resolving.code import CodeChecker
from teachflow.syntax.resolving.scopes import Known


def resolve_config(config: d.Config, known: Known) -> tuple[Diagnostic, ...]:
    """Gives the warnings that `nextflow lint` would show. Raises CompileError with every error found."""
    checker = _ConfigChecker(vocabulary.CONFIG, known)
    checker.outer_variables = known.variables
    with stack_guard(lambda: config.span):
        checker.settings(config.body, ())
    return checker.finish(ConfigCompileError)


class _ConfigChecker(CodeChecker):
    _dynamic: Collection[n.Node] = ()

    def settings(self, body: Sequence[d.ConfigStmt], blocks: tuple[str, ...]) -> None:
        scopes = blocks[2:] if blocks[:1] == ("profiles",) else blocks
        for setting in body:
            match setting:
                case d.ConfigBlock():
                    self.settings(setting.body, blocks if setting.selector else (*blocks, setting.name))
                case d.ConfigAssign():
                    self._setting(setting, scopes + setting.path)
                case d.ConfigInclude():
                    if scopes or len(blocks) == 1:
                        message = "Config includes are only allowed at the top-level or in a profile"
                        self.error("config-include", message, setting.span)
                    self.visit(setting.path)
                case d.ConfigCall(name=name) if name != "id":
                    self.undefined(name, setting.name_span, "function", "A plugin is named with `id 'name'`.")

    def _setting(self, setting: d.ConfigAssign, path: tuple[str, ...]) -> None:
        if path in (("workflow", "onComplete"), ("workflow", "onError")):
            advice = "use the entry workflow or a plugin instead"
            message = f"The use of workflow handlers in the config is deprecated -- {advice}"
            self.warn("config-handler", message, setting.span)
        # A closure among the process settings may read the inputs of whichever process it applies to.
        in_process = path[0] == "process" or path == ("executor", "jobName")
        is_closure = isinstance(setting.value, n.ClosureExpr)
        self._dynamic = _dynamic_closures(setting.value) if in_process else set()
        with self.scope(vocabulary.SCRIPT if is_closure else vocabulary.NOTHING):
            self.visit(setting.value)

    def _closure(self, node: n.ClosureExpr) -> None:
        outer = self.lenient
        self.lenient = outer or node in self._dynamic
        super()._closure(node)
        self.lenient = outer

    def undefined(self, name: str, span: Span, kind: str, hint: str | None) -> None:
        if name == "task":
            hint = "To work a setting out for each task, put its whole value in braces: `{ ... }`."
        super().undefined(name, span, kind, hint)
        if kind == "variable" and re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            error = self.errors.pop()
            advice = "(hint: use `env('...')` to access environment variable)"
            self.errors.append(error._replace(message=f"{error.message} {advice}", hint=None))


def _dynamic_closures(value: n.Expr) -> set[n.Node]:
    """The value itself and the values in its maps, but not a closure that is called at once."""
    return {value, *(node.value for node in n.walk(value) if isinstance(node, n.Entry))}
