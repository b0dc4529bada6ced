"""Whole games, played inside the machine. The position that they start from lies at the start of the work area."""

from typing import Final

from tablerules.kernel.bots.moves import random_key
from tablerules.kernel.chance import game_seed, mix_in, set_seed
from tablerules.kernel.decisions import option_count, play_option
from tablerules.kernel.entry import begin_call
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, fill_words, shift_right
from tablerules.kernel.look_ahead import saved_size
from tablerules.kernel.measuring import (
    abandon_reading,
    finish_measuring,
    measure_decision,
    measure_formulas,
    measure_lead,
    start_measuring,
)
from tablerules.kernel.memory import (
    BATCH_DONE,
    BATCH_ROTATION,
    DECIDER,
    DECISIONS,
    MEASURE_COLUMNS,
    MEASURE_PUSHES,
    MEASURE_ROW_WORDS,
    MEASURING,
    NETWORK,
    NEXT_LUCK,
    OUTCOME_DECISIONS,
    OUTCOME_ROUNDS,
    OUTCOME_SCORES,
    OUTCOME_SEED,
    OUTCOME_STATUS,
    OUTCOME_WINNERS,
    PLAYERS,
    PLAYING,
    RANDOM,
    ROUND,
    SEAT_BOTS,
    SEAT_NETWORKS,
    STATE,
    STATUS,
    TRACKING,
)
from tablerules.kernel.pushes import apply_pushes, measure_pushes
from tablerules.kernel.repertoires import count_choice, hold_to_repertoire
from tablerules.kernel.rules import FIRST_BLOCK, SCORE_WORDS, SCORES, WORK
from tablerules.kernel.scores import check_invariants, find_winners
from tablerules.kernel.strategies import seated_option, seated_option_after_fault

GAME_FAILED: Final = -1  # as the status in a row


def seed_of_game(seed: int, number: int) -> int:
    """48 bits, so that it survives JSON and spreadsheets."""
    return shift_right(mix_in(mix_in(seed, 0), number), 16)


def seed_of_rotation(seed: int, number: int, rotations: int) -> int:
    """Games count from 1. Each seed is played `rotations` times running, with the bots a seat further on each time."""
    return seed_of_game(seed, (number - 1) // rotations + 1)


def bot_of(seat: int) -> int:
    """The address of the seat's kind of bot, which its budget follows."""
    return SEAT_BOTS + 2 * ((seat - 1 - M[BATCH_ROTATION]) % M[PLAYERS])


def restore_origin(seed: int) -> None:
    begin_call(0)
    copy_words(STATE, WORK, saved_size(WORK))
    set_seed(seed)


def current_row(rows: int) -> int:
    return rows + M[BATCH_DONE] * M[MEASURE_ROW_WORDS]


def play_games(seed: int, first: int, count: int, rotations: int, fresh: int, checking: int, rows: int) -> None:
    """Writes a row for each game, from row BATCH_DONE on. After a fault, call `resume_game` or `fail_game`."""
    while M[BATCH_DONE] < count:
        number = first + M[BATCH_DONE]
        restore_origin(seed_of_rotation(seed, number, rotations))
        M[BATCH_ROTATION] = (number - 1) % rotations
        for seat in range(1, M[PLAYERS] + 1):
            M[TRACKING] |= M[bot_of(seat)] != RANDOM
        fill_words(current_row(rows), 0, M[MEASURE_ROW_WORDS])
        if M[MEASURE_COLUMNS]:
            start_measuring()
        if fresh:
            run(FIRST_BLOCK)
        finish_game(checking, current_row(rows))


def resume_game(checking: int, rows: int) -> None:
    """Finishes the game in which a measure has just met a fault, or a bot has imagined one."""
    if M[MEASURING]:
        abandon_reading()
    else:
        play_measured(current_row(rows), seated_option_after_fault())
    finish_game(checking, current_row(rows))


def fail_game(rows: int) -> None:
    """Ends the game that has just met a fault in the real game."""
    fill_words(current_row(rows), 0, M[MEASURE_ROW_WORDS])
    close_row(current_row(rows), GAME_FAILED)


def play_measured(row: int, index: int) -> None:
    if M[MEASURE_COLUMNS]:
        measure_decision(row, index)
        if M[MEASURE_PUSHES]:
            measure_pushes(row, index)
    play_option(index)


def play_at_random(row: int) -> None:
    """To the end, measuring if there is a row. Luck is drawn a decision early, so that play never waits for it."""
    key = random_key(game_seed())
    M[NEXT_LUCK] = mix_in(key, M[DECISIONS]) >> 32
    while M[STATUS] == PLAYING:
        index = (M[NEXT_LUCK] & 0xFFFFFFFF) * option_count() >> 32
        M[NEXT_LUCK] = mix_in(key, M[DECISIONS] + 1) >> 32
        if row:
            measure_lead()
            measure_decision(row, index)
        play_option(index)


def finish_game(checking: int, row: int) -> None:
    if not (checking or M[TRACKING] or (M[MEASURE_COLUMNS] and M[MEASURE_PUSHES])):
        play_at_random(row if M[MEASURE_COLUMNS] else 0)
    while M[STATUS] == PLAYING:
        if checking:
            check_invariants()
        if M[MEASURE_COLUMNS]:
            measure_lead()
            if M[MEASURE_PUSHES]:
                apply_pushes(row)
        bot = bot_of(M[DECIDER])
        M[NETWORK] = M[SEAT_NETWORKS + (bot - SEAT_BOTS >> 1)]
        is_counted = hold_to_repertoire(row)
        index = seated_option(M[bot], M[bot + 1], game_seed())
        if is_counted:
            count_choice(row, index)
        play_measured(row, index)
    if checking:
        check_invariants()
    if M[MEASURE_COLUMNS]:
        measure_formulas(row)
    M[row + OUTCOME_WINNERS] = find_winners()
    copy_words(row + OUTCOME_SCORES, SCORES, M[PLAYERS] * SCORE_WORDS)
    if M[MEASURE_COLUMNS]:
        finish_measuring(row, M[row + OUTCOME_WINNERS])
    close_row(row, M[STATUS])


def close_row(row: int, status: int) -> None:
    M[row + OUTCOME_STATUS] = status
    M[row + OUTCOME_ROUNDS] = M[ROUND]
    M[row + OUTCOME_DECISIONS] = M[DECISIONS]
    M[row + OUTCOME_SEED] = game_seed() >> 24
    M[row + OUTCOME_SEED + 1] = game_seed() & 0xFFFFFF
    M[BATCH_DONE] += 1


def playouts(seed: int, count: int) -> int:
    """Plays and scores random games from the origin, and gives the number of decisions made."""
    decisions = 0
    for number in range(count):
        restore_origin(seed_of_game(seed, number))
        decisions -= M[DECISIONS]
        play_at_random(0)
        find_winners()
        decisions += M[DECISIONS]
    return decisions
