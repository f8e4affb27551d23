"""`teachflow config`: prints a project's configuration, as `nextflow config` does."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.runtime.config.loading import load_config
from teachflow.runtime.config.printing import FORMATS, config_text, flattened, origins_text
from teachflow.runtime.options import RunOptions


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    here = Path.cwd()
    project = (here / args.project).resolve()
    if not project.exists():
        raise AbortError("no-script", f"Cannot find project: {args.project}")
    options = RunOptions(
        here,
        config_files=[here / name for name in args.extra],
        only_config=[here / name for name in args.only],
        profiles=args.profile.split(",") if args.profile else (),
    )
    folder = project if project.is_dir() else project.parent
    loaded = load_config(options, folder, {}, all_profiles=args.all)
    settings = loaded.settings
    if args.origins:
        print(origins_text(settings, loaded.origins, sort=args.sort), end="")
        return 0
    if args.value is None:
        print(config_text(settings, args.output or "canonical", sort=args.sort), end="")
        return 0
    values = flattened(settings)
    if args.value not in values:
        message = f"Configuration option '{args.value}' not found"
        raise AbortError("unknown-option", message, None, did_you_mean(args.value, values))
    print(values[args.value])
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("teachflow config", description="Print a project's configuration.")
    parser.add_argument(
        "project", nargs="?", default=".", help="a script, or its folder (default: this folder)"
    )
    files: dict[str, Any] = {
        "action": "extend",
        "type": lambda names: names.split(","),
        "default": [],
        "metavar": "FILE",
    }
    parser.add_argument("-c", "-config", dest="extra", help="add a configuration file", **files)
    parser.add_argument("-C", dest="only", help="read only this configuration file", **files)
    parser.add_argument("-sort", action="store_true", help="sort the options by name")
    profiles = parser.add_mutually_exclusive_group()
    profiles.add_argument("-profile", metavar="NAMES", help="apply these profiles, separated by commas")
    profiles.add_argument("-a", "-show-profiles", dest="all", action="store_true", help="show every profile")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-o", "-output", dest="output", choices=FORMATS, help="the format (default: canonical)")
    for style in ("flat", "properties"):
        form.add_argument(
            f"-{style}", dest="output", action="store_const", const=style, help=f"as -o {style}"
        )
    form.add_argument(
        "-origins", action="store_true", help="as -flat, with where each value was set and what it overrode"
    )
    form.add_argument("-value", metavar="OPTION", help="print one option, such as process.cpus")
    return parser
