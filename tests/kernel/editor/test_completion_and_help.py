"""Tab, Shift-Tab and `?`."""

import pytest

pytestmark = pytest.mark.xdist_group("kernel-editing")


@pytest.fixture(scope="module", autouse=True)
def names(kernel):
    kernel.run("%%params\ngreeting: String = 'hi'")
    kernel.run("%%process shout\ninput:\nval word\noutput:\nstdout emit: loud\nscript:\n'echo'")
    kernel.run("words = channel.of('a')\ntitle = 'text'\nsized = words.branch { w -> small: true }")
    kernel.run("%%writefile data/words.csv\na")


@pytest.mark.parametrize(
    ("text", "offered", "left_out"),
    [
        ("channel.from", "fromPath", "filter"),
        ("words.f", "flatMap", "findAll"),
        ("%%channel x\nwords\n  .map { w -> w }\n  .gr¦\n  .view()", "groupTuple", "grep"),
        ("words.map { w -> w.toU", "toUpperCase", "toSortedList"),
        ('words.view { w -> "${w.toU', "toUpperCase", "words"),
        ("title.s", "startsWith", "splitCsv2"),
        ("'a'.to", "toInteger", "toSortedList"),
        ("Math.sq", "sqrt", "split"),
        ("sized.", "small", "toUpperCase"),
        ("shout.", "out", "map"),
        ("shout.out.", "loud", "toUpperCase"),
        ("workflow {\n  shout(words).v", "view", "values"),
        ("words | fla", "flatten", "words"),
        ("shout(wo", "words", "shout"),
        ("sho", "shout", "words"),
        ("def local_name = 1\nloc", "local_name", "words"),
        ("params.", "greeting", "map"),
        ("words.splitCsv(he", "header:", "words"),
        ("channel.fromPath('data/w", "words.csv", "words"),
        ('file("da', "data/", "def"),
        ("%%process p\npub", "publishDir", "println"),
        ("%%process p\ninput:\n  ", "tuple", "publishDir"),
        ("%%process p\ninput:\ntuple val(id), pa", "path", "params"),
        ("%%process p\ninput:\npath(reads, ", "stageAs:", "emit:"),
        ("%%process p\noutput:\npath '*.bam', ", "emit:", "mode:"),
        ("%%process p\noutput:\nval x,\n  op", "optional:", "output:"),
        ("%%process p\noutput:\ntuple val(id), path('*.bam'), e", "emit:", "error"),
        ("%%process p\noutput:\ntuple val(id), path('*.bam', ", "hidden:", "emit:"),
        ("%%process p\noutput:\npath 'a', optional: ", "true", "emit:"),
        ("process p {\n  publishDir 'out', m", "mode:", "memory"),
        ("%%process p\npublishDir 'out', mode: ", "'copy'", "'retry'"),
        ("%%process p\npublishDir 'out', mode: 'c¦'", "copy", "'copy'"),
        ("%%process p\nerrorStrategy re", "'retry'", "return"),
        ("%%config\nprocess.errorStrategy = '", "ignore", "data/"),
        ("%%output\ncards {\n  mode ", "'link'", "mode"),
        ("%%process p\ncpus par", "params", "publishDir"),
        ("process p {\n  cp", "cpus", "channel"),
        ('%%process p\nscript:\n"${task.cp', "cpus", "collect"),
        ("%%config\nprocess.mem", "memory", "map"),
        ("%%workflow -re", "-resume", "words"),
        ("%%workflow --g", "--greeting", "-bg"),
        ("%inspect wo", "words", "workflow"),
        ("%%chan", "%%channel", "channel"),
        ("%%python\nwords.to_", "to_pandas", "toList"),
    ],
)
def test_completion(kernel, text, offered, left_out):
    matches = [match.lstrip(".") for match in kernel.complete(text)]
    assert offered in matches
    assert left_out not in matches


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("words.ma¦p { w -> w }", "map(transform"),
        ("words.splitCsv(header: true, ", "`header`"),
        ("words.map { w -> w.collect", "Map.collect("),
        ("channel.fromPath('x", "channel.fromPath("),
        ("wor¦ds.view()", "queue channel with 1 item"),
        ("shout(", "val word"),
        ("file(", "file("),
        ("%%process p\nmaxForks", "at once"),
        ("%%process p\ninput:\nva¦l x", "It stages no file"),
        ("%%process p\noutput:\ntuple val(x), pa¦th('*')", "Emits the file"),
        ("%%process p\noutput:\ntu¦ple val(x)", "`emit`"),
        ("%%process p\noutput:\npath 'x', em¦it: x", "PROCESS.out"),
        ("%%process p\noutput:\npath 'x', optional¦: true", "emits nothing"),
        ("%%process p\npublishDir 'x', mo¦de: 'copy'", "`'symlink'`"),
        ("%%process p\nerrorStrategy 're¦try'", "'terminate'"),
        ("%%workflow -res¦ume\nx", "Reuse the finished tasks"),
        ("%%python\nlen", "number of items"),
    ],
)
def test_help_at_the_cursor(kernel, text, expected):
    assert expected in kernel.help(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("?map", ".view()"),
        ("groupTuple?", "remainder"),
        ("?channel.of", "channel.of("),
        ("?publishDir", "A process directive"),
        ("?val", "It stages no file"),
        ("?%jobs", "terminate"),
        ("?", "%%channel [NAME]"),
    ],
)
def test_help_by_name(kernel, text, expected):
    assert expected in kernel.run(text).shown


def test_any_cursor_in_any_text_gets_an_answer(kernel):
    text = "%%channel x 'a\n) words.}map { \"${a.\\ /* é\n'''?. .[(\n"
    for cursor in range(len(text) + 1):
        for request in (kernel.client.complete, kernel.client.inspect):
            assert request(text, cursor, reply=True, timeout=10)["content"]["status"] == "ok"
