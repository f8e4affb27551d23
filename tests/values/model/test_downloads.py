"""Files, sample sheets and configuration at http addresses, against a server on loopback."""

import gzip
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.running import run_script

COUNT = 'process COUNT {\ninput: path f\noutput: stdout\nscript: "printf $f:; wc -c < $f"\n}\n'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.partition("?")[0]
        server.asked.append(self.path)
        if name == "/silent":
            server.over.wait(10)
            return
        body = self.headers["Accept"].encode() if name == "/accept" else server.files.get(name)
        tag = sha256(body or b"").hexdigest()
        status = server.status or (
            404 if body is None else 304 if self.headers["If-None-Match"] == tag else 200
        )
        server.statuses.append(status)
        self.send_response(status)
        if name != "/untagged.txt":
            self.send_header("ETag", tag)
        if name.endswith(".gz"):
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body or b"") + 10 * (name == "/cut.txt")))
        self.end_headers()
        self.wfile.write(body if status == 200 else b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("NXF_OFFLINE", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.files = dict.fromkeys(("/d/a.csv", "/cut.txt", "/untagged.txt"), b"id\nA\n")
        made.asked, made.statuses, made.status, made.over = [], [], None, threading.Event()
        made.url = f"http://127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=(0.01,), daemon=True).start()
        yield made
        made.over.set()
        made.shutdown()


@pytest.fixture
def run(server, tmp_path):
    def go(body, *flags, config=""):
        script = f"{COUNT}workflow {{\n{body}\n}}".replace("URL/", f"{server.url}/")
        files = {"nextflow.config": config.replace("URL/", f"{server.url}/")}
        return run_script(script, tmp_path, *flags, files=files)

    return go


def test_naming_a_file_asks_nothing_and_it_prints_as_its_path(run, server):
    body = """def f = file('URL/d/a.csv?v=1')
        println([f, f.baseName, f.scheme, f.resolveSibling('b').toUriString()])"""
    assert run(body).lines == [f"[/d/a.csv, a, http, {server.url}/d/b]"]
    assert server.asked == []


def test_a_file_is_fetched_once_however_it_is_read(run, server):
    result = run(
        """println(file('URL/d/a.csv').readLines())
        def sheet = channel.fromPath('URL/d/a.csv', checkIfExists: true)
        sheet.splitCsv(header: true).view()
        sheet.collectFile(name: 'all').view { f -> f.text.size() }
        COUNT(sheet.mix(channel.of('URL/d/a.csv'))).view { out -> out.trim() }"""
    )
    assert sorted(result.lines) == ["5", "[id, A]", "[id:A]", "a.csv:5", "a.csv:5"]
    assert server.asked == ["/d/a.csv"]


@pytest.mark.parametrize(("name", "second_answer"), [("/d/a.csv", 304), ("/untagged.txt", 200)])
def test_resume_holds_until_the_file_changes(run, server, name, second_answer):
    def status():
        return run(f"COUNT(file('URL{name}'))", "-resume").trace.tasks[0].status

    assert [status(), status()] == ["completed", "cached"]
    assert server.statuses == [200, second_answer]
    server.files[name] = b"id\nB\n"
    assert status() == "completed"


def test_a_gzipped_file_stays_packed(run, server):
    server.files["/r.gz"] = packed = gzip.compress(b"line\n")
    assert run("println([file('URL/r.gz').splitText(), file('URL/r.gz').size()])").stdout == (
        f"[[line\n], {len(packed)}]\n"
    )


def test_offline_uses_an_earlier_copy_and_never_connects(run, server, monkeypatch):
    run("file('URL/d/a.csv').text")
    monkeypatch.setenv("NXF_OFFLINE", "true")
    result = run(
        "println(file('URL/d/a.csv', checkIfExists: true).readLines())\nfile('URL/untagged.txt').text"
    )
    assert result.lines == ["[id, A]"]
    assert "NXF_OFFLINE is set" in result.error.diagnostic.message
    assert len(server.asked) == 1


def test_an_earlier_copy_serves_while_the_server_is_down(run, server):
    run("file('URL/d/a.csv').text")
    server.status = 503
    result = run("println(file('URL/d/a.csv').readLines())")
    assert result.lines == ["[id, A]"]
    assert "503" in result.warnings[0]


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        ("file('URL/none', checkIfExists: true)", "no-such-file", "/none"),
        ("file('URL/none').text", "no-such-file", "/none"),
        ("file('URL/cut.txt').text", "unreachable", "Cannot fetch"),
        ("file('URL/silent').text", "unreachable", "no answer for 1 s"),
        ("file('URL/d/a.csv').text = 'x'", "io", "remote file"),
        ("file('main.nf').copyTo('URL/d')", "unsupported", "remote files"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_no_copy(run, tmp_path, monkeypatch, body, code, said):
    monkeypatch.setenv("TEACHFLOW_MAX_DOWNLOAD_WAIT", "1" if "silent" in body else "30")
    found = run(body).error.diagnostic
    assert found.code == code
    assert said in found.message
    assert not list(tmp_path.glob("work/stage/*/*"))


def test_a_remote_config_includes_others_beside_it(run, server):
    server.files["/c/main.config"] = b"params.a = 1\nprofiles { lab { includeConfig 'more/lab.config' } }"
    server.files["/c/more/lab.config"] = b"params.b = params.a + 1"
    result = run("println(params.b)", "-profile", "lab", config="includeConfig 'URL/c/main.config'")
    assert result.lines == ["2"]
    assert run("println(1)", config="\nincludeConfig 'URL/none'").error.diagnostic.span.line == 2


def test_a_url_can_be_read_with_headers(run):
    result = run(
        """def connection = new URL('URL/accept').openConnection()
        connection.setRequestProperty('Accept', 'text/x')
        println([connection.getInputStream().getText('UTF-8'), 'URL/d/a.csv'.toURL().text.size()])"""
    )
    assert result.lines == ["[text/x, 5]"]


def test_no_tools_stages_a_placeholder_and_asks_nothing(run, server):
    body = """COUNT(channel.fromPath(['URL/d/a.csv', 's3://bucket/b.fa'], checkIfExists: true))
        .view { out -> out.trim() }"""
    assert sorted(run(body, "-no-tools").lines) == ["a.csv:0", "b.fa:0"]
    assert server.asked == []
