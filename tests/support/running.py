"""Runs a script in this process, as `teachflow run` would."""

from dataclasses import dataclass

from teachflow.dataflow import Transcript
from teachflow.diagnostics import Source
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import Run


@dataclass
class Result:
    run: Run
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


def run_script(script, folder, *flags, files=None, explore=False, **options):
    """`flags` are the command line's words, and `options` are fields of RunOptions."""
    write_files(folder, {**(files or {}), "main.nf": script})
    transcript = Transcript()
    chosen = parse_flags(flags, RunOptions(folder, **options)).options
    run = Run(Source.read(folder / "main.nf", "main.nf"), chosen, [transcript], explore=explore)
    run.execute()
    result = Result(run, transcript)
    if result.error and result.error.diagnostic.code == "internal":
        raise result.error.diagnostic.details.fault
    return result
