"""Nextflow's strict syntax: text to tree, and the checks made before anything runs."""

from teachflow.syntax.lexer import Token, tokens
from teachflow.syntax.parser import (
    parse_config,
    parse_expression,
    parse_output,
    parse_params,
    parse_process,
    parse_script,
    parse_statements,
    parse_workflow,
)
from teachflow.syntax.scripts import enables_types
from teachflow.syntax.templates import parse_template

__all__ = [
    "Token",
    "enables_types",
    "parse_config",
    "parse_expression",
    "parse_output",
    "parse_params",
    "parse_process",
    "parse_script",
    "parse_statements",
    "parse_template",
    "parse_workflow",
    "tokens",
]
