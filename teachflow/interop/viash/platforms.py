"""Which engine and runner a build uses. Only `native` and `executable` can be built."""

from __future__ import annotations

import re
from typing import NamedTuple

from teachflow.interop.viash.document import Section, UnsupportedViash

_REFUSED = {"docker": "run Docker containers", "nextflow": "build modules for the Nextflow runner"}
_BUILT = ("native", "executable")
# These runner settings only ever reach `docker run`.
_DOCKER_SETTINGS = ("port", "workdir", "docker_setup_strategy", "docker_run_args")


class Wanted(NamedTuple):
    """The command line's filters: regular expressions over ids."""

    platform: str | None = None
    engine: str | None = None
    runner: str | None = None


class Platform(NamedTuple):
    engine: str
    runner: str
    left_out: list[str]


class _Entry(NamedTuple):
    id: str
    type: str


def refuse_by_name(wanted: Wanted) -> None:
    """Refuse a filter that names Docker or Nextflow outright, whatever the configs list."""
    for option, pattern in wanted._asdict().items():
        if pattern in _REFUSED:
            hint = "Use `--engine native` to run the scripts with this machine's own tools."
            raise UnsupportedViash(f"--{option} {pattern}", _REFUSED[pattern], hint)


def choose_platform(config: Section, wanted: Wanted) -> Platform:
    engines, runners = _listed(config)
    engine_filter, runner_filter = wanted.engine, wanted.runner
    if wanted.platform:
        if _matching(runners, wanted.platform):
            runner_filter = wanted.platform
        if _matching(engines, wanted.platform) or runner_filter != wanted.platform:
            engine_filter = wanted.platform
    chosen_engines = _filter(config, "engine", engines, engine_filter)
    chosen_runners = _filter(config, "runner", runners, runner_filter)
    # Viash runs the first engine. Running natively what it would run in a container is not ours to decide.
    engine = chosen_engines[0]
    if engine.type not in _BUILT:
        raise _refusal(config, engine, engines)
    runner = next((entry for entry in chosen_runners if entry.type in _BUILT), None)
    if runner is None:
        raise _refusal(config, chosen_runners[0], runners)
    left_out = [entry.type for entry in chosen_engines + chosen_runners if entry.type not in _BUILT]
    return Platform(engine.id, runner.id, left_out)


def _listed(config: Section) -> tuple[list[_Entry], list[_Entry]]:
    engines = _entries(config, "engines", "an engine", ("native", "docker"))
    runners = _entries(config, "runners", "a runner", ("executable", "nextflow"))
    platforms = _entries(config, "platforms", "a platform", ("native", "docker", "nextflow"))
    if platforms and (engines or runners):
        raise config.error("use either `platforms`, or `engines` and `runners`, not both.", "platforms")
    for platform in platforms:
        if platform.type == "nextflow":
            runners.append(platform)
        else:
            engines.append(platform)
        if platform.type == "native":
            runners.append(_Entry(platform.id, "executable"))
    return engines or [_Entry("native", "native")], runners or [_Entry("executable", "executable")]


def _entries(config: Section, key: str, title: str, types: tuple[str, ...]) -> list[_Entry]:
    entries = []
    for section in config.sections(key, title):
        kind = section.choice("type", types)
        name = section.text("id", kind)
        if kind in _BUILT:
            section.allow(("type", "id", *(_DOCKER_SETTINGS if kind == "executable" else ())))
            if not re.fullmatch(r"\w[\w.-]*", name):
                raise section.error(f"the id `{name}` must be a plain word.", "id")
        entries.append(_Entry(name, kind))
    return entries


def _matching(entries: list[_Entry], pattern: str | None) -> list[_Entry]:
    return [entry for entry in entries if re.search(pattern or "", entry.id)]


def _filter(config: Section, role: str, entries: list[_Entry], pattern: str | None) -> list[_Entry]:
    if matching := _matching(entries, pattern):
        return matching
    if all(entry.type not in _BUILT for entry in entries):
        raise _refusal(config, entries[0], entries)
    ids = ", ".join(dict.fromkeys(entry.id for entry in entries))
    raise config.error(f"no {role} id matches '{pattern}'. The config has: {ids}.")


def _refusal(config: Section, entry: _Entry, listed: list[_Entry]) -> UnsupportedViash:
    role, kind = ("engine", "native") if entry.type == "docker" else ("runner", "executable")
    if usable := next((other for other in listed if other.type == kind), None):
        hint = f"Choose `--{role} {usable.id}` to run the script with this machine's own tools."
    elif "platforms" in config:
        hint = "Replace `platforms` with `engines: [{ type: native }]`."
    else:
        hint = f"Add `- type: {kind}` under `{role}s` and choose it with `--{role} {kind}`."
    return UnsupportedViash(config.path, _REFUSED[entry.type], hint)
