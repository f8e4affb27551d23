"""The teachflow kernel, through Jupyter's protocol."""

import json

import pytest
from support.notebooks import SHOUT

pytestmark = pytest.mark.xdist_group("kernel-magics")

WIDGET = "application/vnd.jupyter.widget-view+json"


def kinds(reply):
    return [kind for kind, _ in reply.outputs if kind in ("error", "display_data", "stream")]


def test_it_says_that_its_language_is_nextflow(kernel):
    language = kernel.client.kernel_info(reply=True, timeout=30)["content"]["language_info"]
    assert (language["name"], language["mimetype"]) == ("nextflow", "text/x-groovy")


def test_a_process_a_channel_and_a_workflow(kernel):
    assert "inputs:  val word" in kernel.run(SHOUT).shown
    explored = kernel.run("%%channel words\nchannel.of('hi', 'yo')")
    assert {"text/html", "text/plain", WIDGET} <= explored.displays[0].keys()
    ran = kernel.run("%%workflow\nshout(words).toSortedList().view()")
    assert "Submitted process > shout (2)" in ran.stdout
    assert ran.stdout.endswith("[HI, YO]\n")
    assert "Cached process > shout (2)" in kernel.run("%%workflow -resume\nshout(words)").stdout
    assert "shout" in kernel.run("%dag").shown
    assert "shout" in kernel.run("%tasks").shown
    assert "'yo'" in kernel.run("%inspect words").shown


def test_inspect_finds_outlets_python_channels_and_a_workflows_own(kernel):
    kernel.run("sized = channel.of(1, 20).branch { n ->\n small: n < 10\n large: true\n}")
    assert "branch" in kernel.run("%inspect sized.large").shown
    kernel.run("%%python\nfrom_python = teachflow.channel(['py'])")
    assert "'py'" in kernel.run("%inspect from_python").shown
    kernel.run("%%workflow\ninner = channel.of('own')")
    assert "'own'" in kernel.run("%inspect inner").shown
    assert "Did you mean `inner`?" in kernel.attempt("%inspect iner").error


def test_a_bare_cell_shows_a_plain_value(kernel):
    assert kernel.run("'acgt'.toUpperCase()").shown == "ACGT"
    assert kernel.run("quiet = 1").displays == []


def test_blocks_say_what_they_hold(kernel):
    assert "n      Integer  2" in kernel.run("%%params\nn: Integer = 2").shown
    assert kernel.python("params.n + 1, dict(params)") == "3 {'n': 2}"
    assert kernel.run("%%params").shown == "No params."


def test_an_error_comes_first_with_no_traceback(kernel):
    reply = kernel.attempt("\n%%channel\n  channel.of(2, 0).map { n -> 4 / n }")
    assert reply.status == "error"
    assert reply.error.startswith(f"ERROR ~ Division by zero\n\ncell [{reply.count}]:3:")
    assert "Traceback" not in reply.error
    assert kinds(reply) == ["error", "display_data"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import pandas as pd", "start the cell with `%%python`"),
        ("// mine\n%%process p\nscript:\n'true'", "must be the first line"),
        ("%channel x", "Did you mean `%%channel`?"),
        ("%%chanel x\n1", "Did you mean `%%channel`?"),
        ("%dgas", "no line magic `%dgas`"),
        ("%%process p", "Missing process script body"),
        ("%%python\nteachflow.channel('abc')", "TypeError: teachflow.channel takes a list"),
        ("%%python\nteachflow.channel([print])", "has no counterpart in Nextflow"),
        ("%%python\nteachflow.channel([1]).map(str)", "operators in a Nextflow cell"),
        ("%%python\nparams.nope", "There is no param `nope`"),
        ("%dag now", "Write `%dag`"),
        ("%explore fliter", "Did you mean `filter`?"),
        ("%export", "Write `%export DIR"),
        ("%jobs terminate", "--tag T"),
        ("?mpa", "no help on `mpa`"),
    ],
)
def test_mistakes_are_explained(kernel, text, message):
    error = kernel.attempt(text).error
    assert message in error
    assert "Traceback" not in error


def test_magic_lines_and_commands_are_not_expanded(kernel):
    kernel.run("%%python\nx = 'python'")
    assert kernel.run("%%workflow -q --glob *_{1,2}.$x\nprintln params.glob").stdout == "*_{1,2}.$x\n"
    assert kernel.run("!x=bash; echo a_{1,2} $x '{x}'").stdout == "a_1 a_2 bash {x}\n"
    assert kernel.run("%%python\n!echo {x}").stdout.strip() == "python"


