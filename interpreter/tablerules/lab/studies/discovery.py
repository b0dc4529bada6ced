"""Finds the different plans that a game allows, for a tournament to play against each other.

A free learner is no plan, since it answers whatever it faces. So a *plan* here is a learner that is held to a
repertoire: once it is trained, the choices that it shuns are banned. Every plan branches from the game's usual learner
and trains for just as long, so that none wins by having practised more. New ones come about in three ways.

1. An *answer* is trained against the latest plan, which stays as it is. This is iterated best response, the simplest
   form of policy-space response oracles (Lanctot et al., 2017). It leads round a circle, or up to a dominant plan.
2. A *specialist* is the first plan or an answer, made to take one of its favourite choices whenever it can. This takes
   apart a learner that blends several plans within one game.
3. When those bring nothing new, a *denial* bans one of the first plan's favourite choices, and trains by self-play. If
   that leads to a new favourite, the next denial bans both.

A plan is kept only if it takes something far more or far less often than each earlier one. The search ends when some
plans beat each other in a circle, when nothing is left to deny, or when its trainings are spent. Its games are not the
tournament's, so the verdicts are not coloured by which plans happened to do well here.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from tablerules.engine.bot_names import BOTS, bot_named, strategies_of
from tablerules.engine.bots import Bot
from tablerules.engine.bulk.batch import Table
from tablerules.engine.bulk.repertoires import Choice, Choices, with_repertoire
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import memory
from tablerules.kernel.bots import constants
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.tables import value_table
from tablerules.lab.learning.training import train
from tablerules.lab.learning.weights import Weights
from tablerules.lab.runs.tally import Endings, rows_of
from tablerules.lab.runs.workers import Workers, in_order, play_sides
from tablerules.lab.studies.habits import Floats, Habits, differ, far_more, marks, trades_off
from tablerules.lab.studies.standings import shares_of, shortest_circle
from tablerules.lab.studies.study import MOST_UNFINISHED, seed_for
from tablerules.lab.studies.venue import Venue

MOST_PLANS = 5
_MOST_TRAININGS = 10
_MOST_TRIED = 12  # of the first plan's favourite choices
_HOLDING_ITS_OWN = 0.25  # of the wins
_TRAINING_PART, _FEWEST_TRAINING_GAMES = 1 / 16, 600  # of the games that the usual learner trained on
_MATCH_PART, _FEWEST_MATCH_GAMES, _MOST_MATCH_GAMES = 1 / 40, 240, 600
_FIRST_DEALS = 4  # If most of their games don't finish, the rest of a match is not played.
_MOST_MARKS = 3


class Mark(NamedTuple):
    """How often a plan makes a choice in a game, and the median of the other plans."""

    choice: Choice
    times: float
    others: float


@dataclass(frozen=True)
class FoundPlan:
    """If it plays as one of the written strategies does, it has that name and no `bot` of its own."""

    name: str
    bot: Bot | None
    more: Sequence[Mark]
    less: Sequence[Mark]
    denied: Sequence[Choice] = ()  # what the learner had to do without, to find it
    insisted: Sequence[Choice] = ()  # what it was made to take
    answers: str = ""  # the name of the plan that it was trained to beat, if that is listed


@dataclass(eq=False)
class _Player:
    bot: Bot  # without its bans
    banned: frozenset[int] = frozenset()
    denied: frozenset[int] = frozenset()
    answers: _Player | None = None
    insisted: frozenset[int] = frozenset()
    matches: dict[_Player, Habits] = field(default_factory=dict)  # by rival


class _Stopped(Exception):
    """The venue has been stopped."""


class Discovery:
    def __init__(self, rules: Rules, players: int, seed: int, venue: Venue, weights: Weights) -> None:
        """`weights` are those of the game's usual learner."""
        self._rules, self._players, self._seed, self._venue, self._weights = rules, players, seed, venue, weights
        self._choices = Choices(program_of(rules), players)
        self._workers = Workers(rules, venue.engine, venue.jobs)
        self._plans: list[_Player] = []
        self._trainings = 0
        self.found_a_switcher = False  # One that beats a circle's plans by turning to whichever answers its rival.
        games = min(max(round(weights.games * _MATCH_PART), _FEWEST_MATCH_GAMES), _MOST_MATCH_GAMES)
        self._deals = -(-games // players)

    def run(self, written: Collection[str] = ()) -> list[FoundPlan]:
        """Gives two plans or more, or none. A stopped search gives none. `written` names strategies to look out for."""
        with suppress(_Stopped):
            plans = self._search()
            if len(plans) > 1:
                return self._described(plans, written)
        return []

    # ---- The search

    def _search(self) -> list[_Player]:
        if not self._weights.scale.has_rivals or (first := self._trained()) is None:
            return []
        self._plans.append(first)
        if circle := self._follow_answers(first) or self._add_specialists(first):
            return circle
        for favourite in self._favourites(first):
            denied = frozenset({favourite})
            while self._has_room and (plan := self._trained(denied)) and self._is_new(plan):
                novelties = self._novelties(self._usual(plan))
                self._plans.append(plan)
                if circle := self._circle(self._plans) or self._follow_answers(plan):
                    return circle
                if not novelties or len(denied) > 1:
                    break
                denied |= {novelties[0]}
        return self._plans[:1] + sorted(self._plans[1:], key=self._strength, reverse=True)[: MOST_PLANS - 1]

    @property
    def _has_room(self) -> bool:
        return self._trainings < _MOST_TRAININGS

    def _follow_answers(self, rival: _Player) -> list[_Player]:
        """Adds an answer to the plan, then one to that, and so on while they are new. Gives any circle that closes."""
        while self._has_room and not self._is_answered(rival):
            answer = self._trained(rival=rival)
            if answer is None or self._verdict(answer, rival) <= 0 or not self._is_new(answer):
                break
            share = self._match(answer, rival).share
            level = (plan for plan in self._plans if self._verdict(answer, plan) == 0)
            if any(
                self._match(plan, rival).share > share - 0.05 and not self._switches(plan, self._plans)
                for plan in level
            ):
                break
            self._plans.append(rival := answer)
            if circle := self._circle(self._plans):
                return circle
        return []

    def _is_answered(self, plan: _Player) -> bool:
        """The first plan is the learner's favourite, so if it beats this one as it stands, no answer would be new."""
        first = self._plans[0]
        return self._verdict(plan, first) < 0 and not plan.answers and not self._switches(first, [first, plan])

    def _add_specialists(self, first: _Player) -> list[_Player]:
        """Adds those that hold their own against the first plan. Gives any circle that they make, even the others."""
        specialists: list[_Player] = []
        takers = dict.fromkeys(self._match(first, first).favourites()[:_MOST_TRIED], first)
        for answer in self._plans[1:]:
            for choice in far_more(self._usual(answer), self._usual(first))[:_MOST_MARKS]:
                takers.setdefault(choice, answer)
        for choice, taker in takers.items():
            free = _Player(taker.bot, taker.banned, insisted=frozenset({choice}))
            habits = self._play(free, first, self._deals // 2)
            is_new = all(differ(habits.usual, self._usual(plan)) for plan in (*self._plans, *specialists))
            if is_new and habits.unfinished <= MOST_UNFINISHED:
                specialists.append(replace(free, banned=free.banned | habits.shunned() - {choice}, matches={}))
        specialists = sorted(specialists, key=self._strength, reverse=True)[:MOST_PLANS]
        circle = self._circle([*self._plans, *specialists])
        self._plans += [plan for plan in specialists if plan in circle or self._strength(plan) > _HOLDING_ITS_OWN]
        return circle

    def _circle(self, plans: Sequence[_Player]) -> list[_Player]:
        """The plans of a circle that no other plan rises above, or none."""

        def among(some: Sequence[_Player]) -> list[_Player]:
            return shortest_circle(some, lambda plan: [other for other in some if self._verdict(plan, other) > 0])

        if not among(plans):
            return []
        # Against itself, a plan may be forced aside because its rival has taken the only card that it wants.
        steady = [plan for plan in plans if not self._switches(plan, [other for other in plans if other is not plan])]
        circle = among(steady[::-1])
        above = [plan for plan in plans if {self._verdict(plan, other) for other in circle} in ({1}, {0, 1})]
        above = [plan for plan in above if plan not in circle]
        if not all(self._borrows(plan, circle) for plan in above):
            return []
        self.found_a_switcher = bool(above)
        return [plan for plan in plans if plan in circle]

    def _borrows(self, plan: _Player, circle: Sequence[_Player]) -> bool:
        """Whether it wins only by switching among the circle's plans, and so does no better than the right one."""
        pairs = zip(circle, [*circle[1:], circle[0]], strict=True)
        gains = [self._match(plan, beaten).share - self._match(answer, beaten).share for answer, beaten in pairs]
        return max(gains) < 0.1 and self._switches(plan, circle)

    def _favourites(self, first: _Player) -> list[int]:
        """Those worth denying, by a trial without training. Any that drive the learner to something new come first.

        The costliest denials show what the plan rests on, and the cheapest its closest rivals, so they take turns.
        """
        own, trials = self._match(first, first), {}
        for choice in own.favourites()[:_MOST_TRIED]:
            trial = self._play(_Player(first.bot, frozenset({choice})), first, self._deals // 2)
            if trial.unfinished <= MOST_UNFINISHED and not trial.ends_as(own):
                trials[choice] = trial
        ranked = sorted(trials, key=lambda choice: trials[choice].share)
        in_turns = dict.fromkeys(itertools.chain(*zip(ranked, reversed(ranked), strict=True)))
        return sorted(in_turns, key=lambda choice: not self._novelties(trials[choice].usual))

    def _trained(self, denied: frozenset[int] = frozenset(), rival: _Player | None = None) -> _Player | None:
        """A learner that has trained against the rival, or else itself, and is then held to what it took.

        Gives None if its games don't finish.
        """
        self._trainings += 1
        games = max(round(self._weights.games * _TRAINING_PART), _FEWEST_TRAINING_GAMES)
        weights = train(
            self._rules,
            self._players,
            Budget(games),
            seed_for(self._seed, f"plan {self._trainings}"),
            self._weights,
            jobs=self._venue.jobs,
            stop=self._venue.stop,
            progress=lambda done, _whole: self._tell(done),
            rival=self._seated(rival).value if rival else b"",
            repertoire=self._choices.repertoire(denied),
        ).weights
        bot = Bot(memory.LEARNER, constants.TRAINING_STEPS, value_table(weights, self._rules, self._players))
        free = _Player(bot, denied)
        habits = self._play(free, rival or free, self._deals)
        familiar = self._usual(self._plans[0]) if self._plans else None
        plan = _Player(bot, denied | habits.shunned(familiar), denied, rival)
        return plan if max(habits.unfinished, self._match(plan, plan).unfinished) <= MOST_UNFINISHED else None

    def _tell(self, hundredths: int) -> None:
        self._venue.progress("Looking for plans", 100 * (self._trainings - 1) + hundredths, 100 * _MOST_TRAININGS)

    # ---- Setting plans side by side

    def _usual(self, player: _Player) -> Floats:
        """Its takings in a game. All are measured against the first plan, on the same deals."""
        return self._match(player, self._plans[0]).usual

    def _is_new(self, player: _Player) -> bool:
        return all(differ(self._usual(player), self._usual(plan)) for plan in self._plans)

    def _novelties(self, usual: Floats) -> list[int]:
        return far_more(usual, np.max([self._usual(plan) for plan in self._plans], axis=0))

    def _switches(self, plan: _Player, rivals: Sequence[_Player]) -> bool:
        """Whether it turns from one choice to another to suit these rivals."""
        takings = [self._match(plan, rival).usual for rival in rivals]
        return any(trades_off(*pair) for pair in itertools.combinations(takings, 2))

    def _verdict(self, player: _Player, rival: _Player) -> int:
        if player is rival:
            return 0
        if player in rival.matches and rival not in player.matches:
            return -rival.matches[player].verdict
        return self._match(player, rival).verdict

    def _strength(self, plan: _Player) -> float:
        return self._match(plan, self._plans[0]).share

    def _match(self, player: _Player, rival: _Player) -> Habits:
        if rival not in player.matches:
            player.matches[rival] = self._play(player, rival, self._deals)
        return player.matches[rival]

    def _seated(self, player: _Player, *, counting: bool = False) -> Bot:
        repertoire = self._choices.repertoire(player.banned, player.insisted, counting=counting)
        return player.bot._replace(value=with_repertoire(player.bot.value, repertoire))

    def _play(self, player: _Player, rival: _Player, deals: int) -> Habits:
        """The player sits alone in each seat in turn. Its shares are scaled so that half is even."""
        seats, stop = self._players, self._venue.stop
        bots = self._seated(player, counting=True), *[self._seated(rival)] * (seats - 1)
        table = Table(bots, seed_for(self._seed, "discovery"), seats, spare_words=self._choices.row_words)
        crew = [partial(play_sides, [runner], [table]) for runner in self._workers.runners]
        parts, numbers = [], range(1, deals * seats + 1)
        for stretch in (numbers[: _FIRST_DEALS * seats], numbers[_FIRST_DEALS * seats :]):
            with closing(in_order(crew, stretch, stop)) as chunks:
                for (batch,) in chunks:
                    endings = Endings(batch.shape, rows_of(batch).T)
                    is_own = np.arange(seats)[:, None] == (batch.first - 1 + np.arange(len(batch))) % seats
                    shares = 0.5 + (shares_of(endings, is_own) - shares_of(endings, ~is_own) / (seats - 1)) / 2
                    parts.append((*self._choices.counts(batch), shares, endings.totals.T))
            if stop.is_set():
                raise _Stopped
            habits = Habits(*map(np.concatenate, zip(*parts, strict=True)))
            if habits.unfinished > 0.5:
                break
        return habits

    # ---- Describing them

    def _described(self, plans: Sequence[_Player], written: Collection[str]) -> list[FoundPlan]:
        strategies, listed = strategies_of(self._rules), self._choices.listed
        value = value_table(self._weights, self._rules, self._players)
        unmatched = {name: _Player(bot_named(name, value, strategies)) for name in written if name in strategies}
        found: dict[_Player, FoundPlan] = {}
        for plan in plans:
            usual, others = self._usual(plan), [self._usual(other) for other in plans if other is not plan]
            typical = np.median(others, axis=0)
            more, less = (
                [Mark(listed[choice], float(usual[choice]), float(typical[choice])) for choice in some[:_MOST_MARKS]]
                for some in marks(usual, typical)
            )
            denied, insisted = ([listed[choice] for choice in sorted(some)] for some in (plan.denied, plan.insisted))
            alike = (name for name, one in unmatched.items() if not differ(usual, self._usual(one)))
            if twin := next((name for name in alike if self._verdict(plan, unmatched[name]) == 0), None):
                del unmatched[twin]
                found[plan] = FoundPlan(twin, None, more, less, denied, insisted)
            else:
                used = {*BOTS, *strategies, *(one.name for one in found.values())}
                name = next(name for name in _names(more, less, denied) if name not in used)
                found[plan] = FoundPlan(name, self._seated(plan), more, less, denied, insisted)
        return [
            replace(one, answers=found[plan.answers].name) if plan.answers in found else one
            for plan, one in found.items()
        ]


def _names(more: Sequence[Mark], less: Sequence[Mark], denied: Sequence[Choice]) -> Iterator[str]:
    """Names for a plan, the most telling first, and without end."""

    def word(choice: Choice) -> str:
        is_named = choice.value and not choice.value.isdecimal() and choice.value not in ("true", "false")
        words = choice.value if is_named else f"{choice.action or 'choose'} {choice.value}"
        return "_".join(re.findall(r"[^\W_]+", words.lower())[:4]) or "plan"

    lacks = denied or [mark.choice for mark in less[:1] if mark.times < mark.others / 10]
    names = [word(mark.choice) for mark in more if mark.times >= 2 * mark.others or not lacks]
    names += ["no_" + "_or_".join(dict.fromkeys(map(word, lacks)))] if lacks else ["usual"]
    yield from names
    yield from (f"{names[0]}_{number}" for number in itertools.count(2))
