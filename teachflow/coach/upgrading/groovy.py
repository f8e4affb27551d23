"""Groovy's smaller forms that the strict syntax has dropped. All work on code that does not parse."""

from __future__ import annotations

import re

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import margin_of, removal
from teachflow.coach.upgrading.rewrite import Rewrite, Rewrites, body_after, replacing, variable_uses
from teachflow.diagnostics import Edit, Span
from teachflow.syntax.parsing.lexer import VALUE_ENDS

_PLACEHOLDER = r"\$\{(?:[^{}]|\{[^{}]*\})*\}"
_SLASHY = re.compile(rf"/((?:{_PLACEHOLDER}|\\/|[^/])+)/")
_DOLLAR_SLASHY = re.compile(rf"\$/((?:{_PLACEHOLDER}|\$[$/]|(?s:.))*?)/\$")


def slashy_strings(code: TokenList) -> Rewrites:
    text = code.source.text
    for at in range(len(code)):
        if code[at].kind == "/" and code[at - 1].kind not in VALUE_ENDS:
            found, escapes = _SLASHY.match(text, code[at].start), r"\\/"
        elif code[at].kind == "name" and code[at].text == "$":
            found, escapes = _DOLLAR_SLASHY.match(text, code[at].start), r"\$[$/]"
        else:
            continue
        if found and (code[at].text == "$" or re.search(r"\$[^\W\d]|\$\{", found[1])):
            quotes = '"""' if "\n" in found[1] else '"'
            inside = re.sub(rf'({_PLACEHOLDER}|\$[^\W\d])|{escapes}|[\\"$]', _escaped, found[1])
            span = Span(code.source, *found.span())
            yield replacing(span, quotes + inside + quotes, "Put a slashy string in double quotes.")
            return  # the tokens after it are not what they seem


def _escaped(found: re.Match[str]) -> str:
    character = found[0][-1]
    return found[1] or (character if character == "/" else f"\\{character}")


def imports(code: TokenList) -> Rewrites:
    for at in filter(code.starts_statement, code.search("import")):
        span = code.span(at, stop := code.find(at, *LINE_ENDS))
        named = re.fullmatch(r"import\s+(?:static\s+)?((?:\w+\.)+(\w+))(?:\s+as\s+(\w+))?", span.text)
        if not named:
            yield Rewrite(span, "The `import` does not say which classes it brings.", is_statement=False)
            continue
        uses = (Edit(code.span(use), named[1]) for use in variable_uses(code, named[3] or named[2], stop))
        gap = span._replace(end=code[stop].end + 1) if code.text(stop, stop + 2) == "\n\n" else span
        first = Edit(gap, "") if gap != span and not span.start else removal(span)
        yield Rewrite(span, f"Wrote `{named[1]}` in full, in place of its `import`.", [first, *uses])


def increments(code: TokenList) -> Rewrites:
    for at in (at for at in code.search("+ -") if code.text(at, at + 2) in ("++", "--")):
        span, start = code.span(at, at + 2), at
        while code[start - 1].kind in ("name", ".", "]"):
            start = code.opener.get(start - 1, start - 1)
        stop = at + 2 if start < at else code.find(at, *LINE_ENDS)
        target = code.text(start, at) or code.text(at + 2, stop)
        stands_alone = code.starts_statement(start) or code[start - 1].kind in (")", "else")
        is_value = _gives_a_value(code, code.past_newlines(stop))
        if stands_alone and code[stop].kind in (*LINE_ENDS, "}", "end") and not is_value:
            edit = Edit(code.span(start, stop), f"{target} {code[at].text}= 1")
            yield Rewrite(span, f"Replaced `{span.text}` with `{code[at].text}= 1`.", [edit])
        else:
            reason = f"The value of `{span.text}` is used, so it needs two lines."
            yield Rewrite(span, reason, is_statement=False)


