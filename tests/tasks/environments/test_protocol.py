"""A host can supply an environment of its own."""

from teachflow.dataflow import Transcript
from teachflow.dataflow.task_record import Software
from teachflow.diagnostics import Source
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run
from teachflow.tasks.environments.protocol import Wrapping


class Greeting:
    software = Software("greeting", "hello", "nowhere")

    def is_ready(self):
        return True

    def wrapping(self, place):
        return Wrapping(activate="export WORD=hello")


def test_a_task_that_could_skip_its_wrapper_still_gets_its_environment(tmp_path):
    script = "process P {\noutput:\nstdout\nscript:\n'printf ${WORD:-bypassed}'\n}\nworkflow { P().view() }"
    host = Host([transcript := Transcript()], environments=[lambda context: lambda directive: Greeting()])
    [task] = run(Source("main.nf", script), RunOptions(tmp_path), host).trace.tasks
    assert (transcript.stdout, task.software) == ("hello\n", Greeting.software)
