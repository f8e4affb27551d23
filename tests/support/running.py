"""Runs a script in this process, as `teachflow run` would."""

from dataclasses import dataclass

from teachflow.dataflow import Transcript
from teachflow.diagnostics import Source
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run


@dataclass
class Result:
    run: RunResult
    transcript: Transcript

    @property
    def trace(self):
        return self.run.trace

    @property
    def error(self):
        return self.trace.failure and self.trace.failure.error

    @property
    def stdout(self):
        return self.transcript.stdout

    @property
    def lines(self):
        return self.stdout.splitlines()

    @property
    def warnings(self):
        return [message for level, message in self.transcript.logged if level == "warn"]


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if path.parent.name == "bin":
            path.chmod(0o755)


def run_script(script, folder, *flags, files=None, **options):
    """`flags` are the command line's words, and `options` are fields of RunOptions."""
    write_files(folder, {**(files or {}), "main.nf": script})
    transcript = Transcript()
    chosen = parse_flags(flags, RunOptions(folder, **options)).options
    source = Source.read(folder / "main.nf", "main.nf")
    result = Result(run(source, chosen, Host([transcript])), transcript)
    if result.error and result.error.diagnostic.code == "internal":
        raise result.error.diagnostic.details.fault
    return result
