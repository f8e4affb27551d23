"""Reads the settings that the `conda` scope and the scopes of the container engines have in common."""

from __future__ import annotations

from collections.abc import Mapping

from teachflow.values import Duration, Value, as_list, is_list, show


def text_in(settings: Mapping[str, Value], name: str) -> str:
    return show(settings.get(name) or "").strip()


def names_in(settings: Mapping[str, Value], name: str) -> list[str]:
    """From a list, or from text with commas."""
    value = settings.get(name)
    names = map(show, as_list(value)) if is_list(value) else text_in(settings, name).split(",")
    return [each.strip() for each in names if each.strip()]


def seconds_in(settings: Mapping[str, Value], name: str) -> float:
    return Duration.of(settings.get(name) or "20 min").millis / 1000
