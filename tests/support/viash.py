"""Write Viash components into the current folder, build them and call them."""

import json
import subprocess
from pathlib import Path

from teachflow.cli.viash import main


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode("utf-8"))
    return str(path)


def component(name="tool", script="echo ran", language="bash", extra=(), folder=None, **keys):
    resources = [{"type": f"{language}_script", "text": script}, *extra]
    config = json.dumps({"name": name, "resources": resources, **keys}, indent=1, ensure_ascii=False)
    return write(f"src/{folder or name}/config.vsh.yaml", config)


def build(config):
    assert main(["build", config, "-o", "bin"]) == 0


def call(*arguments, program="bin/tool", **options):
    return subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", timeout=30, **options)
