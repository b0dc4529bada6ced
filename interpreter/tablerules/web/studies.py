"""The workbench's studies, from what the user has filled in to a report. Each runs on a thread."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from tablerules.engine.bot_names import BOTS, strategies_of
from tablerules.engine.rules import Rules, house_rules
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.scenarios.drafts import choice_of
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.cohort import USUAL_GAMES, Cohort
from tablerules.lab.studies.compare import play_study, study_sides
from tablerules.lab.studies.knobs import Knobs, path_words
from tablerules.lab.studies.study import Side, Study
from tablerules.lab.studies.tournament import Tournament
from tablerules.lab.studies.tune import TRIALS, Tuning
from tablerules.lab.studies.venue import Venue
from tablerules.language.words import counted
from tablerules.reports import tune_words
from tablerules.reports.audit_report import audit_report
from tablerules.reports.html_page import html_page
from tablerules.reports.player_counts import at_each_count
from tablerules.reports.study_report import study_report
from tablerules.reports.tournament_report import tournament_report
from tablerules.reports.tune_report import tune_report
from tablerules.source.editing.draft import Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.house_rule import differences
from tablerules.web.bases import Base, base_rules
from tablerules.web.typical_games import GameKeeper, TypicalGame

EACH_COUNT = -1  # In place of a number of players: the study is played once for each that the rules allow.
_AIM = re.compile(r"[-+]?(\d+\.?\d*|\.\d+) ?%?")


@dataclass
class VaryRow:
    name: str | None = None
    values: str = ""


@dataclass
class GoalRow:
    measure: str | None = None
    test: str = "="
    value: str = ""


@dataclass
class StudyForm:
    """What the user has filled in. Each study reads the fields that it shows."""

    games: float | None = None  # If it is left empty, the study sizes its own run.
    players: int = 0
    bot: str = "learned"
    rival: str = ""  # Who takes all seats but one, if not the same bot.
    entrants: list[str] = field(default_factory=list)  # Of a tournament.
    discover: bool = False
    seed: float | None = 1
    base: Base = field(default_factory=Base)
    varied: list[VaryRow] = field(default_factory=lambda: [VaryRow()])
    goals: list[GoalRow] = field(default_factory=lambda: [GoalRow()])
    trials: float | None = TRIALS


class StudyForms:
    """One page's forms, by the name of their tab."""

    def __init__(self) -> None:
        self.forms = {
            "Simulate": StudyForm(games=USUAL_GAMES),
            "Compare": StudyForm(),
            "Sweep": StudyForm(),
            "Audit": StudyForm(games=USUAL_GAMES),
            "Tune": StudyForm(games=250),
            "Tournament": StudyForm(games=USUAL_GAMES),
        }

    def __copy__(self) -> StudyForms:
        return copy.deepcopy(self)


@dataclass(frozen=True)
class Findings:
    """What a study found.

    `page` is the report as HTML, and `words` stand in for it if it is empty. `variant` is the text of the variant that
    a tuning found.
    """

    page: str
    partial: bool
    words: str = ""
    variant: str = ""
    studied: Edition | None = None  # The rules that the variant is a change to.
    games: Sequence[TypicalGame] = ()  # Those that the report names.


