import runpy
import subprocess
import sys

import matplotlib.pyplot as plt
import pytest
from support.lessons import COURSE

FOLDER = COURSE.lesson("zipf").folder


def test_an_apostrophe_inside_a_word_is_part_of_it(tmp_path):
    book = tmp_path / "book.txt"
    book.write_text("It's 'here', it\u2019s \u2018here\u2019. IT'S", encoding="utf-8")
    command = [sys.executable, FOLDER / "bin/count_words.py", book]
    assert subprocess.check_output(command, encoding="utf-8") == "it's 3\nhere 2\n"


@pytest.fixture
def axes(tmp_path, monkeypatch):
    """The plot of a long book, and of short ones that sort after it."""
    books = {"A long one": "a 60\nb 30\nc 20\nd 15\n", "_intro": "a 2\nb 1\n", "cost $_$": "a 1\n"}
    for name, counts in books.items():
        (tmp_path / f"{name}.counts").write_text(counts, encoding="utf-8")
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    runpy.run_path(FOLDER / "zipf_plot.py")["draw"](tmp_path.glob("*.counts"))
    yield plt.gca()
    plt.close()


def test_the_law_spans_the_longest_book_and_every_book_starts_on_it(axes):
    *books, law = axes.lines
    assert law.get_xydata().tolist() == [[1, 1], [4, 0.25]]
    assert [book.get_ydata()[0] for book in books] == [1, 1, 1]


def test_the_legend_names_every_book(axes):
    names = [text.get_text().strip() for text in axes.get_legend().get_texts()]
    assert names == ["A long one", "_intro", r"cost \$_\$", "Zipf's law"]
