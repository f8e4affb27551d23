"""`.nextflow/history`: the runs of a launch folder, which `-resume`, `log` and `clean` read."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.support.atomic import write_atomically
from teachflow.support.locking import file_lock
from teachflow.support.named_tuples import NamedTuple

SESSION_ID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_NAME = r"^[a-z](?:[a-z\d]|[-_](?=[a-z\d])){0,79}$"
_ADJECTIVES = (
    "agile amber bold brave breezy bright brisk calm candid careful cheerful clever cosmic curious daring "
    "deft eager earnest fair gentle glad golden hardy honest hopeful jolly keen kind lively lucid merry "
    "mighty modest nimble noble patient plucky quick quiet sharp silver steady sunny swift tidy warm wise"
)
_SCIENTISTS = (
    "anning avery banneker bohr bose brenner carson carver cori crick curie darwin dayhoff elion euler "
    "faraday fleming franklin gauss goodall hodgkin hooke hopper kepler kimura koch lamarr leavitt linnaeus "
    "lovelace margulis mcclintock meitner mendel mirzakhani morgan noether ohta pasteur raman sanger stevens "
    "turing wallace woese wright yalow zipf"
)


class PastRun(NamedTuple):
    """One line of the history, in Nextflow's columns."""

    timestamp: str
    duration: str
    name: str
    status: str  # OK, ERR, or - while it runs and after it was killed
    revision: str
    session: str
    command: str


class History:
    def __init__(self, launch_dir: Path) -> None:
        self.folder = launch_dir / ".nextflow"
        self._file = self.folder / "history"

    def locked(self) -> AbstractContextManager[bool]:
        """Runs that share the folder take turns at the history and at rotating the log."""
        self.folder.mkdir(exist_ok=True)
        return file_lock(self.folder / "history.lock")

    @contextmanager
    def running(self, session: str) -> Iterator[None]:
        """Locks the session for as long as its run lives. Enter it with the history locked."""
        own = self.folder / f"{session}.lock"
        with file_lock(own, wait=False) as alone:
            if not alone:
                hint = "The run that you are resuming is still going. Wait for it, or leave out `-resume`."
                message = f"Unable to acquire lock on session with ID {session}"
                raise AbortError("session-in-use", message, None, hint)
            try:
                yield
            finally:
                own.unlink(missing_ok=True)

    @contextmanager
    def no_run_alive(self) -> Iterator[None]:
        """Refuses while a run is alive, and keeps new runs waiting."""
        with self.locked():
            for session_lock in self.folder.glob("*-*.lock"):
                with file_lock(session_lock, wait=False) as ended:
                    if not ended:
                        message = "A run is still going in this folder and may need its work folders."
                        raise AbortError("run-alive", f"{message} Nothing was removed.")
            yield

    def runs(self) -> list[PastRun]:
        rows = (line.split("\t", 6) for line in self._lines())
        return [PastRun(*row) for row in rows if len(row) == 7 and re.fullmatch(SESSION_ID, row[5])]

    def find(self, key: str) -> PastRun:
        """The latest run with this name or session id, or with an id that starts so."""
        runs = self.runs()
        for run in reversed(runs):
            if key in ("last", run.name) or (len(key) >= 8 and run.session.startswith(key)):
                return run
        hint = did_you_mean(key, (run.name for run in runs)) or "`teachflow log` lists this folder's runs."
        raise AbortError("unknown-run", f"Unknown run name or session id: {key}", None, hint)

    def choose_name(self, wanted: str | None) -> str:
        taken = {run.name for run in self.runs()}
        if wanted is None:
            name = random_name()
            return f"{name}_{len(taken)}" if name in taken else name
        if wanted == "last":
            raise AbortError("bad-run-name", "Not a valid run name: `last`")
        if not re.fullmatch(_NAME, wanted, re.IGNORECASE | re.ASCII):
            message = f"Not a valid run name: `{wanted}` -- It must match the pattern {_NAME}"
            raise AbortError("bad-run-name", message)
        if wanted in taken:
            message = f"Run name `{wanted}` has been already used -- Specify a different one"
            raise AbortError("bad-run-name", message)
        return wanted

    def add(self, name: str, revision: str, session: str, command: str) -> None:
        """Call with the lock held."""
        command = re.sub(r"[\t\r\n]", " ", command) or "-"
        run = PastRun(time.strftime("%Y-%m-%d %H:%M:%S"), "-", name, "-", revision, session, command)
        self._rewrite([*self._lines(), "\t".join(run)])

    def close(self, name: str, duration: str, success: bool) -> None:
        with self.locked():
            rows = [line.split("\t") for line in self._lines()]
            for row in rows:
                if row[2:3] == [name]:
                    row[1:4] = duration, name, "OK" if success else "ERR"
            self._rewrite(["\t".join(row) for row in rows])

    def _lines(self) -> list[str]:
        if not self._file.exists():
            return []
        text = self._file.read_text(encoding="utf-8", errors="surrogateescape")
        return [line for line in text.split("\n") if line]

    def _rewrite(self, lines: list[str]) -> None:
        write_atomically(self._file, "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))


def random_name() -> str:
    first, second = os.urandom(2)
    adjectives, scientists = _ADJECTIVES.split(), _SCIENTISTS.split()
    return f"{adjectives[first % len(adjectives)]}_{scientists[second % len(scientists)]}"


def new_session_id() -> str:
    """A random UUID, without the start-up cost of the uuid module."""
    digits = os.urandom(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"