@dataclass(frozen=True)
class StudyJob:
    """One run of a study. Its methods raise ValueError or Declined, in words for the user.

    `glance` is given the findings of a quick look, while the run goes on.
    """

    form: StudyForm
    saved: Edition
    opened: Edition
    edited: Edition
    venue: Venue
    glance: Callable[[Findings], None]

    def compare(self) -> Findings:
        with self.form.base.edition(self.saved, self.opened, self.edited) as base:
            before, after = base_rules(base, counting=True), self._rules()
            if before.digest == after.digest:
                raise Declined("Both sides have the same rules. Pick a variant, or change a rule under Rules.")
            first, second = self._side_names(base, before, after)
            return self._sides([(first, before), (second, after)])

    def _side_names(self, base: Edition, before: Rules, after: Rules) -> tuple[str, str]:
        chosen, variants = self.form.base, house_rules(before)
        if chosen.sort == "other":
            own = ", ".join([after.name, *differences(self.saved, self.edited)])
            return before.name if before.name != own else f"{before.name} ({base.game.parent.name})", own
        changes = ", ".join(differences(base, self.edited))
        if chosen.sort == "commit":
            return f"{variants or 'the rules'} at {chosen.commit.strip() or 'HEAD'}", changes or "the base game"
        return variants or "the base game", changes or "the base game"

    @property
    def _name(self) -> str:
        """What a report calls the rules as they are edited."""
        return ", ".join(differences(self.saved, self.edited)) or "the base game"

    def simulate(self) -> Findings:
        rules, studies = self._rules(counting=False), []
        for plan in self._plans([rules]):
            study = Study([Side(self._name, rules, plan.rotating())])
            studies.append(play_study(study, self.venue, Cohort.one(rules)))
        return self._findings(studies)

    def tournament(self) -> Findings:
        form, rules = self.form, self._rules(counting=False)
        if form.players < 2:
            raise Declined("A tournament needs two players or more. To try a strategy alone, use Simulate.")
        if len(form.entrants) == 1 and not form.discover:
            raise Declined("Pick at least two to take part, or none for all the strategies and the learner.")
        plan = self._plan(form.players)
        contest = Tournament(rules, form.entrants, plan.players, plan.seed, plan.games, form.discover)
        contest.play(self.venue)
        has_games = any(study.games for study in contest.studies)
        return Findings(html_page(tournament_report(contest)) if has_games else "", contest.partial)

    def sweep(self) -> Findings:
        knobs = self._knobs()
        return self._sides(knobs.swept(), knobs.listed[0].label)

    def audit(self) -> Findings:
        rules, audits = self._rules(counting=False), []
        for plan in self._plans([rules]):
            audits.append(audit := Audit(rules, plan, name=self._name))
            audit.play(self.venue)
        parts = [(audit.plain, audit_report(audit)) for audit in audits if audit.plain.games]
        is_partial = self.venue.stop.is_set() or any(audit.partial for audit in audits)
        return Findings(html_page(at_each_count(parts)) if parts else "", is_partial)

    def tune(self) -> Findings:
        goals = [_goal_text(goal) for goal in self.form.goals if goal.measure]
        if not goals:
            raise Declined("Pick a measure for a goal, and give the value to aim at.")
        tuning = Tuning(
            self._knobs(), goals, self._plan(self.form.players), int(self.form.trials or 0), name=self._name
        )
        tuning.run(self.venue)
        best, study = tuning.best, tuning.confirmation
        changes = best is not None and tuning.knobs.changed(best)
        return Findings(
            html_page(tune_report(tuning)) if study and study.games else "",
            tuning.partial,
            " ".join(tune_words.summary(tuning)),
            tuning.knobs.variant(best, tune_words.variant_text(tuning)) if best and changes else "",
            self.edited,
        )

    def _plan(self, players: int) -> RunPlan:
        form = self.form
        bots = form.bot, *[form.rival or form.bot] * (players - 1)
        return RunPlan(bots, int(form.seed or 0), int(form.games or USUAL_GAMES))

    def _plans(self, sides: Sequence[Rules]) -> Iterator[RunPlan]:
        """Gives a plan for each number of players that is asked for, until the run is cancelled."""
        for name in {self.form.bot, self.form.rival} - {"", *BOTS}:
            if any(name not in strategies_of(rules) for rules in sides):
                raise Declined(f"The base has no strategy {name}. Save it, or give the base the variant that has it.")
        if self.form.players != EACH_COUNT:
            yield self._plan(self.form.players)
            return
        counts = [count for count in sides[0].players if all(count in rules.players for rules in sides)]
        if not counts:
            raise Declined("There is no number of players that all of these rules are for.")
        tell = self.venue.progress

        def tell_with_count(count: int, stage: str, done: int, total: int) -> None:
            tell(f"For {counted(count, 'player')}. {stage}", done, total)

        for count in counts:
            if not self.venue.stop.is_set():
                self.venue.progress = partial(tell_with_count, count)
                yield self._plan(count)

    def _rules(self, *, counting: bool = True) -> Rules:
        return choice_of(self.edited).load(counting=counting)

    def _knobs(self) -> Knobs:
        texts = [f"{row.name}={row.values}" for row in self.form.varied if row.name]
        if not texts:
            raise Declined("Pick something to vary.")
        try:
            return Knobs(self._rules(), texts)
        except ValueError as error:
            message = str(error)
            for path in filter(None, (row.name for row in self.form.varied)):
                message = message.replace(path, path_words(path))
            raise Declined(f"These values can't be tried: {message}.") from None

    def _sides(self, named: list[tuple[str, Rules]], setting: str = "") -> Findings:
        done: list[Study] = []
        keeper, is_unsized = GameKeeper(), self.form.games is None

        def glance(look: Study) -> None:
            self.glance(self._findings([*done, look], setting))

        for plan in self._plans([rules for _, rules in named]):
            done.append(study_sides(named, plan, self.venue, glance, sizes_run=is_unsized, read=keeper.read))
        names_games = len(done) == 1 and not setting
        return replace(self._findings(done, setting), games=keeper.typical_games(done[0]) if names_games else ())

    def _findings(self, studies: list[Study], setting: str = "") -> Findings:
        parts = [(study, study_report(study, setting)) for study in studies if study.games]
        is_partial = self.venue.stop.is_set() or any(study.partial for study in studies)
        return Findings(html_page(at_each_count(parts, setting)) if parts else "", is_partial)


def _goal_text(goal: GoalRow) -> str:
    """The goal as `tune` takes it."""
    aim = " ".join(goal.value.split())
    if not _AIM.fullmatch(aim):
        raise Declined("For each goal's aim, give a number such as 12 or 2.5, or a share such as 50%.")
    return f"{goal.measure}{goal.test}{aim.replace(' ', '')}"
