"""Whatever was run, edited or deleted, a name means the same in a cell, a workflow and an export."""

from random import Random

import pytest
from support.notebooks import Cells, joined
from support.running import run_script

from teachflow.interop.export import export_project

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


def holdings(cells):
    views = "\n".join(f'{name}.toList().view {{ all -> "{name} $all" }}' for name in CHANNELS)
    return sorted(cells.printed(views)), sorted(cells.printed(f"%%workflow\n{views}"))


@pytest.mark.parametrize("seed", range(12))
def test_any_order_gives_what_run_all_gives(cells, seed):
    random = Random(seed)
    cells.write(process(2), "k = 1", *(f"{name} = channel.of(0)" for name in CHANNELS))
    for _ in range(20):
        new = "\n".join(statement(random) for _ in range(random.randint(1, 3)))
        place = random.randrange(6, len(cells.page) + 1)
        if Cells(cells.folder, *(cell.text for cell in cells.page[:6]), new).at(-1).result.error:
            continue
        cells.write(new)
        cells.page.insert(place, cells.page.pop())
        match random.randrange(5):
            case 0:
                cells.edit(0, process(random.randint(2, 3)))
            case 1:
                del cells.page[random.randrange(6, len(cells.page))]
        assert cells.at(random.randrange(len(cells.page))).result.ok
    in_order = Cells(cells.folder)
    in_order.run(*(cell.text for cell in cells.page))
    expected = holdings(in_order)[0]
    assert holdings(cells) == (expected, expected), "\n\n".join(cell.text for cell in cells.page)
    assert joined(cells).nodes
    project = export_project(cells.notebook, "project").folder
    script = (project / "main.nf").read_text(encoding="utf-8")
    assert sorted(run_script(script, project).stdout.splitlines()) == expected
