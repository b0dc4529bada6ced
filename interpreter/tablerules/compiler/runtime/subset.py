"""The integer subset: reads it into a typed tree, and refuses everything else.

What is accepted here means the same to CPython and, once translated, to WebAssembly, provided that the code keeps to
the rules that cannot be seen in its text: addresses and table indexes are in range, stored values fit 32 bits, only the
wrapping intrinsics overflow 64, shifts are by 0 to 63, nothing is divided by zero, and locals are set before use.
"""

import ast
from collections import Counter
from collections.abc import Sequence
from types import FunctionType
from typing import NoReturn

from tablerules.compiler.runtime.link import INTRINSICS, SubsetError, Unit
from tablerules.compiler.runtime.wasm import fold
from tablerules.compiler.runtime.wasm.fold import const
from tablerules.compiler.runtime.wasm.tree import ACTS, FLOAT, INT, NOTHING, READS, STEERS, TRAP, VOID, Function, Node
from tablerules.compiler.runtime.wasm.vectors import PRIMITIVES
from tablerules.kernel import intrinsics

Signature = tuple[list[str], str]

_TYPES = {"int": INT, "bool": INT, "float": FLOAT}
_BUILTINS = ("min", "max", "abs", "int", "bool", "float", "range")
_OPERATORS: dict[type, str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.FloorDiv: "floordiv", ast.Mod: "mod"},
    **{ast.BitAnd: "bit_and", ast.BitOr: "bit_or", ast.BitXor: "xor", ast.LShift: "lshift", ast.RShift: "rshift"},
    **{ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"},
}


def _signature_of(intrinsic: FunctionType) -> Signature:
    *parameters, result = (
        _TYPES.get(getattr(each, "__name__", ""), VOID) for each in intrinsic.__annotations__.values()
    )
    return parameters, result


_FUNCTIONS = {name: each for name in INTRINSICS if isinstance(each := getattr(intrinsics, name), FunctionType)}
_INTRINSICS = {name: _signature_of(each) for name, each in _FUNCTIONS.items()}
_OF_CONSTANT_COUNT = {name for name in PRIMITIVES.keys() & _FUNCTIONS if "count" in _FUNCTIONS[name].__annotations__}


class LinkedProgram:
    """A linked program, each part of which is read when it is first asked for."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.functions = {name: (unit.file, node) for unit in units for name, node in unit.functions.items()}
        self.values = {name: (unit.file, node) for unit in units for name, node in unit.values.items()}
        self.callees: dict[str, Counter[str]] = {}
        """For each function read, the functions and tables that it calls, and from how many places."""
        self._constants: dict[str, Node | None] = {}
        self._signatures = dict(_INTRINSICS)
        for name in _BUILTINS:
            if found := self.functions.get(name) or self.values.get(name):
                raise SubsetError(found[0], found[1].lineno, f"`{name}` is built in")

    def check(self) -> None:
        """Reads all of it, and so raises `SubsetError` at the first thing that is outside the subset."""
        for name in self.values:
            self.table(name) if self.is_table(name) else self.constant(name)
        for name in self.functions:
            self.function(name)

    def is_table(self, name: str) -> bool:
        return name in self.values and isinstance(self.values[name][1], ast.Tuple)

    def constant(self, name: str) -> Node:
        file, node = self.values[name]
        if name not in self._constants:
            self._constants[name] = None
            self._constants[name] = _Reader(self, file).number(node)
        value = self._constants[name]
        if value is None or value.op != "const":
            raise SubsetError(file, node.lineno, f"`{name}` must be a constant, and not depend on itself")
        return value

    def table(self, name: str) -> list[str]:
        """The functions in a table."""
        file, node = self.values[name]
        assert isinstance(node, ast.Tuple)
        entries = [entry.id if isinstance(entry, ast.Name) else "" for entry in node.elts]
        if not entries or any(entry not in self.functions for entry in entries):
            raise SubsetError(file, node.lineno, "a table lists one or more functions by name")
        if any(self.signature(entry) != self.signature(entries[0]) for entry in entries):
            raise SubsetError(file, node.lineno, f"the functions in `{name}` differ in signature")
        return entries

    def signature(self, name: str) -> Signature:
        """Parameter and result types. A table's first parameter is the index."""
        if name not in self._signatures:
            if self.is_table(name):
                parameters, result = self.signature(self.table(name)[0])
                self._signatures[name] = [INT, *parameters], result
            else:
                file, node = self.functions[name]
                self._signatures[name] = _Reader(self, file).signature(node)
        return self._signatures[name]

    def function(self, name: str) -> Function:
        file, node = self.functions[name]
        reader = _BodyReader(self, file, node)
        self.callees[name] = reader.callees
        return reader.read()


