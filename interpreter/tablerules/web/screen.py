"""The game on the table, and what of it one screen may show.

A page draws only a `Scene`, and a scene is made from one seat's view. That is how secrets stay on the server. When
several people share the screen and they know different things, it shows an onlooker's view between their turns, until
the next of them takes their seat.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tablerules.compiler.program import Program
from tablerules.engine.concerns import Concern, Offer, offers_by_question, picks_so_far, questions_now
from tablerules.engine.displaying import Displayer
from tablerules.engine.game import Game, Result
from tablerules.engine.inspection import Refusal, history, standing
from tablerules.engine.reasons import refusals_in_words, why_it_ended
from tablerules.engine.records.replay import Replay
from tablerules.engine.rules import Rules, program_of
from tablerules.language.model import Ruleset
from tablerules.play.layout import Layout, lay_out
from tablerules.play.match import Match
from tablerules.play.moves import Move, Moves, position
from tablerules.play.news import Preview, mark_changes, preview
from tablerules.play.table import View, knowledge
from tablerules.reports.hints import Hint
from tablerules.source.diagnostics import Diagnostic, RulesetError

# What the seats are called until their players are given names. No two start with the same letter.
USUAL_NAMES = ("Otter", "Fox", "Hare", "Wren", "Lynx", "Deer", "Seal", "Badger", "Newt", "Moth", "Elk", "Jay")

_MOST_OFFERED = 20  # With more cards than this on offer, long piles are spread out.
_SEED = re.compile(r", seed \d+")


def without_seed(error: RulesetError) -> list[Diagnostic]:
    return [replace(found, message=_SEED.sub("", found.message)) for found in error.diagnostics]


def _layout(game: Game, seat: int | None, program: Program, spread: bool) -> Layout:
    return lay_out(Displayer(game, seat, program), game.view(seat), everything=spread)


@dataclass(frozen=True)
class Scene:
    program: Program
    seats: tuple[str, ...]  # Who plays each: a person, or which bot.
    view: View
    layout: Layout
    names: dict[int, str] = field(default_factory=dict)
    ticket: str = ""  # Only if this screen is being asked. A click carries it back.
    moves: list[Move] = field(default_factory=list)
    preview: Callable[[Move], Preview] = lambda move: Preview()
    offers: dict[int, list[Offer]] = field(default_factory=dict)  # What each question in the rules might offer.
    offers_now: list[Offer] = field(default_factory=list)  # What the present one might.
    picked: list[Concern] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    scores: Result | None = None
    ending: list[str] = field(default_factory=list)  # Why it ended as it did.
    awaited: int | None = None  # The seat that is to take the screen.
    faults: list[Diagnostic] = field(default_factory=list)
    imagined: list[Diagnostic] = field(default_factory=list)  # Faults that bots met only in thinking ahead.
    hint: Hint | None = None  # For the seat that is being asked.
    reviewing: bool = False
    read: int = 0  # How many lines of the log came before this seat's last move.

    @property
    def ruleset(self) -> Ruleset:
        return self.program.ruleset


@dataclass
class Review:
    """The positions of a game so far, for stepping through."""

    positions: list[Game]
    seat: int | None
    step: int = 0


class Screen:
    """With a `seat`, it is that player's alone, or an onlooker's if that is 0. Otherwise all the people share it."""

    def __init__(self, match: Match, seat: int | None = None) -> None:
        self.match = match
        self.ruleset = program_of(match.rules).ruleset
        self.is_shared = seat is None and len(match.humans) > 1
        if seat is None and len(match.humans) == 1:
            seat = match.humans[0]
        self.seat = seat or None  # Who is at the screen.
        self.names: dict[int, str] = {}  # A seat that has none goes by its usual name.
        self.review: Review | None = None
        self._faults: dict[str, list[Diagnostic]] = {}  # By the ticket of the decision at which the rules failed.
        self._secrets = False  # Whether the humans' views have ever differed.
        self._read: dict[int | None, int] = {}
        self._last_seen: dict[int | None, Game] = {}  # For each seat, the game just before its last move.
        self._pending: dict[int, list[Concern]] = {}  # By the moves made: the picks that the table does not show yet.
        self._latest: tuple[tuple[str, int | None], Scene] | None = None  # With its ticket and its seat.
        self._moved()

    @property
    def ticket(self) -> str:
        return self.match.ticket

    @property
    def faults(self) -> list[Diagnostic]:
        return self._faults.get(self.ticket, [])

    @property
    def over(self) -> bool:
        return self.match.game.over

    @property
    def waits_for_bot(self) -> bool:
        return self.match.waits_for_bot and not self.faults

    @property
    def moves_shown(self) -> int:
        return len(history(self.review.positions[self.review.step] if self.review else self.match.game)) - 1

    def choose(self, ticket: str, number: int) -> None:
        """Makes one of the scene's moves, unless the scene was of an earlier decision."""
        if ticket != self.ticket or not self.decides:
            return
        moves = (self._current() or self.scene()).moves
        if not 0 <= number < len(moves):
            return
        seat, before = self.seat, self.match.game.copy()
        self._read[seat] = len(before.log(seat))
        for option, concern in zip(moves[number].options, moves[number].concerns, strict=True):
            made = len(self.match.record.moves)
            if option.key not in (offered.key for offered in self.match.game.options()):
                break  # A secret has made the next question differ from the one that was foreseen.
            self.make(option.key)
            if len(self.match.record.moves) == made:
                break
            if position(self.match.game, seat) != position(before, seat):
                self._last_seen[seat] = before
                break
            self._pending[made + 1] = [*self._pending.get(made, []), *([concern] if concern.value else [])]
            if history(self.match.game)[-1].revealed:
                break

    def make(self, key: str) -> None:
        try:
            self.match.choose(next(option for option in self.match.game.options() if option.key == key))
        except RulesetError as error:
            self.fail(error)
        else:
            self._pending.pop(len(self.match.record.moves), None)
            self._moved()

    def fail(self, error: RulesetError) -> None:
        self._faults = {self.ticket: without_seed(error)}

    def undo(self) -> bool:
        """Whether it went back past a draw, a roll or a reveal."""
        undo = self.match.undo()
        self._last_seen.clear()
        self._moved()
        return undo is not None and undo.peeked

    def take_seat(self, ticket: str) -> None:
        if ticket == self.ticket and self._awaited:
            self.seat = self._awaited

    def _moved(self) -> None:
        self.review = None
        game, humans = self.match.game, self.match.humans
        if not self.is_shared:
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
        return player if self.is_shared and player in self.match.humans and player != self.seat else None

    @property
    def decides(self) -> bool:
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
            scene = self._reviewed(self.review, program) if self.review else self._live(program)
        except RulesetError as error:  # The words of an option, or the scoring, have run into a fault.
            self.fail(error)
            scene = replace(self._seen(self.match.game, None, program, None), faults=self.faults)
        usual = dict(enumerate(USUAL_NAMES[: len(self.match.seats)], 1))
        return replace(scene, names={seat: self.names.get(seat) or name for seat, name in usual.items()})

    def _reviewed(self, review: Review, program: Program) -> Scene:
        game, before = review.positions[review.step], review.positions[review.step - 1] if review.step else None
        scene, read = self._seen(game, review.seat, program, before), len(before.log(review.seat)) if before else 0
        return replace(scene, scores=self._scores(game), reviewing=True, read=read)

    def _current(self) -> Scene | None:
        """The scene that was last made, if it is still true. A close-up or a menu need not lay the table out again."""
        return self._latest[1] if self._latest and self._latest[0] == (self.ticket, self.seat) else None

    def _live(self, program: Program) -> Scene:
        game, scene = self.match.game, self._current()
        if scene is None or scene.program is not program:
            before = self._last_seen.get(self.seat)
            scene = self._deciding(program, before) if self.decides else self._seen(game, self.seat, program, before)
            scene = replace(scene, scores=self._scores(game))
            self._latest = (self.ticket, self.seat), scene
        return replace(
            scene,
            ticket=self.ticket if self.decides or self._awaited else "",
            awaited=self._awaited,
            faults=self.faults,
            imagined=without_seed(RulesetError(self.match.imagined[:1])),
            read=self._read.get(self.seat, 0),
        )

    def _seen(self, game: Game, seat: int | None, program: Program, before: Game | None, spread: bool = False) -> Scene:
        """What has changed since the game was as in `before` is marked. With `spread`, long piles are shown in full."""
        layout = _layout(game, seat, program, spread)
        if before is not None:
            mark_changes(_layout(before, seat, program, spread), layout)
        ending = why_it_ended(game, Displayer(game, seat, program)) if game.over and not self.faults else []
        return Scene(program, self.match.seats, game.view(seat), layout, ending=ending)

    def _deciding(self, program: Program, before: Game | None) -> Scene:
        game, seat = self.match.game, self.seat
        displayer = Displayer(game, seat, program)
        picked = self._picked(game, displayer)
        moves, offers = Moves(game, displayer, picked), offers_by_question(program)
        cards = {move.concerns[0].item for move in moves.all} - {0}
        spread = sum(not program.ruleset.item(card).place for card in cards) > _MOST_OFFERED
        scene = self._seen(game, seat, program, before, spread)

        def foresee(move: Move) -> Preview:
            after = moves.after(move)
            return preview(scene.layout, _layout(after, seat, program, spread), displayer.knows) if after else Preview()

        return replace(
            scene,
            moves=moves.all,
            preview=foresee,
            offers=offers,
            offers_now=[offer for question in questions_now(game) for offer in offers.get(question, [])],
            picked=picked,
            refusals=refusals_in_words(game, displayer),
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
