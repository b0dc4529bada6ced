"""The rules that the edited ones are set against, in a comparison or in a print of what has changed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tablerules.engine.rules import Rules
from tablerules.lab.scenarios.drafts import choice_of
from tablerules.source.commits import ruleset_at
from tablerules.source.diagnostics import RulesetError
from tablerules.source.editing.draft import Draft, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.house_rule import with_variants_of

BASES = {
    "saved": "The rules as last saved",
    "opened": "The rules as they were opened",
    "commit": "The rules at a Git commit",
    "other": "Another ruleset",
}


@dataclass
class Base:
    """What the user has filled in. `sort` is a key of `BASES`."""

    sort: str = "saved"
    commit: str = "HEAD"
    other: str | None = None  # The path of the other ruleset's game.yaml.
    variants: list[str] = field(default_factory=list)

    @contextmanager
    def edition(self, saved: Edition, opened: Edition, edited: Edition) -> Iterator[Edition]:
        """The base's files. Those of a commit include pictures on disk, which last only as long as the block."""
        if self.sort == "other":
            if not self.other:
                raise Declined("Pick the ruleset that is to be the base.")
            yield Draft(Path(self.other)).saved
            return
        with ExitStack() as stack:
            base = opened if self.sort == "opened" else saved
            if self.sort == "commit":
                try:
                    base = Draft(stack.enter_context(ruleset_at(saved.game, self.commit.strip() or "HEAD"))).saved
                except ValueError as error:
                    raise Declined(f"The base can't be read: {error}.") from None
            yield with_variants_of(base, edited, self.variants)


def base_rules(base: Edition, *, counting: bool = False) -> Rules:
    try:
        return choice_of(base).load(counting=counting)
    except RulesetError as error:
        raise Declined(f"The base has errors: {base.shortened(error.diagnostics[0])}") from None
