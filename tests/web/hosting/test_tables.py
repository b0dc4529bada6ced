"""What a hosted table tells each seat, and what it lets each seat do."""

import errno
import json

import pytest

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Note
from tablerules.web.hosting import limits, tables
from tablerules.web.hosting.folder import HostFolder
from tablerules.web.hosting.tables import Refusal, Table
from tests.web.hosting.hosts import CHOOSE, GAME, NAMES, hands, write_game


class Sitting:
    """A table with a page open at each person's seat."""

    def __init__(self, folder, text=GAME, seats=("human",) * 3, **settings):
        (folder / "records").mkdir()
        self.folder = HostFolder(folder / "records")
        self.rules = self.folder.keep(tablerules.load(write_game(folder / "game", text), settings=settings))
        self.saved, match = self.folder.open_table(self.rules, seats)
        self.told = []
        self.table = Table(1, match, lambda _, news: self.told.append(news))
        self.pages = {seat: self.table.join(seat, lambda: None) for seat in match.humans}

    def shown(self, seat):
        return self.table.shown_on(self.pages[seat])

    def first_click(self, seat):
        shown = self.shown(seat)
        return shown["ticket"], CHOOSE.search(shown["felt"] + shown["seats"] + shown["decision"])[1]

    def move(self):
        seat = self.table.match.game.player
        self.table.click(self.pages[seat], *self.first_click(seat))

    @property
    def on_disk(self):
        return RecordFile.read(self.saved.record).record


@pytest.fixture
def sitting(tmp_path):
    return Sitting(tmp_path)


def test_a_seat_is_told_its_own_cards_and_no_others_nor_the_seed(sitting):
    received = dict.fromkeys(sitting.pages, "")
    while not sitting.table.match.game.over:
        sitting.move()
        for seat in received:
            received[seat] += json.dumps(sitting.shown(seat))
    dealt = hands(sitting.rules, sitting.on_disk)
    for seat, text in received.items():
        assert {name for name in NAMES if name in text} == set(dealt[seat])
        assert str(sitting.on_disk.start.seed) not in text and "game.yaml" not in text


def test_a_close_up_of_an_unseen_card_tells_nothing_of_where_it_is(sitting):
    dealt = hands(sitting.rules, sitting.on_disk)
    in_a_hand, in_the_deck = (
        dealt[2][0],
        next(name for name in NAMES if all(name not in hand for hand in dealt.values())),
    )
    seen = []
    for name in (in_a_hand, in_the_deck):
        sitting.table.click(sitting.pages[1], "", f"look {NAMES.index(name) + 1} 0")
        text = json.dumps(sitting.shown(1))
        seen.append("".join(character for character in text.replace(name, "") if not character.isdigit()))
    assert seen[0] == seen[1]


def test_a_stale_or_repeated_move_is_refused(sitting):
    ticket, act = sitting.first_click(1)
    sitting.table.click(sitting.pages[1], ticket, act)
    for _ in range(3):  # The last time, it is seat 1's turn again.
        made = len(sitting.on_disk.moves)
        with pytest.raises(Refusal, match="earlier position"):
            sitting.table.click(sitting.pages[1], ticket, act)
        sitting.table.click(sitting.pages[1], "", act)
        assert len(sitting.on_disk.moves) == made
        sitting.move()


def test_a_seat_cannot_move_for_another_even_with_its_ticket(sitting):
    ticket, act = sitting.first_click(1)
    with pytest.raises(Refusal):
        sitting.table.click(sitting.pages[2], ticket, act)
    for words in (act, f"sit 0 {ticket}", "undo"):
        sitting.table.click(sitting.pages[2], "", words)
    assert sitting.on_disk.entries == [] and sitting.shown(2)["ticket"] == ""


def test_a_move_is_not_shown_until_it_is_saved(sitting, monkeypatch):
    def full_disk(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(RecordFile, "flush", full_disk)
        sitting.move()
        assert [list(sitting.shown(seat)) for seat in (1, 2)] == [["status"], ["status"]]
        with pytest.raises(Refusal, match="can't save"):
            sitting.table.click(sitting.pages[2], "", "shut")
    assert "No space left" in sitting.told[0]
    sitting.table.save()
    assert len(sitting.on_disk.moves) == 1 and sitting.shown(2)["ticket"]


def test_a_note_goes_into_the_record_at_its_move_and_to_no_other_seat(sitting):
    for _ in range(5):
        sitting.move()
    assert [place for place, _ in sitting.shown(1)["moves"]] == [1, 0]
    sitting.table.add_note(sitting.pages[1], " My second move was a guess ", 1)
    sitting.table.add_note(sitting.pages[3], "Zzz", None)
    assert sitting.on_disk.notes == [Note(1, 4, "My second move was a guess"), Note(3, 5, "Zzz")]
    assert "guess" not in json.dumps(sitting.shown(2))


def test_each_limit_is_refused_in_words(sitting, monkeypatch):
    table, page = sitting.table, sitting.pages[1]
    for text, move, said in (("x" * 1001, None, "1,000 characters"), (" ", None, "empty"), ("Hm", 0, "no such move")):
        with pytest.raises(Refusal, match=said):
            table.add_note(page, text, move)
    monkeypatch.setattr(limits, "NOTES_A_SEAT", 1)
    table.add_note(page, "x" * 1000, None)
    with pytest.raises(Refusal, match="the most that it keeps"):
        table.add_note(page, "More", None)
    assert len(sitting.on_disk.notes) == 1
    for _ in range(7):
        table.join(1, lambda: None)
    with pytest.raises(Refusal, match="8 pages"):
        table.join(1, lambda: None)
    monkeypatch.setattr(tables.time, "monotonic", lambda: 0)
    for _ in range(100):
        table.count_message(page)
    with pytest.raises(Refusal, match="100 clicks in 5 seconds"):
        table.count_message(page)
    table.count_message(sitting.pages[2])
    monkeypatch.setattr(tables.time, "monotonic", lambda: 5)
    table.count_message(page)


def test_a_fault_in_the_rules_is_explained_to_the_host_alone(tmp_path):
    sitting = Sitting(tmp_path, risky=True)
    sitting.move()
    shown = sitting.shown(1)
    assert "fault" in shown["status"] and "zero" not in json.dumps(shown)
    assert "zero" in sitting.told[0].message and sitting.on_disk.moves == []


def test_a_seat_gets_only_the_pictures_that_it_has_been_shown(tmp_path):
    (tmp_path / "game").mkdir()
    for name in NAMES:
        (tmp_path / "game" / f"{name}.svg").write_text(f"<svg><title>{name}</title></svg>")
    sitting = Sitting(tmp_path, GAME + 'display: {faces: {Card: {picture: "{this.name}.svg"}}}\n')
    for seat in (1, 2):
        sitting.shown(seat)
    names = {seat: list(sitting.table.seats[seat].pictures) for seat in (1, 2)}
    own = {sitting.table.picture(1, name)[0].decode() for name in names[1]}
    assert own == {f"<svg><title>{name}</title></svg>" for name in hands(sitting.rules, sitting.on_disk)[1]}
    assert sitting.table.picture(1, names[2][0]) is None


def test_a_game_goes_on_by_its_own_rules_after_the_designers_have_changed(sitting, tmp_path):
    sitting.move()
    write_game(tmp_path / "game", GAME.replace("draw 3", "draw 1"))
    match = HostFolder(tmp_path / "records").resume(RecordFile.read(sitting.saved.record))
    assert (match.rules.digest, len(match.game.options())) == (sitting.rules.digest, 3)
