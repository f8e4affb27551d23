import signal
from contextlib import ExitStack, suppress

import pytest

from teachflow.dataflow import Observer
from teachflow.diagnostics import Source
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run as run_pipeline


class Interrupter(Observer):
    def __init__(self):
        self.printed = []

    def on_output(self, text):
        self.printed.append(text)
        signal.raise_signal(signal.SIGINT)


@pytest.fixture(autouse=True)
def usual_handler():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def cleanup(monkeypatch):
    stack = ExitStack()
    monkeypatch.setattr("teachflow.runtime.execution.ExitStack", lambda: stack)
    return stack


def trace_of(script, folder, *observers):
    return run_pipeline(Source("cell", script), RunOptions(folder), Host(observers)).trace


def test_an_interrupt_stops_a_closure_and_a_second_one_does_not_stop_the_tidying(tmp_path, cleanup):
    observer, tidied = Interrupter(), []
    cleanup.callback(lambda: (signal.raise_signal(signal.SIGINT), tidied.append(True)))

    trace = trace_of("(1..3).each { n -> println n }", tmp_path, observer)

    assert observer.printed == ["1\n"]
    assert tidied == [True]
    assert trace.interrupted
    assert trace.failure is None
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_an_interrupt_during_the_tidying_is_not_lost(tmp_path, cleanup):
    cleanup.callback(signal.raise_signal, signal.SIGINT)
    assert trace_of("channel.of(1)", tmp_path).interrupted


def test_an_interrupt_that_python_drops_still_stops_the_run(tmp_path):
    class Dropper(Interrupter):
        def on_output(self, text):
            with suppress(KeyboardInterrupt):
                super().on_output(text)

    observer = Dropper()
    assert trace_of("channel.of(1..10000).view()", tmp_path, observer).interrupted
    assert len(observer.printed) < 10000
