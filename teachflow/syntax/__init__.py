"""Nextflow's strict syntax: text to tree, and the checks made before anything runs."""

from teachflow.syntax.declarations import enables_types
from teachflow.syntax.parsing.entry_points import (
    parse_config,
    parse_expression,
    parse_output,
    parse_params,
    parse_process,
    parse_script,
    parse_statements,
    parse_workflow,
)
from teachflow.syntax.parsing.lexer import Token, tokens
from teachflow.syntax.parsing.templates import parse_template
from teachflow.syntax.resolving.configs import resolve_config
from teachflow.syntax.resolving.scopes import Known
from teachflow.syntax.resolving.scripts import free_names, resolve

__all__ = [
    "Known",
    "Token",
    "enables_types",
    "free_names",
    "parse_config",
    "parse_expression",
    "parse_output",
    "parse_params",
    "parse_process",
    "parse_script",
    "parse_statements",
    "parse_template",
    "parse_workflow",
    "resolve",
    "resolve_config",
    "tokens",
]
