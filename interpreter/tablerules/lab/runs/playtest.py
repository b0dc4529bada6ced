"""Plays a ruleset and its variants with bots at every player count, with the invariants on, to see what breaks."""

from __future__ import annotations

import itertools
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tablerules.engine.bulk.batch import Outcome
from tablerules.engine.host import Engine
from tablerules.engine.records.files import RecordFile, encode
from tablerules.engine.records.record import Record
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.runs.tally import Tally
from tablerules.lab.runs.workers import RunPlan, Workers
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.coverage import Coverage, Point
from tablerules.language.model import NEGATIVE
from tablerules.language.words import counted
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.discovery import ruleset_name
from tablerules.source.locate import variant_paths
from tablerules.source.tree import Position

_KINDS = {"dead-end": "dead end", "broken-invariant": "broken invariant"}


@dataclass
class Finding:
    """One fault, over all player counts, with the shortest game that it stopped."""

    diagnostic: Diagnostic
    games: int
    plan: RunPlan
    shortest: Outcome

    @property
    def kind(self) -> str:
        return _KINDS.get(self.diagnostic.code, "crash")


@dataclass
class Trial:
    """The games played with one load of the rules."""

    setup: RulesChoice
    workers: Workers
    tallies: dict[int, Tally] = field(default_factory=dict)  # By the number of players.
    refused: list[Diagnostic] = field(default_factory=list)  # Why games for some numbers could not be set up.
    _findings: dict[tuple[Position, str], Finding] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.workers.rules

    @property
    def findings(self) -> list[Finding]:
        """The shortest game first."""
        return sorted(self._findings.values(), key=lambda finding: finding.shortest.decisions)

    def play(self, plan: RunPlan, stop: threading.Event, report: Callable[[int], None]) -> None:
        """`report` hears how many games this trial has played in all."""
        tally = self.tallies[plan.players] = Tally(plan.players)
        for chunk in self.workers.run(plan, stop):
            tally.add(chunk)
            report(sum(one.games for one in self.tallies.values()))
        for failure in tally.failures:
            found = failure.diagnostic
            known = self._findings.setdefault((found.position, found.code), Finding(found, 0, plan, failure.shortest))
            known.games += failure.games
            if failure.shortest.decisions < known.shortest.decisions:
                known.diagnostic, known.plan, known.shortest = found, plan, failure.shortest

    def save(self, finding: Finding, folder: Path) -> Path:
        """Writes the finding's shortest game. No file is replaced, and running again does not pile up copies."""
        words = [name_of(self.setup), f"{finding.plan.players}p", f"game-{finding.shortest.number}"]
        name = re.sub(r"[^\w-]+", "-", "-".join(words))[-120:]
        return _save_once(folder / f"{name}.jsonl", self.workers.record(finding.plan, finding.shortest))

    def bot_warnings(self) -> list[Diagnostic]:
        """Faults that bots met in thinking ahead, and that stopped no game."""
        met = [failure.diagnostic for tally in self.tallies.values() for failure in tally.imagined]
        return [
            replace(found, severity="warning", message=f"while a bot was thinking ahead: {found.message}")
            for key, found in {(found.position, found.code): found for found in met}.items()
            if key not in self._findings
        ]

    def negative_amounts(self) -> list[Diagnostic]:
        """The places where an amount came to less than nothing in play, but for those that `validate` warns of."""
        known = {found.position for found in self.rules.warnings if found.code == "negative-amount"}
        lines = zip(program_of(self.rules).rule_lines, self.workers.hits(), strict=True)
        places = {line.position for line, hits in lines if hits and line.kind == NEGATIVE} - known
        message = "in play this amount came to less than nothing, and the negative part was dropped"
        help = "take resources away with `lose` or `pay`; if none is what is meant, write `max(..., 0)`"
        return [Diagnostic(at, "warning", "negative-amount", message, help) for at in sorted(places)]

    def cap_warning(self) -> Diagnostic | None:
        capped = {players: tally.capped for players, tally in self.tallies.items() if tally.capped}
        if not capped:
            return None
        ruleset = program_of(self.rules).ruleset
        rounds = [phase.position for phase in ruleset.phases if phase.is_round]
        counts = ", ".join(f"{games} with {counted(players, 'player')}" for players, games in capped.items())
        message = f"some games hit the cap on rounds ({ruleset.round_cap}) or decisions before they ended: {counts}"
        advice = "check that the end can be reached; if bots are merely slow to reach it, raise `round_cap`"
        return Diagnostic(rounds[0] if rounds else Position(str(self.setup.game)), "warning", "capped", message, advice)


