"""The settings, as a form. A change is an edit to the file that gives the value."""

from __future__ import annotations

from functools import partial

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from tablerules.engine.rules import program_of, written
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
        self._rows: dict[str, ui.element] = {}
        self._sent: dict[str, str] = {}  # The last value that this page put in the files.
        self._pending = 0

    def draw(self) -> None:
        """While the rules have errors, the form stays as it was, so that a bad value can be mended in it."""
        workbench, checked = self.workbench, self.workbench.checked
        rules = workbench.last_good
        settings = list(program_of(rules).ruleset.settings.values()) if rules else []
        shape = (rules is None, [(one.name, one.text, one.choices, type(one.value)) for one in settings])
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
                    self._rows[setting.name].props["data-seen"] = written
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
        limits = [
            f"{word} {n}" for word, n in (("at least", setting.minimum), ("at most", setting.maximum)) if n is not None
        ]
        with box("setting") as row:
            with box(""):
                ui.label(setting.text or setting.name.replace("_", " ").capitalize())
                ui.label(", ".join([setting.name, *limits])).classes("faint")
                self._notes[setting.name] = ui.label().classes("faint")
            field: ValueElement  # type: ignore[type-arg]
            if isinstance(setting.value, bool):
                field = ui.switch(value=setting.value)
            elif setting.choices:
                choices = {str(choice): str(choice).replace("_", " ") for choice in setting.choices}
                field = ui.select(choices, value=str(setting.value)).props("dense outlined options-dense")
            else:
                field = ui.input(value=str(setting.value), validation=partial(self._if_empty, setting))
                field.props("dense outlined type=number debounce=400 hide-bottom-space no-error-icon")
            field.props["aria-label"] = setting.name
            self.fields[setting.name], self._rows[setting.name] = field, row
            field.on(
                f"update:{field.VALUE_PROP}",
                lambda event: self._change(setting.name, event.args["seen"]),
                js_handler=f"() => emit({{seen: getHtmlElement({row.id}).dataset.seen ?? null}})",
            )

    def _if_empty(self, setting: Setting, value: object) -> str | None:
        return None if _text(value) else f"Type a number. It is still {self._written[setting.name]}"

    async def _change(self, name: str, seen: str | None) -> None:
        """`seen` is the value that the files gave when the page was last told of them."""
        text = _text(self.fields[name].value)
        if not text or text == self._written[name]:
            return
        known = [] if seen is None else [seen, self._sent.get(name, seen)]
        self._written[name] = self._sent[name] = text
        self._pending += 1
        try:
            await attempt(lambda: self.workbench.edit(lambda edition: set_setting(edition, name, text, known)))
        finally:
            self._pending -= 1
        if not self.form.is_deleted:
            self.draw()


def _text(value: object) -> str:
    return "" if value is None else written(value).strip()
