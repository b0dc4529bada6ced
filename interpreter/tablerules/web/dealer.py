"""Starts, saves and resumes the workbench's games, and makes the bots' moves."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tablerules.engine.bot_names import needs_training
from tablerules.engine.records.files import RecordFile, encode
from tablerules.engine.records.record import Record
from tablerules.engine.records.replay import RecordMismatch, rules_of
from tablerules.engine.rules import MAX_SEED, Rules
from tablerules.lab.learning.coach import Coach
from tablerules.lab.scenarios.drafts import check_edition
from tablerules.play.match import Match
from tablerules.play.starting import Resumed, new_match, recorded_seats, resume_match, usual_seats
from tablerules.reports.hints import Hint, hint_for
from tablerules.source.diagnostics import RulesetError
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Declined, file_stem
from tablerules.web.screen import USUAL_NAMES, Review, Screen
from tablerules.web.workbench import Workbench

_WATCHING_PAUSE = 0.3  # Seconds between moves when only bots play.
_HINT_PAUSE = 0.1  # Between looks at whether the learner is ready.
_SHOW_AFTER = 0.4  # Bots that are quicker than this are not shown thinking.


class Dealer:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.seats: tuple[str, ...] = ()  # As last chosen.
        self.names: dict[int, str] = {}  # Likewise, by seat.
        self.notice = ""  # How the rules of the game on the table differ from those that it was saved under.
        self.coach: Coach | None = None  # If the game on the table seats `learned`, or a hint has been asked for.
        self._hinted: tuple[str, Hint | None] = "", None  # A decision's ticket, and its hint once that is ready.
        self._moving: Screen | None = None

    def last_seats(self, rules: Rules) -> tuple[str, ...]:
        return self.seats if len(self.seats) in rules.players else usual_seats(rules.players[0])

    async def start(self, seats: Sequence[str] = (), seed: str = "", names: Sequence[str] = ()) -> None:
        """A game by the rules as edited. Without `seats`, it is one person against bots."""
        rules, edition = await self.workbench.playable()
        if seed and not (seed.isascii() and seed.isdigit() and len(seed) < 20 and int(seed) <= MAX_SEED):
            raise Declined(f"A seed is a whole number from 0 to {MAX_SEED}.")
        seats = seats or usual_seats(rules.players[0])
        if len(seats) not in rules.players:
            raise Declined(f"The rules are now for {rules.players[0]} to {rules.players[-1]} players.")
        called = [(name or USUAL_NAMES[seat]).casefold() for seat, name in enumerate(names)]
        if len(set(called)) < len(called):
            raise Declined("Two players have the same name.")
        self.seats = tuple(seats)
        self.names = dict(enumerate(names, 1)) or self.names
        try:
            match = await asyncio.to_thread(new_match, rules, seats, int(seed) if seed else None)
        except RulesetError as error:
            found = edition.shortened(error.diagnostics[0])
            raise Declined(f"The rules failed before the first move. {found}; {found.help}") from None
        self._sit_down(match)

    def _sit_down(self, match: Match, notice: str = "") -> None:
        self.workbench.screen, self.notice = Screen(match), notice
        self.workbench.screen.names = self.names
        self._find_coach(match)
        self.workbench.tell("files")  # Which of them are withheld depends on the game.
        self.moved()

    def stop_training(self) -> None:
        if self.coach is not None:
            self.coach.stop.set()

    def _find_coach(self, match: Match) -> None:
        """A training that is under way goes on if it is for these rules and as many players."""
        coach, players = self.coach, len(match.seats)
        is_wanted = needs_training(match.seats, match.rules) and not match.game.over
        is_same = coach is not None and (coach.rules.digest, coach.players) == (match.rules.digest, players)
        if not (coach is not None and is_same and not coach.is_finished and not coach.stop.is_set()):
            self.stop_training()
            self.coach = Coach(match.rules, players) if is_wanted else None

    def moved(self) -> None:
        """To be called after any change to the screen."""
        screen = self.workbench.screen
        self.workbench.tell("table")
        if screen is not None and screen.waits_for_bot and self._moving is not screen:
            self._moving = screen
            self.workbench.spawn(self._move_bots(screen))

    async def _move_bots(self, screen: Screen) -> None:
        clock = asyncio.get_running_loop().time
        shown = clock()
        try:
            while self.workbench.screen is screen and screen.waits_for_bot and screen.review is None:
                game, ticket = screen.match.game.copy(), screen.ticket
                try:
                    if self.coach is not None:
                        await asyncio.to_thread(self.coach.prepare, screen.match)
                    option = await asyncio.to_thread(screen.match.bot_option, game)
                except RulesetError as error:
                    screen.fail(error)
                    break
                if ticket == screen.ticket and screen.review is None:
                    screen.make(option.key)
                if not screen.match.humans or clock() - shown > _SHOW_AFTER:
                    self.workbench.tell("table")
                    await asyncio.sleep(0 if screen.match.humans else _WATCHING_PAUSE)
                    shown = clock()
        finally:
            if self._moving is screen:
                self._moving = None
            self.workbench.tell("table", "files")

    # Hints

    def hint_for(self, screen: Screen) -> Hint | None:
        """That of the present decision, if it has been asked for."""
        ticket, hint = self._hinted
        return hint if ticket == screen.ticket and screen.decides else None

    def awaits_hint(self, screen: Screen) -> bool:
        return self._hinted == (screen.ticket, None)

    def ask_for_hint(self) -> None:
        """It shows once the learner is ready, unless play has gone on by then."""
        screen = self.workbench.screen
        if screen is None or not screen.decides:
            raise Declined("A hint is for the player whose move it is.")
        if self.coach is None or (self.coach.stop.is_set() and self.coach.is_finished and not self.coach.learner):
            self.coach = Coach(screen.match.rules, len(screen.match.seats))
        self._hinted = screen.ticket, None
        self.workbench.tell("table")
        self.workbench.spawn(self._fetch_hint(screen, self.coach))

    async def _fetch_hint(self, screen: Screen, coach: Coach) -> None:
        while not coach.is_finished and self.awaits_hint(screen) and self.coach is coach:
            await asyncio.sleep(_HINT_PAUSE)
        if self.awaits_hint(screen) and coach.is_finished:
            ticket = screen.ticket
            hint = await asyncio.to_thread(hint_for, coach, screen.match.rules, screen.match.game.copy())
            if self._hinted[0] == ticket:
                self._hinted = ticket, hint
                self.workbench.tell("table")

    async def review(self) -> None:
        if (screen := self.workbench.screen) is not None:
            ticket = screen.ticket
            screen.review = Review([screen.match.game.copy()], screen.seat)  # This holds the bots.
            positions = await asyncio.to_thread(screen.positions)
            if ticket == screen.ticket:
                screen.review = Review(positions, screen.seat, 0 if screen.over else len(positions) - 1)
            self.workbench.tell("table")

    async def replay(self, rules: Rules, record: Record, notice: str) -> None:
        """Puts a finished game between bots on the table, to be stepped through from its start."""
        self._sit_down(await asyncio.to_thread(Match.branch, rules, record.setup.bots, record), notice)
        await self.review()

    # Records

    def records(self) -> list[Path]:
        """The latest first."""
        root, dated = self.workbench.folder.root, []
        for path in (*root.glob("*.jsonl"), *root.glob("*/*.jsonl"), *root.glob("*/records/*.jsonl")):
            with suppress(OSError):
                dated += [(path.stat().st_mtime, path)] if path.is_file() and self.workbench.folder.holds(path) else []
        return [path for _, path in sorted(dated, reverse=True)]

    def save(self, title: str) -> str:
        folder = self.workbench.folder
        if self.workbench.screen is None:
            raise Declined("Start a game first.")
        self.workbench.screen.match.save_beside(folder.checked(folder.root / "records" / f"{file_stem(title)}.jsonl"))
        file = self.workbench.screen.match.file
        assert file is not None
        self.workbench.tell("table")
        unsaved = " To resume it, you will need these rules: save your edits too." if self.workbench.draft.edits else ""
        return f"Saved {folder.show(file.path)}. Each later move goes there too.{unsaved}"

    def finished_record(self) -> bytes:
        screen = self.workbench.screen
        if screen is None or not screen.over:
            raise Declined("A record holds the seed, so it stays here until its game is over.")
        return encode(screen.match.record, self.workbench.folder.root / "record.jsonl")

    async def resume(self, path: Path) -> str:
        """The workbench turns to the record's variants, unless the rules at hand are the very same."""
        workbench = self.workbench
        workbench.refresh()
        file = await asyncio.to_thread(RecordFile.read, workbench.folder.checked(path))
        setup, rules = file.record.setup, (await workbench.check()).rules
        if rules is not None and rules.digest == setup.digest:
            resumed = await asyncio.to_thread(_resumed, file, rules)
        else:
            draft = workbench.draft
            variants = tuple(draft.name_of(variant) for variant in setup.variants)
            rules = await asyncio.to_thread(_rules_for, file.record, draft, variants)
            resumed = await asyncio.to_thread(_resumed, file, rules)
            workbench.use_variants(variants)
        notice = resumed.change and f"{resumed.change} It goes on under today's rules and settings."
        self._sit_down(resumed.match, notice)
        return f"{'Opened' if resumed.match.file else 'Opened a copy of'} {workbench.folder.show(path)}."


def _rules_for(record: Record, draft: Draft, variants: tuple[str, ...]) -> Rules:
    """The unsaved ones, if the game was played by them; else those on disk."""
    edited = check_edition(replace(draft.edited, variants=variants)).rules if draft.edits else None
    return edited if edited is not None and edited.digest == record.setup.digest else rules_of(record)


def _resumed(file: RecordFile, rules: Rules) -> Resumed:
    """Where the record and the rules differ is not told, as that names cards drawn."""
    try:
        seats = recorded_seats(file.record, rules)
    except ValueError as error:
        raise Declined(f"In the record, {error}.") from None
    for in_a_copy in (False, True):
        with suppress(RecordMismatch):
            return resume_match(rules, seats, file, in_a_copy=in_a_copy)
    raise Declined("The rules have changed so that this game no longer starts as it did.")
