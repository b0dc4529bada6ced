"""Lowers the steps that change the state without pausing."""

from __future__ import annotations

from collections.abc import Callable

from tablerules.compiler.lowering import screens, secrets, showing, sights, texts, values
from tablerules.compiler.lowering.layout import stable_hash
from tablerules.compiler.lowering.writer import Writer
from tablerules.kernel import memory
from tablerules.language import build, ir
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import Aspect

Lowering = Callable[[Writer, ir.Effect], None]


def effect(w: Writer, step: ir.Effect) -> None:
    w.rule_line(step.position)  # numbered before those of its operands
    MUTATIONS[step.mutation](w, step)
    sights.after(w, step)


def _call(form: str) -> Lowering:
    """One line of code, in which `{0}` is the first operand."""

    def lower(w: Writer, step: ir.Effect) -> None:
        w.emit(form.format(*(values.value(w, arg) for arg in step.args), rule_line=w.rule_line(step.position)))

    return lower


def _move(w: Writer, step: ir.Effect) -> None:
    several = step.args[0].type.sort == "list"
    sought, whole = step in w.layout.checked.findings.sought, step.args[0]
    if (
        isinstance(whole, ir.Op)
        and whole.operation is Operation.CONTENTS
        and not sought
        and build.scalar(step.args[2]) == 0
    ):
        source, room = values.atom(w, whole), w.buffer(whole.type, step.position)
        w.emit(f"move_contents({source}, {values.value(w, step.args[1])}, {room}, {w.rule_line(step.position)})")
        return
    what = values.snapshot(w, step.args[0]) if several else values.value(w, step.args[0])
    zone, front = (values.value(w, arg) for arg in step.args[1:])
    if not step.args[1].type.sight[Aspect.CONTENTS]:
        secrets.lay_face_up(w, whole)
    if sought and not several:
        what = w.atom(what)
        with w.nested("if M[TRACKING]:"):
            w.emit(f"seek({what})")
    function = ("gather" if sought else "move_all") if several else "move"
    w.emit(f"{function}({what}, {zone}, {front}, {w.rule_line(step.position)})")


def _append(w: Writer, step: ir.Effect) -> None:
    (whole, item), rule_line = step.args, w.rule_line(step.position)
    assert isinstance(whole, ir.Var)
    w.emit(f"push({values.value(w, whole)}, {values.value(w, item)}, {whole.local.type.bound}, {rule_line})")
    secrets.keep_secret(w, whole.local, memory.BY_PLACE if secrets.faces_of(w, item) == memory.BY_PLACE else 0)


def _address(w: Writer, target: ir.Expr) -> str:
    """Of something that takes several words, or lies inside such a thing."""
    if isinstance(target, ir.Var):
        return w.locals[target.local]
    if isinstance(target, ir.Read):
        return values.address(w, target)
    assert isinstance(target, ir.Op)
    whole, index = _address(w, target.args[0]), values.value(w, target.args[1])
    if target.operation is Operation.ITEM:
        return f"item_at({whole}, {index}, {w.rule_line(target.position)})"
    return f"{whole} + {index}"


def store(w: Writer, target: ir.Expr, value: str, at: ir.Step, faces: int = 0) -> None:
    """Writes the value. A secret variable becomes secret again, and keeps the faces that it was rolled from."""
    root = ir.root_of(target)
    secret = None
    if isinstance(root, ir.Read) and root.store.is_secret:  # worked out first, since the write may change it
        address = w.variable(values.address(w, root))
        secret = address, sights.audience(w, root, address)
    if target.type.is_block:
        type = target.local.type if isinstance(target, ir.Var) else target.type
        w.copy(_address(w, target), value, type, at.position)
    elif isinstance(target, ir.Var):
        w.emit(f"{w.locals[target.local]} = {value}")
    else:
        value = f"max({value}, 0)" if isinstance(target, ir.Op) and target.operation is Operation.PART else value
        w.emit(f"M[{_address(w, target)}] = {value}")
    if isinstance(root, ir.Var):
        secrets.keep_secret(w, root.local, faces)
    elif isinstance(root, ir.Read) and root.store.internal:
        w.faces[root.store] = faces
    if secret is not None and isinstance(root, ir.Read):
        w.emit(f"M[{secret[0]} + SEEN] = {secret[1]}")
        w.emit(f"M[{secret[0]} + FACES] = {0 if root.store in w.layout.checked.findings.blurred else faces}")
    sights.after(w, at)


