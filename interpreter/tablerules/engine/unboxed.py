"""Works out the expressions of `display` for components as they come out of the box, which is how they print."""

from __future__ import annotations

from tablerules.engine.displaying import Displayer
from tablerules.engine.game import Game
from tablerules.engine.rules import Rules


class Unboxed(Displayer):
    """A table for the most players, before `setup`. Nothing has been shuffled yet, so every card may be looked at."""

    def __init__(self, rules: Rules) -> None:
        with rules._host.holding() as host:
            host.call("lay_out", rules.players[-1], 0)
            game = Game(host)
        super().__init__(game, 1)

    def knows(self, card: int) -> bool:
        return True
