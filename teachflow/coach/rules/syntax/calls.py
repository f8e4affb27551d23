"""Processes that are called in the wrong place, too often, or with the wrong arguments."""

from __future__ import annotations

from textwrap import indent

from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import closure_names, covers, inside, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, line_start, operand, wrap
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.upgrading.top_level import top_level_statements
from teachflow.coach.wording import names
from teachflow.dataflow import Bundle, Channel
from teachflow.dataflow.error_details import CalledTwice
from teachflow.diagnostics import Edit, Span
from teachflow.support.wording import listed, one_line, plural
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import IncludeName, ProcessDef, Script, WorkflowDef
from teachflow.syntax.error_details import ArgumentCount, CallInClosure
from teachflow.values.model.error_details import receiver_of


@rule("process-reused")
def process_reused(context: RuleContext) -> Notes:
    for error, span in context.problems("process-reused"):
        calls = error.details_as(CalledTwice)
        name, first, scope = error.name, calls.first, calls.scope
        cause = "A call makes one step of the graph, and each step needs a name of its own."
        if first == span and not scope:
            advice = "Call it once, with a channel that holds all the items: `channel.fromList(...)`."
            cause = f"A loop calls it once in each turn, but a process can be called only once. {cause}"
            yield note(f"`{name}` is called again and again", cause, span, advice)
            continue
        if first == span:  # the process is inside a workflow, and that was called twice
            name = scope[-1]
        sites = [site for site in _calls_of(context, name) if first == span or site.start >= span.start]
        sites = sites[1:] if first == span else [site for site in sites if site.source is span.source]
        yield note(
            f"`{name}` is called twice"
            + ("" if first == span else f", on lines {first.line} and {span.line}"),
            cause,
            span,
            "Give each further call a name of its own, or `mix` the inputs and call it once.",
            _aliased(context, name, sites),
        )


def _calls_of(context: RuleContext, name: str) -> list[Span]:
    spans = [each.span for each in context.code.piped() if each.span.text == name]
    spans += [call.name_span for call in context.code.all(n.Call) if call.name == name and not call.receiver]
    return sorted(spans, key=lambda span: span.start)


def _aliased(context: RuleContext, name: str, sites: list[Span]) -> list[Edit]:
    workflow = context.code.around(sites[0], WorkflowDef) if sites else None
    if workflow is None:
        return []
    aliases = {
        site: f"{name}_{number}" for number, site in enumerate(sites, 2) if covers(workflow.span, site)
    }
    edits = [Edit(site, alias) for site, alias in aliases.items()]
    ends = {alias: call.span.end for site, alias in aliases.items() if (call := context.code.at(site))}
    for mention in (each.span for each in uses(workflow, name) if each.span not in aliases):
        if earlier := [alias for alias, end in ends.items() if end <= mention.start]:
            edits.append(Edit(mention, earlier[-1]))  # `NAME.out` means the latest call
    for entry in context.code.all(IncludeName):
        if entry.alias == name and entry.span.source is sites[0].source:
            return [after(entry.span, "".join(f"; {entry.name} as {alias}" for alias in ends)), *edits]
    definition = context.code.processes().get(name)
    if definition and not definition.typed and workflow.span.text.startswith("workflow"):
        return [before(workflow.span, "".join(_wrapper(definition, alias) for alias in ends)), *edits]
    return []


def _wrapper(process: ProcessDef, alias: str) -> str:
    """A named workflow that calls the process. It stands in for an alias, which only `include` can give."""
    takes = [f"input{place + 1}" for place in range(len(process.inputs))]
    labels = enumerate(ports.output_labels(process, "emit"))
    emits = [f"{label or f'output{place + 1}'} = {process.name}.out[{place}]" for place, label in labels]
    sections = {"take": takes, "main": [f"{process.name}({', '.join(takes)})"], "emit": emits}
    body = "\n".join(line for label, lines in sections.items() if lines for line in (f"{label}:", *lines))
    return f"workflow {alias} {{\n{indent(body, '    ')}\n}}\n\n"


@rule("call-in-closure")
def call_in_closure(context: RuleContext) -> Notes:
    for error, span in context.problems("call-in-closure"):
        if (kind := error.details_as(CallInClosure).kind) != "operator":
            yield note(
                f"`{error.name}` is called for each item, but it needs the whole channel",
                f"A {kind} is called only once, and then it runs by itself for every item.",
                span,
                "Pass it the channel.",
                _called_once(context, span),
            )


def _called_once(context: RuleContext, span: Span) -> list[Edit]:
    """`items.each { x -> P(x) }` becomes `P(channel.fromList(items))`."""
    call, closure = context.code.call_at(span), context.code.around(span, n.ClosureExpr)
    loop = closure and context.code.parent(closure)
    if not (call and closure and isinstance(loop, n.Call) and loop.receiver):
        return []
    (item, *others), given = closure_names(closure), [arg.span.text for arg in call.args]
    if others or item not in given or [each.span for each in closure.body] != [call.span]:
        return []
    is_list = loop.name in ("each", "collect")
    feed = f"channel.fromList({loop.receiver.span.text})" if is_list else operand(loop.receiver)
    return [Edit(loop.span, f"{call.name}({', '.join(feed if arg == item else arg for arg in given)})")]


