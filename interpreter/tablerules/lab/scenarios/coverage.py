"""Which steps, branches and abilities were reached. They are merged by position, so several loads count together."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass

from tablerules.engine.rules import Rules, program_of
from tablerules.language.model import NEGATIVE
from tablerules.source.tree import Position


@dataclass(frozen=True, order=True)
class Point:
    """A place in the rules that play can reach."""

    position: Position
    kind: str
    text: str


class Coverage:
    def __init__(self) -> None:
        self._points: dict[tuple[Position, str], Point] = {}
        self._reached: set[tuple[Position, str]] = set()

    def add(self, rules: Rules, hits: Sequence[int], leave_out: Container[tuple[str, int]] = ()) -> None:
        """Counts the rule lines of `rules`, but for those on the files and lines in `leave_out`."""
        for rule_line, count in zip(program_of(rules).rule_lines, hits, strict=True):
            is_a_rule = rule_line.kind not in ("", NEGATIVE)
            if is_a_rule and (rule_line.position.file, rule_line.position.line) not in leave_out:
                key = (rule_line.position, rule_line.kind)
                self._points.setdefault(key, Point(rule_line.position, rule_line.kind, rule_line.text))
                if count:
                    self._reached.add(key)

    def merge(self, other: Coverage) -> None:
        self._points = other._points | self._points
        self._reached |= other._reached

    @property
    def total(self) -> int:
        return len(self._points)

    @property
    def reached(self) -> int:
        return len(self._reached)

    @property
    def missed(self) -> list[Point]:
        return sorted(point for key, point in self._points.items() if key not in self._reached)

    @property
    def percent(self) -> float:
        return 100 * self.reached / self.total if self.total else 100.0
