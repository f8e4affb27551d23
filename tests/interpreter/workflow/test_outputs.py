"""What the `output` block leaves on disk and in the trace."""

from teachflow.dataflow.events import FileNotPublished, NoOutputBlock
from teachflow.interpreter.config import RERUN

SCRIPT = """
process MAKE {
    output:
    path 'made.txt'
    script:
    "echo ${params.word} > made.txt"
}
workflow {
    main:
    made = MAKE().map { text -> [text, file('given.txt')] }
    publish:
    texts = made
}
"""
BLOCK = "output { texts { index { path 'texts.json' } } }"
COPY = {"nextflow.config": "workflow.output.mode = 'copy'"}


def test_a_link_is_made_and_traced_to_its_task_and_item(run, tmp_path):
    trace = run(SCRIPT + BLOCK, "--word", "one", files={"given.txt": ""}).trace
    publication, _index = trace.published
    assert publication.target == tmp_path / "results/made.txt"
    assert publication.target.readlink() == trace.tasks[0].work_dir / "made.txt"
    assert (publication.task, publication.node.kind) == (trace.tasks[0], "output")
    assert trace.value(publication.item)[0].name == "made.txt"


def test_an_index_file_counts_as_published(run, tmp_path):
    trace = run(SCRIPT + BLOCK, "--word", "one", files={"given.txt": ""}).trace
    index = trace.published[-1]
    assert (index.target, index.task, index.node.name) == (tmp_path / "results/texts.json", None, "texts")


def test_a_file_from_outside_the_work_folder_stays_where_it_is(run, tmp_path):
    trace = run(SCRIPT + BLOCK, "--word", "one", files={"given.txt": ""}).trace
    assert sorted(path.name for path in (tmp_path / "results").iterdir()) == ["made.txt", "texts.json"]
    assert f'"{tmp_path}/given.txt"' in (tmp_path / "results/texts.json").read_text(encoding="utf-8")
    assert [event.path.name for event in trace.events(FileNotPublished)] == ["given.txt"]


def test_the_config_gives_the_mode_and_overwrite_can_be_turned_off(run, tmp_path):
    target = tmp_path / "results/made.txt"
    run(SCRIPT + BLOCK, "--word", "one", files=COPY)
    run(SCRIPT + BLOCK, "--word", "three")
    assert (target.is_symlink(), target.read_text(encoding="utf-8")) == (False, "three\n")
    run(SCRIPT + "output { texts { overwrite false } }", "--word", "four")
    assert target.read_text(encoding="utf-8") == "three\n"


def test_a_failure_to_publish_is_fatal_unless_ignored(run):
    failed = run(SCRIPT + "output { texts { } }", "--word", "one", files={"results": "a file in the way"})
    assert failed.error.diagnostic.code == "publish-failed"
    assert "Outputs:" not in failed.stdout
    ignored = run(SCRIPT + "output { texts { ignoreErrors true } }", "--word", "one")
    assert ignored.error is None
    assert "Failed to publish file" in ignored.warnings[0]


def test_a_trial_run_writes_nothing(run, tmp_path):
    assert run(SCRIPT + BLOCK, "--word", "one", policy=RERUN).trace.published
    assert not (tmp_path / "results").exists()


def test_without_an_output_block_nothing_is_published(run, tmp_path):
    result = run(SCRIPT, "--word", "one")
    assert result.error is None
    assert not (tmp_path / "results").exists()
    assert result.trace.events(NoOutputBlock) == [NoOutputBlock("texts")]
