"""How a file at an http(s) address differs from one on disk, and Java's URL."""

from __future__ import annotations

from teachflow.diagnostics import Unsupported
from teachflow.values.library.file_contents import read_text
from teachflow.values.library.streams import open_stream
from teachflow.values.model.errors import failure, no_such_file
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import Long
from teachflow.values.model.objects import Builtin, Identifier, Value
from teachflow.values.model.remote_paths import RemotePath
from teachflow.values.ops.dispatch import call_method
from teachflow.values.ops.files import as_readable_path

REMOTE = Table("XPath")
ADDRESS = Table("URL")


@REMOTE.method("size() -> Integer")
def _size(path: RemotePath) -> Long:
    """Its size in bytes, as the server gives it."""
    size = path.size()
    if size is None:
        raise no_such_file(path.uri)
    return Long(size)


def _read_only(name: str, path: RemotePath, *_: Value) -> None:
    raise failure(
        "io", "UnsupportedOperationException", f"`{name}` cannot be used on the remote file {path.uri}"
    )


add = REMOTE.add
add("exists|isFile() -> Boolean", "Whether the server has it.", RemotePath.exists)
add("isEmpty|empty() -> Boolean", "Whether it is missing, or has no bytes.", lambda path: not path.size())
add("toUriString() -> String", "Its whole address.", lambda path: path.uri)
add("toUri|getUri() -> URI", "Its whole address.", lambda path: Identifier("java.net.URI", path.uri))
add("getScheme() -> String", "`http` or `https`.", lambda path: path.uri.partition(":")[0])
add("toAbsolutePath|toRealPath|complete|normalize() -> Path", "The same path.", lambda path: path)
add(
    "plus(suffix: String) -> Path", "With text added to its name.", lambda path, end: path.at(path.text + end)
)
add(
    "resolveSibling|or(other: String) -> Path",
    "A path in the same folder.",
    lambda path, other: (path.parent or path).resolve(other),
)
add(
    "copyTo(target: String|Path) -> Path",
    "Download it to this place.",
    lambda path, target: call_method(path.fetched(), "copyTo", [target]),
)
_NEED_A_DISK = """append delete deleteDir leftShift list listDirectory listFiles mkdir mkdirs mklink moveTo
    newWriter newPrintWriter renameTo setBytes setPermissions setText toFile withPrintWriter withWriter
    withWriterAppend write"""
REMOTE.refuse(_NEED_A_DISK, "Not possible on a remote file.", _read_only)


class Url(Builtin):
    """An http(s) address. It also serves as what `openConnection()` gives, which can only read."""

    kind = "URL"

    def __init__(self, address: str) -> None:
        path = as_readable_path(address) if ":/" in address else None
        if path is None:
            raise failure("bad-url", "MalformedURLException", f"no protocol: {address}")
        if not isinstance(path, RemotePath):
            raise Unsupported("open a URL that is not http or https", None, "Use `file()`.")
        self.path = path
        self.headers: dict[str, str] = {}

    def __str__(self) -> str:
        return self.path.uri


add = ADDRESS.add
add("openConnection() -> URL", "A request to which headers can be added.", lambda url: Url(str(url)))
add(
    "setRequestProperty(name: String, value: String)",
    "Add a header to the request.",
    lambda url, name, value: url.headers.update({name: value}),
)
add(
    "getText(charset?: String) -> String",
    "What the server gives, as text.",
    lambda url, *charset: read_text(url.path.fetched(url.headers), *charset),
)
add(
    "openStream|newInputStream|getInputStream() -> InputStream",
    "What the server gives, as bytes.",
    lambda url: open_stream(url.path.fetched(url.headers)),
)
ADDRESS.statics.add("new(address: String) -> URL", "An http or https address.", Url)
