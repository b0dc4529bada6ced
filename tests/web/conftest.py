import os
import shutil

import pytest


def _without(reason):
    (pytest.fail if os.environ.get("TABLERULES_NEEDS_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which other tests must not find.
def browser():
    from playwright.sync_api import sync_playwright

    from tests.web.browsing import QUIET

    path = shutil.which("chromium") or shutil.which("chromium-browser") or _without("Chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a page. At the end, no script may have failed, and nothing may have been asked of another address."""
    from tests.web.browsing import Visitor

    visits = []

    def visit(address):
        visits.append((address, Visitor(browser, address)))
        return visits[-1][1]

    yield visit
    for address, visitor in visits:
        visitor.close()
        assert visitor.errors == []
        assert [url for url in visitor.requested if not url.startswith((address, "data:", "blob:"))] == []
