"""Makes the expressions of the core.

The checker builds expressions through these functions, which fold constants as they go: `2 + 3` becomes 5, and an `if`
on a setting becomes one of its branches. `convert` and `unify` hold the rules for turning one type into another.
"""

from __future__ import annotations

from tablerules.language import ir
from tablerules.language.limits import DEFAULT_SPAN, MAX_INT, MAX_LIST
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Operation
from tablerules.language.types import AMOUNT, BOOL, INT, NONE, PLAYER, RESOURCE, UNKNOWN, Secrecy, Type, join, list_of
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

_MOST_ORIGINS = 8


def const(type: Type, value: int | tuple[int, ...], at: Position, *inputs: ir.Expr) -> ir.Const:
    """`inputs` are what it was worked out from."""
    if not inputs:
        return ir.Const(type, at, Secrecy.PUBLIC, value)
    by_setting = any(isinstance(one, ir.Const) and one.by_setting for one in inputs)
    origins = [origin for one in inputs if isinstance(one, ir.Const) for origin in one.origins]
    kept = tuple(dict.fromkeys(origins))[-_MOST_ORIGINS:] if origins else ()
    return ir.Const(type, at, Secrecy.PUBLIC, value, by_setting, kept)


def named(constant: ir.Const, *sources: ir.Expr) -> ir.Const:
    """Marks a constant as written by name, if the `sources` that it is made of were."""
    constant.by_name = any(isinstance(one, ir.Const) and one.by_name for one in sources)
    return constant


def chosen_by(chooser: ir.Expr, value: ir.Expr) -> ir.Expr:
    """`value`, which a constant picked from among several."""
    if not isinstance(value, ir.Const):
        return value
    return named(const(value.type, value.value, value.position, value, chooser), value)


def number(value: int, at: Position) -> ir.Const:
    return const(INT, value, at)


def truth(value: bool, at: Position) -> ir.Const:
    return const(BOOL, int(value), at)


def unknown(at: Position) -> ir.Const:
    return const(UNKNOWN, 0, at)


def var(local: ir.Local, at: Position) -> ir.Var:
    return ir.Var(local.type, at, local.secrecy, local)


def read(store: Store, at: Position, owner: ir.Expr | None = None, index: ir.Expr | None = None) -> ir.Read:
    """The checker's own access to a store, with no regard to secrets."""
    return ir.Read(store.type, at, Secrecy.PUBLIC, store, owner, index)


def known(*values: ir.Expr) -> None:
    """Gives up quietly if one of the values is already reported as wrong."""
    for value in values:
        if value.type.sort == "unknown":
            raise AlreadyReported


def scalar(value: ir.Expr) -> int | None:
    """The value of a constant that is one word."""
    return value.value if isinstance(value, ir.Const) and isinstance(value.value, int) else None


def block(value: ir.Expr) -> tuple[int, ...] | None:
    """The value of a constant list or amount."""
    return value.value if isinstance(value, ir.Const) and isinstance(value.value, tuple) else None


def secrecy_of(*values: ir.Expr | None) -> Secrecy:
    most = Secrecy.PUBLIC
    for value in values:
        if value is not None and value.secrecy > most:
            most = value.secrecy
    return most


def by_place(ruleset: Ruleset, value: ir.Expr) -> bool:
    """Whether any secret in the value is just components in a hidden zone, which the kernel tracks one by one.

    Not so for a secret pick among components that all can see, or for one that a secret variable singles out.
    """
    if not value.secrecy:
        return True
    if not ruleset.can_be_hidden(value.type):
        return False
    return not any(
        (isinstance(part, ir.Read) and part.store.is_secret)
        or (isinstance(part, ir.Var) and part.secrecy and not part.local.by_place)
        for part in ir.parts([value], deep=True)
    )


def op(operation: Operation, type: Type, at: Position, *args: ir.Expr) -> ir.Expr:
    numbers, fold = [scalar(arg) for arg in args], operation.signature.fold
    # What would be an error is left for run time, since the rules may never get there.
    if fold and None not in numbers and not (operation in (Operation.DIVIDE, Operation.REMAINDER) and numbers[1] == 0):
        result = int(fold(*numbers))
        if abs(result) <= MAX_INT:
            return const(type, result, at, *args)
    if operation in (Operation.AND, Operation.OR) and numbers[0] is not None:
        return args[1] if bool(numbers[0]) == (operation is Operation.AND) else args[0]
    return ir.Op(type, at, secrecy_of(*args), operation, list(args))


def test(operation: Operation, at: Position, *args: ir.Expr) -> ir.Expr:
    return op(operation, BOOL, at, *args)


