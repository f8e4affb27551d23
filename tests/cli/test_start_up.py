import subprocess
import sys
from importlib.util import find_spec

import teachflow.values
from teachflow.cli.start_up import OwnModules

PROGRAM = """
import atexit, sys, threading
from teachflow.cli.start_up import run_as_process

def main():
    atexit.register(print, "handler", end="")
    threading.Timer(0.01, print, ["thread"]).start()
    %s

sys.exit(run_as_process(main))
"""


def ended(last_line):
    done = subprocess.run([sys.executable, "-c", PROGRAM % last_line], capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout


def test_the_quick_exit_keeps_the_status_the_output_the_threads_and_the_handlers():
    assert ended("return 3") == (3, "thread\nhandler")
    assert ended("sys.exit(2)") == (2, "thread\nhandler")


def test_a_module_is_found_where_python_finds_it_and_the_rest_are_left_to_python():
    name = "teachflow.values.ops.casts"
    assert OwnModules.find_spec(name, teachflow.values.ops.__path__) == find_spec(name)
    assert OwnModules.find_spec("teachflow.values.ops", teachflow.values.__path__) == find_spec(
        "teachflow.values.ops"
    )
    assert OwnModules.find_spec("teachflow.values.absent", teachflow.values.__path__) is None
    assert OwnModules.find_spec("other.casts", teachflow.values.ops.__path__) is None
