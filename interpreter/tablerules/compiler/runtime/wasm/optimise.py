"""Inlines calls and simplifies functions, which Cranelift leaves to whoever makes the WebAssembly.

A function is rewritten in one pass from top to bottom that tracks bounds on its locals. Callees are rewritten first.
Inlining one rewrites its body again with what is known of the arguments, so a general helper shrinks to the case at
hand, and a check that cannot fail disappears. A table becomes a function that switches on its index and calls directly.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tablerules.compiler.runtime.subset import LinkedProgram
from tablerules.compiler.runtime.wasm import fold
from tablerules.compiler.runtime.wasm.assumptions import Assumptions
from tablerules.compiler.runtime.wasm.facts import UNKNOWN, Facts, assume, changes, join, widen
from tablerules.compiler.runtime.wasm.tree import (
    ACTS,
    HIGH,
    LOW,
    NOTHING,
    READS,
    STEERS,
    TRAP,
    VOID,
    Function,
    Node,
)
from tablerules.compiler.runtime.wasm.vectors import BUILT_IN, LONGEST_RUN, OF_CONSTANT_LENGTH, PRIMITIVES

# Sizes, in nodes, up to which a callee is inlined.
_TINY = 24  # Always: no larger than the call.
_SMALL = 60  # Doubled in a loop, and raised for each constant argument.
_ONLY_CALL = 1500
_WRAPPER = 200  # A caller up to this size is kept small.
_FULL = 6000  # A caller that has grown by this much takes only tiny callees: Cranelift is slow on huge functions.
_FEW_PASSES, _UNROLLED = 8, 800  # Of a loop that is written out, and their size together.
_ROOM = 80_000  # A program of more nodes than this has the limits for small callees and loops lowered in proportion.
_MOST_SPARE = 4  # One of fewer is quick to compile, and has those for callees raised, by up to so many times.


class Optimiser:
    """Gives each function that the `roots` can reach, optimised."""

    def __init__(self, program: LinkedProgram, roots: Iterable[str]) -> None:
        self.program = program
        self.assumptions = Assumptions(program)
        self.calls = Counter(roots)
        self._read: dict[str, Function] = {}
        self._done: dict[str, Function | None] = {}
        self._changed: dict[str, dict[int, int]] = {}
        waiting = list(self.calls)
        while waiting:
            name = waiting.pop()
            if name not in self._read and name not in BUILT_IN:
                table = program.is_table(name)
                self._read[name] = self._dispatcher(name) if table else program.function(name)
                callees = Counter(set(program.table(name))) if table else program.callees[name]
                self.calls.update(callees)
                waiting.extend(sorted(callees))
        size = sum(function.body.size for function in self._read.values())
        room = min(_ROOM / max(size, 1), _MOST_SPARE)
        self.small, self.unrolled, self.spare = _SMALL * room, _UNROLLED * min(room, 1), max(room, 1)

    def function(self, name: str) -> Function | None:
        """The optimised function, or `None` for a call that comes back to one being optimised."""
        if name not in self._done:
            self._done[name] = None
            self._done[name] = _Rewriter(self, self._read[name]).function
        return self._done[name]

    def changed(self, function: Function) -> dict[int, int]:
        """The locals that an optimised function sets."""
        if function.name not in self._changed:
            self._changed[function.name] = changes(function.body)
        return self._changed[function.name]

    def _dispatcher(self, table: str) -> Function:
        entries = self.program.table(table)
        parameters, result = self.program.signature(table)
        index, *args = [Node("get", (), type, local) for local, type in enumerate(parameters)]
        numbers = {name: number for number, name in enumerate(dict.fromkeys(entries))}
        calls = [Node("call", args, result, name, effects=READS | ACTS) for name in numbers]
        arms = [fold.leave(0, call) if result else fold.seq([call, fold.leave(0)]) for call in calls]
        switch = Node("switch", (index, *arms), VOID, [numbers[name] for name in entries])
        body = Node("block", (switch if len(arms) > 1 else arms[0],), result, 0)
        return Function(table, len(parameters), result, list(parameters), 1, body)


@dataclass
class _Frame:
    """Where the locals and labels of the body being rewritten lie among those of the new function."""

    first_local: int
    first_label: int
    arguments: dict[int, Node] = field(default_factory=dict)
    inlining: tuple[str, ...] = ()


class _Rewriter:
    """Rewrites one function. `facts` holds at the current point, and is `None` where that cannot be reached."""

    def __init__(self, optimiser: Optimiser, old: Function) -> None:
        self.optimiser = optimiser
        self.locals = list(old.locals)
        self.labels = old.labels
        self.frame = _Frame(0, 0)
        self.facts: Facts | None = {}
        self.exits: dict[int, list[tuple[Facts | None, Node]]] = {}
        self.loop_depth = 0
        self.branch_depth = 0
        self.growth = 0
        # Such a function is mostly a quick test with the slow cases in other functions, and is best inlined itself.
        self.stays_small = optimiser.calls[old.name] > 1 and old.body.size <= _WRAPPER
        body = self.rewrite(old.body)
        if self.facts is None:
            body = fold.seq([body, TRAP])
        self.function = Function(old.name, old.parameters, old.result, self.locals, self.labels, body)

    def rewrite(self, node: Node) -> Node:
        return _RULES.get(node.op, _Rewriter.other)(self, node)

    def other(self, node: Node) -> Node:
        args = [self.rewrite(arg) for arg in node.args]
        return Node(node.op, args, node.type, node.key, node.lo, node.hi) if args else node

    def const(self, node: Node) -> Node:
        return node

    def get(self, node: Node) -> Node:
        argument = self.frame.arguments.get(node.key)
        if argument is not None and argument.op == "const":
            return argument
        local = node.key + self.frame.first_local if argument is None else argument.key
        lo, hi = self.facts.get(local, UNKNOWN) if self.facts else UNKNOWN
        return fold.const(lo) if lo == hi else Node("get", (), node.type, local, lo, hi)

    def set(self, node: Node) -> Node:
        return self.assign(node.key + self.frame.first_local, self.rewrite(node.args[0]))

    def assign(self, local: int, value: Node) -> Node:
        if self.facts is not None:
            self.facts[local] = value.lo, value.hi
        return fold.assign(local, value)

    def load(self, node: Node) -> Node:
        address = self.rewrite(node.args[0])
        if address.op == "const" and address.key in (bounds := self.optimiser.assumptions.bounds):
            return fold.load(address, *bounds[address.key])
        return fold.load(address)

    def store(self, node: Node) -> Node:
        return fold.store(self.rewrite(node.args[0]), self.rewrite(node.args[1]))

    def arithmetic(self, node: Node) -> Node:
        return fold.arithmetic(node.op, self.rewrite(node.args[0]), self.rewrite(node.args[1]))

    def absolute(self, node: Node) -> Node:
        return fold.absolute(self.rewrite(node.args[0]))

    def compare(self, node: Node) -> Node:
        return fold.compare(node.op, self.rewrite(node.args[0]), self.rewrite(node.args[1]))

    def stop(self, node: Node) -> Node:
        args = [self.rewrite(arg) for arg in node.args]
        self.facts = None
        return Node(node.op, args, effects=ACTS)

    def seq(self, node: Node) -> Node:
        steps = []
        for step in node.args:
            steps.append(self.rewrite(step))
            if self.facts is None:
                return fold.seq([*steps, NOTHING])
        return fold.seq(steps)

    def scope(self, node: Node) -> Node:
        known = len(self.facts or ())
        body = self.rewrite(node.args[0])
        if self.facts and len(self.facts) > known:
            for local in changes(body):
                self.facts.pop(local, None)
        return fold.scope(body)

    def split(self, condition: Node) -> Facts | None:
        """Go on where a condition holds, and give what is known where it does not."""
        known = fold.truth(condition)
        if self.facts is None or known:
            return None
        otherwise = self.facts.copy()
        assume(otherwise, condition, False)
        if known is None:
            assume(self.facts, condition, True)
        else:
            self.facts = None
        return otherwise

    def arm(self, node: Node) -> Node:
        if self.facts is None:
            return TRAP
        self.branch_depth += 1
        node = self.rewrite(node)
        self.branch_depth -= 1
        return node

    def logical(self, node: Node) -> Node:
        first = self.rewrite(node.args[0])
        skipped = self.split(first)
        if node.op == "or":
            self.facts, skipped = skipped, self.facts
        second = self.arm(node.args[1])
        self.facts = join(self.facts, skipped)
        return fold.logical(node.op, first, second)

    def branch(self, node: Node) -> Node:
        condition = self.rewrite(node.args[0])
        otherwise = self.split(condition)
        yes = self.arm(node.args[1])
        after_yes, self.facts = self.facts, otherwise
        no = self.arm(node.args[2])
        self.facts = join(after_yes, self.facts)
        return fold.branch(condition, yes, no, node.type)

    def loop(self, node: Node) -> Node:
        """A few small passes that are sure to be made are written out, each with its counter as a constant."""
        passes: list[Node] = []
        self.loop_depth += 1
        while 0 < (left := self.passes_left(node.args[0])) <= _FEW_PASSES - len(passes):
            if left * (passes[-1] if passes else node.args[1]).size > self.optimiser.unrolled:
                break
            passes.append(self.rewrite(node.args[1]))
        self.loop_depth -= 1
        return fold.seq([*passes, self.rolled_loop(node)])

    def passes_left(self, condition: Node) -> int:
        """At most, if a loop counts up between two known numbers. Otherwise 0."""
        if self.facts is None or condition.op != "lt" or any(arg.op not in ("get", "const") for arg in condition.args):
            return 0
        counter, end = map(self.rewrite, condition.args)
        return end.lo - counter.lo if counter.op == end.op == "const" else 0

    def rolled_loop(self, node: Node) -> Node:
        if self.facts is None:
            return TRAP
        for local, direction in changes(node).items():
            widen(self.facts, local + self.frame.first_local, direction)
        self.loop_depth += 1
        condition = self.rewrite(node.args[0])
        after = self.split(condition)
        body = self.arm(node.args[1])
        self.loop_depth -= 1
        self.facts = after
        if fold.truth(condition) is False:
            return fold.seq([condition, NOTHING])
        return Node("while", (condition, body), effects=STEERS)

    def switch(self, node: Node) -> Node:
        """Every arm ends by leaving."""
        index = self.rewrite(node.args[0])
        if index.op == "const" and 0 <= index.key < len(node.key):
            return self.rewrite(node.args[1 + node.key[index.key]])
        before, arms = self.facts, []
        for arm in node.args[1:]:
            self.facts = None if before is None else before.copy()
            arms.append(self.arm(arm))
        self.facts = None
        return Node("switch", (index, *arms), VOID, node.key, effects=STEERS)

    def leave(self, node: Node) -> Node:
        label = node.key + self.frame.first_label
        values = [self.rewrite(arg) for arg in node.args]
        self.exits[label].append((self.facts, values[0] if values else NOTHING))
        self.facts = None
        return fold.leave(label, *values)

    def block(self, node: Node) -> Node:
        """A block with a value never runs off its end."""
        label = node.key + self.frame.first_label
        exits = self.exits[label] = []
        body = self.rewrite(node.args[0])
        for facts, _ in exits:
            self.facts = join(self.facts, facts)
        if not exits:
            return body
        if len(exits) <= 4:
            plain = _without_leaving(body, label, node.type)
            if not any(inner.op == "leave" and inner.key == label for inner in plain.walk(STEERS)):
                return plain
        values = [value for facts, value in exits if facts is not None]
        lo, hi = min((value.lo for value in values), default=LOW), max((value.hi for value in values), default=HIGH)
        return Node("block", (body,), node.type, label, lo, hi)

    def call(self, node: Node) -> Node:
        name, args = node.key, [self.rewrite(arg) for arg in node.args]
        program = self.optimiser.program
        if program.is_table(name) and args[0].op == "const" and 0 <= args[0].key < len(entries := program.table(name)):
            name, args = entries[args[0].key], args[1:]
        if name in OF_CONSTANT_LENGTH and args[2].op == "const" and args[2].key <= LONGEST_RUN:
            name = OF_CONSTANT_LENGTH[name]
        if name in PRIMITIVES and PRIMITIVES[name].count is None:
            return Node("call", args, node.type, name, effects=READS)
        callee = None if name in BUILT_IN else self.optimiser.function(name)
        if callee is None:
            return Node("call", args, node.type, name, effects=READS | ACTS)
        if self.facts is not None and self.worth_inlining(callee, args):
            return self.inline(callee, args)
        body = callee.body
        call = Node("call", args, node.type, name, body.lo, body.hi, body.effects & ~STEERS)
        if body.op in ("trap", "fault") or (body.op == "seq" and body.args and body.args[-1] is TRAP):
            self.facts = None
            return fold.seq([call, TRAP])
        return fold.const(body.lo) if body.lo == body.hi and not call.effects & (ACTS | STEERS) else call

    def worth_inlining(self, callee: Function, args: list[Node]) -> bool:
        size, spare = callee.body.size, self.optimiser.spare
        if callee.name in ("copy_words", "fill_words"):
            return args[2].op == "const"
        if callee.name in self.frame.inlining:
            return False
        if size <= _TINY:
            return True
        if self.growth > _FULL * spare or self.frame.inlining:
            return False
        if self.stays_small and self.branch_depth > self.loop_depth and size > _SMALL * spare:
            return False
        if self.optimiser.calls[callee.name] == 1:
            return size <= _ONLY_CALL * spare or self.optimiser.program.is_table(callee.name)
        constants = sum(arg.op == "const" for arg in args)
        return size <= self.optimiser.small * (1 + constants) * (2 if self.loop_depth else 1)

    def inline(self, callee: Function, args: list[Node]) -> Node:
        """A constant or a local stands in for a parameter that the callee does not set; other arguments get a local."""
        caller = self.frame
        frame = _Frame(len(self.locals), self.labels, {}, (*caller.inlining, callee.name))
        self.locals += callee.locals
        self.labels += callee.labels
        changed = self.optimiser.changed(callee)
        steps = []
        for parameter, arg in enumerate(args):
            if arg.op in ("const", "get") and parameter not in changed:
                frame.arguments[parameter] = arg
            else:
                steps.append(self.assign(frame.first_local + parameter, arg))
        self.frame = frame
        body = self.rewrite(callee.body)
        self.frame = caller
        self.growth += body.size
        if self.facts:
            for local in (*range(len(args)), *changed):
                self.facts.pop(frame.first_local + local, None)
        return fold.scope(fold.seq([*steps, body]))


def _without_leaving(node: Node, label: int, type: str) -> Node:
    """The body of a block, with each `leave` that is the last thing done replaced by its value."""
    if node.op == "leave" and node.key == label:
        return node.args[0] if node.args else NOTHING
    if node.op == "if":
        condition, yes, no = node.args
        return fold.branch(condition, _without_leaving(yes, label, type), _without_leaving(no, label, type), type)
    if node.op != "seq" or not node.args:
        return node
    for index, step in enumerate(node.args[:-1]):
        if step.op == "if" and step.type == VOID:
            condition, yes, no = step.args
            last = yes.args[-1] if yes.op == "seq" and yes.args else yes
            if last.op == "leave" and last.key == label:
                step = Node("if", (condition, yes, fold.seq([no, *node.args[index + 1 :]])))
                return fold.seq([*node.args[:index], _without_leaving(step, label, type)])
    return fold.seq([*node.args[:-1], _without_leaving(node.args[-1], label, type)])


_RULES: dict[str, Callable[[_Rewriter, Node], Node]] = {
    **dict.fromkeys(fold.ARITHMETIC, _Rewriter.arithmetic),
    **dict.fromkeys(fold.OPPOSITE, _Rewriter.compare),
    **dict.fromkeys(("and", "or"), _Rewriter.logical),
    **dict.fromkeys(("fault", "trap"), _Rewriter.stop),
    **{op: getattr(_Rewriter, op) for op in ("const", "get", "set", "load", "store", "call")},
    **{op: getattr(_Rewriter, op) for op in ("seq", "scope", "switch", "block", "leave")},
    "abs": _Rewriter.absolute,
    "if": _Rewriter.branch,
    "while": _Rewriter.loop,
}
