"""Writes a CSV file with a row for each game."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from tablerules.engine.batch import Outcome


class GameRows:
    """`file` must be open with `newline=""`."""

    def __init__(self, file: TextIO, players: int, categories: Sequence[str]) -> None:
        self._writer = csv.writer(file)
        self._seats = range(1, players + 1)
        self._categories = [(seat, name) for seat in self._seats for name in categories]
        header = ["game", "seed", "status", "rounds", "decisions", "winners"]
        header += [f"score_{seat}" for seat in self._seats]
        header += [f"seat_{seat}_{name}" for seat, name in self._categories]
        self._writer.writerow([*header, "error"])

    def add(self, outcomes: Iterable[Outcome]) -> None:
        self._writer.writerows(map(self._row, outcomes))

    def _row(self, outcome: Outcome) -> list[int | str]:
        row: list[int | str] = [outcome.number, outcome.seed, outcome.status, outcome.rounds, outcome.decisions]
        if outcome.error is not None:
            return [*row, *[""] * (1 + len(self._seats) + len(self._categories)), text_cell(str(outcome.error))]
        row.append(" ".join(map(str, outcome.winners)))
        row += [outcome.scores[seat] for seat in self._seats]
        row += [outcome.categories[seat][name] for seat, name in self._categories]
        return [*row, ""]


def text_cell(text: str) -> str:
    """`text` on one line, in a form that no spreadsheet takes for a formula."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
