"""A match at a terminal: shows each human their own view, and reads their moves and commands."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tablerules.cli.terminal import menu
from tablerules.cli.terminal.drawing import (
    colour_style,
    draw_card,
    draw_ending,
    draw_view,
    in_columns,
    seat_style,
    text,
)
from tablerules.cli.terminal.sketches import draw_shape
from tablerules.engine.bot_names import BEGINNER, LEARNED
from tablerules.engine.concerns import picks_so_far
from tablerules.engine.displaying import Displayer
from tablerules.engine.game import Option
from tablerules.engine.inspection import refusals
from tablerules.engine.reasons import refusals_in_words
from tablerules.engine.rules import program_of
from tablerules.lab.learning.coach import Coach
from tablerules.language.limits import MAX_PLAYERS
from tablerules.language.model import Item
from tablerules.language.words import counted, one_line
from tablerules.play.layout import in_rows, lay_out
from tablerules.play.match import Match
from tablerules.play.table import Face, Section, changes, colour_of, drawing_in, knowledge
from tablerules.reports.hints import hint_for
from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.render import render
from tablerules.source.tree import Position

_HELP = {
    "NUMBER or NAME": "Take an option. Enough of its words will do; Enter takes the only one",
    "why [NAME]": "Which condition or cost refuses an option",
    "hint [wait]": "Each option with the learner's chance of winning; `wait` waits while it trains",
    "card [NAME]": "Read a card, tile or space; alone, those among the options",
    "look": "Show the table again, with long piles in full",
    "log": "All that has happened",
    "undo": "Take back the last human move",
    "save [FILE]": "Keep the record in FILE from now on",
    "quit": "Leave; the game can be resumed",
}
_SHORT = {"?": "help", "h": "help", "u": "undo", "q": "quit", "exit": "quit", "l": "look"}
_NEWS_LINES = 40
_MOST_CARDS = 12
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The screen, and what has scrolled off it.


class Leave(Exception):
    """The player has typed `quit`, or the input has ended."""


class Terminal:
    def __init__(self, match: Match, console: Console, coach: Coach | None = None) -> None:
        self.match = match
        self.coach = coach  # Has the learner, for its seats and for hints, or trains it while the game goes on.
        self.console = console
        self.ruleset = program_of(match.rules).ruleset
        self.interactive = console.is_terminal and sys.stdin is not None and sys.stdin.isatty()
        self.seat: int | None = None  # Whose view is on the screen.
        self._read: dict[int | None, int] = {}  # How many lines of its log each seat has been shown.
        self._drawn: list[Section] = []
        self._faces: dict[int, Face] = {}  # Of the components last drawn.
        self._told: set[Diagnostic] = set()
        self._secrets = False  # Whether the humans' views have ever differed.
        self._awaits_hints = False
        self._write_error: str | None = None
        self._commands: dict[str, Callable[[str], bool | None]] = {
            "help": self._help,
            "why": self._why,
            "hint": self._hint,
            "card": self._card,
            "look": self._look,
            "log": self._log,
            "undo": self._undo,
            "save": self._save,
            "quit": self._quit,
        }
        if self.interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` line editing.

    def run(self) -> None:
        """Plays to the end. Raises Leave, or RulesetError if the rules fail on a bot's move."""
        match = self.match
        while not match.game.over:
            if match.waits_for_bot:
                self._move_bot()
            else:
                self._decide()
            self._warn_if_unsaved()
        viewer = match.humans[0] if len(match.humans) == 1 else None
        if viewer is None and self._secrets:
            self._wipe()
            self._read[None] = max(0, len(match.game.log(None)) - _NEWS_LINES // 2)
        self.seat = viewer
        self._draw()
        self._news()
        self.console.print(draw_ending(match.game, viewer, match.seats))

    def _move_bot(self) -> None:
        warned = bool(self.match.imagined)
        try:
            self._seat_learner()
            self.match.move_bot()
            if self.match.imagined and not warned:
                self._say("A bot met this fault while thinking ahead; the game goes on.", "yellow")
                self._say(render(self.match.imagined[0]), "yellow")
        finally:
            if not self.match.humans:
                self._news()

    def _seat_learner(self) -> None:
        """Says when a beginner starts to stand in for `learned`, and when that takes over."""
        if self.coach is None:
            return
        was_training = self.match.value is None
        self.coach.prepare(self.match)
        if self.match.value is None and not was_training:
            words = f"`{LEARNED}` is teaching itself these rules, which it does once."
            self._say(f"{words} Until it is ready, the beginner `{BEGINNER}` moves for it.", "dim")
        elif self.match.value and was_training:
            self._say(f"`{LEARNED}` has finished training, and plays from here on.", "dim")

    def _decide(self) -> None:
        """Asks until the position has changed."""
        self._seat_next_player()
        moves = self.match.record.moves
        again = bool(moves) and moves[-1].seat == self.seat
        self._draw(only_changes=again)
        if not self._news() and again:  # A run of picks is logged only at its end.
            self._say(f"  You chose {moves[-1].label}")
        self._show_options()
        if self._awaits_hints and self.coach is not None and self.coach.is_finished:
            self._awaits_hints = False
            self._say("The learner is ready: type `hint`.", "dim")
        while not self._obey(self._ask(f"Seat {self.seat}> ")):
            pass

    def _obey(self, typed: str) -> bool:
        options = self.match.game.options()
        by_number = self._menu()
        if not typed:
            return self._choose(options[0]) if len(options) == 1 else self._ask_again("Type an option's number")
        if typed in by_number:
            return self._choose(by_number[typed])
        found = menu.named_exactly(typed, options)
        word, _, rest = typed.removeprefix("/").partition(" ")
        if not found and (command := self._commands.get(_SHORT.get(word.lower(), word.lower()))):
            return bool(command(rest.strip()))
        refused = refusals(self.match.game) if not found else []
        if not found and not typed.isdecimal() and not menu.named_exactly(typed, refused):
            found = menu.named_in_part(typed, options)
        if len(found) == 1:
            return self._choose(found[0])
        if found:
            listed = "; ".join(f"{number}) {option.label}" for number, option in by_number.items() if option in found)
            self._say(f"Which one? {listed}", "yellow")
        elif menu.named_exactly(typed, refused) or (not typed.isdecimal() and menu.named_in_part(typed, refused)):
            self._why(typed)
        else:
            known = [*(option.label for option in options), *self._commands]
            advice = suggest(typed, known, "type one of the numbers above")
            self._ask_again(f"`{typed[:60]}` is not an option; {advice}")
        return False

    def _menu(self) -> dict[str, Option]:
        """Someone who types the 3 of a full column must not get another column. A script can rely on 1, 2, 3..."""
        game = self.match.game
        return menu.numbered(game.options(), {refusal.key for refusal in refusals(game)} if self.interactive else ())

    def _choose(self, option: Option) -> bool:
        try:
            self.match.choose(option)
        except RulesetError as error:
            for found in error.diagnostics:
                self._say(render(found), "red")
            self._say("The rules failed, so that move changed nothing. Take another option, `undo` or `quit`.")
            return False
        return True

    # The screen

    def _seat_next_player(self) -> None:
        """In a game with secrets, clears the screen and waits until the next human has the keyboard."""
        game, before = self.match.game, self.seat
        self.seat = game.player
        if self.seat == before or len(self.match.humans) < 2:
            return
        self._drawn = []
        if not self._secrets:
            first, *others = (knowledge(game.view(seat)) for seat in self.match.humans)
            self._secrets = any(other != first for other in others)
        if not self._secrets:
            self._read[self.seat] = self._read.get(before, 0)
            return
        if before is not None:
            self._wipe()
        self.console.print(Text(f"Pass the keyboard to seat {self.seat}.", seat_style(self.seat or 1)))
        if self.interactive and self._ask("Press Enter when nobody else can see the screen. ").lower() in ("q", "quit"):
            raise Leave

    def _wipe(self) -> None:
        if self.console.is_terminal:
            self.console.clear()
            if not self.console.legacy_windows:
                self.console.file.write(_WIPE)
                self.console.file.flush()
        if hasattr(readline := sys.modules.get("readline"), "clear_history") and readline is not None:
            readline.clear_history()

    def _draw(self, *, everything: bool = False, only_changes: bool = False) -> None:
        """`only_changes` spares a player who decides several times running the parts that are still on the screen."""
        view = self.match.game.view(self.seat)
        layout = lay_out(Displayer(self.match.game, self.seat), view, everything=everything)
        fresh = sections = [in_rows(section) for section in layout.sections]
        if only_changes and self._drawn:
            pairs = zip(self._drawn, sections, strict=True)
            fresh = [new if new.seat == self.seat else changes(old, new) for old, new in pairs if old != new]
        self._drawn, self._faces = sections, layout.faces
        if fresh:
            self.console.line()
            layout.sections = fresh
            self.console.print(draw_view(self.ruleset, view, layout, self.match.seats, self.console.width))
        for fault in layout.faults:
            if fault not in self._told:
                self._told.add(fault)
                self._say(f"A part of the display could not be drawn.\n{render(fault)}", "yellow")

    def _news(self) -> bool:
        """Shows the lines of the log that this seat has not yet read, and says whether there were any."""
        log = self.match.game.log(self.seat)
        news = log[self._read.get(self.seat, 0) :]
        self._read[self.seat] = len(log)
        if len(news) > _NEWS_LINES and self.match.humans:
            self._say(f"  ({counted(len(news) - _NEWS_LINES, 'earlier line')}: type `log`)", "dim")
            news = news[-_NEWS_LINES:]
        print_log(self.console, news)
        return bool(news)

    def _show_options(self) -> None:
        game = self.match.game
        by_number = self._menu()
        self.console.line()
        self._say(game.view(self.seat)["prompt"] or "Choose", "bold")
        if picked := picks_so_far(game, Displayer(game, self.seat)):
            self._say(f"Picked so far: {', '.join(one.value for one in picked)}")
        entries = []
        for number, option in by_number.items():
            item = self._item_of(option)
            colour = colour_style(colour_of(self.ruleset, item)) if item else ""
            entry = Text.assemble((f"{number:>3}) ", "bold"), text(one_line(option.label), colour))
            if rows := drawing_in(self.ruleset, option.label):
                entry.append_text(draw_shape(rows, indent=5))
            if item and item.text and item.text not in option.label and len(by_number) <= _MOST_CARDS:
                entry.append(text(f"  {one_line(item.text)}", "dim"))
            entries.append(entry)
        self.console.print(in_columns(entries, self.console.width))

    def _item_of(self, option: Option) -> Item | None:
        """The component that an option picks, or that its action is for."""
        names = (option.key, option.key.partition(" ")[2])
        return next(
            (item for item in self.ruleset.items if (item.id or item.name) in names and item.label in option.label),
            None,
        )

    def _warn_if_unsaved(self) -> None:
        error = self.match.write_error and self.match.write_error.strerror
        if error and error != self._write_error:
            self._say(f"The record could not be written: {error}. Type `save FILE` to keep it elsewhere.", "red")
        self._write_error = error or None

    def _ask(self, prompt: str) -> str:
        try:
            typed = input(prompt) if sys.stdin is not None else None
        except EOFError:
            typed = None
        if typed is None or not self.interactive:
            self._say(typed or "")
        if typed is None:
            raise Leave
        return typed.strip()

    def _agrees(self, question: str) -> bool:
        self.console.print(text(question, "yellow"))
        return self._ask("[y/N] ").lower() in ("y", "yes")

    def _say(self, words: str, style: str = "") -> None:
        self.console.print(text(words, style), soft_wrap=True)

    def _ask_again(self, words: str) -> bool:
        self._say(f"{words} (`help` lists the commands)", "yellow")
        return False

    # Commands. One that changes the position returns True.

    def _help(self, _rest: str) -> None:
        lines = Table.grid(padding=(0, 2))
        for command, meaning in _HELP.items():
            lines.add_row(Text(f"  {command}", "bold"), Text(meaning))
        self.console.print(lines)

    def _why(self, name: str) -> None:
        game = self.match.game
        refused = refusals_in_words(game, Displayer(game, self.seat))
        if name:
            options = self.match.game.options()
            exact = menu.named_exactly(name, refused)
            offered = menu.named_exactly(name, options)
            refused = exact or ([] if offered else menu.named_in_part(name, refused))
            if not refused:
                offered = offered or menu.named_in_part(name, options)
                self._say(f"`{offered[0].label}` is on offer." if offered else f"`{name}` is no part of this decision.")
        elif not refused:
            self._say("Nothing is refused here.")
        labels: dict[tuple[str, Position], list[str]] = {}
        for refusal in refused:
            labels.setdefault((refusal.reason, refusal.position), []).append(refusal.label)
        for (reason, position), alike in labels.items():
            place = text(f"  ({Path(position.file).name}:{position.line})", "dim")
            self.console.print(text("; ".join(alike), "bold"))
            self.console.print(Padding.indent(Text.assemble(text(reason), place), 2))

    def _hint(self, rest: str) -> None:
        coach = self.coach = self.coach or Coach(self.match.rules, len(self.match.seats))
        self._awaits_hints = coach.is_training()
        if self._awaits_hints:
            words = f"The learner is teaching itself these rules, which it does once: {coach.progress:.0%} done."
            if rest.lower() != "wait":
                self._say(f"{words} Play on and ask again, or type `hint wait`.", "yellow")
                return
            self._say(f"{words} Ctrl-C goes back to the game.", "dim")
            try:
                coach.wait()
            except KeyboardInterrupt:
                self.console.line()
                return
            self._awaits_hints = False
        hint = hint_for(coach, self.match.rules, self.match.game)
        numbers, lines = {option: number for number, option in self._menu().items()}, Table.grid(padding=(0, 1))
        for justify in ("right", "right", "left"):
            lines.add_column(justify=justify)
        for option, figure in hint.ranked:
            lines.add_row(Text(f"  {figure}"), Text(f"{numbers[option]:>3})", "bold"), text(one_line(option.label)))
        self._say(hint.heading, "bold" if hint.ranked else "yellow")
        if hint.ranked:
            self.console.print(lines, text(hint.caveat, "dim"))

    def _card(self, name: str) -> None:
        """Every card's face is in the rules, so this tells nothing about where one lies."""
        items = [item for item in self.ruleset.items if item.number == item.original]
        wanted = name.casefold()
        found = [item for item in items if wanted in (item.name.casefold(), item.label.casefold(), item.id or None)]
        options = self._menu()
        if not name or (not found and name in options):
            picked = [options[name]] if name else options.values()
            found = list(dict.fromkeys(item for option in picked if (item := self._item_of(option))))
        elif not found:
            found = [item for item in items if wanted in item.label.casefold()]
        if not found:
            advice = suggest(name, [item.name for item in items], "type `card NAME`; part of the name will do")
            self._say(f"No card matches; {advice}", "yellow")
        elif len(found) > _MOST_CARDS:
            self._say(f"Which one? {', '.join(item.name for item in found)}", "yellow")
        else:
            self.console.print(*(draw_card(self.ruleset, item, self._faces.get(item.number)) for item in found))

    def _look(self, name: str) -> None:
        if name:
            self._card(name.removeprefix("at "))
        else:
            self._draw(everything=True)
            self._show_options()

    def _log(self, _rest: str) -> None:
        print_log(self.console, self.match.game.log(self.seat))
        self._show_options()

    def _undo(self, _rest: str) -> bool:
        undo = self.match.undo()
        if undo is None:
            self._say("There is no move to take back.", "yellow")
            return False
        self._drawn = []
        self._read = {seat: min(read, len(self.match.game.log(seat))) for seat, read in self._read.items()}
        marked = " That goes back past a draw, roll or reveal, so the record marks it." if undo.peeked else ""
        self._say(f"Took back {counted(undo.moves, 'move')}.{marked}", "yellow")
        return True

    def _save(self, name: str) -> None:
        file = self.match.file
        try:
            path = Path(name.strip("\"'")).expanduser()
            if file is not None and not self.match.write_error and (not name or path.resolve() == file.path.resolve()):
                self._say(f"Every move is saved in {file.path}")
            elif not name:
                self._say("Type `save FILE`.", "yellow")
            elif (taken := path.is_file()) and not self._agrees(f"{path} exists. Replace it?"):
                self._say("Not saved there.")
            else:
                self.match.save(path, overwrite=taken)
                self._say(f"Saved in {path}; each later move goes there too.")
        except (OSError, ValueError, RuntimeError) as error:
            self._say(f"Could not save in {name}: {getattr(error, 'strerror', None) or error}", "red")

    def _quit(self, _rest: str) -> None:
        raise Leave


def print_log(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        words = text(f"  {line}")
        for seat in range(1, MAX_PLAYERS + 1):
            words.highlight_regex(rf"\b[Ss]eat {seat}\b", seat_style(seat))
        console.print(words, soft_wrap=True)
