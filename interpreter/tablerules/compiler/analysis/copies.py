"""Tells the kernel what can make two copies of a component different options (kernel/copies.py)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablerules.compiler.analysis.order import Order
from tablerules.compiler.program import Place
from tablerules.kernel import copies
from tablerules.language import ir
from tablerules.language.model import Store
from tablerules.language.reads import Reads
from tablerules.language.types import Type


class Copies:
    def __init__(self, checked: ir.CheckedRules) -> None:
        self.reads = Reads()
        self._checked = checked
        ruleset, scoring = checked.ruleset, checked.scoring
        # What a scenario does or asks is no rule, and must not change the options.
        entries = {snippet.entry for snippet in checked.snippets}
        rules = checked.flow[: next((n for n, step in enumerate(checked.flow) if step in entries), None)]
        judging = [*scoring.categories, *scoring.ranks, *scoring.rivals, scoring.out, scoring.team]
        self.order = Order(self.reads, rules, filter(None, (*judging, *checked.sights.values())))
        stateful = {store.per for store in ruleset.stores}
        self._kinds = {
            name
            for name, kind in ruleset.kinds.items()
            if any(item.number != item.original for item in kind.items)
            and Type("component", name) not in stateful
            and not self.order.noticed(Type("component", name))
        }
        contested = set(self._contested())
        self.ordered = {store for store in ruleset.stores if store in contested or self.order.noticed(store)}

    def may_merge(self, type: Type) -> bool:
        """Whether this is a kind of component, or a list of one, whose copies can be as good as each other."""
        item = type.item if type.sort == "list" else type
        return item is not None and item.sort == "component" and item.name in self._kinds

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
        flags = copies.POINTS_AT_MANY * (keeper.type.sort == "list") | copies.POINTS_SECRETLY * is_secret
        return [place, flags | copies.POINTS_IN_ORDER * bool(self.order.noticed(keeper))]
