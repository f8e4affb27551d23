import time

import pytest

from teachflow import values as v
from teachflow.values.java import globs


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("*.fq", "a b.fq", "d/a.fq"),
        ("**.fq", "d/e/a.fq", "a.fa"),
        ("**/*.fq", "d/a.fq", "a.fq"),
        ("s?_{1,2}.fq", "sa_2.fq", "sa_3.fq"),
        ("[!a-c].fq", "d.fq", "b.fq"),
        ("a[!x]b", "a-b", "a/b"),
        ("{*.fq,d/*}", "d/x", "x"),
        (r"a\*(1)+", "a*(1)+", "ab(1)+"),
    ],
)
def test_matching(pattern, matching, other):
    matches = globs.glob_matcher(pattern)
    assert (matches(matching), matches(other)) == (True, False)


def test_what_counts_as_a_pattern():
    assert all(map(globs.is_glob, ["*.fq", "a?", "a{1,2}", "a[12]"]))
    assert not any(map(globs.is_glob, ["a.fq", "a{1}", "a[", r"a\*"]))


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "run [1]"
    for name in ("b.txt", "a.txt", ".c.txt", "d/e.txt", ".git/f.txt", "d/g/h.txt"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return root


@pytest.mark.parametrize(
    ("pattern", "options", "names"),
    [
        ("*.txt", {}, "a.txt b.txt"),
        (".*", {}, ".c.txt"),
        ("*.txt", {"hidden": True}, ".c.txt a.txt b.txt"),
        ("**/*.txt", {}, ".git/f.txt d/e.txt d/g/h.txt"),
        ("**.txt", {"max_depth": 0}, "a.txt b.txt"),
        ("d/*", {"type": "any"}, "d/e.txt d/g"),
        ("*", {"type": "dir"}, "d"),
        ("none/*", {}, ""),
    ],
)
def test_finding(folder, pattern, options, names):
    with v.activate(v.RuntimeContext(folder)):
        assert globs.find_files(pattern, **options) == [v.FilePath(folder / name) for name in names.split()]


def test_a_loop_of_links_is_reported_and_a_dangling_link_skipped(folder):
    (folder / "d/back").symlink_to(folder / "d")
    (folder / "d/gone.txt").symlink_to("nowhere")
    warnings = []
    with v.activate(v.RuntimeContext(warn=warnings.append)):
        found = globs.find_files("d/**.txt", folder, relative=True)
    assert v.show(found) == "[e.txt, g/h.txt]"
    assert "Circular file path" in warnings[0]


@pytest.mark.parametrize(
    "pattern", ["a*", "*.txt", "?.t{xt,sv}", "{a,d/e}.txt", "d*/e*", "[ab].txt", "*d**h.txt"]
)
def test_a_search_gives_what_the_pattern_matches(folder, pattern):
    every = [file.text for file in globs.find_files("**", folder, relative=True)]
    found = [file.text for file in globs.find_files(pattern, folder, relative=True)]
    assert found and found == list(filter(globs.glob_matcher(pattern), every))


def test_a_new_file_is_found_in_a_folder_that_was_listed_before(folder):
    time.sleep(0.1)  # so that the listing is kept
    assert len(globs.find_files("*.txt", folder)) == 2
    (folder / "new.txt").touch()
    assert len(globs.find_files("*.txt", folder)) == 3
