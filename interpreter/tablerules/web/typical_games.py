"""Records the typical games that a comparison's report names, so that the workbench can put them on its table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tablerules.engine.bulk.batch import Batch, Runner
from tablerules.engine.records.record import Record
from tablerules.engine.rules import Rules
from tablerules.lab.runs.workers import RunPlan, record_game
from tablerules.lab.studies.explanations import changed_choices, explain
from tablerules.lab.studies.study import SAMPLE_GAMES, Study
from tablerules.reports.comparison_words import chief_verdicts, meaning


@dataclass(frozen=True)
class TypicalGame:
    number: int
    words: str
    rules: Rules
    record: Record


class GameKeeper:
    """Reads a study's games as they come, to note which learner played each of those that can be called typical."""

    def __init__(self) -> None:
        self._plans: list[tuple[int, list[RunPlan]]] = []  # Each side's, from the game with this number on.

    def read(self, study: Study, batches: list[Batch]) -> None:
        if len(batches) == 2 and batches[0].first <= SAMPLE_GAMES:
            self._plans.append((batches[0].first, [side.plan for side in study.sides]))

    def typical_games(self, study: Study) -> list[TypicalGame]:
        if not self._plans or study.is_quick_look:
            return []
        games: dict[int, TypicalGame] = {}
        for number, index, words in _named_games(study):
            if number not in games:
                side, own = study.sides[index], (number - 1) // 2 + 1
                plan = next(plans[index] for first, plans in reversed(self._plans) if first <= own)
                runner = Runner(side.rules, study.engine)
                outcome = runner.batch(plan.table(side.rules), own, 1).outcome(own)
                record = record_game(side.rules, runner, plan, outcome)
                games[number] = TypicalGame(number, f"Game {number}, with {side.name}. {words}", side.rules, record)
        return list(games.values())


def _named_games(study: Study) -> Iterator[tuple[int, int, str]]:
    """Each one's number in the study, its side, and what it shows."""
    differences = study.differences(1)
    for one in explain(study, chief_verdicts(study, differences), changed_choices(study, differences)):
        if one.games is not None:
            base, variant = one.games
            yield variant, 1, f"It is typical of how {meaning(study, one.verdict)}."
            yield base, 0, f"It is the deal of game {variant}, before the change."
