"""Items whose shape does not fit the declaration or the closure that takes them."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.coach import ports
from teachflow.coach.code import uses
from teachflow.coach.editing import after, step_options, through, unused_name
from teachflow.coach.flow import line_up
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.scene import Scene
from teachflow.coach.wording import count, shown
from teachflow.dataflow import Channel, Node
from teachflow.diagnostics import Note, Span
from teachflow.diagnostics.notes import Edit
from teachflow.syntax import nodes as n
from teachflow.values import FilePath, Value, as_list, is_list

_LONGEST_TUPLE = 4  # anything longer is more likely a gathered list
_KEEP_SHAPE = ("view", "filter", "unique", "distinct", "take", "first", "dump", "branch", "ifEmpty")


@rule("tuple-shape")
def tuple_shape(scene: Scene) -> Notes:
    step = scene.failed_step
    if step and scene.got_spoilt_items(step):
        return
    for error, span in scene.problems("tuple-shape"):
        line = scene.code.at(span)
        if step and "place" in error.facts:
            members = list(ports.members_of(line)) if isinstance(line, n.Call) else []
            names = [ports.label_of(member) for member in members] or error.facts["input"].split(", ")
            taker = _Taker(f"`{step.name}` declares", names, members, ports.definition_of(step))
            yield _misfit(scene, span, taker, error.facts["value"], step, step.inputs[error.facts["place"]])
    for error, span in scene.problems("closure-arity"):
        closure, args = scene.code.at(span), error.facts["args"]
        if isinstance(closure, n.ClosureExpr) and closure.params and len(args) == 1:
            taker = _Taker("the closure takes", error.facts["params"], closure.params, closure)
            is_direct = step and getattr(step.facts.get("closure"), "span", None) == span
            yield _misfit(scene, span, taker, args[0], step, step.inputs[0] if step and is_direct else None)
    for error, span in scene.problems("invalid-path"):
        yield from _tuple_for_path(scene, error.facts, span)
    for error, span in scene.problems("bad-item"):
        if step and step.name == "groupTuple":
            cause = "`groupTuple` groups by the first element of each tuple, and this item has none."
            advice = "Give each item a key first, with `map { item -> tuple(key, item) }`."
            yield note(
                f"{shown(error.facts['value'])} is not a tuple", cause, span, advice, items=_blamed(scene)
            )


class _Taker:
    """A `tuple` declaration, or a closure's parameters."""

    def __init__(self, takes: str, names: Sequence[str], parts: Sequence[n.Node], code: n.Node) -> None:
        self.takes, self.names, self.parts, self.code = takes, names, parts, code

    def fitted(self, values: Sequence[Value]) -> list[Edit]:
        """Add names for the extra values, or remove spare names that nothing reads."""
        parts, is_closure = self.parts, isinstance(self.code, n.ClosureExpr)
        if not parts:
            return []
        if len(values) > len(parts):
            extra = "".join(f", _extra{number + 1}" for number in range(len(values) - len(parts)))
            return [after(parts[-1].span, extra)] if is_closure else self._interleaved(values)
        declarations = 0 if is_closure else 1  # a tuple's member is itself a use of its name
        if any(len(uses(self.code, name)) > declarations for name in self.names[len(values) :]):
            return []
        if len(values) <= declarations or not all(map(_suits, parts, values)):
            return []
        kept = parts[len(values) - 1].span
        return [Edit(Span(kept.source, kept.end, parts[-1].span.end), "")]

    def _interleaved(self, values: Sequence[Value]) -> list[Edit]:
        """Each declared member takes the next value of its kind."""
        waiting, texts, extras = list(self.parts), [], 0
        for value in values:
            if waiting and _suits(waiting[0], value):
                texts.append(waiting.pop(0).span.text)
            else:
                extras += 1
                texts.append(f"{_qualifier(value)}(extra{extras})")
        return [] if waiting else [Edit(self.parts[0].span.to(self.parts[-1].span), ", ".join(texts))]


def _suits(part: n.Node, value: Value) -> bool:
    return not isinstance(part, n.Call) or (part.name in ("path", "file")) == (_qualifier(value) == "path")


def _qualifier(value: Value) -> str:
    first = next(iter(value), None) if is_list(value) else value
    return "path" if isinstance(first, FilePath) else "val"


def _blamed(scene: Scene) -> list[int]:
    failure = scene.trace.failure
    assert failure
    task = failure.error.diagnostic.facts.get("task")
    return list(task.parents) if task else [] if failure.item is None else [failure.item]


