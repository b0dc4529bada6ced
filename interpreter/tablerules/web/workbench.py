"""One ruleset as it is being worked on: its draft, what is wrong with it, and the game on its table.

Every page that shows the ruleset shares this, and listens for its changes. Its methods run on the event loop, and hand
whatever is slow to a thread.

The draft is checked in two stages after each change. `check` loads the rules, which is all that playing or a study has
to wait for. `validate` then goes through every variant and scenario, as the command of that name does.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Coroutine, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from tablerules.engine.rules import Rules
from tablerules.lab.editing.problems import all_problems
from tablerules.lab.scenarios.drafts import CheckedDraft, check_edition, choice_of
from tablerules.lab.scenarios.from_play import scenario_text, tells_seed
from tablerules.lab.scenarios.suite import run_suite
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.editing import file_edits
from tablerules.source.editing.draft import Content, Draft, Edit, Edition, is_text
from tablerules.source.editing.folder import Declined, Folder, file_stem
from tablerules.source.editing.grid import GridRow
from tablerules.source.editing.history import History
from tablerules.source.editing.house_rule import as_variant, edits_taken_back, variants_with, with_edits_included
from tablerules.web import renaming
from tablerules.web.screen import Screen

Topic = Literal["files", "checked", "validated", "table", "trials"]

_TYPING_PAUSE = 0.35  # Seconds.
_MOST_TRIES = 5
_BESIDE_THE_RULES = ("variants/", "scenarios/")
_WITHHELD = "something is wrong in this scenario, which can be read once the game on the table is over"


class _Outdated(Exception):
    """Ends the validation of files that have changed since it began."""


class Workbench:
    def __init__(self, folder: Folder, draft: Draft) -> None:
        self.folder, self.draft = folder, draft
        self.checked: CheckedDraft | None = None  # The latest check, which may be behind the draft.
        self.last_good: Rules | None = None
        self.screen: Screen | None = None
        self.listeners: list[Callable[[Topic], None]] = []
        self.is_stopped = False
        self._validated: tuple[Edition, list[Diagnostic]] | None = None
        self._changes = 0
        self._followed: list[tuple[str, Content, Content]] = []  # See `_take_back`.
        self._editing = asyncio.Lock()
        self._checking = asyncio.Lock()
        self._validating = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: asyncio.TimerHandle | None = None

    def tell(self, *topics: Topic) -> None:
        for topic in topics:
            for listener in list(self.listeners):
                listener(topic)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """The work runs on, whatever becomes of the page that asked for it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Which rules

    def use_variants(self, names: Iterable[str]) -> None:
        self.draft.variants = tuple(names)
        self.changed()

    def refresh(self) -> None:
        before = self.draft.saved, self.draft.conflicts
        self.draft.refresh()
        if (self.draft.saved, self.draft.conflicts) != before:
            self.changed()

    @property
    def has_unsaved_game(self) -> bool:
        screen = self.screen
        return screen is not None and screen.match.file is None and bool(screen.match.record.moves) and not screen.over

    def withholds(self, name: str) -> bool:
        """Whether a file must not be shown. A scenario saved from the game on the table holds that game's seed."""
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
        return self.checked is not None and self.checked.edition == self.draft.edited

    @property
    def is_validated(self) -> bool:
        if self.checked is None or self._validated is None or not self.is_checked:
            return False
        validated, edition = self._validated[0], self.checked.edition
        return (validated.game, validated.files) == (edition.game, edition.files)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What the latest check found, and then what validation adds to that.

        Until validation has caught up, its findings in variants and scenarios that have not changed are taken to hold.
        """
        if self.checked is None:
            return []
        found, files = list(self.checked.diagnostics), self.checked.edition.files
        known = {(one.position, one.code) for one in found}
        if self._validated is not None:
            edition, more = self._validated
            beside = (name for name in files if name.startswith(_BESIDE_THE_RULES))
            unchanged = {name for name in beside if files[name] == edition.files.get(name)}
            more = more if edition.files == files else [one for one in more if one.position.file in unchanged]
            found += [one for one in more if (one.position, one.code) not in known]
        withheld = set(filter(self.withholds, {one.position.file for one in found}))
        return [replace(one, message=_WITHHELD, help="") if one.position.file in withheld else one for one in found]

    async def check(self) -> CheckedDraft:
        """Gives the check of the draft as it is when this returns."""
        async with self._checking:
            while not self.is_checked:
                self.checked = await asyncio.to_thread(check_edition, self.draft.edited, list(self.draft.edits))
                self.last_good = self.checked.rules or self.last_good
                self.tell("checked")
            assert self.checked is not None
            return self.checked

    async def validate(self) -> None:
        """Checks the variants and scenarios too. A change to the draft ends this early, and starts it afresh."""
        edition, changes = (await self.check()).edition, self._changes

        def give_up_if_outdated() -> None:
            if changes != self._changes or self.is_stopped:
                raise _Outdated

        async with self._validating:
            with suppress(_Outdated):
                give_up_if_outdated()
                if not self.is_validated:
                    found = await asyncio.to_thread(all_problems, edition, give_up_if_outdated)
                    self._validated = edition, [edition.shortened(one) for one in found]
                    self.tell("validated")

    async def playable(self) -> tuple[Rules, Edition]:
        """Gives the rules as edited, after taking in what other programs have saved. Raises Declined for errors."""
        await self.settled()
        self.refresh()
        checked = await self.check()
        if checked.rules is None:
            raise Declined("The rules have errors. Mend them under Rules.")
        return checked.rules, checked.edition

    def changed(self, *, is_typing: bool = False) -> None:
        """To be called after any change to the draft. The check waits for a pause in typing."""
        self._changes += 1
        if self._waiting is not None:
            self._waiting.cancel()
        pause = _TYPING_PAUSE if is_typing else 0
        self._waiting = asyncio.get_running_loop().call_later(pause, lambda: self.spawn(self.validate()))
        self.tell("files")

    # Editing

    async def edit(self, work_out: Callable[[Edition], Edit], history: History | None = None) -> Edit:
        """Makes the edit that `work_out` gives. If the draft changes while that runs, it runs again."""
        async with self._editing:
            for _ in range(_MOST_TRIES):
                edition = self.draft.edited
                edit = await asyncio.to_thread(work_out, edition)
                if edition == self.draft.edited:
                    break
            else:
                raise Declined("The files keep changing in another page. Try again.")
            if history is None:
                self.draft.apply(edit)
            else:
                history.apply(self.draft, edit)
            self.changed()
            return edit

    async def set_cell(self, find: Callable[[Edition], GridRow], column: str, value: str, history: History) -> str:
        """Puts a value in a cell of the grid. If a new name follows into other files, gives the words for that."""
        notes: list[str] = []
        before: Mapping[str, bytes] = {}

        def work_out(edition: Edition) -> Edit:
            nonlocal notes, before
            (edit, notes), before = renaming.set_cell(find(edition), column, value), edition.files
            return edit

        edit = await self.edit(work_out, history)
        if len(edit) > 1:
            beside = (name for name in edit if name.startswith(_BESIDE_THE_RULES))
            self._followed += [(name, before[name], edit[name]) for name in beside]
        return " ".join(notes)

    async def add_file(self, sort: str, title: str) -> str:
        """Gives the new file's name."""
        return next(iter(await self.edit(lambda edition: file_edits.added(edition, sort, title))))

    async def rename_file(self, name: str, title: str) -> str:
        """Gives the file's new name."""
        new = next(iter(await self.edit(lambda edition: file_edits.renamed(edition, name, title))))
        self.use_variants(new if variant == name else variant for variant in self.draft.variants)
        return new

    async def delete_file(self, name: str, seen: Edition) -> None:
        """Deletes a file, unless it has changed since the user was asked, when the draft was `seen`."""
        self._refuse_if_changed([name], seen)
        await self.edit(lambda edition: file_edits.deleted(edition, name))

    def discard(self, names: Collection[str], seen: Edition) -> None:
        """Drops the edits to these files, unless they have changed since the user was asked."""
        self._refuse_if_changed(names, seen)
        self.draft.discard(names)
        self.changed()

    def _refuse_if_changed(self, names: Iterable[str], seen: Edition) -> None:
        files = self.draft.edited.files
        if changed := [name for name in names if files.get(name) != seen.files.get(name)]:
            raise Declined(f"{changed[0]} has been edited elsewhere since you were asked. Cancel, and look at it.")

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
        self._followed.clear()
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
            self._take_back(taken_back)
            draft.variants = variants_with(edited, name)
            draft.refresh()
        if draft.edits:
            left = ", ".join(draft.edits)
            return f"{self._saved(name, home)} Your edits to {left} are no part of it, and are still unsaved."
        return self._saved(name, home)

    async def keep_variant(self, title: str, text: str, studied: Edition) -> str:
        """Saves a variant of the rules that were `studied`, together with the edits that those had, and uses it."""
        draft, name = self.draft, f"variants/{file_stem(title)}.yaml"
        async with self._editing:
            home, saved = draft.game, draft.saved
            studied = replace(studied, game=home)
            whole = await asyncio.to_thread(with_edits_included, saved, studied, name, text)
            taken_back = await asyncio.to_thread(edits_taken_back, saved, studied)
            edited = draft.edited.files
            taken_back = {file: content for file, content in taken_back.items() if file in draft.edits}
            has_moved_on = any(edited.get(file) != studied.files.get(file) for file in taken_back)
            draft.save_new(self.folder, name, whole)
            if has_moved_on:
                return f"{self._saved(name, home)} It is not in use, since you have edited the rules after the tuning."
            self._take_back(taken_back)
            draft.variants = variants_with(studied, name)
        if whole != text:
            return f"{self._saved(name, home)} It holds the edits that were unsaved during the tuning, too."
        return self._saved(name, home)

    def _take_back(self, edit: Edit) -> None:
        """Puts the rules back as they are saved, once a variant holds the edits.

        An item that was renamed then has its old name again, so the variants and scenarios that followed go back too.
        """
        self.draft.apply(edit)
        while self._followed:
            name, before, after = self._followed.pop()
            self.draft.merge_in(name, after, before)

    async def save_scenario(self, title: str) -> str:
        """Saves the position on the screen as a scenario, after running it to see that it passes."""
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
        self.changed()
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
