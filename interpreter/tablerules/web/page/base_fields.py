"""The fields that choose a base, which the Compare tab and the Print dialog share."""

from __future__ import annotations

from nicegui import ui

from tablerules.source.editing.rulesets import title_of
from tablerules.web.bases import BASES, Base
from tablerules.web.page.parts import bound, box
from tablerules.web.page.state import Page
from tablerules.web.page.variants import variant_choices


def base_fields(page: Page, base: Base) -> None:
    """What is filled in goes straight into `base`."""
    variants = variant_choices(page.ruleset.workbench)
    base.variants = [name for name in base.variants if name in variants]

    def draw_details() -> None:
        with details.clear():
            if base.sort == "commit":
                bound(ui.input("Commit, such as HEAD, main or v1.2"), base, "commit")
            if base.sort == "other":
                games = (game for game in page.workspace.rulesets() if game != page.ruleset.game)
                titles = {str(game): f"{title_of(game)} ({game.parent.name})" for game in games}
                base.other = base.other if base.other in titles else None
                bound(ui.select(titles, label="Ruleset, as it is saved"), base, "other")
            elif variants:
                bound(ui.select(variants, label="Base's variants", multiple=True), base, "variants")

    bound(ui.select(BASES, label="Base"), base, "sort", draw_details)
    details = box("details")
    draw_details()
