"""What the readers of .xlsx and .ods files give: sheets, as the cells that hold something."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Filled(NamedTuple):
    """A cell that holds something. It is merged with those as far as `last_row` and `last_column`."""

    column: int
    value: object
    last_row: int = 0
    last_column: int = 0
    formula: str = ""
    has_failed: bool = False
    is_in_totals_row: bool = False


class Sheet(NamedTuple):
    name: str
    is_shown: bool
    rows: Callable[[], Iterable[tuple[int, list[Filled]]]]  # Each with its number, in order; none is empty.


class TooManyCells(Exception):
    """Its argument is the number of the row by which the sheet has too many."""
