"""Checks a script's declarations, and works out the names that one depends on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from teachflow.diagnostics import Diagnostic, Span
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.syntax.depth import stack_guard
from teachflow.syntax.resolving import vocabulary
from teachflow.syntax.resolving.code import CodeChecker
from teachflow.syntax.resolving.criteria import only_closure, publish_path_errors
from teachflow.syntax.resolving.scopes import Known, Scope

_KINDS = {d.ProcessDef: "process", d.WorkflowDef: "workflow", d.FunctionDef: "function"}


def resolve(script: d.Script, known: Known) -> tuple[Diagnostic, ...]:
    """Gives the warnings that `nextflow lint` would show. Raises CompileError with every error found."""
    checker = _checked(script, known)
    # Nextflow makes the later checks only once the earlier ones pass.
    checker.errors = checker.errors or checker.miscounted or checker.malformed
    return checker.finish()


def free_names(node: n.Node) -> set[str]:
    """The variables, functions, processes, workflows and types that a node uses but does not declare."""
    match node:
        case d.Script():
            script = node
        case d.Declaration():
            script = d.Script(node.span, (node,))
        case n.Expr():
            script = d.Script(node.span, (), (n.ExprStmt(node.span, node),))
        case _:
            assert isinstance(node, n.Stmt)
            script = d.Script(node.span, (), (node,))
    checker = _checked(script, Known())
    return checker.free - checker.own.keys()


def _checked(script: d.Script, known: Known) -> ScriptChecker:
    checker = ScriptChecker(script, known)
    with stack_guard(lambda: script.span):
        for declaration in script.declarations:
            checker.declaration(declaration)
        checker.statements(script.statements)
    return checker


class ScriptChecker(CodeChecker):
    def __init__(self, script: d.Script, known: Known) -> None:
        super().__init__(vocabulary.SCRIPT, known)
        self.typed = any(map(d.enables_types, script.declarations))
        self.own: dict[str, n.Node] = {}
        for include in script.declarations:
            for entry in include.names if isinstance(include, d.Include) else ():
                self._include(entry)
        for declaration in script.declarations:
            self._define(declaration)

    def _include(self, entry: d.IncludeName) -> None:
        name = entry.alias
        if (first := self.own.setdefault(name, entry)) is not entry:
            self.already_declared(name, entry.span, first.span, verb="included")
        if name not in self.definitions:  # its module was not loaded, so it could be anything
            self.definitions[name] = "included"
            self.types.add(name)

    def _define(self, node: d.Declaration) -> None:
        name = getattr(node, "name", None)
        if name is None or isinstance(node, d.FeatureFlag):
            return
        first = self.own.setdefault(name, node)
        kind = _KINDS.get(type(node))
        if isinstance(first, d.IncludeName):
            self.already_declared(name, node.span, first.span, verb="included")
        elif first is not node and _conflict(_KINDS.get(type(first)), kind):
            self.already_declared(name, node.span, first.span)
        if kind is None:
            self.types.add(name)
            return
        self.definitions[name] = kind
        if isinstance(node, d.ProcessDef | d.WorkflowDef):
            self.inputs[name] = len(node.inputs if isinstance(node, d.ProcessDef) else node.takes)
        if name in vocabulary.RESERVED_DEFINITIONS:
            message = f"`{name}` is not allowed as a {kind} name because it is reserved for internal use"
            self.malformed.append(Diagnostic("reserved-name", message, node.span, name=name))

    def declaration(self, node: d.Declaration) -> None:
        match node:
            case d.FeatureFlag(name=name) if name not in vocabulary.FEATURE_FLAGS:
                hint = self.suggest(name, vocabulary.FEATURE_FLAGS)
                self.error("feature-flag", f"Unrecognized feature flag '{name}'", node.span, hint, name=name)
            case d.ParamAssignment():
                self.lenient = True
                self.visit(node.value)
                self.lenient = False
            case d.ParamsBlock():
                self._unique(node.params, "Parameter")
                self.visit(*node.params)
            case d.RecordDef():
                self._unique(node.fields, "Field")
                self.visit(*node.fields)
            case d.FunctionDef():
                with self.scope():
                    self.parameters(node.params)
                    self.visit(node.returns, *node.body)
            case d.ProcessDef():
                self._process(node)
            case d.WorkflowDef():
                self._workflow(node)
            case d.OutputBlock():
                for output in node.outputs:
                    self._output(output)

    def _unique(self, entries: Iterable[n.Param | d.Emit], what: str) -> None:
        seen: dict[str, Span] = {}
        for entry in entries:
            if entry.name in seen:
                self.already_declared(entry.name, entry.span, seen[entry.name], what)
            elif entry.name:
                seen[entry.name] = entry.span

    @contextmanager
    def _inside(self, within: str, builtins: vocabulary.Vocabulary) -> Iterator[Scope]:
        with self.scope(builtins) as self.home:
            self.within = within
            if within == "workflow" and not self.typed:
                self.operators = vocabulary.OPERATORS.union(self.known.operators)
            if builtins is vocabulary.ENTRY_WORKFLOW:
                self.outer_variables = self.known.variables
            yield self.home
        self.within, self.home, self.operators, self.outer_variables = "", None, frozenset(), ()
        self.assigned.clear()

    def statements(self, statements: Sequence[n.Stmt]) -> None:
        with self._inside("workflow", vocabulary.ENTRY_WORKFLOW) as scope:
            self.visit(*statements)
        for variable in scope.variables.values():
            variable.used |= variable.span.source.path is None  # a later cell may read it

    def _workflow(self, node: d.WorkflowDef) -> None:
        with self._inside("workflow", vocabulary.NOTHING if node.name else vocabulary.ENTRY_WORKFLOW):
            self.parameters(node.takes)
            if self.typed:
                self._expect_types(node.takes, "Typed workflow input")
            self.visit(*node.main)
            self._emits(node.emits, "Workflow emit")
            self._emits(node.publishes, "Workflow output")
            self.block(node.on_complete)
            self.block(node.on_error)
        if len(node.emits) == 1 and node.emits[0].name:
            self.warn(
                "single-emit", "Emit name should be omitted when there is only one emit", node.emits[0].span
            )

    def _emits(self, emits: Sequence[d.Emit], what: str) -> None:
        self._unique(emits, what)
        for emit in emits:
            # Nextflow 26.04 looks for a bare name only when the workflow runs.
            self.lenient = emit.value.span.start == emit.span.start and emit.name is not None
            self.visit(emit.type, emit.value)
        self.lenient = False

    def _expect_types(self, params: Iterable[n.Param], what: str) -> None:
        for param in params:
            if param.type is None:
                self.warn(
                    "missing-type", f"{what} should have a type annotation", param.span, name=param.name
                )

    def _process(self, node: d.ProcessDef) -> None:
        with self._inside("process", vocabulary.PROCESS):
            self._inputs(node.inputs)
            self._directives(node.stage, vocabulary.STAGE, "stage directive")
            self.visit(node.when)
            self.script_of = node.name
            self.block(node.body)
            self.block(node.stub or ())
            self.script_of = None
            directives = vocabulary.DIRECTIVES.functions.union(self.known.directives)
            self._directives(
                node.directives, vocabulary.Vocabulary(functions=directives), "process directive"
            )
            self._directives(node.outputs, vocabulary.OUTPUTS, "process output qualifier")
            with self.scope(vocabulary.TYPED_OUTPUTS):
                self._emits([each for each in node.outputs if isinstance(each, d.Emit)], "Process output")
                self.visit(*node.topics)
        self._process_style(node)

    def _process_style(self, node: d.ProcessDef) -> None:
        if node.kind == "shell":
            self.warn(
                "deprecated-shell", "The `shell` block is deprecated, use `script` instead", node.body[0].span
            )
        if node.typed and node.when:
            message = "Process `when` section will not be supported in a future version"
            self.warn("deprecated-when", message, node.when.span)
        if node.typed and len(node.outputs) > 1:
            message = "Typed process should have only one output -- consider combining outputs into a record"
            self.warn("several-outputs", message, node.outputs[0].span)

    def _inputs(self, inputs: Sequence[n.Node]) -> None:
        for line in inputs:
            if isinstance(line, d.Destructure):
                self.parameters(line.fields, used=True)
                self._expect_types(
                    line.fields, "Record field" if line.kind == "record" else "Tuple component"
                )
            elif isinstance(line, n.Param):
                self.parameters([line], used=True)
                self._expect_types([line], "Process input")
            elif isinstance(line, n.ExprStmt):
                for name in _input_names(line.expr):
                    self.declare(name.name, name.span)
        self._directives(inputs, vocabulary.INPUTS, "process input qualifier")

    def _directives(self, lines: Sequence[n.Node], allowed: vocabulary.Vocabulary, what: str) -> None:
        with self.scope(allowed):
            for line in lines:
                if isinstance(line, n.Stmt) and (call := self._directive(line, allowed, what)):
                    named = (each for each in call.named if not _names_output(each, allowed))
                    self.visit(*(_with_brackets(call, each) for each in call.args), *named)

    def _directive(self, line: n.Stmt, allowed: vocabulary.Vocabulary, what: str) -> n.Call | None:
        if not (isinstance(line, n.ExprStmt) and isinstance(call := line.expr, n.Call)):
            self.error("invalid-directive", f"Invalid {what}", line.span)
            return None
        if call.name in allowed.functions:
            return call
        code = "unknown-qualifier" if what.endswith("qualifier") else "unknown-directive"
        hint = self.suggest(call.name, allowed.functions)
        self.error(code, f"Unrecognized {what} `{call.name}`", line.span, hint, name=call.name)
        return None

    def _output(self, node: d.OutputDef) -> None:
        self.visit(node.type)
        with self.scope(vocabulary.OUTPUT_BLOCK):
            for line in node.body:
                if not (call := self._directive(line, vocabulary.OUTPUT_BLOCK, "output directive")):
                    continue
                if call.name == "index" and (index := only_closure(call)):
                    self._directives(index.body, vocabulary.OUTPUT_INDEX, "output index directive")
                else:
                    self.visit(*call.args, *call.named)
                if call.name == "path":
                    self.malformed.extend(publish_path_errors(call))


def _conflict(first: str | None, second: str | None) -> bool:
    """Functions may be overloaded, and types, whose kind is None, have names of their own."""
    return (first is None) == (second is None) and not first == second == "function"


def _input_names(expr: n.Expr) -> Iterator[n.Name]:
    match expr:
        case n.Call(name="val" | "file" | "path", args=(*_, n.Name() as name)):
            yield name
        case n.Call(name="each", args=(n.Name() as name,)):
            yield name
        case n.Call(name="tuple" | "each", args=parts):
            for part in parts:
                yield from _input_names(part)


def _with_brackets(call: n.Call, argument: n.Expr) -> n.Expr:
    """In `val(id), path(f)` the brackets belong to `id`, and Nextflow's error points at them."""
    source, start, end = argument.span
    is_grouped = source.text[start - 1 : end + 1] == f"({argument.span.text})" and end + 1 < call.span.end
    if is_grouped and isinstance(argument, n.Name):
        return n.Name(Span(source, start - 1, end + 1), argument.name)
    return argument


def _names_output(entry: n.Entry, allowed: vocabulary.Vocabulary) -> bool:
    """In `emit: reads` and `topic: versions` the value is a label, not a variable."""
    return (
        allowed is vocabulary.OUTPUTS
        and isinstance(entry.key, n.Literal)
        and entry.key.value in ("emit", "topic")
    )
