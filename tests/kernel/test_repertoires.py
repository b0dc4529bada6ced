import pytest

from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Runner, Table
from tablerules.engine.bulk.repertoires import Choices, with_repertoire
from tablerules.engine.rules import program_of
from tablerules.kernel import memory
from tests.kernel.test_strategies import HIDDEN, SHOP
from tests.support import load_text


def taken(rules, banned, games=40):
    """How often seat 1 takes each choice in a game, if it is denied these."""
    choices = Choices(program_of(rules), 2)
    names = [str(choice) for choice in choices.listed]
    repertoire = choices.repertoire({names.index(name) for name in banned}, counting=True)
    bots = Bot(memory.GREEDY, 1, with_repertoire(b"", repertoire)), Bot(memory.RANDOM)
    batch = Runner(rules).batch(Table(bots, 1, spare_words=choices.row_words), 1, games)
    return {name: mean for name, mean in zip(names, choices.counts(batch)[0].mean(axis=0), strict=True) if mean}


@pytest.mark.parametrize("left", ["rest", "walk south", "bid 2"])
def test_a_seat_takes_only_what_is_not_banned(tmp_path, left):
    every = {"buy Tin", "buy Gem", "buy Ore", "rest", "walk north", "walk south", "bid 1", "bid 2", "bid 3"}
    assert taken(load_text(tmp_path, SHOP), every - {left}, games=4) == {left: 2}


def test_a_seat_whose_options_are_all_banned_still_moves(tmp_path):
    rules = load_text(tmp_path, HIDDEN.replace("DECISION", "{one_of: [claim, wait]}"))
    assert sum(taken(rules, {"claim", "wait"}, games=4).values()) == pytest.approx(1)


def test_a_card_that_lies_face_down_is_neither_counted_nor_banned_by_name(tmp_path):
    rules = load_text(tmp_path, HIDDEN.replace("DECISION", "[{choose: card, from: seat(2).hand}, end game]"))
    assert taken(rules, ()) == {}