def test_commands_and_nextflow_share_a_cell(kernel):
    reply = kernel.attempt("!echo é > made.txt\nprintln file('made.txt').text.trim()\n!echo last\nnope")
    assert reply.stdout == "é\nlast\n"
    assert f"cell [{reply.count}]:4:1" in reply.error


def test_commands_find_the_kernels_own_tools(kernel):
    python, command = kernel.run("!command -v python3 teachflow").stdout.split()
    assert kernel.python("__import__('sys').executable").rpartition("/")[0] == python.rpartition("/")[0]
    assert command.rpartition("/")[0] == python.rpartition("/")[0]


def test_a_command_may_leave_something_running(kernel):
    pid = kernel.run("!sleep 100 & echo $!").stdout.strip()
    assert kernel.run(f"!kill {pid} && echo was alive").stdout == "was alive\n"


def test_writefile(kernel):
    assert kernel.run("%%writefile bin/hello\n#!/bin/sh\n  echo $0").stdout == "Wrote bin/hello\n"
    assert kernel.run("!bin/hello").stdout == "bin/hello\n"
    kernel.run("%%writefile helper.py\nVALUE = 7")
    assert kernel.python("__import__('helper').VALUE") == "7"


def test_channels_in_python(kernel):
    kernel.run("%%channel rows\nchannel.of([id: 'a', n: 1, file: file('/x/y.txt')])")
    assert kernel.python("list(rows)") == "[{'id': 'a', 'n': 1, 'file': PosixPath('/x/y.txt')}]"
    assert kernel.python("list(rows.to_pandas().columns), len(rows)") == "['id', 'n', 'file'] 1"
    kernel.run("%%python\nsquares = teachflow.channel(n * n for n in range(3))")
    kernel.run("total = squares.sum()")
    assert kernel.python("list(total)") == "[5]"
    kernel.run("%%python\nsquares = teachflow.channel([1])")
    assert kernel.run("%%workflow -q\ntotal.concat(squares).view()").stdout == "5\n1\n"
    kernel.run("%forget total squares")
    assert kernel.python("'total' in globals(), 'squares' in globals()") == "False False"


def test_python_errors_count_lines_as_the_cell_does(kernel):
    assert kernel.run("%%python\nimport sys\nprint(sys._getframe().f_lineno)").stdout == "3\n"


def test_other_magics_still_work(kernel):
    assert "Wall time" in kernel.run("%%time\nchannel.of(1).view()").stdout
    assert "Wall time" in kernel.run("%%python\n%time sum(range(3))").stdout
    assert kernel.run("%%bash\necho ${0:+bash}").stdout == "bash\n"
    assert kernel.run("%load_ext teachflow\n%env GREETING=hi\nprintln env('GREETING')").stdout.endswith(
        "\nhi\n"
    )


def test_a_flood_of_output_is_cut(kernel):
    reply = kernel.run("channel.of(1..200000).view()")
    assert len(json.dumps(reply.outputs)) < 300_000
    assert "more characters" in reply.stdout
    assert reply.stdout.endswith("199999\n200000\n")


def test_reports_and_export(kernel):
    kernel.run("%%workflow -with-dag 'my dag.mmd'\nchannel.of(1).view()")
    assert "view" in (kernel.folder / "my dag.mmd").read_text(encoding="utf-8")
    assert "cd 'my project'" in kernel.run("%export 'my project'").stdout
    assert kernel.run("!cd 'my project' && teachflow -q run main.nf").stdout == "1\n"


def test_rerunning_or_deleting_a_cell_releases_what_it_showed(kernel):
    def alive():
        census = "sum(type(each).__name__ in ('Trace', '_Flow') for each in gc.get_objects())"
        return int(kernel.run(f"%%python\nimport gc\ngc.collect()\nprint({census})").stdout)

    kernel.run("again = channel.of(0)", "first")
    before = alive()
    for number in range(20):
        kernel.run(f"again = channel.of({number})", "first")
    assert alive() == before
    kernel.run("channel.of(1)", "second")
    assert alive() > before
    kernel.run("1", "third", deletedCells=["second"])
    assert alive() == before


def test_rerunning_a_large_cell_frees_its_last_run_at_once(kernel):
    census = "sum(type(each).__name__ == 'Trace' for each in gc.get_objects())"
    kernel.run("%%python\nimport gc\ngc.disable()")
    counts = []
    for _ in range(3):
        kernel.run("channel.of(1..110000).count()", "large")
        counts.append(int(kernel.python(census)))
    kernel.run("%%python\ngc.enable()")
    assert counts[2] == counts[1] <= counts[0]
