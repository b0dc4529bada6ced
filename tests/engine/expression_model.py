"""A model of the expression language, which shares no code with the interpreter, and a generator of expressions for it.

An expression is its text together with a Python function that gives its value, or raises `Stop` with the error's code.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import add, eq, floordiv, ge, gt, le, lt, mod, mul, ne, sub
from random import Random

HIGHEST = 2**31 - 1
ARITHMETIC = {"+": add, "-": sub, "*": mul, "/": floordiv, "%": mod}
COMPARISONS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
NUMBERS = ("a", "b", "c", "d")
LISTS = ("xs", "ys")


class Stop(Exception):
    """The game stops with an error of this code."""


@dataclass(repr=False)
class Expression:
    text: str
    value: Callable[[dict], object]

    def __repr__(self):
        return self.text


def fitted(number):
    if abs(number) > HIGHEST:
        raise Stop("overflow")
    return number


def arithmetic(symbol, left, right):
    if symbol in "/%" and right == 0:
        raise Stop("division-by-zero")
    return fitted(ARITHMETIC[symbol](left, right))


def item(items, index):
    if not 1 <= index <= len(items):
        raise Stop("bad-index")
    return items[index - 1]


def present(value):
    if value is None:
        raise Stop("none-used")
    return value


def combine(template, function, *parts):
    """A form that works out all its parts, from left to right."""
    text = template.format(*(part.text for part in parts))
    return Expression(text, lambda names: function(*[part.value(names) for part in parts]))


class Generator:
    """Makes well-typed expressions over the variables `NUMBERS` and `LISTS`."""

    def __init__(self, random: Random):
        self.pick = random.choice

    def number(self, depth):
        pick = self.pick
        if depth == 0:
            name, literal = pick(NUMBERS), pick([0, 1, 2, 3, 4, 7, -1, -2, -7, 65536, HIGHEST])
            variable = Expression(name, lambda names: names[name])
            return pick([variable, variable, Expression(f"({literal})", lambda names: literal)])

        def part():
            return self.number(pick(range(depth)))

        def operation():
            symbol, name = pick("+-*//%%"), pick(NUMBERS)
            # A fault among constants alone may be reported before the game starts, so one side is a variable.
            sides = [part(), pick([Expression(name, lambda names: names[name]), self.variable_part(depth - 1)])]
            sides = pick([sides, sides[::-1]])
            return combine(f"({{}} {symbol} {{}})", lambda x, y: arithmetic(symbol, x, y), *sides)

        def conditional():
            test, yes, no = self.condition(depth - 1), part(), part()
            text = f"(if {test} then {yes} else {no})"
            return Expression(text, lambda names: (yes if test.value(names) else no).value(names))

        def fallback():
            maybe, other = self.optional(depth - 1), part()
            text = f"({maybe} otherwise {other})"
            return Expression(text, lambda names: other.value(names) if (v := maybe.value(names)) is None else v)

        forms = [
            *[operation] * 6,
            conditional,
            fallback,
            lambda: combine("(-{})", lambda x: fitted(-x), part()),
            lambda: combine("abs({})", lambda x: fitted(abs(x)), part()),
            lambda: combine("min({}, {})", min, part(), part()),
            lambda: combine("max({}, {}, {})", max, part(), part(), part()),
            lambda: combine("{}[{}]", item, self.items(depth - 1), self.variable_part(depth - 1)),
            lambda: combine("count({})", len, self.items(depth - 1)),
            lambda: combine("sum({})", lambda xs: fitted(sum(xs)), self.items(depth - 1)),
            lambda: combine("({} + 0)", present, self.optional(depth - 1)),
        ]
        return pick(forms)()

    def variable_part(self, depth):
        while True:
            part = self.number(depth)
            try:
                part.value({})
            except KeyError:
                return part

    def optional(self, depth):
        items = self.items(depth)
        forms = [
            lambda: combine("first({})", lambda xs: xs[0] if xs else None, items),
            lambda: combine("last({})", lambda xs: xs[-1] if xs else None, items),
            lambda: combine("min({})", lambda xs: min(xs, default=None), items),
            lambda: combine("max({})", lambda xs: max(xs, default=None), items),
            lambda: combine(
                "position({}, {})", lambda x, xs: xs.index(x) + 1 if x in xs else None, self.number(0), items
            ),
        ]
        return self.pick(forms)()

    def condition(self, depth):
        symbol = self.pick(list(COMPARISONS))
        forms = [
            lambda: combine(
                f"({{}} {symbol} {{}})", COMPARISONS[symbol], self.number(depth), self.variable_part(depth)
            ),
            lambda: combine("({} in {})", lambda x, xs: x in xs, self.number(0), self.items(depth)),
            lambda: combine("empty({})", lambda xs: not xs, self.items(depth)),
        ]
        if depth:
            x, y = self.condition(depth - 1), self.condition(depth - 1)
            forms.append(lambda: Expression(f"({x} and {y})", lambda names: x.value(names) and y.value(names)))
            forms.append(lambda: Expression(f"({x} or not {y})", lambda names: x.value(names) or not y.value(names)))
        return self.pick(forms)()

    def items(self, depth):
        """Lists hold nothing that can fail: the language leaves open how many items `first` or `any` works out."""
        pick = self.pick
        name = pick(LISTS)
        if depth == 0:
            return Expression(name, lambda names: names[name])
        items, bound, divisor, x = self.items(depth - 1), self.number(0), pick([2, 3, -3]), f"x{depth}"
        forms = [
            lambda: combine(f"({x} in {{}} where {x} > {{}})", lambda xs, n: [v for v in xs if v > n], items, bound),
            lambda: combine(f"({x} / {divisor} for {x} in {{}})", lambda xs: [v // divisor for v in xs], items),
            lambda: combine(f"({x} in {{}} by {x} % 3)", lambda xs: sorted(xs, key=lambda v: v % 3), items),
            lambda: combine(f"({x} in {{}} by {x} descending)", lambda xs: sorted(xs, reverse=True), items),
            lambda: combine("reversed({})", lambda xs: xs[::-1], items),
            lambda: combine("distinct({})", lambda xs: list(dict.fromkeys(xs)), items),
            lambda: combine("take({}, {})", lambda n, xs: xs[: max(n, 0)], bound, items),
            lambda: combine("({} + {})", add, items, self.items(0)),
        ]
        return pick(forms)()
