"""Runs a program in the integer subset on both machines, and makes random ones."""

from random import Random

from tablerules.compiler.runtime.link import parse_unit
from tablerules.compiler.runtime.machine import PythonMachine, bytecode
from tablerules.compiler.runtime.wasm.host import WasmMachine, compile_module
from tablerules.kernel.intrinsics import Fault

WORDS = 1024
EDGES = [0, 1, -1, 2, 3, 4, -4, 7, -7, 8, 10, 63, 100, 2**31 - 1, -(2**31), 2**31, 2**32 - 1]


def machines(code, exports=("main",)):
    unit = parse_unit(code)
    return PythonMachine([bytecode(unit)], WORDS), WasmMachine(compile_module([unit], exports), WORDS)


def outcome(machine, name, args):
    try:
        result = machine.call(name, *args)
    except Fault as fault:
        result = fault.args
    return result, machine.memory.tolist()


def assert_same(code, calls, exports=("main",)):
    """Results, faults and all of memory agree after each call of each export."""
    reference, translated = machines(code, exports)
    for name in exports:
        for args in calls:
            assert outcome(translated, name, args) == outcome(reference, name, args), f"{name}{args} in\n{code}"


HELPERS = """
def word(v: int) -> int:
    return ((v + 2147483648) & 4294967295) - 2147483648
def checked(v: int, rule_line: int) -> int:
    if v < -2147483648 or v > 2147483647:
        fault(1, rule_line, v)
    return v
def nonzero(v: int) -> int:
    return v or 5
def tick(v: int) -> int:
    M[0] = word(M[0] * 3 + v)
    return M[0] & 7
"""


