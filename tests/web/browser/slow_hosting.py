"""Three browsers, one of them a phone, play a hosted game with secrets to its end across a restart."""

from playwright.sync_api import expect

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Note
from tests.web.hosting.hosts import NAMES, hands, hosting, write_game

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
PATIENCE = 30_000


class Player:
    """A browser of its own, which keeps all that it receives."""

    def __init__(self, browser, link, **device):
        self.received, self.errors = [], []
        self.context = browser.new_context(**device)
        self.page = page = self.context.new_page()
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.received.append(text)))
        page.on("response", lambda response: self.received.append(f"{response.headers} {response.text()}"))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(link)

    def bury_a_card(self):
        page = self.page
        expect(page.locator("#message")).to_be_empty(timeout=PATIENCE)
        card = page.locator(".seats .offered").first
        card.wait_for(timeout=PATIENCE)
        page.wait_for_timeout(1000)  # A second click on the same spot, any sooner, is taken for a double click.
        card.click()
        expect(page.locator(".offered")).to_have_count(0, timeout=PATIENCE)


def test_three_browsers_play_to_the_end_across_a_restart_and_none_learns_anothers_card(browser, tmp_path):
    game, records = write_game(tmp_path / "game"), tmp_path / "records"
    with hosting(game, records, "--players", 3) as host:
        players = [Player(browser, link, **device) for link, device in zip(host.links[0], ({}, {}, PHONE), strict=True)]
        for turn in range(9):
            if turn == 4:
                host.kill()
                for player in players:
                    expect(player.page.locator("#message")).to_contain_text("can't be reached")
                host.start()
            players[turn % 3].bury_a_card()
        phone = players[2].page
        phone.get_by_text("Leave a note").tap()
        phone.get_by_label("A note on").select_option(index=1)
        phone.get_by_label("Your note").fill("<b>Short</b> and sweet")
        phone.get_by_text("Save the note").tap()
        expect(phone.locator("#message")).to_have_text("Your note is saved.")
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        record = RecordFile.read(records / "table-1.jsonl").record
        assert record.end is not None and record.notes == [Note(3, 9, "<b>Short</b> and sweet")]
        dealt = hands(tablerules.load(game), record)
        for seat, player in enumerate(players, 1):
            everything = " ".join(player.received)
            assert {name for name in NAMES if name in everything} == set(dealt[seat])
            assert str(record.start.seed) not in everything
            assert player.errors == [] and player.page.evaluate("window.hacked") is None
            player.context.close()
