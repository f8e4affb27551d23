"""Variables that the old parser let through: undeclared, declared twice, or from the environment."""

from __future__ import annotations

import os
import re

from teachflow.coach.analysis.code import covers, inside, uses
from teachflow.coach.fixes.edits import before, line_above
from teachflow.coach.upgrading.rewrite import (
    OldFile,
    Rewrite,
    Rewrites,
    end_of_block,
    replace_variable,
    variable_uses,
)
from teachflow.diagnostics import Edit
from teachflow.syntax import free_names
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Declaration, FunctionDef

_ALWAYS_SET = ("HOME", "HOSTNAME", "PATH", "PWD", "USER")
_SECTIONS = "script shell exec stub"


def environment_variables(file: OldFile) -> Rewrites:
    """In a script, a name that this machine does not set was more likely meant for bash."""
    for name, span in file.problems("undefined-name"):
        if name.isupper() and (name in _ALWAYS_SET or name in os.environ or file.source.is_config):
            edit = replace_variable(file.code, file.code.index_at(span), f"env('{name}')")
            yield Rewrite(span, f"Read `{name}` with `env`.", [edit])


def closure_variables(file: OldFile) -> Rewrites:
    code = file.code
    for name, span in file.problems("closure-variable"):
        assign = file.tree.around(span, n.Assign)
        if not (assign and (closure := file.tree.enclosing(assign, n.ClosureExpr))):
            continue
        around = [each for each in file.tree.ancestors(assign) if isinstance(each, n.Stmt | Declaration)]
        places = [code.span(at) for at in variable_uses(code, name)]
        places = [use for use in places if covers(around[-1].span, use)] if around else places
        others = [file.tree.parent(each) for each in file.tree.all(n.Declare) if each.names[0].name == name]
        apart = [each for each in others if isinstance(each, n.ClosureExpr) and not covers(each.span, span)]
        places = [use for use in places if not any(covers(other.span, use) for other in apart)]
        is_own = all(covers(closure.span, use) and use.start >= span.start for use in places)
        if is_own and file.tree.parent(assign) is closure and assign.op == "=":
            edit = before(assign.span, "def ")
        elif is_own and not covers(assign.value.span, places[-1]):
            edit = line_above(closure.body[0].span, f"def {name} = null")
        else:  # it outlives the closure, so it stays the variable of the whole workflow or function
            outermost = [each for each in around if isinstance(each, n.Stmt)][-1]
            edit = line_above(outermost.span, f"{name} = null")
        yield Rewrite(span, f"Declared `{name}`, which a closure sets.", [edit])


def function_variables(file: OldFile) -> Rewrites:
    """Without `def` it was the whole script's, so it can become local only if nothing else reads it."""
    for name, span in file.problems("assigned-undeclared"):
        if not (function := file.tree.around(span, FunctionDef)):
            continue
        others = [each for each in file.tree.all(Declaration) if each is not function]
        if any(name in free_names(each) and not _sets(each, name) for each in others):
            yield Rewrite(span, f"`{name}` is shared with code outside this function. Return it instead.")
            continue
        first = next(each for each in function.body if uses(each, name))
        is_plain = (
            isinstance(first, n.Assign) and first.span.start == span.start and not uses(first.value, name)
        )
        edit = before(span, "def ") if is_plain else line_above(first.span, f"def {name} = null")
        yield Rewrite(span, f"Declared `{name}`, which a function sets.", [edit])


def _sets(root: n.Node, name: str) -> bool:
    return any(target.span.text == name for each in inside(root, n.Assign) for target in each.targets)


def shadowing(file: OldFile) -> Rewrites:
    """The inner of two variables with one name gets another."""
    code = file.code
    for name, span in file.problems("already-declared"):
        params = file.tree.all(n.Param)
        param = next((each for each in params if covers(each.span, span) or covers(span, each.span)), None)
        owner = param and file.tree.parent(param)
        if not (param and isinstance(owner, n.Declare | n.ClosureExpr)):
            continue
        at = next(variable_uses(code, name, code.index_at(param.span)))
        start, stop = at + 1, end_of_block(code, at)
        if stop == len(code):
            continue
        if isinstance(owner, n.Declare):  # its scope starts after its value, and ends with its section
            start = code.index_at(owner.span._replace(start=owner.span.end))
            stop = next((place for place in code.level(start) if code.matches(place, _SECTIONS, ":")), stop)
        names = (f"{name}_{number}" for number in range(2, len(code)))
        new = next(each for each in names if not re.search(rf"\b{each}\b", file.source.text))
        edits = [Edit(code.span(use), new) for use in (at, *variable_uses(code, name, start, stop))]
        yield Rewrite(span, f"Renamed the second `{name}` to `{new}`.", edits)