class _Reader:
    """Reads expressions."""

    def __init__(self, program: LinkedProgram, file: str) -> None:
        self.program = program
        self.file = file
        self.names: dict[str, Node] = {}
        self.locals: list[str] = []
        self.callees: Counter[str] = Counter()

    def refuse(self, node: ast.expr | ast.stmt | ast.arg, problem: str = "") -> NoReturn:
        problem = problem or f"`{ast.unparse(node).splitlines()[0]}` is outside the integer subset"
        raise SubsetError(self.file, node.lineno, problem)

    def signature(self, node: ast.FunctionDef) -> Signature:
        given = node.args
        if (
            node.decorator_list
            or given.defaults
            or given.vararg
            or given.kwarg
            or given.kwonlyargs
            or given.posonlyargs
        ):
            self.refuse(node, "a function has plain parameters only, and no decorator")
        parameters = [self.annotated(parameter, parameter.annotation) for parameter in given.args]
        match node.returns:
            case ast.Constant(None) | ast.Name("NoReturn"):
                return parameters, VOID
        return parameters, self.annotated(node, node.returns)

    def annotated(self, node: ast.stmt | ast.arg, annotation: ast.expr | None) -> str:
        if not isinstance(annotation, ast.Name) or annotation.id not in _TYPES:
            self.refuse(node, "the annotation must be `int`, `bool` or `float`")
        return _TYPES[annotation.id]

    def new_local(self, type: str) -> Node:
        self.locals.append(type)
        return Node("get", (), type, len(self.locals) - 1)

    def kept(self, value: Node) -> tuple[Node, Node]:
        """Two nodes for a value that is worked out once and used twice."""
        if value.op in ("const", "get"):
            return value, value
        if fold.has_offset(value):
            first, again = self.kept(value.args[0])
            return fold.arithmetic("add", first, value.args[1]), fold.arithmetic("add", again, value.args[1])
        local = self.new_local(value.type)
        return fold.seq([fold.assign(local.key, value), local]), local

    def typed(self, node: ast.expr, type: str) -> Node:
        return self.converted(node, self.number(node), type)

    def converted(self, node: ast.expr | ast.stmt, value: Node, type: str) -> Node:
        if type == INT and value.type == FLOAT:
            self.refuse(node, "a float stands where an int is needed")
        return fold.to_float(value) if type == FLOAT else value

    def number(self, node: ast.expr) -> Node:
        if isinstance(node, ast.Name):
            if node.id in self.names:
                return self.names[node.id]
            if node.id == "LINE_WORDS":
                return const(intrinsics.LINE_WORDS)
            if node.id not in self.program.values or self.program.is_table(node.id):
                self.refuse(node, f"`{node.id}` is neither a constant nor a local that has been set")
            return self.program.constant(node.id)
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            return const(node.value) if isinstance(node.value, int) else Node("const", (), FLOAT, node.value)
        if isinstance(node, ast.BinOp):
            return self.binary(node, node.op, self.number(node.left), self.number(node.right))
        if isinstance(node, ast.Subscript):
            return fold.load(self.address(node))
        if isinstance(node, ast.Call):
            value = self.call(node)
            return value if value.type else self.refuse(node, "this call gives no value")
        match node:
            case ast.Compare():
                return self.comparison(node, self.number(node.left), 0)
            case ast.BoolOp(op, operands):
                value, *others = [self.typed(operand, INT) for operand in operands]
                for other in others:
                    value = fold.logical("and" if isinstance(op, ast.And) else "or", value, other)
                return value
            case ast.UnaryOp(ast.Not(), operand):
                return fold.compare("eq", self.condition(operand), const(0))
            case ast.UnaryOp(ast.Invert(), operand):
                return fold.arithmetic("xor", self.typed(operand, INT), const(-1))
            case ast.UnaryOp(ast.USub(), operand):
                value = self.number(operand)
                if value.type == INT:
                    return fold.arithmetic("sub", const(0), value)
                return Node("const", (), FLOAT, -value.key) if value.op == "const" else Node("f64.neg", (value,), FLOAT)
            case ast.IfExp(test, body, orelse):
                condition, yes, no = self.condition(test), self.number(body), self.number(orelse)
                if yes.type != no.type:
                    yes, no = fold.to_float(yes), fold.to_float(no)
                return fold.branch(condition, yes, no, yes.type)
        self.refuse(node)

    def condition(self, node: ast.expr) -> Node:
        value = self.number(node)
        return value if value.type == INT else Node("f64.ne", (value, fold.to_float(const(0))), INT, None, 0, 1)

    def address(self, node: ast.Subscript) -> Node:
        if not isinstance(node.value, ast.Name) or node.value.id != "M":
            self.refuse(node, "only `M` can be indexed")
        return self.typed(node.slice, INT)

    def binary(self, node: ast.expr | ast.stmt, operator: ast.operator | ast.cmpop, a: Node, b: Node) -> Node:
        op = _OPERATORS.get(type(operator)) or self.refuse(node)
        if op == "div" or a.type == FLOAT or b.type == FLOAT:
            operands = fold.to_float(a), fold.to_float(b)
            if op in fold.OPPOSITE:
                return Node(f"f64.{op}", operands, INT, None, 0, 1)
            if op not in ("add", "sub", "mul", "div"):
                self.refuse(node, "floats have only `+`, `-`, `*` and `/`")
            if a.op == b.op == "const" and b.key:
                x, y = a.key, b.key
                return Node("const", (), FLOAT, x / y if op == "div" else fold.ARITHMETIC[op](x, y))
            return Node(f"f64.{op}", operands, FLOAT)
        if (a.op == "const" and a.key != a.lo) or (b.op == "const" and b.key != b.lo):
            if a.op != b.op or op in fold.OPPOSITE:
                self.refuse(node, "a constant beyond signed 64 bits is only for the wrapping intrinsics")
        elif op in fold.OPPOSITE:
            return fold.compare(op, a, b)
        return fold.arithmetic(op, a, b)

    def comparison(self, node: ast.Compare, left: Node, index: int) -> Node:
        right = self.number(node.comparators[index])
        if index + 1 == len(node.ops):
            return self.binary(node, node.ops[index], left, right)
        right, again = self.kept(right)
        first = self.binary(node, node.ops[index], left, right)
        return fold.logical("and", first, self.comparison(node, again, index + 1))

    def call(self, node: ast.Call) -> Node:
        given = node.args
        match node.func:
            case _ if node.keywords:
                self.refuse(node, "arguments are passed by position")
            case ast.Name(name) if name in self.program.functions or name in _INTRINSICS:
                pass
            case ast.Subscript(ast.Name(name), index) if self.program.is_table(name):
                given = [index, *given]
            case ast.Name(name) if name in _BUILTINS:
                return self.builtin(node, name, [self.number(argument) for argument in given])
            case _:
                self.refuse(node, f"`{ast.unparse(node.func)}` is no function of the program")
        parameters, result = self.program.signature(name)
        if len(given) != len(parameters):
            self.refuse(node, f"wrong number of arguments for `{name}`")
        args = [self.typed(argument, type) for argument, type in zip(given, parameters, strict=True)]
        if name in ("wrap_add", "wrap_mul", "shift_right"):
            return fold.arithmetic(name, *args)
        if name == "sqrt":
            return Node("f64.sqrt", args, FLOAT)
        if name == "fault":
            return Node("fault", args, effects=ACTS)
        if name in _OF_CONSTANT_COUNT and args[-1].op != "const":
            self.refuse(node, f"the count of `{name}` is a constant")
        self.callees[name] += 1
        return Node("call", args, result, name, effects=READS | ACTS)

    def builtin(self, node: ast.Call, name: str, args: list[Node]) -> Node:
        real = any(arg.type == FLOAT for arg in args)
        match name, args:
            case "min" | "max", [a, b] if real:
                (a, a_again), (b, b_again) = self.kept(fold.to_float(a)), self.kept(fold.to_float(b))
                second_wins = Node("f64.gt" if name == "min" else "f64.lt", (a, b), INT, None, 0, 1)
                return fold.branch(second_wins, b_again, a_again, FLOAT)
            case "min" | "max", [a, b]:
                return fold.arithmetic(name, a, b)
            case "abs", [a]:
                return Node("f64.abs", args, FLOAT) if real else fold.absolute(a)
            case "int", [a]:
                return Node("truncate", args, INT) if real else a
            case "float", [a]:
                return fold.to_float(a)
            case "bool", [a]:
                return self.binary(node, ast.NotEq(), a, const(0))
        self.refuse(node)


