"""Tells the kernel what can make two copies of a component different options (kernel/copies.py).

Copies are interchangeable, and so are offered once, unless something breaks the symmetry between them:

- their kind has `state`, or a variable `per` it;
- a rule notices the order of their zone (order.py);
- a *pointer*, which is a variable or a local that is still to be read, holds one and not the other;
- they have parts, or are spaces of a board;
- a rule names the first of them (language/named_copies.py), or goes by their order among all of their kind.

Revision 1 of the interpreter overlooked the last two, and some ways of noticing an order. These differences are called
*fine*, and the kernel passes over them when it replays a record of that revision (engine/revisions.py).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablerules.compiler.analysis.first_copies import FirstCopies
from tablerules.compiler.analysis.order import Order
from tablerules.compiler.program import Place
from tablerules.kernel import copies
from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Store
from tablerules.language.named_copies import NamedCopies
from tablerules.language.reads import Reads
from tablerules.language.types import Type


class Copies:
    """Without `shortcuts`, no copies are merged and every zone's order counts."""

    def __init__(self, checked: CheckedRules, shortcuts: bool = True) -> None:
        self.reads = Reads()
        self._checked = checked
        self.walked: set[ir.Local] = set()  # the copies that `for` loops make of their lists, which are always in order
        ruleset = checked.ruleset
        # What a scenario does or asks is no rule, and must not change the options.
        entries = {snippet.entry for snippet in checked.snippets}
        rules = checked.flow[: next((n for n, step in enumerate(checked.flow) if step in entries), None)]
        formulas = checked.formulas_of_play()
        stateful = {store.per for store in ruleset.stores}
        copied = {name for name, kind in ruleset.kinds.items() if len(kind.different) < len(kind.items)}
        individual = {ruleset.item(item.whole).kind for item in ruleset.items if item.whole}
        individual |= {name for name in copied if ruleset.kinds[name].shape or Type("component", name) in stateful}
        self._unequal = copied and copied & (individual | FirstCopies(checked, self.reads, rules).kinds)
        self.order = self.order_in(rules, formulas)
        self._kinds = {
            name: kind
            for name, kind in ruleset.kinds.items()
            if name in copied
            and Type("component", name) not in stateful
            and not self.order.noticed(Type("component", name), finely=False)
        }
        start = checked.preparation.steps if checked.preparation else []
        named = NamedCopies(ruleset, [*start, *rules], formulas) if self._kinds else None
        self._singled_out = {formerly: named.singled_out(formerly) if named else set() for formerly in (False, True)}
        self._all_unlike = {
            name for name in self._kinds if not shortcuts or name in individual or self.order.noticed(name)
        }
        plain = {*self._contested(), *(store for store in ruleset.stores if self.order.noticed(store, finely=False))}
        self.ordered = {
            store: copies.IN_ORDER if store in plain else copies.IN_FINE_ORDER
            for store in ruleset.stores
            if store.is_zone and (store in plain or self.order.noticed(store) or not shortcuts)
        }

    def may_merge(self, type: Type) -> bool:
        """Whether this is a kind of component, or a list of one, whose copies can be as good as each other."""
        item = type.item if type.sort == "list" else type
        return item is not None and item.sort == "component" and item.name in self._kinds

    def unlike(self, kind: str, before_revision_3: bool) -> list[int]:
        """The copies that differ finely from all others, wherever they lie."""
        numbers = [item.number for item in self._kinds[kind].items]
        return [each for each in numbers if kind in self._all_unlike or each in self._singled_out[before_revision_3]]

    def order_in(self, steps: list[ir.Step], formulas: Iterable[ir.Function] = ()) -> Order:
        return Order(self._checked.ruleset, self.reads, self._unequal, steps, formulas)

    def _contested(self) -> Iterator[Store]:
        """The open zones in which a component may be singled out in secret. If all took the first copy, they'd meet."""
        checked = self._checked
        in_together = set(ir.walk([step for block in checked.secret_blocks for step in block], set()))
        sources = set()
        for step in ir.walk(checked.flow, set()):
            if isinstance(step, ir.Decide) and (step.secret or step in in_together):
                for offer in step.offers:
                    if offer.source is not None and self.may_merge(offer.source.type):
                        sources |= self.order.sources(offer.source)
        stores = checked.ruleset.stores
        kept = {(each.type.item or each.type).name for each in stores if each.is_secret and not each.internal}
        for store in stores:
            if store.is_zone and store.seen_by == "everyone" and (store in sources or store.type.element.name in kept):
                yield store

    def variables(self, places: Iterable[Place]) -> Iterator[int]:
        """The pointers that lie outside the stack."""
        for place in places:
            if not place.store.internal and self.may_merge(place.store.type):
                yield from self.pointer(place.address, place.store, place.store.is_secret)

    def pointer(self, place: int, keeper: Store | ir.Local, is_secret: bool) -> list[int]:
        flags = copies.POINTS_SECRETLY if is_secret else 0
        if keeper.type.sort == "list":
            flags |= copies.POINTS_AT_MANY
        if self.order.noticed(keeper, finely=False):
            flags |= copies.POINTS_IN_ORDER
        elif self.order.noticed(keeper) or keeper in self.walked:
            flags |= copies.POINTS_IN_FINE_ORDER
        return [place, flags]
