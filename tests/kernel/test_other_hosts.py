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


def test_papermill_sets_params(tmp_path):
    cells = [
        nbformat.v4.new_code_cell(
            "%%params\nn: Integer = 1\nwho: String = 'x'", metadata={"tags": ["parameters"]}
        ),
        nbformat.v4.new_code_cell('%%workflow -q\nprintln "${params.n + 1} ${params.who}"'),
    ]
    kernel = {"name": "teachflow", "display_name": "teachflow", "language": "nextflow"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "in.ipynb"
    )
    who = "${x} \"é\" \\ 'b'"
    command = [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb", "-p", "n", "41", "-r", "who", who]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    assert "unknown parameter" not in done.stderr
    assert nbformat.read(tmp_path / "out.ipynb", as_version=4).cells[-1].outputs[0].text == f"42 {who}\n"


def test_install_kernel_names_this_interpreter(tmp_path, capsys):
    assert main(["install-kernel", "--prefix", str(tmp_path)]) == 0
    folder = tmp_path / "share/jupyter/kernels/teachflow"
    assert str(folder) in capsys.readouterr().out
    assert json.loads((folder / "kernel.json").read_text(encoding="utf-8"))["argv"][0] == sys.executable
    (tmp_path / "file").touch()
    assert main(["install-kernel", "--prefix", str(tmp_path / "file")]) == 1
    assert "Cannot install the kernel" in capsys.readouterr().err
