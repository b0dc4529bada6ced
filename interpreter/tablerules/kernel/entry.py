"""What the engine calls to play one game. It puts a game's state in place first, and reads it back afterwards."""

from tablerules.kernel.bots.arena import STEPS_LEFT
from tablerules.kernel.bots.constants import PLAYING_STEPS
from tablerules.kernel.bots.moves import start_thinking, stop_thinking
from tablerules.kernel.bots.search import search_by_network
from tablerules.kernel.bots.tree import NODE_WORDS, ROOT
from tablerules.kernel.chance import set_seed
from tablerules.kernel.decisions import play_option
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, fill_words
from tablerules.kernel.journal import LABEL, note
from tablerules.kernel.knowledge import hide_all, watch_arrive
from tablerules.kernel.memory import (
    FORESEEING,
    FRAME,
    FRAME_HEADER,
    FUEL,
    FUEL_TANK,
    LEARNED,
    LOG_END,
    LOGGING,
    LOOKING_AHEAD,
    NARROWED_FROM,
    NETWORK,
    NONE,
    PHASES_BEGUN,
    PLANNING,
    PLAYERS,
    PLAYING,
    READING,
    SAVES_END,
    SHORTFALLS_END,
    SHOWN,
    STATE,
    STATUS,
    THINKING,
    TRACKING,
)
from tablerules.kernel.memos import move_on
from tablerules.kernel.rules import (
    BLANK_STATE,
    FIRST_BLOCK,
    FORMULAS,
    LABELS,
    LOCATIONS,
    LOG,
    SAVES,
    STACK,
    ZONES,
    prepare,
    score_rivals,
)
from tablerules.kernel.scores import find_winners, score_row
from tablerules.kernel.strategies import seated_option, seated_option_after_fault
from tablerules.kernel.together import look_as, put_unseen_results
from tablerules.kernel.zones import lift, put


def begin_call(watched: int) -> None:
    """Resets the registers, which a fault may have left in any state. A `watched` game is logged and tracked."""
    move_on()
    M[FUEL] = FUEL_TANK
    M[PHASES_BEGUN] = 0
    M[LOOKING_AHEAD] = 0
    M[THINKING] = 0
    M[PLANNING] = 0
    M[FORESEEING] = 0
    M[READING] = 0
    M[NARROWED_FROM] = 0
    M[LOGGING] = watched
    M[TRACKING] = watched
    M[LEARNED] = 0
    M[SHOWN] = 0
    M[LOG_END] = LOG
    M[SHORTFALLS_END] = 0
    M[SAVES_END] = SAVES


def lay_out(players: int, seed: int) -> None:
    """The game as it comes out of the box: before `setup`, and so before any chance."""
    begin_call(0)
    copy_words(STATE, BLANK_STATE, STACK - STATE)
    fill_words(STACK, 0, FRAME_HEADER)
    M[PLAYERS] = players
    set_seed(seed)
    prepare(NONE)
    for index in range(1, M[ZONES] + 1):
        hide_all(M[ZONES + index])


def start_game() -> None:
    resume_at(FIRST_BLOCK)


def resume_at(block: int) -> None:
    """Runs from a block of the flow."""
    begin_call(1)
    M[STATUS] = PLAYING
    M[FRAME] = STACK
    run(block)


def choose_option(index: int) -> None:
    begin_call(1)
    play_option(index)


def ask_bot(kind: int, budget: int, network: int, seed: int) -> int:
    """The option that a bot takes at the open decision."""
    begin_call(0)
    M[NETWORK] = network
    return seated_option(kind, budget, seed)


def ask_advice(budget: int, network: int, seed: int) -> int:
    """Has a learner search the open decision. Gives the address of a node for each option, one after another."""
    begin_call(0)
    M[NETWORK] = network
    start_thinking(seed)
    M[STEPS_LEFT] = budget or PLAYING_STEPS
    search_by_network()
    stop_thinking()
    return ROOT + NODE_WORDS


def ask_again() -> int:
    """The same, once `ask_bot` has ended in a fault."""
    return seated_option_after_fault()


def describe(block: int, value: int) -> None:
    """Logs the values in the words for an option or a question of the open decision."""
    begin_call(1)
    note(LABEL, block, 0)
    LABELS[block](value)


def take_seat(seat: int) -> None:
    """For a view in the middle of a `together`. The state is of no use for play afterwards."""
    look_as(seat)


def look_behind_together() -> None:
    """For a scenario's checks in the middle of a `together`. The state is of no use for play afterwards."""
    put_unseen_results()


def score_game() -> int:
    begin_call(0)
    winners = find_winners()
    score_rivals(score_row(M[PLAYERS] + 1))
    return winners


def work_out(formula: int, seat: int) -> int:
    begin_call(0)
    return FORMULAS[formula](seat)


def reseed(seed: int) -> None:
    set_seed(seed)


def arrange(card: int, zone: int, front: int, rule_line: int) -> None:
    """For scenarios: puts a component in a zone, or in none, as if it had always been there."""
    begin_call(1)
    source = M[LOCATIONS + card]
    if zone:
        put(card, zone, front, rule_line)
        watch_arrive(card, source, zone)
    else:
        lift(card)


def conceal(zone: int) -> None:
    """For scenarios: whoever can't see into the zone knows nothing of what was put there."""
    hide_all(zone)