def all_of(conditions: list[ir.Expr], at: Position) -> ir.Expr:
    if len(conditions) <= 1:
        return conditions[0] if conditions else truth(True, at)
    half = len(conditions) // 2
    return test(Operation.AND, at, all_of(conditions[:half], at), all_of(conditions[half:], at))


def players(ruleset: Ruleset, at: Position) -> ir.Expr:
    return op(Operation.PLAYERS, list_of(PLAYER, ruleset.max_players, unique=True), at)


def every(ruleset: Ruleset, type: Type, at: Position) -> ir.Const:
    values = tuple(ruleset.values(type))
    return const(list_of(type, len(values), unique=True), values, at)


def looked_up(
    ruleset: Ruleset, rows: list[list[int]], type: Type, at: Position, subject: ir.Expr, column: ir.Expr | None = None
) -> ir.Expr:
    """A cell of a constant table that has a row for each value of the subject's type. Columns count from 0."""
    cells = tuple(cell for row in rows for cell in row)
    if not cells:
        raise AlreadyReported
    row = op(Operation.SUBTRACT, INT, at, subject, number(ruleset.values(subject.type).start, at))
    index = op(Operation.MULTIPLY, INT, at, row, number(len(rows[0]), at))
    index = index if column is None else op(Operation.ADD, INT, at, index, column)
    if (fixed := scalar(index)) is not None:
        return const(type, cells[fixed], at)
    return op(Operation.LOOK_UP, type, at, const(list_of(INT, len(cells)), cells, at), index)


def listed_by(subject: ir.Expr, lists: dict[int, tuple[int, ...]], item: Type, at: Position) -> ir.Expr:
    """A constant list without repeats for each value that the subject can have."""
    if not lists:
        raise AlreadyReported
    type = list_of(item, max(map(len, lists.values())), unique=True)
    if (fixed := scalar(subject)) in lists:
        return const(type, lists[fixed], at)
    return ir.Switch(type, at, subject.secrecy, subject, {key: const(type, each, at) for key, each in lists.items()})


def span(low: ir.Expr, high: ir.Expr, at: Position) -> ir.Expr:
    first, last = scalar(low), scalar(high)
    if first is None or last is None:
        return op(Operation.SPAN, list_of(INT, DEFAULT_SPAN, unique=True), at, low, high)
    if last - first >= MAX_LIST:
        raise Mistake(at, "too-large", f"this range has more than {MAX_LIST:,} numbers", "use a smaller range")
    values = tuple(range(first, last + 1))
    return const(list_of(INT, len(values), unique=True), values, at)


def nothing(ruleset: Ruleset, at: Position) -> ir.Const:
    return const(AMOUNT, (0,) * len(ruleset.resources), at)


def empty_value(ruleset: Ruleset, type: Type, at: Position) -> ir.Const:
    """What a variable holds before anything is put in it."""
    if type.is_block:
        return nothing(ruleset, at) if type.sort == "amount" else const(replace(type, bound=0), (), at)
    if type.optional:
        return const(type, NONE, at)
    return const(type, ruleset.values(type).start if type.sort in ("enum", "component", "player") else 0, at)


def amount_of(ruleset: Ruleset, count: ir.Expr, resource: ir.Expr, at: Position) -> ir.Expr:
    n, which = scalar(count), scalar(resource)
    if n is None or which is None:
        return op(Operation.AMOUNT_OF, AMOUNT, at, count, resource)
    return const(AMOUNT, tuple(max(n, 0) if r == which else 0 for r in ruleset.values(RESOURCE)), at)


def is_amount(type: Type) -> bool:
    return type.sort == "amount" or type.same_sort(RESOURCE)


def present(value: ir.Expr) -> ir.Expr:
    """The value, checked at run time not to be `none`."""
    if not value.type.optional or value.type.sort == "none":
        return value
    if scalar(value) not in (None, NONE):
        return replace(value, type=value.type.present)
    return op(Operation.PRESENT, value.type.present, value.position, value)


def look(operation: Operation, type: Type, zone: ir.Expr, *args: ir.Expr) -> ir.Expr:
    """Reads an aspect of a zone, and is as secret as that aspect."""
    aspect = operation.signature.looks_at
    assert aspect is not None
    secrecy = max(secrecy_of(zone, *args), zone.type.sight[aspect])
    return ir.Op(type, zone.position, secrecy, operation, [present(zone), *args])


def as_list(value: ir.Expr) -> ir.Expr:
    known(value)
    if value.type.sort == "zone":
        return look(Operation.CONTENTS, list_of(value.type.element, value.type.bound, unique=True), value)
    if value.type.sort != "list":
        raise mismatch(value, "a list", "write one as `[a, b]` or `1..3`, or name a zone")
    return value


