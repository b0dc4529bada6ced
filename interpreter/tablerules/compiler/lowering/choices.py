"""Lowers a decision to code that lists its options and pauses, followed by a block that carries out each offer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.compiler.analysis.order import Extent
from tablerules.compiler.lowering import blind_picks, menus, offers, values
from tablerules.compiler.lowering.assembly import Code
from tablerules.kernel import memory
from tablerules.language import ir

if TYPE_CHECKING:
    from tablerules.compiler.lowering.blocks import StepWriter


def decide(w: StepWriter, step: ir.Decide, risk: bool) -> None:
    assembly, at = w.assembly, step.position
    player = values.atom(w, step.player)
    answered = [] if step.silent else [f"{player} != M[LOOKING_SEAT]"]
    if not risk and not w.traits.can_fail([step]):
        answered.append(f"not M[{w.slot(memory.RISK)}]")
    if answered:
        with w.nested(f"if M[LOOKING_AHEAD] and ({' or '.join(answered)}):"):
            w.emit("return FINISHABLE")
    flags = sum(
        flag
        for flag, is_set in (
            (memory.AUTO, step.auto),
            (memory.SECRET, step.secret),
            (memory.SILENT, step.silent),
            (memory.UNLOGGED, step.unlogged),
            (memory.SURE, step in assembly.sure_decisions),
            (memory.IDLE, not assembly.relevance.matters(step)),
        )
        if is_set
    )
    in_a_set = step.picks is not None and assembly.shortcuts and _open_picks(w, step.picks, risk)
    top, blocks = w.top, []
    for offer in step.offers:  # A menu's block is the one that it comes back to.
        blocks.append(assembly.block(offer.position) if offer.menu else offers.new_block(w, offer, risk))
        if offer.menu:
            menus.lay_out(w, offer, blocks[-1], risk)
    question = assembly.block(at)
    w.emit("open_decision()")
    start = w.slot(w.top)
    end = w.variable(start)
    haste = offers.Haste(w, step.offers, end)
    for offer, block in zip(step.offers, blocks, strict=True):
        flags |= block.flags & (memory.RISKY | memory.DECLINES)
        with haste.listing(offer):
            if offer.menu:
                flags |= menus.list_options(w, offer, question, end, risk)
            else:
                with w.before([step]), blind_picks.mixed(w, offer, end, player):
                    offers.list_options(w, offer, block, end, player)
    if in_a_set:
        blocks[0].flags |= memory.IN_A_SET
    assembly.looks_ahead |= bool(flags & memory.RISKY)
    question.flags = flags & memory.IDLE | (memory.ONE_OFFER if _has_one_offer(step) else 0)
    w.pause(question, step)
    w.top = top
    otherwise = None if step.otherwise is None else assembly.block(at)
    rule_line = w.rule_line(at, "there is nothing to choose")
    fallback = otherwise.number if otherwise else 0
    w.close(f"return decide({player}, {start}, {end}, {flags}, {question.number}, {fallback}, {rule_line})")

    if not step.silent:
        offers.word(w, question, question, step, ir.Offer(at, "", step.prompt, []))
    ends: list[Code] = []
    for offer, block in zip(step.offers, blocks, strict=True):
        if not step.silent and not offer.menu:
            offers.word(w, block, question, step, offer)
        w.begin(block)
        if offer.menu:
            w.steps(offer.steps[1:], risk)
        else:
            offers.carry_out(w, offer, block, risk)
        ends += w.ends
    if otherwise is not None:
        w.begin(otherwise)
        w.steps(step.otherwise or [], risk)
        ends += w.ends
    w.ends, w.loose = ends, True


def _has_one_offer(step: ir.Decide) -> bool:
    match step.offers:
        case [offer]:
            return not (offer.menu or (offer.local and offer.local.type.optional))
    return False


def _open_picks(w: StepWriter, picks: ir.Picks, risk: bool) -> bool:
    """Lets the look-ahead try sets of picks in place of their orders, unless the order is sure to matter to it."""
    here = anywhere = w.assembly.copies.order
    if anywhere.noticed(picks.chosen):  # What comes after the last step that can fail is nothing to the look-ahead.
        ahead = w.ahead()
        while ahead and not w.traits.can_fail(ahead[-1:]):
            ahead.pop()
        here = w.assembly.copies.order_in(ahead)
    if here.noticed(picks.chosen, finely=False) == Extent.ALL:
        return False

    def placed(finely: bool) -> str:
        """How many picks have a place of their own. If a caller can fail later, any rule may look at them."""
        extents = (order.noticed(picks.chosen, finely) for order in (here, anywhere))
        alone, called = (memory.MAX_INT if extent == Extent.ALL else int(extent) for extent in extents)
        return f"{called} if M[{w.slot(memory.RISK)}] else {alone}"

    with w.nested("if LOOKS_AHEAD:" if risk else f"if M[{w.slot(memory.RISK)}]:"):
        made, spare = values.atom(w, picks.made), values.value(w, picks.spare)
        now, formerly = placed(finely=True), placed(finely=False)
        ordered = w.atom(now if now == formerly else f"({formerly}) if M[REVISION_1] else ({now})")
        w.emit(f"open_picks({made} <= {ordered}, {spare} if {made} >= {ordered} else ORDER_MATTERS)")
    return True
