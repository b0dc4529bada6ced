"""Whole games, played inside the machine. The position that they start from lies at the start of the work area."""

from tablerules.kernel.bots import bot_option, option_after_fault, random_option
from tablerules.kernel.chance import game_seed, mix_in, set_seed
from tablerules.kernel.decisions import play_option, saved_size
from tablerules.kernel.entry import begin_call
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, shift_right
from tablerules.kernel.memory import (
    BATCH_DONE,
    DECIDER,
    DECISIONS,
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
    STATE,
    STATUS,
    TRACKING,
)
from tablerules.kernel.rules import FIRST_BLOCK, SCORE_WORDS, SCORES, WORK
from tablerules.kernel.scores import check_invariants, find_winners


def seed_of_game(seed: int, number: int) -> int:
    """48 bits, so that it survives JSON and spreadsheets."""
    return shift_right(mix_in(mix_in(seed, 0), number), 16)


def bot_of(seat: int) -> int:
    """The address of the seat's kind of bot, which its budget follows."""
    return SEAT_BOTS + 2 * (seat - 1)


def restore_origin(seed: int) -> None:
    begin_call(0)
    copy_words(STATE, WORK, saved_size(WORK))
    set_seed(seed)


def play_games(seed: int, first: int, count: int, fresh: int, checking: int, rows: int) -> None:
    """Writes a row for each game. After a fault, BATCH_DONE says how many there are."""
    M[BATCH_DONE] = 0
    while M[BATCH_DONE] < count:
        restore_origin(seed_of_game(seed, first + M[BATCH_DONE]))
        for seat in range(1, M[PLAYERS] + 1):
            M[TRACKING] |= M[bot_of(seat)] != RANDOM
        if fresh:
            run(FIRST_BLOCK)
        finish_game(checking, rows)


def resume_game(checking: int, rows: int) -> None:
    """Finishes the game in which a bot has just imagined a fault."""
    play_option(option_after_fault())
    finish_game(checking, rows)


def finish_game(checking: int, rows: int) -> None:
    while M[STATUS] == PLAYING:
        if checking:
            check_invariants()
        bot = bot_of(M[DECIDER])
        play_option(bot_option(M[bot], M[bot + 1], game_seed()))
    if checking:
        check_invariants()
    row = rows + M[BATCH_DONE] * (OUTCOME_SCORES + M[PLAYERS] * SCORE_WORDS)
    M[row + OUTCOME_WINNERS] = find_winners()
    M[row + OUTCOME_STATUS] = M[STATUS]
    M[row + OUTCOME_ROUNDS] = M[ROUND]
    M[row + OUTCOME_DECISIONS] = M[DECISIONS]
    M[row + OUTCOME_SEED] = game_seed() >> 24
    M[row + OUTCOME_SEED + 1] = game_seed() & 0xFFFFFF
    copy_words(row + OUTCOME_SCORES, SCORES, M[PLAYERS] * SCORE_WORDS)
    M[BATCH_DONE] += 1


def playouts(seed: int, count: int) -> int:
    """Plays and scores random games from the origin, and gives the number of decisions made."""
    decisions = 0
    for number in range(count):
        restore_origin(seed_of_game(seed, number))
        decisions -= M[DECISIONS]
        while M[STATUS] == PLAYING:
            play_option(random_option(game_seed()))
        find_winners()
        decisions += M[DECISIONS]
    return decisions
