"""Every ruleset that is open in one run of the workbench.

A ruleset stays open once a page has shown it. So its unsaved edits, its game and its studies are all still there when a
page comes back to it, and two pages can show different rulesets.
"""

from __future__ import annotations

from pathlib import Path

from tablerules.source.editing import rescue
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Folder
from tablerules.source.editing.rulesets import own_rulesets, shipped_rulesets
from tablerules.web.dealer import Dealer
from tablerules.web.trials import Trials
from tablerules.web.workbench import Workbench


class OpenRuleset:
    def __init__(self, folder: Folder, draft: Draft) -> None:
        self.workbench = Workbench(folder, draft)
        self.dealer = Dealer(self.workbench)
        self.trials = Trials(self.workbench)

    @property
    def game(self) -> Path:
        """This changes when a shipped ruleset is first saved, and so becomes a copy."""
        return self.workbench.draft.game


class Workspace:
    def __init__(self, folder: Folder, first: Draft) -> None:
        self.folder = folder
        self.latest = OpenRuleset(folder, first)  # A new page starts with the ruleset that was last shown.
        self.opened = [self.latest]
        self.rescues = rescue.waiting(folder, first.game)  # Those that are still to be offered.
        self._restored: list[rescue.Rescue] = []
        self._given = first, dict(first.edits)  # Settings from the command line are not worth a rescue.

    def rulesets(self) -> list[Path]:
        others = (one.game for one in self.opened if one.workbench.draft.names)
        return list(dict.fromkeys([*own_rulesets(self.folder), *shipped_rulesets(), *others]))

    def find(self, game: Path) -> OpenRuleset | None:
        game = game.parent.resolve() / game.name
        return next((one for one in self.opened if one.game == game), None)

    def open(self, game: Path) -> OpenRuleset:
        if (found := self.find(game)) is None:
            self.opened.append(found := OpenRuleset(self.folder, Draft(game)))
        return found

    def restore(self, rescued: rescue.Rescue) -> OpenRuleset:
        ruleset = self.open(rescued.game)
        rescued.restore(ruleset.workbench.draft)
        self._restored.append(rescued)
        ruleset.workbench.changed()
        return ruleset

    def stop(self) -> None:
        """Tells all that runs in the background to end."""
        for ruleset in self.opened:
            ruleset.workbench.is_stopped = True
            ruleset.trials.cancel()
            ruleset.dealer.stop_training()

    def keep_unsaved(self) -> list[Path]:
        """Writes a rescue for each ruleset with unsaved edits, and gives their folders."""
        drafts = (ruleset.workbench.draft for ruleset in self.opened)
        unsaved = [draft for draft in drafts if draft.rivals or (draft.edits and (draft, draft.edits) != self._given)]
        copies = [rescue.keep(draft, self.folder) for draft in unsaved]
        for restored in self._restored:
            restored.delete()
        return copies
