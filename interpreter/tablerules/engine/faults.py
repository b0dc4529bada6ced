"""Turns a fault in play into a diagnostic.

The kernel reports only three numbers: the fault's code, the rule line that was running, and one detail. This file finds
the place in the ruleset, and adds the words for what happened and what to do about it.
"""

from __future__ import annotations

from tablerules.compiler.program import Program
from tablerules.engine.journal import place_words
from tablerules.kernel import faults
from tablerules.kernel.intrinsics import Fault
from tablerules.language.limits import MAX_LINKS
from tablerules.language.types import PLACE
from tablerules.language.words import counted, in_words
from tablerules.source.diagnostics import Diagnostic

# By fault: its code, what happened, and what to do. `{detail}` is what the kernel reported.
_FAULTS = {
    faults.OVERFLOW: ("overflow", "a number grew past 2,147,483,647", "keep it smaller, with `min`"),
    faults.ZERO_DIVISION: ("division-by-zero", "this divides by zero", "test the divisor first"),
    faults.NONE_USED: ("none-used", "this is `none`", "test it with `!= none`, or add `otherwise`"),
    faults.BAD_INDEX: ("bad-index", "this list has no item {detail}", "items count from 1; test `count(...)` first"),
    faults.LIST_FULL: (
        "list-full",
        "this list has room for only {detail} items",
        "keep it in a variable of type `list of 1000 ...`, or give a range constant ends",
    ),
    faults.ZONE_FULL: ("zone-full", "{detail} is full", "test `count(...)` first, or raise its `capacity`"),
    faults.NO_FUEL: (
        "endless-loop",
        "the rules ran on and on without reaching a decision",
        "make sure that the loop, or the search for a legal move, can end",
    ),
    faults.NOBODY_DECIDES: (
        "endless-loop",
        "the phase `{detail}` went round and round, and no player had a decision to make",
        "if everyone can be left with no move, end it then: `until_all: pass`; else make sure that it can end",
    ),
    faults.TOO_DEEP: (
        "too-deep",
        "procedures, actions and triggers ran more than {detail} deep",
        "give the one that sets itself off a condition that ends the chain",
    ),
    faults.DEAD_END: ("dead-end", "play can't go on: {reason}", "add an `otherwise`, or test this earlier with `when`"),
    faults.NOT_RUNNING: ("not-running", "the phase `{detail}` is not running", "test `during({detail})` first"),
    faults.NO_TURN: (
        "not-running",
        "no turn is running",
        "use `end turn` only under `turns`; `stop` leaves other steps",
    ),
    faults.BAD_SEAT: ("bad-index", "this game has no seat {detail}", "test `count(players)` first"),
    faults.TOO_MANY_WAYS: ("list-full", "this cost has more than {detail} alternatives", "pay it in parts"),
    faults.TOO_MANY_MIXES: (
        "list-full",
        "this combines an `any` that has too many alternatives to list with a factor or with other alternatives",
        "pay each part in a step of its own",
    ),
    faults.LOOK_AHEAD_TOO_DEEP: (
        "endless-loop",
        "the look-ahead went through {detail} decisions without finishing the turn",
        "limit the repeated choice with `up_to`, or set `look_ahead: false` on the phase",
    ),
    faults.TOO_MANY_TRIES: (
        "endless-loop",
        "the look-ahead tried too many ways through this choice",
        "rule out hopeless picks with `where` or `when`, or ask for fewer",
    ),
    faults.TOO_MANY_TRAILS: (
        "endless-loop",
        "this network has too many trails to try them all, since it is full of loops",
        "give `longest_trail` only the places or links that count, such as one player's; for the size of a group, "
        "use `groups` or `region`",
    ),
    faults.LOG_FULL: ("endless-loop", "too much happened between two decisions", "make sure that the loop can end"),
    faults.NO_FACES: ("dead-end", "there is nothing to roll from", "test that the list is not empty"),
    faults.BAD_SCRIPT: ("bad-script", "the scenario's next roll is not one that this can give", "correct its `rolls`"),
    faults.BROKEN_INVARIANT: (
        "broken-invariant",
        "the invariant `{detail}` does not hold",
        "mend the rule that broke it, or the invariant",
    ),
    faults.NEGATIVE_LENGTH: ("bad-value", "a link's length can't be {detail}", "keep it from 0 up, with `max`"),
    faults.TOO_MANY_LINKS: ("list-full", f"this network has more than {MAX_LINKS:,} links", "narrow it with `where`"),
    faults.PLACE_TAKEN: ("zone-full", "a component already lies at {detail}", "pick one of the `open_places`"),
    faults.PLACE_TOO_FAR: ("bad-index", "this place is too far out", "keep within {detail} of 0"),
    faults.TOO_MANY_OPTIONS: ("list-full", "this decision has too many options", "split it into several picks"),
}


def explain(program: Program, fault: Fault, players: int, seed: int) -> Diagnostic:
    code, message, help = _FAULTS[fault.code]
    rule_line, ruleset = program.rule_lines[fault.rule_line], program.ruleset
    position, detail = rule_line.position, str(fault.detail)
    if fault.code == faults.ZONE_FULL:
        detail = place_words(program, fault.detail)
    elif fault.code == faults.PLACE_TAKEN:
        detail = in_words(ruleset, PLACE, fault.detail)
    elif fault.code == faults.NOT_RUNNING:
        detail = ruleset.phases[fault.detail - 1].name
    elif fault.code == faults.NOBODY_DECIDES:
        detail, position = ruleset.phases[fault.detail - 1].name, ruleset.phases[fault.detail - 1].position
    elif fault.code == faults.BROKEN_INVARIANT:
        detail, position = list(ruleset.invariants.items())[fault.detail]
    message = message.format(detail=detail, reason=rule_line.text)
    game = f"{counted(players, 'player')}, seed {seed}"
    return Diagnostic(position, "error", code, f"{message} ({game})", help.format(detail=detail))
