"""Writes one function's code: lines, nesting, temporaries and the names of locals."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tablerules.compiler.lowering.assembly import Assembly, Code
from tablerules.language import ir
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Store
from tablerules.language.types import Type
from tablerules.source.tree import Position

_ATOM = re.compile(r"-?\w+")
MAX_LOOPS = 18  # CPython's own limits are 20 and 100
MAX_DEPTH = 90


@dataclass(eq=False)
class Query:
    """A loop over a list, in which nothing changes the state."""

    before: Code  # lines that run just before it
    given: set[str]  # the values of the locals outside it


@dataclass(eq=False)
class Loop:
    body: Code
    before: Code  # lines that run just before its first pass would
    is_entered: str  # a test of whether there is a first pass


@dataclass(eq=False)
class Calls:
    """The functions that one step or formula has called so far."""

    at: Position
    rooms: set[ir.Function] = field(default_factory=set)  # those reached that leave their result in room of their own
    borrowed: dict[str, tuple[set[ir.Function], Callable[[], None]]] = field(default_factory=dict)
    """For each result that is being used where it lies: whose room that may be, and how to copy it after all."""


class Writer:
    """Values are expressions of the integer subset, as text. A list, an amount or a zone is given by its address."""

    def __init__(self, assembly: Assembly, code: Code, at: Position) -> None:
        self.assembly = assembly
        self.layout = assembly.layout
        self.ruleset = assembly.ruleset
        self.ends = [code]  # where the code so far runs on; more than one only after branches that pause
        self.locals: dict[ir.Local, str] = {}
        self.me: ir.Local | None = None
        self.faces: dict[ir.Local | Store, int] = {}  # where each value came from; see secrets.py
        self.headers: dict[ir.Local, tuple[str, ir.Local | None]] = {}  # of secrets in the frame: address and owner
        self.witnesses: dict[ir.Local, str] = {}  # of secret `let`s: who may read them; see readers.py
        self.exact: set[ir.Local] = set()  # those whose witnesses are the same whether or not the game is tracked
        self.is_witnessed = False
        self.at = at  # the step or formula being written
        self.calls = 0
        self.step_calls = Calls(at)
        self.queries: list[Query] = []  # those around the code being written, outermost first
        self.last_loop: Loop | None = None

    @property
    def out(self) -> Code:
        return self.ends[0]

    def emit(self, line: str) -> None:
        self.out.lines.append(line)

    def rule_line(self, position: Position, text: str = "") -> int:
        return self.assembly.rule_line(position, "", text)

    def child(self, loop: bool = False) -> Code:
        code = Code(self.out.depth + 1, self.out.loops + loop, chain=self.out.chain)
        if code.depth > MAX_DEPTH or code.loops > MAX_LOOPS:
            raise Mistake(
                self.at, "too-large", "this is nested too deeply", "move a part into a definition or procedure"
            )
        return code

    @contextmanager
    def inside(self, code: Code) -> Iterator[None]:
        outer, self.ends = [self.out], [code]
        yield
        self.ends = outer

    @contextmanager
    def nested(self, header: str) -> Iterator[None]:
        code = self.child(header.startswith(("for ", "while ")))
        self.out.lines += [header, code]
        with self.inside(code):
            yield

    @contextmanager
    def only_if(self, condition: str) -> Iterator[None]:
        if condition == "1":
            yield
        else:
            with self.nested(f"if {condition}:"):
                yield

    @contextmanager
    def within(self, query: Query) -> Iterator[None]:
        self.queries.append(query)
        yield
        self.queries.pop()

    def query(self) -> Query:
        """For a loop that is about to be written."""
        return Query(self._gap(), set(self.locals.values()))

    def _gap(self) -> Code:
        """Room for lines that are written later."""
        self.out.lines.append(gap := Code(self.out.depth, self.out.loops, is_body=False))
        return gap

    @contextmanager
    def loop(self, index: str, low: str, high: str) -> Iterator[None]:
        before = self._gap()
        with self.nested(f"for {index} in range({low}, {high}):"):
            self.last_loop = Loop(self.out, before, f"{low} < {high}")
            yield

    def loop_just_begun(self) -> Loop | None:
        """The one whose body is being written, if that has done nothing yet that could fail or read a secret."""
        loop = self.last_loop
        if loop is None or loop.body is not self.out:
            return None
        return loop if all(isinstance(line, str) and "(" not in line for line in loop.body.lines) else None

    def variable(self, value: str) -> str:
        name = self.assembly.fresh("v")
        self.emit(f"{name} = {value}")
        return name

    def atom(self, value: str) -> str:
        """The value as something that is cheap to write twice."""
        return value if _ATOM.fullmatch(value) else self.variable(value)

    def buffer(self, type: Type, at: Position) -> str:
        """Scratch room for a list or an amount. A cost gets room for one more way, which the kernel works in."""
        spare = len(self.ruleset.resources) if type.sort == "amount" else 1
        return str(self.layout.scratch(self.layout.size(type) + spare, at))

    def copy(self, to: str, source: str, type: Type, at: Position) -> None:
        self.emit(self.copying(to, source, type, at))

    def copying(self, to: str, source: str, type: Type, at: Position) -> str:
        """The line that copies a list or an amount into room of this type."""
        if type.sort == "amount" and type.bound == 1:
            return f"copy_way({to}, {source})"
        function = "copy_list" if type.sort == "list" else "copy_cost"
        return f"{function}({to}, {source}, {type.bound}, {self.rule_line(at)})"

    def count_use(self, position: Position, kind: str, text: str) -> None:
        if self.assembly.counting:
            self.emit(f"hit({self.assembly.rule_line(position, kind, text)})")

    def pay_for_calls(self, code: Code) -> None:
        """A function that makes several calls spends fuel, so that a tree of calls can't grow without limit."""
        if self.calls > 1:
            code.lines.insert(0, f"spend({self.calls}, {self.rule_line(self.at)})")
