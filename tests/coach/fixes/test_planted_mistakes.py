"""Plants one mistake at a time in the course's solutions. A fix must give the solution back, or be absent.

PLANTED_SEEDS=200 plants that many in each solution, and `-s` shows how many of each kind were mended.
"""

import os
import random
import re
from collections import Counter

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import edited
from teachflow.coach.fixes.repair.judging import meaning
from teachflow.course.course import Course
from teachflow.course.marking.script import assemble
from teachflow.course.marking.trial import Trial
from teachflow.diagnostics import ScriptError, Source
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import check

SEEDS = int(os.environ.get("PLANTED_SEEDS", "5"))
SIGNS = (",", ":", ".", "=", "->", "(", ")", "[", "]", "{", "}")
SWAPS = {
    "->": ["=>", "<-"],
    "=": ["<-", ":", ":="],
    ":": ["=", ";"],
    ",": [";"],
    ")": ["]", "}"],
    "]": [")"],
    "}": [")"],
    "==": ["=", "==="],
    "true": ["True", "TRUE"],
    "false": ["False"],
    "&&": ["and"],
}


def mistakes_for(token, is_used_again, chance):
    """Each kind of mistake that suits the token, with what would be typed for it."""
    text = token.text
    if token.kind in SIGNS:
        yield "left out", " " * (text in ",:=")
        yield from [("doubled", text * 2)] * (text in ",.)]}")
    if text in SWAPS and token.kind != "text":
        yield "swapped", chance.choice(SWAPS[text])
    if token.kind == "string" and re.fullmatch(r"'[^'\n]+'", text):
        yield "quote", chance.choice([text[1:], text[:-1], text[:-1] + '"', f"\u2018{text[1:-1]}\u2019"])
        yield from [("unquoted", text[1:-1])] * any(map(str.isalpha, text))
    if token.kind == "name" and is_used_again and len(text) > 3:
        at = chance.randrange(1, len(text) - 1)
        yield "case", text[0].swapcase() + text[1:]
        yield (
            "typo",
            chance.choice([text[:at] + text[at + 1 :], text[:at] + text[at + 1] + text[at] + text[at + 2 :]]),
        )


def planted(solution, seed):
    chance, tokens = random.Random(seed), TokenList(Source("", solution))
    seen, found = set(), {}
    for at in range(len(tokens)):
        token = tokens[at]
        # Where a name is first given, any spelling of it is right.
        for kind, typed in mistakes_for(token, token.text in seen or tokens[at - 1].kind == ".", chance):
            found.setdefault(kind, []).append((token, typed))
        seen.add(token.text)
    kind = chance.choice(sorted(found))
    token, typed = chance.choice(found[kind])
    renamed = (rf"\b{typed}\b", token.text) if kind in ("case", "typo") else ("^", "")
    return kind, solution[: token.start] + typed + solution[token.end :], renamed


def starts_tasks(text, fixture, folder):
    try:
        [main, *modules] = check(assemble(Source("cell", text), fixture), RunOptions(folder))
    except ScriptError:
        return False
    return bool(modules) or any(type(each).__name__ == "ProcessDef" for each in main.script.declarations)


def test_a_fix_gives_back_the_right_program():
    lessons = Course.built_in().lessons
    exercises = [lesson.exercise(name) for lesson in lessons for name in lesson.exercise_ids]
    tried, mended, wrong = Counter(), Counter(), []
    for exercise in (each for each in exercises if not each.answer_file):
        fixture, solution = exercise.cases[0], exercise.solution
        right = meaning(assemble(Source("cell", solution), fixture))
        folder = Trial(Source("cell", "("), fixture)  # it has the modules
        for seed in range(SEEDS):
            kind, text, renamed = planted(solution, f"{exercise.id} {seed}")
            if starts_tasks(text, fixture, folder.folder):
                continue
            trial = Trial(Source("cell", text), fixture)
            fixes = [edited(trial.answer, note.edits) for note in trial.notes if note.edits]
            tried[kind] += bool(trial.error)
            mended[kind] += bool(trial.error and fixes)
            wrong += [
                f"{exercise.id}:\n{differences(text, solution)}\n-> {differences(fix.text, solution)}"
                for fix in fixes
                if right
                not in (
                    meaning(assemble(Source("cell", each), fixture))
                    for each in (fix.text, re.sub(*renamed, fix.text))
                )  # one new name throughout is as right
            ]
    print(*(f"{kind}: {mended[kind]} of {tried[kind]}" for kind in sorted(tried)), sep="\n")
    assert not wrong, "\n\n".join(wrong)
    assert mended.total() > tried.total() / 2 > 100


def differences(text, solution):
    return "\n".join(line for line in text.splitlines() if line not in solution.splitlines())
