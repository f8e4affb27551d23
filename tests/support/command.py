"""Runs the `teachflow` command in a folder, as a user would."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "teachflow"]


def environment(**extra):
    """Without the variables by which the machine's own Nextflow setup could change a result."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("NXF_", "NO_COLOR"))}
    return {**kept, "NXF_HOME": os.devnull, **extra}


def teachflow(folder, *words, typed="", **variables):
    done = subprocess.run(
        [*COMMAND, *words],
        cwd=folder,
        env=environment(**variables),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert "Traceback" not in done.stdout + done.stderr, done.stderr
    return done


def start(folder, *words, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    variables = environment(TERM="xterm", COLUMNS="100")
    return subprocess.Popen([*COMMAND, *words], cwd=folder, env=variables, encoding="utf-8", **streams)
