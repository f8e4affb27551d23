"""Where the directives of one process call, and the params that its script reads, came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from teachflow.dataflow.origins import Origin, Origins
from teachflow.interpreter.process.declarations import calls_in
from teachflow.interpreter.process.directives import Directives
from teachflow.syntax.declarations import ProcessDef


def origins_for(
    definition: ProcessDef,
    directives: Directives,
    selectors: Sequence[str],
    mentions: Iterable[str],
    known: Origins,
) -> dict[str, list[Origin]]:
    """By name, such as `cpus`, `ext.args` or `params.genome`. The last of each list counts."""
    own = list(_own(definition))
    found: dict[str, list[Origin]] = {}
    for origin in (
        *(each for each in own if each.name in directives.outranked),
        *known.for_processes(),
        *(each for each in own if each.name not in directives.outranked),
        *(each for selector in selectors for each in known.for_processes(selector)),
    ):
        found.setdefault(origin.name, []).append(origin)
    for name in mentions:
        if name.startswith("params.") and (origins := known.of(path := tuple(name.split(".")[:2]))):
            found[".".join(path)] = origins
    return found


def _own(definition: ProcessDef) -> Iterator[Origin]:
    """Several `publishDir` or `label` lines add up, and so make one origin."""
    found: dict[str, Origin] = {}
    for call in calls_in(definition.directives):
        if call.name == "ext":
            for entry in call.named:
                path = ("process", "ext", entry.key.span.text.strip("'\""))
                yield Origin(path, None, call.span, written=entry.value.span.text)
            continue
        written = ", ".join(each.span.text for each in (*call.args, *call.named))
        if earlier := found.get(call.name):
            found[call.name] = earlier._replace(written=f"{earlier.written}; {written}")
        else:
            found[call.name] = Origin(("process", call.name), None, call.span, written=written)
    yield from found.values()
