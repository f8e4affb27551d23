"""Makes the `teachflow` process quick to start and to end, which is most of a small run."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader


class OwnModules:
    """Finds a module of ours where it must be. Python's search for the 250 that a run needs costs a tenth."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith("teachflow.")):
            return None
        folder, stem = path[0], name.rpartition(".")[2]
        if is_package := not os.access(f"{folder}/{stem}.py", os.R_OK):
            folder, stem = f"{folder}/{stem}", "__init__"
        file = f"{folder}/{stem}.py"
        if is_package and not os.access(file, os.R_OK):
            return None
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.has_location, spec.submodule_search_locations = True, [folder] if is_package else None
        # Only fills in `__cached__`, which would be slow to work out. The loader finds the bytecode itself.
        spec.cached = f"{folder}/__pycache__/{stem}.{sys.implementation.cache_tag}.pyc"
        return spec


def run_as_process(main: Callable[[], int]) -> int:
    """Nothing else may use this process: it collects garbage rarely, and ends without freeing its objects."""
    status: int | None = None

    @atexit.register  # first, so that it runs after every other handler and thread
    def leave() -> None:
        if status is not None:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)

    gc.set_threshold(100_000)
    sys.meta_path.insert(0, OwnModules)
    status = main()
    return status
