import json
import os
import re
import subprocess
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from support.command import COMMAND, environment, teachflow
from support.course import built_course
from support.kernel import eventually
from support.lab_server import is_listening

from teachflow.course.lab import split_folder

CARELESS = {"ServerApp": {"ip": "127.0.0.2", "token": ""}, "IdentityProvider": {"token": ""}}


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ("mine --port 8899", "mine"),
        ("--port 8899", None),
        ("--port=8899 mine", "mine"),
        ("--port 8899 --no-browser mine", "mine"),
    ],
)
def test_an_options_value_is_not_taken_for_the_folder(words, folder):
    assert split_folder(words.split()) == (folder, [word for word in words.split() if word != folder])


def private(home):
    return {
        "HOME": str(home),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_RUNTIME_DIR": str(home / "run"),
    }


def test_lab_opens_the_contents_on_loopback_with_a_token_whatever_jupyter_is_set_to(tmp_path):
    course, home, log = built_course(tmp_path), tmp_path / "home", tmp_path / "log"
    (home / "config").mkdir(parents=True)
    (home / "config/jupyter_server_config.json").write_text(json.dumps(CARELESS), encoding="utf-8")
    words = ["lab", "--lessons", str(course.folder), "--no-browser", "--allow-root", "--port", "0"]
    with log.open("wb") as stream:
        server = subprocess.Popen(
            [*COMMAND, *words], cwd=tmp_path, env=environment(**private(home)), stdout=stream, stderr=stream
        )

    def announced():
        assert server.poll() is None, log.read_text(encoding="utf-8")
        return re.search(
            r"(http://127\.0\.0\.1:[1-9]\d*)/lab/tree/contents.ipynb(\?token=\w+)", log.read_text("utf-8")
        )

    try:
        url, token = eventually(announced).groups()
        eventually(lambda: is_listening(urlsplit(url).port))  # Jupyter announces itself first
        fetch = build_opener(ProxyHandler({})).open
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{url}/api/contents/contents.ipynb")
        assert json.load(fetch(f"{url}/api/contents/01_reads/01_reads.ipynb{token}"))["type"] == "notebook"
        news = json.load(fetch(f"{url}/lab/api/settings/@jupyterlab/apputils-extension:notification{token}"))
        assert news["schema"]["properties"]["fetchNews"]["default"] == "false"
    finally:
        server.terminate()
        server.wait(30)
    assert (tmp_path / "teachflow-course/contents.ipynb").exists()
    assert [path.name for path in (home / "config").rglob("*.json*")] == ["jupyter_server_config.json"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root is refused")
def test_root_must_ask_as_jupyter_requires(tmp_path):
    course = built_course(tmp_path)
    words = ["lab", "--lessons", str(course.folder), "--no-browser", "--port=0"]
    done = teachflow(tmp_path, *words, **private(tmp_path))
    assert done.returncode != 0
    assert "--allow-root" in done.stderr
