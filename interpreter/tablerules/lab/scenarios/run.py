"""Plays one scenario on the interpreter and checks its script."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from tablerules.engine.game import Game, Option
from tablerules.engine.inspection import broken_invariants, history, refusals, standing
from tablerules.engine.position_editor import PositionEditor
from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.option_names import OptionNames
from tablerules.lab.scenarios.read import Scenario, number
from tablerules.language.check.nodes import flag, pairs, scalars
from tablerules.language.check.snippets import Snippets
from tablerules.language.mistakes import Mistake
from tablerules.language.syntax import parse
from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.tree import Mapping, Node, Position, Scalar

_MOVES_SHOWN = 5
_OPTIONS_SHOWN = 12


@dataclass(frozen=True)
class Failure:
    """`details` are labelled lines, such as ("expected", "3")."""

    diagnostic: Diagnostic
    details: tuple[tuple[str, str], ...] = ()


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

    def __init__(self, scenario: Scenario, rules: Rules, handles: Handles, names: OptionNames) -> None:
        self.failures: list[Failure] = []
        self.last_moves: list[str] = []
        self._scenario, self._rules, self._handles, self._names = scenario, rules, handles, names
        self._players = scenario.number("players") or rules.players[0]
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
            if key.text not in ("move", "moves"):
                self._doing = key.position
                check: Callable[[Scalar, Node], None] = getattr(self, f"_check_{key.text}")
                check(key, node)
                continue
            for move in scalars(node):
                if self.failures:
                    return
                self._move(move)
            if self.failures:
                return
        if not self.failures:
            for left in self._editor.unused():
                message = f"the scripted `{left.text}` was never rolled or drawn"
                self._fail(left.position, "unused-script", message, "remove it, or play on until it is needed")

    # Moves and options

    def _move(self, move: Scalar) -> None:
        self._doing = move.position
        options = self._game.options()
        matches = [option for option in options if option.key == move.text]
        matches = matches or [option for option in options if self._names.means(move.text, option)]
        if not matches:
            self._fail_not_offered(move)
            return
        if len(matches) > 1:
            message = f"`{move.text}` could mean more than one option"
            self._fail(move.position, "ambiguous-name", message, f"write one of: {_listed(matches)}")
            return
        self._game.choose(matches[0])
        self._fail_in_rules(broken_invariants(self._game))

    def _check_allowed(self, key: Scalar, node: Node) -> None:
        for word in scalars(node):
            if not self._offered(word):
                self._fail_not_offered(word)

    def _check_refused(self, key: Scalar, node: Node) -> None:
        for word in scalars(node):
            if offered := self._offered(word):
                message = f"`{offered[0].key}` is on offer to seat {self._game.player}, but should be refused"
                self._fail_check(word.position, message, ("on offer", _listed(self._game.options())))
                continue
            refused = refusals(self._game)
            keys = [found.key for found in refused] + [option.key for option in self._game.options()]
            if not any(self._names.covers(word.text, found) for found in refused) and not self._names.exists(
                word.text, keys, self._players
            ):
                hint = suggest(word.text, [*keys, *self._names.known], "write the key of an action or an item")
                message = f"`{word.text}` names nothing in the game, so it could never be on offer"
                self._fail(word.position, "unknown-option", message, hint)

    def _check_options(self, key: Scalar, node: Node) -> None:
        listed = scalars(node)
        self._check_allowed(key, node)
        options = self._game.options()
        extra = [option for option in options if not any(self._names.covers(word.text, option) for word in listed)]
        if extra:
            expected = ", ".join(word.text for word in listed) or "no options"
            self._differ(key.position, f"more is on offer: {_listed(extra)}", expected, _listed(options))

    def _offered(self, word: Scalar) -> list[Option]:
        return [option for option in self._game.options() if self._names.covers(word.text, option)]

    def _fail_not_offered(self, word: Scalar) -> None:
        game = self._game
        options = game.options()
        if game.player is None:
            hint = "check `do`, `stop_at` and the moves before this one; a step with `auto` or no option asks nothing"
            self._fail(word.position, "move-refused", f"`{word.text}` is not on offer: {self._turn()}", hint)
            return
        refused = refusals(game)
        reasons = [found for found in refused if self._names.covers(word.text, found)]
        details = [("because", f"{found.reason} ({found.position})") for found in reasons[:_OPTIONS_SHOWN]]
        if prompt := game.view(game.player).get("prompt"):
            details.append(("question", str(prompt)))
        details.append(("on offer", _listed(options)))
        keys = [found.key for found in refused] + [option.key for option in options]
        if reasons:
            hint = "change the position or the rule"
        elif self._names.exists(word.text, keys, self._players):
            hint = "this decision does not list it; check the moves before, and the rule's `from`, `for` or `one_of`"
        else:
            hint = suggest(word.text, [*keys, *self._names.known], "write one of the keys on offer")
        message = f"`{word.text}` is not on offer to seat {game.player}"
        self._fail(word.position, "move-refused", message, hint, *details)

    # Values

    def _value(self, expression: Scalar) -> object:
        return self._editor.value(self._handles.expressions[expression.position])

    def _check_expect(self, key: Scalar, node: Node) -> None:
        for condition in scalars(node):
            actual = self._value(condition)
            if not isinstance(actual, bool):
                message = f"`{condition.text}` is not a condition: its value is {_shown(actual)}"
                self._fail(condition.position, "bad-scenario", message, "compare it, or write `expression: value`")
            elif not actual:
                sides = [f"`{side.text}` is {_shown(self._value(side))}" for side in _sides(condition)]
                self._differ(
                    condition.position, f"`{condition.text}` does not hold", "true", ", ".join(["false", *sides])
                )
        for expression, _ in pairs(node):
            actual = self._value(expression)
            expected = self._editor.value(self._handles.expected[expression.position])
            self._compare(expression.position, f"`{expression.text}`", expected, actual)

    def _check_scores(self, key: Scalar, node: Node) -> None:
        result = standing(self._game)
        for who, wanted in pairs(node):
            if who.text in result.rivals:
                name, sheet = who.text, result.rivals[who.text]
                total = sum(sheet.values())
            elif seat := self._seat(who, list(result.rivals)):
                name, sheet, total = f"seat {seat}", result.categories[seat], result.scores[seat]
            else:
                continue
            if isinstance(wanted, Scalar) and number(wanted) != total:
                parts = ", ".join(f"{category} {points}" for category, points in sheet.items())
                self._differ(wanted.position, f"the score of {name} differs", wanted.text, f"{total} ({parts})")
            if isinstance(wanted, Mapping):
                self._compare_sheet(name, wanted, {"total": total, **sheet})

    def _compare_sheet(self, name: str, wanted: Mapping, sheet: dict[str, int]) -> None:
        for category, points in wanted.pairs():
            if category.text not in sheet:
                hint = suggest(category.text, sheet, "name one of the categories under `scoring`")
                self._fail(category.position, "bad-scenario", f"{name} has no category `{category.text}`", hint)
            elif isinstance(points, Scalar):
                self._compare(category.position, f"`{category.text}` of {name}", number(points), sheet[category.text])

    def _check_winners(self, key: Scalar, node: Node) -> None:
        result = standing(self._game)
        expected, actual = sorted(number(seat) for seat in scalars(node)), sorted(result.winners)
        if expected != actual:
            scores = ", ".join(f"seat {seat} has {points}" for seat, points in result.scores.items())
            self._differ(key.position, "the winners differ", _shown(expected), f"{_shown(actual)} ({scores})")

    def _check_player(self, key: Scalar, node: Node) -> None:
        seat = number(scalars(node)[0])
        if self._game.player != seat:
            self._differ(node.position, f"seat {seat} is not deciding", f"seat {seat} is to decide", self._turn())

    def _check_over(self, key: Scalar, node: Node) -> None:
        if flag(node) != self._game.over:
            expected = "the game goes on" if self._game.over else "the game is over"
            self._differ(key.position, "`over` differs", expected, self._turn())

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
                    self._fail(leaf.position, "asserts-nothing", message, "put a component there with `given`")
                elif any(known != wanted for known in seen):
                    message = f"seat {seat} {'cannot' if wanted else 'can'} see `{leaf.text}`"
                    expected = f"sees {len(seen) if wanted else 0} of {len(seen)}"
                    hint = "check its `seen_by`; a card seen going into a hidden zone stays known until a shuffle"
                    details = ("expected", expected), ("actual", f"sees {sum(seen)} of {len(seen)}")
                    self._fail(leaf.position, "check-failed", message, hint, *details)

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
                    self._fail_check(leaf.position, message, ("log", " / ".join((found or log)[-5:]) or "empty"))

    _check_not_told = _check_told

    def _seat(self, who: Scalar, rivals: list[str]) -> int:
        """The seat that a key names, or 0 after reporting that it names none."""
        seats = {str(seat): seat for seat in range(1, self._players + 1)}
        if who.text not in seats:
            hint = suggest(who.text, rivals, f"write a seat's number, from 1 to {self._players}")
            self._fail(who.position, "bad-scenario", f"there is no seat `{who.text}`", hint)
        return seats.get(who.text, 0)

    # Failures

    def _turn(self) -> str:
        if self._game.over:
            return "the game is over"
        return "play has stopped" if self._game.player is None else f"seat {self._game.player} is to decide"

    def _compare(self, position: Position, what: str, expected: object, actual: object) -> None:
        if expected != actual:
            self._differ(position, f"{what} differs", _shown(expected), _shown(actual))

    def _differ(self, position: Position, message: str, expected: str, actual: str) -> None:
        self._fail_check(position, message, ("expected", expected), ("actual", actual))

    def _fail_check(self, position: Position, message: str, *details: tuple[str, str]) -> None:
        hint = "mend the rule, or the scenario if the rule changed on purpose"
        self._fail(position, "check-failed", message, hint, *details)

    def _fail(self, position: Position, code: str, message: str, hint: str, *details: tuple[str, str]) -> None:
        self.failures.append(Failure(Diagnostic(position, "error", code, message, hint), details))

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


def _listed(options: list[Option]) -> str:
    keys = [option.key for option in options[:_OPTIONS_SHOWN]]
    more = f" and {len(options) - len(keys)} more" if len(options) > len(keys) else ""
    return (", ".join(keys) or "no options") + more