def roll(w: Writer, step: ir.Roll) -> None:
    if step.faces.type.sort == "amount":
        store(w, step.target, screens.take_at_random(w, step), step)
        return
    rule_line, faces, player = w.rule_line(step.position), values.atom(w, step.faces), values.atom(w, step.player)
    stream, counters = stable_hash(step.stream), w.layout.counters[step.stream]
    one = f"roll({faces}, {stream}, {counters}, {player}, {w.assembly.tag(step.faces.type.element)}, {rule_line})"
    type = step.target.local.type if isinstance(step.target, ir.Var) else step.target.type
    if step.times is None:
        result = w.variable(one)
    else:
        result = w.buffer(type, step.position)
        w.emit(f"M[{result}] = 0")
        with w.nested(f"for {w.assembly.fresh('v')} in range({values.value(w, step.times)}):"):
            w.emit(f"push({result}, {one}, {type.bound}, {rule_line})")
    store(w, step.target, result, step, int(faces) if build.block(step.faces) is not None else 0)
    with w.nested("if M[LOGGING]:"):
        root = ir.root_of(step.target)
        w.emit(f"note(ROLLED, {player}, hearers({player}))")
        is_secret = isinstance(root, ir.Read) and root.store.is_secret
        seats = f"M[{values.address(w, root)} + SEEN]" if isinstance(root, ir.Read) and is_secret else "EVERYONE"
        if isinstance(root, ir.Read) and root.index and root.store.on_component:
            seats += f" & knowers({values.value(w, root.index)})"
        texts.log_value(w, type, result, seats)
        if isinstance(root, ir.Read) and not root.store.per_player and not root.store.is_secret:
            known = f"knowers({values.value(w, root.index)})" if root.index and root.store.on_component else "EVERYONE"
            w.emit(f"note(A_PLACE, {values.address(w, root)}, {known})")


def say(w: Writer, step: ir.Say) -> None:
    w.assembly.program.texts.append(texts.pieces(step.text))
    with w.nested("if M[LOGGING]:"):
        player = values.atom(w, step.player)
        w.emit(f"note(SAID, {len(w.assembly.program.texts) - 1}, hearers({player}))")
        texts.log_values(w, step.text)


MUTATIONS: dict[Mutation, Lowering] = {
    Mutation.MOVE: _move,
    Mutation.DRAW: _call("draw({0}, {1}, {2}, {3}, {rule_line})"),
    Mutation.PUT_AWAY: _call("lift({0})"),
    Mutation.SHUFFLE: _call("shuffle({0}, {rule_line})"),
    Mutation.REVEAL: showing.reveal,
    Mutation.POINT_OUT: showing.point_out,
    Mutation.TELL_ONLY: showing.tell_only,
    Mutation.TELL_AS_BEFORE: _call("M[DEAF] = {0}"),
    Mutation.LOSE_TRACK: _call("lose_track({0})"),
    Mutation.TRANSFER: screens.transfer,
    Mutation.ADJUST_SUPPLY: _call("adjust_supply({0}, {1})"),
    Mutation.APPEND: _append,
    Mutation.TAKE_OUT: _call("take_out({0}, {1})"),
    Mutation.ENTER_PHASE: _call("enter_phase({0})"),
    Mutation.BACK_IN_PHASE: _call("M[PHASE] = {0}"),
    Mutation.CAP_GAME: _call("M[STATUS] = CAPPED"),
    Mutation.ALL_CHOOSE: _call("all_choose()"),
    Mutation.HAS_CHOSEN: _call("has_chosen({0})"),
    Mutation.SET_ASIDE: _call("keep_apart({0})"),
    Mutation.SWAP_OWN: _call("swap_own({0})"),
    Mutation.BRING_BACK: _call("bring_back()"),
}
