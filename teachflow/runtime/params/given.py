"""The params that come from outside a script: `-params-file` and `--name value`."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path

from teachflow.diagnostics import AbortError
from teachflow.runtime.options import RunOptions
from teachflow.support.text import read_text
from teachflow.values import Value, from_python

Warn = Callable[[str], None]


def given_params(options: RunOptions, folders: Mapping[str, Value], warn: Warn) -> dict[str, Value]:
    """`folders` are the names that a params file may hold as `${projectDir}`."""
    params = _read_file(options.params_file, folders, warn) if options.params_file else {}
    for key, text in options.params.items():
        *outer, last = (name.replace("\\.", ".") for name in re.split(r"(?<!\\)\.", key))
        if not all((*outer, last)):
            raise AbortError("bad-param", f"Invalid parameter name: {key}")
        level = params
        for depth, name in enumerate(outer, 1):
            if not isinstance(level.setdefault(name, {}), dict):
                warn(f"Command line parameter --{'.'.join(outer[:depth])} is overwritten by --{key}")
                level[name] = {}
            level = level[name]
        level[camel_case(last)] = text
    return params


def camel_case(name: str) -> str:
    first, *rest = name.split("-")
    return first + "".join(word[:1].upper() + word[1:] for word in rest)


def _read_file(path: Path, folders: Mapping[str, Value], warn: Warn) -> dict[str, Value]:
    if path.suffix not in (".json", ".yml", ".yaml"):
        message = (
            f"Not a valid params file extension: {path.name}"
            " -- It must be one of the following: json,yml,yaml"
        )
        raise AbortError("params-file", message)

    def fill(match: re.Match[str]) -> str:
        if match[1] not in folders:
            warn(f"Missing params file variable: {match[0]}")
        return str(folders.get(match[1], match[0]))

    launch_dir = Path(folders["launchDir"])
    shown = path.relative_to(launch_dir) if path.is_relative_to(launch_dir) else path
    try:
        text = re.sub(r"\$\{([A-Za-z_]\w*)}", fill, read_text(path))
        content = json.loads(text, parse_float=Decimal) if path.suffix == ".json" else _yaml(text)
        if not isinstance(content, dict):
            raise ValueError("it must hold a map of names to values")
    except FileNotFoundError:
        raise AbortError("params-file", f"Specified params file does not exist: {shown}") from None
    except OSError as error:
        raise AbortError("params-file", f"Cannot read params file {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise AbortError(
            "params-file", f"Cannot parse params file: {shown}", None, f"Cause: {error}"
        ) from None
    return {camel_case(str(name)): from_python(value) for name, value in content.items()}


def _yaml(text: str) -> object:
    from teachflow.values.library.yaml_text import parse_yaml  # only a run with such a file loads PyYAML

    return parse_yaml(text)
