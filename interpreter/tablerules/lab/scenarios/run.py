"""Plays one scenario on the interpreter and checks its script.

The position is set up first, and then the script's moves and checks are taken in order. After a check fails, the rest
are still made as far as the next move, so that one run shows all that is wrong with a position.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from tablerules.engine.causes import Tracer
from tablerules.engine.game import Game
from tablerules.engine.inspection import broken_invariants, history, standing
from tablerules.engine.journal import listing
from tablerules.engine.position_editor import PositionEditor
from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.failures import Detail, Failure, Failures, cause_details
from tablerules.lab.scenarios.moves import Mover, whose_turn
from tablerules.lab.scenarios.option_names import OptionNames
from tablerules.lab.scenarios.read import MOVES, Scenario, number
from tablerules.language.check.nodes import flag, one_or_many, pairs, scalars
from tablerules.language.check.snippets import Snippets
from tablerules.language.mistakes import Mistake
from tablerules.language.syntax import parse
from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.tree import Mapping, Node, Position, Scalar

_MOVES_SHOWN = 5


@dataclass
class Handles:
    """A scenario's expressions and steps, as registered for compiling. Leaves are looked up by position."""

    given: list[int] = field(default_factory=list)
    steps: int | None = None
    expressions: dict[Position, int] = field(default_factory=dict)
    expected: dict[Position, int] = field(default_factory=dict)


def register(scenario: Scenario, snippets: Snippets) -> Handles:
    handles = Handles([snippets.assignment(place, value) for place, value in scenario.pairs("given")])
    if (steps := scenario.keys.get("do")) is not None:
        handles.steps = snippets.steps(steps)
    for key, node in scenario.script:
        leaves = []
        if key.text == "expect":
            leaves = [leaf for condition in scalars(node) for leaf in (condition, *_sides(condition))]
            for expression, value in pairs(node):
                handle = handles.expressions[expression.position] = snippets.expression(expression)
                handles.expected[expression.position] = snippets.expected(handle, value)
        elif key.text in ("sees", "cannot_see"):
            leaves = [leaf for _, listed in pairs(node) for leaf in scalars(listed)]
        for leaf in leaves:
            handles.expressions[leaf.position] = snippets.expression(leaf)
    return handles


def _sides(condition: Scalar) -> list[Scalar]:
    """The sides of a comparison that are worth showing when it fails: those that look something up."""
    try:
        whole = parse(condition, "expression")
    except Mistake:
        return []  # The checker reports it.
    if whole.kind not in ("binary", "membership") or whole.words[0] in ("and", "or"):
        return []
    return [
        Scalar(condition.text[side.start : side.end], condition.at(side.start, side.end - side.start))
        for side in whole.parts
        if side.kind in ("member", "call", "index")
    ]


