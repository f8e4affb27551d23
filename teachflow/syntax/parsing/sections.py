"""Parses the labelled sections that make up a process or a workflow."""

from collections.abc import Sequence

from teachflow.diagnostics import Span, did_you_mean
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Destructure, Emit
from teachflow.syntax.parsing.cursor import STATEMENT_ENDS
from teachflow.syntax.parsing.statements import StatementParser

Line = n.Stmt | n.Param | Destructure

_WITH_TYPED_NAMES = ("input", "output", "take", "emit", "publish")
_LABELS = ("output", "stage", "topic", "when", "script", "shell", "exec", "stub", "main", "emit", "publish")


class Section(NamedTuple):
    label: str  # '' for the lines before the first label
    span: Span  # of the label
    lines: list[Line]


class SectionParser(StatementParser):
    typed = False

    def sections(self) -> list[Section]:
        found = [Section("", self.span_of(self.token), [])]
        self.separators()
        while self.token.kind not in ("}", "end"):
            if self.at_label() and not self._at_typed_name():
                label = self.take()
                self.section = label.text
                found.append(Section(label.text, self.span_of(label), []))
                self.accept_across_lines(":")
                if self.token.kind in ("}", "end"):
                    self.unexpected()
                continue
            found[-1].lines.append(self._line())
            self.end_statement()
            self.separators()
        self.section = ""
        return found if found[0].lines else found[1:]

    def _at_typed_name(self) -> bool:
        """Whether this is `name: Type`, not a section label. With types on, `output: Path` is."""
        word = self.token.text
        if self.section not in _WITH_TYPED_NAMES or (word in _LABELS and (not self.typed or word == "main")):
            return False
        after = self.past_type(self.index + 2)
        return after is not None and (self.kind_at(after) in STATEMENT_ENDS or self.kind_at(after) == "=")

    def _line(self) -> Line:
        if self.at_label():
            param = self.typed_name()
            return param if self.section in ("input", "take") else self.with_default(param)
        if self.section == "input" and self._at_destructure():
            keyword = self.take()
            self.take()
            fields = self.commas(self.typed_name, ")")
            return Destructure(self.since(keyword.start), keyword.text, fields)
        return self.statement()

    def _at_destructure(self) -> bool:
        closer = self.partner.get(self.index + 1)
        if self.token.text not in ("tuple", "record") or self.peek() != "(" or closer is None:
            return False
        inside = {token.kind for token in self.tokens[self.index + 2 : closer]}
        return "name" in inside and inside <= {"name", "primitive", "newline", ":", ",", ".", "<", ">", "?"}

    def definition_body(self) -> tuple[list[Section], bool]:
        """The sections between braces, and whether they start on a line of their own, as labels must."""
        self.newlines()
        self.expect("{")
        on_new_line = self.token.kind in STATEMENT_ENDS
        sections = self.sections()
        self.expect("}")
        return sections, on_new_line

    def invalid_definition(self, kind: str, span: Span, hint: str, label: str = "") -> None:
        message = f"Invalid {kind} definition -- check for missing or out-of-order section labels"
        self.report("invalid-definition", message, span, hint, name=label)

    def check_order(self, kind: str, span: Span, sections: list[Section], *orders: Sequence[str]) -> bool:
        """Whether the sections follow one of the orders, and none is empty. Reports it if not."""
        labels = [section.label for section in sections]
        known = [label for label in orders[0] if label]
        for index, (label, where, lines) in enumerate(sections):
            seen = labels[: index + 1]
            if label not in orders[0]:
                advice = did_you_mean(label, known) or f"The sections are {_listed(known)}."
                fault = f"is not a section of a {kind}. {advice}"
            elif label in labels[:index]:
                fault = "is given twice."
            elif not any(seen == [each for each in order if each in seen] for order in orders):
                fault = f"is out of place. The order is {_listed(known)}."
            elif not lines:
                fault = "is empty. Fill it in or remove it."
            else:
                continue
            self.invalid_definition(kind, span, f"`{label}:` on line {where.line} {fault}", label)
            return False
        return True

    def emits(self, lines: Sequence[Line], invalid: str, unnamed: str) -> tuple[Emit, ...]:
        """The entries of an `emit:` or a typed `output:`. The strings are the messages for bad ones."""
        found = []
        for line in lines:
            if emit := as_emit(line):
                found.append(emit)
            else:
                self.report(
                    "invalid-output", f"{invalid} -- must be a name, assignment, or expression", line.span
                )
        if len(found) > 1 and any(emit.name is None for emit in found):
            message = f"Every {unnamed} must be assigned to a name when there are multiple {unnamed}s"
            self.report("unnamed-output", message, span_of_all(lines), "Write each as `name = value`.")
        return tuple(found)


def as_emit(line: Line) -> Emit | None:
    match line:
        case n.Param():
            name = n.Name(line.span._replace(end=line.span.start + len(line.name)), line.name)
            return Emit(line.span, line.name, line.default or name, line.type)
        case n.Assign(targets=(n.Name() as target,), op="="):
            return Emit(line.span, target.name, line.value)
        case n.ExprStmt():
            return Emit(line.span, line.expr.name if isinstance(line.expr, n.Name) else None, line.expr)
    return None


def as_param(line: Line) -> n.Param | None:
    if isinstance(line, n.ExprStmt) and isinstance(line.expr, n.Name):
        return n.Param(line.span, line.expr.name)
    return line if isinstance(line, n.Param) else None


def statements_of(lines: Sequence[Line]) -> tuple[n.Stmt, ...]:
    return tuple(line for line in lines if isinstance(line, n.Stmt))


def span_of_all(nodes: Sequence[n.Node]) -> Span:
    return nodes[0].span.to(nodes[-1].span)


def needs_types(what: str, kind: str, plural: str) -> str:
    advice = f"set `nextflow.enable.types = true` to use typed {plural} in this script"
    return f"Typed {what} is not allowed in legacy {kind} -- {advice}"


def _listed(labels: Sequence[str]) -> str:
    return ", ".join(f"`{label}:`" for label in labels)
