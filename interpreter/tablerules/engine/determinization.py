"""Makes a copy of a game in which all that the deciding seat can't see is dealt anew.

A screen tries moves in such a copy, to show what they would lead to. Whatever it finds there follows from that seat's
own knowledge, so it can give away neither a secret nor a future roll.
"""

from __future__ import annotations

from tablerules.engine.game import Game


def determinized(game: Game) -> Game:
    """The same copy every time, for as long as the deciding seat knows the same."""
    imagined = game.copy()
    with game._host.holding(game._state) as host:
        host.call("begin_call", 0)
        host.call("start_thinking", 0)
        host.call("draw_sample")
        imagined._state = host.state()
    return imagined
