"""Sums a field over a zone by asking of each component that could add to it whether it lies there.

Vector instructions do that in less time than a processor loses at the end of one loop of unknown length.
"""

from __future__ import annotations

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.writer import Writer
from tablerules.kernel import memory
from tablerules.language import build, ir
from tablerules.language.operations import Operation

_MOST_WORK, _RUN_WORK = 64, 8  # in components that are asked
_LEAST_ROOM = 8


def summed(w: Writer, items: ir.Expr) -> str | None:
    """The sum of this list, or None if it is not of that form."""
    match items:
        case ir.Each(source=ir.Op(operation=Operation.CONTENTS) as source, where=None, flat=False):
            cards, figures = w.ruleset.values(source.type.element), _figures(items)
        case _:
            return None
    if list(figures) != list(cards) or sum(map(abs, figures.values())) > memory.MAX_INT:
        return None
    runs = _runs([card for card in cards if figures[card]])
    if sum(len(run) + _RUN_WORK for run in runs) > _MOST_WORK or source.type.bound < _LEAST_ROOM:
        return None
    zone, terms = values.atom(w, source), []
    w.emit(f"spend(M[{zone}], {w.rule_line(source.position)})")
    for run in runs:
        place = w.layout.locations + run.start
        if len(run) == 1:
            terms.append(f"(M[{place}] == {zone}) * {figures[run.start]}")
        else:
            terms.append(f"sum_where({place}, {zone}, {w.layout.table(figures[card] for card in run)}, {len(run)})")
    return w.variable(" + ".join(terms) or "0")


def _runs(cards: list[int]) -> list[range]:
    """A gap is taken in if that is less work than another run."""
    runs: list[range] = []
    for card in cards:
        start = runs.pop().start if runs and card - runs[-1].stop < _RUN_WORK else card
        runs.append(range(start, card + 1))
    return runs


def _figures(items: ir.Each) -> dict[int, int]:
    """By component, those of the query's values that are plain numbers in a field."""
    match items.value:
        case ir.Apply(function=ir.Function(params, ir.Switch(subject=ir.Var(local=read), cases=cases)), args=args):
            given = {param: arg.local for param, arg in zip(params, args, strict=True) if isinstance(arg, ir.Var)}
            if len(given) == len(params) and given.get(read) is items.local:
                return {card: figure for card, case in cases.items() if (figure := build.scalar(case)) is not None}
    return {}
