"""Lowers a menu: the options of a tag's actions, written once for all the decisions that offer them.

The decision lays out a frame with the menu's arguments, as for a call, but stays in its own. The menu's code finds that
frame through a word of the state, and enters it only when one of its options is taken.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.compiler.lowering import blind_picks, offers
from tablerules.compiler.lowering.assembly import Block
from tablerules.kernel import memory
from tablerules.language import ir

if TYPE_CHECKING:
    from tablerules.compiler.lowering.blocks import StepWriter


def _call(offer: ir.Offer) -> ir.Call:
    assert isinstance(offer.steps[0], ir.Call)
    return offer.steps[0]


def _frame_word(w: StepWriter, offer: ir.Offer) -> str:
    assert offer.menu is not None
    return f"M[{w.layout.address(offer.menu, 0, 0)}]"


def lay_out(w: StepWriter, offer: ir.Offer, back: Block, risk: bool) -> None:
    """Its frame stays on top of the writer's until the decision has been made."""
    with w.before(offer.steps, 1):
        frame = w.open_frame(_call(offer), back, risk)
    w.emit(f"M[FRAME] = {w.frame}")
    w.emit(f"M[{frame} + DEPTH] -= 1")  # it is no call of the ruleset's
    w.emit(f"{_frame_word(w, offer)} = {frame}")


def list_options(w: StepWriter, offer: ir.Offer, question: Block, end: str, risk: bool) -> int:
    """Gives the flags of its options, together."""
    call, decision = _call(offer), ir.menu_of(offer)
    assembly, key = w.assembly, (call.procedure, risk)
    if key not in w.menus:
        name = assembly.fresh("menu_")
        blocks = [offers.new_block(w, each, risk) for each in decision.offers]
        w.menus[key] = name, max((block.flags & memory.RISKY for block in blocks), default=0)
        assembly.pending.append(lambda: _write(w.for_procedure(call), name, offer, question, blocks))
    name, flags = w.menus[key]
    w.emit(f"{end} = {name}({end})")
    return flags


def _write(w: StepWriter, name: str, menu: ir.Offer, question: Block, blocks: list[Block]) -> None:
    call, decision = _call(menu), ir.menu_of(menu)
    word, options = _frame_word(w, menu), list(zip(decision.offers, blocks, strict=True))
    w.finds_frame = word
    start = w.assembly.fresh("a")
    w.ends = [w.function(name, [start], "int")]
    end = w.variable(start)
    haste, player = offers.Haste(w, decision.offers, end), w.locals[call.procedure.params[0]]
    for offer, block in options:
        with haste.listing(offer), blind_picks.mixed(w, offer, end, player):
            offers.list_options(w, offer, block, end, player)
    w.close(f"return {end}")
    for offer, block in options:
        w.finds_frame = word
        offers.word(w, block, question, decision, offer)
        w.begin(block)
        w.emit("M[FRAME] = fp")
        w.finds_frame = "M[FRAME]"
        offers.carry_out(w, offer, block, False)
        w.close(w.leave)
