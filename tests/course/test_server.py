"""The course panel's endpoints, on a real server."""

import json
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from support.course import built_course
from support.lab_server import running_server

from teachflow.course.course_folder import install
from teachflow.course.grading.students import read_download
from teachflow.course.progress import Progress

pytestmark = pytest.mark.xdist_group("course-server")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return built_course(tmp_path_factory.mktemp("lessons"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, course):
    """One course is inside its root, and another holds the root."""
    home = tmp_path_factory.mktemp("lab")
    with running_server(home) as server:
        install(home, course)
        install(server.root / "my course", course)
        (server.root / "link").symlink_to(home)
        yield server


def call(server, action, path, *, token=True, **body):
    headers = {"Authorization": f"token {server.token}"} if token else {}
    address = f"{server.url}/teachflow/{action}?{urlencode({'path': path})}"
    request = Request(address, json.dumps(body).encode() if body else None, headers)
    with build_opener(ProxyHandler({})).open(request) as response:
        return response.read()


def test_the_overview_follows_the_progress_and_the_last_notebook_that_ran(server):
    before = json.loads(call(server, "course", "my course/01_reads"))
    assert (before["folder"], before["latest"]) == ("my course", None)
    Progress(server.root / "my course").attempt("long_reads", "x", passed=True)
    notebook = server.root / before["lessons"][0]["path"]
    notebook.write_bytes(
        notebook.read_bytes().replace(b'"execution_count": null', b'"execution_count": 1', 1)
    )
    after = json.loads(call(server, "course", "my course"))
    assert after["lessons"][0]["exercises"] == {"done": 1, "total": 5}
    assert after["latest"] == {"lesson": "01_reads", "path": "my course/01_reads/01_reads.ipynb"}


def test_a_fresh_copy_leaves_the_learners_own(server):
    own = server.root / "my course/02_words/02_words.ipynb"
    own.write_bytes(edited := own.read_bytes().replace(b"# Words", b"# My words"))
    copies = [json.loads(call(server, "fresh", "my course", lesson="02_words")) for _ in range(2)]
    assert copies == [f"my course/02_words-{end}/02_words.ipynb" for end in ("fresh", "fresh-2")]
    assert own.read_bytes() == edited != (server.root / copies[0]).read_bytes()


def test_what_is_handed_in_can_be_graded(server, course, tmp_path):
    Progress(server.root / "my course").answer("work_folder", "x", right=False)
    (tmp_path / "Zoë.zip").write_bytes(call(server, "hand-in", "my course", name="Zoë"))
    (student,) = read_download([tmp_path / "Zoë.zip"], course).students
    assert student.name == "Zoë"
    assert "work_folder" in student.quiz
    assert "01_reads.ipynb" in [each.parts[-1] for each in student.files]
    with pytest.raises(HTTPError, match="400"):
        call(server, "hand-in", "my course", name="../x")


@pytest.mark.parametrize("path", ["", "..", "../01_reads", "link", "my course/../..", "a\0"])
def test_nothing_outside_the_root_is_read_or_written(server, path):
    assert json.loads(call(server, "course", path)) is None
    for action, body in {"fresh": {"lesson": "01"}, "hand-in": {"name": "x"}}.items():
        with pytest.raises(HTTPError, match="404"):
            call(server, action, path, **body)


@pytest.mark.parametrize(
    ("action", "body"), [("course", {}), ("fresh", {"lesson": "01"}), ("hand-in", {"name": "x"})]
)
def test_every_endpoint_needs_the_token(server, action, body):
    with pytest.raises(HTTPError, match="403"):
        call(server, action, "my course", token=False, **body)
