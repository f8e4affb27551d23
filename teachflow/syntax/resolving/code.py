"""Checks the names in statements and expressions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from teachflow.diagnostics import Diagnostic, Span
from teachflow.diagnostics.errors import suggesting
from teachflow.syntax import nodes as n
from teachflow.syntax.error_details import ArgumentCount, CallInClosure, DroppedText, UndefinedName
from teachflow.syntax.resolving import vocabulary
from teachflow.syntax.resolving.criteria import criteria_errors, only_closure
from teachflow.syntax.resolving.scopes import Known, Scope, Scopes

_PROCESS_WORDS = ("task", "stdin", "stdout")
_PLURALS = {"process": "Processes", "workflow": "Workflows", "operator": "Operators"}


class CodeChecker(Scopes):
    def __init__(self, builtins: vocabulary.Vocabulary, known: Known) -> None:
        super().__init__(builtins)
        self.known = known
        self.types = {*vocabulary.TYPES, *known.types}
        self.definitions = {
            **dict.fromkeys(known.functions, "function"),
            **dict.fromkeys(known.processes, "process"),
            **dict.fromkeys(known.workflows, "workflow"),
        }
        self.inputs = dict(known.inputs)
        # Where the checker is now.
        self.within = ""  # process, workflow or neither
        self.home: Scope | None = None  # where a variable assigned without `def` lives
        self.script_of: str | None = None  # the process whose script this is
        self.operators: frozenset[str] = frozenset()
        self.outer_variables: Iterable[str] = ()
        self.lenient = False  # Nextflow leaves the names here to be found at run time
        # What it has seen.
        self.free: set[str] = set()
        self.assigned: set[str] = set()
        self.miscounted: list[Diagnostic] = []
        self.malformed: list[Diagnostic] = []
        self._operator_closures: set[n.Node] = set()
        self._in_operator = False

    def visit(self, *nodes: n.Node | None) -> None:
        """Only blocks recurse, so a long chain of calls needs no stack."""
        pending = [node for node in reversed(nodes) if node]
        while pending:
            pending.extend(reversed(self._check(pending.pop())))

    def block(self, statements: Sequence[n.Stmt]) -> None:
        with self.scope():
            self.visit(*statements)

    def _check(self, node: n.Node) -> Sequence[n.Node]:
        """Check one node, and return the nodes below it that are still to be checked."""
        match node:
            case n.Literal():
                pass
            case n.Name():
                self._read(node)
            case n.Call():
                return self._call(node)
            case n.Property():
                return self._property(node)
            case n.ClosureExpr():
                self._closure(node)
            case n.Interpolation():
                self._dropped(node)
                return n.children(node)
            case n.TypeRef():
                self._type(node)
                return node.args
            case n.Declare():
                self.visit(node.value, *(name.type for name in node.names))
                for name in node.names:
                    self.declare(name.name, name.span)
            case n.Assign():
                self._assign(node)
            case n.If():
                return self._if(node)
            case n.Try():
                self.block(node.body)
                return node.catches
            case n.Catch():
                with self.scope():
                    self.declare(node.name, node.span, "parameter").used = True
                    self.visit(*node.types, *node.body)
            case _:
                return n.children(node)
        return ()

    def _if(self, node: n.If) -> Sequence[n.Node]:
        self.visit(node.test)
        self.block(node.then)
        if len(node.otherwise) == 1 and isinstance(node.otherwise[0], n.If):
            return node.otherwise
        self.block(node.otherwise)
        return ()

    def _closure(self, node: n.ClosureExpr) -> None:
        outer = self._in_operator
        self._in_operator = outer or node in self._operator_closures
        self.closures += 1
        with self.scope():
            self.parameters(node.params or ())
            if not node.params:
                self.declare("it", node.span, "implicit")
            self.visit(*node.body)
        self.closures -= 1
        self._in_operator = outer

    def parameters(self, params: Sequence[n.Param], *, used: bool = False) -> None:
        for param in params:
            self.visit(param.type, param.default)
            self.declare(param.name, param.span, "parameter").used = used

    def _dropped(self, node: n.Interpolation) -> None:
        for span in node.dropped:
            shown = "a line break" if span.text.isspace() else f"`{span.text.rstrip()}`"
            message = f"Nextflow 26.04 silently drops {shown} from this string, and later versions reject it"
            self.warn("dropped-text", message, span, details=DroppedText(self.script_of))

    def _type(self, node: n.TypeRef) -> None:
        self.free.add(node.name)
        if "." in node.name:
            self._qualified_class(node.name, node.span)
        elif node.name not in self.types:
            self.undefined(node.name, node.span, "type", self.suggest(node.name, self.types))

    def _qualified_class(self, full_name: str, span: Span) -> None:
        """An unknown class may well exist in Java. One that is a typing slip from a known class does not."""
        if full_name in self.known.classes:
            return
        from teachflow.support.spelling import only_typo  # only an unknown class pays for this import

        package, _, name = full_name.rpartition(".")
        known = (each.rpartition(".") for each in self.known.classes)
        if meant := only_typo(name, (other for its_package, _, other in known if its_package == package)):
            self.error("undefined-name", f"`{full_name}` is not defined", span, suggesting(meant), name=name)

    def _property(self, node: n.Property) -> Sequence[n.Node]:
        """`groovy.json.JsonOutput` names a class, though it reads as properties of a variable."""
        root: n.Expr = node
        named_class = None
        while isinstance(root, n.Property):
            named_class = root if root.name[:1].isupper() else named_class
            root = root.receiver
        is_package = (
            isinstance(root, n.Name) and root.name in vocabulary.PACKAGE_ROOTS and not self.local(root.name)
        )
        if not (named_class and is_package):
            return (root,)
        self._qualified_class(named_class.span.text, named_class.span)
        return ()

    def use(self, name: str) -> bool:
        """Note that a variable is read. True if the code being checked declares it."""
        if variable := self.local(name):
            variable.used = True
        elif name not in self.assigned and not (self.within == "process" and name in _PROCESS_WORDS):
            self.free.add(name)
        return variable is not None

    def _read(self, node: n.Name) -> None:
        name = node.name
        if self.use(name):
            if name == "it" and (variable := self.local(name)) and variable.kind == "implicit":
                message = "Implicit closure parameter is deprecated, declare an explicit parameter instead"
                self.warn("implicit-it", message, node.span)
        elif self.within == "process" and name in vocabulary.DIRECTORIES:
            advice = "input files should be provided as process inputs"
            message = f"The use of `{name}` in a process is discouraged -- {advice}"
            self.warn("directory-in-process", message, node.span, name=name)
        elif not (self.lenient or self._is_global(name)):
            in_scope = (
                each for scope in self.scopes for each in (*scope.variables, *scope.vocabulary.constants)
            )
            others = () if self.script_of else (self.outer_variables, self.definitions, self.operators)
            hint = self.suggest(name, in_scope, ("params",), *others)
            is_shell_name = self.script_of and name.isupper()
            self.undefined(name, _with_dollar(node.span), "variable", None if is_shell_name else hint)

    def _is_global(self, name: str) -> bool:
        return (
            self.is_constant(name)
            or name in vocabulary.ENTRY_WORKFLOW.constants
            or name in self.outer_variables
            or name in self.types
            or name in self.known.functions  # an included function may stand in a pipe
            or self._is_component(name)
        )

    def _is_component(self, name: str) -> bool:
        """Processes, workflows and operators can stand as variables: `ALIGN.out`, `reads | ALIGN`."""
        return name in self.operators or self.definitions.get(name, "function") != "function"

    def undefined(self, name: str, span: Span, kind: str, hint: str | None) -> None:
        details = UndefinedName(kind, self.script_of)
        self.error("undefined-name", f"`{name}` is not defined", span, hint, name=name, details=details)

    def _assign(self, node: n.Assign) -> None:
        self.visit(node.value)
        for target in node.targets:
            if isinstance(target, n.Name):
                if node.op != "=":
                    self.use(target.name)
                self._assign_name(target)
            else:
                self.visit(target)
            self._check_mutation(target)

    def _assign_name(self, target: n.Name) -> None:
        name, span = target.name, target.span
        if variable := self.local(name):
            variable.used = True  # as Nextflow counts it
            return
        if self.is_constant(name):
            self.error(
                "assigned-builtin", "Built-in constant or namespace cannot be re-assigned", span, name=name
            )
        elif self.closures and (name in self.outer_variables or name in self.assigned):
            self.use(name)
        elif self._is_component(name):
            self.assigned.add(name)  # Nextflow takes the name as declared already
        elif self.home is None:
            hint = f"Declare it first: `def {name} = ...`."
            self.error(
                "assigned-undeclared", f"`{name}` was assigned but not declared", span, hint, name=name
            )
        else:
            if self.closures:
                self.use(name)
                message = "Variables in a closure should be declared with `def`"
                self.error("closure-variable", message, span, f"Write `def {name} = ...`.", name=name)
            self.declare(name, span, scope=self.home)

    def _check_mutation(self, target: n.Expr) -> None:
        root = target
        while isinstance(root, n.Property | n.Index):
            root = root.receiver
        if not isinstance(root, n.Name):
            return
        variable = self.local(root.name)
        if variable and self._in_operator and not variable.in_closure:
            message = "Mutating an external variable in an operator closure can lead to a race condition"
            self.warn("external-mutation", message, root.span, name=root.name)
        elif root.name == "params" and self.is_constant("params") and self.within == "workflow":
            message = "Params should be declared at the top-level (i.e. outside the workflow)"
            self.warn("params-in-workflow", message, root.span)

    def _call(self, node: n.Call) -> Sequence[n.Node]:
        if self.within == "workflow" and (target := _set_target(node)):
            self.visit(node.receiver)
            self._assign_name(target)
            return ()
        self.malformed.extend(criteria_errors(node))
        if node.receiver is None:
            self._function(node)
        elif isinstance(node.receiver, n.Name) and node.receiver.name == "Channel":
            message = (
                "The use of `Channel` to access channel factories is deprecated -- use `channel` instead"
            )
            self.warn("deprecated-channel", message, node.receiver.span)
        return n.children(node)

    def _function(self, node: n.Call) -> None:
        name = node.name
        if any(name in scope.vocabulary.functions for scope in self.scopes[1:]):
            return
        self.free.add(name)
        kind = "operator" if name in self.operators else self.definitions.get(name)
        if kind in _PLURALS:
            self._component_call(node, kind)
        elif not (kind or self.lenient or name in self.scopes[0].vocabulary.functions):
            builtins = (each for scope in self.scopes for each in scope.vocabulary.functions)
            hint = self.suggest(name, builtins, self.definitions)
            if self.local(name) or name in self.outer_variables:
                hint = f"`{name}` is a variable. If it holds a closure, call it with `{name}.call(...)`."
            self.undefined(name, node.name_span, "function", hint)

    def _component_call(self, node: n.Call, kind: str) -> None:
        given, expected = len(node.args) + bool(node.named), self.inputs.get(node.name)
        if self.within != "workflow":
            message = f"{_PLURALS[kind]} can only be called from a workflow"
            self.error("call-outside-workflow", message, node.span, name=node.name)
        elif self.closures:
            message = f"{_PLURALS[kind]} cannot be called from within a closure"
            self.error("call-in-closure", message, node.span, name=node.name, details=CallInClosure(kind))
        elif kind == "operator":
            self._operator_closures.update(node.args)
        elif expected is not None and expected != given:
            message = f"Incorrect number of call arguments, expected {expected} but received {given}"
            counts = ArgumentCount(expected, given)
            self.miscounted.append(
                Diagnostic("argument-count", message, node.span, name=node.name, details=counts)
            )


def _with_dollar(name: Span) -> Span:
    """Nextflow points at the `$` of `"$name"`."""
    text = name.source.text
    is_short = text[name.start - 1 : name.start] == "$" and not text.startswith(".", name.end)
    return name._replace(start=name.start - is_short)


def _set_target(node: n.Call) -> n.Name | None:
    """`.set { reads }` and `.tap { reads }` assign to `reads`."""
    match only_closure(node) if node.name in ("set", "tap") else None:
        case n.ClosureExpr(body=(n.ExprStmt(expr=n.Name() as target),)):
            return target
    return None
