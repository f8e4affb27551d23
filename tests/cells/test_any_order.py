"""Whatever cells have run, a name that is not stale means the same in a workflow and in an export."""

from random import Random

import pytest
from support.running import run_script

from teachflow.cells.cell_traces import cell_traces
from teachflow.cells.state.cell_runs import outlets
from teachflow.interop.export import export_project
from teachflow.views.model.joined_trace import JoinedTrace

CHANNELS = "abcd"


def statement(random):
    target, source, other = (random.choice(CHANNELS) for _ in range(3))
    number = random.randint(1, 9)
    return random.choice(
        [
            f"{target} = channel.of({number})",
            f"{target} = {source}.map {{ n -> n + {number} }}",
            f"{target} = {source}.map {{ {other} -> {other} + k }}",
            f"{source}.concat({other}).set {{ {target} }}",
            f"{target} = step({source})",
            f"{target} = {source}",
            f"k = {number}",
            f"k = k + {number}",
            f"{source}.view()",
        ]
    )


def process(number):
    return f"%%process step\nfair true\ninput:\nval x\noutput:\nval y\nexec:\ny = x * {number}"


@pytest.mark.parametrize("seed", [*range(20), 594, 762, 1415])
def test_fresh_names_agree(cells, seed):
    random = Random(seed)
    texts = [process(2), "k = 1", *(f"{name} = channel.of(0)" for name in CHANNELS)]
    cells.run(*texts)
    for _ in range(12):
        new = "\n".join(statement(random) for _ in range(random.randint(1, 3)))
        texts.append(random.choice([new, new, new, random.choice(texts), process(random.randint(2, 3))]))
        error = cells.attempt(texts[-1]).result.error
        assert error is None or error.diagnostic.code in ("already-declared", "process-reused")
    fresh = [name for name in CHANNELS if not cells.is_stale(name)]
    expected = sorted(f"{name} {outlets(cells.notebook.value(name))[0].values}" for name in fresh)
    views = "\n".join(f'{name}.toList().view {{ all -> "{name} $all" }}' for name in fresh)
    assert sorted(cells.printed(f"%%workflow\n{views}")) == expected, "\n\n".join(texts)
    assert JoinedTrace(cell_traces(cells.notebook)).nodes
    project = export_project(cells.notebook, "project").folder
    script = (project / "main.nf").read_text(encoding="utf-8")
    assert sorted(run_script(script, project).stdout.splitlines()) == expected
