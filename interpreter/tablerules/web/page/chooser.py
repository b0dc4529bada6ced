"""Which ruleset is open: the menu of them, a new one, and the edits rescued from an earlier run."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from tablerules.source.editing.folder import is_shipped
from tablerules.web.page.parts import ask_name, dialog, trying, warn_of_loss
from tablerules.web.workbench import Workbench


class Chooser:
    def __init__(self, workbench: Workbench, edit_files: Callable[[], None]) -> None:
        self.workbench, self._edit_files = workbench, edit_files
        self._listed: dict[Path, str] = {}
        self.title = ui.button(color=None).props("flat no-caps no-wrap icon-right=arrow_drop_down").classes("chooser")
        # The menu is the browser's own to open and shut: one that the server tracked could be opened again, late.
        with self.title, ui.element("q-menu").props("auto-close") as menu:
            self.choices = ui.list().props("dense")
        menu.on("before-show", self._list, args=[])
        self._list()

    def draw(self) -> None:
        workbench = self.workbench
        self.title.text = workbench.last_good.name if workbench.last_good else workbench.draft.game.parent.name

    def _place(self, game: Path) -> str:
        place = "shipped" if is_shipped(game) else self.workbench.folder.show(game.parent)
        return "this folder" if place == "." else place

    def _list(self) -> None:
        edited = {draft.game for draft in self.workbench.drafts if draft.edits}
        games = {game: self._place(game) + ", unsaved edits" * (game in edited) for game in self.workbench.rulesets()}
        if games == self._listed:
            return
        self._listed = games
        with self.choices.clear():
            for game, caption in games.items():
                with ui.item(on_click=trying(partial(self._switch, game))), ui.item_section():
                    ui.item_label(game.parent.name)
                    ui.item_label(caption).props("caption")

    def _switch(self, game: Path) -> None:
        workbench = self.workbench

        def switch() -> None:
            workbench.open(workbench.draft_of(game))

        if game != workbench.draft.game and workbench.has_unsaved_game:
            dialog(f"Open {game.parent.name}?", "Open", switch, lambda: warn_of_loss(workbench))
        else:
            switch()

    def ask_for_ruleset(self) -> None:
        workbench, selects = self.workbench, list[ui.select]()
        models = {f"{game.parent.name} ({self._place(game)})": game for game in workbench.rulesets()}
        starter = "The starter: a small game of dice and cards"

        def more() -> None:
            selects.append(ui.select([starter, *models], label="Start from", value=starter).props("outlined dense"))
            warn_of_loss(workbench)

        def create(title: str) -> str:
            made = workbench.create(title, models.get(str(selects[0].value)))
            self._edit_files()
            return made

        ask_name("New ruleset", f"It gets a folder in {workbench.folder.root}.", create, verb="Create", more=more)

    def offer_rescue(self) -> None:
        """One after another. Those that are passed over are offered again at the next start."""
        workbench = self.workbench
        if not workbench.rescues:
            return
        rescue = workbench.rescues[0]

        def answer(work: Callable[[], str | None]) -> str | None:
            if rescue not in workbench.rescues:  # Another page has answered.
                return None
            told = work()
            workbench.rescues.remove(rescue)
            self.offer_rescue()
            return told

        def fill() -> None:
            ui.label(f"When the workbench stopped ({rescue.when}), these had edits: {', '.join(rescue.names)}.")

        others = {"Cancel": partial(answer, lambda: None), "Delete them": partial(answer, rescue.delete)}
        restore = partial(answer, lambda: workbench.restore(rescue))
        dialog(f"Restore your edits to {rescue.game.parent.name}?", "Restore", restore, fill, others)
