"""How much more CPU time and memory each whole command takes for ten times the input."""

import shutil
import tempfile
from functools import cache, partial
from pathlib import Path

from benchmark import pipelines
from benchmark.measuring import RUN, TEACHFLOW, command, tenfold
from support.course import sample_course
from support.hand_ins import notebook

REPORTS = ("-with-report", "-with-timeline", "-with-trace")
SANDBOX = () if shutil.which("bwrap") else ("--trusted",)
# Each step reads the one before it and one from long before, so most edges are long and cross others.
CROSS_LINKED = "def c{n} = c{last}.mix(c{earlier})"
OLD_SYNTAX = "import groovy.json.JsonOutput\n\ndef show(x) {\n    JsonOutput.toJson(x)\n}\n"
LESSON = "---\nsummary: Steps.\nminutes: 5\n---\n\n# Steps\n\n"
TEST = """
    test("shouts #") {
        when { process { "input[0] = 'word#'" } }
        then { assert process.success }
    }
"""


def cross_linked(count):
    steps = (CROSS_LINKED.format(n=n, last=n - 1, earlier=n * 7919 % 1009 % n) for n in range(1, count))
    return {"main.nf": "\n".join(["workflow {", "def c0 = channel.empty()", *steps, "}"])}


def old_scripts(count):
    return {f"script{n}.nf": OLD_SYNTAX for n in range(count)}


def chained_cells(count):
    steps = (f"%%channel step{n + 1}\nstep{n}.map {{ n -> n + 1 }}" for n in range(count - 1))
    return ["%%channel step0\nchannel.of(1..20)", *steps]


def long_notebook(count):
    return {"steps.ipynb": notebook(*chained_cells(count), f"%%workflow\nstep{count - 1}.view()")}


def long_lesson(count):
    cells = (f"```{{code-cell}}\n{text}\n```\n" for text in chained_cells(count))
    return {"lessons/01_steps/lesson.md": LESSON + "\n".join(cells)}


def hand_ins(count):
    """No two answers have the same text, so that none is marked from memory."""
    answer = "%%exercise long_reads\nkept = lengths.filter {{ n{0} -> n{0} >= 100 }}"
    return {**_sample_lessons(), **{f"class/s{n}.ipynb": notebook(answer.format(n)) for n in range(count)}}


@cache
def _sample_lessons():
    with tempfile.TemporaryDirectory() as folder:
        files = sample_course(Path(folder)).folder.rglob("*")
        return {str(file.relative_to(folder)): file.read_bytes() for file in files if file.is_file()}


def process_tests(count):
    tests = "".join(TEST.replace("#", str(n)) for n in range(count))
    suite = f'nextflow_process {{\n    script "main.nf"\n    process "shout"\n{tests}}}'
    return {"main.nf": pipelines.SHOUT, "tests/main.nf.test": suite}


# What grows, the smaller size, its files, the command, and any command to run first without timing it.
WORK = [
    ("rows", 100_000, pipelines.rows, RUN),
    ("tasks", 500, pipelines.tasks, RUN),
    ("tasks, with `-resume`", 200, pipelines.tasks, (*RUN, "-resume"), RUN),
    ("tasks, with a report, a timeline and a trace", 200, pipelines.tasks, (*RUN, *REPORTS)),
    ("tasks in `log`", 200, pipelines.tasks, ("log", "last", "-f", "name,status,exit"), RUN),
    ("tasks in `clean`", 200, pipelines.tasks, ("clean", "-f"), RUN),
    ("modules", 30, pipelines.modules, (*RUN, "-stub")),
    ("modules in `lint`", 100, pipelines.modules, ("lint", ".")),
    ("modules in `config`", 100, pipelines.modules, ("config",)),
    ("scripts in `lint --fix`", 50, old_scripts, ("lint", "--fix", ".")),
    ("cross-linked steps in a DAG", 100, cross_linked, (*RUN, "-with-dag", "dag.svg")),
    ("tests in `test`", 20, process_tests, ("test",)),
    ("cells in `export`", 100, long_notebook, ("export", "steps.ipynb", "-o", "project")),
    ("cells in `build`", 100, long_lesson, ("build",)),
    ("cells in `check --quick`", 50, long_lesson, ("check", "--quick")),
    ("hand-ins in `grade`", 5, hand_ins, ("grade", "class", "--lessons", "lessons", *SANDBOX)),
]


def measure(files, words, first, count):
    return command(TEACHFLOW, *words, files=files(count), first=[(TEACHFLOW, *each) for each in first])


def commands():
    for work, size, files, words, *first in WORK:
        yield tenfold(work, partial(measure, files, words, first), size)
