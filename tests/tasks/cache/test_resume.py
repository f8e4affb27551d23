import os
import shutil

import pytest
from support.waiting import statuses

from teachflow.tasks.cache.store import Cache

CHAIN = """
    params.mark = '!'
    process FIRST {
        // directives
        input:
        path text
        output:
        path 'loud'
        script:
        " shout < ${text} > loud; echo ${params.mark} ${task.ext.more} >> loud"
    }
    process SECOND {
        input:
        path loud
        output:
        stdout
        script:
        "cat ${loud}"
    }
    workflow { SECOND(FIRST(file('a.txt'))).view() }
"""
FILES = {"a.txt": "quiet\n", "bin/shout": "#!/bin/sh\ntr a-z A-Z\n"}
CACHED, RAN = ["cached"] * 2, ["completed"] * 2


def with_directive(line):
    return CHAIN.replace("// directives", line)


def touch(path):
    os.utime(path, (1, 1))


def test_only_resume_reuses(run):
    first = run(CHAIN, files=FILES)
    again = run(with_directive("tag 'new'\ncpus 1\npublishDir 'out'"), "-resume")
    assert (statuses(again), again.stdout) == (CACHED, first.stdout)
    assert [task.work_dir for task in again.trace.tasks] == [task.work_dir for task in first.trace.tasks]
    assert statuses(run(CHAIN)) == RAN


@pytest.mark.parametrize(
    ("script", "flags", "touched", "why"),
    [
        (CHAIN.replace("> loud;", "> loud ;"), (), None, "its script was edited"),
        (CHAIN, ("--mark", "?"), None, "`params.mark` changed"),
        (with_directive("ext more: 1"), (), None, "`task.ext.more` changed"),
        (CHAIN, (), "bin/shout", "the file `bin/shout` changed"),
        (CHAIN, (), "a.txt", "a file in its input `text` was changed"),
        (CHAIN.replace("a.txt", "bin/shout"), (), None, "its input `text` is new"),
        (with_directive("cache false"), (), None, "caching is turned off"),
    ],
)
def test_a_change_reruns_the_task_and_says_why(run, tmp_path, script, flags, touched, why):
    run(CHAIN, files=FILES)
    if touched:
        touch(tmp_path / touched)
    again = run(script, "-resume", *flags)
    assert statuses(again) == RAN
    assert why in again.trace.tasks[0].why_ran
    assert "made again by a task upstream" in again.trace.tasks[1].why_ran


@pytest.mark.parametrize(("mode", "after_edit"), [("lenient", CACHED), ("deep", RAN)])
def test_cache_modes(run, tmp_path, mode, after_edit):
    script = with_directive(f"cache '{mode}'")
    run(script, files=FILES)
    touch(tmp_path / "a.txt")
    assert statuses(run(script, "-resume")) == CACHED
    assert statuses(run(script, "-resume", files={"a.txt": "QUIET\n"})) == after_edit


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        lambda folder: (folder / "loud").unlink(),
        lambda folder: (folder / ".exitcode").write_text(""),
    ],
)
def test_a_damaged_folder_is_not_reused(run, damage):
    first = run(CHAIN, files=FILES)
    damage(first.trace.tasks[0].work_dir)
    again = run(CHAIN, "-resume")
    assert (statuses(again), again.stdout) == (RAN, first.stdout)
    assert "earlier work folder" in again.trace.tasks[0].why_ran
    assert statuses(run(CHAIN, "-resume")) == CACHED


def test_a_record_that_was_cut_short_is_passed_over(run, tmp_path):
    run(CHAIN, files=FILES)
    [journal] = tmp_path.glob(".nextflow/cache/*/*")
    journal.write_bytes(journal.read_bytes()[:-20])
    assert statuses(run(CHAIN, "-resume")) == ["cached", "completed"]


def test_identical_tasks_never_share_a_folder(run):
    script = "process P {\ninput:\nval x\nscript:\n'true'\n}\nworkflow { P(channel.of(%s)) }"
    run(script % "1, 1")
    again = run(script % "1, 1, 1", "-resume")
    assert statuses(again) == ["cached", "cached", "completed"]
    assert len({task.work_dir for task in again.trace.tasks}) == 3


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("[a: 1, b: 2]", "[b: 2, a: 1]", "cached"),
        ("channel.of(1, 2).collect()", "channel.of(2, 1).collect()", "cached"),
        ("[1, 2]", "[2, 1]", "completed"),
        ("1", "'1'", "completed"),
        ("61000.ms", "61001.ms", "completed"),
    ],
)
def test_which_values_count_as_the_same(run, first, second, status):
    script = "process P {\ninput:\nval x\nscript:\n'true'\n}\nworkflow { P(%s) }"
    run(script % first)
    assert statuses(run(script % second, "-resume")) == [status]


@pytest.mark.parametrize("section", ["script", "exec"])
def test_a_cached_task_emits_the_values_that_it_first_had(run, section):
    script = f"""
        process P {{
            output:
            val drawn
            {section}:
            drawn = [n: Math.random(), where: launchDir, size: 2.GB, price: 1.50, all: [1, 2] as Set, r: 1..2]
            'true'
        }}
        workflow {{ P().view() }}
    """
    first, again = run(script), run(script, "-resume")
    assert (statuses(again), again.stdout) == (["cached"], first.stdout)


def test_a_task_that_needed_a_retry_is_cached(run):
    script = "process P {\nerrorStrategy 'retry'\nscript:\n\"exit ${2 - task.attempt}\"\n}\nworkflow { P() }"
    assert statuses(run(script)) == ["failed", "completed"]
    assert statuses(run(script, "-resume")) == ["cached"]


def test_a_cached_task_restores_a_published_file_but_does_not_replace_one(run, tmp_path):
    script, published = with_directive("publishDir 'out', mode: 'copy'"), tmp_path / "out/loud"
    run(script, files=FILES)
    published.write_text("edited")
    run(script, "-resume")
    assert published.read_text() == "edited"
    published.unlink()
    run(script, "-resume")
    assert published.read_text().startswith("QUIET")


def test_two_runs_of_one_session_never_claim_the_same_folder(tmp_path):
    one, other = (Cache(tmp_path, tmp_path / "work", "session", resumed=True) for _ in range(2))
    assert len({cache.claim_folder("key") for cache in (one, other, other, one)}) == 4
