"""Writes one optimised function as WebAssembly text.

A node is written in one of four ways: for its effect, for its value, as a 32-bit flag, or as a jump taken on its
truth. The last lets comparisons, `and`, `or` and inlined predicates feed branches with no value in between.
"""

from collections import defaultdict
from collections.abc import Callable

from tablerules.compiler.runtime.wasm.changes import Watch
from tablerules.compiler.runtime.wasm.fold import OPPOSITE, const, load, truth
from tablerules.compiler.runtime.wasm.instructions import TO_BYTES, floor_division, outside
from tablerules.compiler.runtime.wasm.tree import ACTS, FLOAT, INT, NOTHING, READS, STEERS, Function, Node
from tablerules.compiler.runtime.wasm.vectors import BUILT_IN, PRIMITIVES, Site

_COMPARISONS = {
    **{op: f"i64.{op}" if op in ("eq", "ne") else f"i64.{op}_s" for op in OPPOSITE},
    **{f"f64.{op}": f"f64.{op}" for op in OPPOSITE},
}
_INSTRUCTIONS = {
    **{op: f"i64.{op}" for op in ("add", "sub", "mul", "xor")},
    **{f"f64.{op}": f"f64.{op}" for op in ("add", "sub", "mul", "div", "neg", "abs", "sqrt")},
    **{"wrap_add": "i64.add", "wrap_mul": "i64.mul", "bit_and": "i64.and", "bit_or": "i64.or"},
    **{"lshift": "i64.shl", "rshift": "i64.shr_s", "shift_right": "i64.shr_u"},
    **{"convert": "f64.convert_i64_s", "truncate": "i64.trunc_sat_f64_s"},
}
_HARMLESS = {"const", "get", "min", "max", "abs", *_INSTRUCTIONS, *_COMPARISONS} - {"f64.div", "f64.sqrt"}
_MAX_OFFSET = 1 << 28  # Words.
_SURELY_THERE = 1 << 14  # Words: a memory has at least one page.
_SHORT_CONDITION = 24  # Nodes. A loop's test is repeated at its foot, to save a jump each pass.


