"""A search's samples. One of which a simulation has read nothing hidden is as good as new, and is used again."""

from tablerules.kernel.bots.arena import SAMPLE, SAMPLE_IS_KEPT, keep_state, recall_state
from tablerules.kernel.bots.guesses import draw_sample
from tablerules.kernel.bots.turns import has_gambled, watch_for_gambles
from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import BLOCK_FLAGS, EVERYONE, OPTIONS, PICKS_BY_PLACE, THINKING, TOP, WITNESSED_ALL
from tablerules.kernel.rules import HIDDEN_ZONES


def drop_sample() -> None:
    """As a search starts."""
    M[WITNESSED_ALL] = 0


def next_sample() -> None:
    """Keeping one costs a copy, so that is done only after a simulation that read nothing hidden."""
    unread = M[HIDDEN_ZONES] != 0 and M[WITNESSED_ALL] >> M[THINKING] & 1 != 0 and not has_gambled(M[THINKING])
    if unread and M[SAMPLE_IS_KEPT]:
        recall_state(SAMPLE)
    else:
        draw_sample()
        M[SAMPLE_IS_KEPT] = unread and not picks_by_place()
        if M[SAMPLE_IS_KEPT]:
            keep_state(SAMPLE)
    watch_for_gambles()
    M[WITNESSED_ALL] = EVERYONE


def picks_by_place() -> bool:
    """Whether an option of the open decision may itself be a hidden component."""
    option = M[OPTIONS]
    while option < M[TOP] and not block_fact(M[option], BLOCK_FLAGS) & PICKS_BY_PLACE:
        option += 2
    return option < M[TOP]
