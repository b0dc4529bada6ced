"""Writes a CSV file with a row for each game."""

from __future__ import annotations

import codecs
import csv
from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

from tablerules.engine.bulk.batch import Batch, Outcome
from tablerules.engine.rules import program_of
from tablerules.kernel import measuring, memory
from tablerules.lab.runs.tally import rows_of
from tablerules.lab.studies.measures import group_words
from tablerules.lab.studies.study import Reader, Side
from tablerules.language.words import team_words

_Row = dict[str, int | float | str]
_COURSE = {
    "choices": measuring.COLUMN_CHOICES,
    "lead_changes": measuring.COLUMN_LEAD_CHANGES,
    "halfway_leader": measuring.COLUMN_HALFWAY_LEADER,
}


class GameRows:
    """A cell that has no value in a game, or on its side, is left empty."""

    def __init__(self, file: BinaryIO, sides: Sequence[Side], named: bool) -> None:
        """`named` adds the columns that tell the sides of a comparison apart. `sides` are those of every count."""
        counts = {side.plan.players for side in sides}
        seats = range(1, max(counts) + 1)
        header = ["players", "game"] if len(counts) > 1 else ["game"]
        if named:
            header += ["side", "pair", "bots"]
        header += ["seed", "status", "rounds", "decisions", "winners"]
        header += [f"score_{seat}" for seat in seats]
        header += [f"seat_{seat}_{name}" for side in sides for seat in seats for name in side.layout.shape.categories]
        header += [f"team_{seat}" for side in sides if side.layout.shape.has_teams for seat in seats]
        header += _COURSE
        header += [f"measure_{name}" for side in sides for name in side.layout.measures]
        header += [f"group_{name}_{seat}" for side in sides for name in side.layout.groups for seat in seats]
        text = codecs.getwriter("utf-8")(file, "backslashreplace")
        self._writer = csv.DictWriter(text, [*dict.fromkeys(header), "error"], extrasaction="ignore")
        self._writer.writeheader()

    def reader(self, sides: Sequence[Side]) -> Reader:
        """What writes the games of one study."""
        return partial(self._add, sides)

    def _add(self, sides: Sequence[Side], batches: Sequence[Batch]) -> None:
        by_side = [
            [_row(side, outcome, words.tolist()) for outcome, words in zip(batch, rows_of(batch), strict=True)]
            for side, batch in zip(sides, batches, strict=True)
        ]
        self._writer.writerows(row for rows in zip(*by_side, strict=True) for row in rows)


def _row(side: Side, outcome: Outcome, words: list[int]) -> _Row:
    row: _Row = {
        "players": side.plan.players,
        "game": side.number_in_study(outcome.number),
        "side": text_cell(side.name),
        "pair": side.plan.seed_number(outcome.number),
        "bots": ",".join(side.plan.bots_in(outcome.number)),
        "seed": outcome.seed,
        "status": outcome.status,
        "rounds": outcome.rounds,
        "decisions": outcome.decisions,
    }
    if outcome.error is not None:
        return row | {"error": text_cell(str(outcome.error))}
    layout, ruleset = side.layout, program_of(side.rules).ruleset
    row["winners"] = " ".join(map(str, outcome.winners))
    for seat, team in enumerate(words[layout.shape.teams] if layout.shape.has_teams else (), 1):
        row[f"team_{seat}"] = text_cell(team_words(ruleset, team))
    row |= {name: words[layout.shape.past_scores + column] for name, column in _COURSE.items()}
    row["halfway_leader"] = row["halfway_leader"] or ""
    row |= {f"measure_{name}": words[at] for name, at in layout.measures.items() if words[at] != memory.NONE}
    for name, at in layout.divisors.items():
        dividend, has_value = row.pop(f"measure_{name}", None), words[at] not in (0, memory.NONE)
        if dividend is not None and has_value:
            row[f"measure_{name}"] = round(int(dividend) / words[at], 6)
    for seat, categories in outcome.categories.items():
        row[f"score_{seat}"] = outcome.scores[seat]
        row |= {f"seat_{seat}_{name}": points for name, points in categories.items()}
        for name, first in layout.groups.items():
            if (value := words[first + seat - 1]) != memory.NONE:
                is_number = ruleset.groups[name].sort == "int" and not ruleset.groups[name].name
                row[f"group_{name}_{seat}"] = value if is_number else text_cell(group_words(ruleset, name, value))
    return row


def text_cell(text: str) -> str:
    """`text` on one line, in a form that no spreadsheet takes for a formula."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
