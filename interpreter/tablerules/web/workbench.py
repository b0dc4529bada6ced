"""All that the workbench knows. It lives on the server, so a reload loses nothing, and every open page shows the same.

Its methods run on the event loop, and hand whatever is slow to a thread.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.drafts import CheckedDraft, check_edition, choice_of
from tablerules.lab.scenarios.suite import run_suite
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.editor import Edit, Editor, as_variant
from tablerules.source.editing.folder import Declined, Folder, file_stem
from tablerules.source.locate import shipped_names
from tablerules.source.shipped import shipped
from tablerules.web.position import scenario_text, tells_seed
from tablerules.web.screen import Screen

Topic = Literal["ruleset", "files", "checked", "table", "trials"]

_TYPING_PAUSE = 0.35  # Seconds.


class Workbench:
    def __init__(self, folder: Folder, draft: Draft) -> None:
        self.folder, self.draft = folder, draft
        self.checked: CheckedDraft | None = None  # The latest check, which may be behind the draft.
        self.last_good: Rules | None = None
        self.screen: Screen | None = None
        self.listeners: list[Callable[[Topic], None]] = []
        self.tab, self.part, self.file, self.kind = "Table", "Settings", draft.game.name, ""  # Where the user is.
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
        own = [path for depth in range(3) for path in sorted(self.folder.root.glob("*/" * depth + "game.yaml"))]
        given = [shipped("rulesets") / name / "game.yaml" for name in shipped_names()]
        return list(dict.fromkeys([*filter(self.folder.holds, own), *given, self.draft.game]))

    def open(self, game: Path) -> None:
        self.draft, self.checked, self.last_good, self.screen = Draft(game), None, None, None
        self.file, self.kind = game.name, ""
        self.tell("ruleset")

    def use_variants(self, names: Iterable[str]) -> None:
        self.draft.variants = tuple(names)
        self._changed()

    def refresh(self) -> None:
        before = self.draft.saved
        self.draft.refresh()
        if self.draft.saved != before:
            self._changed()

    def withholds(self, name: str) -> bool:
        """A scenario saved from the game on the table holds its seed."""
        if self.screen is None or self.screen.over or not name.startswith("scenarios/"):
            return False
        return name in self.draft.names and tells_seed(self.draft.text(name), self.screen.match.record.start.seed)

    # Checking

    @property
    def is_checked(self) -> bool:
        return self.checked is not None and self.checked.edition == self.draft.edited

    async def check(self) -> CheckedDraft:
        """Of the draft as it is when this returns."""
        async with self._checking:
            while not self.is_checked:
                draft = self.draft
                checked = await asyncio.to_thread(check_edition, draft.edited, set(draft.touched))
                if draft is self.draft:
                    self.checked, self.last_good = checked, checked.rules or self.last_good
                    self.tell("checked")
            assert self.checked is not None
            return self.checked

    def _changed(self, pause: float = 0) -> None:
        if self._waiting is not None:
            self._waiting.cancel()
        self._waiting = asyncio.get_running_loop().call_later(pause, lambda: self.spawn(self.check()))
        self.tell("files")

    # Editing

    def type_in(self, name: str, text: str) -> None:
        if name in self.draft.names and not self.withholds(name) and text != self.draft.text(name):
            self.draft.edit(name, text)
            self._changed(_TYPING_PAUSE)

    async def edit(self, work_out: Callable[[Editor], Edit]) -> None:
        async with self._editing:
            editor = Editor(self.draft)
            name, text = await asyncio.to_thread(work_out, editor)
            if editor.edition != self.draft.edited:
                raise Declined("The files have changed in the meantime. Try again.")
            self.draft.edit(name, text)
            self._changed()

    def discard(self) -> None:
        self.draft.edits.clear()
        self.draft.refresh()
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
        home, names = self.draft.game, ", ".join(self.draft.edits)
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
            text, held = await asyncio.to_thread(as_variant, draft.saved, edited, title, name)
            if edited != draft.edited:
                raise Declined("The files have changed in the meantime. Try again.")
            draft.write(self.folder, {name: text.encode()})
            draft.edits = {file: text for file, text in draft.edits.items() if file not in held}
            draft.variants = (name,)
            draft.refresh()
        return self._saved(name, home)

    async def save_scenario(self, title: str) -> str:
        """Of the position on the screen. It is run before it is saved."""
        draft, name = self.draft, f"scenarios/{file_stem(title)}.yaml"
        if self.screen is None:
            raise Declined("Start a game first.")
        match, made = self.screen.match, self.screen.moves_shown
        text = await asyncio.to_thread(scenario_text, match, title, made)
        edition = replace(draft.saved, files={**draft.saved.files, name: text.encode()}, variants=())

        def passes() -> bool:
            suite = run_suite(choice_of(edition), [name])
            own = [one for one in suite.verdicts if edition.name_of(one.scenario.position.file) == name]
            return bool(own) and all(one.status == "passed" for one in own)

        if not await asyncio.to_thread(passes):
            raise Declined("The saved rules do not lead to this position. Save the rules that this game is played by.")
        home = draft.game
        draft.write(self.folder, {name: text.encode()})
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
