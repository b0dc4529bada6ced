"""All that the checker hands to the compiler: the flow and the formulas in the core (ir.py), and what it has found."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.language.ir import (
    Call,
    Decide,
    Each,
    Effect,
    Expr,
    Function,
    Label,
    Local,
    Offer,
    Procedure,
    Read,
    Step,
)
from tablerules.language.model import Phase, Ruleset, Store
from tablerules.language.types import Aspect, Pointing
from tablerules.source.tree import Position


@dataclass(eq=False)
class Scoring:
    """Each function takes `me`; `out` and `ranks` also take the total."""

    categories: list[Function] = field(default_factory=list)
    out: Function | None = None
    ranks: list[Function] = field(default_factory=list)
    team: Function | None = None
    rivals: list[Function] = field(default_factory=list)
    estimate: Function | None = None
    measures: list[Function] = field(default_factory=list)
    groups: list[Function] = field(default_factory=list)
    conditions: list[Function] = field(default_factory=list)  # those of all the strategies
    card_tests: dict[tuple[str, str], Function] = field(default_factory=dict)  # by kind and name; they take a card too


class Preference(NamedTuple):
    word: str
    position: Position
    meanings: list[tuple[Offer, int | None]]  # with the value that the offer's item must have, if it must have one
    condition: Function | None


class Strategy(NamedTuple):
    text: str
    prefer: list[Preference]
    avoid: list[Preference]
    otherwise: str  # a bot's name


@dataclass(eq=False)
class Snippet:
    """A piece of a scenario: a `value`, the `place` of a zone or variable, or steps at `entry`."""

    value: Function | None = None
    place: Function | None = None
    entry: Label | None = None


class Readers(NamedTuple):
    """Who is sure to know a value that depends on a secret, whenever it is worked out."""

    everyone: bool
    players: tuple[Local, ...]
    seats: frozenset[int]
    told: bool  # all who are told of the steps under a `seen_by`
    pointing: Pointing
    named: bool  # cards that are meant by their faces, so that to name them says nothing of where they lie
    inferred: bool  # the checker does not know of some of its secrets


@dataclass
class Findings:
    """What the taint analysis in `secrecy` tells the compiler."""

    readers: dict[Expr, Readers] = field(default_factory=dict)  # of names, and of values that the log may show
    inferred: set[Local] = field(default_factory=set)  # secret, though the checker took them to be public
    blurred: set[Local | Store] = field(default_factory=set)  # even where their values came from is a secret
    known: dict[Decide | Call, set[Local]] = field(default_factory=dict)  # the locals that everyone knows there
    sought: set[Effect] = field(default_factory=set)  # moves of cards from places that others can't follow
    lessons: dict[Effect, Each] = field(default_factory=dict)  # what a step shows of each of some cards
    veiled: set[Effect] = field(default_factory=set)  # transfers whose amounts depend on a secret
    blind: dict[Offer, bool] = field(default_factory=dict)  # picks from unseen hands; and whether all know from which
    unnamed: set[Offer] = field(default_factory=set)  # those whose list of items would tell the chooser a secret


@dataclass(eq=False)
class CheckedRules:
    """A whole checked ruleset."""

    ruleset: Ruleset
    holdings: Store
    supply: Store
    starting_places: dict[int, Read] = field(default_factory=dict)  # by component
    preparation: Procedure | None = None  # gives variables and resources their first values
    flow: list[Step] = field(default_factory=list)
    secret_blocks: list[list[Step]] = field(default_factory=list)  # the steps of each `together`
    set_aside: dict[Store, list[Phase]] = field(default_factory=dict)  # what those may change, and in which phases
    always_apart: set[Store] = field(default_factory=set)  # of those, the ones that every revision keeps apart
    open_steps: set[Step] = field(default_factory=set)  # those that are meant to give away what they hang on
    sights: dict[tuple[Store, Aspect], Function] = field(default_factory=dict)  # the players who see it, by its owner
    findings: Findings = field(default_factory=Findings)
    scoring: Scoring = field(default_factory=Scoring)
    invariants: list[Function] = field(default_factory=list)
    strategies: dict[str, Strategy] = field(default_factory=dict)
    phase_entries: dict[str, Label] = field(default_factory=dict)
    snippets: list[Snippet] = field(default_factory=list)
    displayed: list[Function] = field(default_factory=list)  # by the number of a Formula of the display

    def formulas_of_play(self) -> list[Function]:
        """Those that bear on the game though no step uses them: the scoring, and the rules of who sees what."""
        scoring = self.scoring
        judging = [*scoring.categories, *scoring.ranks, *scoring.rivals, scoring.out, scoring.team]
        return [*filter(None, judging), *dict.fromkeys(self.sights.values())]
