"""Games between learners, written down for training. engine/bulk/self_play.py reads what this writes.

After its own choices, a seat's position is noted wherever a plan could have been judged there: at the end of its turn,
and within a turn that has met a gamble or has grown long. A note is the header below, and lists the inputs that are not
as usual. The end of a game is a note for each seat, with no inputs.
"""

from typing import Final

from tablerules.kernel.batch import restore_origin, seed_of_game
from tablerules.kernel.bots.arena import REAL, idle_option, keep_state, recall_state
from tablerules.kernel.bots.habits import count_habit
from tablerules.kernel.bots.moves import bot_option
from tablerules.kernel.bots.turns import awaits_others, has_gambled, mark_turn, turn_goes_on, watch_for_gambles
from tablerules.kernel.bots.value import (
    PART_END,
    PART_READERS,
    READER_CODE,
    READER_INPUTS,
    READER_USUAL,
    READER_WORDS,
    ROUND_GATES,
    VALUE_SEATS,
    learned_value,
    read_score_sheet,
    value_part,
)
from tablerules.kernel.chance import below, game_seed, mix, mix_in
from tablerules.kernel.decisions import is_idle, option_count, play_option
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, fill_words
from tablerules.kernel.memory import (
    CHOOSING,
    DECIDER,
    DECISIONS,
    FINISHED,
    IDLE_DECISION,
    LEARNER,
    MARGIN,
    MAX_INT,
    NONE,
    OWN_DECISIONS,
    PHASE,
    PLAYERS,
    PLAYING,
    ROUND,
    SCORE_KEYS,
    SCORE_OUT,
    SCORE_TOTAL,
    STATUS,
    THINKING,
    TRACKING,
    VALUE,
)
from tablerules.kernel.rules import FIRST_BLOCK, MAX_SEATS, RECKONING_BLOCK
from tablerules.kernel.scores import ending_worth, score_row

NOTE_INPUTS: Final = 0  # how many it has, or ENDING
NOTE_SEAT: Final = 1
NOTE_VALUE: Final = 2
NOTE_MARGIN: Final = 3
NOTE_ROUND: Final = 4
NOTE_PHASE: Final = 5
NOTE_WORDS: Final = 6
ENDING: Final = -1
# An ending has these in place of the value, round and phase
ENDING_WORTH: Final = 2  # from 0 to WON
ENDING_STANDING: Final = 4  # the seat's first ranking key, or NONE if it is out
ENDING_TOTAL: Final = 5

LONG_TURN: Final = 12  # decisions
EXPLORING_STREAM: Final = -100

# The notes lie in the batch's part of the work area. These come first:
NOTES_END: Final = 0
NOTES_INPUTS_END: Final = 1
NOTES_LIMIT: Final = 2  # of the inputs
NOTES_WAITING: Final = 3  # the seats that have chosen, and have yet to see what came of it
NOTES_GAMBLED: Final = 4  # the seats whose turn has met a gamble
NOTES_RUN: Final = 4  # plus a seat: its decisions in this turn
NOTES_HEADER: Final = 17
MOST_NOTES: Final = 10_000  # of one game. Their inputs lie after room for so many


def play_to_learn(seed: int, number: int, budget: int, exploring: int, most_decisions: int, notes: int) -> int:
    """Plays one game from the origin, and gives its status. `exploring`: how many moves in 1,000 are random."""
    restore_origin(seed_of_game(seed, number))
    M[TRACKING] = 1
    run(FIRST_BLOCK)
    fill_words(notes + NOTES_WAITING, 0, NOTES_HEADER - NOTES_WAITING)
    while M[STATUS] == PLAYING and M[DECISIONS] < most_decisions:
        seat = M[DECIDER]
        if is_idle():
            play_option(idle_option(game_seed()))
        else:
            option = learners_option(budget, exploring)
            mark_turn(seat)
            M[notes + NOTES_WAITING] |= 1 << seat
            M[notes + NOTES_RUN + seat] += 1
            watch_for_gambles()
            play_option(option)
        if M[STATUS] == PLAYING and not is_idle():
            note_positions(seat, notes)
    note_endings(notes)
    return M[STATUS]


