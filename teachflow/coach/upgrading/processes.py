"""Old ways to write a process."""

from __future__ import annotations

from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import covers
from teachflow.coach.fixes.edits import line_above, removal, wrap
from teachflow.coach.upgrading.dsl1 import whole_script
from teachflow.coach.upgrading.rewrite import OldFile, Rewrite, Rewrites
from teachflow.diagnostics import Edit
from teachflow.syntax import free_names
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef

_READ_ONCE = ("publishDir", "module", "ext")  # the others are read for each task, with or without a closure


def dsl1(file: OldFile) -> Rewrites:
    for _, span in file.problems("dsl1"):
        if edits := whole_script(file.code):
            yield Rewrite(span, "Rewrote a DSL1 script, with a workflow that calls its processes.", edits)
        return


def script_labels(file: OldFile) -> Rewrites:
    code = file.code
    for _, span in file.problems("missing-script"):
        brace = code.bracket_around(code.index_at(span), "{")
        if brace < 0 or not span.text.startswith(("'", '"', "template", "if")):
            continue
        # Code between the last declaration and the string belongs to the script too.
        starts = [start for start, _ in code.statements(brace + 1) if code[start].start <= span.start]
        while len(starts) > 1 and (code[starts[-2]].kind == "def" or code[starts[-2] + 1].kind == "="):
            starts.pop()
        yield Rewrite(span, "Added the `script:` label.", [line_above(code.span(starts[-1]), "script:")])


def old_names(file: OldFile) -> Rewrites:
    for name, span in file.problems("unknown-directive", "feature-flag"):
        if name == "echo":
            word = span._replace(end=span.start + len(name))
            yield Rewrite(span, "Renamed the directive `echo` to `debug`.", [Edit(word, "debug")])
        elif name == "nextflow.preview.dsl":
            yield Rewrite(span, f"Left out `{name}`, since DSL2 is the only syntax.", [removal(span)])


def env_names(file: OldFile) -> Rewrites:
    for name, span in file.problems("undefined-name"):
        site = file.tree.at(span)
        call, process = site and file.tree.parent(site), file.tree.enclosing(site, ProcessDef)
        declarations = (*process.inputs, *process.outputs) if process else ()
        is_declared = any(covers(line.span, span) for line in declarations)
        if is_declared and isinstance(call, n.Call) and call.name == "env":
            yield Rewrite(span, f"Quoted the name in `env {name}`.", [Edit(span, f"'{name}'")])


def dynamic_directives(file: OldFile) -> Rewrites:
    for process in (each for each in file.tree.all(ProcessDef) if not each.typed):
        for line in ports.directives(process, *_READ_ONCE):
            per_task = {"task", *ports.inputs_of(process)}
            for value in (*line.args, *(entry.value for entry in line.named)):
                if not isinstance(value, n.ClosureExpr) and per_task & free_names(value):
                    edits = wrap(value.span, "{ ", " }")
                    yield Rewrite(value.span, f"Put a value of `{line.name}` in a closure.", edits)