def each(local: ir.Local, source: ir.Expr, where: ir.Expr | None, value: ir.Expr | None = None) -> ir.Expr:
    if isinstance(value, ir.Var) and value.local is local:
        value = None
    if where is None and value is None:
        return source
    type = source.type if value is None else list_of(value.type, source.type.bound)
    return ir.Each(type, source.position, secrecy_of(source, where, value), local, source, where, value)


def without_none(items: ir.Expr) -> ir.Expr:
    if not items.type.element.optional:
        return items
    at, item = items.position, ir.Local("item", items.type.element)
    there = each(item, items, test(Operation.UNEQUAL, at, var(item, at), const(item.type, NONE, at)))
    return replace(there, type=replace(there.type, item=item.type.present))


def mismatch(value: ir.Expr, wanted: str, help: str = "") -> Mistake:
    message = f"this is {value.type.phrase}, but {wanted} is needed here"
    return Mistake(value.position, "wrong-type", message, help or f"write something that gives {wanted}")


def convert(ruleset: Ruleset, value: ir.Expr, wanted: Type) -> ir.Expr:
    """The value as the wanted type, or a Mistake."""
    known(value)
    if wanted.sort == "unknown":
        raise AlreadyReported
    at, have = value.position, value.type
    if wanted.sort == "amount":
        if have.same_sort(RESOURCE):
            return amount_of(ruleset, number(1, at), present(value), at)
        if have == INT and scalar(value) == 0:
            return nothing(ruleset, at)
        if have.sort == "amount" and have.bound > 1 and wanted.bound == 1:
            raise mismatch(value, "a plain amount", "alternatives (`or`, `any n of`) need the type `cost`")
    if wanted.sort == "list" and have.sort in ("zone", "list"):
        value = as_list(value)
        if value.type.element.sort == "none" and block(value) == ():
            return const(replace(wanted, bound=0), (), at)
        if value.type.element.same_sort(wanted.element):
            item = ir.Local("item", value.type.element)
            return value if wanted.element.optional else each(item, value, None, present(var(item, at)))
    elif have.sort == "none" and wanted.optional:
        return replace(value, type=wanted)
    elif have.same_sort(wanted):
        return value if wanted.optional else present(value)
    raise mismatch(value, wanted.phrase, _conversion_help(have, wanted))


def _conversion_help(have: Type, wanted: Type) -> str:
    if wanted.sort == "bool" and have.sort == "amount":
        return "amounts are joined by `+`, not `and`; to test one, use `can_pay(...)` or `empty(...)`"
    if wanted.sort == "bool":
        return "use `any(...)` or `empty(...)`" if have.item else "compare it: `... > 0`, `... != none`"
    if have.item and have.item.sort == "component" and wanted.item == INT:
        return "say which number of each: `x.points for x in ...`"
    if have.same_sort(RESOURCE) and wanted.sort == "int":
        return "say whose: `me.gold`"
    if have.item and wanted.sort == "int":
        return "use `count(...)` or `sum(...)`"
    if have.item and have.item.same_sort(wanted):
        return "take one item: `top(...)`, `first(...)` or `last(...)`"
    if have.sort == "bool" and wanted.sort == "int":
        return "write `if ... then 1 else 0`"
    if have.sort == "int" and wanted.sort in ("amount", "player"):
        return "say of what: `2 gold`, `n * gold`" if wanted.sort == "amount" else "write `seat(n)`"
    if have.sort == "list" and wanted.sort == "zone":
        return "name the zone itself; a `let` holds only a copy of its contents"
    return f"only an `optional {wanted}` can be `none`" if have.sort == "none" else ""


def unify(ruleset: Ruleset, values: list[ir.Expr]) -> tuple[Type, list[ir.Expr]]:
    """One type for all the values, and the values as that type."""
    known(*values)
    sorts = {value.type.sort for value in values}
    if "amount" in sorts:
        values = [convert(ruleset, value, replace(AMOUNT, bound=2)) for value in values]
    elif "list" in sorts:
        values = [as_list(value) for value in values]
    type = values[0].type
    for value in values[1:]:
        joined = join(type, value.type)
        if joined is None:
            raise mismatch(value, type.phrase, "these must all be of one type")
        type = joined
    return type, values


def either(ruleset: Ruleset, condition: ir.Expr, then: ir.Expr, otherwise: ir.Expr, at: Position) -> ir.Expr:
    type, (then, otherwise) = unify(ruleset, [then, otherwise])
    if (settled := scalar(condition)) is None:
        return op(Operation.IF, type, at, condition, then, otherwise)
    chosen = then if settled else otherwise
    # The type must not depend on a setting, or the rules would check with one value and not with another.
    if isinstance(chosen, ir.Const):
        return chosen_by(condition, replace(chosen, type=type))
    return chosen if chosen.type == type else op(Operation.SAME, type, at, chosen)
