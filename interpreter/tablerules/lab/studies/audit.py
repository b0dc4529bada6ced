"""What a designer asks of a whole game: what is too strong or weak, whether it is fair, and how much skill counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from tablerules.engine.bulk.pushes import Chances, PushTargets
from tablerules.engine.rules import Rules, house_rules, program_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.balance import Balance, balances
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.effects import PushSums, Worth, pushed_plan
from tablerules.lab.studies.measures import slug
from tablerules.lab.studies.peers import judged, worth_a_closer_look
from tablerules.lab.studies.statistics import Estimate
from tablerules.lab.studies.study import Reader, Side, Study, seed_for
from tablerules.lab.studies.venue import Venue

PUSHED_GAMES = {"Games with pushes": 4, "A closer look": 6}  # In each stage, for each plain one.
_LEARNERS = 2
_LADDER_PART = 4  # A rung has one game for so many plain ones.


@dataclass(frozen=True)
class Rung:
    """One seat of `bot` among seats of `against`. Where nobody plays against anybody, `bot` has every seat."""

    bot: str
    against: str
    wins: Estimate
    score: float | None  # The mean of all seats.
    games: int  # That finished.


class Audit:
    """`plain` has the plan's own games, as `simulate` plays them."""

    def __init__(self, rules: Rules, plan: RunPlan, name: str = "") -> None:
        self.rules, self._plan, self._name = rules, plan, name or house_rules(rules) or "the base game"
        self._targets = PushTargets(program_of(rules)).listed
        self.plain = self._study(plan, [Chances(0, 0)] * len(self._targets))
        self.pushed: list[Study] = []
        self.ladder: list[Rung] = []
        self.worths: list[Worth] = []
        self.partial = True

    def _study(self, plan: RunPlan, chances: Sequence[Chances] = ()) -> Study:
        side = Side(self._name, self.rules, plan)
        side.chances = chances
        return Study([side])

    def play(self, venue: Venue, readers: Sequence[Reader] = ()) -> None:
        """`readers` get the plain games. Stopping the venue keeps what is done."""
        cohort = Cohort.one(self.rules, self._plan.games)
        unpushed = PushSums(self._targets)
        venue.play(self.plain, "Plain games", cohort, [*readers, unpushed.reader(self.plain)])
        for bot, against in self._pairings():
            self._climb(venue, cohort, bot, against)
        if self._targets:
            self._push(venue, cohort, unpushed)
        self.partial = venue.stop.is_set()

    def _push(self, venue: Venue, cohort: Cohort, unpushed: PushSums) -> None:
        """The second stage pushes most at the targets that stood out in the first. The verdicts rest on both."""
        plan, sums = self._plan, PushSums(self._targets)
        decisions = self.plain.sides[0].tally.decisions / plan.games / plan.players
        for stage, times in PUSHED_GAMES.items():
            if venue.stop.is_set():
                return
            more = pushed_plan(replace(plan, seed=seed_for(plan.seed, stage), games=plan.games * times))
            study = self._study(more, unpushed.chances(decisions, worth_a_closer_look(self.worths)))
            self.pushed.append(study)
            count = _LEARNERS if cohort.effort == 1 else 1
            venue.play(study, stage, replace(cohort, count=count, games=more.games), [sums.reader(study)])
            self.worths = judged(sums.worths(), program_of(self.rules).ruleset)

    @property
    def pushed_games(self) -> int:
        return sum(study.games for study in self.pushed)

    def _pairings(self) -> list[tuple[str, str]]:
        weaker = ["random"] if any("greedy" in bot for bot in self._plan.bots) else ["random", "greedy"]
        bots = dict.fromkeys([*weaker, *self._plan.bots])
        if self._plan.players == 1 or self.plain.sides[0].tally.cooperative:
            return [(bot, "") for bot in bots]
        return [(upper, lower) for lower, upper in combinations(bots, 2)]

    def _climb(self, venue: Venue, cohort: Cohort, bot: str, against: str) -> None:
        plan = self._plan
        bots = (bot, *[against or bot] * (plan.players - 1))
        study = self._study(replace(plan, bots=bots, games=-(-plan.games // _LADDER_PART)).rotating())
        venue.play(study, f"{bot} against {against}" if against else bot, cohort)
        if study.games:
            found = {one.measure.name: one for one in study.estimates()}
            wins = found[slug("bot", bot, "wins") if against else "seat_1_wins"]
            self.ladder.append(Rung(bot, against, wins, found["score"].value, study.sides[0].tally.finished))

    def balances(self) -> Iterator[Balance]:
        return balances(self.plain)
