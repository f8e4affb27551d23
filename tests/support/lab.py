"""Real JupyterLab in a browser: one server and one browser for a test session, and a page for each test."""

import os
import secrets
import shutil
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

import nbformat
import pytest
from support.kernel import eventually
from support.lab_server import running_server

TIMEOUT_MS = 90_000
KERNELS = {
    "teachflow": {"name": "teachflow", "display_name": "Nextflow (teachflow)", "language": "nextflow"},
    "python3": {"name": "python3", "display_name": "Python 3", "language": "python"},
}

_OFFLINE_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
_IN_FRONT = ".jp-NotebookPanel:not(.lm-mod-hidden, [style*='content-visibility: hidden'])"
_PANEL = "jupyterapp.shell.currentWidget"
_READY = f"""() => {{
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    const isConnected = kernel?.connectionStatus === 'connected';
    return isConnected && {_PANEL}.context.isReady && kernel.info.then(() => true);
}}"""


class Lab:
    """One page with its own `folder`. Cells are counted from 0, Markdown cells included."""

    def __init__(self, server, browser):
        self._server = server
        self._workspace = secrets.token_hex(4)
        self.folder = server.root if server.lessons else server.root / self._workspace
        self.folder.mkdir(exist_ok=True)
        self.path = None
        self.console_errors = []
        self.outside_requests = []
        self._context = browser.new_context(viewport={"width": 1280, "height": 900}, accept_downloads=True)
        self._context.set_default_timeout(TIMEOUT_MS)
        self._context.route(lambda url: not url.startswith((server.url, "data:", "blob:")), self._refuse)
        self.page = self._context.new_page()
        self.page.on("pageerror", lambda error: self._record(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())  # of leaving with unsaved changes
        self.page.on("console", self._hear)

    def without_extension(self):
        """As in a front end that has only ipywidgets. Call it before a notebook is opened."""
        empty = "(window._JUPYTERLAB ??= {}).teachflow = { init() {}, get: async () => () => [] }"
        self._context.route(
            "**/teachflow/lab/entry.js",
            lambda route: route.fulfill(body=empty, content_type="text/javascript"),
        )
        return self

    def open(self, *cells, kernel="teachflow", name="notebook.ipynb"):
        """A new notebook with these code cells."""
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(text) for text in cells],
            metadata={"kernelspec": KERNELS[kernel]},
        )
        nbformat.write(notebook, self.folder / name)
        return self.open_path(self.folder / name)

    def open_path(self, path):
        """`path` is a notebook under `folder`."""
        self.path = path
        # Single-document mode, in a workspace of its own.
        place = quote(path.relative_to(self._server.root).as_posix())
        self.page.goto(
            f"{self._server.url}/doc/workspaces/{self._workspace}/tree/{place}?token={self._server.token}"
        )
        self._settle()
        return self

    def come_in(self):
        """Opens the address that `teachflow lab` prints, with the tabs and side bars of last time."""
        self.page.goto(f"{self._server.url}/lab/tree/contents.ipynb?token={self._server.token}")
        return self

    def wait_for_notebook(self, path):
        """Until it is the one in front, and has its kernel. `path` is from the server's root."""
        self.path = self._server.root / path
        self.page.wait_for_function(
            f"path => window.jupyterapp && {_PANEL}?.context?.path === path", arg=path
        )
        self.page.wait_for_function(_READY)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        return self

    def command(self, name, **args):
        """Runs a JupyterLab command, waits for it, and says whether it returned true."""
        script = "async ([name, args]) => (await jupyterapp.commands.execute(name, args)) === true"
        return self.page.evaluate(script, [name, args])

    def cell(self, index):
        """Scrolls to it if it is out of sight, since JupyterLab draws only the cells near the window."""
        script = f"""async index => {{
            const {{ content }} = {_PANEL};
            const box = content.widgets[index].node.getBoundingClientRect();
            const isAway = box.bottom <= 0 || box.top >= innerHeight;
            if (isAway) await content.scrollToItem(index).catch(() => {{}});
        }}"""
        self.page.evaluate(script, index)
        return self.page.locator(f"{_IN_FRONT} .jp-Cell[data-windowed-list-index='{index}']")

    def texts(self):
        return self.page.evaluate(f"[...{_PANEL}.model.cells].map(cell => cell.sharedModel.source)")

    def place_of(self, start):
        return next(place for place, text in enumerate(self.texts()) if text.startswith(start))

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def set_text(self, index, text):
        script = f"([index, text]) => {_PANEL}.model.cells.get(index).sharedModel.setSource(text)"
        self.page.evaluate(script, [index, text])

    def type_in(self, index, text):
        """Sets a cell's text, and puts the cursor at its `¦`."""
        self.set_text(index, text.replace("¦", ""))
        self.cell(index).locator(".cm-content").click()
        script = f"""([index, at]) => {{
            const editor = {_PANEL}.content.widgets[index].editor;
            editor.setCursorPosition(editor.getPositionAt(at));
        }}"""
        self.page.evaluate(script, [index, len(text.partition("¦")[0].encode("utf-16-le")) // 2])

    def select(self, index):
        script = f"index => {{ {_PANEL}.content.activeCellIndex = index }}"
        self.page.evaluate(script, index)

    def run(self, index, *, wait=True):
        """Returns the cell's output area."""
        self.select(index)
        if wait:
            self.command("notebook:run-cell")
        else:
            self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
        return self.output(index)

    def run_all(self):
        self.command("notebook:run-all-cells")
        # That returns at the first error, even an expected one. This request queues behind the rest.
        self.page.evaluate(
            f"async () => {{ await {_PANEL}.sessionContext.session.kernel.requestKernelInfo() }}"
        )

    def eventually(self, condition):
        """The page's requests pass through this process, so they would wait while it slept."""
        return eventually(lambda: self.page.wait_for_timeout(50) or condition())

    def interrupt(self):
        self.command("notebook:interrupt-kernel")

    def restart(self):
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.restartKernel() }}")
        self.page.wait_for_function(_READY)

    def shut_down_kernel(self):
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.shutdown() }}")

    def save(self):
        """Returns the notebook as it was written."""
        self.page.evaluate(f"async () => {{ await {_PANEL}.context.save() }}")
        return nbformat.read(self.path, as_version=4)

    def reload(self):
        """What has changed since the last cell ran is lost."""
        self.open_path(self.path)

    def come_back(self):
        """Closes the page, stops the server, starts it again and comes in."""
        errors, outside = len(self.console_errors), len(self.outside_requests)
        self.page.goto("about:blank")
        self._server.stop()
        self._server.start()
        self._server.wait_until_up()
        # Leaving cuts off the requests under way, or sends them to the old port. Those do not count.
        self.page.wait_for_timeout(500)
        del self.console_errors[errors:], self.outside_requests[outside:]
        return self.come_in()

    def set_theme(self, name):
        """`light` or `dark`."""
        theme = f"JupyterLab {name.capitalize()}"
        self.command("apputils:change-theme", theme=theme)
        self.page.wait_for_selector(f'body[data-jp-theme-name="{theme}"]', state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def set_size(self, width, height=900):
        self.page.set_viewport_size({"width": width, "height": height})

    def close(self):
        url, headers = f"{self._server.url}/api/sessions", {"Authorization": f"token {self._server.token}"}
        self.page.close()
        for session in self._context.request.get(url, headers=headers).json():
            if (self._server.root / session["path"]).is_relative_to(self.folder):
                self._context.request.delete(f"{url}/{session['id']}", headers=headers)
        self._context.close()
        self._server.reset_settings()

    def _settle(self):
        self.page.wait_for_function(_READY)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft() }")

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def _hear(self, message):
        # JupyterLab itself asks its server for things that may not exist, such as a saved workspace.
        is_probe = (
            message.text.startswith("Failed to load resource")
            and "/api/" in urlsplit(message.location["url"]).path
        )
        if message.type == "error" and not is_probe:
            self._record(message.text)

    def _record(self, error):
        # anywidget says this of any widget when the machine is busy. A test proves that ours still work.
        if "[anywidget] Failed to initialize model." not in error:
            self.console_errors.append(error)


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on the PATH")
    return path


