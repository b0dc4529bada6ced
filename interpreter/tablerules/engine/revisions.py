"""Revisions of the interpreter. A record names its revision, and is replayed by the ways of that one.

The revision goes up whenever the same rules, seed and moves would give another game. In revision 1, a hand was not
mixed for a blind pick, later seats in a `together` read the new values of unseen variables, and an option's key could
name a secret component. The look-ahead also missed some legal moves, offered some that could never be finished, and
took some copies that differ for one option. The kernel keeps those ways wherever it reads REVISION_1.

Before revision 3, an item's name meant only its first copy once it was an argument, a `let` or a field.
"""

from __future__ import annotations

from tablerules.engine.game import Game
from tablerules.engine.rules import Rules, valid_game
from tablerules.kernel import memory

REVISION = 3


def start_as_of(revision: int, rules: Rules, players: int, seed: int) -> Game:
    """As `Rules.start`, but the game goes as it did under that revision."""
    with rules._host.holding() as host:
        host.call("lay_out", *valid_game(rules, players, seed))
        host.memory[memory.REVISION_1] = int(revision == 1)
        host.memory[memory.BEFORE_REVISION_3] = int(revision < 3)
        host.call("start_game")
        return Game(host)
