"""Scripts and helpers that the tests of the views share."""

import json
from html.parser import HTMLParser

from support.running import run_script

SQUARES = "evens = channel.of(1, 2, 3, 4).map { n -> n * n }.filter { n -> n % 2 == 0 }\nevens.collect()"

COUNT = '''
process count {
    tag "${book.baseName}"
    publishDir 'results'

    input:
    path book

    output:
    path "*.n"

    script:
    """
    wc -w < ${book} > ${book.baseName}.n
    echo counted ${book}; echo careful >&2; touch scratch.tmp
    """
}
'''
BOOKS = {"data/one.txt": "alpha\n", "data/two.txt": "beta gamma\n"}

MARKUP = """</script><img src=x onerror="window.injected=1">&amp;"];a-->b[`$x$`]\\N%%{init}%%"""


def traced(folder, body, *flags, declarations="", files=None, **options):
    """The trace of an entry workflow with this body."""
    script = f"{declarations}\nworkflow {{\n{body}\n}}\n"
    return run_script(script, folder, *flags, files=files, **options).trace


def counted(folder, *flags):
    return traced(folder, "count(channel.fromPath('data/*.txt'))", *flags, declarations=COUNT, files=BOOKS)


def quoted(text):
    """As a Nextflow string."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def payload_of(view):
    return json.loads(view.link.payload)


def rows(payload, lane):
    return sorted(
        (each for each in payload["entities"] if each["lane"] == lane), key=lambda each: each["place"]
    )


class Parsed(HTMLParser):
    """The tags and the text of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(str(html))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data
