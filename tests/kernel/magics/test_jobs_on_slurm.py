import pytest
from support.kernel import eventually, started_kernel

pytest_plugins = ["support.slurm"]
pytestmark = [pytest.mark.slurm, pytest.mark.xdist_group("slurm")]

LINGER = """%%process linger
tag name

input:
val name

output:
val name

script:
"until [ -e '${launchDir}/go' ]; do sleep 0.1; done"
"""


def test_a_background_job_is_terminated_by_tag_and_the_other_finishes(slurm, tmp_path):
    with started_kernel(tmp_path) as kernel:
        kernel.run("%%config\nprocess.executor = 'slurm'")
        kernel.run(LINGER)
        kernel.run("%%workflow -bg\nlinger(channel.of('drop', 'keep'))")
        eventually(lambda: len(slurm.active_jobs()) == 2)

        assert kernel.run("%jobs terminate --tag drop").shown == "Terminated 1 job: linger (drop)"
        eventually(lambda: len(slurm.active_jobs()) == 1)
        assert "keep" in slurm.ask("squeue", "-h", "-t", "running,pending", "-o", "%j")

        (tmp_path / "go").touch()
        assert "1 completed" in kernel.run("%jobs wait").shown
