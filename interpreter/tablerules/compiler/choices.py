"""Lowers a decision: code that lists its options, a block to carry out each, and code that words them."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING

from tablerules.compiler import secrets, texts, values
from tablerules.compiler.assembly import Block, Code
from tablerules.compiler.order import Extent, Order
from tablerules.compiler.program import Wording
from tablerules.kernel import memory
from tablerules.language import ir
from tablerules.language.types import INT, Secrecy

if TYPE_CHECKING:
    from tablerules.compiler.blocks import StepWriter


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
            (memory.IDLE, not assembly.relevance.matters(step)),
        )
        if is_set
    )
    in_a_set = step.picks is not None and _open_picks(w, step.picks, risk)
    w.emit("open_decision()")
    start = w.slot(w.top)
    end = w.variable(start)
    blocks = [assembly.block(offer.position) for offer in step.offers]
    for offer, block in zip(step.offers, blocks, strict=True):
        block.flags = memory.RISKY * (risk or w.traits.can_fail(offer.steps)) | memory.DECLINES * offer.declines
        flags |= block.flags
        block.flags |= memory.SHOWS * offer.shows
        block.flags |= memory.BARE * (offer.subject is not None and not offer.key)
        with w.before([step]):
            _list_options(w, offer, block, end, player)
    if in_a_set:
        blocks[0].flags |= memory.IN_A_SET
    assembly.looks_ahead |= bool(flags & memory.RISKY)
    question = assembly.block(at)
    question.flags = flags & memory.IDLE
    w.pause(question)
    otherwise = None if step.otherwise is None else assembly.block(at)
    rule_line = w.rule_line(at, "there is nothing to choose")
    fallback = otherwise.number if otherwise else 0
    w.close(f"return decide({player}, {start}, {end}, {flags}, {question.number}, {fallback}, {rule_line})")

    if not step.silent:
        _word(w, question, question, step, ir.Offer(at, "", step.prompt, []))
    ends: list[Code] = []
    for offer, block in zip(step.offers, blocks, strict=True):
        if not step.silent:
            _word(w, block, question, step, offer)
        w.begin(block)
        top = w.top
        if offer.local is not None:
            faces = 0 if offer.source is None else secrets.faces_of_item(w, offer.source)
            block.flags |= memory.PICKS_BY_PLACE * (faces == memory.BY_PLACE)
            w.bind(offer.local, "M[PICK]", w.traits.splits(offer.steps), faces)
        w.steps(offer.steps, risk)
        w.top = top
        ends += w.ends
    if otherwise is not None:
        w.begin(otherwise)
        w.steps(step.otherwise or [], risk)
        ends += w.ends
    w.ends, w.loose = ends, True


def _open_picks(w: StepWriter, picks: ir.Picks, risk: bool) -> bool:
    """Lets the look-ahead try sets of picks in place of their orders, unless the order is sure to matter to it."""
    copies, ahead = w.assembly.copies, w.ahead()
    anywhere = here = copies.order.noticed(picks.chosen)
    if anywhere:  # What comes after the last step that can fail is nothing to the look-ahead.
        while ahead and not w.traits.can_fail(ahead[-1:]):
            ahead.pop()
        here = Order(copies.reads, ahead).noticed(picks.chosen)
    if here == Extent.ALL:
        return False
    with w.nested("if LOOKS_AHEAD:" if risk else f"if M[{w.slot(memory.RISK)}]:"):
        made, spare = values.atom(w, picks.made), values.value(w, picks.spare)
        # How many picks have a place of their own. If a caller can fail later, any rule may look at them.
        alone, called = (memory.MAX_INT if extent == Extent.ALL else int(extent) for extent in (here, anywhere))
        ordered = w.atom(f"{called} if M[{w.slot(memory.RISK)}] else {alone}")
        w.emit(f"open_picks({made} <= {ordered}, {spare} if {made} >= {ordered} else ORDER_MATTERS)")
    return True


def _list_options(w: StepWriter, offer: ir.Offer, block: Block, end: str, player: str) -> None:
    with ExitStack() as nesting:
        item = "0"
        if offer.source is not None and offer.local is not None:
            repeats = _repeat_test(w, offer.source, player)
            first = w.variable(end) if repeats else ""
            item = w.locals[offer.local] = nesting.enter_context(values.each(w, offer.source))
            if repeats:
                nesting.enter_context(w.nested(f"if not {repeats.format(first, end, item)}:"))
        for guard in offer.guards:
            with w.nested(f"if not {values.value(w, guard.condition)}:"):
                w.emit(f"refuse({block.number}, {item}, {w.rule_line(guard.position, guard.reason)})")
            nesting.enter_context(w.nested("else:"))
        w.emit(f"{end} = offer({end}, {block.number}, {item}, {w.rule_line(offer.position)})")


def _repeat_test(w: StepWriter, source: ir.Expr, player: str) -> str:
    """The kernel's test for an option that would only repeat an earlier one, if there can be such."""
    if (
        w.assembly.copies.may_merge(source.type)
        and not source.type.element.optional
        and source.secrecy != Secrecy.HIDDEN
    ):
        return f"twin_is_offered({{}}, {{}}, {{}}, {player}, {w.frame}, {w.pointer_table()})"
    return "" if source.type.unique else "is_offered({}, {}, {})"


def _word(w: StepWriter, block: Block, question: Block, step: ir.Decide, offer: ir.Offer) -> None:
    """Writes the function that logs the values in an option's words."""
    kind = offer.local.type.name if offer.local is not None and offer.local.type.sort == "component" else ""
    wording = Wording(offer.key, texts.pieces(offer.label), offer.subject is not None, offer.price is not None, kind)
    if offer.local is not None and offer.local.type == INT:
        wording = wording._replace(name=w.ruleset.words_for(offer.local.name))
    w.assembly.program.wordings[block.number] = wording._replace(question=question.number, position=offer.position)
    shown = [part for part in (offer.subject, *offer.label, offer.price) if isinstance(part, ir.Expr)]
    if shown:
        block.label = f"label_{block.number}"
        w.ends, w.loose = [w.function(block.label, ["item"], "None")], False
        if offer.local is not None:
            w.locals[offer.local] = "item"
        texts.log_values(w, list(shown), values.atom(w, step.player))
