import itertools
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web import marked_cards
from tests.web.browsing import QUIET, Visitor, serving


def _without(reason):
    (pytest.fail if os.environ.get("TABLERULES_NEEDS_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="package")  # Playwright keeps an event loop running, which other tests must not find.
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or _without("Chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()


class Desk:
    """The shared workbench. Each test opens a ruleset of its own there."""

    def __init__(self, root, visitor):
        self.root, self.you = root, visitor
        self._numbers = itertools.count(100)

    def open(self, files=None):
        """Marked Cards, with these files added or replaced. Gives its folder."""
        home, page = self.root / f"game-{next(self._numbers)}", self.you.page
        marked_cards.write(home)
        for name, text in (files or {}).items():
            (home / name).parent.mkdir(exist_ok=True)
            (home / name).write_text(text, encoding="utf-8")
        game = (home / "game.yaml").read_text("utf-8")
        (home / "game.yaml").write_text(game.replace("Marked", f"Marked {home.name}"), encoding="utf-8")
        self.you.open_ruleset(home.name)
        expect(page.locator(".chooser")).to_contain_text(f"Marked {home.name}")
        self.you.tab("Rules", "Settings")  # The page goes back to the last test's part, which may list every card.
        self.you.tab("Table")
        return home


@pytest.fixture(scope="package")
def desk(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("desk").resolve()
    marked_cards.write(root / "first")
    with serving(root) as address:
        visitor = Visitor(browser, address)
        yield Desk(root, visitor)
        visitor.close()


@pytest.fixture
def you(desk):
    yield desk.you
    if desk.you.page.locator(".q-dialog, .q-menu").count():  # After a failure, which must not fail the next test too.
        desk.you.page.reload()
    desk.you.check()


@pytest.fixture
def another_page(browser, desk):
    """Opens a second tab of the same browser on the shared workbench. It shows the ruleset that was last opened."""
    visitors = []

    def another_page():
        visitors.append(Visitor(browser, desk.you.address, beside=desk.you))
        return visitors[-1]

    yield another_page
    for visitor in visitors:
        visitor.close()
        visitor.check()


@pytest.fixture
def visit(browser):
    """Opens a page on a server of the test's own."""
    visitors = []

    def visit(address):
        visitors.append(Visitor(browser, address))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.close()
        visitor.check()
