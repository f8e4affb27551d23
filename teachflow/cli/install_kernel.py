"""`teachflow install-kernel`: registers the kernel with a Jupyter in another environment."""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager

_SPEC = Path(__file__).parents[1] / "kernel" / "spec"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="teachflow install-kernel",
        description="Let a Jupyter from another environment start this teachflow. By default, for this user.",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--user", action="store_true", help="for this user, in every environment")
    where.add_argument("--prefix", metavar="DIR", help="for the Jupyter that is installed under DIR")
    where.add_argument("--system", action="store_true", help="for every user of this machine")
    options = parser.parse_args(argv)
    try:
        folder = install(user=not (options.prefix or options.system), prefix=options.prefix)
    except OSError as error:
        print(f"Cannot install the kernel in {error.filename}: {error.strerror}", file=sys.stderr)
        return 1
    print(f"Installed the teachflow kernel in {folder}")
    print("For quizzes and live views, that Jupyter's environment needs: pip install anywidget ipywidgets")
    return 0


def install(*, user: bool, prefix: str | None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(_SPEC, Path(scratch, "spec"), copy_function=shutil.copyfile)
        folder.chmod(0o755)
        spec = json.loads((folder / "kernel.json").read_text(encoding="utf-8"))
        spec["argv"][0] = sys.executable  # a bare `python` would be that Jupyter's own
        (folder / "kernel.json").write_text(json.dumps(spec, indent=2) + "\n", encoding="utf-8")
        return KernelSpecManager().install_kernel_spec(str(folder), "teachflow", user=user, prefix=prefix)
