"""The Table tab."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup
from nicegui import ui

from tablerules.engine.bot_names import BOTS, HUMAN, LEARNED, strategies_of
from tablerules.engine.rules import house_rules, program_of
from tablerules.source.editing.folder import Declined
from tablerules.web.dealer import Dealer
from tablerules.web.markup import joined, tag
from tablerules.web.page.chooser import open_record
from tablerules.web.page.panel import Panel
from tablerules.web.page.parts import ask_name, box, button, dialog, warn_of_loss
from tablerules.web.page.training import TrainingStrip
from tablerules.web.pictures import address_of
from tablerules.web.screen import USUAL_NAMES
from tablerules.web.table import SCRIPT, STYLE, Pointer, draw_table
from tablerules.web.workbench import Topic, Workbench

_PLAYERS = {HUMAN: "Human", **{bot: f"{bot.capitalize()} bot" for bot in BOTS}}
_LONGEST_NAME = 16

ui.add_head_html(f"<style>{STYLE}</style><script>{SCRIPT}</script>", shared=True)


class TableTab:
    def __init__(self, workbench: Workbench, dealer: Dealer, open_source: Callable[[str, int], None]) -> None:
        self.workbench, self.dealer, self.open_source = workbench, dealer, open_source
        self.pointer = Pointer()
        with box("bar"):
            button("New game", "add", self._ask_for_game)
            self.undo = button("Undo", "undo", self._undo)
            self.hint = button("Hint", "lightbulb", dealer.ask_for_hint)
            self.save = button("Save game", "save", self._ask_to_save)
            button("Open game", "folder_open", self._ask_to_open)
            self.review = button("Review", "history", dealer.review)
            self.scenario = button("Save as scenario", "fact_check", self._ask_for_scenario)
            self.download = button("Download record", "download", self._download)
            self.note = ui.label().classes("note")
        self.notice = ui.label().classes("banner")
        self.training = TrainingStrip(dealer)
        with box("bar review") as self.stepper:
            button("Back", "chevron_left", lambda: self._step_by(-1))
            button("Forward", "chevron_right", lambda: self._step_by(1))
            self.slider = ui.slider(min=0, max=1, value=0).classes("steps")
            self.slider.on("update:model-value", lambda event: self._step_to(event.args), throttle=0.1)
            self.step = ui.label()
            self.viewer = ui.select({0: ""}, value=0, on_change=lambda event: self._look_as(event.value))
            self.viewer.props("dense outlined options-dense aria-label=Seen\u00a0by")
            button("Close review", "close", self._close_review)
        with box("welcome") as self.welcome:
            self.about = Panel("about")
            self.quick_start = button("Play against bots", "play_arrow", dealer.start, main=True)
        with box("playing").on("act", lambda event: self._act(event.args), js_handler="(e) => emit(e.detail)") as table:
            self.playing, self.panes = table, [Panel("felt"), Panel("seats")]
            with box("side"):
                self.panes += [Panel("decision"), Panel("log")]
        self.stand_in = Panel("stand-in")
        self._draw()

    def hear(self, topic: Topic) -> None:
        if topic in ("table", "checked") or self.workbench.screen is None:
            self._draw()
        else:
            self._draw_note()

    def _draw(self) -> None:
        screen, checked = self.workbench.screen, self.workbench.checked
        review = screen.review if screen else None
        self.playing.visible, self.welcome.visible = screen is not None, screen is None
        self.stepper.visible = review is not None
        self.download.visible = screen is not None and screen.over
        self.undo.enabled = screen is not None and review is None and screen.match.next_undo() is not None
        self.hint.enabled = screen is not None and screen.decides and not self.dealer.awaits_hint(screen)
        self.save.enabled = screen is not None and (screen.match.file is None or screen.match.write_error is not None)
        self.review.enabled = screen is not None and review is None
        self.scenario.enabled = screen is not None
        rules = screen.match.rules if screen else checked.rules if checked else None
        notes = "; ".join(rules.stand_in) if rules else ""
        self.stand_in.show(tag("details", tag("summary", "Stand-in data: ", notes), notes) if notes else Markup())
        self._draw_note()
        if screen is None:
            waiting = "The rules have errors. Mend them under Rules." if checked else "Reading the rules\u2026"
            self.about.show(joined([tag("h1", rules.name), tag("p", rules.text)]) if rules else tag("p", waiting))
            self.quick_start.enabled = rules is not None
            for panel in self.panes:
                panel.show(Markup())
            return
        scene = replace(screen.scene(checked.rules if checked else None), hint=self.dealer.hint_for(screen))
        drawn = draw_table(scene, self.pointer, picture_address=address_of, source_name=self.workbench.draft.name_of)
        for panel, markup in zip(self.panes, drawn, strict=True):
            panel.show(markup)
        if review is not None:
            self.slider.props["max"], self.slider.value = len(review.positions) - 1, review.step
            self.step.text = f"Step {review.step} of {len(review.positions) - 1}"
            seats_by_number = {seat: f"{name}'s view" for seat, name in scene.names.items()}
            self.viewer.set_options({0: "Onlooker's view", **seats_by_number}, value=review.seat or 0)
            self.viewer.enabled = screen.over

    def _draw_note(self) -> None:
        screen, checked, text = self.workbench.screen, self.workbench.checked, ""
        if screen and screen.match.write_error:
            text = f"The record could not be written ({screen.match.write_error.strerror}). Save it again."
        elif screen and checked and (checked.rules is None or checked.rules.digest != screen.match.rules.digest):
            text = "The rules have been changed. This game keeps those that it began with."
            if program_of(screen.match.rules).overrides and house_rules(screen.match.rules):
                text = f"This game keeps the house rules that it was saved with: {house_rules(screen.match.rules)}."
        elif screen and screen.match.file:
            text = f"Every move is saved in {self.workbench.folder.show(screen.match.file.path)}"
        if screen and (house := house_rules(screen.match.rules)) and "house rules" not in text:
            text = f"Played with {house}. {text}".strip()
        self.note.text = text
        self.training.draw()
        self.notice.text = self.dealer.notice
        self.notice.visible = bool(screen and self.dealer.notice)

    def _act(self, act: object) -> None:
        """A close-up or a list of moves is this page's alone. A move is shown on every page."""
        screen, (verb, line, name) = self.workbench.screen, [*str(act).split(" ", 2), "", ""][:3]
        if verb == "open" and line.isdecimal():
            self.open_source(name, int(line))
        elif screen is not None:
            self.pointer.click(screen, str(act))
            if verb in ("choose", "sit"):
                self.dealer.moved()
            else:
                self._draw()

    def _undo(self) -> str:
        peeked = self.workbench.screen is not None and self.workbench.screen.undo()
        self.dealer.moved()
        return "That goes back past a draw, roll or reveal, so the record marks it." if peeked else ""

    # Reviewing

    def _step_by(self, steps: int) -> None:
        if self.workbench.screen and self.workbench.screen.review:
            self._step_to(self.workbench.screen.review.step + steps)

    def _step_to(self, step: int) -> None:
        if self.workbench.screen and (review := self.workbench.screen.review):
            review.step = max(0, min(int(step), len(review.positions) - 1))
            self.workbench.tell("table")

    def _look_as(self, seat: int | None) -> None:
        screen = self.workbench.screen
        if screen and screen.review and screen.review.seat != (seat or None):
            screen.look_as(seat or None)
            self.workbench.tell("table")

    def _close_review(self) -> None:
        if self.workbench.screen:
            self.workbench.screen.review = None
            self.dealer.moved()

    # Dialogs

    async def _ask_for_game(self) -> None:
        rules, _ = await self.workbench.playable()
        usual = self.dealer.last_seats(rules)
        seats: list[ui.select] = []
        names: list[ui.input] = []
        seeds: list[ui.input] = []

        def seat(count: int) -> None:
            for number, (select, name) in enumerate(zip(seats, names, strict=True)):
                select.visible = name.visible = number < count

        def fill() -> None:
            if rules.variants:
                ui.label(f"With {', '.join(rules.variants)}. Variants are picked under Rules.").classes("faint")
            with box("bar"):
                ui.label("Players")
                ui.toggle([*rules.players], value=len(usual), on_change=lambda event: seat(event.value)).props(
                    "unelevated"
                )
            sitters = _PLAYERS | {name: f"Strategy {name}" for name in strategies_of(rules)}
            for number, who in enumerate([*usual, *[LEARNED] * (rules.players[-1] - len(usual))], 1):
                with box("sitter"):
                    seats.append(ui.select(sitters, label=f"Seat {number}", value=who).props("outlined dense"))
                    name = self.dealer.names.get(number) or USUAL_NAMES[number - 1]
                    names.append(ui.input("Called", value=name).props(f"outlined dense maxlength={_LONGEST_NAME}"))
            seat(len(usual))
            seeds.append(ui.input("Seed, to repeat a deal (optional)").props("outlined dense"))
            warn_of_loss(self.workbench)

        async def start() -> None:
            chosen = [str(select.value) for select in seats if select.visible]
            called = [" ".join(str(name.value or "").split())[:_LONGEST_NAME] for name in names]
            await self.dealer.start(chosen, (seeds[0].value or "").strip(), called[: len(chosen)])

        dialog("New game", "Start", start, fill)

    def _ask_to_save(self) -> None:
        name = f"{self.workbench.draft.game.parent.name} {time.strftime('%Y-%m-%d %H%M')}"
        ask_name("Save game", f"It goes in {self.workbench.folder.root / 'records'}.", self.dealer.save, name)

    def _ask_to_open(self) -> None:
        records = {self.workbench.folder.show(path): path for path in self.dealer.records()}
        if not records:
            raise Declined(f"There is no saved game in {self.workbench.folder.root}.")
        selects: list[ui.select] = []

        def fill() -> None:
            ui.label("Play goes on where it stopped. Review steps through what came before.").classes("faint")
            selects.append(ui.select([*records], label="Record", value=next(iter(records))).props("outlined dense"))
            warn_of_loss(self.workbench)

        dialog("Open game", "Open", lambda: open_record(records[str(selects[0].value)]), fill)

    def _ask_for_scenario(self) -> None:
        explanation = (
            "A test that replays this game to the position on screen, and checks the options and scores there."
        )
        ask_name("Save as scenario", explanation, self.workbench.save_scenario)

    def _download(self) -> None:
        ui.download.content(self.dealer.finished_record(), "record.jsonl")
