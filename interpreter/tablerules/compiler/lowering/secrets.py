"""Tells the kernel where secrets lie outside the zones, so that a sample can replace them (kernel/bots/guesses.py)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.layout import Layout
from tablerules.compiler.lowering.writer import Writer
from tablerules.kernel import memory
from tablerules.language import build, ir
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Operation, Trait
from tablerules.language.types import Secrecy, Type


def faces_of(w: Writer, value: ir.Expr) -> int:
    """What someone who can't see this value knows of its origin, as the word FACES."""
    if isinstance(value, ir.Op) and value.operation.has(Trait.WRAPS):
        return faces_of(w, value.args[0])
    if isinstance(value, ir.Var) and value.local in w.faces:
        return w.faces[value.local]
    if isinstance(value, ir.Read) and value.store in w.faces:
        return w.faces[value.store]
    is_variable = isinstance(value, ir.Read) and value.store.is_secret
    return memory.BY_PLACE if value.secrecy and w.ruleset.can_be_hidden(value.type) and not is_variable else 0


def faces_of_item(w: Writer, source: ir.Expr) -> int:
    """The same for an item picked from this list."""
    items = build.block(source)
    return faces_of(w, source) if items is None else w.layout.constant_list(items)


def keep_secret(w: Writer, local: ir.Local, faces: int) -> None:
    """After a write to a local: if it is a secret that outlasts a pause, fills in its header."""
    w.faces[local] = faces = 0 if local in w.layout.checked.findings.blurred else faces
    if local in w.headers:
        address, owner = w.headers[local]
        w.emit(f"M[{address} + SEEN] = {f'seat_bit({w.locals[owner]})' if owner in w.locals else 0}")
        w.emit(f"M[{address} + FACES] = {faces}")


def lay_face_up(w: Writer, cards: ir.Expr) -> None:
    """If a secret local or variable holds these cards, everyone now sees which they are, and a bot can follow them."""
    while isinstance(cards, ir.Op) and (cards.operation is Operation.PRESENT or ir.has(cards, Trait.WRAPS)):
        cards = cards.args[0]
    if isinstance(cards, ir.Var) and cards.local in w.headers:
        w.emit(f"M[{w.headers[cards.local][0]} + FACES] = BY_PLACE")
    elif isinstance(cards, ir.Read) and cards.store.is_secret and not build.secrecy_of(cards.owner, cards.index):
        w.emit(f"M[{values.address(w, cards)} + FACES] = BY_PLACE")


def owner_of(w: Writer, secrecy: Secrecy) -> ir.Local | None:
    return w.me if secrecy == Secrecy.MINE else None


def description(
    ruleset: Ruleset, place: int, type: Type, seat: int = 0, stride: int = 0, flags: int = 0, passed_as: int = 0
) -> list[int]:
    """The row that kernel/memory.py lays out under "A variable's description"."""
    item = type.item or type
    named = ruleset.values(item) if item.sort in ("enum", "component", "player") else range(2 * (item.sort == "bool"))
    for flag, is_set in (
        (memory.IS_LIST, type.sort == "list"),
        (memory.IS_AMOUNT, type.sort == "amount"),
        (memory.OF_COMPONENTS, item.sort == "component"),
        (memory.OF_SEATS, item.sort == "player"),
    ):
        flags |= flag * is_set
    return [place, flags, named.start, len(named), seat, stride, passed_as]


def table(layout: Layout, rows: Iterable[list[int]]) -> int:
    return layout.constant_list(word for row in rows for word in row)


def constants(layout: Layout) -> dict[str, int]:
    ruleset = layout.ruleset
    zones = [place for place in layout.zones() if place.store.seen_by != "everyone"]
    simultaneous = set(_written_together(layout.checked.flow))
    secret, pointing, forgotten = [], [], []
    for place in layout.places.values():
        store, type = place.store, place.store.type
        if store.is_zone:
            continue
        if store.is_secret:
            flags = memory.SET_TOGETHER * (store in simultaneous)
            secret.append(description(ruleset, place.address, type, place.seat, layout.slots[store].per_seat, flags))
        elif ruleset.can_be_hidden(type):
            pointing.append(description(ruleset, place.address, type))
        if store.internal and store.per_player and store in layout.checked.findings.blurred:
            forgotten.append([place.address, layout.size(type), 0, -place.seat])
        elif store.on_component and store.per and ruleset.can_be_hidden(store.per):
            forgotten.append([place.address, layout.size(type), place.index, 0])
        elif store in simultaneous and store.internal and not store.is_secret:
            forgotten.append([place.address, layout.size(type), 0, place.seat])
    kinds = [ruleset.values(place.store.type.element) for place in zones]
    return {
        "HIDDEN_ZONES": table(layout, ([z.address, k.start, k.stop] for z, k in zip(zones, kinds, strict=True))),
        "SECRET_VARIABLES": table(layout, secret),
        "POINTING_VARIABLES": table(layout, pointing),
        "FORGOTTEN_VARIABLES": table(layout, forgotten),
        **_of_told_cards(layout),
        **_of_screens(layout),
        "OWN_PLACES": table(layout, layout.own_places()) if layout.spares else 0,
        "OWN_ROWS": len(layout.spares) // ruleset.max_players,
        "SHOWN_TO": layout.shown_to,
        "COUNTERS": min(layout.counters.values(), default=0),
        "COUNTER_WORDS": len(layout.counters) * (ruleset.max_players + 1),
    }


def _of_told_cards(layout: Layout) -> dict[str, int]:
    ruleset, words = layout.ruleset, layout.ruleset.told_words
    bits = {item.number: bit for kind in ruleset.told_kinds for bit, item in enumerate(ruleset.kinds[kind].different)}
    return {
        "TOLD": layout.told,
        "TOLD_WORDS": words,
        "ITEM_BITS": layout.constant_list(bits.get(item.original, 0) for item in ruleset.items) if words else 0,
        "CASTING": layout.scratch(3 * (len(ruleset.items) + 1), layout.checked.supply.position) if words else 0,
    }


def _of_screens(layout: Layout) -> dict[str, int]:
    return {
        "HOLDINGS": layout.address(layout.checked.holdings, 1, 0),
        "RECKONED": layout.reckoned,
        "SCREENED": layout.constant_list(resource.screened for resource in layout.ruleset.resources),
    }


def _written_together(flow: list[ir.Step]) -> Iterator[Store]:
    for loop in ir.walk(flow):
        if (
            isinstance(loop, ir.While)
            and isinstance(loop.condition, ir.Op)
            and loop.condition.operation is Operation.SOME_CHOOSING
        ):
            for step in ir.walk(loop.steps, set()):
                target = ir.root_of(step.target) if isinstance(step, ir.Set | ir.Roll) else None
                if isinstance(target, ir.Read) and target.store.per_player:
                    yield target.store
