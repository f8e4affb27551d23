"""Reads `nf-test.config` and `.nf.test` files into tests, without running any."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from teachflow.diagnostics import AbortError
from teachflow.interop.nftest.blocks import evaluate_file, refusal, with_block, with_value
from teachflow.interpreter.scope import Function
from teachflow.values import Closure, Value, show, truthy

KINDS = ("pipeline", "workflow", "process", "function")
_BLOCKS = ("setup", "when", "then", "expect", "cleanup")
# These change no result: they choose which tests a change triggers, or check nf-test's own version.
_INERT = ("ignore", "triggers", "requires", "withTrace", "debug")


@dataclass
class Test:
    """One test's settings and blocks. It starts as a copy of its suite's, and that of the project's."""

    base_dir: Path
    file: Path = Path()
    kind: str = ""
    suite: str = ""
    name: str = ""
    settings: dict[str, Value] = field(default_factory=dict)
    profiles: tuple[str, ...] = ()
    configs: tuple[Path, ...] = ()
    tags: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    blocks: tuple[tuple[str, Closure], ...] = ()
    warnings: tuple[str, ...] = ()

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings += (message,)

    def setting(self, name: str, default: str = "") -> str:
        return show(self.settings.get(name, default))

    @property
    def sorts_channels(self) -> bool:
        return truthy(self.settings.get("autoSort", True))

    def blocks_named(self, *names: str) -> list[Closure]:
        return [block for name, block in self.blocks if name in names]

    def locate(self, name: str) -> Path:
        """`./` and `../` start from the test file, and any other name from the project."""
        return ((self.file.parent if name.startswith(("./", "../")) else self.base_dir) / name).resolve()

    def use_profile(self, profile: Value) -> None:
        text = show(profile)
        kept = self.profiles if text.startswith("+") else ()
        self.profiles = (*kept, *filter(None, text.removeprefix("+").split(",")))

    def narrowed(self) -> Test:
        return replace(self, settings=dict(self.settings))


def read_project(folder: Path) -> Test:
    project = Test(folder, folder / "nf-test.config")
    functions = {
        **_setters(project, "testsDir", "workDir", "configFile", "libDir", "options", "autoSort", *_INERT),
        "profile": with_value(project.use_profile),
        "plugins": refusal("load nf-test plugins"),
        "stage": refusal("stage files into a test's folder"),
    }
    if project.file.exists():
        evaluate_file(project.file, {"config": with_block(lambda block, *_: block.within({}, functions)())})
    shared = folder / project.setting("configFile", "tests/nextflow.config")
    project.configs = (shared,) if shared.is_file() else ()
    return project


def read_tests(path: Path, project: Test) -> list[Test]:
    tests: list[Test] = []

    def read_suite(kind: str, block: Closure, *_: Value) -> None:
        suite = replace(project.narrowed(), file=path.absolute(), kind=kind)
        bodies: list[tuple[Value, Closure]] = []
        add = with_block(lambda body, name="", *_: bodies.append((name, body)))
        block.within({}, {**_functions(suite), "test": add})()
        for name, body in bodies:  # afterwards, so that a setting below a test applies to it too
            test = replace(suite.narrowed(), suite=suite.setting("name", path.name), name=show(name))
            body.within({}, _functions(test))()
            _warn_of_suite_settings(test, suite)
            tests.append(_checked(test, body))

    evaluate_file(path, {f"nextflow_{kind}": with_block(partial(read_suite, kind)) for kind in KINDS})
    if not tests:
        raise AbortError("no-tests", f"{path} holds no test.")
    return tests


def _setters(test: Test, *names: str) -> dict[str, Function]:
    return {name: with_value(partial(test.settings.__setitem__, name)) for name in names}


def _functions(test: Test) -> dict[str, Function]:
    def add_config(name: Value) -> None:
        test.configs += (test.locate(show(name)),)

    def add_tag(tag: Value) -> None:
        test.tags += (show(tag),)

    def add_topic(topic: Value) -> None:
        test.topics += (show(topic),)

    def add_block(name: str, block: Closure, *_: Value) -> None:
        test.blocks += ((name, block),)

    return {
        **_setters(test, "name", "script", "options", "autoSort", "debug", test.kind),
        **{name: with_block(partial(add_block, name)) for name in _BLOCKS},
        "profile": with_value(test.use_profile),
        "config": with_value(add_config),
        "tag": with_value(add_tag),
        "topics": with_value(add_topic),
    }


def _warn_of_suite_settings(test: Test, suite: Test) -> None:
    changed = [name for name in ("script", "process") if test.setting(name) != suite.setting(name)]
    for name in changed + ["profile"] * (test.profiles != suite.profiles):
        test.warn(f"nf-test accepts `{name}` only above the tests, so it would refuse this file.")


def _checked(test: Test, body: Closure) -> Test:
    for needed in ("script",) if test.kind == "pipeline" else ("script", test.kind):
        if not test.setting(needed):
            message = f"The test '{test.name}' does not say which {needed} it tests."
            raise AbortError("incomplete-test", message, body.span, f'Add a line `{needed} "..."`.')
    if not test.blocks_named("then", "expect"):
        message = f"The test '{test.name}' has no `then` block, so it could never fail."
        raise AbortError("incomplete-test", message, body.span)
    return test
