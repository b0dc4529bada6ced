"""Lowers the operators and built-in functions, most of them to a call of the kernel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tablerules.compiler import values
from tablerules.compiler.writer import Writer
from tablerules.kernel import memory
from tablerules.language import build, ir
from tablerules.language.check.boards import AXES
from tablerules.language.types import Secrecy

# The lists and amounts that these give may lie where an argument does.
PASS_THROUGH = ("same", "about", "recall", "contents", "if", "cases", "moved")

# `{0}` is the first argument. `{rule_line}` is the place in the rules, `{room}` the most that the result may hold.
_FORMULAS = {
    "+": "checked({0} + {1}, {rule_line})",
    "-": "checked({0} - {1}, {rule_line})",
    "*": "checked({0} * {1}, {rule_line})",
    "/": "({0} // divisor({1}, {rule_line}))",
    "%": "({0} % divisor({1}, {rule_line}))",
    **{sign: f"({{0}} {sign} {{1}})" for sign in ("==", "!=", "<", "<=", ">", ">=")},
    "not": "(not {0})",
    "negate": "(-({0}))",
    "abs": "abs({0})",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "same": "{0}",
    "about": "{0}",
    "present": "present({0}, {rule_line})",
    "alike": "alike({0}, {1})",
    "item": "M[item_at({0}, {1}, {rule_line})]",
    "last": "last_of({0})",
    "position": "position_of({0}, {1})",
    "same_list": "same_list({0}, {1})",
    "same_amount": "same_amount({0}, {1})",
    "amount_count": "least_count({0}, {rule_line})",
    "ways": "M[{0}]",
    "moved": "MOVED",
    "seat": "valid_seat({0}, {rule_line})",
    "after": "seat_after({0})",
    "before": "seat_before({0})",
    "neighbours": "M[NEIGHBOURS + {0}]",
    "during": "during({0}, {1})",
    "stops_at": "stops_at({0})",
    "starts_later": "starts_later({0})",
    "next_chooser": "next_chooser()",
    "some_choosing": "(M[CHOOSING] != 0)",
    "scenario_seat": "M[SCENARIO_SEAT]",
}
# Each of these writes its result at `{to}`.
_MAKERS = {
    "join": "copy_list({to}, {0}, {room}, {rule_line}); extend({to}, {1}, {room}, {rule_line})",
    "without": "copy_list({to}, {0}, {room}, {rule_line}); take_all_out({to}, {1}, {rule_line})",
    "take": "take_first({to}, {1}, {0})",
    "reversed": "reverse({to}, {0})",
    "distinct": "distinct({to}, {0}, {rule_line})",
    "sets": "set_sizes({to}, {0}, {rule_line})",
    "batches": "batches({to}, {0}, {1}, {room}, {rule_line})",
    "groups": "group_sizes({to}, {0}, {rule_line})",
    "within": "within({to}, {0}, {1}, {2}, {rule_line})",
    "kinds": "kinds_in({to}, {0})",
    "amount_of": "amount_of({to}, {0}, {1})",
    "amount_times": "cost_times({to}, {0}, {1}, {rule_line})",
    "amount_plus": "cost_plus({to}, {0}, {1}, {room}, {rule_line})",
    "amount_minus": "cost_minus({to}, {0}, {1}, {room}, {rule_line})",
    "amount_or": "cost_or({to}, {0}, {1}, {room}, {rule_line})",
    "amount_any": "any_of({to}, {0}, {1}, {room}, {rule_line})",
    "way": "copy_way({to}, way_at({0}, {1} - 1))",
}
_PLAIN_MAKERS = {  # for amounts without alternatives
    "amount_plus": "M[{to}] = 1; add_ways({to}, {0}, {1}, {rule_line})",
    "amount_minus": "M[{to}] = 1; subtract_ways({to}, {0}, {1})",
}
# What a look at a zone gives, and which of its aspects it shows.
_LOOKS = {
    "contents": ("{0}", 0),
    "in_zone": ("in_zone({1}, {0})", 0),
    "zone_top": ("last_of({0})", 1),
    "zone_count": ("M[{0}]", 2),
    "drawable": ("drawable({0})", 2),
}
_PEEKS = ("peek(fact({0}, SEES))", "peek_top({0})", "peek(fact({0}, SEES_COUNT))")


def lower(w: Writer, op: ir.Op) -> str:
    if op.name in _SPECIAL:
        return _SPECIAL[op.name](w, op)
    operands = op.args
    if op.name == "amount_any" and not operands[1].type.unique:
        operands = [operands[0], build.op("distinct", operands[1].type, op.position, operands[1])]
    args = [values.value(w, arg) for arg in operands[: 1 if op.name == "about" else None]]
    if op.name in _LOOKS:
        form, aspect = _LOOKS[op.name]
        if op.args[0].type.sight[aspect] or (aspect == 1 and op.args[0].type.sight[0]):
            args[0] = w.atom(args[0])
            w.emit(_PEEKS[aspect].format(args[0]))
        return form.format(*args)
    form = _FORMULAS.get(op.name) or (_PLAIN_MAKERS.get(op.name) if op.type.bound == 1 else None) or _MAKERS[op.name]
    rule_line = w.rule_line(op.position) if "{rule_line}" in form else 0
    if op.name in _FORMULAS:
        return form.format(*args, rule_line=rule_line)
    to = w.buffer(op.type, op.position)
    for line in form.split("; "):
        w.emit(line.format(*args, to=to, room=op.type.bound, rule_line=rule_line))
    return to


def _lazily(w: Writer, expr: ir.Expr) -> tuple[str, Callable[[str, str], None] | None]:
    """A value that must be worked out only if it is needed.

    If it takes statements, the second result writes them, under a header, and assigns the value to a variable.
    """
    code = w.child()
    with w.inside(code):
        text = values.value(w, expr)

    def write(header: str, result: str) -> None:
        code.lines.append(f"{result} = {text}")
        w.out.lines += [header, code]

    return text, write if code.lines else None


def _logic(w: Writer, op: ir.Op) -> str:
    left = values.value(w, op.args[0])
    right, write = _lazily(w, op.args[1])
    if write is None:
        return f"({left} {op.name} {right})"
    result = w.variable(left)
    write(f"if {result}:" if op.name == "and" else f"if not {result}:", result)
    return result


def _otherwise(w: Writer, op: ir.Op) -> str:
    result = w.variable(values.value(w, op.args[0]))
    with w.nested(f"if {result} == NONE:"):
        w.emit(f"{result} = {values.value(w, op.args[1])}")
    return result


def _if(w: Writer, op: ir.Op) -> str:
    test, result = values.value(w, op.args[0]), w.assembly.fresh("v")
    for header, branch in ((f"if {test}:", op.args[1]), ("else:", op.args[2])):
        with w.nested(header):
            w.emit(f"{result} = {values.value(w, branch)}")
    return result


def _cases(w: Writer, op: ir.Op) -> str:
    """Pairs of a condition and a value, of which the first that holds counts, and then a default."""
    result, open_ = w.variable("0"), w.variable("1")
    for test, branch in zip(op.args[::2], op.args[1::2], strict=False):
        with w.nested(f"if {open_}:"), w.nested(f"if {values.value(w, test)}:"):
            w.emit(f"{result} = {values.value(w, branch)}")
            w.emit(f"{open_} = 0")
    with w.nested(f"if {open_}:"):
        w.emit(f"{result} = {values.value(w, op.args[-1])}")
    return result


def _recall(w: Writer, op: ir.Op) -> str:
    """Reads a local that holds a secret. One from a hidden zone is as secret as the place where it now lies."""
    held, is_list = values.value(w, op.args[0]), op.type.sort == "list"
    peek = f"peek(seat_bit({values.value(w, op.args[1])}))" if op.secrecy == Secrecy.MINE else "peek(0)"
    if not (op.args[0].secrecy and build.by_place(w.ruleset, op.args[0])):
        w.emit(peek)
        return held
    w.emit(f"peek_cards({held})" if is_list else f"peek_card({held})")
    with w.nested(f"if M[{held}] == 0:" if is_list else f"if {held} == NONE:"):  # finding none is a secret too
        w.emit(peek)
    return held


def _list(w: Writer, op: ir.Op) -> str:
    to = w.buffer(op.type, op.position)
    for index, item in enumerate(op.args, 1):
        w.emit(f"M[{int(to) + index}] = {values.value(w, item)}")
    w.emit(f"M[{to}] = {len(op.args)}")
    return to


def _fold(start: str, step: str, stops: bool = False) -> Callable[[Writer, ir.Op], str]:
    def fold(w: Writer, op: ir.Op) -> str:
        result = w.variable(start)
        with values.each(w, op.args[0], breaks=stops) as item:
            w.emit(f"{result} = {step.format(result=result, item=item)}")
            if stops:
                w.emit("break")
        return f"checked({result}, {w.rule_line(op.position)})" if op.name == "sum" else result

    return fold


def _count(w: Writer, op: ir.Op) -> str:
    items = values.unwrapped(w, op.args[0])
    if isinstance(items, ir.Op) and items.name == "players":
        return "M[PLAYERS]"
    if isinstance(items, ir.Each) or (isinstance(items, ir.Op) and items.name == "span"):
        return _fold("0", "{result} + 1")(w, replace(op, args=[items]))
    return f"M[{values.value(w, items)}]"


def _first(w: Writer, op: ir.Op) -> str:
    items = values.unwrapped(w, op.args[0])
    if values.is_streamed(items):
        return _fold("NONE", "{item}", stops=True)(w, replace(op, args=[items]))
    return f"first_of({values.value(w, items)})"


def _contains(w: Writer, op: ir.Op) -> str:
    item = values.atom(w, op.args[1])
    return values.membership(w, op.args[0])(item)


def _part(w: Writer, op: ir.Op) -> str:
    amount, resource = (values.value(w, arg) for arg in op.args)
    return f"M[{amount} + {resource}]" if op.args[0].type.bound == 1 else f"least_part({amount}, {resource})"


def _covers(w: Writer, op: ir.Op) -> str:
    have, cost = values.atom(w, op.args[0]), op.args[1]
    if (counts := build.block(cost)) is not None:
        return f"({' and '.join(f'M[{have} + {r}] >= {n}' for r, n in enumerate(counts, 1) if n) or '1'})"
    return f"{'way_covers' if cost.type.bound == 1 else 'covers'}({have}, {values.value(w, cost)})"


def _amount_sum(w: Writer, op: ir.Op) -> str:
    total, rule_line = w.buffer(op.type, op.position), w.rule_line(op.position)
    w.emit(f"clear_amount({total})")
    with values.each(w, op.args[0]) as amount:
        if op.type.bound == 1:
            w.emit(f"add_ways({total}, {total}, {amount}, {rule_line})")
        else:
            both = w.buffer(op.type, op.position)
            w.emit(f"cost_plus({both}, {total}, {amount}, {op.type.bound}, {rule_line})")
            w.copy(total, both, op.type, op.position)
    return total


def _whose(w: Writer, op: ir.Op) -> str:
    card, kind = values.atom(w, op.args[0]), op.args[0].type
    # In a hidden zone of the table's, a component is nobody's whichever zone that is, so asking gives nothing away.
    telling = [store for store in w.ruleset.stores if (store.per_player if op.name == "owner" else store.per)]
    if any(store.is_zone and store.type.element == kind and store.seen_by != "everyone" for store in telling):
        w.emit(f"peek_card({card})")
    if op.name == "owner":
        return f"owner_of({card})"
    holders = w.ruleset.values(op.type)
    return f"holder_of({card}, {holders.start}, {holders.stop - 1})"


def _at(w: Writer, op: ir.Op) -> str:
    spaces = {item.place: item.number for item in w.ruleset.kinds[op.type.name].items if item.place}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*spaces, strict=True))
    table = w.layout.table(spaces.get((row, column), memory.NONE) for row in rows for column in columns)
    row, column = (values.value(w, arg) for arg in op.args)
    return f"space_at({table}, {row} - {rows.start}, {column} - {columns.start}, {len(rows)}, {len(columns)})"


def _longest_line(w: Writer, op: ir.Op) -> str:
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


def _address(w: Writer, op: ir.Op) -> str:
    assert isinstance(op.args[0], ir.Read)
    return values.address(w, op.args[0])


def _listed(w: Writer, op: ir.Op) -> str:
    return values.collected(w, op)


_SPECIAL: dict[str, Callable[[Writer, ir.Op], str]] = {
    "and": _logic,
    "or": _logic,
    "otherwise": _otherwise,
    "if": _if,
    "cases": _cases,
    "recall": _recall,
    "list": _list,
    "count": _count,
    "contains": _contains,
    "any": _fold("0", "1", stops=True),
    "first": _first,
    "sum": _fold("0", "{result} + {item}"),
    "list_max": _fold("NONE", "max({result}, {item})"),
    "list_min": _fold("NONE", "{item} if {result} == NONE else min({result}, {item})"),
    "part": _part,
    "covers": _covers,
    "amount_sum": _amount_sum,
    "owner": _whose,
    "holder": _whose,
    "at": _at,
    "longest_line": _longest_line,
    "address": _address,
    **dict.fromkeys(("span", "players", "clockwise", "others"), _listed),
}
