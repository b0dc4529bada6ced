"""Lowers the operators and built-in functions, most of them to a call of the kernel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tablerules.compiler.lowering import boards, networks, readers, values, zone_sums
from tablerules.compiler.lowering.writer import Writer
from tablerules.language import build, ir
from tablerules.language.model import NEGATIVE
from tablerules.language.operations import Operation
from tablerules.language.stops import asks_of_own_zones, locates_unseen
from tablerules.language.types import Aspect, Secrecy

Lowering = Callable[[Writer, ir.Op], str]

_PEEKS = {
    Aspect.CONTENTS: "peek_contents({0})",
    Aspect.TOP: "peek_top({0})",
    Aspect.COUNT: "peek(fact({0}, SEES_COUNT))",
}


def lower(w: Writer, op: ir.Op) -> str:
    return OPERATIONS[op.operation](w, op)


def _formula(form: str) -> Lowering:
    """One expression, in which `{0}` is the first operand and `{rule_line}` the place in the rules."""

    def formula(w: Writer, op: ir.Op) -> str:
        args = [values.value(w, arg) for arg in op.args]
        return form.format(*args, rule_line=w.rule_line(op.position) if "{rule_line}" in form else 0)

    return formula


def _maker(general: str, plain: str = "") -> Lowering:
    """Statements that write the result at `{to}`, which has `{room}`. `plain` is for an amount with no alternatives."""

    def maker(w: Writer, op: ir.Op) -> str:
        form = plain if plain and op.type.bound == 1 else general
        args = [values.value(w, arg) for arg in op.args]
        rule_line = w.rule_line(op.position) if "{rule_line}" in form else 0
        to = w.buffer(op.type, op.position)
        for line in form.split("; "):
            w.emit(line.format(*args, to=to, room=op.type.bound, rule_line=rule_line))
        return to

    return maker


def _multiple(form: str) -> Lowering:
    """So many of a resource or a cost. Rules that count their uses also count each time that it is below nothing."""

    def multiple(w: Writer, op: ir.Op) -> str:
        if not w.assembly.counting:
            return _maker(form)(w, op)
        count, what = (values.value(w, arg) for arg in op.args)
        with w.nested(f"if {(count := w.variable(count))} < 0:"):
            w.count_use(op.position, NEGATIVE, "")
        to = w.buffer(op.type, op.position)
        w.emit(form.format(count, what, to=to, rule_line=w.rule_line(op.position)))
        return to

    return multiple


def _look(form: str) -> Lowering:
    """A formula that reads a zone, after telling the kernel if what it reads may be secret."""

    def look(w: Writer, op: ir.Op) -> str:
        aspect, sight = op.operation.signature.looks_at, op.args[0].type.sight
        assert aspect is not None
        args = [values.value(w, arg) for arg in op.args]
        if sight[aspect] or (aspect is Aspect.TOP and sight[Aspect.CONTENTS]):
            args[0] = w.atom(args[0])
            with readers.witnessed_by(w, f"knowers_of_all({args[0]})"):
                w.emit(_PEEKS[aspect].format(args[0]))
        return form.format(*args)

    return look


def _about(w: Writer, op: ir.Op) -> str:
    return values.value(w, op.args[0])


def _any_of(w: Writer, op: ir.Op) -> str:
    count, kinds = op.args
    if not kinds.type.unique:
        kinds = build.op(Operation.DISTINCT, kinds.type, op.position, kinds)
    return _maker("any_of({to}, {0}, {1}, {room}, {rule_line})")(w, replace(op, args=[count, kinds]))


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
        return f"({left} {op.operation.name.lower()} {right})"
    result = w.variable(left)
    write(f"if {result}:" if op.operation is Operation.AND else f"if not {result}:", result)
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
    """Reads a local that holds a secret. One from a hidden zone is also known to whoever sees where it lies."""
    held, is_list = values.value(w, op.args[0]), op.type.sort == "list"
    knowing = f"seat_bit({values.value(w, op.args[1])})" if op.secrecy == Secrecy.MINE else "0"
    peek = f"peek({knowing})"
    # Reading the local has already narrowed its witnesses, if the analysis knows of it.
    with readers.witnessed_by(w, "EVERYONE" if readers.found_for(w, op.args[0]) else None):
        if not (op.args[0].secrecy and build.by_place(w.ruleset, op.args[0])):
            w.emit(peek)
        else:
            w.emit(f"{'peek_cards' if is_list else 'peek_card'}({held}, {knowing})")
            with w.nested(f"if M[{held}] == 0:" if is_list else f"if {held} == NONE:"):  # finding none is a secret too
                w.emit(peek)
    return held


def _list(w: Writer, op: ir.Op) -> str:
    to = w.buffer(op.type, op.position)
    for index, item in enumerate(op.args, 1):
        w.emit(f"M[{int(to) + index}] = {values.value(w, item)}")
    w.emit(f"M[{to}] = {len(op.args)}")
    return to


def _fold(start: str, step: str, stops: bool = False) -> Lowering:
    def fold(w: Writer, op: ir.Op) -> str:
        result = w.variable(start)
        with values.each(w, op.args[0], breaks=stops) as item:
            w.emit(f"{result} = {step.format(result=result, item=item)}")
            if stops:
                w.emit("break")
        return f"checked({result}, {w.rule_line(op.position)})" if op.operation is Operation.SUM else result

    return fold


def _sum(w: Writer, op: ir.Op) -> str:
    items = values.unwrapped(w, op.args[0], whole=True)
    if (terms := values.few_items(w, items)) is not None:
        rule_line = w.rule_line(op.position)
        w.emit(f"spend({len(terms)}, {w.rule_line(items.position)})")
        return f"checked({' + '.join(terms)}, {rule_line})"
    return zone_sums.summed(w, items) or _fold("0", "{result} + {item}")(w, replace(op, args=[items]))


def _count(w: Writer, op: ir.Op) -> str:
    items = values.unwrapped(w, op.args[0], whole=True)
    if isinstance(items, ir.Op) and items.operation is Operation.PLAYERS:
        return "M[PLAYERS]"
    if isinstance(items, ir.Each) or (isinstance(items, ir.Op) and items.operation is Operation.SPAN):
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
    whole = values.unwrapped(w, op.args[0], whole=True)
    if isinstance(whole, ir.Op) and whole.operation is Operation.AMOUNT_SUM and whole.type.bound == 1:
        resource, total = values.atom(w, op.args[1]), w.variable("0")
        with values.each(w, whole.args[0]) as amount:
            w.emit(f"{total} += M[{amount} + {resource}]")
        return f"checked({total}, {w.rule_line(whole.position)})"
    amount = values.heap_for(w, *op.args) if whole is op.args[0] else values.value(w, whole)
    resource = values.value(w, op.args[1])
    return f"M[{amount} + {resource}]" if op.args[0].type.bound == 1 else f"least_part({amount}, {resource})"


def _covers(w: Writer, op: ir.Op) -> str:
    have, cost = w.atom(values.heap_for(w, *op.args)), op.args[1]
    if (counts := build.block(cost)) is not None:
        return f"({' and '.join(f'M[{have} + {r}] >= {n}' for r, n in enumerate(counts, 1) if n) or '1'})"
    return f"{'way_covers' if cost.type.bound == 1 else 'covers'}({have}, {values.value(w, cost)})"


def _amount_count(w: Writer, op: ir.Op) -> str:
    is_plain = op.args[0].type.bound == 1
    return _formula("checked(way_count({0}), {rule_line})" if is_plain else "least_count({0}, {rule_line})")(w, op)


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


def _comparison(sign: str) -> Lowering:
    """A player knows whether a component is their own, even if they don't know where else it lies."""

    def compare(w: Writer, op: ir.Op) -> str:
        sides = asks_of_own_zones(w.ruleset, op)
        if sides is None or not locates_unseen(w.ruleset, sides[0]):
            return _formula(f"({{0}} {sign} {{1}})")(w, op)
        player = values.atom(w, sides[1])
        return f"({_whose(w, sides[0], f'0 if M[REVISION_1] else seat_bit({player})')} {sign} {player})"

    return compare


