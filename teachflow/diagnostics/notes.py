"""A note explains a surprise. It never changes a result."""

from teachflow.diagnostics.source import Span
from teachflow.support.named_tuples import NamedTuple


class Edit(NamedTuple):
    """`text` takes the place of `span`."""

    span: Span
    text: str


class Note(NamedTuple):
    code: str
    title: str  # one line: what happened, naming the actual items
    cause: str  # why, in plain words; `backticks` mark code
    span: Span | None = None
    advice: str = ""  # the sentence that introduces the fix
    fix: str = ""  # Nextflow code
    items: tuple[int, ...] = ()  # ids in the trace
    nodes: tuple[int, ...] = ()
    repeats: int = 1
    edits: tuple[Edit, ...] = ()  # the changes to the learner's code that `fix` shows
    more: str = ""  # the rest of the explanation, which a view folds away

    def render(self, *, place: bool = True, more: bool = False) -> str:
        """Without `place`, the file and line are left to the title. `more` adds what a view folds away."""
        from textwrap import indent  # slow to import, and a clean run has no note

        times = f" ({self.repeats:,} times)" if self.repeats > 1 else ""
        body = [
            str(self.span) if self.span and place else "",
            self.span.excerpt() if self.span else "",
            self.cause,
            self.advice,
            indent(self.fix, "    "),
            self.more if more else "",
            f"More: `teachflow lint --explain {self.code}`, or docs/notes.md#{self.code}",
        ]
        return f"note[{self.code}] {self.title}{times}\n" + indent("\n".join(filter(None, body)), "  ")
