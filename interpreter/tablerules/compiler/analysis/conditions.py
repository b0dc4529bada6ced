"""Keeps the path conditions for proofs.py: what is known to hold at a step, from the tests passed on the way there.

Expressions are compared by value numbering. Each becomes a *term*, in which definitions are written out and parameters
are replaced by their arguments, and equal terms are one object. A fact is forgotten when a step writes what it reads.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from tablerules.compiler.analysis.caching import is_cacheable, reads_secrets
from tablerules.language import build, ir
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Operation, State
from tablerules.language.reads import Reads, Variable, read_by

_SEEN_THROUGH = (Operation.SAME, Operation.PRESENT)


@dataclass(frozen=True, eq=False)
class Term:
    """Two that are the same object have the same value."""

    head: object
    parts: tuple[Term, ...]
    reads: frozenset[Variable]
    number: int | None = None  # if it is a constant


Bindings = dict[ir.Local, Term]


class Terms:
    """Makes terms. What is secret, or may be dealt afresh by a determinization, gets one that equals no other."""

    def __init__(self, ruleset: Ruleset, reads: Reads) -> None:
        self._ruleset, self._reads = ruleset, reads
        self._made: dict[tuple[object, ...], Term] = {}
        self._applied: dict[tuple[object, ...], Term] = {}

    def make(self, head: object, *parts: Term, reads: Iterable[Variable] = ()) -> Term:
        if (head, *parts) not in self._made:
            everything = frozenset(reads).union(*(part.reads for part in parts))
            self._made[head, *parts] = Term(head, parts, everything, head if isinstance(head, int) else None)
        return self._made[head, *parts]

    def of_local(self, local: ir.Local) -> Term:
        return self.make(local, reads=[local])

    def of(self, expr: ir.Expr, bindings: Bindings) -> Term:
        read = self._reads.read_set(expr)
        is_secret = expr.secrecy or reads_secrets(read) or any(self._is_sampled(slot.store) for slot in read.slots)
        if is_secret or not is_cacheable(self._ruleset, read):
            return Term(object(), (), frozenset([State.ANYTHING]))
        return self._of(expr, bindings)

    def _is_sampled(self, store: Store) -> bool:
        kinds = [kind.name for kind in (store.type.item or store.type, store.per) if kind and kind.sort == "component"]
        is_count = store.internal and store.type.sort != "amount"  # A limit's is forgotten in a `together`.
        return is_count or (not store.is_zone and any(kind in self._ruleset.hidden_kinds for kind in kinds))

    def _of(self, expr: ir.Expr, bindings: Bindings) -> Term:
        match expr:
            case ir.Const():
                return self.make(expr.value if isinstance(expr.value, int) else (expr.type.sort, expr.value))
            case ir.Var():
                return bindings.get(expr.local) or self.of_local(expr.local)
            case ir.Counted():
                return self._of(expr.value, bindings)
            case ir.Op() if expr.operation in _SEEN_THROUGH:
                return self._of(expr.args[0], bindings)
        parts = [self._of(child, bindings) for child in ir.children(expr)]
        match expr:
            case ir.Apply(function=function):
                if (function, *parts) not in self._applied:
                    arguments = dict(zip(function.params, parts, strict=True))
                    self._applied[function, *parts] = self._of(function.body, arguments)
                return self._applied[function, *parts]
            case ir.Read(store=store):
                return self.make(store, *parts, reads=[store])
            case ir.Op(operation=Operation.UNEQUAL):
                return self.make(Operation.NOT, self.make(Operation.EQUAL, *parts))
            case ir.Op(operation=Operation.AT | Operation.LIST | Operation.HOLDER):
                return self.make((expr.operation, expr.type), *parts, reads=read_by(expr))
            case ir.Op():
                return self.make(expr.operation, *parts, reads=read_by(expr))
        return self.make(expr, *parts)  # A query or a table is the same only where it is the same piece of the rules.


@dataclass
class Knowledge:
    """`least` has lower bounds: a condition that holds is at least 1, and so is the negation of one that doesn't."""

    terms: Terms
    least: dict[Term, int] = field(default_factory=dict)
    bindings: Bindings = field(default_factory=dict)

    def copy(self) -> Knowledge:
        return Knowledge(self.terms, dict(self.least), dict(self.bindings))

    def term(self, expr: ir.Expr) -> Term:
        return self.terms.of(expr, self.bindings)

    def forget(self, gone: Collection[Variable]) -> None:
        def lasts(term: Term) -> bool:
            return State.ANYTHING not in gone and State.ANYTHING not in term.reads and term.reads.isdisjoint(gone)

        self.least = {term: least for term, least in self.least.items() if lasts(term)}
        self.bindings = {local: term for local, term in self.bindings.items() if local not in gone and lasts(term)}

    def bind(self, local: ir.Local, term: Term | None = None) -> None:
        self.forget([local])
        if term is not None and local not in term.reads and State.ANYTHING not in term.reads:
            self.bindings[local] = term

    def assume(self, term: Term, holds: bool = True) -> None:
        if term.head is Operation.NOT:
            self.assume(term.parts[0], not holds)
        elif term.head is (Operation.AND if holds else Operation.OR):
            for part in term.parts:
                self.assume(part, holds)
        elif holds and (bound := _lower_bound(term)):
            self._raise(*bound)
        else:
            self._raise(term if holds else self.terms.make(Operation.NOT, term), 1)

    def _raise(self, term: Term, least: int) -> None:
        self.least[term] = max(least, self.least.get(term, least))

    def assume_item(self, local: ir.Local, items: Term) -> None:
        """The local holds an item of the list, and so passes its `where`."""
        if isinstance(query := items.head, ir.Each) and query.where is not None and query.value is None:
            self.assume(self._replaced(items.parts[1], query.local, self.terms.of_local(local), {}))

    def _replaced(self, term: Term, local: ir.Local, new: Term, done: dict[Term, Term]) -> Term:
        if local not in term.reads or (term.parts and getattr(term.head, "local", None) is local):
            return Term(object(), (), term.reads) if local in term.reads else term
        if term not in done:
            parts = [self._replaced(part, local, new, done) for part in term.parts]
            own = [each for each in term.reads if not isinstance(each, ir.Local)]
            done[term] = self.terms.make(term.head, *parts, reads=own) if parts else new
        return done[term]

    def proves(self, term: Term, holds: bool = True) -> bool:
        if term.number is not None:
            return bool(term.number) == holds
        if term.head is Operation.NOT:
            return self.proves(term.parts[0], not holds)
        if term.head in (Operation.AND, Operation.OR):
            return (all if holds == (term.head is Operation.AND) else any)(self.proves(p, holds) for p in term.parts)
        if not holds:
            return self._is_at_least(self.terms.make(Operation.NOT, term), 1)
        if bound := _lower_bound(term):
            return self._is_at_least(*bound)
        return self._is_at_least(term, 1) or (term.head is Operation.COVERS and self._covers(*term.parts))

    def _is_at_least(self, term: Term, least: int) -> bool:
        return self.least.get(term, least - 1) >= least

    def _covers(self, have: Term, cost: Term) -> bool:
        match cost.head:
            case ("amount", tuple(counts)):
                part = self.terms.make
                needed = [(resource, count) for resource, count in enumerate(counts, 1) if count]
                return all(self._is_at_least(part(Operation.PART, have, part(which)), n) for which, n in needed)
        return False

    def has_an_item(self, items: ir.Expr) -> bool:
        term, make = self.term(items), self.terms.make
        sizes = [make(Operation.ANY, term), make(Operation.COUNT, term)]
        if term.head is Operation.CONTENTS:
            sizes.append(make(Operation.ZONE_COUNT, *term.parts))
        return bool(build.block(items)) or any(self._is_at_least(size, 1) for size in sizes)


def _lower_bound(term: Term) -> tuple[Term, int] | None:
    """What a comparison with a constant says, if it holds."""
    if term.head in (Operation.GREATER, Operation.AT_LEAST) and (limit := term.parts[1].number) is not None:
        return term.parts[0], limit + (term.head is Operation.GREATER)
    return None
