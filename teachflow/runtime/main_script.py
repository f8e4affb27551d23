"""Finds the script that `teachflow run NAME` or `%pipeline NAME` means."""

from __future__ import annotations

import re
from pathlib import Path

from teachflow.diagnostics import AbortError, Source, Unsupported, did_you_mean
from teachflow.interpreter.settings import lookup
from teachflow.runtime.config.loading import folder_names, load_config
from teachflow.runtime.flags import Flags
from teachflow.runtime.params.given import given_params


def read_script(name: str, flags: Flags) -> Source:
    """The script with this name, or the main script of the folder with this name."""
    path = Path(name)
    if path.is_dir():
        folders = folder_names(flags.options.launch_dir, path.absolute())
        given = given_params(flags.options, folders, lambda _warning: None)  # the run itself will warn
        config = load_config(flags.options, path.absolute(), given).settings
        path /= flags.main_script or str(lookup(config, "manifest.mainScript", "main.nf"))
    elif not path.exists() and ("://" in name or re.fullmatch(r"\w[\w.-]*/[\w-]+", name)):
        raise Unsupported(f"fetch remote projects (`{name}`)", None, "Clone the project, and run its folder.")
    try:
        return Source.read(path)
    except FileNotFoundError:
        nearby = (str(script) for script in path.parent.glob("*.nf"))
        raise AbortError(
            "no-script", f"Cannot find script file: {path}", None, did_you_mean(name, nearby)
        ) from None
    except OSError as error:
        raise AbortError("no-script", f"Cannot read script file: {path} -- {error.strerror}") from None
