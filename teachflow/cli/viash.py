"""`teachflow viash`: run and build Viash components."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path

from teachflow.interop.viash import VIASH_VERSION
from teachflow.interop.viash.build import build, deprecations, run, warnings
from teachflow.interop.viash.component import Component, Config
from teachflow.interop.viash.document import UnsupportedViash
from teachflow.interop.viash.namespace import Query, Report, build_namespace
from teachflow.interop.viash.package import Package, find_package
from teachflow.interop.viash.platforms import Wanted, refuse_by_name

_OTHER_COMMANDS = ("test", "config", "export", "ns test", "ns list", "ns exec")
_OTHER_OPTIONS = {
    "-c": "apply config mods",
    "--config_mod": "apply config mods",
    "--setup": "build Docker images",
    "--push": "push Docker images",
    "-k": "keep the temporary build of a run",
    "--keep": "keep the temporary build of a run",
}
_PLATFORM_IS_DEPRECATED = (
    "Warning: --platform is deprecated, and Viash 0.10 removes it. Use --runner or --engine instead."
)


def main(argv: list[str]) -> int:
    split = argv.index("--") if "--" in argv and argv[0] == "run" else len(argv)
    own, passed_on = argv[:split], argv[split + 1 :]
    for command in _OTHER_COMMANDS:
        if own[: len(command.split())] == command.split():
            raise UnsupportedViash(
                f"viash {command}", "have this command, only `run`, `build` and `ns build`"
            )
    parser = _parser()
    options, unknown = parser.parse_known_args(own)
    for option in (word.partition("=")[0] for word in unknown):
        if option in _OTHER_OPTIONS:
            raise UnsupportedViash(option, _OTHER_OPTIONS[option])
    if unknown:
        advice = " (the component's own arguments go after `--`)" if options.command == "run" else ""
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{advice}")
    if options.platform:
        if options.engine or options.runner:
            parser.error("--platform cannot be used together with --runner or --engine.")
        _warn([_PLATFORM_IS_DEPRECATED])
    wanted = Wanted(options.platform, options.engine, options.runner)
    refuse_by_name(wanted)
    package = find_package(Path())
    if options.command == "ns":
        return _build_namespace(options, package, wanted)
    component = Component(Config(options.config), package, wanted)
    if options.command == "run":
        limits = [f"---{name}={value}" for name in ("cpus", "memory") if (value := getattr(options, name))]
        _warn(deprecations(component))
        return run(component, package, [*limits, *passed_on])
    print(f"Built {build(component, package, options.output)}")
    _warn(warnings(component))
    return 0


def _build_namespace(options: argparse.Namespace, package: Package, wanted: Wanted) -> int:
    package = package._replace(source=options.src or package.source, target=options.target or package.target)
    query = Query(options.query, options.query_namespace, options.query_name)
    report = build_namespace(package, wanted, query, flatten=options.flatten, parallel=options.parallel)
    for component, folder, _ in report.built:
        config = component.config
        namespace = f" ({config.namespace})" if config.namespace else ""
        print(f"Exporting {config.name}{namespace} ={component.platform.runner}=> {folder}", flush=True)
        _warn(warnings(component))
    _warn([failure.render() for failure in report.failures] + _summary(report))
    return 1 if report.failures else 0


def _summary(report: Report) -> list[str]:
    built, failed = len(report.built), len(report.failures)
    disabled = [f"  {report.disabled} configs were disabled"] if report.disabled else []
    if not failed:
        return [f"All {built} configs built successfully", *disabled]
    counts = f"  {built}/{built + failed} configs built successfully"
    return ["Not all configs built successfully", *disabled, counts]


def _warn(lines: list[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def _regex(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"`{text}` is not a regular expression: {error}") from None
    return text


def _add_command(
    add_parser: Callable[..., argparse.ArgumentParser], name: str, summary: str
) -> argparse.ArgumentParser:
    parser = add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.add_argument("-p", "--platform", type=_regex, help="deprecated: use --engine or --runner")
    parser.add_argument("--engine", type=_regex, help="the engine to use: native")
    parser.add_argument("--runner", type=_regex, help="the runner to use: executable")
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="teachflow viash", description=f"Run and build components as Viash {VIASH_VERSION} does."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    one_run = _add_command(commands.add_parser, "run", "Run a component. Its own arguments go after `--`.")
    one_run.add_argument("config", type=Path, help="its config.vsh.yaml")
    one_run.add_argument("--cpus", help="the value of meta_cpus")
    one_run.add_argument("--memory", help="the value behind meta_memory_*, such as 4GB")

    one_build = _add_command(commands.add_parser, "build", "Build a component into a standalone executable.")
    one_build.add_argument("config", type=Path, help="its config.vsh.yaml")
    one_build.add_argument("-o", "--output", type=Path, default="output", help="the folder (default: output)")

    namespace = commands.add_parser("ns", help="Work on all the components in a folder.")
    actions = namespace.add_subparsers(dest="action", required=True)
    many = _add_command(actions.add_parser, "build", "Build them all.")
    many.add_argument("-s", "--src", type=Path, help="where the components are (default: src)")
    many.add_argument("-t", "--target", type=Path, help="where to build them (default: target)")
    many.add_argument("-f", "--flatten", action="store_true", help="put all executables in the target itself")
    many.add_argument("-l", "--parallel", action="store_true", help="work on several components at once")
    many.add_argument("-q", "--query", type=_regex, default="", help="a regex for NAMESPACE/NAME")
    many.add_argument("-n", "--query_namespace", type=_regex, default="", help="a regex for the namespace")
    many.add_argument("--query_name", type=_regex, default="", help="a regex for the name")
    return parser
