"""The fields of a study's form. What is typed goes straight into the `StudyForm`, so a reload keeps it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from tablerules.engine.bot_names import BOTS, LEARNED, strategies_of
from tablerules.engine.rules import Rules
from tablerules.lab.studies.knobs import path_words
from tablerules.lab.studies.suggestions import goal_measures, usual_values
from tablerules.web.page.base_fields import base_fields
from tablerules.web.page.parts import bound, box, button
from tablerules.web.page.state import Page
from tablerules.web.page.variants import variant_choices
from tablerules.web.studies import EACH_COUNT, GoalRow, StudyForm, VaryRow

_TESTS = {"=": "is", "<=": "is at most", ">=": "is at least"}
_GAMES = {
    "Simulate": "Games",
    "Compare": "Games a side",
    "Sweep": "Games a value",
    "Audit": "Plain games",
    "Tune": "Games a trial",
    "Tournament": "Games a pair",
}


class StudyFields:
    def __init__(self, page: Page, name: str, form: StudyForm) -> None:
        self.page, self.workbench, self.name, self.form = page, page.ruleset.workbench, name, form
        self.box = box("dialog-fields")
        self._drawn_for: object = None

    def draw(self) -> None:
        rules, form, variants = self.workbench.last_good, self.form, variant_choices(self.workbench)
        if rules is not None and form.players not in self._counts(rules):
            form.players = next(iter(self._counts(rules)))
        bots = [*BOTS, *strategies_of(rules)] if rules else []
        drawn_for = (rules and rules.digest, bots, variants, form.players, [*map(id, (*form.varied, *form.goals))])
        if drawn_for == self._drawn_for:
            return
        self._drawn_for = drawn_for
        with self.box.clear():
            if rules is None:
                ui.label("The form shows once the rules load.").classes("faint")
                return
            if self.name == "Compare":
                base_fields(self.page, form.base)
            if self.name in ("Sweep", "Tune"):
                self._varied(rules)
            if self.name == "Tune":
                self._goals(rules)
            if self.name == "Tournament":
                self._entrants(bots)
            with box("pair"):
                bound(ui.select(self._counts(rules), label="Players"), form, "players", self.draw)
                if self.name != "Tournament":
                    self._seats(bots)
                bound(ui.number(_GAMES[self.name], placeholder="1,000 or more").props("stack-label"), form, "games")
                bound(ui.number("Seed"), form, "seed")
                if self.name == "Tune":
                    bound(ui.number("Trials"), form, "trials")

    def _seats(self, bots: list[str]) -> None:
        """A strategy that the rules no longer have gives way to the default."""
        form = self.form
        form.bot, form.rival = form.bot if form.bot in bots else LEARNED, form.rival if form.rival in bots else ""
        bound(ui.select(bots, label="Bots"), form, "bot")
        if self.name in ("Simulate", "Compare", "Sweep"):
            bound(ui.select({"": "the same", **{name: name for name in bots}}, label="Against"), form, "rival")

    def _entrants(self, bots: list[str]) -> None:
        self.form.entrants = [name for name in self.form.entrants if name in bots]
        bound(ui.select(bots, label="Who takes part", multiple=True), self.form, "entrants")
        ui.label("If you pick none, all the strategies and the learner do.").classes("faint")
        bound(ui.checkbox("Let the learner look for plans of its own"), self.form, "discover")

    def _counts(self, rules: Rules) -> dict[int, str]:
        counts = {count: str(count) for count in rules.players}
        if self.name == "Tournament" and len(counts) > 1:
            counts.pop(1, None)
        if len(counts) > 1 and self.name not in ("Tune", "Tournament"):
            counts[EACH_COUNT] = f"Each of {rules.players[0]} to {rules.players[-1]}"
        return counts

    def _varied(self, rules: Rules) -> None:
        rows, usual = self.form.varied, usual_values(rules)

        def suggest(row: VaryRow, values: ui.input) -> None:
            values.value = usual.get(row.name or "", "")

        for row in rows:
            with box("entry"):
                names = _in_words([*usual, *filter(None, [row.name])])
                select = ui.select(names, label="Vary", with_input=True, new_value_mode="add-unique").classes("wide")
                values = ui.input("Values, as 1..5 or 2, 4, 8").classes("grows")
                bound(values, row, "values")
                bound(select, row, "name", partial(suggest, row, values))
                self._remover(rows, row)
        if self.name == "Tune":
            button("Vary something else too", "add", partial(self._add, rows, VaryRow))

    def _goals(self, rules: Rules) -> None:
        rows, measures = self.form.goals, goal_measures(rules, self.form.players)
        for row in rows:
            row.measure = row.measure if row.measure in measures else None
            with box("entry"):
                bound(ui.select(measures, label="Goal", with_input=True).classes("wide"), row, "measure")
                bound(ui.select(_TESTS).props("aria-label=Test"), row, "test")
                bound(ui.input("Aim, as 12 or 50%").classes("grows"), row, "value")
                self._remover(rows, row)
        button("Add a goal", "add", partial(self._add, rows, GoalRow))

    def _remover(self, rows: list[Any], row: object) -> None:
        def remove() -> None:
            rows[:] = [other for other in rows if other is not row]
            self.draw()

        if len(rows) > 1:
            button("", "close", remove).props("aria-label=Remove")

    def _add(self, rows: list[Any], new: Callable[[], object]) -> None:
        rows.append(new())
        self.draw()


def _in_words(paths: list[str]) -> dict[str, str]:
    """Gives the words for each path. Two paths that come to the same words are shown as they are."""
    words = {path: path_words(path) for path in paths}
    uses = Counter(words.values())
    return {path: text if uses[text] == 1 else path for path, text in words.items()}
