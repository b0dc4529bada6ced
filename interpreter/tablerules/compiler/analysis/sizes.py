"""Finds the limits that compiling would meet, for rules that are only being validated.

A quick walk overestimates the nesting and the room that the code would need. Code is generated only for rules that
come near a limit by that estimate, so that the compiler itself decides, and says where.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tablerules.compiler.lowering.layout import MAX_TABLES, Layout
from tablerules.compiler.lowering.module import compile_rules
from tablerules.compiler.lowering.values import INLINE_LIST, INLINE_SCALAR
from tablerules.compiler.lowering.writer import MAX_DEPTH, MAX_LOOPS
from tablerules.kernel import memory
from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules

_COPIES = 4  # of one value: itself, a snapshot, keys to sort by, and a cost's spare way
_PARTS = {list, dict, ir.Offer, ir.Guard, *ir.Expr.__subclasses__(), *ir.Step.__subclasses__()}

Routine = ir.Function | ir.Procedure
_Size = tuple[int, int, int, int, int]  # nodes; words of scratch room and tables; words of frame; levels; loops


def check_limits(checked: CheckedRules) -> None:
    """Raises the Mistake that `compile_rules` would."""
    layout = Layout(checked, (), {})
    layout.blank_state()
    if not is_well_within_limits(layout):
        compile_rules(checked, counting=False)


def is_well_within_limits(layout: Layout) -> bool:
    checked = layout.checked
    held = [*vars(checked.scoring).values(), checked.invariants, checked.preparation, ir.Procedure([], checked.flow)]
    held += [[snippet.value, snippet.place] for snippet in checked.snippets]
    found = [each for part in held for each in (part if isinstance(part, list) else [part])]
    walk = _Walk(layout, [each for each in found if isinstance(each, Routine)])
    room = min(memory.SCRATCH_WORDS, MAX_TABLES) - len(layout.tables) - 2 * memory.MAX_STATE
    for routine in walk.routines:
        _, words, frame, levels, loops = walk.routine(routine)
        room -= words
        if room < 0 or frame > memory.MAX_FRAME // 2 or levels > MAX_DEPTH - 5 or loops > MAX_LOOPS - 2:
            return False
    return True


class _Walk:
    """It goes by the nodes' fields, so that a new kind of node is counted too."""

    def __init__(self, layout: Layout, routines: list[Routine]) -> None:
        self.size_of = layout.size
        self.routines = routines  # It grows as calls are found.
        self._met = set(routines)
        self._sizes: dict[Routine, _Size] = {}

    def routine(self, routine: Routine) -> _Size:
        if routine not in self._sizes:
            body = routine.steps if isinstance(routine, ir.Procedure) else [routine.body]
            nodes, words, frame, levels, loops = self._together(body)
            self._sizes[routine] = nodes, words, frame + self._kept(routine.params), levels, loops
        return self._sizes[routine]

    def _kept(self, values: Iterable[ir.Local | ir.Expr]) -> int:
        return sum(self.size_of(value.type) + memory.SECRET_HEADER for value in values)

    def _together(self, parts: Iterable[Any]) -> _Size:
        nodes = words = bound = frame = levels = loops = 0
        for part in parts:
            kind = type(part)
            if kind not in _PARTS:
                continue
            if kind is list or kind is dict:
                size = self._together(part if kind is list else part.values())
            elif kind is ir.Const or kind is ir.Var:
                nodes += kind is ir.Var
                words += _COPIES * self.size_of(part.type) if part.type.is_block else 1
                continue
            else:
                size = self._node(part)
                if kind is ir.Let:
                    bound += self._kept([part.local])
            nodes, words = nodes + size[0], words + size[1]
            if size[2] > frame:
                frame = size[2]
            if size[3] > levels:
                levels = size[3]
            if size[4] > loops:
                loops = size[4]
        return nodes, words, bound + frame, levels, loops

    def _node(self, node: Any) -> _Size:
        if type(node) is ir.Op:  # a short cut for most
            nodes, words, frame, levels, loops = self._together(node.args)
            words += _COPIES * self.size_of(node.type) if node.type.is_block else 0
            return nodes + 1, words, frame, levels + 1 + len(node.args), loops
        fields = vars(node)
        source = fields.get("source")
        parts = fields.values() if source is None else [part for part in fields.values() if part is not source]
        nodes, words, frame, levels, loops = self._together(parts)
        if source is not None:  # The rest is written inside the loops of its source.
            outer = self._together([source])
            nodes, words, frame = nodes + outer[0], words + outer[1], frame + self._kept([source, node.local])
            levels, loops = levels + outer[3] + 1, loops + outer[4] + 1
        elif type(node) is ir.While:
            loops += 1
        if (callee := fields.get("function") or fields.get("procedure")) is not None:
            if callee not in self._met:
                self._met.add(callee)
                self.routines.append(callee)
            if isinstance(callee, ir.Procedure):
                frame += self._kept(callee.params)
            elif (inner := self.routine(callee))[0] <= (INLINE_LIST if node.type.sort == "list" else INLINE_SCALAR):
                words, levels, loops = words + inner[1], max(levels, inner[3]), max(loops, inner[4])
        if isinstance(node, ir.Expr) and node.type.is_block:
            words += _COPIES * self.size_of(node.type)
        in_turn = len(fields.get("guards") or fields.get("args") or ()) or len(fields.get("cases", ())).bit_length()
        return nodes + 1, words, frame, levels + 1 + in_turn, loops
