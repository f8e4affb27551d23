"""Each cell's last run, and whether that result is out of date."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from teachflow.cells.library import declared_params, param_key
from teachflow.cells.page import Page
from teachflow.cells.place import SENT, Place, upstream
from teachflow.cells.reading.part import Key
from teachflow.cells.state.cell_run import CellRun, Variable
from teachflow.syntax import nodes as n

NOT_RUN = "It had not run in this kernel"


class Runs:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._runs: dict[Key, CellRun] = {}  # the latest last
        self._makers: dict[str, list[CellRun]] = {}  # of each name, the latest last

    def of(self, place: Place) -> CellRun | None:
        return self._runs.get(place.part.key)

    def variable(self, place: Place, name: str) -> Variable | None:
        run = self.of(place)
        return run.variables.get(name) if run else None

    def workflows(self) -> list[CellRun]:
        return [run for run in self._runs.values() if run.place.is_workflow]

    def add(self, run: CellRun) -> None:
        if old := self._runs.get(run.place.part.key):
            run.version = old.version if run.repeats(old) else run.version
            self._drop(old)
        self._runs[run.place.part.key] = run
        for name in _names_made(run.place):
            self._makers.setdefault(name, []).append(run)

    def drop_deleted(self, forgotten: Iterable[str] = ()) -> None:
        """Drops the runs of deleted cells, but for one that last made a name or that another reads."""
        if self._runs.keys() <= self._page.by_key.keys():
            return
        readers = Counter(each for run in self._runs.values() for each in run.input_versions.values())
        for run in [run for key, run in reversed(self._runs.items()) if key not in self._page.by_key]:
            names = _names_made(run.place)
            is_last = any(self._makers[name][-1] is run for name in names)
            if not names.isdisjoint(forgotten) or not (is_last or readers[run.version]):
                readers.subtract(run.input_versions.values())
                self._drop(run)

    def has_made(self, name: str) -> bool:
        return bool(self._makers.get(name))

    def settled(self, place: Place, launch_dir: Path) -> Place:
        """The place, with the last run of each name that is defined only below it or by a deleted cell."""
        scope, strays = place.above, []
        for name in sorted(
            name for name in place.needs if name in self._makers and name not in scope.variables
        ):
            if _is_missing(name, place, launch_dir) and (maker := self._stray(name, place)):
                strays.append(name)
                if name in maker.binds:
                    scope = scope._replace(variables={**scope.variables, name: maker})
                else:
                    scope = scope._replace(library=scope.library.borrowing(name, maker.library))
        return Place(place.part, scope, place.position, strays) if strays else place

    def settler(self, launch_dir: Path) -> Callable[[Place], Place]:
        return cache(lambda place: self.settled(place, launch_dir))

    def why_stale(self, place: Place) -> str:
        """For a settled place whose inputs are up to date: why it must run, or nothing."""
        run = self.of(place)
        if run is None or run.place.part.text != place.part.text:
            return "Its code has changed" if run else NOT_RUN
        if run.place.basis is not place.basis and (changed := run.place.basis ^ place.basis):
            return f"{min(changed)[0]} has changed"
        if not place.is_workflow:
            versions = {name: each.version for name, made in place.inputs.items() if (each := self.of(made))}
            if versions != run.input_versions:
                name = min(name for name, _ in versions.items() ^ run.input_versions.items())
                return f"{SENT} has changed" if name.startswith(SENT) else f"`{name}` has changed"
        return run.files.change()

    def stale(self, launch_dir: Path) -> dict[Key, str]:
        """Every part of the page whose last run is out of date, with the reason."""
        found: dict[Key, str] = {}
        for place in self._page.places:
            if place.part.key in self._runs and (place.usages or place.is_workflow or place.is_broken):
                place = self.settled(place, launch_dir)
                reason = self.why_stale(place)
                for name, made in () if place.is_workflow else place.inputs.items():
                    if not reason and name not in place.strays and made.part.key in found:
                        reason = f"{SENT} is stale" if name.startswith(SENT) else f"`{name}` is stale"
                if reason:
                    found[place.part.key] = reason
        return found

    def _stray(self, name: str, place: Place) -> Place | None:
        """The last run's place for a name from below or a deleted cell.

        Never one that was built from this place, or each run would build on the one before.
        """
        for run in reversed(self._makers[name]):
            now = self._page.by_key.get(run.place.part.key)
            is_elsewhere = now is None or now.position > place.position
            if is_elsewhere and all(each.part.key != place.part.key for each in upstream([run.place])):
                return run.place
        return None

    def _drop(self, run: CellRun) -> None:
        del self._runs[run.place.part.key]
        for name in _names_made(run.place):
            self._makers[name].remove(run)
            if not self._makers[name]:
                del self._makers[name]


def _names_made(place: Place) -> set[str]:
    params = map(param_key, declared_params(place.contents.declarations))
    return {*place.binds, *place.declares, *params} - {"config", "params"}


def _is_missing(name: str, place: Place, launch_dir: Path) -> bool:
    above = place.above
    if name in place.declares or name in above.broken or above.library.has(name):
        return False
    if name.startswith("params."):  # a flag or a configuration can give a param that nothing declares
        is_configured = above.library.config or (launch_dir / "nextflow.config").exists()
        is_given = is_configured or f"--{name[7:]}" in place.part.cell.arguments.text
        return not (above.library.params or is_given or "params" in above.forgotten)
    mention = place.mention(name)
    is_builtin = isinstance(mention, n.Call) and name in ("file", "files", "tuple", "env")
    return name not in above.forgotten and not is_builtin
