"""Learn Nextflow in Jupyter, with every channel in plain sight."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teachflow.cells.python import PythonChannel

__all__ = ["channel", "load_ipython_extension"]

# JupyterLab installs this, and jsonschema then imports it for the `iri` format, which nothing here uses.
# That would add over a second to every import of nbformat and of nf-schema.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def channel(items: Iterable[Any]) -> PythonChannel:
    """A queue channel of these items. Give it a name, and Nextflow cells can use that name."""
    from teachflow.cells.python import make_channel

    return make_channel(items)


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext teachflow` calls."""
    from teachflow.kernel.extension import install

    install(shell)
