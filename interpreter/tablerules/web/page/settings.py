"""The settings, as a form. A change is an edit to the file that gives the value."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from tablerules.engine.rules import program_of
from tablerules.language.model import Setting
from tablerules.source.editing.settings import set_setting, written_value
from tablerules.source.nodes import text_of
from tablerules.web.page.parts import attempt, box
from tablerules.web.workbench import Workbench


class SettingsForm:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.form = box("form")
        self.fields: dict[str, ValueElement] = {}  # type: ignore[type-arg]
        self._notes: dict[str, ui.label] = {}
        self._shape: object = None
        self._written: dict[str, str] = {}  # Each value as the form last read it from the files, or put it there.
        self._pending = 0

    def draw(self) -> None:
        """While the rules have errors, the form stays as it was, so that a bad value can be mended in it."""
        workbench, checked = self.workbench, self.workbench.checked
        rules = workbench.last_good
        settings = list(program_of(rules).ruleset.settings.values()) if rules else []
        shape = (
            workbench.draft,
            rules is None,
            [(one.name, one.text, one.choices, type(one.value)) for one in settings],
        )
        if shape != self._shape:
            self._shape, self.fields = shape, {}
            self._written = {one.name: _text(one.value) for one in settings}
            with self.form.clear():
                for setting in settings:
                    self._add(setting)
                if not settings:
                    ui.label("This ruleset has no settings." if rules else "The settings show once the rules load.")
        if workbench.is_checked and checked is not None and not self._pending:
            for setting in settings:
                value = written_value(checked.source, setting.name) if checked.source else None
                written = text_of(value)
                if value is not None:
                    self._note(setting.name, workbench.draft.name_of(value.position.file))
                if checked.rules or (written and isinstance(self.fields[setting.name], ui.input)):
                    self._fill(setting, _text(setting.value) if checked.rules else written)

    def _note(self, name: str, file: str) -> None:
        self._notes[name].text = f"Edits go to {file}"
        self._notes[name].classes(**{"add" if file.startswith("variants/") else "remove": "in-variant"})

    def _fill(self, setting: Setting, text: str) -> None:
        if text != self._written[setting.name]:
            self._written[setting.name] = text
            self.fields[setting.name].value = text == "true" if isinstance(setting.value, bool) else text

    def _add(self, setting: Setting) -> None:
        change = self._changer(setting.name)
        limits = [
            f"{word} {n}" for word, n in (("at least", setting.minimum), ("at most", setting.maximum)) if n is not None
        ]
        with box("setting"):
            with box(""):
                ui.label(setting.text or setting.name.replace("_", " ").capitalize())
                ui.label(", ".join([setting.name, *limits])).classes("faint")
                self._notes[setting.name] = ui.label().classes("faint")
            field: ValueElement  # type: ignore[type-arg]
            if isinstance(setting.value, bool):
                field = ui.switch(value=setting.value, on_change=change)
            elif setting.choices:
                choices = {str(choice): str(choice).replace("_", " ") for choice in setting.choices}
                field = ui.select(choices, value=str(setting.value), on_change=change).props(
                    "dense outlined options-dense"
                )
            else:
                field = ui.input(
                    value=str(setting.value), on_change=change, validation=partial(self._if_empty, setting)
                )
                field.props("dense outlined type=number debounce=400 hide-bottom-space no-error-icon")
            field.props["aria-label"] = setting.name
            self.fields[setting.name] = field

    def _if_empty(self, setting: Setting, value: object) -> str | None:
        return None if _text(value) else f"Type a number. It is still {self._written[setting.name]}"

    def _changer(self, name: str) -> Callable[[], Awaitable[None]]:
        async def change() -> None:
            text = _text(self.fields[name].value)
            if text and text != self._written[name]:
                self._written[name] = text
                self._pending += 1
                try:
                    await attempt(lambda: self.workbench.edit(lambda edition: set_setting(edition, name, text)))
                finally:
                    self._pending -= 1
                self.draw()

        return change


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value).strip()
