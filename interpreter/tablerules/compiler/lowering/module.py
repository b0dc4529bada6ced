"""Compiles a checked ruleset to the module that kernel/rules.py declares."""

from __future__ import annotations

from array import array

from tablerules.compiler.analysis.copies import Copies
from tablerules.compiler.analysis.proofs import sure_decisions
from tablerules.compiler.analysis.traits import Traits
from tablerules.compiler.lowering import secrets, sights, values
from tablerules.compiler.lowering.assembly import Assembly
from tablerules.compiler.lowering.blocks import StepWriter, plain_procedure
from tablerules.compiler.lowering.display import write_display
from tablerules.compiler.lowering.layout import Layout, stable_hash
from tablerules.compiler.lowering.strategies import write_strategies
from tablerules.compiler.program import CompiledSnippet, Program
from tablerules.kernel import memory
from tablerules.kernel.intrinsics import LINE_WORDS
from tablerules.language import build, ir
from tablerules.language.checked_rules import CheckedRules, Scoring
from tablerules.language.geometry import AXES
from tablerules.language.model import RECKONING, Item, Ruleset
from tablerules.language.operations import Operation
from tablerules.language.switches import switched_off
from tablerules.language.types import INT, list_of

_SHEETS_KEPT = 256  # for each seat; a bot comes back to the same few positions in every sample


def compile_rules(checked: CheckedRules, counting: bool, tracing: bool = False, shortcuts: bool = True) -> Program:
    """Raises a Mistake if the rules are too large. `tracing` needs `counting`.

    Tests turn `shortcuts` off to get a reference, which offers every copy, tries every order of picks, and uses no
    proof and no memo.
    """
    assert checked.preparation is not None
    at = checked.supply.position
    traits = Traits([*checked.flow, *checked.preparation.steps])
    copies = Copies(checked, shortcuts)
    layout = Layout(checked, traits.streams, copies.ordered)
    assembly = Assembly(layout, copies, counting, shortcuts)
    if shortcuts and not checked.snippets:  # The proofs cost more than they could save in a scenario's few moves.
        assembly.sure_decisions = sure_decisions(checked, traits, assembly.reads)
    assembly.traced_lets = {} if tracing else None
    program = assembly.program

    flow, first = StepWriter(assembly, traits, at, is_flow=True), assembly.block(at)
    flow.begin(first)
    flow.steps(checked.flow, False)
    preparation = plain_procedure(assembly, traits, checked.preparation)
    assembly.function("prepare", ["seat"], "None").lines.append(f"{preparation}(seat)")
    for snippet in checked.snippets:  # named now, so that the rules that a scenario asks about count as reached
        if snippet.value is not None:
            values.function_name(assembly, snippet.value)
    sights.write(assembly)
    _write_scoring(assembly, checked.scoring)
    formulas = _number_formulas(assembly, checked, flow)
    tests = {key: test for key, test in checked.scoring.card_tests.items() if key[0] in checked.ruleset.told_kinds}
    program.card_tests, card_tests = list(tests), [values.function_name(assembly, test) for test in tests.values()]
    assembly.function("no_test", ["seat", "card"], "int").lines.append("return 0")
    assembly.function("no_block", [], "int").lines.append("return PAUSED")
    assembly.function("no_label", ["item"], "None")
    assembly.finish()
    strategies = write_strategies(assembly, formulas)
    assembly.finish()

    program.phase_entries = {
        name: flow.block_of(label).number for name, label in checked.phase_entries.items() if label.used
    }
    reckoning = program.phase_entries.pop(RECKONING, 0)
    program.constants = {"FIRST_BLOCK": first.number, "RECKONING_BLOCK": reckoning, **_constants(assembly, checked)}
    program.constants |= strategies
    tables = {
        "BLOCKS": [f"block_{block.number}" if block.is_written else "no_block" for block in assembly.blocks],
        "LABELS": [block.label for block in assembly.blocks],
        "FORMULAS": [*formulas, "total_of"],
        "CARD_TESTS": [*card_tests, "no_test"],
    }
    lines = [f"{name} = {value}" for name, value in program.constants.items()]
    lines += [*assembly.render(), *(f"{name} = ({', '.join(members)},)" for name, members in tables.items())]
    program.code = "\n".join(lines) + "\n"
    write_display(assembly, checked.displayed)
    program.tables = array("i", layout.tables).tobytes()
    program.constants["TABLES"] = layout.first_table
    program.words = layout.first_table + len(layout.tables) + LINE_WORDS  # A list may be read past its end.
    if counting:
        program.switched_off = switched_off(checked)
    steps = ir.walk(checked.flow, set())
    program.has_secret_choices = any(isinstance(step, ir.Decide) and step.secret for step in steps) or bool(
        checked.secret_blocks
    )
    program.places, program.starting_places = layout.places, layout.starting_places()
    program.idle_stores = {store for store in checked.ruleset.stores if not assembly.relevance.matters(store)}
    return program