class Emitter:
    """`text` is the function, and `callees` are the functions that it needs."""

    def __init__(self, function: Function, watch: Watch) -> None:
        self.watch = watch
        self.function = function
        self.callees: dict[str, None] = {}
        self.code: list[str] = []
        self.put = self.code.append
        self.labels = 0
        self.exits: dict[int, Callable[[Node], None]] = {}
        # Cranelift's work grows with the number of locals, so those of an inlined body are used again after it.
        self.types = function.locals[: function.parameters]
        self.slots = {local: str(local) for local in range(function.parameters)}
        self.free: defaultdict[str, list[str]] = defaultdict(list)
        self.borrowed: list[tuple[int | None, str]] = []
        self.looping = False  # Within the current scope.
        self.value(function.body) if function.result else self.effect(function.body)
        parameters, locals = self.types[: function.parameters], self.types[function.parameters :]
        head = f"(func ${function.name} (param {' '.join(parameters)}) (result {function.result})"
        self.text = "\n".join([head, f"(local {' '.join(locals)})", *self.code, ")"])

    def label(self) -> str:
        self.labels += 1
        return f"${self.labels}"

    def temporary(self, type: str, local: int | None = None) -> str:
        """A slot until the current scope ends. A local that may last into a loop's next pass needs an unused one."""
        if not self.free[type] or (self.looping and local is not None):
            self.free[type].append(str(len(self.types)))
            self.types.append(type)
        slot = self.free[type].pop()
        self.borrowed.append((local, slot))
        return slot

    def release(self, kept: int) -> None:
        while len(self.borrowed) > kept:
            local, slot = self.borrowed.pop()
            self.free[self.types[int(slot)]].append(slot)
            if local is not None:
                del self.slots[local]

    def slot(self, local: int, setting: bool) -> str:
        if local not in self.slots:
            type = self.function.locals[local]
            if setting:
                self.slots[local] = self.temporary(type, local)
            else:  # Whatever set it cannot be reached, so neither can this.
                self.slots[local] = str(len(self.types))
                self.types.append(type)
        return self.slots[local]

    def operand(self, node: Node) -> str:
        """Work out a value now, and give an instruction that pushes it."""
        self.value(node)
        if node.op in ("const", "get"):
            return self.code.pop()
        slot = self.temporary(node.type or INT)
        self.put(f"local.set {slot}")
        return f"local.get {slot}"

    def within(self, node: Node, write: Callable[[Node], None]) -> None:
        """Write a `seq` or a `scope`, with `write` for the part that gives its value."""
        if node.op == "scope":
            kept, looping, self.looping = len(self.borrowed), self.looping, False
            write(node.args[0])
            self.release(kept)
            self.looping = looping
        else:
            for step in node.args[:-1]:
                self.effect(step)
            write(node.args[-1])

    def effect(self, node: Node) -> None:
        op, args = node.op, node.args
        if not node.effects & (ACTS | STEERS):
            return
        if op == "set":
            self.value(args[0])
            self.put(f"local.set {self.slot(node.key, True)}")
        elif op == "store":
            self.store(*args)
        elif op in ("seq", "scope"):
            self.within(node, self.effect)
        elif op == "if":
            self.conditional(*args)
        elif op == "leave":
            self.exits[node.key](args[0] if args else NOTHING)
        elif op == "block":
            self.block(node, "", self.effect)
        elif op == "while":
            self.loop(*args)
        elif op == "switch":
            self.switch(node)
        elif op in ("fault", "trap"):
            for arg in args:
                self.value(arg)
            self.put("global.set $detail global.set $rule_line global.set $code unreachable" if args else "unreachable")
        elif op == "call" and not node.type:
            self.call(node)
        else:
            self.value(node)
            self.put("drop")

    def value(self, node: Node) -> None:
        op, args = node.op, node.args
        if op == "const":
            self.put(f"i64.const {node.lo}" if node.type == INT else f"f64.const {node.key.hex()}")
        elif op == "get":
            self.put(f"local.get {self.slot(node.key, False)}")
        elif op == "load":
            self.put(f"i32.load offset={self.address(args[0])} i64.extend_i32_s")
        elif op in _INSTRUCTIONS:
            for arg in args:
                self.value(arg)
            self.put(_INSTRUCTIONS[op])
        elif not node.type:  # It never ends.
            self.effect(node)
            self.put("unreachable")
        elif op in _COMPARISONS:
            self.flag(node)
            self.put("i64.extend_i32_u")
        elif op == "call":
            self.call(node)
        elif op in ("seq", "scope"):
            self.within(node, self.value)
        elif op == "block":
            self.block(node, node.type, self.value)
        elif op == "if":
            self.choice(node.type, *args)
        elif op == "and":
            self.choice(INT, args[0], args[1], const(0))
        else:
            self.compound(node)

    def compound(self, node: Node) -> None:
        """An operation that needs an operand more than once."""
        a = self.operand(node.args[0])
        if node.op == "abs":
            self.put(f"{a} i64.const 0 {a} i64.sub {a} i64.const 0 i64.ge_s select")
        elif node.op == "or":
            self.put(f"{a} i64.eqz if (result i64)")
            self.value(node.args[1])
            self.put(f"else {a} end")
        elif node.op in ("min", "max"):
            b = self.operand(node.args[1])
            self.put(f"{a} {b} {a} {b} {'i64.lt_s' if node.op == 'min' else 'i64.gt_s'} select")
        else:
            self.put(floor_division(node, a, self.operand(node.args[1])))

    def flag(self, node: Node, sense: bool = True) -> None:
        """Push a 32-bit value that is not 0 if the node's truth is `sense`."""
        op = node.op if sense else OPPOSITE.get(node.op)
        if op in _COMPARISONS:
            self.value(node.args[0])
            self.value(node.args[1])
            self.put(_COMPARISONS[op])
        else:
            self.value(node)
            self.put("i64.const 0 i64.ne" if sense else "i64.eqz")

    def jump(self, node: Node, target: str, sense: bool) -> None:
        """Go to `target` if the node's truth is `sense`, and otherwise go on."""
        op, args = node.op, node.args
        if (known := truth(node)) is not None:
            self.effect(node)
            if known == sense:
                self.put(f"br {target}")
        elif op in ("eq", "ne") and args[1].op == "const" and args[1].key == 0:
            self.jump(args[0], target, sense == (op == "ne"))
        elif op in ("and", "or"):
            self.jump_on_both(node, target, sense)
        elif op in ("seq", "scope") and node.type:
            self.within(node, lambda last: self.jump(last, target, sense))
        elif op == "block" and node.type:
            self.block(node, "", lambda result: self.jump(result, target, sense))
        elif op == "if" and node.type:
            self.fork(args[0], args[1], args[2], "", lambda arm: self.jump(arm, target, sense))
        else:
            self.flag(node, sense)
            self.put(f"br_if {target}")

    def jump_on_both(self, node: Node, target: str, sense: bool) -> None:
        first, second = node.args
        either = node.op == "or"
        if limits := _range_test(node):
            self.put(outside(self.operand(first.args[0]), *limits))
            self.put(f"br_if {target}" if sense == either else f"i32.eqz br_if {target}")
        elif sense == either:
            self.jump(first, target, sense)
            self.jump(second, target, sense)
        else:
            skip = self.label()
            self.put(f"block {skip}")
            self.jump(first, skip, either)
            self.jump(second, target, sense)
            self.put("end")

    def fork(self, condition: Node, yes: Node, no: Node, type: str, write: Callable[[Node], None]) -> None:
        end, otherwise = self.label(), self.label()
        self.put(f"block {end} (result {type}) block {otherwise}")
        self.jump(condition, otherwise, False)
        write(yes)
        self.put(f"br {end} end")
        write(no)
        self.put("end")

    def choice(self, type: str, condition: Node, yes: Node, no: Node) -> None:
        """Where both values are cheap, work out both: a random game makes branches hard to predict."""
        if _is_cheap(yes) and _is_cheap(no) and not condition.effects & (STEERS | ACTS):
            self.value(yes)
            self.value(no)
            self.flag(condition)
            self.put("select")
        else:
            self.fork(condition, yes, no, type, self.value)

    def conditional(self, condition: Node, yes: Node, no: Node) -> None:
        if no is not NOTHING:
            self.fork(condition, yes, no, "", self.effect)
        elif yes.op == "set" and yes.key in self.slots and condition.op in _COMPARISONS and _is_cheap(yes.args[0]):
            type = self.function.locals[yes.key]
            self.choice(type, condition, yes.args[0], Node("get", (), type, yes.key))
            self.put(f"local.set {self.slots[yes.key]}")
        elif yes.op == "store" and condition.op in _COMPARISONS and self.is_cheap_store(yes, condition):
            value, address = yes.args
            self.store(Node("if", (condition, value, load(address)), INT), address)
        else:
            end = self.label()
            self.put(f"block {end}")
            self.jump(condition, end, False)
            self.effect(yes)
            self.put("end")

    def is_cheap_store(self, store: Node, condition: Node) -> bool:
        """Whether it is better to write a word back unchanged than to branch on a test of a table."""
        value, address = store.args
        is_plain = value.op == "const" and _is_cheap(load(address)) and not self.watch.may_cover(address)
        return is_plain and condition.effects == READS and not _is_cheap(condition)

    def block(self, node: Node, type: str, write: Callable[[Node], None]) -> None:
        end = self.label()

        def leave(result: Node) -> None:
            write(result)
            self.put(f"br {end}")

        self.exits[node.key] = leave
        self.put(f"block {end} (result {type})")
        self.effect(node.args[0])
        self.put("unreachable end" if node.type else "end")

    def loop(self, condition: Node, body: Node) -> None:
        end, again = self.label(), self.label()
        short = condition.size <= _SHORT_CONDITION
        self.put(f"block {end}" if short else f"block {end} loop {again}")
        self.jump(condition, end, False)
        if short:
            self.put(f"loop {again}")
        looping, self.looping = self.looping, True
        self.effect(body)
        self.looping = looping
        self.jump(condition, again, True) if short else self.put(f"br {again}")
        self.put("end end")

    def switch(self, node: Node) -> None:
        index, *arms = node.args
        labels, beyond = [self.label() for _ in arms], self.label()
        self.put(" ".join(f"block {label}" for label in (beyond, *reversed(labels))))
        self.value(index)
        self.put(f"i32.wrap_i64 br_table {' '.join(labels[arm] for arm in node.key)} {beyond} end")
        for arm in arms:
            self.effect(arm)
            self.put("unreachable end")
        self.put("unreachable")

    def call(self, node: Node) -> None:
        if node.key in BUILT_IN:
            self.built_in(node)
            return
        for arg in node.args:
            self.value(arg)
        self.callees[node.key] = None
        self.put(f"call ${node.key}")

    def built_in(self, node: Node) -> None:
        operands = [self.operand(arg) for arg in node.args]
        if node.key == "copy_changes":
            self.put(self.watch.copy_changes(Site(node, operands, self.temporary)))
            return
        self.put(PRIMITIVES[node.key].write(Site(node, operands, self.temporary)))
        place = PRIMITIVES[node.key].count
        if place is not None and (most := node.args[place].hi) > 0 and self.watch.may_cover(node.args[0], most):
            self.put(self.watch.mark_run(operands[0], operands[place], most))

    def address(self, node: Node) -> int:
        """Push a byte address, and give the offset to add to it. The machine's sum does not wrap, so the part that is
        pushed must not be negative."""
        if node.op == "const" and 0 <= node.key < _MAX_OFFSET:
            self.put(f"i32.const {4 * node.key}")
            return 0
        if node.op == "add" and node.args[1].op == "const" and abs(words := node.args[1].lo) < _MAX_OFFSET:
            self.value(node.args[0])
            if words > 0 and node.args[0].lo >= 0:
                self.put(TO_BYTES)
                return 4 * words
            self.put(f"{TO_BYTES} i32.const {4 * words} i32.add")
        else:
            self.value(node)
            self.put(TO_BYTES)
        return 0

    def store(self, value: Node, address: Node) -> None:
        """Python works out the value first, and WebAssembly wants the address first."""
        if self.watch.may_cover(address):
            operand, where = self.operand(value), self.operand(address)
            offset = 0
            self.put(f"{self.watch.mark(where)} {where} {TO_BYTES} {operand}")
        elif not address.effects or not value.effects or (value.effects | address.effects) == READS:
            offset = self.address(address)
            self.value(value)
        else:
            operand = self.operand(value)
            offset = self.address(address)
            self.put(operand)
        self.put(f"i32.wrap_i64 i32.store offset={offset}")  # Not `i64.store32`, which Cranelift won't pass to a load.


def _is_cheap(node: Node) -> bool:
    """Whether a value takes a few instructions, and can be worked out even when it is not wanted."""
    if node.op == "load":
        return node.args[0].op == "const" and 0 <= node.args[0].key < _SURELY_THERE
    return node.size <= 7 and node.type != FLOAT and node.op in _HARMLESS and all(map(_is_cheap, node.args))


def _range_test(node: Node) -> tuple[int, int] | None:
    """The limits, if an `or` asks whether one local is outside two constants, or an `and` whether it is inside."""
    lo = hi = local = None
    for test in node.args:
        if test.op not in OPPOSITE or test.args[0].op != "get" or test.args[1].op != "const":
            return None
        if local not in (None, test.args[0].key):
            return None
        local, limit = test.args[0].key, test.args[1].lo
        op = test.op if node.op == "and" else OPPOSITE[test.op]
        if op in ("ge", "gt"):
            lo = limit + (op == "gt")
        elif op in ("le", "lt"):
            hi = limit - (op == "lt")
    return (lo, hi) if lo is not None and hi is not None and lo <= hi else None
