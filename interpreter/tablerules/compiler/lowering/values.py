"""Lowers expressions.

Queries are fused into the loops that use them, so that most lists are never written down. Small definitions are
inlined, and a value that is the same for every item of a query is hoisted out of its loop.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tablerules.compiler.lowering import memos, operations, readers
from tablerules.compiler.lowering.assembly import Assembly
from tablerules.compiler.lowering.tracing import name_constants
from tablerules.compiler.lowering.writer import Calls, Query, Writer
from tablerules.kernel import memory
from tablerules.language import build, ir, screens
from tablerules.language.operations import Operation, Trait

INLINE_SCALAR = 8  # the most nodes that a definition may have to be written in place
INLINE_LIST = 40
_WORTH_KEEPING = 5  # the least work, in a query, for a value that is the same for every item
_NOT_YET = 1 << 32  # no value
_FEW_ITEMS = 16
_LONGEST = 300  # characters of one expression, well within CPython's limit on brackets


def value(w: Writer, expr: ir.Expr) -> str:
    if w.queries and isinstance(expr, ir.Apply | ir.Op) and (query := _unchanged_in(w, expr)):
        return _once_for(w, query, expr)
    return _lowered(w, expr)


def _lowered(w: Writer, expr: ir.Expr) -> str:
    match expr:
        case ir.Const():
            return str(constant(w, expr))
        case ir.Var():
            return readers.read_local(w, expr)
        case ir.Read():
            _peek_behind_screen(w, expr)
            where = address(w, expr)
            if expr.store.is_secret:
                where = w.atom(where)
                w.emit(f"peek(M[{where} + SEEN])")
            return where if expr.type.is_block or expr.store.is_zone else f"M[{where}]"
        case ir.Op():
            text = operations.lower(w, expr)
            return w.variable(text) if len(text) > _LONGEST else text
        case ir.Counted():
            w.count_use(expr.position, expr.kind, expr.text)
            name_constants(w, [expr.value])
            return value(w, expr.value)
        case ir.Apply():
            return _apply(w, expr)
        case ir.Switch():
            return _switch(w, expr)
        case ir.Ranked():
            return _ranked(w, expr)
        case ir.Network():
            return value(w, expr.source)
    return collected(w, expr)


def atom(w: Writer, expr: ir.Expr) -> str:
    return w.atom(value(w, expr))


def constant(w: Writer, expr: ir.Const) -> int:
    if isinstance(expr.value, int):
        return expr.value
    return w.layout.table((1, *expr.value)) if expr.type.sort == "amount" else w.layout.constant_list(expr.value)


def address(w: Writer, read: ir.Read) -> str:
    if read.store.register:
        return read.store.register
    slots = w.layout.slots[read.store]
    base, terms = slots.base, []
    for part, stride in ((read.owner, slots.per_seat), (read.index, slots.stride)):
        if part is not None and (fixed := build.scalar(part)) is not None:
            base += fixed * stride
        elif part is not None:
            terms.append(value(w, part) if stride == 1 else f"{value(w, part)} * {stride}")
    return f"({' + '.join([*terms, str(base)])})" if terms else str(base)


def holder_of(w: Writer, heap: ir.Expr) -> ir.Expr | None:
    """If this is a player's resources, that player."""
    return heap.owner if isinstance(heap, ir.Read) and heap.store is w.layout.checked.holdings else None


def _peek_behind_screen(w: Writer, heap: ir.Expr, named: ir.Expr | None = None) -> None:
    """For a read of the resources that a constant names, or else of all."""
    if (owner := holder_of(w, heap)) and screens.any_screened(w.ruleset, named):
        w.emit(f"peek(seat_bit({value(w, owner)}))")


def heap_for(w: Writer, heap: ir.Expr, named: ir.Expr) -> str:
    """The address of an amount, of which only some resources will be read."""
    if not isinstance(heap, ir.Read) or not holder_of(w, heap):
        return value(w, heap)
    _peek_behind_screen(w, heap, named)
    return address(w, heap)


def snapshot(w: Writer, expr: ir.Expr) -> str:
    """A value that no later step can change."""
    if not expr.type.is_block:
        return value(w, expr) if isinstance(expr, ir.Const) else w.variable(value(w, expr))
    if not _is_live(expr):
        return atom(w, expr)
    source, copy = value(w, expr), w.buffer(expr.type, expr.position)
    w.copy(copy, source, expr.type, expr.position)
    return copy