@rule("argument-count")
def argument_count(context: RuleContext) -> Notes:
    for error, span in context.problems("argument-count"):
        counts = error.details_as(ArgumentCount)
        name, expected, given = error.name, counts.expected, counts.given
        definition = counts.definition or context.code.processes().get(name)
        if not definition or definition.typed or context.has_note("missing-label"):
            continue
        lines = ports.lines_of(definition.inputs)
        declared = f": {listed(f'`{line.span.text}`' for line in lines)}" if lines else ""
        cause = "Each line under `input:` takes one channel, also a `tuple` line."
        advice, edits = "Pass one argument for each line.", []
        if given == 1 and expected > 1 and all(line.name in ("val", "path") for line in lines):
            advice = "Pass one argument for each line, or declare a `tuple` if the channel holds tuples."
        if given == 1 and len(lines) > 1 and _makes_tuples(context, span, len(lines)):
            edits = [Edit(lines[0].span.to(lines[-1].span), ports.as_tuple(lines))]
        elif counts.definition and given > expected:
            cause = "A process with several outputs gives that many arguments."
            advice = "Pick the output that you mean, as in `NAME.out[0]`, or by its `emit:` name."
        title = f"`{name}` got {plural(given, 'argument')}, and declares {plural(expected, 'input')}"
        yield note(title + declared, cause, span, advice, edits)


def _makes_tuples(context: RuleContext, call: Span, size: int) -> bool:
    """Whether the code above the call writes out tuples of this size."""
    made = [each.span for each in context.code.all(n.ListExpr) if len(each.items) == size]
    tuples = (each for each in context.code.all(n.Call) if each.name == "tuple" and len(each.args) == size)
    made += [each.span for each in tuples if not context.code.enclosing(each, ProcessDef)]
    return any(span.start < call.end for span in made)


@rule("each-input")
def each_input(context: RuleContext) -> Notes:
    for process in context.code.all(ProcessDef):
        for line in (each for each in ports.lines_of(process.inputs) if each.name == "each"):
            member = ports.members_of(line)[0]
            if member.name == "tuple":
                advice = "Make every pair with `combine` first, and take the result as one `tuple`."
                cause = "It repeats only single values or files."
                yield note("`each` cannot take a tuple", cause, member.span, advice)
            elif member.name == "val" and member.args:
                name = ports.label_of(member)
                yield note(
                    f"`{line.span.text}` does not give the script a `{name}`",
                    "After `each`, a value has only its name, with no `val`.",
                    member.span,
                    f"Write `each {name}`.",
                    [Edit(line.span, f"each {name}")],
                )


@rule("read-too-early")
def directive_too_early(context: RuleContext) -> Notes:
    for error, span in context.problems("no-such-variable"):
        name, definition = error.name, context.code.around(span, ProcessDef)
        for line in ports.lines_of(definition.directives) if definition else ():
            for argument in (each for each in line.args if covers(each.span, span)):
                yield note(
                    f"`{line.name}` reads `{name}` before any task exists",
                    f"A directive is read once, before the tasks start, and `{name}` exists only in a task.",
                    span,
                    "Put it in a closure, which is read again for each task.",
                    wrap(argument.span, "{ ", " }"),
                )


@rule("mixed-statements", one_per_file=True)
def mixed_statements(context: RuleContext) -> Notes:
    if context.has_note("dsl1", "loop", "switch", "import"):
        return
    for _, span in context.problems("mixed-statements"):
        script = context.code.around(span, Script)
        yield note(
            "Statements stand outside any workflow",
            "Once a script has a process, a function or a param, its top level may hold only declarations."
            " Older versions of Nextflow allowed more.",
            span,
            "Move them into the entry workflow. A value that a process needs becomes an input, or a param.",
            top_level_statements(script).edits if script and script.statements else [],
        )


@rule("output-name")
def output_name(context: RuleContext) -> Notes:
    for error, span in context.problems("undefined-name"):
        name, site = error.name, context.code.at(span)
        workflow = context.code.enclosing(site, WorkflowDef)
        if not (isinstance(site, n.Name) and workflow) or context.code.enclosing(site, n.ClosureExpr):
            continue
        if line_start(span).endswith("."):  # a doubled dot, which reads as a range
            continue
        called = {call.name for call in inside(workflow, n.Call) if not call.receiver}
        processes = (each for each in context.code.all(ProcessDef) if each.name in called)
        owners = [each.name for each in processes if name in ports.output_labels(each, "emit")]
        if owners:
            yield note(
                f"`{name}` is an output of {names(owners)}, and not a variable",
                "`emit:` names an output of its process, but makes no variable in the workflow.",
                span,
                "Reach it through the process, after the call.",
                [Edit(span, f"{owners[0]}.out.{name}")] if len(owners) == 1 else [],
            )


@rule("output-name", needs_fix=True)
def out_misplaced(context: RuleContext) -> Notes:
    """`.out` belongs after the name of a process, and nowhere else."""
    error = context.first_error
    if not (error and error.span and context.compiles) or context.trace.tasks:
        return
    site = context.code.at(error.span)
    is_on_channel = isinstance(receiver_of(error), Bundle | Channel)
    if error.name == "out" and is_on_channel and isinstance(site, n.Property):
        cause = f"`{one_line(site.receiver.span.text)}` is already the output of a call."
        extra = site.span._replace(start=site.receiver.span.end)
        yield note("`.out` is one too many", cause, extra, "Leave it out.", [Edit(extra, "")])
    called = {name for step in context.processes for name in step.qualified_name.split(":")}
    for name in inside(context.code.enclosing(site, n.Stmt) or site, n.Name) if site else ():
        parent = context.code.parent(name)
        if name.name in called and isinstance(parent, n.Call | n.Property) and parent.name != "out":
            cause = "Its name alone is the process itself, and `.out` is what it made."
            edits = [after(name.span, ".out")]
            yield note(f"`{name.name}` is not a channel", cause, name.span, "Add `.out`.", edits)
