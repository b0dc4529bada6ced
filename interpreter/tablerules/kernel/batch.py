"""Whole games, played inside the machine. The position that they start from lies at the start of the work area."""

from typing import Final

from tablerules.kernel.chance import below, game_seed, mix_in, set_seed
from tablerules.kernel.decisions import option_count, play_option, saved_size
from tablerules.kernel.entry import begin_call
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, shift_right
from tablerules.kernel.memory import (
    BATCH_DONE,
    DECISIONS,
    OUTCOME_DECISIONS,
    OUTCOME_ROUNDS,
    OUTCOME_SCORES,
    OUTCOME_SEED,
    OUTCOME_STATUS,
    OUTCOME_WINNERS,
    PLAYERS,
    PLAYING,
    ROUND,
    STATE,
    STATUS,
)
from tablerules.kernel.rules import FIRST_BLOCK, SCORE_WORDS, SCORES, WORK
from tablerules.kernel.scores import check_invariants, find_winners

BOT_STREAM: Final = -2  # the streams of the rules are not negative


def seed_of_game(seed: int, number: int) -> int:
    """48 bits, so that it survives JSON and spreadsheets."""
    return shift_right(mix_in(mix_in(seed, 0), number), 16)


def random_option() -> int:
    """The random bot. Its stream depends only on the seed and on how many decisions have been made."""
    return below(mix_in(mix_in(game_seed(), BOT_STREAM), M[DECISIONS]), option_count())


def restore_origin(seed: int) -> None:
    begin_call(0)
    copy_words(STATE, WORK, saved_size(WORK))
    set_seed(seed)


def play_out(checking: int) -> None:
    while M[STATUS] == PLAYING:
        if checking:
            check_invariants()
        play_option(random_option())


def play_games(seed: int, first: int, count: int, fresh: int, checking: int, rows: int) -> None:
    """Writes a row for each game. After a fault, BATCH_DONE says how many there are."""
    M[BATCH_DONE] = 0
    while M[BATCH_DONE] < count:
        restore_origin(seed_of_game(seed, first + M[BATCH_DONE]))
        if fresh:
            run(FIRST_BLOCK)
        play_out(checking)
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
        play_out(0)
        find_winners()
        decisions += M[DECISIONS]
    return decisions