def _number_formulas(assembly: Assembly, checked: CheckedRules, flow: StepWriter) -> list[str]:
    """The functions that the engine calls by number."""
    names: list[str] = []

    def number(function: ir.Function) -> int:
        names.append(values.function_name(assembly, function))
        return len(names) - 1

    for invariant in checked.invariants:
        number(invariant)
    program = assembly.program
    program.measures = [number(measure) for measure in checked.scoring.measures]
    program.groups = [number(group) for group in checked.scoring.groups]
    for snippet in checked.snippets:
        value, place = (None if function is None else number(function) for function in (snippet.value, snippet.place))
        entry = None if snippet.entry is None else flow.block_of(snippet.entry).number
        body = snippet.value.body if snippet.value else None
        rule_line = assembly.rule_line(body.position) if body else 0
        program.snippets.append(CompiledSnippet(body.type if body else None, value, place, entry, rule_line))
    return names


def _first_category(scoring: Scoring) -> int:
    return memory.SCORE_KEYS + max(len(scoring.ranks), 1) + (scoring.team is not None)


def _remembered_together(assembly: Assembly, categories: list[ir.Function]) -> ir.Function | None:
    """The list of a seat's points, if that gets a memo. Categories often read the same, so one check serves all."""
    if len(categories) < 2:
        return None
    me, at = ir.Local("me", categories[0].params[0].type), categories[0].body.position
    calls = [ir.Apply(each.body.type, at, each.body.secrecy, each, [build.var(me, at)]) for each in categories]
    function = ir.Function([me], build.op(Operation.LIST, list_of(INT, len(calls)), at, *calls))
    return function if assembly.memos.of(function, _SHEETS_KEPT) else None


def _write_scoring(assembly: Assembly, scoring: Scoring) -> None:
    def call(function: ir.Function, *args: str) -> str:
        return f"{values.function_name(assembly, function)}({', '.join(args)})"

    sheet = assembly.function("score_seat", ["seat", "row"], "None").lines
    total = assembly.function("total_of", ["seat"], "int").lines
    together, kept = _remembered_together(assembly, scoring.categories), assembly.fresh("v")
    for lines in (sheet, total):
        lines += ["total = 0", *([f"{kept} = {call(together, 'seat')}"] if together else [])]
    for place, category in enumerate(scoring.categories):
        rule_line, entry = assembly.rule_line(category.body.position), f"M[row + {_first_category(scoring) + place}]"
        points = f"M[{kept} + {place + 1}]" if together else call(category, "seat")
        sheet += [f"{entry} = {points}", f"total = checked(total + {entry}, {rule_line})"]
        total.append(f"total = checked(total + {points}, {rule_line})")
    total.append("return total")
    sheet.append("M[row + SCORE_TOTAL] = total")
    sheet.append(f"M[row + SCORE_OUT] = {call(scoring.out, 'seat', 'total') if scoring.out else 0}")
    for index, key in enumerate(
        [call(rank, "seat", "total") for rank in scoring.ranks] or ["total"], memory.SCORE_KEYS
    ):
        sheet.append(f"M[row + {index}] = 0 if M[row + SCORE_OUT] else {key}")
    team = assembly.function("named_team", ["seat"], "int").lines
    team.append(f"team = {call(scoring.team, 'seat') if scoring.team else 'seat'}")
    if scoring.team and scoring.team.body.type.sort == "component":
        team.append("team = NONE if team == NONE else M[ORIGINALS + team]")
    team.append("return team")
    rivals = assembly.function("score_rivals", ["row"], "None").lines
    rivals += [f"M[row + {index}] = {call(part, 'NONE')}" for index, part in enumerate(scoring.rivals)]
    assembly.finish()
    assembly.counting = False  # what only bots and reports use is no rule of the game
    standing = call(scoring.ranks[0], "seat", "total_of(seat)") if scoring.ranks else "total_of(seat)"
    estimate = call(scoring.estimate, "seat") if scoring.estimate else standing
    assembly.function("estimate_of", ["seat"], "int").lines.append(f"return {estimate}")


