"""Code that only a screen runs. It is kept apart from the rules' code, so bots neither run it nor wait for it."""

from __future__ import annotations

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.assembly import Assembly, Block
from tablerules.compiler.lowering.frames import FrameWriter
from tablerules.compiler.lowering.writer import Writer
from tablerules.language import ir
from tablerules.language.operations import Operation
from tablerules.language.types import Secrecy, Type


def write_display(assembly: Assembly, displayed: list[ir.Function]) -> None:
    """Comes after all else, so that the rules' own code and addresses are as they would be without it."""
    program, assembly.functions = assembly.program, assembly.for_screen
    program.displayed = [values.function_name(assembly, function) for function in displayed]
    assembly.finish()
    program.screen_code = "\n".join(assembly.render()) + "\n"


def _begin(w: FrameWriter, name: str, params: list[str]) -> str:
    w.ends, w.loose = [w.function(name, params, "int")], False
    w.assembly.for_screen.append(w.assembly.functions.pop())
    return name


def picks_so_far(w: FrameWriter, block: Block, step: ir.Decide) -> tuple[str, Type] | None:
    """For a run of picks from a list: a function that gives those already made, and their type."""
    if step.picks is None or step.picks.chosen.type.sort != "list" or step.picks.chosen.secrecy == Secrecy.HIDDEN:
        return None
    name = _begin(w, f"picked_{block.number}", [])
    w.emit(f"return {w.locals[step.picks.chosen]}")
    return name, step.picks.chosen.type.element


def unpaid_cost(w: FrameWriter, block: Block, step: ir.Decide, offer: ir.Offer) -> str:
    """The name of a function that gives the cost for which a guard refuses an option, or 0 if it is not for a cost."""
    guards = [guard for guard in offer.guards if _tests_a_cost(w, guard.condition)]
    if not guards:
        return ""
    name = _begin(w, f"unpaid_{block.number}", ["item", "rule_line"])
    if offer.local is not None:
        w.locals[offer.local] = "item"
    player = values.atom(w, step.player)
    for guard in guards:
        with w.nested(f"if rule_line == {w.rule_line(guard.position, guard.reason)}:"):
            _return_cost(w, guard.condition, player)
    w.emit("return 0")
    return name


def _tests_a_cost(w: Writer, test: ir.Expr) -> bool:
    match test:
        case ir.Apply():
            return _tests_a_cost(w, test.function.body)
        case ir.Counted():
            return _tests_a_cost(w, test.value)
        case ir.Op(operation=Operation.AND):
            return any(_tests_a_cost(w, part) for part in test.args)
        case ir.Op(operation=Operation.COVERS, args=[ir.Read(store=store), _]):
            return store is w.layout.checked.holdings
    return False


def _return_cost(w: Writer, test: ir.Expr, player: str) -> None:
    match test:
        case ir.Apply() if _tests_a_cost(w, test):
            _return_cost(w, values.in_place(w, test), player)
        case ir.Counted():
            _return_cost(w, test.value, player)
        case ir.Op(operation=Operation.AND):
            for part in test.args:
                _return_cost(w, part, player)
        case ir.Op(operation=Operation.COVERS, args=[ir.Read(owner=ir.Expr() as payer), cost]) if _tests_a_cost(
            w, test
        ):
            with w.nested(f"if not {values.value(w, test)}:"):
                w.emit(f"return {values.value(w, cost)} if {values.value(w, payer)} == {player} else 0")
        case _:
            with w.nested(f"if not {values.value(w, test)}:"):
                w.emit("return 0")


def names_of(offer: ir.Offer) -> tuple[str, ...]:
    """What a layout may call an offer: its action, the name of its pick, and the stores that it picks from."""
    names, pending = [offer.key, offer.local.name if offer.local else ""], [offer.source] if offer.source else []
    while pending:
        part = pending.pop()
        names += [part.store.name] if isinstance(part, ir.Read) else []
        pending += [part.source] if isinstance(part, ir.Each) else ir.children(part)
    return tuple(filter(None, names))
