"""The learner's constants. One set serves every game, and whatever depends on a game is measured in training.

tests/benchmarks/scoreboard.py shows what a change here does in games whose true answer is known.
"""

from typing import Final

# ---- Search
PLAYING_STEPS: Final = 120  # for each decision
TRAINING_STEPS: Final = 32
LONGEST_LINE: Final = TRAINING_STEPS // 4  # the steps for which a simulation follows its policy through a long turn
MOST_OUTCOMES: Final = TRAINING_STEPS  # that are sampled of one gamble
EXPLORATION: Final = 2.0  # the c of PUCT, as a multiple of the usual size of advantages

# ---- These start as given, and fall in the course of a training to ANNEALED times as much
ANNEALED: Final = 0.15  # So does the worth of a usual margin of points, which starts as that of a win.
ENTROPY: Final = 0.16  # the regularisation of the improved policy
POLICY_STEP: Final = 0.6  # how far the policy's target lies toward the improved policy
DEEP_POLICY_STEP: Final = 0.25  # the same where search looks at replies, and so departs much further from the policy
TRACE: Final = 0.8  # the lambda of Retrace. It does not fall where players can bluff.
LEARNING_RATE: Final = 0.006

# ---- Self-play
RANDOM_MOVES: Final = 0.25  # the share of moves, or RANDOM_MOVES_A_GAME if that is fewer
RANDOM_MOVES_A_GAME: Final = 2.0
PUSHED_GAMES: Final = 0.5
GUESSING: Final = 0.3  # the first part of a training, in which search samples what other seats know
GENERATION: Final = 2048  # the decisions between two fits, or GENERATION_GAMES if that is more
GENERATION_GAMES: Final = 24

# ---- Fitting
GENERATIONS_KEPT: Final = 12  # in the replay buffer, once it has grown to its full size
REPLAYS: Final = 2.0  # how often a position is fitted, on average
BATCH: Final = 128
SCARCE_PACE: Final = 1.5  # times the learning rate, for a new learner that has FEW_GAMES
ADAPTING_PACE: Final = 0.5  # and at most, for one that was trained before
POLICY_WEIGHT: Final = 0.25  # of the policy's loss, beside the value's
SMOOTHING: Final = 0.06  # the even part of the policy's target, where players can bluff

# ---- The default budget is USUAL_WORK, or USUAL_DECISIONS if they take less, or more in a long game (schedule.py)
USUAL_WORK: Final = 14_000_000_000
USUAL_DECISIONS: Final = 3_000_000
FEW_GAMES: Final = 10_000  # A training of no more than this leans on search and on the margin (Schedule.scarcity).
MOST_WORK: Final = 8 * USUAL_WORK  # however large the game is