def learners_option(budget: int, exploring: int) -> int:
    bits = mix_in(mix_in(game_seed(), EXPLORING_STREAM - M[DECIDER]), M[OWN_DECISIONS + M[DECIDER]] % IDLE_DECISION)
    if below(bits, 1000) < exploring:
        return below(mix(bits), option_count())
    option = bot_option(LEARNER, budget, game_seed())
    count_habit(option)
    return option


def note_positions(mover: int, notes: int) -> None:
    for seat in range(1, M[PLAYERS] + 1):
        if M[notes + NOTES_WAITING] >> seat & 1 and (seat != mover or has_gambled(seat)):
            M[notes + NOTES_GAMBLED] |= 1 << seat
    for seat in range(1, M[PLAYERS] + 1):
        bit = 1 << seat
        if M[notes + NOTES_WAITING] & bit and not awaits_others(seat):
            M[notes + NOTES_WAITING] ^= bit
            goes_on = turn_goes_on(seat) and not (seat != mover and M[CHOOSING])
            if not goes_on or M[notes + NOTES_GAMBLED] & bit or M[notes + NOTES_RUN + seat] >= LONG_TURN:
                note_position(seat, notes)
            if not goes_on:
                M[notes + NOTES_GAMBLED] &= ~bit
                M[notes + NOTES_RUN + seat] = 0


def note_position(seat: int, notes: int) -> None:
    part = value_part(VALUE_SEATS + seat)
    first = M[VALUE] + M[part + PART_READERS]
    end = M[VALUE] + M[part + PART_END]
    note = M[notes + NOTES_END]
    past = M[notes + NOTES_INPUTS_END]
    if past + (end - first) // READER_WORDS > M[notes + NOTES_LIMIT]:
        return
    if note >= notes + (MOST_NOTES - MAX_SEATS - 1) * NOTE_WORDS:
        return
    if RECKONING_BLOCK:
        keep_state(REAL)
    M[THINKING] = seat
    M[note + NOTE_VALUE] = max(-MAX_INT, min(learned_value(), MAX_INT))
    if RECKONING_BLOCK:
        recall_state(REAL)
    M[THINKING] = 0
    M[note + NOTE_SEAT] = seat
    M[note + NOTE_MARGIN] = M[MARGIN]
    M[note + NOTE_ROUND] = min(M[ROUND], ROUND_GATES - 1)
    M[note + NOTE_PHASE] = M[PHASE]
    for reader in range(first, end, READER_WORDS):
        code = M[reader + READER_CODE]
        if code and code != M[reader + READER_USUAL]:
            M[past] = M[reader + READER_INPUTS] + code
            past += 1
    M[note + NOTE_INPUTS] = past - M[notes + NOTES_INPUTS_END]
    M[notes + NOTES_INPUTS_END] = past
    M[notes + NOTES_END] = note + NOTE_WORDS


def note_endings(notes: int) -> None:
    for seat in range(1, M[PLAYERS] + 1):
        note = M[notes + NOTES_END]
        M[THINKING] = seat
        winners = read_score_sheet()
        M[THINKING] = 0
        row = score_row(seat)
        M[note + NOTE_INPUTS] = ENDING
        M[note + NOTE_SEAT] = seat
        M[note + NOTE_MARGIN] = M[MARGIN]
        M[note + ENDING_WORTH] = ending_worth(seat, winners) if M[STATUS] == FINISHED else 0
        M[note + ENDING_STANDING] = NONE if M[row + SCORE_OUT] else M[row + SCORE_KEYS]
        M[note + ENDING_TOTAL] = M[row + SCORE_TOTAL]
        M[notes + NOTES_END] = note + NOTE_WORDS
