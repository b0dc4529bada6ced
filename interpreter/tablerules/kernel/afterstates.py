"""Catches the afterstate of a step that a bot imagines: the position just before its first gamble.

A gamble is anything that the thinking seat cannot foresee, such as a roll, a draw or the reading of another's secret.
Up to that moment the state follows from what the seat knows, so it can be valued without guessing (Sutton and Barto,
Reinforcement Learning, section 6.8). The rules cannot pause in the middle of a step, so the kernel copies the state
there and lets the step run on. The bot then has both the afterstate and one sample of the outcome.
"""

from typing import Final

from tablerules.kernel.intrinsics import M, copy_words
from tablerules.kernel.memory import EVERYONE, FORESEEING, LOOKING_AHEAD, MET_SECRET, NETWORK_WORDS, STATE, WORK_WORDS
from tablerules.kernel.rules import STORES_END, WORK

AFTERSTATE: Final = WORK + WORK_WORDS - NETWORK_WORDS - STORES_END  # The copy has no stack and no pools.


def meet_unknown(seats: int) -> None:
    """The rules are about to depend on something that only this set of seats knows. For chance it is empty."""
    if M[FORESEEING] & ~seats and not M[LOOKING_AHEAD]:
        keep_afterstate()
        M[MET_SECRET] = seats & EVERYONE != 0


def keep_afterstate() -> None:
    M[FORESEEING] = 0
    copy_words(AFTERSTATE, STATE, STORES_END - STATE)


def recall_afterstate() -> None:
    """The state can be read afterwards, but not played on."""
    copy_words(STATE, AFTERSTATE, STORES_END - STATE)