def _is_live(expr: ir.Expr) -> bool:
    """Whether the address of this list or amount may be that of something that a step can change."""
    match expr:
        case ir.Const() | ir.Each() | ir.Ranked():
            return False
        case ir.Var():
            return expr.local.mutable
        case ir.Op():
            return expr.operation.has(Trait.SHARES)
    return True


# ---- Values that are the same for every item of a query


def _unchanged_in(w: Writer, expr: ir.Expr) -> Query | None:
    """The outermost query during which the value stays the same, if it is worth keeping."""
    if not w.assembly.shortcuts or w.assembly.memos.costs.work(expr) < _WORTH_KEEPING:
        return None
    used = {w.locals.get(local) for local in w.assembly.reads.of([expr]) if isinstance(local, ir.Local)}
    return next((query for query in w.queries if used <= query.given), None)


def _once_for(w: Writer, query: Query, expr: ir.Expr) -> str:
    """It is worked out when it is first needed, since it may fail or read a secret."""
    kept, queries, w.queries = w.assembly.fresh("v"), w.queries, []
    query.before.lines.append(f"{kept} = {_NOT_YET}")
    where, is_due = w.out, f"{kept} == {_NOT_YET}"
    if loop := w.loop_just_begun():  # The first item is sure to need it, so the others need not ask.
        where, is_due = loop.before, f"{is_due} and {loop.is_entered}"
    last_loop = w.last_loop
    with w.inside(where), w.nested(f"if {is_due}:"):
        w.emit(f"{kept} = {_lowered(w, expr)}")
    w.last_loop = last_loop
    w.queries = queries
    return kept


# ---- Definitions


def _weight(assembly: Assembly, expr: ir.Expr) -> int:
    own = assembly.weights[expr.function] if isinstance(expr, ir.Apply) and _is_small(assembly, expr.function) else 1
    return own + sum(_weight(assembly, child) for child in ir.children(expr))


def _is_small(assembly: Assembly, function: ir.Function) -> bool:
    if function not in assembly.weights:
        assembly.weights[function] = _weight(assembly, function.body)
    return assembly.weights[function] <= (INLINE_LIST if function.body.type.sort == "list" else INLINE_SCALAR)


def in_place(w: Writer, expr: ir.Apply) -> ir.Expr:
    """Binds the function's parameters here, and gives its body."""
    args = [atom(w, arg) for arg in expr.args]
    w.locals.update(zip(expr.function.params, args, strict=True))
    return expr.function.body


def _apply(w: Writer, expr: ir.Apply) -> str:
    if _is_small(w.assembly, expr.function) and not w.assembly.memos.of(expr.function):
        return value(w, in_place(w, expr))
    w.calls += 1
    call = f"{function_name(w.assembly, expr.function)}({', '.join([value(w, arg) for arg in expr.args])})"
    if w.step_calls.at != w.at:
        w.step_calls = Calls(w.at)
    calls = w.step_calls
    reached = {expr.function, *w.assembly.reads.read_set(expr.function.body).nodes}
    rooms = {each for each in reached if isinstance(each, ir.Function) and each.body.type.is_block}
    for earlier in [earlier for earlier, (used, _) in calls.borrowed.items() if used & rooms]:
        calls.borrowed.pop(earlier)[1]()
    if expr.type.is_block:
        call = w.variable(call)
        if rooms & calls.rooms:
            _copy_later(w, call, expr)()
        else:
            calls.borrowed[call] = rooms, _copy_later(w, call, expr)
    calls.rooms |= rooms
    return call


def _copy_later(w: Writer, result: str, expr: ir.Apply) -> Callable[[], None]:
    """A function's result lies in room that its next call uses again. So it is copied, if this step makes another."""
    code, call = w.out, w.out.lines[-1]

    def copy() -> None:
        own, after = w.buffer(expr.type, expr.position), code.lines.index(call) + 1
        code.lines[after:after] = [w.copying(own, result, expr.type, expr.position), f"{result} = {own}"]

    return copy


def function_name(assembly: Assembly, function: ir.Function) -> str:
    if function not in assembly.names:
        name = assembly.names[function] = assembly.fresh("formula_")

        def write() -> None:
            params = [assembly.fresh("a") for _ in function.params]
            code = assembly.function(name, params, "int")
            w = Writer(assembly, code, function.body.position)
            w.locals.update(zip(function.params, params, strict=True))
            if memo := assembly.memos.of(function):
                memos.write(w, memo, function, lambda: value(w, function.body))
            else:
                w.emit(f"return {value(w, function.body)}")
            w.pay_for_calls(code)

        assembly.pending.append(write)
    return assembly.names[function]


