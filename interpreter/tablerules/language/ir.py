"""The checked rules: a small typed core that all of the language is rewritten into, with every name resolved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from tablerules.language.model import Item, Phase, Store
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.types import Secrecy, Type
from tablerules.source.tree import Position


@dataclass(eq=False)
class Local:
    name: str
    type: Type
    secrecy: Secrecy = Secrecy.PUBLIC
    mutable: bool = False
    filled_later: bool = False  # by a decision or a roll, after its `Let`
    kept: bool = False  # bound by a step, so it may be older than the look-ahead that reads it
    used: bool = False
    by_place: bool = True  # if it holds secret components, they are secret only for lying in a hidden zone
    keeper: Local | None = None  # the `me` of the step that bound it, whose secret it is if it comes to hold one
    by_name: bool = False  # it holds only the names of items, each of which stands for any copy
    item: Item | None = None  # for `this`: the item that it is, or is a copy of
    amount: Expr | None = None  # for the amount of a payment: what it was worked out from
    announced: bool = False  # its value is told to everyone, whatever it was worked out from
    secret_by_list: bool = False  # for the item of a `choose`: the answer is secret only if the list is


# ---- Expressions


@dataclass(eq=False)
class Expr:
    type: Type
    position: Position
    secrecy: Secrecy


@dataclass(eq=False)
class Const(Expr):
    """A number; or the items of a list; or an amount's count of each resource."""

    value: int | tuple[int, ...]
    by_setting: bool = False  # it is a setting's value, or was worked out from one
    origins: tuple[tuple[Position, str, str], ...] = ()  # the definitions and settings folded in: place, kind, name
    by_name: bool = False  # its components were written as the names of items


@dataclass(eq=False)
class Var(Expr):
    local: Local


@dataclass(eq=False)
class Read(Expr):
    """A variable's value, or a zone."""

    store: Store
    owner: Expr | None
    index: Expr | None


@dataclass(eq=False)
class Op(Expr):
    """An operator or built-in function; compiler/lowering/operations.py lowers each."""

    operation: Operation
    args: list[Expr]

    def __post_init__(self) -> None:
        assert self.operation.signature.accepts(len(self.args)), self.operation


@dataclass(eq=False)
class Each(Expr):
    """The list of `value` for each `local` in `source` where `where` holds. If `flat`, the values are lists, joined."""

    local: Local
    source: Expr
    where: Expr | None
    value: Expr | None  # None: the item itself
    flat: bool = False


@dataclass(eq=False)
class Ranked(Expr):
    local: Local
    source: Expr
    key: Expr
    keep: Literal["ascending", "descending", "most", "least"]


@dataclass(eq=False)
class Network(Expr):
    """Places and the ways between them. As a value it is its `source`.

    Each `local` in `source` is a link between the places that `leads` lists; or, given `step`, it is a place, and each
    `step` in `leads` is another that it leads to.
    """

    local: Local
    source: Expr
    leads: Expr
    step: Local | None
    length: Expr
    stops: Expr  # the places that no way passes through


@dataclass(eq=False)
class Switch(Expr):
    """The case with the greatest key up to the subject's value, or else the first. Keys are in order."""

    subject: Expr
    cases: dict[int, Expr]
    dense: bool = True  # there is a key for each value that the subject can have


@dataclass(eq=False)
class Counted(Expr):
    """A value whose use counts towards coverage."""

    value: Expr
    kind: str
    text: str


@dataclass(eq=False)
class Function:
    params: list[Local]  # the first is `me`
    body: Expr


@dataclass(eq=False)
class Apply(Expr):
    function: Function
    args: list[Expr]


def has(expr: Expr, trait: Trait) -> bool:
    """Whether this is an operation with the trait."""
    return isinstance(expr, Op) and expr.operation.has(trait)


def children(expr: Expr) -> list[Expr]:
    match expr:
        case Op() | Apply():
            return expr.args
        case Const() | Var():
            return []
        case Read():
            return [part for part in (expr.owner, expr.index) if part]
        case Each():
            return [part for part in (expr.source, expr.where, expr.value) if part]
        case Ranked():
            return [expr.source, expr.key]
        case Network():
            return [expr.source, expr.leads, expr.length, expr.stops]
        case Switch():
            return [expr.subject, *(case for case in expr.cases.values() if not isinstance(case, Const))]
        case Counted():
            return [expr.value]
    return []


def parts(values: Iterable[Expr], deep: bool = False) -> Iterator[Expr]:
    """These expressions and all their parts, each once. If `deep`, so too the definitions that they use."""
    pending, seen = [*values], set[Expr]()
    while pending:
        if (part := pending.pop()) not in seen:
            seen.add(part)
            yield part
            pending += children(part)
            if deep and isinstance(part, Apply):
                pending.append(part.function.body)


Template = list[str | Expr]


# ---- Steps


@dataclass(eq=False)
class Step:
    position: Position


@dataclass(eq=False)
class Mark(Step):
    """A point that counts towards coverage."""

    kind: str
    text: str


@dataclass(eq=False)
class Let(Step):
    """Binds `local` for the rest of the enclosing list of steps."""

    local: Local
    value: Expr


@dataclass(eq=False)
class Set(Step):
    target: Expr  # a Var, a Read, or an item of a list in one
    value: Expr


