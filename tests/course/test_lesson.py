import pytest
from support.course import edit, sample_course

from teachflow.course.authoring.minutes import Workload
from teachflow.course.completion import Completion
from teachflow.course.content.tools import how_to_get
from teachflow.course.lesson import Lesson


@pytest.fixture
def folder(tmp_path):
    return sample_course(tmp_path).folder / "01_reads"


def test_an_optional_section_lasts_until_a_heading_as_high_and_counts_apart(folder):
    before = Workload.of_core(Lesson(folder))
    cell = "```{code-cell}\n%%exercise "
    edit(folder / "lesson.md", f"{cell}laptop_profile", f"## More (optional)\n\n{cell}laptop_profile")
    edit(folder / "lesson.md", f"{cell}one_task_only", f"### Deeper\n\n{cell}one_task_only")
    edit(folder / "exercises/long_reads.toml", "long reads", "long reads (optional)")
    edit(folder / "questions.toml", "[doubled]", "[doubled]\noptional = true")
    lesson = Lesson(folder)
    assert lesson.optional_ids == {"laptop_profile", "one_task_only", "long_reads", "doubled"}
    done = Completion.of([lesson], {"long_reads", "line_counter", "work_folder"})
    assert list(map(str, done)) == ["1 of 2", "1 of 6", "1 of 3", "0 of 1"]
    after = Workload.of_core(lesson)
    assert (before["exercises"], before["questions"], after["exercises"], after["questions"]) == (5, 7, 2, 6)


def test_minutes_follow_the_stated_rates(tmp_path):
    cells = "```{code-cell}\n---\nprints: 1\n---\n" + "println 1\n}\n\n" * 15 + "```\n"
    (tmp_path / "lesson.md").write_text(f"# {'word ' * 600}\n{cells * 2}", encoding="utf-8")
    workload = Workload.of_core(Lesson(tmp_path))
    assert (workload.minutes, workload.fair_minutes) == (5 + 2 + 1, (10, 15))


def test_only_the_missing_tools_are_explained(folder):
    tools = """tools:
      absent-1 | bash: {apt: bash}
      absent-2: {apt: two, conda: two-c}
      absent-3: {apt: three, how: Ask the office.}"""
    edit(folder / "lesson.md", "minutes: 20", tools)
    advice = how_to_get(Lesson(folder).missing_tools())
    assert "WSL:\n\n```bash\nsudo apt install two three\n" in advice
    assert "With Conda, for `absent-2`:" in advice
    assert "Ask the office." in advice
