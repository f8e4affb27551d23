"""What the tests of faults share."""

import os
import subprocess

# Root may write anywhere, unless it gives that right up.
BOUND_BY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []


def under_ulimit(option):
    return ["bash", "-c", f'ulimit {option}; exec "$@"', "bash"]


def process(script, output="val n", directives="", name="P"):
    """It takes `val n`, and its script is plain bash."""
    body = f"{directives}\ninput:\nval n\noutput:\n{output}\nscript:\n'''\n{script}\n'''"
    return f"process {name} {{\n{body}\n}}\n"


def tasks_alive(folder):
    listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "args="], text=True, errors="replace")
    return [line for line in listing.splitlines() if f"{folder}/work/" in line]


def assert_no_fault_of_ours(reply, context=""):
    said = "\n".join([reply.error, reply.stderr, reply.stdout])
    for sign in ("Traceback", "a fault of its own", "Error in callback"):
        assert sign not in said, f"{context}\n{said}"