def _switch(w: Writer, expr: ir.Switch) -> str:
    subject, cases = atom(w, expr.subject), list(expr.cases.items())
    if expr.dense and all(isinstance(case, ir.Const) for _, case in cases):
        table = w.layout.table(constant(w, case) for _, case in cases if isinstance(case, ir.Const))
        return f"M[{subject} + {table - cases[0][0]}]"
    result = w.assembly.fresh("v")

    def choose(among: list[tuple[int, ir.Expr]]) -> None:
        first = among[0][1]
        if all(case is first or _same_constant(case, first) for _, case in among):
            w.emit(f"{result} = {value(w, first)}")
            return
        half = len(among) // 2
        with w.nested(f"if {subject} < {among[half][0]}:"):
            choose(among[:half])
        with w.nested("else:"):
            choose(among[half:])

    choose(cases)
    return result


def _same_constant(left: ir.Expr, right: ir.Expr) -> bool:
    return isinstance(left, ir.Const) and isinstance(right, ir.Const) and left.value == right.value


# ---- Lists


def unwrapped(w: Writer, expr: ir.Expr, whole: bool = False) -> ir.Expr:
    """The list behind small definitions and other wrappers, which are dealt with here.

    If the `whole` of it will be needed, a definition with a memo is left to be called.
    """
    while True:
        if isinstance(expr, ir.Apply) and _is_small(w.assembly, expr.function):
            if whole and w.assembly.memos.of(expr.function):
                return expr
            expr = in_place(w, expr)
        elif isinstance(expr, ir.Counted):
            w.count_use(expr.position, expr.kind, expr.text)
            expr = expr.value
        elif isinstance(expr, ir.Op) and expr.operation is Operation.SAME:
            expr = expr.args[0]
        else:
            return expr


def is_streamed(expr: ir.Expr) -> bool:
    """Whether `each` walks this list without writing it down."""
    return ir.has(expr, Trait.COUNTS) or isinstance(expr, ir.Each)


def _run_of(expr: ir.Expr) -> range | None:
    """The range that a constant list is, if it is one."""
    items = build.block(expr)
    return range(items[0], items[-1] + 1) if items and items == tuple(range(items[0], items[0] + len(items))) else None


@contextmanager
def each(w: Writer, expr: ir.Expr, breaks: bool = False) -> Iterator[str]:
    """Writes a loop around the block, and gives the item. With `breaks`, it is a single loop that `break` leaves."""
    expr = unwrapped(w, expr, whole=not breaks)
    if isinstance(expr, ir.Each) and not (expr.flat and breaks):
        with _asking(w, expr, breaks) as item, w.only_if(value(w, expr.where) if expr.where else "1"):
            if expr.value is None:
                yield item
            elif expr.flat:
                with each(w, expr.value) as inner:
                    yield inner
            else:
                yield atom(w, expr.value)
        return
    index, rule_line = w.assembly.fresh("v"), w.rule_line(expr.position)
    operation = expr.operation if isinstance(expr, ir.Op) else None
    args = [atom(w, arg) for arg in ir.children(expr)] if ir.has(expr, Trait.COUNTS) else []
    if operation in (Operation.CLOCKWISE, Operation.OTHERS):
        args = [w.variable(args[0])]  # the loop's steps may change a `let` that holds it
    if (run := _run_of(expr)) is not None:
        low, high, count, item = str(run.start), str(run.stop), str(len(run)), index
    elif operation is Operation.SPAN:
        low, high, count, item = args[0], f"{args[1]} + 1", f"max({args[1]} - {args[0]}, 0) + 1", index
    elif operation is Operation.PLAYERS:
        low, high, count, item = "1", "M[PLAYERS] + 1", "4", index
    elif operation in (Operation.CLOCKWISE, Operation.OTHERS):
        first = int(operation is Operation.OTHERS)
        low, high, count, item = str(first), "M[PLAYERS]", "4", f"seat_on({args[0]}, {index})"
    else:
        items = atom(w, expr)
        count = w.variable(f"M[{items}]")
        low, high, item = f"{items} + 1", f"{items} + {count} + 1", f"M[{index}]"
    w.emit(f"spend({count}, {rule_line})")
    with w.loop(index, low, high):
        yield w.atom(item)


