"""`teachflow test`: runs nf-test files."""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent

from teachflow.coach import review
from teachflow.diagnostics import AbortError, ScriptError, did_you_mean
from teachflow.interop.nftest.helpers import described
from teachflow.interop.nftest.runner import identity, run_test
from teachflow.interop.nftest.snapshots import SnapshotFile
from teachflow.interop.nftest.suite import Test, read_project, read_tests
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.options import RunOptions

# nf-test's other options, which must not be taken for params.
_OTHER_OPTIONS = """changed-since changed-until changedSince changedUntil clean-snapshot cleanSnapshot config
    coverage csv debug dry-run dryRun exclude-tag filter follow-dependencies followDependencies graph junitxml
    lib only-changed onlyChanged plugins related-tests relatedTests shard shard-strategy smart-testing
    stop-on-first-failure tap wipe-snapshot wipeSnapshot without-trace"""


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="teachflow test",
        usage="%(prog)s [PATH ...] [OPTIONS] [FLAGS]",
        description="Run nf-test files or folders; by default the project's tests.",
        epilog="FLAGS are those of `teachflow run`, such as -no-tools, and apply to every test.",
    )
    parser.add_argument(
        "--profile", help="replaces the profiles of nf-test.config, or with `+NAME` adds to them"
    )
    parser.add_argument("--tag", help="run only the tests with one of these tags, separated by commas")
    parser.add_argument("--verbose", action="store_true", help="show what each run printed")
    parser.add_argument(
        "--update-snapshot", "--updateSnapshot", action="store_true", help="replace the snapshots that differ"
    )
    parser.add_argument("--ci", action="store_true", help="fail on a missing snapshot, rather than make it")
    options, flags = parser.parse_known_args(argv)
    given = parse_flags(flags, RunOptions(Path.cwd())).options
    for name in given.params:
        if name in _OTHER_OPTIONS.split():
            raise AbortError("unsupported", f"teachflow test does not have nf-test's option `--{name}`.")
        if hint := did_you_mean(f"--{name}", (f"--{own.replace('_', '-')}" for own in vars(options))):
            raise AbortError("unknown-flag", f"Unknown option: --{name}", None, hint)

    started, executed, failed = time.monotonic(), 0, 0
    project = read_project(Path.cwd())
    for path in _test_files([*map(Path, given.args)] or [Path(project.setting("testsDir", "tests"))]):
        try:
            tests = [test for test in read_tests(path, project) if _has_tag(test, options.tag)]
        except ScriptError as error:
            print(f"\n{path}\n\n{indent(described(error), '  ')}")
            executed, failed = executed + 1, failed + 1
            continue
        snapshots = SnapshotFile(path, update=options.update_snapshot, frozen=options.ci)
        for place, test in enumerate(tests):
            if not place or test.suite != tests[place - 1].suite:
                print(f"\n{test.suite}\n")
            if options.profile:
                test.use_profile(options.profile)
            executed, failed = executed + 1, failed + (not _passes(test, snapshots, flags, options.verbose))
        for name in snapshots.written:
            print(f"  Wrote the snapshot '{name}' to {snapshots.path}")
    if not executed:
        hint = (
            f"No test has the tag `{options.tag}`."
            if options.tag
            else "A test file's name ends in `.nf.test`."
        )
        raise AbortError("no-tests", "No tests to execute.", None, hint)
    summary = f"Executed {executed} tests in {time.monotonic() - started:.3f}s"
    print(f"\nFAILURE: {summary} ({failed} failed)" if failed else f"\nSUCCESS: {summary}")
    return 1 if failed else 0


def _test_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.exists():
            raise AbortError("no-tests", f"Cannot find the tests: there is no file or folder `{path}`.")
        yield from sorted(path.rglob("*.nf.test")) if path.is_dir() else [path]


def _has_tag(test: Test, wanted: str | None) -> bool:
    own = {tag.lower() for tag in (*test.tags, test.name, test.suite)}
    return wanted is None or not own.isdisjoint(wanted.lower().split(","))


def _passes(test: Test, snapshots: SnapshotFile, flags: Sequence[str], verbose: bool) -> bool:
    print(f"  Test [{identity(test)[:8]}] '{test.name}' ", end="", flush=True)
    started = time.monotonic()
    problem, log, run = run_test(test, snapshots, flags)
    print(f"{'FAILED' if problem else 'PASSED'} ({time.monotonic() - started:.3f}s)")
    for warning in test.warnings:
        print(f"    Warning: {warning}", file=sys.stderr)
    if problem:
        print(f"\n{indent(problem, '    ')}\n")
    if log and (problem or verbose):
        print(f"    Nextflow stdout:\n\n{indent(log, '    ')}")
    for note in review(run) if problem and run else ():
        print(note.render(), file=sys.stderr)
    return problem is None
