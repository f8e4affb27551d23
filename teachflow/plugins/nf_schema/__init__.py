"""nf-schema, which checks params and sample sheets against JSON schemas. It is loaded on first use."""

from __future__ import annotations

from functools import partial

from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.modules.provider import Plugin, PluginFunction
from teachflow.interpreter.scope import Function, Scope

_FUNCTIONS = (
    "paramsHelp",
    "paramsSummaryLog",
    "paramsSummaryMap",
    "samplesheetToList",
    "validate",
    "validateParameters",
)


def _bind(name: str, scope: Scope, config: RunConfig) -> Function:
    from teachflow.plugins.nf_schema.functions import bind

    return bind(name, scope, config)


def _start(scope: Scope, config: RunConfig) -> None:
    from teachflow.plugins.nf_schema.functions import start

    start(scope, config)


NF_SCHEMA = Plugin(
    "nf-schema", {name: PluginFunction(partial(_bind, name)) for name in _FUNCTIONS}, ["validation"], _start
)