@contextmanager
def _asking(w: Writer, expr: ir.Each, breaks: bool = False) -> Iterator[str]:
    """The loop over a query's source, with its local bound."""
    query = w.query()
    with each(w, expr.source, breaks) as item, w.within(query):
        w.locals[expr.local] = item
        yield item


def collected(w: Writer, expr: ir.Expr, also: Callable[[str, str], None] | None = None) -> str:
    """Streams a list into scratch room. `also` is given each item and its position."""
    to, length = w.buffer(expr.type, expr.position), w.variable("0")
    if also is None and isinstance(expr, ir.Each) and expr.where and expr.value is None and _always_fits(expr):
        # Writing every item, and stepping past only those wanted, saves a branch that is hard to predict.
        with _asking(w, expr) as item:
            w.emit(f"M[{to} + 1 + {length}] = {item}")
            w.emit(f"{length} += {value(w, expr.where)} != 0")
        w.emit(f"M[{to}] = {length}")
        return to
    with each(w, expr) as item:
        w.emit(f"{length} += 1")
        with w.nested(f"if {length} > {expr.type.bound}:"):
            w.emit(f"fault(LIST_FULL, {w.rule_line(expr.position)}, {expr.type.bound})")
        w.emit(f"M[{to} + {length}] = {item}")
        if also is not None:
            also(item, length)
    w.emit(f"M[{to}] = {length}")
    return to


def _always_fits(expr: ir.Each) -> bool:
    """Whether the query has room for all of its source, which a streamed one may outgrow."""
    source = expr.source
    stored = isinstance(source, ir.Const | ir.Read) or (
        isinstance(source, ir.Op) and source.operation is Operation.CONTENTS
    )
    return stored and source.type.bound <= expr.type.bound


def _ranked(w: Writer, expr: ir.Ranked) -> str:
    keys, sign = w.buffer(expr.source.type, expr.position), "-" if expr.keep in ("descending", "most") else ""

    def key(item: str, index: str) -> None:
        w.locals[expr.local] = item
        w.emit(f"M[{keys} + {index}] = {sign}({value(w, expr.key)})")

    items = collected(w, expr.source, key)
    if expr.keep in ("most", "least"):
        w.emit(f"keep_lowest({items}, {keys})")
    else:
        w.emit(f"sort_by({items}, {keys}, {w.rule_line(expr.position)})")
    return items


def few_items(w: Writer, expr: ir.Expr) -> list[str] | None:
    """The items of a short list that is spelled out, which then need not be written down."""
    if isinstance(expr, ir.Op) and expr.operation is Operation.LIST and 0 < len(expr.args) <= _FEW_ITEMS:
        return [snapshot(w, item) for item in expr.args]
    return None


def membership(w: Writer, expr: ir.Expr) -> Callable[[str], str]:
    """Prepares to test items, given as atoms, for being in the list. A query is not listed for this, only asked."""
    expr = unwrapped(w, expr)
    if (run := _run_of(expr)) is not None:
        return lambda item: f"({run.start} <= {item} <= {run[-1]})"
    if (few := build.block(expr)) is not None and len(few) <= 4:
        return lambda item: f"({' or '.join(f'{item} == {each}' for each in few) or '0'})"
    if (listed := few_items(w, expr)) is not None:
        return lambda item: f"({' | '.join(f'({item} == {each})' for each in listed)})"
    if isinstance(expr, ir.Op) and expr.operation is Operation.SPAN:
        low, high = (atom(w, arg) for arg in expr.args)
        return lambda item: f"({low} <= {item} <= {high})"
    if isinstance(expr, ir.Op) and expr.operation is Operation.CONTENTS:
        zone = atom(w, expr)
        return lambda item: f"in_zone({item}, {zone})"
    if isinstance(expr, ir.Each) and expr.value is None and expr.where is not None:
        in_source, local, where, bound = membership(w, expr.source), expr.local, expr.where, dict(w.locals)

        def test(item: str) -> str:
            result, outer = w.variable(in_source(item)), w.locals
            w.locals = {**bound, local: item}
            with w.nested(f"if {result}:"):
                w.emit(f"{result} = {value(w, where)}")
            w.locals = outer
            return result

        return test
    items = atom(w, expr)
    return lambda item: f"(position_of({items}, {item}) != {memory.NONE})"
