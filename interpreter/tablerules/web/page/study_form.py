"""The fields of a study's form. What is typed goes straight into the `StudyForm`, so a reload keeps it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from tablerules.engine.bot_names import BOTS
from tablerules.engine.rules import Rules
from tablerules.lab.studies.suggestions import goal_measures, usual_values
from tablerules.web.page.parts import box, button
from tablerules.web.page.variants import variant_choices
from tablerules.web.studies import GoalRow, StudyForm, VaryRow
from tablerules.web.workbench import Workbench

_BASES = {"saved": "The rules as last saved", "opened": "The rules as they were opened"}
_TESTS = {"=": "is", "<=": "is at most", ">=": "is at least"}
_GAMES = {"Compare": "Games a side", "Sweep": "Games a value", "Audit": "Plain games", "Tune": "Games a trial"}


def _bound(field: Any, holder: object, name: str, then: Callable[[], Any] = lambda: None) -> None:
    def changed() -> None:
        setattr(holder, name, field.value)
        then()

    field.value = getattr(holder, name) or None if isinstance(field, ui.select) else getattr(holder, name)
    field.props("dense outlined options-dense").on_value_change(changed)


class StudyFields:
    def __init__(self, workbench: Workbench, name: str, form: StudyForm) -> None:
        self.workbench, self.name, self.form = workbench, name, form
        self.box = box("dialog-fields")
        self._drawn_for: object = None

    def draw(self) -> None:
        rules, form, variants = self.workbench.last_good, self.form, variant_choices(self.workbench)
        if rules is not None and form.players not in rules.players:
            form.players = rules.players[0]
        drawn_for = (rules and rules.digest, variants, form.players, [*map(id, (*form.varied, *form.goals))])
        if drawn_for == self._drawn_for:
            return
        self._drawn_for = drawn_for
        with self.box.clear():
            if rules is None:
                ui.label("The form shows once the rules load.").classes("faint")
                return
            if self.name == "Compare":
                self._base(variants)
            if self.name in ("Sweep", "Tune"):
                self._varied(rules)
            if self.name == "Tune":
                self._goals(rules)
            with box("pair"):
                _bound(ui.select([*rules.players], label="Players"), form, "players", self.draw)
                _bound(ui.select([*BOTS], label="Bots"), form, "bot")
                _bound(ui.number(_GAMES[self.name]), form, "games")
                _bound(ui.number("Seed"), form, "seed")
                if self.name == "Tune":
                    _bound(ui.number("Trials"), form, "trials")

    def _base(self, variants: dict[str, str]) -> None:
        form = self.form
        form.base_variants = [name for name in form.base_variants if name in variants]
        _bound(ui.select(_BASES, label="Base"), form, "base")
        if variants:
            select = ui.select(variants, label="Base's variants", multiple=True, value=form.base_variants)
            select.props("dense outlined options-dense")
            select.on_value_change(lambda event: setattr(form, "base_variants", event.value))

    def _varied(self, rules: Rules) -> None:
        rows, usual = self.form.varied, usual_values(rules)

        def suggest(row: VaryRow, values: ui.input) -> None:
            values.value = usual.get(row.name or "", "")

        for row in rows:
            with box("entry"):
                names = [*dict.fromkeys([*usual, *filter(None, [row.name])])]
                select = ui.select(names, label="Vary", with_input=True, new_value_mode="add-unique").classes("wide")
                values = ui.input("Values, as 1..5 or 2, 4, 8").classes("grows")
                _bound(values, row, "values")
                _bound(select, row, "name", partial(suggest, row, values))
                self._remover(rows, row)
        if self.name == "Tune":
            button("Vary something else too", "add", partial(self._add, rows, VaryRow))

    def _goals(self, rules: Rules) -> None:
        rows, measures = self.form.goals, goal_measures(rules, self.form.players)
        for row in rows:
            row.measure = row.measure if row.measure in measures else None
            with box("entry"):
                _bound(ui.select(measures, label="Goal", with_input=True).classes("wide"), row, "measure")
                _bound(ui.select(_TESTS).props("aria-label=Test"), row, "test")
                _bound(ui.input("Aim, as 12 or 50%").classes("grows"), row, "value")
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
