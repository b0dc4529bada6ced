"""A strip above the table that shows how far its `learned` bots have trained."""

from __future__ import annotations

from nicegui import ui

from tablerules.engine.bot_names import needs_training
from tablerules.web.dealer import Dealer
from tablerules.web.page.parts import box, button


class TrainingStrip:
    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        with box("banner bar training") as self.strip:
            self.words = ui.label()
            self.bar = ui.linear_progress(show_value=False, size="8px").props("rounded instant-feedback")
            self.stop = button("Play now", "skip_next", dealer.stop_training)
            self.stop.tooltip("It plays with what it has learned so far")
        self.timer = ui.timer(0.25, self.draw, active=False)

    def draw(self) -> None:
        coach, screen = self.dealer.coach, self.dealer.workbench.screen
        self.strip.visible = self.timer.active = coach is not None and not coach.is_finished
        if coach is not None and screen is not None:
            self.bar.value = coach.progress
            part = f": {coach.progress:.0%}." if coach.progress else "."
            match, meanwhile = screen.match, ""
            if self.dealer.awaits_hint(screen):
                meanwhile = " The hint shows when it is ready, and you can play on."
            elif match.humans and needs_training(match.seats, match.rules):
                meanwhile = " Meanwhile a beginner moves for it."
            self.words.text = f"The learned bot is teaching itself these rules, which it does once{part}{meanwhile}"
            self.stop.text = "Stop training" if screen.match.humans else "Play now"
