import pytest
from support.lessons import COURSE, export, run_project, set_out

pytest_plugins = ["support.slurm"]
pytestmark = [pytest.mark.slurm, pytest.mark.xdist_group("slurm")]


def two_projects(lesson, folder):
    notebook = set_out(COURSE.lesson(lesson), folder)
    for name in ("here", "cluster"):
        export(notebook, folder / name)
    return folder / "here", folder / "cluster"


def submissions(slurm):
    return sum(call.startswith("sbatch") for call in slurm.calls())


def test_the_zipf_table_is_the_same_on_slurm(slurm, tmp_path):
    here, cluster = two_projects("zipf", tmp_path)
    (cluster / "slurm.config").write_text("process.executor = 'slurm'\n", encoding="utf-8")

    local = run_project(here, "run", "main.nf")
    assert len(local["results/zipf.txt"].splitlines()) >= 4
    assert submissions(slurm) == 0

    assert run_project(cluster, "run", "main.nf", "-c", "slurm.config") == local
    assert submissions(slurm) == 5


def test_the_cluster_profile_submits_a_job_for_each_batch(slurm, tmp_path):
    here, cluster = two_projects("batch_processing", tmp_path)

    local = run_project(here, "run", "main.nf", "-profile", "laptop")
    assert len(local["results/variant_counts.tsv"].splitlines()) == 8
    assert submissions(slurm) == 0

    assert run_project(cluster, "run", "main.nf", "-profile", "cluster", "--per_job", "3") == local
    assert submissions(slurm) == 3
    assert slurm.ask("squeue", "-h", "-t", "all", "-o", "%j %m %l").count(" 200M 5:00") == 3