class ScriptRun:
    """One playing of a scenario. After a failed check it goes on up to the next move, to show all that is wrong."""

    def __init__(
        self, scenario: Scenario, rules: Rules, handles: Handles, names: OptionNames, tracer: Tracer | None = None
    ) -> None:
        self.failures = Failures()
        self.has_wrong_value = False
        self.last_moves: list[str] = []
        self._scenario, self._rules, self._handles, self._tracer = scenario, rules, handles, tracer
        self._players = scenario.number("players") or rules.players[0]
        self._mover = Mover(names, self._players, self.failures)
        self._doing = scenario.position
        self._editor: PositionEditor
        self._game: Game

    def run(self) -> None:
        try:
            self._start()
            self._follow_script()
        except RulesetError as error:
            self._fail_in_rules(error.diagnostics)
        if self.failures and hasattr(self, "_game"):
            turns = history(self._game)[1:]
            self.last_moves = [f"seat {turn.seat}: {_both(turn.key, turn.label)}" for turn in turns[-_MOVES_SHOWN:]]

    def _start(self) -> None:
        scenario = self._scenario
        seat, seed, setup = scenario.number("seat"), scenario.number("seed"), scenario.scalar("setup")
        seed = 1 if seed is None else seed
        self._editor = editor = PositionEditor(
            self._rules, self._players, seed, seat or 1, setup is None or flag(setup)
        )
        for handle in self._handles.given:
            editor.assign(handle)
        editor.script(scenario.scalars("rolls"), scenario.scalars("draws"))
        if self._handles.steps is None:
            self._game = editor.start(scenario.scalar("start"), seat, scenario.scalar("stop_at"))
        else:
            self._game = editor.run(self._handles.steps, scenario.scalar("stop_at"), scenario.scalar("start"))
        self._fail_in_rules(broken_invariants(self._game))

    def _follow_script(self) -> None:
        for key, node in self._scenario.script:
            if key.text not in MOVES:
                self._doing = key.position
                check: Callable[[Scalar, Node], None] = getattr(self, f"_check_{key.text}")
                check(key, node)
                continue
            for move in [Mapping(key.position, {key.text: node})] if key.text == "if_asked" else one_or_many(node):
                if self.failures:
                    return
                self._doing = move.position
                self._mover.make(self._game, move)
                self._fail_in_rules(broken_invariants(self._game))
            if self.failures:
                return
        if not self.failures:
            self._check_all_used()

    def _check_all_used(self) -> None:
        """Draws are made in order, so one that can't be made holds up the rest."""
        rolls, draws = self._editor.unused()
        places = self._editor.strayed(draws[0]) if draws else []
        for left in rolls + draws[: 1 if places else None]:
            message, help = f"the scripted `{left.text}` was never rolled or drawn", "play on until it is needed"
            if places and left is draws[0]:
                message += f": it is in {listing(places)}"
                help = "see that it lies in the zone that is drawn from: `given` can move it from where `setup` put it"
            self.failures.add(left.position, "unused-script", message, f"remove it, or {help}")

    # Options

    def _check_allowed(self, key: Scalar, node: Node) -> None:
        self._mover.check_allowed(self._game, node)

    def _check_refused(self, key: Scalar, node: Node) -> None:
        self._mover.check_refused(self._game, node)

    def _check_options(self, key: Scalar, node: Node) -> None:
        self._mover.check_options(self._game, key, node)

    # Values

    def _value(self, expression: Scalar) -> object:
        return self._editor.value(self._handles.expressions[expression.position])

    def _check_expect(self, key: Scalar, node: Node) -> None:
        for condition in scalars(node):
            actual = self._value(condition)
            if not isinstance(actual, bool):
                message = f"`{condition.text}` is not a condition: its value is {_shown(actual)}"
                self.failures.add(
                    condition.position, "bad-scenario", message, "compare it, or write `expression: value`"
                )
            elif not actual:
                sides = [f"`{side.text}` is {_shown(self._value(side))}" for side in _sides(condition)]
                self.failures.differ(
                    condition.position,
                    f"`{condition.text}` does not hold",
                    "true",
                    ", ".join(["false", *sides]),
                    *self._causes(partial(self._value, condition)),
                )
        for expression, _ in pairs(node):
            actual = self._value(expression)
            expected = self._editor.value(self._handles.expected[expression.position])
            causes = self._causes(partial(self._value, expression)) if expected != actual else []
            self._compare(expression.position, f"`{expression.text}`", expected, actual, *causes)

    def _check_scores(self, key: Scalar, node: Node) -> None:
        result = standing(self._game)
        for who, wanted in pairs(node):
            if who.text in result.rivals:
                seat, name, sheet = 0, who.text, result.rivals[who.text]
                total = sum(sheet.values())
            elif seat := self._seat(who, list(result.rivals)):
                name, sheet, total = f"seat {seat}", result.categories[seat], result.scores[seat]
            else:
                continue
            if isinstance(wanted, Scalar) and number(wanted) != total:
                parts = ", ".join(f"{category} {points}" for category, points in sheet.items())
                self.failures.differ(
                    wanted.position,
                    f"the score of {name} differs",
                    wanted.text,
                    f"{total} ({parts})",
                    *self._causes_of_score(seat),
                )
            if isinstance(wanted, Mapping):
                self._compare_sheet(seat, name, wanted, {"total": total, **sheet})

    def _compare_sheet(self, seat: int, name: str, wanted: Mapping, sheet: dict[str, int]) -> None:
        for category, points in wanted.pairs():
            if category.text not in sheet:
                hint = suggest(category.text, sheet, "name one of the categories under `scoring`")
                self.failures.add(category.position, "bad-scenario", f"{name} has no category `{category.text}`", hint)
            elif isinstance(points, Scalar) and number(points) != sheet[category.text]:
                causes = self._causes_of_score(seat, None if category.text == "total" else category.text)
                self._compare(
                    category.position, f"`{category.text}` of {name}", number(points), sheet[category.text], *causes
                )

    def _check_winners(self, key: Scalar, node: Node) -> None:
        result = standing(self._game)
        expected, actual = sorted(number(seat) for seat in scalars(node)), sorted(result.winners)
        if expected != actual:
            scores = ", ".join(f"seat {seat} has {points}" for seat, points in result.scores.items())
            self.failures.differ(key.position, "the winners differ", _shown(expected), f"{_shown(actual)} ({scores})")

    def _check_player(self, key: Scalar, node: Node) -> None:
        seat = number(scalars(node)[0])
        if self._game.player != seat:
            self.failures.differ(
                node.position, f"seat {seat} is not deciding", f"seat {seat} is to decide", whose_turn(self._game)
            )

    def _check_over(self, key: Scalar, node: Node) -> None:
        if flag(node) != self._game.over:
            expected = "the game goes on" if self._game.over else "the game is over"
            self.failures.differ(key.position, "`over` differs", expected, whose_turn(self._game))

    def _check_capped(self, key: Scalar, node: Node) -> None:
        result = self._game.result
        self._compare(key.position, "`capped`", flag(node), result is not None and result.capped)

    def _check_sees(self, key: Scalar, node: Node) -> None:
        wanted = key.text == "sees"
        for who, listed in pairs(node):
            seat = self._seat(who, [])
            for leaf in scalars(listed) if seat else ():
                seen = self._editor.sees(seat, self._handles.expressions[leaf.position])
                if not seen:
                    message = f"`{leaf.text}` is empty, so this check asserts nothing"
                    self.failures.add(leaf.position, "asserts-nothing", message, "put a component there with `given`")
                elif any(known != wanted for known in seen):
                    message = f"seat {seat} {'cannot' if wanted else 'can'} see `{leaf.text}`"
                    expected = f"sees {len(seen) if wanted else 0} of {len(seen)}"
                    hint = "check its `seen_by`; a card seen going into a hidden zone stays known until a shuffle"
                    details = ("expected", expected), ("actual", f"sees {sum(seen)} of {len(seen)}")
                    self.failures.add(leaf.position, "check-failed", message, hint, *details)

    _check_cannot_see = _check_sees

    def _check_told(self, key: Scalar, node: Node) -> None:
        wanted = key.text == "told"
        for who, listed in pairs(node):
            seat = self._seat(who, [])
            for leaf in scalars(listed) if seat else ():
                log = self._game.log(seat)
                found = [line for line in log if leaf.text in line]
                if bool(found) != wanted:
                    message = f"the log of seat {seat} {'lacks' if wanted else 'has'} `{leaf.text}`"
                    self.failures.check_failed(
                        leaf.position, message, ("log", " / ".join((found or log)[-5:]) or "empty")
                    )

    _check_not_told = _check_told

    def _seat(self, who: Scalar, rivals: list[str]) -> int:
        """The seat that a key names, or 0 after reporting that it names none."""
        seats = {str(seat): seat for seat in range(1, self._players + 1)}
        if who.text not in seats:
            hint = suggest(who.text, rivals, f"write a seat's number, from 1 to {self._players}")
            self.failures.add(who.position, "bad-scenario", f"there is no seat `{who.text}`", hint)
        return seats.get(who.text, 0)

    # Failures

    def _compare(self, position: Position, what: str, expected: object, actual: object, *details: Detail) -> None:
        if expected != actual:
            self.failures.differ(position, f"{what} differs", _shown(expected), _shown(actual), *details)

    def _causes(self, work_out: Callable[[], object], category: str | None = None) -> list[Detail]:
        """The rule lines behind a wrong value, if they are being traced."""
        self.has_wrong_value = True
        return list(cause_details(self._tracer.causes(work_out, category), self._tracer)) if self._tracer else []

    def _causes_of_score(self, seat: int, category: str | None = None) -> list[Detail]:
        return self._causes(partial(self._editor.score, seat), category) if seat else []

    def _fail_in_rules(self, diagnostics: list[Diagnostic] | tuple[Diagnostic, ...]) -> None:
        """These may point into the rules, so say how far the scenario had got."""
        for found in diagnostics:
            own = (found.position.file, found.position.line) in self._scenario.lines
            self.failures.append(Failure(found, () if own else (("reached from", str(self._doing)),)))


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_shown(item) for item in value)}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _both(key: str | None, label: str | None) -> str:
    return f"{key}" if (key or "").lower() == (label or "").lower() else f"{key} ({label})"
