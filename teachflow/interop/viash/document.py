"""A YAML config whose every mistake is reported with its file, line and key."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from pathlib import Path

import yaml

from teachflow.diagnostics.errors import AbortError, Unsupported, did_you_mean
from teachflow.support.text import read_text as read_utf8

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class UnsupportedViash(Unsupported):
    """Valid Viash that teachflow refuses by name. `what` completes "teachflow does not ..."."""

    def __init__(self, where: object, what: str, hint: str = "Use Viash itself for this.") -> None:
        message = f"{where}: This is valid Viash, but teachflow does not {what}."
        AbortError.__init__(self, "unsupported", message, None, hint)


def config_error(where: object, cause: str, hint: str | None = None) -> AbortError:
    return AbortError("viash-config", f"{where}: {cause}", None, hint)


def read_text(path: Path) -> str:
    try:
        text = read_utf8(path)
    except OSError as error:
        raise config_error(path, f"cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise config_error(path, "holds a NUL character.", "Save it again as plain UTF-8 text.")
    return text


def load(path: Path) -> Section:
    # Nodes, not Python objects: `1.10`, `007` and `no` must stay as they were typed.
    try:
        root = yaml.compose(read_text(path), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(part for part in (error.context, error.problem) if part)
        raise config_error(f"{path}{line}", f"is not valid YAML: {cause}.") from None
    except yaml.YAMLError as error:
        raise config_error(path, f"is not valid YAML: {str(error).splitlines()[0]}.") from None
    if root is None:
        raise config_error(path, "is empty.")
    return Section(path, root, "the config")


class Section:
    """One YAML mapping. A key with no value counts as absent."""

    def __init__(self, path: Path, node: yaml.Node, title: str) -> None:
        self.path = path
        self.title = title
        self._line: int = node.start_mark.line + 1
        self._lines: dict[str, int] = {}
        self._values: dict[str, yaml.Node] = {}
        if not isinstance(node, yaml.MappingNode):
            raise self.error(f"{title} must be made of `key: value` lines.")
        for key, value in node.value:
            self._add(key, value)
        self._merge_anchors(node.start_mark.index)
        if "__merge__" in self:
            raise self.refusal("merge configs with `__merge__`", "__merge__")

    def _add(self, key: yaml.Node, value: yaml.Node) -> None:
        if not isinstance(key, yaml.ScalarNode):
            raise self.error(f"the keys of {self.title} must be plain text.")
        repeated = key.value in self._lines
        self._lines[key.value] = key.start_mark.line + 1
        if repeated:
            raise self.error(f"`{key.value}` is given twice in {self.title}.", key.value)
        if not value.tag.endswith(":null"):
            self._values[key.value] = value

    def _merge_anchors(self, start: int) -> None:
        nodes = self._nodes("<<")
        self._values.pop("<<", None)
        for node in nodes:
            if node.start_mark.index <= start < node.end_mark.index:
                raise self.error("`<<` merges a mapping into itself.", "<<")
            base = Section(self.path, node, "`<<`")
            self._values |= {key: value for key, value in base._values.items() if key not in self._lines}
            self._lines = base._lines | self._lines

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def where(self, key: str = "") -> str:
        return f"{self.path}:{self._lines.get(key, self._line)}"

    def error(self, cause: str, key: str = "", hint: str | None = None) -> AbortError:
        return config_error(self.where(key), cause, hint)

    def refusal(self, what: str, key: str = "") -> UnsupportedViash:
        return UnsupportedViash(self.where(key), what)

    def allow(self, known: Collection[str], refused: Collection[str] = ()) -> None:
        """Reject every key but `known`. Those in `refused` are Viash's own, and pass only when empty."""
        for key, node in self._values.items():
            if key in refused:
                if node.value and str(node.value).lower() != "false":
                    raise self.refusal(f"implement `{key}`", key)
            elif key not in known:
                raise self.error(f"`{key}` is not a key of {self.title}.", key, did_you_mean(key, known))

    def text(self, key: str, default: str = "") -> str:
        return self._scalar(key, self._values[key]) if key in self else default

    def required(self, key: str) -> str:
        if not self.text(key):
            raise self.error(f"{self.title} needs a `{key}`.", key)
        return self.text(key)

    def choice(self, key: str, options: Collection[str], default: str = "") -> str:
        value = self.text(key, default) if default else self.required(key)
        if value.lower() not in options:
            cause = f"`{key}` is `{value}`, but must be one of {', '.join(options)}."
            raise self.error(cause, key, did_you_mean(value, options))
        return value.lower()

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.text(key, str(default))
        if value.lower() not in BOOLEANS:
            raise self.error(f"`{key}` is `{value}`, but must be true or false.", key)
        return BOOLEANS[value.lower()]

    def texts(self, key: str) -> list[str]:
        """One value or a list of them."""
        return [self._scalar(key, node) for node in self._nodes(key)]

    def holds_section(self, key: str) -> bool:
        return isinstance(self._values.get(key), yaml.MappingNode)

    def section(self, key: str) -> Section:
        return Section(self.path, self._values[key], f"`{key}`")

    def sections(self, key: str, title: str) -> list[Section]:
        if key in self and not isinstance(self._values[key], yaml.SequenceNode):
            raise self.error(f"`{key}` must be a list, each entry starting with `- `.", key)
        return [Section(self.path, node, title) for node in self._nodes(key)]

    def _nodes(self, key: str) -> list[yaml.Node]:
        node = self._values.get(key)
        if node is None:
            return []
        return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]

    def _scalar(self, key: str, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            hint = "Put text in quotes if it starts with `[` or `{`, or holds `: `."
            raise self.error(f"`{key}` must be a single value.", key, hint)
        text = str(node.value)
        if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text):
            raise self.error(f"`{key}` holds an escape that is not a printable character.", key)
        return text
