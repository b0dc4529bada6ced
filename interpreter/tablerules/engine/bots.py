"""The kernel's bots, and how to ask one for a move. docs/bots.md says how they think."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tablerules.engine.game import Game, Option
from tablerules.engine.host import Host, seed_of
from tablerules.kernel import memory
from tablerules.kernel.bots import tree
from tablerules.kernel.intrinsics import Fault
from tablerules.source.diagnostics import Diagnostic


class Bot(NamedTuple):
    """A kind from kernel/memory.py, and how many steps it may imagine for each decision (0: its default).

    A learner has the table of its `value` too, made for the rules and the number of players that it is seated with.
    With the number of one of the rules' strategies, the bot decides only what that strategy leaves open.
    """

    kind: int
    budget: int = 0
    value: bytes = b""
    strategy: int = 0

    @property
    def code(self) -> int:
        """What the kernel knows it by."""
        return self.kind + self.strategy * memory.KINDS_OF_BOT


def bot_option(
    game: Game,
    bot: Bot,
    seed: int | None = None,
    host: Host | None = None,
    report: Callable[[Diagnostic], object] | None = None,
) -> Option:
    """The bot's move for the seat that must decide. The same on either engine, and the same as in bulk play.

    The bot's luck comes from `seed`, by default the game's. `host` is the machine to think on, by default the fastest.
    `report` hears of a fault that the bot meets in thinking ahead.
    """
    options = game.options()
    if not options:
        raise ValueError("the game is over")
    if host is None:
        host = game._host if bot.code == memory.RANDOM else game._host.fastest
    with host.holding(game._state):
        (value,) = host.place_values([bot.value])
        luck = seed_of(game._state) if seed is None else seed
        try:
            return options[host.call("ask_bot", bot.code, bot.budget, value, luck)]
        except Fault as fault:
            if not host.memory[memory.THINKING]:  # A strategy's condition has failed in the real game.
                raise
            if report is not None and not host.memory[memory.READING]:  # Scoring need not work before the end.
                report(host.error(fault).diagnostics[0])
            return options[host.call("ask_again")]


class Opinion(NamedTuple):
    """What a learner's search made of one option."""

    option: Option
    value: float | None  # in the learner's own units, or None if the search did not get to it
    share: float  # how often the learner would take it


def opinions(game: Game, bot: Bot, seed: int | None = None) -> list[Opinion]:
    """A learner's opinion of each option of the seat that must decide, from what that seat knows."""
    options, host = game.options(), game._host.fastest
    if not options:
        raise ValueError("the game is over")
    with host.holding(game._state):
        (network,) = host.place_values([bot.value])
        first = host.call("ask_advice", bot.budget, network, seed_of(game._state) if seed is None else seed)
        size = tree.NODE_WORDS + 2 * host.program.constants["MAX_SEATS"]  # Linking adds the words for each seat.
        nodes = [host.read(first + size * index, size) for index in range(len(options))]
    total = sum(node[tree.NODE_WEIGHT] for node in nodes)
    return [
        Opinion(
            option,
            node[tree.NODE_VALUES + node[tree.NODE_SEAT]] / tree.UNIT if node[tree.NODE_VISITS] else None,
            node[tree.NODE_WEIGHT] / total,
        )
        for option, node in zip(options, nodes, strict=True)
    ]
