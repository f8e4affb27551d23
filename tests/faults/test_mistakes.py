"""The course's own cells, mistyped as a beginner might."""

import random
import re

from support.faults import assert_no_fault_of_ours
from support.kernel import started_kernel
from support.lessons import COURSE, LESSONS, set_out

from teachflow.course.authoring.build import lesson_cells

MAGICS = ["%%process", "%%channel", "%%workflow", "%%params", "%%output", "%%config", "%channel", "%%chanel"]
STRAYS = [*"(){}[]'\"$.,:;=|\\#“", "->", "def ", "it", "null", "\n", "\u00a0"]


def mistyped(text, chance):
    parts = re.findall(r"%%\w+|\w+|\s+|.", text)
    place = chance.choice([at for at, part in enumerate(parts) if not part.isspace()])
    word = parts[place]
    match chance.randrange(7):
        case 0:
            parts[place] = ""
        case 1:
            cut = chance.randrange(len(word))
            parts[place] = word[:cut] + word[cut + 1 :] if chance.random() < 0.7 else word.swapcase()
        case 2:
            parts[place] = chance.choice(STRAYS) + word
        case 3:
            parts[place] = chance.choice(parts)
        case 4:
            parts[0] = chance.choice(["", *MAGICS]) + ("" if word.startswith("%%") else " ")
        case 5:
            lines = text.splitlines(keepends=True)
            del lines[chance.randrange(len(lines))]
            return "".join(lines)
        case _:
            marks = [at for at, part in enumerate(parts) if part in "(){}[]'\""]
            parts[chance.choice(marks or [place])] = ""
    return "".join(parts)


def holdings(kernel):
    book = "get_ipython().teachflow.notebook"
    held = f"[*{book}.scope.library.definitions.items(), *{book}.scope.variables.items()]"
    return kernel.python(f"[(name, id(each)) for name, each in {held}]")


def mistype_lesson(lesson, folder, seed, tries):
    """Gives how many cells failed. No `!` command is mistyped, since it could do anything."""
    chance, failed = random.Random(seed), 0
    with started_kernel(set_out(lesson, folder).parent) as kernel:
        for cell in lesson_cells(COURSE, lesson):
            if not cell.is_code or cell.text.startswith(("%quiz", "%%exercise", "!")):
                continue
            before = holdings(kernel)
            for _ in range(0 if re.search(r"^(!|%%python|%%bash)", cell.text, re.MULTILINE) else tries):
                text = mistyped(cell.text, chance)
                reply = kernel.attempt(text)
                assert_no_fault_of_ours(reply, text)
                if reply.error and "%%workflow" not in text:
                    assert holdings(kernel) == before, text
                else:
                    before = holdings(kernel)
                failed += bool(reply.error)
            kernel.attempt(cell.text)
    return failed


def test_a_mistyped_cell_gets_no_traceback_and_loses_nothing(tmp_path):
    [lesson] = [each for each in LESSONS if each.name.endswith("hello_channels")]
    assert mistype_lesson(lesson, tmp_path, seed=1, tries=4) > 30
