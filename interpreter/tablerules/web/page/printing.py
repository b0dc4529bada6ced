"""The Print dialog, which makes a print-and-play PDF of the rules as they are edited."""

from __future__ import annotations

import asyncio
import importlib.util
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from nicegui import ui

from tablerules.engine.rules import Rules
from tablerules.source.editing.draft import Draft, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.extras import install_command
from tablerules.web.bases import Base, base_rules
from tablerules.web.page.base_fields import base_fields
from tablerules.web.page.parts import bound, box, dialog
from tablerules.web.page.state import Page

if TYPE_CHECKING:
    from tablerules.printing.pdf import Printed

_PAPERS = {"a4": "A4", "letter": "US Letter"}
_MOST_WARNINGS = 3


@dataclass
class _PrintForm:
    paper: str = "a4"
    backs: bool = True
    only_changes: bool = False
    base: Base = field(default_factory=Base)

    def __copy__(self) -> _PrintForm:
        return replace(self, base=replace(self.base))


def ask_to_print(page: Page) -> None:
    if importlib.util.find_spec("typst") is None:
        raise Declined(f"Printing needs the `print` extra. Install it with: {install_command('print')}")
    workbench, form = page.ruleset.workbench, page.kept(_PrintForm)

    def fill() -> None:
        ui.label("A PDF of the cards, tokens, boards and player aid, with your edits and variants.").classes("faint")
        bound(ui.select(_PAPERS, label="Paper"), form, "paper")
        bound(ui.checkbox("With backs, for printing on both sides"), form, "backs")
        only_changes = ui.checkbox("Only what differs from a copy that I have")
        with box("dialog-fields") as earlier:
            base_fields(page, form.base)
        bound(only_changes, form, "only_changes", lambda: earlier.set_visibility(form.only_changes))
        earlier.visible = form.only_changes

    async def download() -> str:
        rules, edition = await workbench.playable()
        printed = await asyncio.to_thread(_printed, form, rules, edition, workbench.draft)
        words = [edition.game.parent.name, *rules.variants, *(["changes"] if form.only_changes else [])]
        ui.download.content(printed.content, name := "-".join(words) + ".pdf", "application/pdf")
        for warning in printed.warnings[:_MOST_WARNINGS]:
            ui.notify(edition.tidy(warning), color="warning", text_color="dark", timeout=0, close_button="Close")
        if (more := len(printed.warnings) - _MOST_WARNINGS) > 0:
            return f"Made {name}. It has {more} more warnings, which `tablerules print` lists."
        return f"Made {name}."

    dialog("Print and play", "Download PDF", download, fill)


def _printed(form: _PrintForm, rules: Rules, edited: Edition, draft: Draft) -> Printed:
    from tablerules.printing.contents import make_kit
    from tablerules.printing.kit import changed_since
    from tablerules.printing.pdf import make_pdf

    kit = make_kit(rules)
    warnings = [str(found) for found in kit.warnings]
    if form.only_changes:
        with form.base.edition(draft.saved, draft.opened, edited) as base:
            kit = changed_since(make_kit(base_rules(base)), kit)
        if kit.is_empty and not kit.discards:
            raise Declined("Nothing needs reprinting: every piece is as it is in the base.")
    printed = make_pdf(kit, form.paper, backs=form.backs)
    return replace(printed, warnings=[*warnings, *printed.warnings])
