"""The list of the variants in use. The Rules tab and each study show the same one."""

from __future__ import annotations

from pathlib import Path

from nicegui import ui

from tablerules.source.editing.file_edits import is_variant
from tablerules.web.workbench import Workbench


def variant_choices(workbench: Workbench) -> dict[str, str]:
    draft = workbench.draft
    return {name: Path(name).stem for name in (*filter(is_variant, draft.names), *draft.edited.variants)}


class VariantPicker(ui.select):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__({}, label="Variants in use", multiple=True, on_change=self._use)
        self.workbench = workbench
        self.props("dense outlined options-dense")

    def draw(self) -> None:
        choices, in_use = variant_choices(self.workbench), list(self.workbench.draft.edited.variants)
        if (choices, in_use) != (self.options, self.value):
            self.set_options(choices, value=in_use)
        self.visible = bool(choices)

    def _use(self) -> None:
        if (chosen := tuple(self.value or ())) != self.workbench.draft.edited.variants:
            self.workbench.use_variants(chosen)
