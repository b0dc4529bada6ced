"""The ways to turn a page to a ruleset: the menu, a new ruleset, a saved game, and edits from an earlier run."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from tablerules.engine.records.files import RecordFile
from tablerules.source.editing.folder import is_shipped
from tablerules.source.editing.rulesets import new_ruleset, title_of
from tablerules.web.page.parts import ask_name, dialog, trying, warn_of_loss
from tablerules.web.page.state import Page, this_page

_STARTER = "The starter: a small game of dice and cards"


class Chooser:
    def __init__(self, page: Page) -> None:
        self.page, self.workspace, self.workbench = page, page.workspace, page.ruleset.workbench
        self._labels: dict[Path, tuple[ui.item_label, ui.item_label]] = {}
        self.title = ui.button(color=None).props("flat no-caps no-wrap icon-right=arrow_drop_down").classes("chooser")
        # The menu is the browser's own to open and shut: one that the server tracked could be opened again, late.
        with self.title, ui.element("q-menu").props("auto-close") as menu:
            self.choices = ui.list().props("dense").classes("rulesets")
        menu.on("before-show", self._list, args=[])
        self._list()
        self.title.text = self._title(self.workbench.draft.game)

    def draw(self) -> None:
        if self.workbench.last_good:
            self.title.text = self.workbench.last_good.name

    def _title(self, game: Path) -> str:
        opened = self.workspace.find(game)
        return opened.workbench.last_good.name if opened and opened.workbench.last_good else title_of(game)

    def _place(self, game: Path) -> str:
        place = f"{game.parent.name}, shipped" if is_shipped(game) else self.workspace.folder.show(game.parent)
        return "this folder" if place == "." else place

    def _caption(self, game: Path) -> str:
        notes = [self._place(game)]
        if opened := self.workspace.find(game):
            if opened.workbench.draft.edits:
                notes.append("unsaved edits")
            if opened.trials.is_running:
                notes.append("a study is running")
        return ", ".join(notes)

    def _list(self) -> None:
        """Items are reworded in place, since a quick click on one that was being replaced would be lost."""
        games = list(self.workspace.rulesets())
        if games != list(self._labels):
            self._labels = {}
            with self.choices.clear():
                for game in games:
                    with ui.item(on_click=trying(partial(self._switch, game))), ui.item_section():
                        self._labels[game] = ui.item_label().props("lines=1"), ui.item_label().props("caption lines=1")
        for game, (title, caption) in self._labels.items():
            title.text, caption.text = self._title(game), self._caption(game)

    def _switch(self, game: Path) -> None:
        self.page.turn_to(self.workspace.open(game))

    def ask_for_ruleset(self) -> None:
        workspace, selects = self.workspace, list[ui.select]()
        models = {f"{self._title(game)} ({self._place(game)})": game for game in workspace.rulesets()}

        def more() -> None:
            selects.append(ui.select([_STARTER, *models], label="Start from", value=_STARTER).props("outlined dense"))

        def create(title: str) -> str:
            model = workspace.open(models[chosen]).workbench if (chosen := selects[0].value) in models else None
            if model is not None:
                model.refresh()
            game = new_ruleset(workspace.folder, title, model.draft.edited if model else None)
            self.page.tab, self.page.part = "Rules", "Files"
            self._switch(game)
            if model and model.draft.edits:
                return f"Made {game.parent}, with your unsaved edits in it. In the original they are still unsaved."
            return f"Made {game.parent}. It plays as it is; change it here."

        ask_name("New ruleset", f"It gets a folder in {workspace.folder.root}.", create, verb="Create", more=more)


async def open_record(path: Path) -> str:
    """Resumes a saved game. The page turns to the game's own ruleset, unless the rules at hand are the very same."""
    page = this_page()
    ruleset = page.ruleset
    setup = (await asyncio.to_thread(RecordFile.read, page.workspace.folder.checked(path))).record.setup
    rules = (await ruleset.workbench.check()).rules
    if rules is None or rules.digest != setup.digest:
        ruleset = page.workspace.open(setup.ruleset)

    async def resume() -> str:
        told = await ruleset.dealer.resume(path)
        page.turn_to(ruleset)
        return told

    if ruleset is page.ruleset or not ruleset.workbench.has_unsaved_game:
        return await resume()
    dialog(f"{title_of(ruleset.game)} has a game going", "Replace it", resume, lambda: warn_of_loss(ruleset.workbench))
    return ""


def offer_rescue(page: Page) -> None:
    """Offers the rescues one after another. Those that are passed over are offered again at the next start."""
    workspace = page.workspace
    if not workspace.rescues:
        return
    rescue = workspace.rescues[0]

    def answer(work: Callable[[], str | None]) -> str | None:
        if rescue not in workspace.rescues:  # Another page has answered.
            return None
        told = work()
        workspace.rescues.remove(rescue)
        offer_rescue(page)
        return told

    def restore() -> str:
        ruleset = workspace.restore(rescue)
        if ruleset.workbench.draft.rivals or ruleset.workbench.draft.conflicts:
            page.tab = "Rules"
            page.ruleset = workspace.latest = ruleset
            page.rebuild()
            return "Some of these files have been changed since. Choose what to keep."
        page.turn_to(ruleset)
        return "Your edits are back, and still unsaved."

    def fill() -> None:
        ui.label(f"When the workbench stopped ({rescue.when}), these had edits: {', '.join(rescue.names)}.")

    others = {"Cancel": partial(answer, lambda: None), "Delete them": partial(answer, rescue.delete)}
    dialog(f"Restore your edits to {title_of(rescue.game)}?", "Restore", partial(answer, restore), fill, others)
