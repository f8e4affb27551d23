from pathlib import Path

import pytest
from support.lab import browser_driver, chromium, chromium_path, firefox, lab, lab_server, shared_lab
from support.view_page import shared_view_page, view_page

__all__ = [
    "browser_driver",
    "chromium",
    "chromium_path",
    "firefox",
    "lab",
    "lab_server",
    "shared_lab",
    "shared_view_page",
    "view_page",
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.xdist_group("browser"))
