"""What the plugin knows of a run: its params, its log and the `validation` scope."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping

from teachflow.diagnostics import ScriptError
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.settings import leaves
from teachflow.values import FilePath, Value, VersionNumber, as_list, as_path, call_method, show
from teachflow.values.model.errors import failure

_DEFAULTS: Mapping[str, Value] = {
    "defaultIgnoreParams": [],
    "failUnrecognisedHeaders": False,
    "failUnrecognisedParams": False,
    "ignoreParams": [],
    "lenientMode": False,
    "maxErrValSize": 150,
    "monochromeLogs": False,
    "parametersSchema": "nextflow_schema.json",
    "showHiddenParams": False,
    "help.afterText": "",
    "help.beforeText": "",
    "help.command": "",
    "help.enabled": False,
    "help.enumLength": 100,
    "help.fullParameter": "helpFull",
    "help.shortParameter": "help",
    "help.showHidden": False,
    "help.showHiddenParameter": "showHidden",
    "logging.unrecognisedHeaders": "warn",
    "logging.unrecognisedParams": "warn",
    "summary.afterText": "",
    "summary.beforeText": "",
    "summary.hideParams": [],
}
_LEVELS = ("skip", "debug", "info", "warn", "error")


def invalid(message: str, hint: str | None = None) -> ScriptError:
    return failure("schema-validation", "SchemaValidationException", message, hint)


class Session:
    def __init__(self, scope: Scope, config: RunConfig) -> None:
        self._scope, self.config = scope, config
        self.schemas: list[FilePath] = []  # those that have been asked for

    @property
    def params(self) -> dict[str, Value]:
        return dict(self._scope.lookup("params"))

    def log(self, level: str, message: str) -> None:
        call_method(self._scope.lookup("log"), level, [message])

    def option(self, name: str) -> Value:
        """A value of the wrong type counts as unset."""
        value, default = self.config.setting(f"validation.{name}"), _DEFAULTS[name]
        value = value.text if isinstance(value, FilePath) else value
        return value if isinstance(value, type(default)) else default

    def text(self, name: str, given: Value = None) -> str:
        """Text for the log, from a function's argument or else from this option. It is never coloured."""
        return re.sub(r"\033\[[\d;]*m", "", show(self.option(name) if given is None else given))

    def option_warnings(self) -> Iterator[str]:
        for name, value in flattened(self.config.setting("validation", {})).items():
            if name not in _DEFAULTS:
                yield f"Unrecognized config option 'validation.{name}'"
            elif value is not None and show(value) != show(self.option(name)):
                default = show(_DEFAULTS[name])
                yield f"`validation.{name}` cannot be `{show(value)}`, so it keeps its default, `{default}`"

    def is_ignored(self, param: str) -> bool:
        helpers = ("help.shortParameter", "help.fullParameter", "help.showHiddenParameter")
        names = [*self.option("ignoreParams"), *self.option("defaultIgnoreParams"), "nf_test_output"]
        return any(f"{param}.".startswith(f"{show(name)}.") for name in (*names, *map(self.option, helpers)))

    def report_unrecognised(self, kind: str, message: str) -> None:
        """`kind` is `Params` or `Headers`."""
        level = self.option(f"logging.unrecognised{kind}")
        if level == "error" or self.option(f"failUnrecognised{kind}"):
            raise invalid(message)
        if level != "skip":
            self.log(level if level in _LEVELS else "warn", message)

    def schema_path(self, name: Value = None) -> FilePath:
        """A name is looked for in the launch folder, then in the project's."""
        path = as_path(name or self.option("parametersSchema"))
        found = path if os.path.exists(path) else FilePath(self.config.project_dir).resolve(path.text)
        self.schemas.append(found)
        return found

    def pinned_before(self, version: str) -> str | None:
        """The version that the configuration asks for, if it is older than this one."""
        for plugin in as_list(self.config.setting("plugins", [])):
            name, _, pinned = show(plugin).partition("@")
            if name == "nf-schema" and pinned[:1].isdigit() and VersionNumber(pinned).matches(f"<{version}"):
                return pinned
        return None


def flattened(nested: dict[str, Value]) -> dict[str, Value]:
    """Maps within maps, as one map with dotted names."""
    return {".".join(path): value for path, value in leaves(nested)}