@dataclass(eq=False)
class Effect(Step):
    """A change that the kernel makes; compiler/lowering/effects.py lowers each."""

    mutation: Mutation
    args: list[Expr]

    def __post_init__(self) -> None:
        assert self.mutation.signature.accepts(len(self.args)), self.mutation


@dataclass(eq=False)
class Roll(Step):
    target: Expr
    faces: Expr
    times: Expr | None
    stream: str
    player: Expr


@dataclass(eq=False)
class Say(Step):
    text: Template
    player: Expr


@dataclass(eq=False)
class Guard:
    """A condition, with the words for why its failure refuses a move."""

    condition: Expr
    reason: str
    position: Position


@dataclass(eq=False)
class Require(Step):
    guard: Guard
    written: bool = True  # False if the checker added it
    pays: bool = False  # it only makes sure of the payment that follows
    sure: bool = False  # that payment is of all that there is, so it can't fail


@dataclass(eq=False)
class Group(Step):
    steps: list[Step]


@dataclass(eq=False)
class If(Step):
    condition: Expr
    then: list[Step]
    otherwise: list[Step]


@dataclass(eq=False)
class For(Step):
    local: Local
    source: Expr
    steps: list[Step]


@dataclass(eq=False)
class While(Step):
    condition: Expr
    steps: list[Step]


@dataclass(eq=False)
class Procedure:
    params: list[Local]  # the first is `me`
    steps: list[Step] = field(default_factory=list)


@dataclass(eq=False)
class Call(Step):
    procedure: Procedure
    args: list[Expr]
    for_anyone: bool = False  # a trigger that runs as its owner, whoever set it off


@dataclass(eq=False)
class Offer:
    """One option, or one for each `local` in `source`. `subject` completes its key."""

    position: Position
    key: str
    label: Template
    steps: list[Step]
    guards: list[Guard] = field(default_factory=list)
    local: Local | None = None
    source: Expr | None = None
    subject: Expr | None = None
    price: Expr | None = None
    declines: bool = False
    shows: bool = False  # its item is about to be laid face up, and so may be named to everyone
    menu: Store | None = None  # It stands for the offers of the procedure that it calls first (lowering/menus.py).


@dataclass(eq=False)
class Picks:
    """Marks a decision as one of a run, whose first offer picks one more item."""

    chosen: Local
    made: Expr  # how many have been picked
    spare: Expr  # how many more there were to pick from than must be picked


@dataclass(eq=False)
class Decide(Step):
    player: Expr
    prompt: Template
    offers: list[Offer]
    otherwise: list[Step] | None = None
    auto: bool = False
    secret: bool = False
    sure: bool = False  # an earlier step has made sure that there is an option
    unlogged: bool = False  # what follows says what was picked
    silent: bool = False  # no player's decision: the interpreter's own test of whether its one offer can be finished
    picks: Picks | None = None


@dataclass(eq=False)
class Guarded(Step):
    """Runs `otherwise` if a step fails in the real game, after the look-ahead stopped."""

    steps: list[Step]
    otherwise: list[Step]
    passes_on: bool = False  # `otherwise` only tidies up, and fails in its turn


@dataclass(eq=False)
class Attempt(Step):
    """The reach of a look-ahead: a turn, or a phase's steps."""

    steps: list[Step]
    look_ahead: bool = True


@dataclass(eq=False)
class Label(Step):
    """A place in the flow. Only those that are `used` cost anything."""

    used: bool = False


@dataclass(eq=False)
class Turn(Step):
    """Steps that `end turn` leaves."""

    steps: list[Step]


@dataclass(eq=False)
class Jump(Step):
    """`goto` moves within the flow; `leave` gets there from anywhere inside `phase`."""

    how: Literal["goto", "leave", "return", "end_turn", "end_game", "halt"]
    label: Label | None = None
    phase: Phase | None = None


def root_of(target: Expr) -> Expr:
    """The local or variable that a step's target is, or is a part of."""
    while isinstance(target, Op):
        target = target.args[0]
    return target


def menu_of(offer: Offer) -> Decide:
    """The decision whose offers a menu stands for."""
    call = offer.steps[0]
    assert isinstance(call, Call) and isinstance(call.procedure.steps[0], Decide)
    return call.procedure.steps[0]


_WITH_BRANCHES = {
    Group,
    For,
    While,
    Attempt,
    Turn,
    If,
    Guarded,
    Decide,
}  # Most steps have none, and this is quick to test.


def branches(step: Step) -> list[list[Step]]:
    """The lists of steps directly inside a step."""
    if type(step) not in _WITH_BRANCHES:
        return []
    match step:
        case Group() | For() | While() | Attempt() | Turn():
            return [step.steps]
        case If():
            return [step.then, step.otherwise]
        case Guarded():
            return [step.steps, step.otherwise]
        case Decide():
            return [*(offer.steps for offer in step.offers), step.otherwise or []]
    return []


def walk(steps: list[Step], seen: set[Procedure] | None = None) -> Iterator[Step]:
    """Every step within these; given `seen`, also those of the procedures that they call, each once."""
    pending = list(reversed(steps))
    while pending:
        step = pending.pop()
        yield step
        for branch in reversed(branches(step)):
            pending.extend(reversed(branch))
        if seen is not None and isinstance(step, Call) and step.procedure not in seen:
            seen.add(step.procedure)
            pending.extend(reversed(step.procedure.steps))
