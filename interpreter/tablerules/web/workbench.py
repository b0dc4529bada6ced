"""All that the workbench knows. It lives on the server, so a reload loses nothing, and every open page shows the same.

Its methods run on the event loop, and hand whatever is slow to a thread.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.drafts import CheckedDraft, check_edition, choice_of
from tablerules.lab.scenarios.from_play import scenario_text, tells_seed
from tablerules.lab.scenarios.suite import run_suite
from tablerules.source.editing import file_edits
from tablerules.source.editing.draft import Draft, Edit, Edition, Keep, is_text
from tablerules.source.editing.folder import Declined, Folder, file_stem
from tablerules.source.editing.history import History
from tablerules.source.editing.house_rule import as_variant
from tablerules.source.editing.rescue import Rescue
from tablerules.source.editing.rulesets import new_ruleset, own_rulesets, shipped_rulesets
from tablerules.web.screen import Screen

Topic = Literal["ruleset", "files", "checked", "table", "trials"]

_TYPING_PAUSE = 0.35  # Seconds.


class Workbench:
    def __init__(self, folder: Folder, draft: Draft) -> None:
        self.folder, self.draft = folder, draft
        self.drafts = [draft]  # With those of the other rulesets that have unsaved edits.
        self.history = History(draft)  # Of the edits made in the grid.
        self.rescues: list[Rescue] = []  # Still to be offered.
        self.restored: list[Rescue] = []
        self.checked: CheckedDraft | None = None  # The latest check, which may be behind the draft.
        self.last_good: Rules | None = None
        self.screen: Screen | None = None
        self.listeners: list[Callable[[Topic], None]] = []
        self.tab, self.part, self.file, self.kind = "Table", "Settings", draft.game.name, ""  # Where the user is.
        self._covered: set[str] = set()  # What the latest check read beside the rules.
        self._editing = asyncio.Lock()
        self._checking = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: asyncio.TimerHandle | None = None

    def tell(self, *topics: Topic) -> None:
        for topic in topics:
            for listener in list(self.listeners):
                listener(topic)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Runs on, whatever becomes of the page that asked for it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Which rules

    def rulesets(self) -> list[Path]:
        opened = (draft.game for draft in self.drafts)
        return list(dict.fromkeys([*own_rulesets(self.folder), *shipped_rulesets(), *opened]))

    def draft_of(self, game: Path) -> Draft:
        return next((draft for draft in self.drafts if draft.game == game), None) or Draft(game)

    def open(self, draft: Draft) -> None:
        """The game on the table goes. Unsaved edits wait for their ruleset to be opened again."""
        if draft is not self.draft:
            self.drafts = [*(other for other in self.drafts if other.edits and other is not draft), draft]
            self.draft, self.history = draft, History(draft)
            self.checked, self.last_good, self.screen = None, None, None
            self.file, self.kind = draft.game.name, ""
            draft.refresh()
            self.tell("ruleset")
        self._changed()

    def create(self, title: str, model: Path | None) -> str:
        game = new_ruleset(self.folder, title, model)
        self.open(Draft(game))
        return f"Made {game.parent}. It plays as it is; change it here."

    def restore(self, rescue: Rescue) -> str:
        draft = self.draft_of(rescue.game)
        rescue.restore(draft)
        self.restored.append(rescue)
        self.open(draft)
        return "Your edits are back, and still unsaved."

    def use_variants(self, names: Iterable[str]) -> None:
        self.draft.variants = tuple(names)
        self._changed()

    def refresh(self) -> None:
        before = self.draft.saved, self.draft.conflicts
        self.draft.refresh()
        if (self.draft.saved, self.draft.conflicts) != before:
            self._changed()

    @property
    def has_unsaved_game(self) -> bool:
        screen = self.screen
        return screen is not None and screen.match.file is None and bool(screen.match.record.moves) and not screen.over

    def withholds(self, name: str) -> bool:
        """A scenario saved from the game on the table holds its seed."""
        if self.screen is None or self.screen.over or not name.startswith("scenarios/"):
            return False
        return (
            name in self.draft.names
            and is_text(name)
            and tells_seed(self.draft.text(name), self.screen.match.record.start.seed)
        )

    # Checking

    @property
    def is_checked(self) -> bool:
        return self.checked is not None and self.checked.edition == self.draft.edited and self._also <= self._covered

    @property
    def _also(self) -> set[str]:
        """The variants and scenarios to check, in use or not: those that have had edits, and the one in the editor."""
        return {name for name in (*self.draft.touched, self.file) if name.startswith(("variants/", "scenarios/"))}

    def look_at(self, name: str) -> None:
        self.file = name
        if not self.is_checked:
            self._changed()

    async def check(self) -> CheckedDraft:
        """Of the draft as it is when this returns."""
        async with self._checking:
            while not self.is_checked:
                draft, also = self.draft, self._also
                checked = await asyncio.to_thread(check_edition, draft.edited, {*draft.touched, *also})
                if draft is self.draft:
                    self._covered = also
                    self.checked, self.last_good = checked, checked.rules or self.last_good
                    self.tell("checked")
            assert self.checked is not None
            return self.checked

    async def playable(self) -> tuple[Rules, Edition]:
        """The rules as edited, with what other programs have saved."""
        await self.settled()
        self.refresh()
        checked = await self.check()
        if checked.rules is None:
            raise Declined("The rules have errors. Mend them under Rules.")
        return checked.rules, checked.edition

    def _changed(self, pause: float = 0) -> None:
        if self._waiting is not None:
            self._waiting.cancel()
        self._waiting = asyncio.get_running_loop().call_later(pause, lambda: self.spawn(self.check()))
        self.tell("files")

    # Editing

    def type_in(self, name: str, text: str) -> None:
        if name in self.draft.names and not self.withholds(name) and text != self.draft.text(name):
            self.draft.apply({name: text})
            self._changed(_TYPING_PAUSE)

    async def edit(self, work_out: Callable[[Edition], Edit], *, undoable: bool = False) -> Edit:
        async with self._editing:
            edition = self.draft.edited
            edit = await asyncio.to_thread(work_out, edition)
            if edition != self.draft.edited:
                raise Declined("The files have changed in the meantime. Try again.")
            (self.history if undoable else self.draft).apply(edit)
            self._changed()
            return edit

    async def undo(self, *, back: bool) -> None:
        """Or redoes."""
        async with self._editing:
            try:
                self.history.step(back=back)
            finally:
                self._changed()

    async def add_file(self, sort: str, title: str) -> str:
        """Gives its name."""
        return next(iter(await self.edit(lambda edition: file_edits.added(edition, sort, title))))

    async def rename_file(self, name: str, title: str) -> str:
        """Gives its new name."""
        new = next(iter(await self.edit(lambda edition: file_edits.renamed(edition, name, title))))
        self.use_variants(new if variant == name else variant for variant in self.draft.variants)
        return new

    async def delete_file(self, name: str) -> None:
        naming = file_edits.mentioning(self.draft.edited, name)
        await self.edit(lambda edition: file_edits.deleted(edition, name))
        self.draft.touched.update(naming)  # So that those which still name it are checked.

    def discard(self, names: Iterable[str]) -> None:
        self.draft.discard(names)
        self._changed()

    def resolve(self, kept: Mapping[str, Keep]) -> None:
        """For files that another program has changed too."""
        for name in kept.keys() & self.draft.conflicts:
            self.draft.resolve(name, kept[name])
        self._changed()

    async def settled(self) -> None:
        """Waits for the edits that are under way."""
        async with self._editing:
            pass

    # Saving

    async def save(self) -> str:
        await self.settled()
        if not self.draft.edits:
            return "There is nothing to save."
        home, edits = self.draft.game, self.draft.edits
        names = ", ".join(f"{name} (deleted)" if edit is None else name for name, edit in edits.items())
        self.draft.save(self.folder)
        return self._saved(names, home)

    async def save_variant(self, title: str) -> str:
        draft, name = self.draft, f"variants/{file_stem(title)}.yaml"
        async with self._editing:
            if name in draft.names:
                raise Declined(f"Nothing was saved: {name} exists already. Choose another name.")
            home, edited = draft.game, draft.edited
            if (await self.check()).rules is None:
                raise Declined("Mend the errors first: a variant must load.")
            text, taken_back = await asyncio.to_thread(as_variant, draft.saved, edited, title, name)
            if edited != draft.edited:
                raise Declined("The files have changed in the meantime. Try again.")
            draft.save_new(self.folder, name, text)
            draft.apply(taken_back)
            draft.variants = (name,)
            draft.refresh()
        left = f" Your edits to {', '.join(draft.edits)} are no part of it, and are still unsaved."
        return self._saved(name, home) + left * bool(draft.edits)

    def keep_variant(self, title: str, text: str) -> str:
        """Saves one that extends those in use, and uses it."""
        home, name = self.draft.game, f"variants/{file_stem(title)}.yaml"
        self.draft.save_new(self.folder, name, text)
        self.draft.variants = (*filter(os.path.isabs, self.draft.variants), name)
        return self._saved(name, home)

    async def save_scenario(self, title: str) -> str:
        """Of the position on the screen. It is run before it is saved."""
        draft, name = self.draft, f"scenarios/{file_stem(title)}.yaml"
        if self.screen is None:
            raise Declined("Start a game first.")
        match, made = self.screen.match, self.screen.moves_shown
        text = await asyncio.to_thread(scenario_text, match, title, made)
        edition = replace(draft.saved.with_text(name, text), variants=())

        def passes() -> bool:
            suite = run_suite(choice_of(edition), [name])
            own = [one for one in suite.verdicts if edition.name_of(one.scenario.position.file) == name]
            return bool(own) and all(one.status == "passed" for one in own)

        if not await asyncio.to_thread(passes):
            raise Declined("The saved rules do not lead to this position. Save the rules that this game is played by.")
        home = draft.game
        draft.save_new(self.folder, name, text)
        return self._saved(name, home)

    def _saved(self, names: str, home: Path) -> str:
        self._changed()
        self.spawn(self._follow_rules())
        if self.draft.game == home:
            return f"Saved {names}."
        return f"Copied the ruleset to {self.folder.show(self.draft.game.parent)}, and saved {names} there."

    async def _follow_rules(self) -> None:
        """If the rules of the game on the table have just been saved, its record now names where they are."""
        rules = (await self.check()).rules
        if self.screen and rules and not self.draft.edits and rules.digest == self.screen.match.rules.digest:
            self.screen.match.record.use(rules, self.screen.match.seats)
            self.screen.match.flush()
