"""A script's moves, and its checks on what is on offer."""

from __future__ import annotations

from dataclasses import dataclass

from tablerules.engine.game import Game, Option
from tablerules.engine.inspection import refusals, unveiled
from tablerules.lab.scenarios.failures import Detail, Failures
from tablerules.lab.scenarios.option_names import OptionNames
from tablerules.language.check.nodes import one_or_many, pairs, scalars
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Mapping, Node, Scalar

_OPTIONS_SHOWN = 12


class Mover:
    """A *move* is an option's word, or `{if_asked: ...}`. A *run* is a list of moves, tried on a copy of the game."""

    def __init__(self, names: OptionNames, players: int, failures: Failures) -> None:
        self._names, self._players, self._failures = names, players, failures

    def make(self, game: Game, move: Node) -> None:
        word = self._wanted(game, move)
        if word is None:
            return
        if not (matches := self._meant(game, word) or self._meant_unseen(game, word)):
            self._fail_not_offered(game, word)
        elif self._is_one(word, matches):
            game.choose(matches[0])

    def check_allowed(self, game: Game, node: Node) -> None:
        for run in one_or_many(node):
            if (end := self._follow(game, run)) is not None and end.refused is not None:
                self._fail_not_offered(end.game, end.refused, *end.so_far)

    def check_refused(self, game: Game, node: Node) -> None:
        for run in one_or_many(node):
            if (end := self._follow(game, run)) is None:
                continue
            if end.refused is not None:
                for word in (end.refused, *(word for word in scalars(run) if word.position > end.refused.position)):
                    self._check_exists(end.game, word, is_next=word is end.refused)
            elif isinstance(run, Scalar):
                message = f"`{end.keys[0]}` is on offer to seat {game.player}, but should be refused"
                self._failures.check_failed(run.position, message, ("on offer", _listed(game.options())))
            else:
                message = "these moves can all be made in turn, but one of them should be refused"
                self._failures.check_failed(run.position, message, ("made", ", ".join(end.keys) or "no move"))

    def check_options(self, game: Game, key: Scalar, node: Node) -> None:
        listed, options = scalars(node), game.options()
        self.check_allowed(game, node)
        extra = [option for option in options if not any(self._names.covers(word.text, option) for word in listed)]
        if extra:
            expected = ", ".join(word.text for word in listed) or "no options"
            self._failures.differ(key.position, f"more is on offer: {_listed(extra)}", expected, _listed(options))

    def _follow(self, game: Game, run: Node) -> _End | None:
        """Goes as far as it can, but only looks at the last move. None after reporting a fault in the run itself."""
        end, moves, failed = _End(game.copy(), []), one_or_many(run) or [run], len(self._failures)
        for move in moves:
            if (word := self._wanted(end.game, move)) is not None:
                offered = [option for option in end.game.options() if self._names.covers(word.text, option)]
                if not offered:
                    end.refused = word
                    break
                matches = self._meant(end.game, word) or offered
                if move is not moves[-1] and self._is_one(word, matches):
                    end.game.choose(matches[0])
                end.keys.append(matches[0].key)
            if len(self._failures) > failed:
                return None
        return end

    def _wanted(self, game: Game, move: Node) -> Scalar | None:
        """The word for the option to take now. None if the move answers a question that is not being asked."""
        if isinstance(move, Scalar):
            return move
        answer = move.get("if_asked") if isinstance(move, Mapping) else None
        if isinstance(answer, Scalar):
            if any(self._names.covers(answer.text, option) for option in game.options()):
                return answer
            self._check_exists(game, answer, is_next=False)
        for question, word in pairs(answer):
            if isinstance(word, Scalar) and question.text.casefold() in _prompt(game).casefold():
                return word
            if not self._names.may_be_asked(question.text):
                message, hint = f"no question holds `{question.text}`", "copy some words from the question's `text`"
                self._failures.add(question.position, "unknown-option", message, hint)
        return None

    def _meant(self, game: Game, word: Scalar) -> list[Option]:
        options = game.options()
        by_key = [option for option in options if option.key == word.text]
        return by_key or [option for option in options if self._names.means(word.text, option)]

    def _meant_unseen(self, game: Game, word: Scalar) -> list[Option]:
        """A move may name what the player can't see, such as the card that a blind pick turns out to be."""
        pairs = zip(game.options(), unveiled(game), strict=True)
        return [option for option, truly in pairs if self._names.means(word.text, truly)][:1]

    def _is_one(self, word: Scalar, matches: list[Option]) -> bool:
        if len(matches) > 1:
            message = f"`{word.text}` could mean more than one option"
            self._failures.add(word.position, "ambiguous-name", message, f"write one of: {_listed(matches)}")
        return len(matches) == 1

    def _check_exists(self, game: Game, word: Scalar, *, is_next: bool) -> None:
        """A misspelt word is never on offer. Unless it `is_next`, this decision says nothing of what it might be."""
        refused = refusals(game)
        keys = [found.key for found in refused] + [option.key for option in game.options()]
        if any(self._names.covers(word.text, found) for found in refused):
            return
        if not self._names.exists(word.text, keys if is_next else [word.text], self._players):
            hint = suggest(word.text, [*keys, *self._names.known], "write the key of an action or an item")
            message = f"`{word.text}` names nothing in the game, so it could never be on offer"
            self._failures.add(word.position, "unknown-option", message, hint)

    def _fail_not_offered(self, game: Game, word: Scalar, *more: Detail) -> None:
        options = game.options()
        if game.player is None:
            hint = "check `do`, `stop_at` and the moves before this one; a step with `auto` or no option asks nothing"
            self._failures.add(
                word.position, "move-refused", f"`{word.text}` is not on offer: {whose_turn(game)}", hint, *more
            )
            return
        refused = refusals(game)
        reasons = [found for found in refused if self._names.covers(word.text, found)]
        details = [("because", f"{found.reason} ({found.position})") for found in reasons[:_OPTIONS_SHOWN]]
        if prompt := _prompt(game):
            details.append(("question", prompt))
        details.append(("on offer", _listed(options)))
        keys = [found.key for found in refused] + [option.key for option in options]
        if reasons:
            hint = "change the position or the rule"
        elif self._names.exists(word.text, keys, self._players):
            hint = "this decision does not list it; check the moves before, and the rule's `from`, `for` or `one_of`"
        else:
            hint = suggest(word.text, [*keys, *self._names.known], "write one of the keys on offer")
        message = f"`{word.text}` is not on offer to seat {game.player}"
        self._failures.add(word.position, "move-refused", message, hint, *more, *details)


@dataclass
class _End:
    """How far a run got: the keys of its moves that were on offer, and the word that then was not."""

    game: Game
    keys: list[str]
    refused: Scalar | None = None

    @property
    def so_far(self) -> list[Detail]:
        return [("after", ", ".join(self.keys))] if self.keys else []


def whose_turn(game: Game) -> str:
    if game.over:
        return "the game is over"
    return "play has stopped" if game.player is None else f"seat {game.player} is to decide"


def _prompt(game: Game) -> str:
    return str(game.view(game.player)["prompt"] or "") if game.player else ""


def _listed(options: list[Option]) -> str:
    keys = [option.key for option in options[:_OPTIONS_SHOWN]]
    more = f" and {len(options) - len(keys)} more" if len(options) > len(keys) else ""
    return (", ".join(keys) or "no options") + more