@pytest.fixture(scope="session")
def chromium_path():
    return _program("chromium", "chromium-browser")


@pytest.fixture(scope="session")
def lab_server(chromium_path, tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def browser_driver():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(chromium_path, browser_driver):
    browser = browser_driver.chromium.launch(executable_path=chromium_path)
    yield browser
    browser.close()


@pytest.fixture
def firefox(browser_driver):
    """Mozilla's own build, over WebDriver BiDi."""
    browser = browser_driver.firefox.launch(
        channel="moz-firefox",
        executable_path=_program("firefox-esr", "firefox"),
        firefox_user_prefs=_OFFLINE_FIREFOX,
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or else it ignores the settings server
    )
    yield browser
    browser.close()


@contextmanager
def checked_lab(server, browser):
    page = Lab(server, browser)
    try:
        yield page
        errors, outside = list(page.console_errors), list(page.outside_requests)
    finally:
        page.close()
    assert not outside, "the page asked for something from another machine"
    assert not errors, "the page's console has errors"


@pytest.fixture
def lab(lab_server, chromium):
    """A test that expects a console error clears `lab.console_errors`."""
    with checked_lab(lab_server, chromium) as page:
        yield page


@pytest.fixture(scope="module")
def shared_lab(lab_server, chromium):
    """One page for a whole test file, since each takes seconds to open."""
    with checked_lab(lab_server, chromium) as page:
        yield page
