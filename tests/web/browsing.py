"""A workbench of the tests' own, and a page on it in Chromium."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

LAPTOP = {"width": 1440, "height": 810}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_MAIN = "from tablerules.cli.main import main; main()"
_NO_ANIMATION = """addEventListener('DOMContentLoaded', () => addStyle(
    '*, ::before, ::after { transition: none !important; animation: none !important } .q-ripple { display: none }'
))"""

expect.set_options(timeout=60_000)


@contextmanager
def serving(folder, *arguments):
    """Runs `tablerules serve` in a folder, and gives its address. The server must log no error."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-c", _MAIN, "serve", *map(str, arguments), "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as server:
        try:
            line = server.stdout.readline()
            assert "http://" in line, server.stderr.read()
            yield line.split()[-1]
        finally:
            server.terminate() if os.name == "nt" else server.send_signal(signal.SIGINT)
            try:
                complaints = server.communicate(timeout=30)[1]
            finally:
                server.kill()
            sys.stderr.write(complaints)
    assert "Traceback" not in complaints


class Visitor:
    """`received` gathers every page and every socket message that the browser is sent."""

    def __init__(self, browser, address):
        self.page = page = browser.new_page(viewport=LAPTOP)
        self.received, self.requested, self.errors = [], [], []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("requestfinished", self._keep)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.received.append(str(frame))))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(_NO_ANIMATION)
        page.goto(address)

    def _keep(self, request):
        if request.resource_type not in ("script", "stylesheet", "font") and request.url.startswith("http"):
            self.received.append(request.response().text())

    def close(self):
        self.page.remove_listener("requestfinished", self._keep)
        self.page.close()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name, part=None):
        self.page.get_by_role("tab", name=name).click()
        if part:
            self.press(part)

    def confirm(self, verb, name=None):
        dialog = self.page.get_by_role("dialog")
        if name is not None:
            dialog.get_by_label("Name").fill(name)
        dialog.get_by_role("button", name=verb, exact=True).click()
        expect(dialog).to_have_count(0)

    def open_ruleset(self, name):
        self.page.locator(".chooser").click()
        self.page.locator(".q-menu .q-item").filter(has_text=name).first.click()

    def new_game(self, *seats, seed=None):
        self.press("New game")
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name=str(len(seats)), exact=True).click()
        for number, who in enumerate(seats, 1):
            field = dialog.locator(".q-select").filter(has_text=f"Seat {number}")
            if who not in field.inner_text():
                field.click()
                self.page.get_by_role("option", name=who).click()
                expect(self.page.get_by_role("listbox")).to_have_count(0)
        if seed is not None:
            dialog.get_by_label("Seed").fill(str(seed))
        self.confirm("Start")

    def options(self):
        """Once it is the player's turn. None are left when the game is over."""
        self.page.wait_for_selector(".decision .option, .decision .verdict", state="attached")
        return self.page.locator(".decision .option")

    def choose(self, target):
        """Clicks, and waits for the next position."""
        ticket = target.get_attribute("data-act").split()[-1]
        target.click(force=True)  # A real click, without waiting for animations: the table has none.
        self.page.wait_for_selector(f".decision [data-act$='{ticket}']", state="detached")

    def log(self):
        return self.page.locator(".log .lines > div").all_inner_texts()
