"""Runs Nextflow's own documentation snippets and tests with teachflow in its place.

    python tests/nextflow/suites.py CLONE

CLONE is a clone of nextflow-io/nextflow, bare or not, with the tag of the version that teachflow follows.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from teachflow.interop.compare.observation import GRACE
from teachflow.runtime.metadata import NEXTFLOW_VERSION
from teachflow.support.subprocesses import run_command
from teachflow.support.text import decode

SECONDS = 120
NOT_LOCAL = {
    "a container or other software": """ampa blast blast-parallel env-container watch stage-out-rsync
        env-container-with(special)chars""",
    "the network": """cache-bak fusion-symlink plugin-registry print-http-file publish-s3 publish-s3-kms
        s3-files s3-public seqera-dataset workflow-oncomplete""",
}


def environment(**more):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NXF_")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"USER": "learner", **kept, "PATH": path, "NXF_ANSI_LOG": "false", **more}


def snippets(root):
    """A snippet passes if it prints the lines of its `.out` file, in any order."""
    for documented in sorted(root.glob("docs/snippets/*.out")):
        words = ["teachflow", "-q", "run", documented.with_suffix(".nf").name]
        done = run_command(words, documented.parent, seconds=SECONDS, environ=environment(), grace=GRACE)
        printed = decode(done.output).splitlines()
        expected = documented.read_text(encoding="utf-8").splitlines()
        yield documented.stem, done.status == 0 and sorted(printed) == sorted(expected), done


def tests(root):
    """A test passes if its `.checks` script does or, lacking one, if it exits with 0."""
    left_out = " ".join(NOT_LOCAL.values()).split()
    for script in sorted(root.glob("tests/*.nf")):
        if script.stem in left_out:
            continue
        folder = root / "tests" / "checks" / script.name
        folder.mkdir(exist_ok=True)
        command = f"teachflow -q run ../../{script.name}"
        variables = environment(
            NXF_CMD="teachflow",
            NXF_RUN=command,
            NXF_SCRIPT=f"../../{script.name}",
            NXF_SYNTAX_PARSER="v2",
            NXF_WORK=str(folder.parent / "scratch"),
            WITH_DOCKER="",
        )
        words = ["bash", "-ex", ".checks"] if (folder / ".checks").exists() else command.split()
        done = run_command(words, folder, seconds=SECONDS, environ=variables, grace=GRACE)
        yield script.stem, done.status == 0, done


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clone", type=Path, metavar="CLONE")
    clone = parser.parse_args().clone
    archive = ["git", "-C", str(clone), "archive", f"v{NEXTFLOW_VERSION}", "docs/snippets", "tests"]
    packed = subprocess.run(archive, stdout=subprocess.PIPE)
    if packed.returncode:
        sys.exit(f"{clone} must be a clone of Nextflow with the tag v{NEXTFLOW_VERSION}.")
    with TemporaryDirectory() as root:
        subprocess.run(["tar", "x"], input=packed.stdout, cwd=root, check=True)
        for suite in (snippets, tests):
            verdicts = []
            for name, passed, done in suite(Path(root)):
                verdicts.append(passed)
                if not passed:
                    last_lines = (decode(done.output) + done.errors).splitlines()[-3:]
                    print(f"{name} failed:", *last_lines, sep="\n    ")
            print(f"{suite.__name__}: {sum(verdicts)} of {len(verdicts)} passed", flush=True)


if __name__ == "__main__":
    main()
