"""Finds the code that changes a list or a map in place."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.coach.analysis.code import root_of
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes as n

_METHODS = "add addAll put putAll putAt remove removeAll removeAt retainAll clear pop push sort unique"


class Change(NamedTuple):
    """`site` changes `target`, which is reached from the variable `root`."""

    site: n.Assign | n.Expr
    target: n.Expr
    root: n.Name


def changes_in(code: n.Node) -> Iterator[Change]:
    for site in n.walk(code):
        if isinstance(site, n.Assign | n.Binary | n.Call):
            target = _target_of(site)
            if target and not isinstance(target, n.Call) and isinstance(root := root_of(target), n.Name):
                yield Change(site, target, root)


def _target_of(site: n.Assign | n.Binary | n.Call) -> n.Expr | None:
    if isinstance(site, n.Assign):
        return site.targets[0].receiver if isinstance(site.targets[0], n.Property | n.Index) else None
    if isinstance(site, n.Binary):
        return site.left if site.op == "<<" else None
    return site.receiver if site.name in _METHODS.split() else None