def _constants(assembly: Assembly, checked: CheckedRules) -> dict[str, int]:
    layout, ruleset, at = assembly.layout, assembly.ruleset, checked.supply.position
    items, keys = ruleset.items, max(len(checked.scoring.ranks), 1)
    score_words = _first_category(checked.scoring) + len(ruleset.categories)
    return {
        "MIN_SEATS": ruleset.min_players,
        "MAX_SEATS": ruleset.max_players,
        "COMPONENTS": len(items),
        "RESOURCES": len(ruleset.resources),
        "RANK_KEYS": keys,
        "SCORE_WORDS": score_words,
        "INVARIANT_COUNT": len(checked.invariants),
        "HAS_TEAMS": int(checked.scoring.team is not None),
        "PLAYS_FOR_POINTS": int(ruleset.plays_for_points),
        "HAS_MEMOS": int(assembly.memos.any_chosen),
        "HAS_IDLE": int(any(block.flags & memory.IDLE for block in assembly.blocks)),
        "HAS_ESTIMATE": int(checked.scoring.estimate is not None),
        **secrets.constants(layout),
        "POINTERS": layout.constant_list(assembly.copies.variables(layout.places.values())),
        "RULED_OUT": layout.ruled_out,
        "MET": layout.ruled_out + memory.RULED_WORDS,
        "LOCATIONS": layout.locations,
        "POOLS": layout.pools,
        "SUPPLY": layout.address(checked.supply, 0, 0),
        "LOOKS_AHEAD": int(assembly.looks_ahead),
        "RANDOM_ONLY": 0,
        "STORES_END": layout.stores_end,
        "STACK": layout.stack,
        "STACK_END": layout.log - 2 * LINE_WORDS,  # The stack is copied in whole pieces.
        "LOG": layout.log,
        "SAVES": layout.saves,
        "CHANGES": layout.changes,
        "WORK": layout.work,
        "SCORES": layout.scratch(ruleset.max_players * score_words + len(checked.scoring.rivals), at),
        "MOVED": layout.scratch(len(ruleset.resources) + 1, at),
        "MOVED_LIMITED": layout.scratch(len(ruleset.resources) + 1, at),
        "MARKS": layout.scratch(len(items) + 1, at),
        "SORT_KEYS": layout.scratch(len(items) + 16, at),
        "RANKS": layout.scratch(len(items) + 16, at),
        "HITS": layout.scratch(len(assembly.program.rule_lines), at),
        "BLANK_STATE": layout.table(layout.blank_state()[memory.STATE :]),
        "BLOCK_INFO": layout.table(
            fact for b in assembly.blocks for fact in (b.rule_line, b.flags, b.secrets, b.pointers)
        ),
        "ZONES": layout.constant_list(place.address for place in layout.zones()),
        "LIMITED": layout.constant_list(0 if each.supply is None else memory.MAX_INT for each in ruleset.resources),
        "NO_AMOUNT": layout.table([1, *[0] * len(ruleset.resources)]),
        "ORIGINALS": layout.constant_list(item.original for item in items),
        "CARD_KEYS": layout.constant_list(_card_keys(ruleset)),
        "NEIGHBOURS": layout.constant_list([layout.constant_list(item.neighbours) for item in items]),
        "BEYOND": layout.table(_straight_lines(ruleset)),
    }


def _card_keys(ruleset: Ruleset) -> list[int]:
    seen: dict[tuple[str, str], int] = {}
    keys = []
    for item in ruleset.items:
        name = item.kind, item.id or item.name
        seen[name] = seen.get(name, 0) + 1
        keys.append(stable_hash(f"{name[0]}/{name[1]}/{seen[name]}"))
    return keys


def _straight_lines(ruleset: Ruleset) -> list[int]:
    """For each space and direction, the next space. Opposite directions are side by side."""
    table = [0] * (len(ruleset.items) + 1) * memory.DIRECTIONS
    for kind in ruleset.kinds.values():
        spaces: dict[tuple[int, int], Item] = {item.place: item for item in kind.items if item.place}
        ways = [(da * sign, db * sign) for da, db in AXES.get(kind.shape, ()) for sign in (1, -1)]
        for (a, b), item in spaces.items():
            for way, (da, db) in enumerate(ways):
                if beyond := spaces.get((a + da, b + db)):
                    table[item.number * memory.DIRECTIONS + way] = beyond.number
    return table
