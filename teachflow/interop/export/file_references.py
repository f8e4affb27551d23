"""Reads from code, without running it, which file names it can ask for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product

from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n

UNKNOWN = "\0"  # stands for a part that is known only when the code runs
ROOT = "\1"  # stands for the project's folder

_READERS = frozenset({"file", "files", "fromPath", "fromFilePairs", "watchPath"})
_WRITERS = frozenset({"publishDir", "storeDir", "outputDir", "workDir"})
_FOLDERS = frozenset({"projectDir", "launchDir", "baseDir"})
_SAME_TEXT = frozenset({"toString", "toAbsolutePath", "normalize", "toRealPath", "trim"})
_MAX_TEXTS = 1000
_MAX_DEPTH = 8

Params = dict[str, list[n.Expr]]  # everything that each param might be


class FileReferences:
    """The file names in one script or configuration file. `folder` is its place in the project."""

    def __init__(self, root: n.Node, params: Params, folder: str = ".") -> None:
        self._nodes = list(_input_nodes(root))
        self._params = params
        self._folder = folder
        self._variables: dict[str, list[n.Expr]] = {}
        for node in self._nodes:
            match node:
                case (
                    n.Assign(targets=(n.Name(name=name),), value=value)
                    | n.Declare(names=(n.Param(name=name),), value=n.Expr() as value)
                ):
                    self._variables.setdefault(name, []).append(value)

    def paths(self) -> Iterator[str]:
        """Names and globs, relative to the project unless they start with `/`."""
        inner: set[n.Node] = (
            set()
        )  # `file('data')` in `file('data') / 'x'` is no request for the whole folder
        for node in self._nodes:
            if node in inner:
                continue
            texts = self.texts(node) if isinstance(node, n.Expr) else []
            if self._names_a_file(node):
                inner.update(_joined(node))
                yield from (text.replace(ROOT, ".") for text in texts)
            elif any(ROOT in text for text in texts) and not isinstance(node, n.ListExpr | n.Ternary):
                inner.update(_joined(node))
                yield from (
                    f".{rest}" for text in texts for rest in re.findall(rf"{ROOT}([^\s\"';|&<>()]*)", text)
                )
            elif isinstance(node, n.Call) and node.name == "template" and node.args:
                folders = dict.fromkeys((self._folder, "."))
                yield from (
                    f"{folder}/templates/{name}" for folder in folders for name in self.texts(node.args[0])
                )

    def strings(self) -> Iterator[str]:
        """Candidates for an UNKNOWN part. The strings in a process name its own files."""
        own = set(n.walk(*(each for each in self._nodes if isinstance(each, d.ProcessDef))))
        for node in self._nodes:
            if isinstance(node, n.Literal | n.Property | n.Interpolation) and node not in own:
                yield from self.texts(node)

    def texts(self, expr: n.Expr, depth: int = 0) -> list[str]:
        def of(*options: n.Expr) -> list[str]:
            return [text for option in options for text in self.texts(option, depth + 1)][:_MAX_TEXTS] or [
                UNKNOWN
            ]

        def joined(parts: Iterable[str | n.Expr]) -> list[str]:
            ways = product(*([part] if isinstance(part, str) else dict.fromkeys(of(part)) for part in parts))
            return ["".join(way) for way in islice(ways, _MAX_TEXTS)]

        match expr if depth < _MAX_DEPTH else None:
            case n.Literal(value=value):
                return [] if value is None or isinstance(value, bool) else [str(value)]
            case n.Interpolation(parts=parts):
                return joined(parts)
            case n.Binary(op="+", left=left, right=right):
                return joined((left, right))
            case (
                n.Binary(op="/", left=left, right=right)
                | n.Call(receiver=n.Expr() as left, name="resolve", args=(right,))
            ):
                return joined((left, "/", right))
            case n.Call(receiver=n.Expr() as left, name="resolveSibling", args=(right,)):
                return joined((left, "/../", right))
            case n.Property(receiver=left, name="parent"):
                return joined((left, "/.."))
            case n.Binary(op="?:", left=left, right=right) | n.Ternary(then=left, otherwise=right):
                return of(left, right)
            case n.ListExpr(items=items):
                return of(*items)
            case n.Call(name=name, args=(first, *_)) | n.New(type=n.TypeRef(name=name), args=(first,)) if (
                name in _READERS or name == "File"
            ):
                return of(first)
            case n.Call(receiver=n.Expr() as receiver, name=name) if name in _SAME_TEXT:
                return of(receiver)
            case n.Name(name=name) | n.Property(receiver=n.Name(name="workflow"), name=name) if (
                name in _FOLDERS
            ):
                return [ROOT]
            case n.Name(name="moduleDir"):
                return [f"{ROOT}/{self._folder}"]
            case n.Name(name=name):
                return of(*self._variables.get(name, ()))
            case n.Property():
                return of(*self._params.get(_dotted(expr), ()))
        return [UNKNOWN]

    def _names_a_file(self, node: n.Node) -> bool:
        match node:
            case n.Binary(op="/", left=left):
                return self._names_a_file(left) or (isinstance(left, n.Property) and left.name == "parent")
            case n.Call(name="resolve" | "resolveSibling"):
                return True
            case n.Call(name=name, args=(_, *_)):
                return name in _READERS
            case n.New(type=n.TypeRef(name="File")):
                return True
        return False


def _input_nodes(root: n.Node) -> Iterator[n.Node]:
    """Parents first. Leaves out what says where results go, and params, which count where they are used."""
    pending = [root]
    while pending:
        match node := pending.pop():
            case d.OutputBlock() | d.ParamAssignment() | d.ParamsBlock() | d.ConfigBlock(name="params"):
                continue
            case n.Call(name=name) | n.Entry(key=n.Literal(value=name)) | d.ConfigAssign(path=(*_, name)) if (
                name in _WRITERS
            ):
                continue
            case d.ConfigAssign(path=("params", *_)):
                continue
        yield node
        pending += n.children(node)


def _joined(node: n.Node) -> Iterator[n.Node]:
    """The parts that a file name is put together from."""
    pending = [node]
    while pending:
        match part := pending.pop():
            case n.Interpolation() | n.Binary(op="+" | "/") | n.Call(name="resolve"):
                pending += n.children(part)
            case n.Call(name=name, args=args) if name in _READERS:
                pending += args
        yield part


def _dotted(expr: n.Expr) -> str:
    if isinstance(expr, n.Property):
        return f"{_dotted(expr.receiver)}.{expr.name}"
    return expr.name if isinstance(expr, n.Name) else ""
