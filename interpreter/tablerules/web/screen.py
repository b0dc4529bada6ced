"""The game on the table, and what of it the page may show.

The page draws only a `Scene`, and a scene is made from one seat's view. That is how secrets stay on the server.
"""

from __future__ import annotations

import re
import secrets
from dataclasses import dataclass, field, replace

from tablerules.compiler.program import Program
from tablerules.engine.concerns import Concern, concerns, picks_so_far
from tablerules.engine.displaying import Displayer
from tablerules.engine.game import Game, Option, Result
from tablerules.engine.inspection import Refusal, history, standing
from tablerules.engine.reasons import refusals_in_words, why_it_ended
from tablerules.engine.records.replay import Replay
from tablerules.engine.rules import Rules, program_of
from tablerules.language.model import Ruleset
from tablerules.play.layout import Layout, lay_out
from tablerules.play.match import Match
from tablerules.play.table import View, knowledge
from tablerules.source.diagnostics import Diagnostic, RulesetError

_MOST_OFFERED = 20  # With more cards than this on offer, long piles are spread out.
_SEED = re.compile(r", seed \d+")


def without_seed(error: RulesetError) -> list[Diagnostic]:
    return [replace(found, message=_SEED.sub("", found.message)) for found in error.diagnostics]


def _position(game: Game, seat: int | None) -> list[object] | None:
    """What a pick that is only a step towards a move leaves as it was."""
    try:
        view = game.view(seat)
    except RulesetError:  # `scene` meets the same fault, and shows it.
        return None
    return [view[key] for key in ("player", "round", "phase", "supply", "table", "seats", "components")]


@dataclass(frozen=True)
class Scene:
    ruleset: Ruleset
    seats: tuple[str, ...]
    view: View
    layout: Layout
    ticket: str = ""  # A click carries it back, so that one made on an earlier position does nothing.
    options: list[tuple[Option, Concern]] = field(default_factory=list)
    picked: list[Concern] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    scores: Result | None = None
    ending: list[str] = field(default_factory=list)  # Why it ended as it did.
    awaited: int | None = None  # The seat that is to take the screen.
    faults: list[Diagnostic] = field(default_factory=list)
    imagined: list[Diagnostic] = field(default_factory=list)  # Faults that bots met only in thinking ahead.
    reviewing: bool = False
    read: int = 0  # How many lines of the log came before this seat's last move.


@dataclass
class Review:
    """The positions of a game so far, for stepping through."""

    positions: list[Game]
    seat: int | None
    step: int = 0


