"""What a cell displays, what a saved notebook keeps of it."""

import gc
import json
import weakref
from types import SimpleNamespace

import pytest
from support.views import SQUARES, Parsed

from teachflow.diagnostics import AbortError, Note, Source
from teachflow.interpreter.config import FRAGMENT
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run as run_pipeline
from teachflow.views.presave import WIDGET_MIME, keep_static_forms
from teachflow.views.widget.cell import CellView
from teachflow.views.widget.display import PAYLOAD_MIME
from teachflow.views.widget.explorer import Explorer
from teachflow.views.widget.requests import reply_to

NAP = 'process nap {\ninput:\nval s\nscript:\n"sleep $s"\n}\nworkflow {\nnap(channel.of(0, 0.9))\n}'


@pytest.fixture
def outputs(monkeypatch):
    """Every display and update, as the outputs of a notebook."""
    shown = []

    class Handle:
        def update(self, data, metadata=None, **_):
            shown.append({"data": data, "metadata": metadata or {}, "update": True})

    def display(data, metadata, **_):
        shown.append({"data": data, "metadata": metadata})
        return Handle()

    monkeypatch.setattr("teachflow.views.widget.display._display", display)
    return shown


def run_cell(folder, script, view, notes=()):
    trace = run_pipeline(Source("cell", script), RunOptions(folder, policy=FRAGMENT), Host([view])).trace
    view.finish(trace, notes)
    return trace


def test_a_quick_cell_displays_once_in_four_forms(tmp_path, outputs):
    run_cell(tmp_path, f"workflow {{\n{SQUARES}\n}}", CellView(), [Note("a-code", "A title", "A cause")])
    [output] = outputs
    assert set(output["data"]) == {WIDGET_MIME, PAYLOAD_MIME, "text/html", "text/plain"}
    assert output["data"]["text/plain"].startswith("note[a-code] A title")
    assert "evens (queue, 2 items): 4, 16" in output["data"]["text/plain"]


def test_the_jupyterlab_extension_is_sent_no_widget(tmp_path, outputs, monkeypatch):
    shell = SimpleNamespace(parent_header={"metadata": {"teachflow": {"page": None}}})
    monkeypatch.setattr("teachflow.views.widget.display._shell", lambda: shell)
    run_cell(tmp_path, f"workflow {{\n{SQUARES}\n}}", CellView())
    assert set(outputs[0]["data"]) == {PAYLOAD_MIME, "text/html", "text/plain"}


def test_a_slow_cell_shows_progress_and_then_the_view(tmp_path, outputs):
    run_cell(tmp_path, NAP, CellView())
    *progress, erased, final = outputs
    assert "1 of 2  1 running" in progress[-1]["data"]["text/plain"]
    assert erased["data"] == {"text/plain": ""}
    assert WIDGET_MIME in final["data"]


def test_a_background_run_keeps_its_place(tmp_path, outputs):
    run_cell(tmp_path, f"workflow {{\n{SQUARES}\n}}", CellView(background=True))
    first, final = outputs
    assert "update" not in first
    assert final["update"]
    assert WIDGET_MIME in final["data"]


def test_a_page_that_missed_a_background_runs_end_can_ask_for_it(tmp_path, outputs):
    view = CellView(background=True)
    progress = outputs[0]["data"][PAYLOAD_MIME]
    message = {"ticket": 1, "request": {"view": json.loads(progress)["view"], "want": "latest"}}
    assert reply_to(message) == {"ticket": 1, "answer": progress}
    run_cell(tmp_path, f"workflow {{\n{SQUARES}\n}}", view)
    assert reply_to(message)["answer"] == outputs[-1]["data"][PAYLOAD_MIME] != progress
    assert "error" in reply_to({"request": {**message["request"], "want": "rows", "lanes": 7}})
    view.close()
    assert reply_to(message) == {"ticket": 1, "gone": True}


def test_a_cell_with_no_channel_shows_nothing(tmp_path, outputs):
    run_cell(tmp_path, "workflow {\nprintln 1\n}", CellView())
    assert outputs == []


def test_closing_releases_the_trace(tmp_path, outputs):
    view = CellView()
    trace = weakref.ref(run_cell(tmp_path, f"workflow {{\n{SQUARES}\n}}", view))
    view.close()
    view.close()
    gc.collect()
    assert trace() is None


def test_saving_drops_only_our_widgets(tmp_path, outputs):
    run_cell(tmp_path, f"workflow {{\n{SQUARES}\n}}", CellView())
    theirs = {"data": {WIDGET_MIME: {}, "text/html": "theirs"}, "metadata": {}}
    cells = [{"outputs": [outputs[0], theirs, {"output_type": "stream"}]}, {"cell_type": "markdown"}]
    keep_static_forms(model={"type": "notebook", "content": {"cells": cells}}, path="a.ipynb")
    assert set(outputs[0]["data"]) == {PAYLOAD_MIME, "text/html", "text/plain"}
    assert WIDGET_MIME in theirs["data"]


def explored(explorer):
    return Parsed(explorer.static_form().html).text, Parsed(explorer.outcome.value).text


def test_the_explorer_runs_the_example_of_every_operator():
    explorer = Explorer("map")
    for name in explorer.picker.options:
        explorer.picker.value = name
        picture, outcome = explored(explorer)
        assert name in picture
        assert "alert" not in explorer.outcome.value, outcome
    explorer.close()


def test_the_explorer_follows_edits_and_keeps_its_picture_through_a_mistake():
    explorer = Explorer("filter")
    explorer.inputs[0].value = "channel.of(5, 50, 500)"
    explorer.call.value = "filter { n -> n > 10 }"
    assert explored(explorer)[1] == "It prints:50\n500"
    explorer.call.value = "filter { n -> n >"
    picture, outcome = explored(explorer)
    assert "n > 10" in picture
    assert outcome.startswith("✕")
    explorer.close()


def test_the_explorer_names_the_nearest_operator():
    with pytest.raises(AbortError) as refusal:
        Explorer("grouptuple")
    assert "groupTuple" in refusal.value.render()