class Writer:
    """Writes a program that ends and keeps the subset's rules: every value stays within about 45 bits."""

    def __init__(self, random: Random):
        self.random = random
        self.pick = random.choice
        self.functions = []
        self.table = False

    def program(self):
        text = HELPERS
        for name in ("f0", "f1", "f2", "f3", "main"):
            if name == "f2":
                text += "TABLE = (f0, f1, f0)\n"
                self.table = True
            lines = [f"c = {self.pick(EDGES)}", f"d = {self.number(1, 'ab')}", *self.steps(self.pick([0, 1, 2]), False)]
            lines.append(f"return {self.number(2)}")
            text += f"def {name}(a: int, b: int) -> int:\n" + "".join(f"    {line}\n" for line in lines)
            self.functions.append(name)
        return text

    def steps(self, depth, looping):
        return [line for _ in range(self.random.randint(1, 3)) for line in self.step(depth, looping)]

    def inner(self, depth, looping):
        return [f"    {line}" for line in self.steps(depth - 1, looping)]

    def step(self, depth, looping):
        name, n, pick = self.pick("abcd"), self.number, self.pick
        simple = [
            lambda: [f"{name} = word({n(2)})"],
            lambda: [f"{name} = {n(0)}"],
            lambda: [f"{name} {pick('+-')}= {pick([1, 2])}"],
            lambda: [f"M[{self.address(1)}] = word({n(2)})"],
            lambda: [f"M[{self.address(1)}] ^= word({n(1)})"],
            lambda: [f"if {self.condition(1)}:", f"    {name} = {n(0)}"],
            lambda: [f"if {self.condition(1)}:", f"    return {n(1)}"],
            lambda: [f"if {self.condition(1)}:", f"    {pick(['break', 'continue']) if looping else 'pass'}"],
            lambda: [f"if {n(0)} == {n(0)}:", f"    fault(2, {n(0)}, {n(1)})"],
            lambda: [f"copy_words({self.address(1)}, {self.address(1)}, {self.length()})"],
            lambda: [f"fill_words({self.address(1)}, word({n(1)}), {self.length()})"],
            lambda: [f"tick({n(1)})"],
        ]
        nested = [
            lambda: [f"if {self.condition(2)}:", *self.inner(depth, looping)],
            lambda: [f"if {self.condition(1)}:", *self.inner(depth, looping), "else:", *self.inner(depth, looping)],
            lambda: [f"for {name} in range({pick([f'{n(1)} % 4', '3', '1, 2'])}):", *self.inner(depth, True)],
            lambda: [f"for {name} in range({n(0)} % 4, -2, {pick([-1, -2, 3])}):", *self.inner(depth, True)],
            lambda: [
                f"k{depth} = 0",
                f"while k{depth} < 3 and {self.condition(1)}:",
                f"    k{depth} += 1",
                *self.inner(depth, True),
            ],
        ]
        return pick(nested if depth and self.random.random() < 0.6 else simple)()

    def length(self):
        return self.pick([str(self.random.randint(-1, 70)), f"{self.number(1)} % 70"])

    def address(self, depth):
        n = self.number(depth)
        return self.pick([f"{n} & 15", f"{n} % 9 + 3", f"20 + max(-9, min({n}, 9))", f"({n} % 5 - 2) * 3 + 8", "0"])

    def condition(self, depth):
        n, pick = self.number, self.pick
        order = ["<", "<=", ">", ">=", "==", "!="]
        name = pick("abcd")
        forms = [
            lambda: f"({n(depth)} {pick(order)} {n(0)})",
            lambda: f"({n(0)} {pick(order)} {n(depth)} {pick(order)} {n(depth)})",
            lambda: f"({name} {pick(order)} {pick(EDGES)} {pick(['and', 'or'])} {name} {pick(order)} {pick(EDGES)})",
            lambda: n(depth),
        ]
        if depth:
            forms.append(lambda: f"(not {self.condition(depth - 1)})")
            forms.append(lambda: f"({self.condition(depth - 1)} {pick(['and', 'or'])} {self.condition(depth - 1)})")
        return pick(forms)()

    def number(self, depth, names="abcd"):
        pick = self.pick
        if depth == 0:
            return pick([pick(names), pick(names), pick(names), f"({pick(EDGES)})", f"({pick(EDGES)})", "M[0]"])

        def n():
            return self.number(self.random.randrange(depth), names)

        forms = [
            lambda: f"({n()} {pick(['+', '-', '+', '-', '&', '|', '^', 'and', 'or'])} {n()})",
            lambda: f"({n()} {pick('+-')} {n()} {pick('+-')} {pick(EDGES)})",
            lambda: f"word(word({n()}) * word({n()}) // 2)",
            lambda: f"({n()} * {pick([0, 1, -1, 3])})",
            lambda: f"({n()} {pick(['//', '%'])} {pick([f'nonzero({n()})', f'(abs({n()}) + 1)', pick(EDGES[1:])])})",
            lambda: f"({n()} {pick(['<<', '>>'])} ({n()} & 3))",
            lambda: f"({pick(['-', '~', 'not ', 'abs', 'bool', 'int', 'tick'])}({n()}))",
            lambda: f"{pick(['min', 'max'])}({n()}, {n()})",
            lambda: f"checked({n()} + {n()}, {self.random.randrange(99)})",
            lambda: f"shift_right(wrap_add(wrap_mul({n()}, 0x9E3779B97F4A7C15), {n()}), {pick([32, 40, 63])})",
            lambda: f"int({pick(['min', 'max'])}({n()} / 4, sqrt(abs(-float({n()})))) * 1.5 - {n()})",
        ]
        if names == "abcd":
            forms.append(lambda: f"M[{self.address(depth - 1)}]")
            forms.append(lambda: f"({n()} if {self.condition(depth - 1)} else {n()})")
            forms.append(lambda: self.condition(depth - 1))
        if self.functions:
            forms += [lambda: f"word({pick(self.functions)}(word({n()}), {self.number(0, names)}))"] * 2
        if self.table:
            forms.append(lambda: f"word(TABLE[{n()} % 3](word({n()}), {self.number(0, names)}))")
        return pick(forms)()
