"""A private JupyterLab server, which a test can stop and start again."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from support.kernel import eventually

_START_LAB = (
    "import pathlib, sys; from teachflow.course.lab import start_lab; start_lab(pathlib.Path(), sys.argv[1:])"
)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """JupyterLab as `teachflow lab` starts it. Its root is empty, or a course folder of `lessons`."""

    def __init__(self, home, lessons=None):
        self.root = home / "notebooks"
        self.token = secrets.token_hex(16)
        self.log = home / "server.log"
        self.lessons = lessons
        self._home = home
        self.root.mkdir(exist_ok=True)
        self.start()

    def start(self):
        private = {
            name: str(self._home / folder)
            for name, folder in {
                "JUPYTER_CONFIG_DIR": "config",
                "JUPYTER_DATA_DIR": "data",
                "JUPYTER_RUNTIME_DIR": "runtime",
                "JUPYTERLAB_SETTINGS_DIR": "settings",
                "IPYTHONDIR": "ipython",
            }.items()
        }
        program = (
            ["-m", "teachflow", "lab", ".", "--lessons", str(self.lessons)]
            if self.lessons
            else ["-c", _START_LAB]
        )
        options = ["--no-browser", "--allow-root", "--port=0", "--LabApp.expose_app_in_browser=True"]
        # As for a learner who has not activated the environment.
        path = [each for each in os.get_exec_path() if not os.path.exists(os.path.join(each, "teachflow"))]
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, *program, *options],
                cwd=self.root,
                env=os.environ | private | {"JUPYTER_TOKEN": self.token, "PATH": os.pathsep.join(path)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def wait_until_up(self):
        def address():
            log = self.log.read_text(encoding="utf-8", errors="replace")
            assert self._process.poll() is None, log
            return re.search(r"http://127\.0\.0\.1:[1-9]\d*", log)

        self.url = eventually(address)[0]
        eventually(lambda: is_listening(urlsplit(self.url).port))  # Jupyter announces itself first

    def reset_settings(self):
        shutil.rmtree(self._home / "settings" / "@jupyterlab", ignore_errors=True)

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()


@contextmanager
def running_server(home, lessons=None):
    server = Server(home, lessons)
    try:
        server.wait_until_up()
        yield server
    finally:
        server.stop()
