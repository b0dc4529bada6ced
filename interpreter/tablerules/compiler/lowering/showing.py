"""Lowers the steps that tell some seats something: `reveal`, `point out`, and `seen_by` with `do`."""

from __future__ import annotations

from tablerules.compiler.lowering import readers, screens, texts, values
from tablerules.compiler.lowering.writer import Writer
from tablerules.language import build, ir
from tablerules.language.operations import Operation, Trait
from tablerules.language.types import BOOL, INT


def seat_set(w: Writer, who: ir.Expr) -> str:
    """Of a player, or a list of them."""
    return w.variable(f"{'seat_set' if who.type.item else 'seat_bit'}({values.value(w, who)})")


def tell_only(w: Writer, step: ir.Effect) -> None:
    w.emit(f"tell_only({seat_set(w, step.args[0])})")


def _begin(w: Writer, step: ir.Effect) -> tuple[str, str]:
    """Gives the player who shows, and the seats that are shown."""
    shower = values.atom(w, step.args[1])
    seats = seat_set(w, step.args[2]) if len(step.args) > 2 else w.variable(f"hearers({shower})")
    with w.nested("if M[LOOKING_AHEAD]:"):  # reading it stops a look-ahead that may not know it
        w.variable(values.value(w, step.args[0]))
    if lesson := w.layout.checked.findings.lessons.get(step):
        _teach(w, lesson, seats)
    return shower, seats


def _teach(w: Writer, lesson: ir.Each, seats: str) -> None:
    """For each card, rules out the items that would have given another value."""
    assert lesson.value is not None
    kind, at = lesson.local.type, lesson.position
    items = tuple(item.number for item in w.ruleset.kinds[kind.name].items if item.number == item.original)
    with w.nested("if keeps_marks():"), values.each(w, lesson.source) as card:
        w.locals[lesson.local] = card
        shown = w.variable(values.value(w, lesson.value))
        with values.each(w, build.const(lesson.source.type, items, at)) as other:
            w.locals[lesson.local] = other
            with w.nested(f"if {values.value(w, lesson.value)} != {shown}:"):
                w.emit(f"mark_as_not({card}, {other}, {seats})")


def _note_entry(w: Writer, tag: str, step: ir.Effect, shower: str, seats: str) -> None:
    w.emit(f"note({tag}, {seats if len(step.args) > 2 else 'NONE'}, hearers({shower}) | {seats})")
    w.emit(f"note(A_SEAT, {shower}, EVERYONE)")


def _note_place(w: Writer, what: ir.Expr) -> None:
    place = what.args[0] if isinstance(what, ir.Op) and what.operation is Operation.CONTENTS else what
    if isinstance(place, ir.Read) and not place.store.internal:
        with readers.witnessed(w):
            address = values.address(w, place)
        w.emit(f"note(A_PLACE, {address}, M[WITNESSES])")


def reveal(w: Writer, step: ir.Effect) -> None:
    what, (shower, seats) = step.args[0], _begin(w, step)
    if isinstance(what, ir.Read) and what.store.is_secret:
        w.emit(f"show_variable({values.address(w, what)}, {seats})")
    screens.show(w, what, seats)
    named = ir.root_of(what) if ir.has(what, Trait.WRAPS) else what
    if isinstance(named, ir.Var) and named.local in w.headers:
        w.emit(f"M[{w.headers[named.local][0]} + SEEN] |= {seats}")
    elif isinstance(named, ir.Var) and named.local in w.witnesses:
        w.emit(f"{w.witnesses[named.local]} |= {seats}")
    if readers.is_of_cards(what):
        w.emit(f"{'reveal_cards' if what.type.item else 'reveal_card'}({values.value(w, what)}, {seats})")
    with w.nested("if M[LOGGING]:"):
        _note_entry(w, "REVEALED", step, shower, seats)
        texts.log_piece(w, what, seats)
        _note_place(w, what)
        if isinstance(named, ir.Var) and what.type in (INT, BOOL):  # A bare "1" or "yes" says nothing without its name.
            w.assembly.program.texts.append((w.ruleset.words_for(named.local.name),))
            w.emit(f"note(A_NUMBER, {len(w.assembly.program.texts) - 1}, EVERYONE)")


def point_out(w: Writer, step: ir.Effect) -> None:
    fits, (shower, seats) = step.args[0], _begin(w, step)
    assert isinstance(fits, ir.Each)
    with w.nested("if M[LOGGING]:"):
        _note_entry(w, "POINTED_OUT", step, shower, seats)
        texts.log_piece(w, fits, seats)
        _note_place(w, fits.source)
