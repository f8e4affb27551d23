"""teachflow in a plain IPython kernel, under papermill, and registered with another Jupyter."""

import json
import subprocess
import sys

import nbformat
from support.kernel import started_kernel
from support.notebooks import SHOUT

from teachflow.cli.main import main


def test_load_ext_in_a_python_kernel(tmp_path):
    with started_kernel(tmp_path, "python3") as kernel:
        kernel.run("%load_ext teachflow")
        kernel.run(SHOUT)
        kernel.run("import teachflow\nwords = teachflow.channel(['a'])")
        kernel.run("%%channel loud\nshout(words)")
        assert kernel.run("%reload_ext teachflow\nprint(list(loud))").stdout == "['A']\n"
        assert kernel.run("%%workflow -q --g *_{1,2}\nprintln params.g").stdout == "*_{1,2}\n"
        called = kernel.run(
            "get_ipython().run_cell_magic('channel', 'twice', 'loud.map { s -> s * 2 }'); twice[0]"
        )
        assert called.displays[-1]["text/plain"] == "'AA'"
        reply = kernel.attempt("%%nextflow\n  nope")
        assert reply.error.startswith(f"Error cell [{reply.count}]:2:3: `nope` is not defined")
        assert "groupTuple" in kernel.complete("%%channel\nloud.gr")
        assert "print" in kernel.complete("prin")
        assert "map(transform" in kernel.help("%%channel\nloud.map")


def test_a_learners_files_cannot_break_the_start(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit", encoding="utf-8")
    (tmp_path / "graphviz.py").write_text("raise SystemExit", encoding="utf-8")
    with started_kernel(tmp_path, LANG="C", LC_ALL="C") as kernel:
        assert kernel.run("channel.of('é').view()").stdout == "é\n"


def test_windows_is_told_about_wsl(tmp_path):
    with started_kernel(tmp_path, "python3") as kernel:
        kernel.run("import sys, teachflow.kernel.extension\nsys.platform = 'win32'")
        assert "needs WSL" in kernel.run("%load_ext teachflow").stderr
        assert "needs WSL" in kernel.attempt("%%channel\n1").error


def papermill(folder, cells, *words):
    kernel = {"name": "teachflow", "display_name": "teachflow", "language": "nextflow"}
    cells = [nbformat.v4.new_code_cell(text, metadata={"tags": tags}) for text, *tags in cells]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), folder / "in.ipynb"
    )
    command = [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb", *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
    return done, nbformat.read(folder / "out.ipynb", as_version=4).cells


def test_papermill_sets_params_and_passes_a_deliberate_failure(tmp_path):
    cells = [
        ("%%params\nn: Integer = 1\nwho: String = 'x'", "parameters"),
        ("nope", "raises-exception"),
        ('%%workflow -q\nprintln "${params.n + 1} ${params.who}"',),
    ]
    who = "${x} \"é\" \\ 'b'"
    done, (*_, failed, last) = papermill(tmp_path, cells, "-p", "n", "41", "-r", "who", who)
    assert done.returncode == 0, done.stderr
    assert "unknown parameter" not in done.stderr
    assert "`nope` is not defined" in failed.outputs[-1].text
    assert last.outputs[0].text == f"42 {who}\n"


def test_papermill_fails_for_any_other_failure(tmp_path):
    done, _ = papermill(tmp_path, [("nope",)])
    assert done.returncode == 1
    assert "`nope` is not defined" in done.stderr


def test_install_kernel_names_this_interpreter(tmp_path, capsys):
    assert main(["install-kernel", "--prefix", str(tmp_path)]) == 0
    folder = tmp_path / "share/jupyter/kernels/teachflow"
    assert str(folder) in capsys.readouterr().out
    assert json.loads((folder / "kernel.json").read_text(encoding="utf-8"))["argv"][0] == sys.executable
    (tmp_path / "file").touch()
    assert main(["install-kernel", "--prefix", str(tmp_path / "file")]) == 1
    assert "Cannot install the kernel" in capsys.readouterr().err
