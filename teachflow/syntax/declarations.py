"""The syntax tree's top level: what a script or a config file declares."""

from __future__ import annotations

from teachflow.diagnostics import Span
from teachflow.syntax.nodes import Expr, Literal, Node, Param, Stmt, TypeRef, node_class


class Declaration(Node):
    """Anything that stands at the top level of a script."""


@node_class
class FeatureFlag(Declaration):
    """`nextflow.enable.types = true`"""

    name: str
    value: Expr


def enables_types(declaration: Declaration) -> bool:
    match declaration:
        case FeatureFlag(name="nextflow.enable.types", value=Literal(value=True)):
            return True
    return False


@node_class
class IncludeName(Node):
    """`ALIGN as ALIGN_TUMOUR`. Without `as`, `alias` is the name."""

    name: str
    alias: str


@node_class
class Include(Declaration):
    """`include { ALIGN } from './align'`"""

    names: tuple[IncludeName, ...]
    path: str


@node_class
class ParamAssignment(Declaration):
    """`params.reads.dir = 'data'` has the path ('reads', 'dir')."""

    path: tuple[str, ...]
    value: Expr


@node_class
class ParamsBlock(Declaration):
    """`params { input: Path = 'a.csv' }`"""

    params: tuple[Param, ...]


@node_class
class RecordDef(Declaration):
    """`record Sample { id: String }`"""

    name: str
    fields: tuple[Param, ...]


@node_class
class EnumDef(Declaration):
    """`enum Strand { PLUS, MINUS }`"""

    name: str
    constants: tuple[str, ...]


@node_class
class FunctionDef(Declaration):
    """`def label(sample) { ... }`"""

    name: str
    params: tuple[Param, ...]
    body: tuple[Stmt, ...]
    returns: TypeRef | None = None


@node_class
class Destructure(Node):
    """A typed input that is taken apart: `tuple(id: String, bam: Path)` or `record(...)`."""

    kind: str
    fields: tuple[Param, ...]


@node_class
class Emit(Node):
    """An entry of `emit:`, `publish:` or a typed `output:`. A bare `x` has the name 'x' and the value `x`."""

    name: str | None
    value: Expr
    type: TypeRef | None = None


@node_class
class ProcessDef(Declaration):
    """A process. Directives, untyped inputs and untyped outputs are ExprStmts that hold a Call."""

    name: str
    typed: bool
    directives: tuple[Stmt, ...]
    inputs: tuple[Stmt | Param | Destructure, ...]
    stage: tuple[Stmt, ...]
    outputs: tuple[Stmt | Emit, ...]
    topics: tuple[Stmt, ...]
    when: Expr | None
    kind: str  # script, shell or exec
    body: tuple[Stmt, ...]
    stub: tuple[Stmt, ...] | None


@node_class
class WorkflowDef(Declaration):
    """A workflow. The entry workflow has no name."""

    name: str | None
    main: tuple[Stmt, ...]
    takes: tuple[Param, ...] = ()
    emits: tuple[Emit, ...] = ()
    publishes: tuple[Emit, ...] = ()
    on_complete: tuple[Stmt, ...] = ()
    on_error: tuple[Stmt, ...] = ()


@node_class
class OutputDef(Node):
    """`reports { path 'reports' }`"""

    name: str
    body: tuple[Stmt, ...]
    type: TypeRef | None = None


@node_class
class OutputBlock(Declaration):
    """`output { ... }`"""

    outputs: tuple[OutputDef, ...]


@node_class
class Script(Node):
    """A file or a cell. A file holds declarations or statements; only a cell may hold both."""

    declarations: tuple[Declaration, ...]
    statements: tuple[Stmt, ...] = ()

    @property
    def entry(self) -> WorkflowDef | None:
        """The workflow with no name."""
        workflows = (each for each in self.declarations if isinstance(each, WorkflowDef))
        return next((each for each in workflows if each.name is None), None)


class ConfigStmt(Node):
    """Anything that stands in a config file."""


@node_class
class ConfigAssign(ConfigStmt):
    """`process.cpus = 2`"""

    path: tuple[str, ...]
    value: Expr


@node_class
class ConfigBlock(ConfigStmt):
    """`process { ... }`, or with a selector such as 'withName', `withName: 'ALIGN' { ... }`"""

    name: str
    body: tuple[ConfigStmt, ...]
    selector: str | None = None


@node_class
class ConfigInclude(ConfigStmt):
    """`includeConfig 'base.config'`"""

    path: Expr


@node_class
class ConfigCall(ConfigStmt):
    """`id 'nf-hello'`, inside `plugins { ... }`"""

    name: str
    name_span: Span
    args: tuple[Expr, ...]


@node_class
class Config(Node):
    """A config file or a `%%config` cell."""

    body: tuple[ConfigStmt, ...]
