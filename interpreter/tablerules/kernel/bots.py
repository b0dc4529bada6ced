"""A bot's move."""

from typing import Final

from tablerules.kernel.chance import below, mix_in
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import DECISIONS

BOT_STREAM: Final = -2  # the streams of the rules are not negative


def random_option(seed: int) -> int:
    return below(mix_in(mix_in(seed, BOT_STREAM), M[DECISIONS]), option_count())


def bot_option(kind: int, budget: int, seed: int) -> int:
    return random_option(seed)


def option_after_fault() -> int:
    return 0
