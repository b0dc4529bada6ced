import pytest

from tablerules.engine.bot_names import bot_named, parse_bots
from tablerules.engine.bots import Bot
from tablerules.kernel import memory


def test_names_take_budgets():
    names = parse_bots(" Greedy, search:0500,random")
    assert names == ("greedy", "search:500", "random")
    assert bot_named(names[1]) == Bot(memory.SEARCH, 500)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gredy", "did you mean `greedy`"),
        ("serch:10", "did you mean `search`"),
        ("random:5", "takes no budget"),
        ("search:", "a budget is a number of steps"),
        ("search:0", "a budget is a number of steps"),
        ("search:-5", "a budget is a number of steps"),
        ("search:1e3", "a budget is a number of steps"),
        ("search:²", "a budget is a number of steps"),
        ("search:" + "9" * 5000, "a budget is a number of steps"),
        ("human", "only bots play here"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_name_is_explained(text, words):
    with pytest.raises(ValueError, match=words):
        parse_bots(text)
