"""A view in an empty page, answered by this process as if it were the kernel. Far cheaper than JupyterLab."""

import json

import pytest

from teachflow.views import bundle
from teachflow.views.widget.requests import reply_to
from teachflow.views.widget.view import View

_START = """async ([loader, modules]) => {
    const source = new Blob([`${loader}; export { link };`], { type: "text/javascript" });
    const address = URL.createObjectURL(source);
    window.addresses = (await import(address)).link(JSON.parse(modules));
    window.views = await import(addresses.get("mount.js"));
    let hear;
    window.connection = views.connectionOver({
        send: async (message) => hear(JSON.parse(await replyTo(message))),
        listen: (listener) => { hear = listener },
    });
    connection.keep = (payload) => { window.kept = payload };
}"""
_MOUNT = """([payload, isLive]) => {
    window.view?.dispose();
    window.view = views.mount(document.querySelector("main"), payload, isLive ? connection : null);
}"""
# The names of whatever scrolls, or is cut off, inside a view.
OVERFLOWING = """root => [root, ...root.querySelectorAll("*")].filter((each) => {
    const { overflowY, overflowX, display } = getComputedStyle(each);
    const scrolls = [overflowX, overflowY].some((overflow) => ["auto", "scroll"].includes(overflow));
    const mustFit = each.matches(".tf-frame, .tf-cell, .tf-title, .tf-line > *");
    const isCut = mustFit && each.scrollWidth > each.clientWidth + 1;
    return display !== "inline" && (isCut || (scrolls && each.scrollHeight > each.clientHeight));
}).map((each) => `${each.className}: ${each.textContent.slice(0, 40)}`)"""
BROKEN_WORDS = """root => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
        if (lines.size > 1) broken.push(word[0]);
    }
    return broken;
}"""


class ViewPage:
    """As wide as a cell's output in a window of 1280 pixels with the sidebar open."""

    def __init__(self, browser):
        self.context = browser.new_context(viewport={"width": 876, "height": 800}, accept_downloads=True)
        self.context.set_default_timeout(30_000)
        self.page = self.context.new_page()
        self.root = self.page.locator(".tf-root")
        self.errors, self.requests, self.view = [], [], None
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.route("http*://**", lambda route: (self.requests.append(route.request.url), route.abort()))
        self.page.expose_function("replyTo", lambda message: json.dumps(reply_to(message)))
        self.page.set_content(f"<!doctype html><style>{bundle.styles()}</style><main></main>")
        self.page.evaluate(_START, [bundle.source("loader.js"), json.dumps(bundle.modules())])

    def show(self, trace, *, live=True, **options):
        if self.view:
            self.view.close()
        self.view = View(trace, **options)
        return self.mount(self.view.link.payload, live=live)

    def mount(self, payload, *, live=False):
        self.page.evaluate(_MOUNT, [payload, live])
        return self.root

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


@pytest.fixture(scope="session")
def shared_view_page(chromium):
    page = ViewPage(chromium)
    yield page
    page.context.close()


@pytest.fixture
def view_page(shared_view_page):
    page = shared_view_page
    page.errors.clear()
    page.requests.clear()
    yield page
    assert not page.errors
    assert not page.requests


def click(view, name, role="button"):
    view.get_by_role(role, name=name, exact=True).click()


def open_step(view, name):
    view.get_by_label("Steps").get_by_role("button", name=f"{name},").last.click()
