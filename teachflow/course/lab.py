"""Starts JupyterLab on a course folder: on loopback, with a token, and with no request to the network."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.auth.identity import PasswordIdentityProvider
from jupyterlab.labapp import LabApp
from traitlets import observe

from teachflow.course.course import CONTENTS
from teachflow.course.course_folder import OPENED_COURSE, workspaces_in


class AlwaysToken(PasswordIdentityProvider):
    """Makes a token even where Jupyter's configuration turns it off, since a kernel runs any command."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._insist()

    @observe("token")
    def _insist(self, _change: object = None) -> None:
        if not self.token:
            self.token = secrets.token_hex(24)
            self.token_generated = True


def split_folder(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """The first word that is neither an option nor an option's value, and the others."""
    switches = {f"--{name}" for name in LabApp.flags} | {"-y"}
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        is_value = before.startswith("-") and "=" not in before and before not in switches
        if not word.startswith("-") and not is_value:
            return word, [*words[:place], *words[place + 1 :]]
    return None, list(words)


def start_lab(folder: Path, passed_on: Sequence[str]) -> None:
    """Returns when the server stops. An option in `passed_on` replaces teachflow's own."""
    settings = {
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.identity_provider_class": f"{__name__}.{AlwaysToken.__name__}",
        # Started from no terminal, Jupyter would choose a login shell, whose profile may reset the PATH.
        "ServerApp.terminado_settings": f"shell_command={os.environ.get('SHELL') or 'bash'}",
        "LabApp.default_url": f"/lab/tree/{CONTENTS}",
        "LabApp.workspaces_dir": workspaces_in(folder.resolve()),
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
        "LanguageServerManager.autodetect": False,  # it would run npm, which looks for updates
    }
    named = {word.lstrip("-").partition("=")[0] for word in passed_on if word.startswith("-")}
    named |= {str(LabApp.aliases[name]) for name in named if name in LabApp.aliases}
    own = [f"--{name}={value}" for name, value in settings.items() if name not in named]
    # Jupyter reads this folder as well as the user's own, and writes only to theirs.
    _add_to_path("JUPYTER_CONFIG_PATH", Path(__file__).with_name("jupyter"))
    os.environ[OPENED_COURSE] = str(folder.resolve())
    launch: Any = LabApp.launch_instance  # Jupyter leaves it untyped
    with TemporaryDirectory(prefix="teachflow-") as data:
        # An editable install has its own copy of the extension, which goes stale as the checkout moves on.
        shutil.copytree(Path(__file__).parents[1] / "frontend", Path(data, "labextensions", "teachflow"))
        _add_to_path("JUPYTER_PATH", Path(data))
        launch([*own, *passed_on])


def _add_to_path(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), str(folder)]))
