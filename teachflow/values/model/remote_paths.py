"""A file at an http or https address. Under `-no-tools`, also one in cloud storage, which is never read."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit

from teachflow.diagnostics import Unsupported
from teachflow.values.model.errors import illegal
from teachflow.values.model.paths import FilePath
from teachflow.values.model.runtime_context import ambient


class RemotePath(FilePath):
    """As in Nextflow, it prints as its path on the server. `os.fspath` never connects."""

    __slots__ = ("_url",)
    kind = "XPath"

    def __init__(self, url: str) -> None:
        try:
            super().__init__(unquote(urlsplit(url).path) or "/")
        except ValueError as error:
            raise illegal(f"Not a valid address: {url} ({error})") from None
        self._url = url

    def at(self, path: str) -> RemotePath:
        """Another path on the same server."""
        return RemotePath(urlsplit(self._url)._replace(path=path, query="", fragment="").geturl())

    @property
    def uri(self) -> str:
        return self._url

    @property
    def parent(self) -> RemotePath | None:
        folder = FilePath(self.text).parent
        return self.at(folder.text) if folder else None

    def resolve(self, other: str) -> RemotePath:
        return self.at(super().resolve(other).text)

    def absolute(self) -> RemotePath:
        return self

    def exists(self) -> bool:
        return ambient().no_tools or self.size() is not None

    def size(self) -> int | None:
        from teachflow.values.model.downloads import remote_size  # `requests` is slow to import

        return remote_size(self._reachable(), self._copy({}))

    def fetched(self, headers: Mapping[str, str] | None = None) -> FilePath:
        from teachflow.values.model.downloads import download

        copy = self._copy(headers or {})
        download(self._reachable(), copy, headers or {})
        return FilePath(copy)

    def to_stage(self) -> FilePath:
        copy = self._copy({})
        if not ambient().no_tools:
            return self.fetched()
        # A stub has no use for a reference database of 100 GB.
        placeholder = copy.parents[1] / "placeholders" / copy.parent.name / copy.name
        if not placeholder.exists():
            placeholder.parent.mkdir(parents=True, exist_ok=True)
            placeholder.touch()
        return FilePath(placeholder)

    def _reachable(self) -> str:
        if not self._url.startswith(("http://", "https://")):
            raise Unsupported(f"read remote files other than by http(s) (`{self._url}`)")
        return self._url

    def _copy(self, headers: Mapping[str, str]) -> Path:
        key = sha256(ascii((self._url, *headers.items())).encode()).hexdigest()[:32]
        return ambient().download_dir / key / ("index" if self.name in ("", ".", "..") else self.name)

    def __fspath__(self) -> str:
        """Where its copy is, if it has been fetched."""
        return str(self._copy({}))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RemotePath) and other._url == self._url

    def __hash__(self) -> int:
        return hash(self._url)