def _gives_a_value(code: TokenList, closer: int) -> bool:
    """Whether it ends a closure whose result may be used."""
    owner = code[code.opener.get(closer, 0) - 1]
    is_for_effect = owner.text.startswith(("each", "times", "subscribe", "upto", "workflow"))
    return code[closer].kind == "}" and owner.kind not in (")", "else", "try") and not is_for_effect


def spreads(code: TokenList) -> Rewrites:
    for star in code.search("*"):
        previous = star - 1 - (code[star - 1].kind == "newline")
        if code[previous].kind not in ("[", "(", ","):
            continue
        opener = code.bracket_around(star)
        if code[opener].kind != "[":
            yield Rewrite(
                code.span(star), "A spread among arguments needs each one named.", is_statement=False
            )
            continue
        terms = []
        for start, stop in code.split(opener + 1, code.partner[opener], ",", "newline"):
            if code[start].kind == "*":
                terms.append(code.operand(start + 1 + (code[start + 1].kind == ":"), stop))
            else:
                terms.append(f"[{code.text(start, stop)}]")
        if len(terms) == 1:  # still a copy
            terms.insert(0, "[:]" if code[star + 1].kind == ":" else "[]")
        text, stop = " + ".join(terms), code.partner[opener] + 1
        is_whole = code[opener - 1].kind in ("(", ",", "=", "->", "{", ":", "return", "end", *LINE_ENDS)
        is_whole &= code[stop].kind in (")", ",", "]", "}", "end", *LINE_ENDS)
        edit = Edit(code.span(opener, stop), text if is_whole else f"({text})")
        yield Rewrite(code.span(star), "Replaced a spread with `+`.", [edit])


def lambdas(code: TokenList) -> Rewrites:
    for at in code.search("(", "NAME", "->"):
        closer = code.partner[at]
        is_block = code[at + 3].kind == "{" and code.partner.get(at + 3) == closer - 1
        closure = f" {{ {code[at + 1].text} -> {code.text(at + 3 + is_block, closer - is_block)} }}"
        yield replacing(code.span(at, closer + 1), closure, "Made a lambda a closure.")


def casts(code: TokenList) -> Rewrites:
    for at in code.search("(", "NAME PRIMITIVE", ")", "NAME"):
        is_type = code[at + 1].kind == "primitive" or re.fullmatch(r"[A-Z]\w*[a-z]\w*", code[at + 1].text)
        if is_type and code[at - 1].kind not in ("name", "if"):
            stop = at + 4
            while code[stop].kind in (".", "?.", "(", "[", "{"):
                stop = code.partner.get(stop, stop + 1) + 1
            cast = f"({code.text(at + 3, stop)} as {code[at + 1].text})"
            yield replacing(code.span(at, stop), cast, "Wrote a cast with `as`.")


def declarations(code: TokenList) -> Rewrites:
    for at in filter(code.starts_statement, code.search("final def class")):
        span, comma = code.span(at), code.find(at, ",", *LINE_ENDS)
        if code.matches(at, "final", "NAME def PRIMITIVE"):
            edit = Edit(span._replace(end=code[at + 1].start), "def " * (code[at + 2].kind == "="))
            yield Rewrite(span, "Left out `final`.", [edit])
        elif code.matches(at, "def", "NAME", "= ,") and code[comma].kind == ",":
            gap = code.span(comma)._replace(end=code[code.past_newlines(comma + 1)].start)
            yield Rewrite(span, "Gave each variable its own `def`.", [Edit(gap, f"\n{margin_of(span)}def ")])
        elif code.matches(at, "class", "NAME"):
            whole = code.span(at, body_after(code, code.find(at, "{"))[1])
            reason = f"The class `{code[at + 1].text}` must become functions or a record, or move to `lib/`."
            yield Rewrite(whole, reason, is_statement=False)


def trailing_dots(code: TokenList) -> Rewrites:
    for at in code.search(".", "NEWLINE"):
        name = code.span(code.past_newlines(at + 1))
        edits = [Edit(code.span(at), ""), Edit(name, f".{name.text}")]
        yield Rewrite(code.span(at), "Moved a dot to the start of the next line.", edits)
