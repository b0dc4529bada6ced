"""Lowers one offer of a decision: code that lists its options, a block to carry one out, and code that words it."""

from __future__ import annotations

from contextlib import AbstractContextManager, ExitStack
from typing import TYPE_CHECKING

from tablerules.compiler.lowering import blind_picks, display, secrets, texts, values
from tablerules.compiler.lowering.assembly import Block
from tablerules.compiler.program import Wording
from tablerules.kernel import memory
from tablerules.language import ir
from tablerules.language.types import INT, Secrecy

if TYPE_CHECKING:
    from tablerules.compiler.lowering.blocks import StepWriter


def new_block(w: StepWriter, offer: ir.Offer, risk: bool) -> Block:
    block = w.assembly.block(offer.position)
    block.flags = memory.RISKY if risk or w.traits.can_fail(offer.steps) else 0
    block.flags |= (memory.DECLINES if offer.declines else 0) | (memory.SHOWS if offer.shows else 0)
    block.flags |= memory.BARE if offer.subject is not None and not offer.key else 0
    return block


def carry_out(w: StepWriter, offer: ir.Offer, block: Block, risk: bool) -> None:
    """Writes the block, which has been begun."""
    top = w.top
    if offer.local is not None:
        w.assembly.program.option_types[block.number] = offer.local.type
        faces = 0 if offer.source is None else secrets.faces_of_item(w, offer.source)
        block.flags |= memory.PICKS_BY_PLACE if faces == memory.BY_PLACE else 0
        w.bind(offer.local, "M[PICK]", w.traits.splits(offer.steps), faces)
        blind_picks.taken(w, offer, "M[PICK]")
    w.steps(offer.steps, risk)
    w.top = top


class Haste:
    """Lets a bot's look-ahead list a single option: one that is always on offer, or else the first to be found."""

    def __init__(self, w: StepWriter, among: list[ir.Offer], end: str) -> None:
        plain = [offer for offer in among if not (offer.guards or offer.source or offer.menu)]
        self._w, self._end, self._first = w, end, among[0] if among else None
        self._favourite = next((offer for offer in plain if offer.declines), plain[-1] if plain else None)
        self._start = w.variable(end)

    def listing(self, offer: ir.Offer) -> AbstractContextManager[None]:
        """Around the code that lists the offer's options."""
        if self._favourite is not None:
            return self._w.only_if("1" if offer is self._favourite else "not in_haste()")
        return self._w.only_if("1" if offer is self._first else f"not in_haste() or {self._end} == {self._start}")


def list_options(w: StepWriter, offer: ir.Offer, block: Block, end: str, player: str) -> None:
    with ExitStack() as nesting:
        item = "0"
        if offer.source is not None and offer.local is not None:
            repeats = "" if offer.source.type.unique else "is_offered({}, {}, {})"
            if _may_merge(w, offer.source):
                block.flags |= memory.MAY_MERGE
                tables = f"{w.pointer_table()}, {_unlike(w, offer.source.type.element.name)}"
                repeats = f"twin_is_offered({{}}, {{}}, {{}}, {player}, {w.frame}, {tables})"
            first = w.variable(end) if repeats else ""
            source = values.unwrapped(w, offer.source, whole=True)
            if not (repeats or offer.guards or values.is_streamed(source) or isinstance(source, ir.Const)):
                items, rule_line = values.value(w, source), w.rule_line(offer.position)
                w.emit(f"{end} = offer_all({end}, {block.number}, {items}, {rule_line})")
                return
            item = w.locals[offer.local] = nesting.enter_context(values.each(w, source))
            if repeats:
                nesting.enter_context(w.nested(f"if not {repeats.format(first, end, item)}:"))
        for guard in offer.guards:
            with w.nested(f"if not {values.value(w, guard.condition)}:"):
                w.emit(f"refuse({block.number}, {item}, {w.rule_line(guard.position, guard.reason)})")
            nesting.enter_context(w.nested("else:"))
        w.emit(f"{end} = offer({end}, {block.number}, {item}, {w.rule_line(offer.position)})")
        if offer.source is not None and offer.local is not None:
            with w.nested("if in_haste():"):
                w.emit("break")


def _unlike(w: StepWriter, kind: str) -> str:
    lists = (w.assembly.copies.unlike(kind, before_revision_3) for before_revision_3 in (False, True))
    now, formerly = (w.layout.constant_list(copies) if copies else 0 for copies in lists)
    return str(now) if now == formerly else f"({formerly} if M[BEFORE_REVISION_3] else {now})"


def _may_merge(w: StepWriter, source: ir.Expr) -> bool:
    is_known = source.secrecy != Secrecy.HIDDEN and not source.type.element.optional
    return is_known and w.assembly.copies.may_merge(source.type)


def word(w: StepWriter, block: Block, question: Block, step: ir.Decide, offer: ir.Offer) -> None:
    """Writes the function that logs the values in an option's words."""
    kind = offer.local.type.name if offer.local is not None and offer.local.type.sort == "component" else ""
    wording = Wording(offer.key, texts.pieces(offer.label), offer.subject is not None, offer.price is not None, kind)
    if offer.local is not None and offer.local.type == INT:
        wording = wording._replace(name=w.ruleset.words_for(offer.local.name))
    wording = wording._replace(names=display.names_of(step.offers[0] if block is question and step.picks else offer))
    wording = wording._replace(unpaid=display.unpaid_cost(w, block, step, offer))
    wording = wording._replace(picked=display.picks_so_far(w, block, step) if block is question else None)
    w.assembly.program.wordings[block.number] = wording._replace(question=question.number, position=offer.position)
    shown = [part for part in (offer.subject, *offer.label, offer.price) if isinstance(part, ir.Expr)]
    if shown:
        block.label = f"label_{block.number}"
        w.ends, w.loose = [w.function(block.label, ["item"], "None")], False
        if offer.local is not None:
            w.locals[offer.local] = "item"
            blind_picks.taken(w, offer, "item")
        texts.log_label(w, shown, offer, values.atom(w, step.player))
