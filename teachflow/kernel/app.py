"""The teachflow kernel: IPython's, with Nextflow as the language of a bare cell."""

from __future__ import annotations

import re
import sys
from importlib.metadata import version
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type

from teachflow.kernel.errors import interruption
from teachflow.kernel.extension import install
from teachflow.kernel.shell import NextflowShell
from teachflow.support.interrupts import Interrupts
from teachflow.support.language_info import LANGUAGE_INFO


class KernelShell(NextflowShell, ZMQInteractiveShell):
    interrupts = Interrupts()

    async def run_code(self, *args: Any, **options: Any) -> Any:
        run: Any = super().run_code
        try:
            with self.interrupts.let_through():
                return await run(*args, **options)
        except KeyboardInterrupt:
            raise interruption() from None


class NextflowKernel(IPythonKernel):
    implementation = "teachflow"
    implementation_version = version("teachflow")
    shell_class = Type(KernelShell)
    language_info = LANGUAGE_INFO
    banner = "teachflow: Nextflow, with every channel in plain sight. `?map` explains an operator."

    def start(self) -> None:
        self.help_links = []
        install(self.shell)
        start: Any = super().start
        start()

    async def execute_request(self, stream: Any, ident: Any, parent: Any) -> None:
        """Only the cell's code is interrupted. In ipykernel's, an interrupt would lose the cell's reply."""
        shell: Any = self.shell
        execute: Any = super().execute_request
        shell.interrupts.seen = False
        with shell.interrupts.held_back():
            await execute(stream, ident, parent)

    async def do_is_complete(self, code: str) -> dict[str, str]:
        """In a console, a cell magic or an open bracket goes on until an empty line."""
        shell: Any = self.shell
        shell.teachflow.wait_for_imports()
        from teachflow.cells.reading.escapes import has_open_bracket  # a kernel starts without the parser

        is_open = code.lstrip().startswith("%%") or has_open_bracket(code)
        if is_open and not re.search(r"\n\s*\n\s*\Z", code):
            return {"status": "incomplete", "indent": ""}
        return {"status": "complete"}


def launch() -> None:
    sys.path.append("")  # last, so that a learner's `random.py` can be imported but hides nothing
    IPKernelApp.launch_instance(kernel_class=NextflowKernel)
