"""Lowers the questions about where things lie on a board."""

from __future__ import annotations

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.writer import Writer
from tablerules.kernel import memory
from tablerules.language import ir
from tablerules.language.geometry import AXES


def at(w: Writer, op: ir.Op) -> str:
    spaces = {item.place: item.number for item in w.ruleset.kinds[op.type.name].items if item.place}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*spaces, strict=True))
    table = w.layout.table(spaces.get((row, column), memory.NONE) for row in rows for column in columns)
    row, column = (values.value(w, arg) for arg in op.args)
    return f"space_at({table}, {row} - {rows.start}, {column} - {columns.start}, {len(rows)}, {len(columns)})"


def longest_line(w: Writer, op: ir.Op) -> str:
    origin, is_in = values.atom(w, op.args[0]), values.membership(w, op.args[1])
    axis, way = w.assembly.fresh("v"), w.assembly.fresh("v")
    longest, axes = w.variable("0"), len(AXES[w.ruleset.kinds[op.args[0].type.name].shape])
    with w.nested(f"if {is_in(origin)}:"), w.nested(f"for {axis} in range(0, {2 * axes}, 2):"):
        length = w.variable("1")
        with w.nested(f"for {way} in range({axis}, {axis} + 2):"):
            space = w.variable(f"M[BEYOND + {origin} * DIRECTIONS + {way}]")
            with w.nested(f"while {space}:"):
                with w.nested(f"if not {is_in(space)}:"):
                    w.emit("break")
                w.emit(f"{length} += 1")
                w.emit(f"{space} = M[BEYOND + {space} * DIRECTIONS + {way}]")
        w.emit(f"spend({length}, {w.rule_line(op.position)})")
        w.emit(f"{longest} = max({longest}, {length})")
    return longest


def open_places(w: Writer, op: ir.Op) -> str:
    slots = 1 << (op.type.bound + op.args[0].type.bound).bit_length()
    to, seen = w.buffer(op.type, op.position), w.layout.scratch(slots, op.position)
    zone, steps, places = (values.value(w, arg) for arg in op.args)
    w.emit(f"open_places({to}, {zone}, {steps}, {places}, {seen}, {slots}, {w.rule_line(op.position)})")
    return to
