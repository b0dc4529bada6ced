"""Playing in Chromium."""

import json
import re

from playwright.sync_api import expect

import tablerules
from tablerules.engine.record_files import RecordFile
from tablerules.engine.replay import Replay, rules_of
from tests.web import marked_cards
from tests.web.browsing import serving


def recorded(folder):
    """The one saved record, and the game at its end."""
    (path,) = folder.glob("records/*.jsonl")
    record = RecordFile.read(path).record
    return record, Replay(record, rules_of(record)).last_position()


def test_lost_in_time_is_played_to_its_end_and_the_other_games_take_moves(visit, tmp_path):
    with serving(tmp_path, "lost-in-time") as address:
        you = visit(address)
        page = you.page
        you.new_game("Human", "Greedy", seed=6)
        you.press("Save game")
        you.confirm("Save")
        expect(page.locator(".refusal .why").first).to_contain_text("game.yaml:")
        by_card = 0
        while (options := you.options()).count():
            first = options.first
            card = page.locator(f".mine .card[data-act='{first.get_attribute('data-act')}']")
            by_card += (is_card := card.count())
            you.choose(card if is_card else first)
        record, game = recorded(tmp_path)
        assert by_card and game.over and not game.result.capped
        expect(page.locator(".scores .total td")).to_have_text(["Total", *map(str, game.result.scores.values())])

        with page.expect_download() as download:
            you.press("Download record")
        assert json.loads(download.value.path().read_text("utf-8").splitlines()[0])["seed"] == 6
        you.press("Review")
        expect(page.locator(".review")).to_contain_text(f"Step 0 of {len(record.moves)}")
        you.press("Forward")
        expect(page.locator(".log")).to_contain_text(record.moves[0].label)

        for name, piece in (
            ("time-collectors", ".squares > .space"),
            ("timelancers", ".hexes > .space"),
            ("anachrony", ".card"),
        ):
            you.open_ruleset(name)
            if name != "time-collectors":
                you.confirm("Discard and open")
            expect(page.locator(".welcome h1")).to_have_text(name.replace("-", " ").title())
            you.new_game("Human", "Random", seed=1)
            first_log, clicked = None, 0
            for move in range(60):
                options, offered = you.options(), page.locator(f"{piece}[data-act^=choose]")
                first_log = first_log or you.log()
                if move >= 5 and (clicked or name == "anachrony"):
                    break
                clicked += offered.count() > 0
                you.choose(offered.first if offered.count() else options.first)
            assert move < 59 and len(you.log()) > len(first_log), name


def test_secrets_are_in_nothing_that_the_page_receives(visit, tmp_path):
    marked_cards.write(tmp_path)
    with serving(tmp_path, tmp_path) as address:
        you = visit(address)
        page = you.page
        you.press("Play against bots")
        you.choose(you.options().first)
        you.options()
        you.press("Save game")
        you.confirm("Save")
        you.press("Save as scenario")
        you.confirm("Save", "midway")
        you.press("Review")
        you.press("Back")
        expect(page.locator(".review .q-select")).to_have_class(re.compile("disabled"))
        you.press("Close review")
        you.press("Open game")
        you.confirm("Open")
        hand = page.locator(".mine .card .name").all_inner_texts()
        page.reload()
        expect(page.locator(".mine .card .name")).to_have_text(hand)
        you.tab("Rules", "Files")
        you.press("midway.yaml")
        expect(page.locator(".paper")).to_contain_text("holds the seed")
        you.tab("Compare")
        you.press("Run scenarios")
        expect(page.locator(".tally")).to_have_text("1 passed")
        expect(page.get_by_role("button", name="Download record", include_hidden=True)).to_be_hidden()

        record, game = recorded(tmp_path)
        received = "\n".join(you.received)
        mine, theirs = (game.view(seat)["seats"][str(seat)] for seat in (1, 2))
        open_to_me = {*mine["hand"]["cards"], *mine["played"]["cards"], *theirs["played"]["cards"]}
        assert len(theirs["hand"]["cards"]) == 2 and len(open_to_me) == 4
        assert {name for name in marked_cards.NAMES if name in received} == open_to_me
        assert str(record.start.seed) in (tmp_path / "scenarios/midway.yaml").read_text("utf-8")
        assert str(record.start.seed) not in received

        # Hot seat: each hand is sent only once its owner has taken the screen.
        dealt = tablerules.load(tmp_path).start(2, 7)
        hands = [set(dealt.view(seat)["seats"][str(seat)]["hand"]["cards"]) for seat in (1, 2)]
        you.tab("Table")
        you.new_game("Human", "Human", seed=7)
        expect(page.locator(".decision h2")).to_have_text("Pass the screen to Seat 1")
        you.received.clear()
        you.press("I am Seat 1")
        you.choose(page.locator(".mine .card").first)
        expect(page.locator(".decision h2")).to_have_text("Pass the screen to Seat 2")
        assert {name for name in marked_cards.NAMES if name in "\n".join(you.received)} == hands[0]
        assert sum(name in page.locator(".playing").inner_html() for name in marked_cards.NAMES) == 1
        you.press("Undo")
        you.press("I am Seat 1")
        expect(page.locator(".decision .option")).to_have_count(3)

        # Text stays text, wherever it is shown.
        expect(page.locator(".decision h2")).to_contain_text(marked_cards.MARKUP)
        page.locator(".mine .card").first.hover()
        you.tab("Rules", "Settings")
        expect(page.locator(".setting").first).to_contain_text(marked_cards.MARKUP)
        you.press("Components")
        expect(page.locator(".sheet")).to_contain_text(marked_cards.MARKUP)
        assert page.locator("#hacked, img").count() == 0 and page.evaluate("window.hacked") is None