@dataclass(frozen=True)
class NotLoaded:
    setup: RulesChoice
    error: RulesetError


@dataclass(frozen=True)
class PassedOver:
    """The rules do not take the number of players asked for."""

    setup: RulesChoice


Watcher = Callable[[Trial, int], AbstractContextManager[Callable[[int], None]]]
"""Is told of a trial and its number of games, and gives what hears how many have been played."""


@dataclass
class Playtest:
    """How to play. `players` is None for every count."""

    players: int | None
    games: int
    bots: Sequence[str]
    seed: int
    jobs: int | None
    engine: Engine
    stop: threading.Event
    value_for: Callable[[Rules, Sequence[str]], bytes] = lambda _rules, _bots: b""  # what `learned` plays by

    def trials(self, base: RulesChoice, watch: Watcher) -> Iterator[Trial | NotLoaded | PassedOver]:
        """The base game and each of its variants alone; or only `base`, if it already stacks variants."""
        variants = [] if base.variants else variant_paths(base.game)
        for setup in [base, *(base.plus([variant], {}) for variant in variants)]:
            if self.stop.is_set():
                return
            try:
                yield (result := self._play(setup, watch))
                if isinstance(result, Trial) and result.refused:
                    yield NotLoaded(setup, RulesetError(result.refused))
            except RulesetError as error:
                yield NotLoaded(setup, error)
                if setup is base:
                    return

    def _play(self, setup: RulesChoice, watch: Watcher) -> Trial | PassedOver:
        rules = setup.load(counting=True)
        counts = [players for players in rules.players if self.players in (None, players)]
        if not counts:
            return PassedOver(setup)
        trial = Trial(setup, Workers(rules, self.engine, self.jobs, self.games, self.bots))
        self.engine = trial.workers.engine
        with watch(trial, self.games * len(counts)) as progress:
            for players in counts:
                bots = tuple(itertools.islice(itertools.cycle(self.bots), players))
                if refusal := program_of(rules).ruleset.refusals.get(players):
                    trial.refused.append(refusal)
                elif not self.stop.is_set():
                    plan = RunPlan(bots, self.seed, self.games, checking=True, value=self.value_for(rules, bots))
                    trial.play(plan, self.stop, progress)
        return trial


class IdleRules:
    """What no game of any trial reached."""

    def __init__(self) -> None:
        self._coverage = Coverage()
        self._on: set[tuple[Position, str]] = set()

    def add(self, trial: Trial) -> None:
        """The trial must have run to its end."""
        program = program_of(trial.rules)
        self._coverage.add(trial.rules, trial.workers.hits())
        self._on |= {(line.position, line.kind) for line in program.rule_lines} - program.switched_off

    @property
    def total(self) -> int:
        """How many rules were there to fire."""
        return self._coverage.total - len(self.switched_off)

    @property
    def never_fired(self) -> list[Point]:
        return self._missed(on=True)

    @property
    def switched_off(self) -> list[Point]:
        """By the settings, in every trial that has them."""
        return self._missed(on=False)

    def _missed(self, on: bool) -> list[Point]:
        # A definition is used only by other rules or by bots, so one that never fired is no news of its own.
        missed = (point for point in self._coverage.missed if point.kind != "definition")
        return [point for point in missed if ((point.position, point.kind) in self._on) == on]


def name_of(setup: RulesChoice) -> str:
    return " + ".join([ruleset_name(setup.game), *(variant.stem for variant in setup.variants)])


def _save_once(path: Path, record: Record) -> Path:
    content = encode(record, path)
    for earlier in sorted(path.parent.glob(f"{path.stem}*{path.suffix}")):
        if earlier.is_file() and earlier.read_bytes() == content:
            return earlier
    return RecordFile.create_beside(path, record).path
