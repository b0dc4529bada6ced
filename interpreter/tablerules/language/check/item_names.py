"""Keeps the meaning of an item's name as it travels. With three Pilots, `card == Pilot` holds for each of them.

A name is stored as the number of the item's first copy. So the checker works out which values can only be names, and
compares those by item. That takes in arguments, fields, a `let`, and the item of a loop or a choice. A rule that is
given a name is checked apart from the same rule given a component (instances.py).

A variable may hold a name at one time and a particular copy at another. There the name is just the first copy, and
`warn_of_first_copies` says so.
"""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check.context import Checker
from tablerules.language.named_copies import Carrier, NamedCopies
from tablerules.language.operations import Operation, Trait

_NAME, _COPY = frozenset({"name"}), frozenset({"copy"})
_NEITHER = frozenset[str]()  # `none`, or an item that has no copies

# The components that these give are among those that they are given.
_PASS_ON = {
    *(Operation.IF, Operation.CASES, Operation.OTHERWISE, Operation.PRESENT, Operation.LIST, Operation.JOIN),
    *(Operation.ITEM, Operation.FIRST, Operation.LAST, Operation.TAKE, Operation.REVERSED, Operation.DISTINCT),
    Operation.FIRST_COPIES,
}
_COMPARISONS = {
    Operation.EQUAL: "card.name == wanted.name",
    Operation.CONTAINS: "any(each.name == wanted.name for each in cards)",
    Operation.IN_ZONE: "any(each.name == wanted.name for each in me.hand)",
}


def written(checker: Checker, constant: ir.Const) -> ir.Const:
    """Marks a value that a rule calls by its name."""
    if constant.type.sort == "component":
        constant.by_name = True
        checker.names_copies |= bool(_with_copies(checker, constant))
    return constant


def is_name(checker: Checker, value: ir.Expr) -> bool:
    """Whether the value may be the name of an item with copies, or a list of such, and is never a particular copy."""
    return checker.names_copies and _holds(checker, value) == _NAME


def _holds(checker: Checker, value: ir.Expr) -> frozenset[str]:
    type = value.type.item or value.type
    if type.sort != "component":
        return _NEITHER
    match value:
        case ir.Const():
            return _NEITHER if not _with_copies(checker, value) else _NAME if _names(checker, value) else _COPY
        case ir.Var(local=local):
            return _NAME if local.by_name else _COPY
        case ir.Apply(function=function):
            if (key := ("names in", function)) not in checker.instances:
                checker.instances[key] = _holds(checker, function.body)
            return frozenset(checker.instances[key])
        case ir.Each():
            parts = [value.value or value.source]
        case ir.Switch():
            parts = list(value.cases.values())
        case ir.Ranked() | ir.Counted():
            parts = ir.children(value)[:1]
        case ir.Op(operation=operation) if operation is Operation.WITHOUT or operation.has(Trait.WRAPS):
            parts = value.args[:1]
        case ir.Op(operation=operation) if operation in _PASS_ON:
            parts = value.args
        case _:
            return _COPY
    return _NEITHER.union(*(_holds(checker, part) for part in parts))


def _numbers(constant: ir.Const) -> list[int]:
    return [number for number in build.block(constant) or [build.scalar(constant) or 0] if number > 0]


def _with_copies(checker: Checker, constant: ir.Const) -> list[int]:
    """Those of its components of which there is more than one copy."""
    items = checker.ruleset.items
    return [n for n in _numbers(constant) if items[n - 1].original != n or (n < len(items) and items[n].original == n)]


def _names(checker: Checker, constant: ir.Const) -> bool:
    return constant.by_name and all(checker.ruleset.item(number).original == number for number in _numbers(constant))


def warn_of_first_copies(checker: Checker) -> None:
    """Warns where a name that has become the first copy is moved, or is compared with what may be another copy."""
    checked, scoring = checker.checked, checker.checked.scoring
    if not checker.names_copies:
        return
    formulas = [*checked.formulas_of_play(), *scoring.measures, *scoring.groups, *scoring.conditions]
    start = checked.preparation.steps if checked.preparation else []
    flow = NamedCopies(checker.ruleset, [*start, *checked.flow], [*formulas, *checked.invariants])
    names = [constant for constant in flow.constants if _names(checker, constant)]
    of_several = flow.carried_from(name for name in names if _with_copies(checker, name))
    of_any = flow.carried_from(names)
    copies: list[Carrier] = [store for store in checker.ruleset.stores if store.is_zone]
    copies += [each for each in flow.constants if not _names(checker, each) and _with_copies(checker, each)]
    particular = flow.carried_from(copies)

    def may_be_a_copy(carriers: list[Carrier]) -> bool:
        return any(each in particular for each in carriers) or not any(each in of_any for each in carriers)

    for use, sides in flow.uses.items():
        if isinstance(use, ir.Effect):
            suspects, help = sides[:1], "say where to take a copy from: `move ... from ... to ...`"
        elif isinstance(use, ir.Op) and use.operation in _COMPARISONS:
            suspects = [one for one, other in (sides, sides[::-1]) if may_be_a_copy(other)]
            help = f"to match any copy, compare the names, as in `{_COMPARISONS[use.operation]}`"
        else:
            continue
        for name in [of_several[each] for side in suspects for each in side if each in of_several][:1]:
            assert isinstance(name, ir.Const)
            word, at = checker.ruleset.item(_with_copies(checker, name)[0]).name, name.position
            message = f"this may be given `{word}` from {at.file}:{at.line}, and would take it for the first copy alone"
            checker.report.warning(use.position, "first-copy", message, help)
