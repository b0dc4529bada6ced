"""A workbench of the tests' own, and a page on it in Chromium."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.replay import Replay, rules_of
from tests.web.at_the_table import AtTheTable

LAPTOP = {"width": 1440, "height": 900}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_MAIN = "from tablerules.cli.main import main; main()"
_NO_ANIMATION = """addEventListener('DOMContentLoaded', () => addStyle(
    '*, ::before, ::after { transition: none !important; animation: none !important; caret-color: transparent }' +
    '.q-ripple { display: none } .q-notifications * { pointer-events: none !important }'
))"""

PATIENCE = int(os.environ.get("TABLERULES_BROWSER_SECONDS", 60)) * 1000
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(folder, *arguments, stop=signal.SIGINT, opens_browser=False):
    """Runs `tablerules serve` in a folder, and gives the address that it prints. The server must log no error."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    environment |= dict.fromkeys(("XDG_DATA_HOME", "HOME"), str(folder / ".home"))  # Where unsaved edits are rescued.
    command = [sys.executable, "-c", _MAIN, "serve", *map(str, arguments), "--port", "0"]
    if not opens_browser:
        command.append("--no-browser")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as server:
        try:
            line = server.stdout.readline()
            assert "http://" in line, server.stderr.read()
            yield line.split()[-1]
        finally:
            server.terminate() if os.name == "nt" else server.send_signal(stop)
            try:
                complaints = server.communicate(timeout=30)[1]
            finally:
                server.kill()
            sys.stderr.write(complaints)
    assert "Traceback" not in complaints


def recorded(path):
    """A saved record, and the game at its end."""
    record = RecordFile.read(path).record
    return record, Replay(record, rules_of(record)).last_position()


class Visitor(AtTheTable):
    """`received` gathers every page and every socket message that the browser is sent."""

    def __init__(self, browser, address, beside=None):
        """With another visitor `beside` it, this is a second tab of that visitor's browser."""
        self.address = address.partition("?")[0]  # Without the token.
        self._own_context = None if beside else browser.new_context(viewport=LAPTOP)
        self.page = page = (self._own_context or beside.page.context).new_page()
        self.received, self.requested, self.errors = [], [], []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("requestfinished", self._keep)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.received.append(str(frame))))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(_NO_ANIMATION)
        page.goto(address)

    def _keep(self, request):
        is_content = request.resource_type not in ("script", "stylesheet", "font")
        if is_content and request.url.startswith("http") and "?token=" not in request.url:
            self.received.append(request.response().text())

    def close(self):
        if not self.page.is_closed():
            self.page.remove_listener("requestfinished", self._keep)
            (self._own_context or self.page).close()

    def check(self):
        """No script may have failed, and nothing may have been asked of another address."""
        assert self.errors == []
        assert [url for url in self.requested if not url.startswith((self.address, "data:", "blob:"))] == []

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name, part=None):
        self.page.get_by_role("tab", name=name).click()
        expect(self.page.locator(f".tab.{name.lower()}-tab")).to_be_visible()  # Tabs share some of their labels.
        if part:
            self.press(part)
            expect(self.page.locator(f".part.{part.lower()}")).to_be_visible()

    def confirm(self, verb, name=None):
        dialog = self.page.get_by_role("dialog")
        if name is not None:
            dialog.get_by_label("Name", exact=True).fill(name)
        dialog.get_by_role("button", name=verb, exact=True).click()
        expect(dialog).to_have_count(0)

    def cancel_then(self, button, verb, name=None, fill=lambda dialog: None):
        """Opens a dialog and cancels it, which must change nothing that stops it from being used a second time."""
        self.press(button)
        self.confirm("Cancel")
        self.press(button)
        fill(self.page.get_by_role("dialog"))
        self.confirm(verb, name)

    def pick(self, label, option):
        self.page.locator(".q-select").filter(has_text=label).filter(visible=True).first.click()
        self.page.get_by_role("option", name=option).click()
        if "variants" in label.lower():  # Several can be picked, so the list stays open.
            self.page.keyboard.press("Escape")
        expect(self.page.get_by_role("listbox")).to_have_count(0)

    def field(self, label):
        return self.page.get_by_label(label).filter(visible=True)

    def report(self, tab):
        return self.page.frame_locator(f".{tab}-tab iframe").locator("body")

    def cell(self, row, column):
        return self.page.locator(f".ag-row[row-index='{row}'] [col-id='c{column}']")

    def type_in_cell(self, row, column, text):
        self.cell(row, column).dblclick()
        self.page.locator(".ag-cell-inline-editing input").fill(text)
        self.page.keyboard.press("Enter")

    def column(self, column):
        """The cells in sight, from the top."""
        return self.page.locator(f".ag-row [col-id='c{column}']")

    def filter_grid(self, title, text):
        self.page.get_by_role("columnheader", name=title).locator(".ag-header-cell-filter-button").click()
        self.page.get_by_placeholder("Filter...").first.fill(text)
        self.page.keyboard.press("Escape")

    @property
    def editor(self):
        return self.page.locator(".cm-content")

    def append_text(self, text):
        self._type_at("Control+End", text)

    def prepend_text(self, text):
        self._type_at("Control+Home", text)

    def _type_at(self, key, text):
        self.page.locator(".helped .cm-content").click()
        self.page.keyboard.press(key)
        self.page.keyboard.insert_text(text)

    @contextmanager
    def out_of_touch(self):
        """Holds back what the server sends to this page, as on a busy machine. What the page sends gets through."""
        self.page.evaluate("() => { window.held = []; socket.onevent = (packet) => held.push(packet); }")
        try:
            yield
        finally:
            self.page.evaluate("() => { delete socket.onevent; held.forEach((packet) => socket.onevent(packet)); }")

    def save(self):
        """There must be edits, and no errors."""
        self.sees_status("No errors, unsaved edits")
        self.press("Save")
        self.sees_status("No errors")

    def is_told(self, text):
        expect(self.page.locator(".q-notification", has_text=text).last).to_be_visible()

    def waits_for(self, is_so):
        for _ in range(PATIENCE // 50):
            if is_so():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("It never came to be.")

    def sees_status(self, text):
        expect(self.page.locator(".status")).to_have_text(text.replace(", unsaved", " \N{MIDDLE DOT} unsaved"))

    def open_ruleset(self, name):
        self.page.locator(".chooser").click()
        self.page.locator(".q-menu .q-item").filter(has_text=name).first.click()
        expect(self.page.locator(".q-menu")).to_have_count(0)
