"""Finds the rows of a table that sum up the others: totals, subtotals, averages, greatest and least values.

A row is taken for one on any of three grounds:

1. A formula in it sums up its own column.
2. Its name says what it is, such as `Total` or `Average`, and its numbers agree.
3. Whatever it is called, all its numbers can be worked out from the other rows, in a way that is unlikely to be chance.
   The last of the ranks 1, 2, 3 is the sum of the others, so one small sum is not enough. Nor are rounded averages,
   unless the row is set apart, or the columns range so widely that an item would seldom hit them all.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tablerules.source.tables.columns import Columns, Row, SheetCell
from tablerules.source.tree import Scalar

_WORDS = {
    "sum": r"(?:sub-?)?tota(?:l[es]?|al|ux)|sum(?:me?|a|ma)?|somm?[ae]|\w*summe|gesamt\w*|ergebnis|razem|итого|合計",
    "whole": r"all|overall|whole|entire|deck|cards|size|copies",
    "rows": r"count",
    "average": r"averages?|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio|media|gemiddelde?|среднее|平均",
    "greatest": r"max(?:imum)?|(?:high|great|larg|bigg|strong)est|most|best",
    "least": r"min(?:imum)?|(?:low|small|weak|few)est|least|worst",
}
_SAYS = re.compile("|".join(rf"\b(?P<{figure}>{words})\b" for figure, words in _WORDS.items()), re.IGNORECASE)
_SAYS_ONLY = re.compile(
    rf"(?:(?:grand )?(?:{_WORDS['sum']}|average|avg|mean|median)(?: cards)?|st(?:andar)?d?\.? ?dev\w*|variance"
    r"|(?:number|no\.) of \w+|deck size)[.:]?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]+)?")
_MOST_AT_THE_END = 6  # rows of summary, one below another
_LONG_ODDS = 300  # rows of numbers that an item could have had instead, within the ranges of the others

Numbers = dict[str, float]


class Candidate(NamedTuple):
    row: Row
    cells: dict[str, Scalar]
    is_apart: bool  # An empty or skipped row comes before it.
    is_meant: bool  # The kind's `rows` says that it is an item.

    @property
    def label(self) -> str:
        return (self.cells.get("name") or next(cell for cell in self.row if cell.text)).text


def find_summaries(columns: Columns, rows: list[Candidate]) -> Iterator[Candidate]:
    numbers = [_numbers(columns, one) for one in rows]
    above, group, below_first = _Figures(), _Figures(), _Figures()
    for own in numbers[1:]:
        below_first.add(own)
    follows_one = False
    always_filled = set(rows[0].cells if rows else ())  # A row that leaves one of these empty is set apart by that.
    for index, (one, own) in enumerate(zip(rows, numbers, strict=True)):
        later = range(index + 1, len(rows))
        is_at_the_end = index > 0 and len(later) < _MOST_AT_THE_END
        is_at_the_end = is_at_the_end and all(
            _SAYS_ONLY.fullmatch(rows[at].label) or all(above.matches(numbers[at]).values()) for at in later
        )
        is_apart = one.is_apart or (index > 2 and not one.cells.keys() >= always_filled)
        follows_one = not one.is_meant and (
            any(isinstance(cell, SheetCell) and cell.sums_its_column for cell in one.cells.values())
            or ((is_at_the_end or not index) and len(rows) > 1 and bool(_SAYS_ONLY.fullmatch(one.label)))
            or (is_at_the_end and follows_one and bool(own) and all(above.matches(own).values()))
            or any(
                _is_as_named(one.label, own, figures) or _is_beyond_chance(own, figures, is_at_the_end, is_apart)
                for figures in ([above, group] if index else [below_first])
            )
        )
        if follows_one or one.is_apart:
            group = _Figures()
        if follows_one:
            yield one
        else:
            always_filled &= one.cells.keys()
            above.add(own)
            group.add(own)


def _is_as_named(label: str, own: Numbers, figures: _Figures) -> bool:
    """One sum is enough for `Total`. A card may be called `Max` or `All In`, so those need every number to agree."""
    says = {found.lastgroup for found in _SAYS.finditer(label)}
    by_column = figures.matches(own) if says else {}
    matches = by_column.values()
    has_a_sum = any("sum" in found for found in matches)
    if "sum" in says and has_a_sum:
        return True
    is_whole = bool(says & {"whole", "rows"}) and ("sum" in by_column.get("count", ()) or (has_a_sum and all(matches)))
    return figures.rows > 1 and bool(matches) and (is_whole or all(says & found for found in matches))


def _is_beyond_chance(own: Numbers, figures: _Figures, is_at_the_end: bool, is_apart: bool) -> bool:
    if not own or figures.rows < 2 or not all((matches := figures.matches(own)).values()):
        return False
    columns = figures.columns
    sums = [name for name in own if "sum" in matches[name] and columns[name].not_zero > 1]
    is_total = all(found & {"sum", "average"} for found in matches.values()) and ("count" in sums or "count" not in own)
    if sums and is_total:
        large = [name for name in sums if own[name] > columns[name].greatest + 1]
        of_many = [name for name in sums if columns[name].not_zero > 2]
        if not is_at_the_end:
            return len(large) > 1 or (len(sums) > 1 and bool(of_many))
        return len(large) > (0 if is_apart else 1) or len(of_many) > 1 or bool({*large} & {*of_many})
    varied = [name for name in own if own[name] and columns[name].least < columns[name].greatest]
    is_average = all("exact average" in found for found in matches.values())
    if is_average and len(varied) > 1:
        return is_at_the_end and figures.rows > 2
    is_rounded = all("rounded average" in found for found in matches.values())
    other_rows = math.prod(columns[name].greatest - columns[name].least + 1 for name in varied)
    return is_at_the_end and is_rounded and figures.rows > 2 and other_rows >= (2 if is_apart else _LONG_ODDS)


@dataclass
class _Column:
    """Running figures. The weighted ones take each row as often as its `count` says."""

    least: float
    greatest: float
    total: float = 0
    weighted_total: float = 0
    rows: int = 0
    copies: float = 0
    not_zero: int = 0

    def figures_equal_to(self, value: float) -> set[str]:
        averages = self.total / self.rows, self.weighted_total / (self.copies or 1)
        error = min(abs(value - average) for average in averages)
        tests = {
            "sum": value in (self.total, self.weighted_total),
            "average": error < 1,
            "exact average": error < (1e-9 if value.is_integer() else 0.051),
            "rounded average": error <= (0.5 if value.is_integer() else 0.051),
            "greatest": value == self.greatest,
            "rows": value == self.rows,
            "least": value == self.least,
        }
        return {figure for figure, holds in tests.items() if holds}


class _Figures:
    """Of each column of numbers, over the rows added so far."""

    def __init__(self) -> None:
        self.rows = 0
        self.columns: dict[str, _Column] = {}

    def add(self, numbers: Numbers) -> None:
        self.rows += bool(numbers)
        for name, value in numbers.items():
            column = self.columns.get(name) or self.columns.setdefault(name, _Column(value, value))
            copies = 1 if name == "count" else numbers.get("count", 1)
            column.least, column.greatest = min(column.least, value), max(column.greatest, value)
            column.total += value
            column.weighted_total += value * copies
            column.rows += 1
            column.copies += copies
            column.not_zero += value != 0

    def matches(self, numbers: Numbers) -> dict[str, set[str]]:
        """For each of a row's numbers, the figures of its column that it equals."""
        return {
            name: self.columns[name].figures_equal_to(value) if name in self.columns else set()
            for name, value in numbers.items()
        }


def _numbers(columns: Columns, row: Candidate) -> Numbers:
    return {
        name: float(cell.text.replace(",", "."))
        for name, cell in row.cells.items()
        if columns.is_number(name) and name not in columns.coordinates and _NUMBER.fullmatch(cell.text)
    }
