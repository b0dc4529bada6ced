"""What belongs to one browser page: its ruleset, its tab, what it has selected, and its undo.

The page's address names its state, as in `/?page=3fa9c1d2`. A page that is loaded at such an address starts from a copy
of that state, under a key of its own. So a reload loses nothing, and a duplicated browser tab goes its own way.
"""

from __future__ import annotations

import copy
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

from nicegui import app

from tablerules.web.workspace import OpenRuleset, Workspace

Kept = TypeVar("Kept")

_MOST_PAGES = 500  # Beyond this many loads, the oldest states are forgotten.


@dataclass
class Page:
    workspace: Workspace
    ruleset: OpenRuleset
    tab: str = "Table"
    part: str = "Settings"  # Of the Rules tab.
    key: str = field(default_factory=lambda: secrets.token_hex(4))
    rebuild: Callable[[], None] = lambda: None  # The frame puts its own here.
    _kept: dict[tuple[OpenRuleset, type], object] = field(default_factory=dict)

    def kept(self, sort: type[Kept]) -> Kept:
        """This page's one instance of a class, for the ruleset that it shows. A reload gets a `copy.copy` of it."""
        if (self.ruleset, sort) not in self._kept:
            self._kept[self.ruleset, sort] = sort()
        return cast(Kept, self._kept[self.ruleset, sort])

    def turn_to(self, ruleset: OpenRuleset) -> None:
        self.workspace.latest = ruleset
        if ruleset is not self.ruleset:
            self.ruleset = ruleset
            self.rebuild()

    def reloaded(self) -> Page:
        kept = {key: copy.copy(value) for key, value in self._kept.items()}
        return replace(self, key=secrets.token_hex(4), _kept=kept)


class Pages:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._by_key: dict[str, Page] = {}

    def begin(self, key: str) -> Page:
        """Makes the state of the page that is being loaded. `key` is the one in its address, if any."""
        earlier = self._by_key.get(key)
        page = earlier.reloaded() if earlier else Page(self._workspace, self._workspace.latest)
        self._by_key[page.key] = app.storage.client["page"] = page
        if len(self._by_key) > _MOST_PAGES:
            del self._by_key[next(iter(self._by_key))]
        return page


def this_page() -> Page:
    """The page that is being built, or whose event is being handled."""
    return cast(Page, app.storage.client["page"])