class _BodyReader(_Reader):
    """Reads a function's statements. Label 0 is the function's end."""

    def __init__(self, program: LinkedProgram, file: str, definition: ast.FunctionDef) -> None:
        super().__init__(program, file)
        self.definition = definition
        self.parameters, self.result = program.signature(definition.name)
        self.labels = 1
        self.loops: list[int] = []

    def read(self) -> Function:
        for parameter, type in zip(self.definition.args.args, self.parameters, strict=True):
            self.local(parameter, parameter.arg, type)
        steps = fold.seq([self.steps(self.definition.body), TRAP if self.result else NOTHING])
        body = Node("block", (steps,), self.result, 0)
        return Function(self.definition.name, len(self.parameters), self.result, self.locals, self.labels, body)

    def local(self, node: ast.stmt | ast.arg, name: str, type: str) -> Node:
        """A local has the type of its first value. It may hide a function, but then that is never called here."""
        if name not in self.names:
            if name in self.program.values or name in INTRINSICS:
                self.refuse(node, f"the local `{name}` hides a name of the program")
            self.names[name] = self.new_local(type)
        return self.names[name]

    def call(self, node: ast.Call) -> Node:
        if isinstance(node.func, ast.Name) and node.func.id in self.names:
            self.refuse(node, f"`{node.func.id}` is a local here")
        return super().call(node)

    def steps(self, nodes: list[ast.stmt]) -> Node:
        return fold.seq([*[self.step(node) for node in nodes], NOTHING])

    def step(self, node: ast.stmt) -> Node:
        match node:
            case ast.Assign([ast.Name(name)], value):
                return self.assign(node, name, self.number(value))
            case ast.Assign([ast.Subscript() as target], value):
                return fold.store(self.typed(value, INT), self.address(target))
            case ast.If(test, body, orelse):
                return fold.branch(self.condition(test), self.steps(body), self.steps(orelse))
            case ast.Expr(ast.Call() as call):
                return self.call(call)
            case ast.Return(None | ast.Constant(None)) if not self.result:
                return fold.leave(0)
            case ast.Return(ast.expr() as value) if self.result:
                return fold.leave(0, self.typed(value, self.result))
            case ast.Return():
                self.refuse(node, "this `return` does not match the function's result")
            case ast.AugAssign(ast.Name(name) as target, op, value):
                return self.assign(node, name, self.binary(node, op, self.number(target), self.number(value)))
            case ast.AugAssign(ast.Subscript() as target, op, value):
                address, again = self.kept(self.address(target))
                changed = self.binary(node, op, fold.load(again), self.number(value))
                return fold.seq([address, fold.store(self.converted(node, changed, INT), again)])
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                return self.assign(node, name, self.typed(value, self.annotated(node, annotation)))
            case ast.While(test, body, []):
                return self.loop(self.condition(test), NOTHING, body, NOTHING)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), limits, []), body, []) if 1 <= len(limits) <= 3:
                return self.counted_loop(node, name, [self.typed(limit, INT) for limit in limits], body)
            case ast.Break() | ast.Continue() if self.loops:
                return fold.leave(self.loops[-1] + isinstance(node, ast.Continue))
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return NOTHING
        self.refuse(node)

    def assign(self, node: ast.stmt, name: str, value: Node) -> Node:
        local = self.local(node, name, value.type)
        return fold.assign(local.key, self.converted(node, value, local.type))

    def loop(self, condition: Node, before: Node, body: list[ast.stmt], after: Node) -> Node:
        """`break` leaves a block around the loop, and `continue` one around its body."""
        label = self.labels
        self.labels += 2
        self.loops.append(label)
        one_pass = fold.seq([before, Node("block", (self.steps(body),), VOID, label + 1), after])
        self.loops.pop()
        return Node("block", (Node("while", (condition, one_pass), effects=STEERS),), VOID, label)

    def counted_loop(self, node: ast.stmt, name: str, limits: list[Node], body: list[ast.stmt]) -> Node:
        """The counter is hidden, since the body may change the loop's variable, which also outlives the loop."""
        start, stop, stride = [const(0), *limits, const(1)] if len(limits) == 1 else [*limits, const(1)][:3]
        if stride.op != "const" or stride.key == 0:
            self.refuse(node, "the step of a range is a constant other than 0")
        counter, end = self.new_local(INT), self.new_local(INT)
        condition = fold.compare("lt" if stride.key > 0 else "gt", counter, end)
        advance = fold.assign(counter.key, fold.arithmetic("add", counter, stride))
        loop = self.loop(condition, self.assign(node, name, counter), body, advance)
        return fold.seq([fold.assign(counter.key, start), fold.assign(end.key, stop), loop])
