"""A strip above the table that shows how far its `learned` bots have trained."""

from __future__ import annotations

from nicegui import ui

from tablerules.web.dealer import Dealer
from tablerules.web.page.parts import box, button


class TrainingStrip:
    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        with box("banner bar training") as self.strip:
            self.words = ui.label()
            self.bar = ui.linear_progress(show_value=False, size="8px").props("rounded instant-feedback")
            button("Play now", "skip_next", dealer.stop_training).tooltip("With what it has learned so far")
        self.timer = ui.timer(0.25, self.draw, active=False)

    def draw(self) -> None:
        coach = self.dealer.coach
        self.strip.visible = self.timer.active = coach is not None and not coach.finished.is_set()
        if coach is not None:
            done, total = coach.progress
            self.bar.value = done / total if total else 0
            part = f": {done / total:.0%}" if total else "\u2026"
            self.words.text = f"The learned bot is teaching itself these rules, which it does once{part}"
