"""Trains a learner by self-play. It is expert iteration (Anthony, Tian and Barber, 2017): search improves on the
network, and the network is fitted to what search found.

A generation of games is played while the one before it is fitted, so it is played by weights that are one generation
old. A game depends only on the seed, its number and those weights, so the number of threads cannot change the result.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from tablerules.compiler.program import Program
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.bulk.repertoires import with_repertoire
from tablerules.engine.bulk.self_play import Columns, Kind, Lesson, Notes
from tablerules.engine.rules import Rules, program_of, valid_game
from tablerules.kernel import memory
from tablerules.kernel.bots import constants
from tablerules.kernel.bots.network import MARGIN_UNIT
from tablerules.lab.learning.focus import Focus
from tablerules.lab.learning.gauges import Gauges, room_for, surveyed
from tablerules.lab.learning.guide import guide_for
from tablerules.lab.learning.judging import play_match
from tablerules.lab.learning.network import Network
from tablerules.lab.learning.replay_buffer import ReplayBuffer, Returns
from tablerules.lab.learning.schedule import Budget, Schedule
from tablerules.lab.learning.self_play import SelfPlay, gathered
from tablerules.lab.learning.tables import Table
from tablerules.lab.learning.weights import Scale, Weights
from tablerules.lab.runs.workers import Workers
from tablerules.lab.scenarios.parallel import all_cores
from tablerules.source.diagnostics import Diagnostic, RulesetError

Progress = Callable[[int, int], None]
"""Hears how many hundredths of a training are done, and 100."""

_TRAINING_SEEDS = 1 << 62  # set in each seed, so that training never plays the games of a run with a small seed
_SETTLING = 0.8  # From here on there are no pushes, and the final weights are the mean of all that follow.
_LAST_ENTROPY = constants.ANNEALED * constants.ENTROPY
_WARMING_STEPS, _FEWEST_STEPS = 100, 24  # of fitting: over which the rate rises, and for a generation
_FITTING_WORK = 20  # for each feature that is noted
_WATCHING_ENDS = 1 / 8, 1 / 4  # If most games in this stretch of a new training are given up, it gets a guide.
_SMALL_GAIN, _LARGE_GAIN = 0.005, 0.05  # in the share of wins, from twice as much training


@dataclass
class Trainee:
    """All that a training has come to. A stopped one goes on from this exactly as if it had not stopped."""

    network: Network
    scale: Scale
    schedule: Schedule
    gauges: Gauges
    random: np.random.Generator
    buffer: ReplayBuffer = field(default_factory=ReplayBuffer)
    pushes: dict[int, tuple[int, int] | None] = field(default_factory=dict)  # by an option's feature
    unfitted: Notes | None = None  # the generation that was played last
    begun: int = 0  # games
    steps: int = 0  # of fitting
    settling: int = 0  # generations
    stalling: int = 0  # how many more games were given up than were finished, while ends were watched
    checkpoint: bytes = b""  # its table at the last one
    halfway: Weights | None = None
    fault: Diagnostic | None = None  # the first that a game met; such games teach nothing

    @property
    def is_finished(self) -> bool:
        return self.unfitted is None

    @property
    def weights(self) -> Weights:
        weights = self.network.weights(self.scale, self.network.start.games + self.schedule.games)
        return replace(weights, chances=self.gauges.chances() or weights.chances)


def train(
    rules: Rules,
    players: int,
    budget: Budget,
    seed: int = 1,
    start: Weights | Trainee | None = None,
    *,
    jobs: int | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
    rival: bytes = b"",
    repertoire: bytes = b"",
    focus: Collection[Subject] = (),
) -> Trainee:
    """Trains from nothing, from weights that may be for other rules, or from the same training, which was stopped.

    Setting `stop` gives what was learned so far. Given the table of a `rival`, the learner takes one seat in each game
    and learns to beat that. A `repertoire` bans some of the learner's choices. Seats are made to try the cards and
    actions in `focus`. Raises ValueError if the rules are not for that many players, and RulesetError if no game can be
    played to its end.
    """
    valid_game(rules, players, seed)
    jobs = jobs or all_cores()
    trainee = start if isinstance(start, Trainee) else _new_trainee(program_of(rules), players, budget, seed, start)
    with ThreadPoolExecutor(jobs) as threads:
        trainer = _Trainer(trainee, rules, players, seed, SelfPlay(program_of(rules), threads, jobs), rival)
        trainer.repertoire = repertoire
        trainer.focus = Focus(trainer.table, focus)
        trainer.run(stop or threading.Event(), progress or (lambda _done, _whole: None))
    if trainee.is_finished:
        trainee.buffer, trainee.checkpoint = ReplayBuffer(), b""  # A challenger will need the memory.
    return trainee


def has_secrets(program: Program) -> bool:
    """Whether one seat can know something that another does not."""
    stores = (store for store in program.ruleset.stores if store not in program.idle_stores)
    audiences = {audience for store in stores for audience in (store.seen_by, store.top_seen_by, store.count_seen_by)}
    return bool(audiences - {"everyone", "nobody"} or program.has_secret_choices or program.constants["RECKONED"])


def _new_trainee(program: Program, players: int, budget: Budget, seed: int, start: Weights | None) -> Trainee:
    if start is None:
        heads = 1 if has_secrets(program) else players
        start = Weights(Scale(win=0.0 if program.ruleset.plays_for_points else 1.0, heads=heads))
    gauges = Gauges(1 / start.scale.point, start.scale.advantage)
    return Trainee(Network(start, seed), start.scale, Schedule(budget), gauges, np.random.default_rng(seed))


class _Trainer:
    def __init__(
        self, trainee: Trainee, rules: Rules, players: int, seed: int, self_play: SelfPlay, rival: bytes
    ) -> None:
        self.trainee, self.schedule, self.network = trainee, trainee.schedule, trainee.network
        self.rules, self.players, self.seed = rules, players, seed | _TRAINING_SEEDS
        self.self_play, self.rival, self.repertoire = self_play, rival, b""
        self.is_new, self.has_secrets = not self.network.start.inputs, has_secrets(program_of(rules))
        self.table = Table(program_of(rules), players, trainee.scale.heads, self.network)
        self.focus = Focus(self.table)

    def run(self, stop: threading.Event, progress: Progress) -> None:
        trainee, schedule = self.trainee, self.schedule
        if not trainee.begun:
            self._survey()
            trainee.unfitted = gathered(self._begin_generation())
        while trainee.unfitted is not None and not stop.is_set():
            columns = trainee.unfitted.columns()
            self._count(trainee.unfitted, columns)
            if self.is_new:
                self._watch_ends(columns)
            progress(int(100 * schedule.done), 100)
            playing = self._begin_generation() if schedule.done < 1 else []
            self._learn(columns)
            trainee.unfitted = gathered(playing) if playing else None
            if self.is_new and schedule.passes_checkpoint():
                self._measure_progress()
            if trainee.halfway is None and schedule.done >= 0.5:
                trainee.halfway = trainee.weights

    # ---- Playing

    def _survey(self) -> None:
        """A few games show which rules can be run out of turn, and to a new learner how scores spread."""
        trainee, games = self.trainee, range(-constants.GENERATION_GAMES if self.is_new else -4, 0)
        while self._drop_what_fails(notes := gathered(self._play(games))):
            pass
        if len(notes.faults) == notes.games:
            raise RulesetError(notes.faults[:1])
        columns = notes.columns()
        if self.is_new:
            has_teams = program_of(self.rules).ruleset.team is not None
            trainee.scale, trainee.gauges.spread = surveyed(trainee.scale, columns, has_teams)
        self._find_pushes(columns)
        self.schedule.length = max(_decisions(columns) / notes.games, 1)
        self._rescale()

    def _drop_what_fails(self, notes: Notes, tolerated: int = 0) -> bool:
        """Scoring need not work before the end, nor a definition for every card. Tells whether it dropped any."""
        scale = self.trainee.scale
        if notes.scoring_faults > tolerated and scale.guide:
            self.trainee.scale = replace(scale, guide=0)
        elif notes.scoring_faults > tolerated and scale.scoring:
            self.trainee.scale = replace(scale, scoring=scale.scoring - 1)
        elif notes.definition_faults > tolerated and scale.reads_definitions:
            self.trainee.scale = replace(scale, reads_definitions=False)
        return self.trainee.scale != scale

    def _begin_generation(self) -> list[Future[Notes]]:
        first = self.trainee.begun + 1
        self.trainee.begun += self.schedule.next_generation()
        return self._play(range(first, self.trainee.begun + 1))

    def _play(self, numbers: range) -> list[Future[Notes]]:
        scale, schedule = self.trainee.scale, self.schedule
        lesson = Lesson(
            with_repertoire(self.table.write(scale), self.repertoire),
            self.players,
            self.seed,
            constants.TRAINING_STEPS,
            schedule.random_moves,
            constants.PUSHED_GAMES if schedule.done < _SETTLING else 0,
            scale.most_decisions,
            [push for push in self.trainee.pushes.values() if push],
            self.rival,
            self.focus.pushes() if schedule.done < _SETTLING else [],
        )
        return self.self_play.begin(lesson, numbers)

    def _count(self, notes: Notes, columns: Columns) -> None:
        work = int(columns.work.sum(dtype=np.int64)) + _FITTING_WORK * len(columns.features)
        self.schedule.count(notes.games, _decisions(columns), work)
        self._drop_what_fails(notes, tolerated=notes.games // 4)
        self.trainee.fault = self.trainee.fault or notes.first_fault_of_rules

    def _watch_ends(self, notes: Columns) -> None:
        trainee, (first, last) = self.trainee, _WATCHING_ENDS
        if first <= self.schedule.done < last:
            trainee.stalling += len(notes.lengths) - 2 * int(np.count_nonzero(notes.lengths))
        elif trainee.stalling > 0:
            guide = guide_for(trainee.weights, self.rules, self.players, self.seed, self.self_play.jobs)
            trainee.scale, trainee.stalling = replace(trainee.scale, guide=guide), 0

    def _find_pushes(self, notes: Columns) -> None:
        """Any use of a component that has been on offer can be pushed. Copies are pushed as one."""
        self.focus.count(notes)
        known = self.trainee.pushes
        for number in np.unique(notes.option_features).tolist():
            if number not in known:
                channel, code = self.table.feature_of(number)
                known[number] = None
                if channel.of_components and code:
                    push = number - code, self.table.program.ruleset.item(channel.first + code - 1).original
                    known[number] = None if push in known.values() else push

    def _measure_progress(self) -> None:
        """Sets the learner against itself at the last checkpoint.

        A match cannot show that a mixed strategy has become harder to exploit, so games with secrets never end early.
        """
        trainee, schedule, scale = self.trainee, self.schedule, self.trainee.scale
        earlier, trainee.checkpoint = trainee.checkpoint, self.table.write(replace(scale, entropy=_LAST_ENTROPY))
        if not earlier or not (schedule.can_double if schedule.is_halfway else not self.has_secrets):
            return
        now, then = (Bot(memory.LEARNER, constants.TRAINING_STEPS, table) for table in (trainee.checkpoint, earlier))
        workers = Workers(self.rules, jobs=self.self_play.jobs)

        def gain_in(games: int) -> tuple[float, float]:
            """The gain and its error, as shares of a win. A usual margin of points counts as two fifths of one."""
            match = play_match(workers, self.players, now, then, games, self.seed, has_rivals=scale.has_rivals)
            assert match is not None
            unit = 2.5 * trainee.gauges.spread / MARGIN_UNIT if match.in_points else 1
            return match.gain / unit, match.error / unit

        if schedule.is_halfway:
            gain, error = gain_in(min(schedule.games // 8, 1000) + 1)
            # To beat its earlier self may be only to exploit it. Without rivals, any gain is true progress.
            if gain - 2 * error > _LARGE_GAIN if scale.has_rivals else gain - error > _SMALL_GAIN:
                schedule.double()
        elif _is_plateau(gain_in, affordable=schedule.games // 5):
            schedule.plateau = schedule.spent

    # ---- Learning

    def _learn(self, notes: Columns) -> None:
        trainee, schedule = self.trainee, self.schedule
        # A shorter trace takes luck out of the targets. But where rivals have secrets, it makes them lag behind the
        # others' changing mix of moves, and strategies then go round in circles.
        can_bluff = trainee.scale.has_rivals and self.has_secrets
        shortened = 1 if can_bluff else max(schedule.annealed(1), trainee.scale.scarcity)
        returns = Returns.of(notes, trainee.scale.heads, constants.TRACE * shortened)
        step = constants.DEEP_POLICY_STEP if trainee.scale.heads > 1 else constants.POLICY_STEP
        step = max(schedule.annealed(step), trainee.scale.scarcity)
        smoothing = constants.SMOOTHING * (1 - trainee.scale.scarcity) if can_bluff else 0
        if schedule.done < _SETTLING:
            self.focus.keep_open(notes)
        fresh = trainee.buffer.add(notes, returns, self.table, trainee.scale, step, smoothing)
        trainee.gauges.read_advantage(notes, returns)
        self.network.credits |= trainee.gauges.read_credits(notes, returns, self.table)
        self._find_pushes(notes)
        if self.is_new and schedule.done < 0.5:
            # Games can last much longer, and scores spread much further, once it has learned a little.
            trainee.gauges.read_spread(notes)
            trainee.scale = replace(trainee.scale, most_decisions=max(trainee.scale.most_decisions, room_for(notes, 0)))
        elif schedule.done < 0.5:
            # Other rules can make games much longer. One that is given up before its end teaches nothing of that end.
            longest = trainee.scale.most_decisions
            room = room_for(notes, min(2 * longest, 2 * Scale().most_decisions))
            trainee.scale = replace(trainee.scale, most_decisions=room if room > 1.5 * longest else longest)
        if fresh:
            self._fit(fresh)
        if schedule.done > _SETTLING:
            trainee.gauges.read_chances(notes, returns)
            trainee.settling += 1
        self.network.add_to_mean(1 / max(trainee.settling + 1, 2))
        self._rescale()

    def _fit(self, fresh: int) -> None:
        """The more features a position has, the further one step moves its value, and the dearer a batch is."""
        trainee, examples = self.trainee, self.trainee.buffer.examples
        features = max(len(examples.slots) / len(trainee.buffer), 30)
        size = max(constants.BATCH, round(3 * features))
        steps = max(round(constants.REPLAYS * fresh / size), min(_FEWEST_STEPS, 8 * fresh // size + 1))
        trainee.steps += steps
        rate = self.schedule.annealed(constants.LEARNING_RATE) * (30 / features) ** 1.2
        planned = self.schedule.planned_games
        pace = self.schedule.pace(self.is_new)
        rate *= min(trainee.steps / _WARMING_STEPS, 1) * pace
        batches = trainee.random.integers(len(trainee.buffer), size=(steps, size))
        reach = self.network.fit(examples, batches, rate, lambda name: self.focus.hurry(name, planned, pace))
        trainee.scale = replace(trainee.scale, reach=max(reach, 0.99 * trainee.scale.reach, 1))

    def _rescale(self) -> None:
        """Weights that were trained before go on playing for what they did, and as freely."""
        trainee, schedule = self.trainee, self.schedule
        guesses = trainee.scale.guesses_secrets and schedule.done < constants.GUESSING
        trainee.scale = replace(trainee.scale, advantage=trainee.gauges.advantage, guesses_secrets=guesses)
        if self.is_new:
            scarcity = schedule.scarcity
            worth = max(schedule.annealed(1.0), scarcity) if trainee.scale.win else 1
            # Mixed moves show a learner many styles of rival. Without rivals they only blur what partners can tell.
            entropy = schedule.annealed(constants.ENTROPY) if trainee.scale.has_rivals else _LAST_ENTROPY
            trainee.scale = replace(
                trainee.scale, point=worth / trainee.gauges.spread, entropy=entropy, scarcity=scarcity
            )


def _is_plateau(gain_in: Callable[[int], tuple[float, float]], affordable: int) -> bool:
    """Whether the gain is surely small. A few games show how many it would take to tell, and if that is affordable."""
    games, enough = min(affordable, 60), min(affordable, 200)
    while 20 <= games <= affordable:
        gain, error = gain_in(games)
        if gain - 2 * error > _SMALL_GAIN:
            break
        if error <= _SMALL_GAIN / 2 and games >= enough:
            return gain < _SMALL_GAIN
        games = max(round(1.2 * games * (2 * error / _SMALL_GAIN) ** 2), enough, games + 1)
    return False


def _decisions(notes: Columns) -> int:
    return int(np.count_nonzero((notes.kind == Kind.DECISION) | (notes.kind == Kind.RIVALS_DECISION)))
