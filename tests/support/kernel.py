"""A real kernel, driven as a Jupyter client drives it."""

import os
import sys
import tempfile
from contextlib import contextmanager

from jupyter_client import KernelManager
from support.waiting import wait_for

TIMEOUT_S = 60


class Reply:
    """What one cell sent back. `outputs` are (message type, content), in order."""

    def __init__(self, content, outputs, metadata):
        self.metadata = metadata
        self.status = content["status"]
        self.count = content.get("execution_count")
        self.outputs = outputs

    def _contents(self, *kinds):
        return [content for kind, content in self.outputs if kind in kinds]

    @property
    def stdout(self):
        return "".join(each["text"] for each in self._contents("stream") if each["name"] == "stdout")

    @property
    def stderr(self):
        return "".join(each["text"] for each in self._contents("stream") if each["name"] == "stderr")

    @property
    def displays(self):
        return [
            each["data"] for each in self._contents("display_data", "execute_result", "update_display_data")
        ]

    @property
    def shown(self):
        """The text form of everything displayed."""
        return "\n".join(data.get("text/plain", "") for data in self.displays)

    @property
    def error(self):
        return "\n".join(line for each in self._contents("error") for line in each["traceback"])


class Kernel:
    def __init__(self, folder, name, env, through=()):
        self.folder = folder
        # A TCP port is chosen before the kernel binds it, so another kernel could take it meanwhile.
        self.sockets = tempfile.TemporaryDirectory()
        self.manager = KernelManager(kernel_name=name, transport="ipc", ip=f"{self.sockets.name}/k")
        if through:
            self.manager.kernel_spec.argv[:1] = [*through, sys.executable]
        self.manager.start_kernel(
            cwd=str(folder), env=os.environ | {"IPYTHONDIR": str(folder / ".ipython")} | env
        )
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(TIMEOUT_S)

    def send(self, text, cell_id=None, silent=False, **metadata):
        content = {"code": text, "silent": silent, "store_history": not silent, "stop_on_error": False}
        message = self.client.session.msg(
            "execute_request", content, metadata={"cellId": cell_id, **metadata}
        )
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def collect(self, request):
        outputs = []
        for kind, content in self.messages(request):
            if kind == "status" and content["execution_state"] == "idle":
                break
            outputs.append((kind, content))
        while True:  # a slow start leaves spare answers to `wait_for_ready` in the queue
            reply = self.client.get_shell_msg(timeout=TIMEOUT_S)
            if reply["parent_header"]["msg_id"] == request:
                return Reply(reply["content"], outputs, reply["metadata"])

    def messages(self, request):
        while True:
            message = self.client.get_iopub_msg(timeout=TIMEOUT_S)
            if message["parent_header"].get("msg_id") == request:
                yield message["msg_type"], message["content"]

    def attempt(self, text, cell_id=None, **metadata):
        return self.collect(self.send(text, cell_id, **metadata))

    def run(self, text, cell_id=None, **metadata):
        """The cell must succeed."""
        reply = self.attempt(text, cell_id, **metadata)
        assert reply.status == "ok", reply.error
        return reply

    def python(self, expression):
        return self.run(f"%%python\nprint({expression})").stdout.strip()

    def complete(self, text):
        """`¦` marks the cursor, which is otherwise at the end."""
        return self.client.complete(*_at_cursor(text), reply=True, timeout=TIMEOUT_S)["content"]["matches"]

    def help(self, text):
        content = self.client.inspect(*_at_cursor(text), reply=True, timeout=TIMEOUT_S)["content"]
        return content["data"].get("text/plain", "")


@contextmanager
def started_kernel(folder, name="teachflow", through=(), **env):
    """`through` is a command that takes the kernel's own as its arguments."""
    kernel = Kernel(folder, name, env, through)
    try:
        yield kernel
    finally:
        kernel.client.stop_channels()
        if kernel.manager.has_kernel:
            kernel.manager.shutdown_kernel(now=True)
        kernel.sockets.cleanup()


def eventually(condition):
    return wait_for(condition, TIMEOUT_S)


def _at_cursor(text):
    before, _, after = text.partition("¦")
    return before + after, len(before)