def _whose(w: Writer, op: ir.Op, knowing: str = "0") -> str:
    card = values.atom(w, op.args[0])
    if locates_unseen(w.ruleset, op):
        w.emit(f"peek_where({card}, {knowing})")
    if op.operation is Operation.OWNER:
        return f"owner_of({card})"
    holders = w.ruleset.values(op.type)
    return f"holder_of({card}, {holders.start}, {holders.stop - 1})"


def _address(w: Writer, op: ir.Op) -> str:
    assert isinstance(op.args[0], ir.Read)
    return values.address(w, op.args[0])


def _listed(w: Writer, op: ir.Op) -> str:
    return values.collected(w, op)


OPERATIONS: dict[Operation, Lowering] = {
    Operation.ADD: _formula("checked({0} + {1}, {rule_line})"),
    Operation.SUBTRACT: _formula("checked({0} - {1}, {rule_line})"),
    Operation.MULTIPLY: _formula("checked({0} * {1}, {rule_line})"),
    Operation.DIVIDE: _formula("({0} // divisor({1}, {rule_line}))"),
    Operation.REMAINDER: _formula("({0} % divisor({1}, {rule_line}))"),
    Operation.NEGATE: _formula("(-({0}))"),
    Operation.ABS: _formula("abs({0})"),
    Operation.MIN: _formula("min({0}, {1})"),
    Operation.MAX: _formula("max({0}, {1})"),
    Operation.EQUAL: _comparison("=="),
    Operation.UNEQUAL: _comparison("!="),
    Operation.LESS: _formula("({0} < {1})"),
    Operation.AT_MOST: _formula("({0} <= {1})"),
    Operation.GREATER: _formula("({0} > {1})"),
    Operation.AT_LEAST: _formula("({0} >= {1})"),
    Operation.NOT: _formula("(not {0})"),
    Operation.AND: _logic,
    Operation.OR: _logic,
    Operation.IF: _if,
    Operation.CASES: _cases,
    Operation.OTHERWISE: _otherwise,
    Operation.PRESENT: _formula("present({0}, {rule_line})"),
    Operation.SAME: _formula("{0}"),
    Operation.ABOUT: _about,
    Operation.RECALL: _recall,
    Operation.LIST: _list,
    Operation.SPAN: _listed,
    Operation.ITEM: _formula("M[item_at({0}, {1}, {rule_line})]"),
    Operation.FIRST: _first,
    Operation.LAST: _formula("last_of({0})"),
    Operation.COUNT: _count,
    Operation.ANY: _fold("0", "1", stops=True),
    Operation.CONTAINS: _contains,
    Operation.POSITION: _formula("position_of({0}, {1})"),
    Operation.SAME_LIST: _formula("same_list({0}, {1})"),
    Operation.SUM: _sum,
    Operation.LIST_MIN: _fold("NONE", "{item} if {result} == NONE else min({result}, {item})"),
    Operation.LIST_MAX: _fold("NONE", "max({result}, {item})"),
    Operation.JOIN: _maker("copy_list({to}, {0}, {room}, {rule_line}); extend({to}, {1}, {room}, {rule_line})"),
    Operation.WITHOUT: _maker("copy_list({to}, {0}, {room}, {rule_line}); take_all_out({to}, {1}, {rule_line})"),
    Operation.TAKE: _maker("take_first({to}, {1}, {0})"),
    Operation.REVERSED: _maker("reverse({to}, {0})"),
    Operation.DISTINCT: _maker("distinct({to}, {0}, {rule_line})"),
    Operation.FIRST_COPIES: _maker("first_copies({to}, {0})"),
    Operation.SETS: _maker("set_sizes({to}, {0}, {rule_line})"),
    Operation.BATCHES: _maker("batches({to}, {0}, {1}, {room}, {rule_line})"),
    Operation.AMOUNT_OF: _multiple("amount_of({to}, {0}, {1})"),
    Operation.AMOUNT_PLUS: _maker(
        "cost_plus({to}, {0}, {1}, {room}, {rule_line})", plain="M[{to}] = 1; add_ways({to}, {0}, {1}, {rule_line})"
    ),
    Operation.AMOUNT_MINUS: _maker(
        "cost_minus({to}, {0}, {1}, {room}, {rule_line})", plain="M[{to}] = 1; subtract_ways({to}, {0}, {1})"
    ),
    Operation.AMOUNT_TIMES: _multiple("cost_times({to}, {0}, {1}, {rule_line})"),
    Operation.AMOUNT_OR: _maker("cost_or({to}, {0}, {1}, {room}, {rule_line})"),
    Operation.AMOUNT_ANY: _any_of,
    Operation.AMOUNT_SUM: _amount_sum,
    Operation.AMOUNT_COUNT: _amount_count,
    Operation.SAME_AMOUNT: _formula("same_amount({0}, {1})"),
    Operation.PART: _part,
    Operation.KINDS: _maker("kinds_in({to}, {0})"),
    Operation.COVERS: _covers,
    Operation.WAYS: _formula("M[{0}]"),
    Operation.WAY: _maker("copy_way({to}, way_at({0}, {1} - 1))"),
    Operation.MOVED: _formula("MOVED"),
    Operation.PLAYERS: _listed,
    Operation.CLOCKWISE: _listed,
    Operation.OTHERS: _listed,
    Operation.SEAT: _formula("valid_seat({0}, {rule_line})"),
    Operation.AFTER: _formula("seat_after({0})"),
    Operation.BEFORE: _formula("seat_before({0})"),
    Operation.CONTENTS: _look("{0}"),
    Operation.IN_ZONE: _look("in_zone({1}, {0})"),
    Operation.ZONE_TOP: _look("last_of({0})"),
    Operation.ZONE_COUNT: _look("M[{0}]"),
    Operation.DRAWABLE: _look("drawable({0})"),
    Operation.ALIKE: _formula("alike({0}, {1})"),
    Operation.MATCHES: _formula("matches({0}, {1})"),
    Operation.OWNER: _whose,
    Operation.HOLDER: _whose,
    Operation.AT: boards.at,
    Operation.NEIGHBOURS: _formula("M[NEIGHBOURS + {0}]"),
    Operation.GROUPS: _maker("group_sizes({to}, {0}, {rule_line})"),
    Operation.WITHIN: _maker("within({to}, {0}, {1}, {2}, {rule_line})"),
    Operation.LONGEST_LINE: boards.longest_line,
    Operation.LOOK_UP: _formula("M[{0} + 1 + {1}]"),
    Operation.LINE: _maker("spaces_in_line({to}, {0}, {1}, {rule_line})"),
    Operation.COVERED: _maker("covered_spaces({to}, {0}, {1}, {2})"),
    Operation.PLACEMENTS: _maker("placements({to}, {0}, {1}, {2}, {rule_line})"),
    Operation.PLACE: _formula("valid_place({0}, {1}, {rule_line})"),
    Operation.ZONE_OF: _formula("M[LOCATIONS + {0}]"),
    Operation.LAID_AT: _formula("laid_at({0}, {1}, {2}, {rule_line})"),
    Operation.VACANT: _formula("vacant_place({0}, {1}, {2}, {rule_line})"),
    Operation.OPEN_PLACES: boards.open_places,
    Operation.JOINED: networks.way_to_goal,
    Operation.DISTANCE: networks.way_to_goal,
    Operation.REGION: networks.places_reached,
    Operation.IN_REACH: networks.places_reached,
    Operation.REGION_SIZES: networks.region_sizes,
    Operation.LONGEST_TRAIL: networks.longest_trail,
    Operation.DURING: _formula("during({0}, {1})"),
    Operation.NEXT_CHOOSER: _formula("next_chooser()"),
    Operation.SOME_CHOOSING: _formula("(M[CHOOSING] != 0)"),
    Operation.STOPS_AT: _formula("stops_at({0})"),
    Operation.STARTS_LATER: _formula("starts_later({0})"),
    Operation.NOT_TOLD: _formula("M[DEAF]"),
    Operation.SCENARIO_SEAT: _formula("M[SCENARIO_SEAT]"),
    Operation.ADDRESS: _address,
}