class Screen:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.ruleset = program_of(match.rules).ruleset
        self.seat = match.humans[0] if len(match.humans) == 1 else None  # Who is at the screen.
        self.review: Review | None = None
        self.faults: list[Diagnostic] = []
        self.ticket = ""
        self._secrets = False  # Whether the humans' views have ever differed.
        self._read: dict[int | None, int] = {}
        self._pending: dict[int, list[Concern]] = {}  # By the moves made: the picks that the table does not show yet.
        self._moved()

    @property
    def over(self) -> bool:
        return self.match.game.over

    @property
    def waits_for_bot(self) -> bool:
        return self.match.waits_for_bot and not self.faults

    @property
    def moves_shown(self) -> int:
        return len(history(self.review.positions[self.review.step] if self.review else self.match.game)) - 1

    def choose(self, ticket: str, index: int) -> None:
        """A click on an option."""
        game = self.match.game
        if ticket == self.ticket and self._decides and 0 <= index < len(game.options()):
            self._read[self.seat] = len(game.log(self.seat))
            seat, made = self.seat, len(self.match.record.moves)
            before = _position(game, seat)
            concern = concerns(game, Displayer(game, self.seat))[index]
            self.make(game.options()[index].key)
            if len(self.match.record.moves) == made + 1 and _position(self.match.game, seat) == before:
                self._pending[made + 1] = self._pending.get(made, []) + [concern] * bool(concern.value)

    def make(self, key: str) -> None:
        try:
            self.match.choose(next(option for option in self.match.game.options() if option.key == key))
        except RulesetError as error:
            self.fail(error)
        else:
            self._pending.pop(len(self.match.record.moves), None)
            self._moved()

    def fail(self, error: RulesetError) -> None:
        self.faults = without_seed(error)

    def undo(self) -> bool:
        """Whether it went back past a draw, a roll or a reveal."""
        undo = self.match.undo()
        self._moved()
        return undo is not None and undo.peeked

    def take_seat(self, ticket: str) -> None:
        if ticket == self.ticket and self._awaited:
            self.seat = self._awaited

    def _moved(self) -> None:
        self.ticket, self.faults, self.review = secrets.token_hex(4), [], None
        game, humans = self.match.game, self.match.humans
        if len(humans) < 2:
            return
        try:
            first, *others = (knowledge(game.view(seat)) for seat in humans)
            self._secrets = self._secrets or any(other != first for other in others)
        except RulesetError:
            self._secrets = True  # `scene` meets the same fault, and shows it.
        if game.player in humans and game.player != self.seat:
            self.seat = None if self._secrets else game.player

    @property
    def _awaited(self) -> int | None:
        player = self.match.game.player
        return player if player in self.match.humans and player != self.seat else None

    @property
    def _decides(self) -> bool:
        return self.review is None and self.seat is not None and self.seat == self.match.game.player

    def positions(self) -> list[Game]:
        """For a review. While the game goes on, not even the number of the others' unseen moves may show."""
        seat, kept, lines = self.seat, [], -1
        last = len(self.match.record.moves)
        for made, game in enumerate(Replay(self.match.record.copy(), self.match.rules).positions()):
            before, lines = lines, len(game.log(seat))
            if self.over or lines != before or game.player == seat or made == last:
                kept.append(game.copy())
        return kept

    def look_as(self, seat: int | None) -> None:
        """Once the game is over, a review may take any seat."""
        if self.review is not None and self.over and (seat is None or 1 <= seat <= len(self.match.seats)):
            self.review.seat = seat

    def scene(self, edited: Rules | None = None) -> Scene:
        """If the `edited` rules differ from the game's only in their layout, that is the one used."""
        program = program_of(edited if edited and edited.digest == self.match.rules.digest else self.match.rules)
        try:
            return self._scene(program)
        except RulesetError as error:  # The words of an option, or the scoring, have run into a fault.
            self.fail(error)
            return replace(self._seen(self.match.game, None, program), faults=self.faults)

    def _scene(self, program: Program) -> Scene:
        if review := self.review:
            game = review.positions[review.step]
            read = len(review.positions[review.step - 1].log(review.seat)) if review.step else 0
            return replace(self._seen(game, review.seat, program), scores=self._scores(game), reviewing=True, read=read)
        return replace(
            self._seen(self.match.game, self.seat, program, decides=self._decides),
            ticket=self.ticket,
            scores=self._scores(self.match.game),
            awaited=self._awaited,
            faults=self.faults,
            imagined=without_seed(RulesetError(self.match.imagined[:1])),
            read=self._read.get(self.seat, 0),
        )

    def _seen(self, game: Game, seat: int | None, program: Program, *, decides: bool = False) -> Scene:
        view, displayer = game.view(seat), Displayer(game, seat, program)
        options = list(zip(game.options(), concerns(game, displayer), strict=True)) if decides else []
        cards = {one.item for _, one in options if one.item and not program.ruleset.item(one.item).place}
        return Scene(
            program.ruleset,
            self.match.seats,
            view,
            lay_out(displayer, view, everything=len(cards) > _MOST_OFFERED),
            options=options,
            picked=self._picked(game, displayer) if decides else [],
            refusals=refusals_in_words(game, displayer) if decides else [],
            ending=[] if self.faults else why_it_ended(game, displayer),
        )

    def _picked(self, game: Game, displayer: Displayer) -> list[Concern]:
        """The earlier picks of a move that is under way, and then those of the present run."""
        run = picks_so_far(game, displayer)
        earlier = self._pending.get(len(self.match.record.moves), [])
        return [*earlier[: max(len(earlier) - len(run), 0)], *run]

    def _scores(self, game: Game) -> Result | None:
        """Points may come from hidden cards, so a game that has any keeps its score to the end."""
        if game.over:
            return game.result
        if not self.over and any(store.seen_by != "everyone" and not store.internal for store in self.ruleset.stores):
            return None
        try:
            return standing(game)
        except RulesetError:  # Scoring need only make sense at the end.
            return None
