"""What "Try another order" says."""

import os

from support.cohort import run_cohort
from support.views import BOOKS, COUNT, SQUARES, payload_of, traced

from teachflow.views.model.comparison import compare
from teachflow.views.model.shapes import shape_text
from teachflow.views.widget.view import View

WRITE = 'process write {\ntag x\ninput:\nval x\noutput:\npath "out"\nscript:\n"echo $x > out"\n}\n'


def try_another_order(run):
    view = View(run(), rerun=lambda seed: run(seed=seed))
    return view, view.answer({"want": "reorder"})


def texts(verdict):
    return [finding["text"] for finding in verdict["findings"]]


def test_new_places_are_told_from_new_items(tmp_path):
    body = "channel.of(1, 2).mix(channel.of(3, 4)).toList()"
    view, replay = try_another_order(lambda **seed: traced(tmp_path, body, **seed))
    verdict, payload = replay["verdict"], replay["payload"]
    assert verdict["lanes"] == {"channel2": "order", "channel3": "content"}
    assert texts(verdict) == [
        f"`toList` now gives `{shape_text(payload['entities'][3]['shape'])}`, not `[1, 2, 3, 4]`."
    ]
    moved = [each for each in payload["entities"] if each["key"] in verdict["moved"]]
    assert moved
    assert all(verdict["moved"][each["key"]] == int(each["shape"]["text"]) - 1 for each in moved)
    assert view.answer({"want": "rows", "lanes": {"channel0": [1, 2]}, "seed": payload["seed"]})


def test_a_task_that_gets_another_samples_file_is_named(tmp_path):
    first, second = (run_cohort(tmp_path, "--by_arrival", seed=seed) for seed in (1, 2))
    given = [{task.tag: task.inputs["normal"].name for task in each.tasks[8:]} for each in (first, second)]
    expected = [
        f"CALL_VARIANTS ({donor}) now gets `{now}`, not `{given[0][donor]}`."
        for donor, now in sorted(given[1].items())
        if now != given[0][donor]
    ]
    verdict = compare(first, second)
    assert (verdict["outcome"], texts(verdict)) == ("differs", expected)


def test_a_pipeline_that_joins_by_key_gives_every_task_the_same(tmp_path):
    verdict = compare(run_cohort(tmp_path), run_cohort(tmp_path, seed=1))
    assert not [text for text in texts(verdict) if "CALL_VARIANTS" in text]
    assert all(text.startswith("`groupTuple` (`by_site`) now gives") for text in texts(verdict))


def test_files_of_one_name_are_told_apart_by_the_task_that_wrote_them(tmp_path):
    read = "process read {\ntag x\ninput:\nval x\npath file\nscript:\n'true'\n}"
    body = "read(channel.of('a', 'b'), write(channel.of('a', 'b')))"
    _, replay = try_another_order(lambda **seed: traced(tmp_path, body, declarations=WRITE + read, **seed))
    said = texts(replay["verdict"])[0]
    assert said in [
        f"read (a) now gets `out` from write ({now}), not `out` from write ({before})."
        for now, before in ("ab", "ba")
    ]


def test_a_tasks_new_folder_is_not_a_difference(tmp_path):
    body = "count(channel.fromPath('data/*')).map { file -> [file, \"${file}\"] }"
    first, second = (traced(tmp_path, body, declarations=COUNT, files=BOOKS, seed=seed) for seed in (None, 1))
    verdict = compare(first, second)
    assert (verdict["outcome"], texts(verdict)) == ("same", ["Every task got the same, and wrote the same."])


def test_a_task_that_writes_something_new_is_no_reassurance(tmp_path):
    process = WRITE.replace("echo $x", "pwd")
    first, second = (traced(tmp_path, "write(channel.of('a'))", declarations=process) for _ in range(2))
    verdict = compare(first, second)
    assert verdict["outcome"] == "unsteady"
    assert texts(verdict) == ["write (a) was given the same, but `out` came out differently."]


def test_an_order_that_happens_to_change_nothing_warns_that_another_may(tmp_path):
    first = traced(tmp_path, "channel.of(1).mix(channel.of(2)).toList()")
    assert texts(compare(first, first)) == [
        "Another order may still differ, since order matters to `toList`."
    ]


def test_an_edited_sheet_is_reported_and_nothing_runs(tmp_path):
    trace = traced(
        tmp_path, "channel.fromPath('s.csv').splitCsv().mix(channel.of(1))", files={"s.csv": "a\n"}
    )
    os.utime(tmp_path / "s.csv", (trace.ended + 5, trace.ended + 5))
    replay = View(trace, rerun=lambda seed: 1 / 0).answer({"want": "reorder"})
    assert (replay["verdict"]["outcome"], replay["payload"]) == ("input changed", None)
    assert texts(replay["verdict"])[0].startswith("`s.csv` has changed since this cell ran.")


def test_a_change_that_no_file_explains_is_not_blamed_on_the_order(tmp_path):
    body = "channel.fromPath('data/*').map { file -> file.name }"
    first = traced(tmp_path, body, files=BOOKS)
    verdict = compare(first, traced(tmp_path, body, files={"data/new.txt": ""}, seed=1))
    assert verdict["outcome"] == "unsteady"
    assert texts(verdict) == ["`fromPath` was given the same, but now gives `file(new.txt)`."]


def test_another_order_is_not_offered_where_there_is_none(tmp_path):
    assert payload_of(View(traced(tmp_path, SQUARES), rerun=lambda seed: None))["reorder"] is None
