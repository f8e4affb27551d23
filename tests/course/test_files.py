from teachflow.course.files import files_under


def test_links_are_followed_but_never_round_a_circle(tmp_path):
    for name in ("results", "shared"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.txt").touch()
    (tmp_path / "results/here").symlink_to(".")
    (tmp_path / "results/more").symlink_to("../shared")
    (tmp_path / "shared/back").symlink_to("../results")
    assert list(files_under(tmp_path / "results")) == ["more/shared.txt", "results.txt"]