def _misfit(
    scene: Scene, span: Span, taker: _Taker, value: Value, step: Node | None, source: Channel | None
) -> Note:
    values = (
        as_list(value) if is_list(value) else list(value.values()) if isinstance(value, dict) else [value]
    )
    if isinstance(value, dict) and isinstance(taker.code, n.ClosureExpr):
        values = [value]
    maker = next((node for node in line_up(source) if node.name not in _KEEP_SHAPE), None) if source else None
    missing = taker.names[len(values) :]
    cause = "Elements are matched to names by position, and the numbers must agree."
    cause += (
        f" Nothing is left for `{missing[0]}`." if missing else f" No name is left for {shown(values[-1])}."
    )
    advice = "Make the names fit the items, or reshape the items with `map`."
    edits = taker.fitted(values)
    if maker and (special := _known_cause(scene, maker, values, len(taker.names))):
        why, advice, edits = special
        cause += f" {why}"
    has = f"has {count(len(values), 'element')}" if is_list(value) else "is not a tuple"
    return note(
        f"{shown(value)} {has}, but {taker.takes} {len(taker.names)}: `{', '.join(taker.names)}`",
        cause,
        span,
        advice,
        edits,
        items=_blamed(scene),
        nodes=[step] if step else [],
    )


def _known_cause(
    scene: Scene, maker: Node, values: Sequence[Value], wanted: int
) -> tuple[str, str, list[Edit]] | None:
    options = maker.facts.get("options", {})
    if maker.name == "fromFilePairs" and wanted > len(values) and not options.get("flat"):
        why = "`fromFilePairs` puts the files in one list."
        return why, "`flat: true` gives each its own place.", step_options(scene.code, maker, flat="true")
    if maker.name == "join" and options.get("remainder") and None in values:
        why = "With `remainder`, `join` puts a single `null` for the whole missing side."
        return why, "Take the item whole, as in `map { row -> ... }`, and look at its size.", []
    if maker.name == "collect" and scene.is_explained(maker):
        return "It comes from `collect`, as one list.", "Take it with one name, or leave out `collect`.", []
    if maker.name == "combine" and len(values) > wanted and maker.span:
        for place, channel in enumerate(maker.inputs):
            if channel.producer.name in ("collect", "toList", "toSortedList"):
                name = unused_name("all", maker.span)
                why = f"`combine` opened the list from `{channel.producer.name}` into the tuple."
                edits = through(scene.code, maker, place, f"map {{ {name} -> [{name}] }}")
                return why, "Wrap the list in another, so that it stays one element.", edits
    return None


def _tuple_for_path(scene: Scene, facts: dict[str, Value], span: Span) -> Notes:
    """A `path` got something else, out of a tuple that does hold a file."""
    step = scene.failed_step
    declared = step and ports.inputs_of(ports.definition_of(step)).get(facts.get("input", ""))
    if not (step and declared):
        return
    items = [item for item in _blamed(scene) if item in step.inputs[declared.place].items]
    value = scene.trace.value(items[0])
    kinds = list(map(_qualifier, value)) if is_list(value) else []
    if "path" not in kinds:
        return
    if declared.position is None:
        cause = f"`path` takes only files, so it cannot take {shown(facts['value'])}."
        advice, edits = "Declare a `tuple`, or `map` each item to its file.", _widened(step, declared, value)
    elif kinds[declared.position] != "path":
        cause = f"Elements are matched by position, so `{declared.name}` got {shown(facts['value'])}."
        advice, edits = "Put the elements in the same order on both sides.", _reordered(declared, kinds)
    else:
        return
    title = f"{shown(value)} does not fit `{declared.line.span.text}`"
    yield note(title, cause, span, advice, edits, items=items, nodes=[step])


def _widened(process: Node, declared: ports.Input, value: Value) -> list[Edit]:
    kinds = list(map(_qualifier, value))
    if len(kinds) > _LONGEST_TUPLE:
        return []
    key = "meta" if isinstance(value[0], dict) else "id"
    is_taken = bool(uses(ports.definition_of(process), key))
    parts = [f"{kind}({f'extra{at}' if at or is_taken else key})" for at, kind in enumerate(kinds)]
    parts[kinds.index("path")] = ports.bracketed(declared.member)
    return [Edit(declared.line.span, f"tuple {', '.join(parts)}")]


def _reordered(declared: ports.Input, kinds: list[str]) -> list[Edit]:
    members = ports.members_of(declared.line)
    if sorted(kinds) != sorted(member.name for member in members):
        return []
    waiting = {kind: [member for member in members if member.name == kind] for kind in kinds}
    return [Edit(old.span, waiting[kind].pop(0).span.text) for old, kind in zip(members, kinds, strict=True)]
