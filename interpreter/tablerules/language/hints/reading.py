"""Runs the checker and keeps what it finds out about each leaf: the names in reach, and the value of each part.

The checker visits a leaf once for each set of argument types that its rule is used with, so one part of a leaf may
have several values. In `fits(card): card.rank > 2`, the word `rank` may be a field of two kinds.
"""

from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Mapping as Values
from dataclasses import dataclass, field

from tablerules.language import ir
from tablerules.language.check.context import Scope
from tablerules.language.check.expressions import Leaf
from tablerules.language.check.ruleset import check_observed
from tablerules.language.check.snippets import Snippets
from tablerules.language.syntax import Syntax
from tablerules.source.diagnostics import Report, errors_in
from tablerules.source.tree import Mapping, Position, Scalar


@dataclass
class CheckedLeaf:
    """`scope` holds the names in reach before the leaf. After a step, `leaf.scope` also has the name that it bound."""

    leaf: Leaf
    scope: Scope
    parts: dict[tuple[int, int], list[tuple[ir.Expr, Scope]]] = field(default_factory=dict)

    def values_of(self, node: Syntax) -> list[tuple[ir.Expr, Scope]]:
        return self.parts.get((node.start, node.end), [])


class Reading:
    """One check of a tree. Call it with room for deep recursion, as any check."""

    def __init__(self, tree: Mapping, snippets: Snippets | None = None, settings: Values[str, object] = {}) -> None:
        self.tree = tree
        self.leaves: dict[Scalar, CheckedLeaf] = {}
        self.literals: dict[tuple[Scalar, str], ir.Const] = {}  # by the leaf, and the name of the value's type
        report = Report()
        self.checker = check_observed(tree, settings, report, snippets, self)
        self.checker.observer = None
        self.errors = errors_in(report.diagnostics)

    def leaf(self, leaf: Leaf) -> None:
        if leaf.scalar not in self.leaves:
            self.leaves[leaf.scalar] = CheckedLeaf(leaf, leaf.scope)

    def value(self, leaf: Leaf, node: Syntax, value: ir.Expr) -> None:
        if node.kind == "quoted" and node.text == leaf.scalar.text and isinstance(value, ir.Const):
            self.literal(leaf.scalar, value)  # The quotes were YAML's, so the leaf is just the name.
        else:
            self.leaves[leaf.scalar].parts.setdefault((node.start, node.end), []).append((value, leaf.scope))

    def literal(self, scalar: Scalar, value: ir.Const) -> None:
        self.literals[scalar, value.type.name] = value

    def offers(self) -> Iterator[ir.Offer]:
        """All that any decision of the game, or of a scenario, may offer."""
        for step in ir.walk(self.checker.checked.flow, set()):
            if isinstance(step, ir.Decide):
                yield from step.offers

    def scope_at(self, at: Position) -> Scope:
        """The names in reach at a place: those of the leaf that it lies in, or else those after the leaf before it."""
        before = [
            (scalar.position.line, scalar.position.column, checked)
            for scalar, checked in self.leaves.items()
            if scalar.position.file == at.file
            and (scalar.position.line, scalar.position.column) <= (at.line, at.column)
        ]
        if not before:
            return Scope()
        checked = max(before, key=lambda entry: entry[:2])[2]
        scalar = checked.leaf.scalar
        return checked.scope if scalar.at(len(scalar.text)).line >= at.line else checked.leaf.scope
