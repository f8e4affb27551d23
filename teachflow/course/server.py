"""A Jupyter server extension that serves the course panel, and lets a terminal find `teachflow`.

Every Jupyter server of the environment loads it, so the course itself is imported at the first request.
"""

from __future__ import annotations

import asyncio
import json
import os
import shutil
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import url_path_join
from tornado import web

from teachflow.diagnostics import ScriptError

_T = TypeVar("_T")


class _Handler(APIHandler):
    auth_resource = "contents"

    @property
    def root(self) -> Path:
        return Path(self.settings["server_root_dir"]).expanduser().resolve()

    def course_folder(self) -> Path | None:
        """The one that holds the folder `path`, or stands in it. None outside the server's root."""
        from teachflow.course.course_folder import default_folder, is_course_folder

        try:
            place = (self.root / self.get_query_argument("path", "").lstrip("/")).resolve()
            folder = default_folder(place).resolve()
            is_inside = place.is_relative_to(self.root) and folder.is_relative_to(self.root)
            return folder if is_inside and is_course_folder(folder) else None
        except (OSError, ValueError):
            return None

    def posted(self, key: str) -> tuple[Path, str]:
        body, folder = self.get_json_body(), self.course_folder()
        if folder is None:
            raise web.HTTPError(404, "There is no course there.")
        if not isinstance(body, dict) or not isinstance(body.get(key), str):
            raise web.HTTPError(400, f"The request needs a `{key}`.")
        return folder, body[key]

    async def off_the_loop(self, work: Callable[..., _T], *arguments: object) -> _T:
        from teachflow.course.files import explaining_io

        try:
            with explaining_io():
                return await asyncio.to_thread(work, *arguments)
        except ScriptError as error:
            raise web.HTTPError(400, "%s", error.diagnostic.message) from None


class CourseHandler(_Handler):
    @web.authenticated
    @authorized
    async def get(self) -> None:
        from teachflow.course.overview import overview

        folder = self.course_folder()
        await self.finish(json.dumps(folder and await self.off_the_loop(overview, folder, self.root)))


class FreshCopyHandler(_Handler):
    @web.authenticated
    @authorized
    async def post(self) -> None:
        from teachflow.course.course_folder import install_fresh

        folder, lesson = self.posted("lesson")
        notebook = await self.off_the_loop(install_fresh, folder, None, lesson)
        await self.finish(json.dumps(notebook.relative_to(self.root).as_posix()))


class HandInHandler(_Handler):
    @web.authenticated
    @authorized
    async def post(self) -> None:
        from teachflow.course.hand_in import hand_in

        packed = await self.off_the_loop(hand_in, *self.posted("name"))
        await self.finish(packed, set_content_type="application/zip")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    routes = {"course": CourseHandler, "fresh": FreshCopyHandler, "hand-in": HandInHandler}
    handlers = [(url_path_join(server.base_url, "teachflow", path), each) for path, each in routes.items()]
    server.web_app.add_handlers(".*$", handlers)
    if shutil.which("teachflow") is None:  # as after `.venv/bin/teachflow lab`, with no activation
        os.environ["PATH"] = os.pathsep.join(
            [os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")]
        )
