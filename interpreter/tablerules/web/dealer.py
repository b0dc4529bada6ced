"""Starts, saves and resumes the workbench's games, and makes the bots' moves."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tablerules.engine.record_files import RecordFile, encode
from tablerules.engine.rules import MAX_SEED, Rules
from tablerules.lab.bots import DEFAULT_BOT, HUMAN, bot_move, parse_bots
from tablerules.lab.replay import Difference, rules_of
from tablerules.lab.sitting import Sitting
from tablerules.source.diagnostics import RulesetError
from tablerules.web.folder import Declined, file_stem
from tablerules.web.match import Match, Review
from tablerules.web.workbench import Workbench

_SEED_BITS = 53  # Any reader of JSON keeps a number of this size exactly.
_WATCHING_PAUSE = 0.3  # Seconds between moves when only bots play.
_SHOW_AFTER = 0.4  # Bots that are quicker than this are not shown thinking.


class Dealer:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.seats: tuple[str, ...] = ()  # As last chosen.
        self._moving: Match | None = None

    def usual_seats(self, rules: Rules) -> tuple[str, ...]:
        return self.seats if len(self.seats) in rules.players else (HUMAN, *[DEFAULT_BOT] * (rules.players[0] - 1))

    async def start(self, seats: Sequence[str] = (), seed: str = "") -> None:
        """A game by the rules as edited. Unless the user gives a seed, it is too long to be found by trying."""
        await self.bench.settled()
        self.bench.refresh()
        checked = await self.bench.check()
        if (rules := checked.rules) is None:
            raise Declined("The rules have errors. Mend them under Rules.")
        if seed and not (seed.isascii() and seed.isdigit() and len(seed) < 20 and int(seed) <= MAX_SEED):
            raise Declined(f"A seed is a whole number from 0 to {MAX_SEED}.")
        seats = seats or self.usual_seats(rules)
        if len(seats) not in rules.players:
            raise Declined(f"The rules are now for {rules.players[0]} to {rules.players[-1]} players.")
        self.seats = tuple(seats)
        try:
            sitting = await asyncio.to_thread(Sitting.begin, rules, seats, int(seed or secrets.randbits(_SEED_BITS)))
        except RulesetError as error:
            found = self.bench.scratch.shortened(error.diagnostics[0], checked.edition)
            raise Declined(f"The rules failed before the first move. {found}; {found.help}") from None
        self._sit_down(sitting)

    def _sit_down(self, sitting: Sitting) -> None:
        self.bench.match = Match(sitting)
        self.bench.tell("files")  # Which of them are withheld depends on the game.
        self.moved()

    def moved(self) -> None:
        """To be called after any change to the match."""
        match = self.bench.match
        self.bench.tell("table")
        if match is not None and match.waits_for_bot and self._moving is not match:
            self._moving = match
            self.bench.spawn(self._move_bots(match))

    async def _move_bots(self, match: Match) -> None:
        clock = asyncio.get_running_loop().time
        shown = clock()
        try:
            while self.bench.match is match and match.waits_for_bot and match.review is None:
                game, ticket = match.sitting.game.copy(), match.ticket
                assert game.player is not None
                bot = match.sitting.seats[game.player - 1]
                try:
                    option = await asyncio.to_thread(bot_move, bot, game, match.sitting.imagined.append)
                except RulesetError as error:
                    match.fail(error)
                    break
                if ticket == match.ticket and match.review is None:
                    match.make(option.key)
                if not match.sitting.humans or clock() - shown > _SHOW_AFTER:
                    self.bench.tell("table")
                    await asyncio.sleep(0 if match.sitting.humans else _WATCHING_PAUSE)
                    shown = clock()
        finally:
            if self._moving is match:
                self._moving = None
            self.bench.tell("table", "files")

    async def review(self) -> None:
        if (match := self.bench.match) is not None:
            ticket = match.ticket
            match.review = Review([match.sitting.game.copy()], match.seat)  # This holds the bots.
            positions = await asyncio.to_thread(match.positions)
            if ticket == match.ticket:
                match.review = Review(positions, match.seat, 0 if match.over else len(positions) - 1)
            self.bench.tell("table")

    # Records

    def records(self) -> list[Path]:
        """The latest first."""
        root, dated = self.bench.folder.root, []
        for path in (*root.glob("*.jsonl"), *root.glob("*/*.jsonl")):
            with suppress(OSError):
                dated += [(path.stat().st_mtime, path)] if path.is_file() and self.bench.folder.holds(path) else []
        return [path for _, path in sorted(dated, reverse=True)]

    def save(self, title: str) -> str:
        folder = self.bench.folder
        if self.bench.match is None:
            raise Declined("Start a game first.")
        self.bench.match.sitting.save_beside(folder.checked(folder.root / "records" / f"{file_stem(title)}.jsonl"))
        file = self.bench.match.sitting.file
        assert file is not None
        self.bench.tell("table")
        unsaved = " To resume it, you will need these rules: save your edits too." if self.bench.draft.edits else ""
        return f"Saved {folder.show(file.path)}. Each later move goes there too.{unsaved}"

    def finished_record(self) -> bytes:
        match = self.bench.match
        if match is None or not match.over:
            raise Declined("A record holds the seed, so it stays here until its game is over.")
        return encode(match.sitting.record, self.bench.folder.root / "record.jsonl")

    async def resume(self, path: Path) -> str:
        edited = (await self.bench.check()).rules
        sitting, moves = await asyncio.to_thread(_resumed, self.bench.folder.checked(path), edited)
        self._sit_down(sitting)
        if sitting.file is None:
            return f"The rules now agree with only {len(sitting.record.moves)} of its {moves} moves. This is a copy."
        return f"Opened {self.bench.folder.show(path)}."


def _resumed(path: Path, edited: Rules | None) -> tuple[Sitting, int]:
    """The sitting, and how many moves the record has. How it differs is not told, as that names cards drawn."""
    file = RecordFile.read(path)
    record = file.record
    rules = edited if edited is not None and edited.digest == record.setup.digest else rules_of(record)
    try:
        seats = parse_bots(",".join(record.setup.bots or [HUMAN] * record.start.players), humans=True)
    except ValueError as error:
        raise Declined(f"In the record, {error}.") from None
    with suppress(Difference):
        return Sitting.resume(rules, seats, file), len(record.moves)
    try:
        return Sitting.branch(rules, seats, record), len(record.moves)
    except Difference:
        raise Declined("The rules have changed so that this game no longer starts as it did.") from None
