"""Turns unsaved edits into a variant, and names them for a report.

The variant is written from the difference between the saved rules and the edited ones. It is then read back on top of
the saved rules, and accepted only if that gives exactly the edited rules.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tablerules.source.diagnostics import Report
from tablerules.source.editing.draft import Edit, Edition
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.overlay import Data, rules_in, variant_between, yaml_text
from tablerules.source.editing.sections import with_sections_of
from tablerules.source.file_names import is_yaml
from tablerules.source.nodes import child, plain, text_of
from tablerules.source.variants import ABOUT_THE_VARIANT
from tablerules.source.yaml_reader import read_yaml


def as_variant(saved: Edition, edited: Edition, title: str, file: str) -> tuple[str, Edit]:
    """The text of a variant that makes `saved` into `edited`, and the edit that takes back what it then holds."""
    if unsaved := [name for name in edited.variants if name not in saved.variants]:
        raise Declined(f"{unsaved[0]} is a new variant already. Press Save to keep it.")
    return _difference(saved, edited, {"name": title}, file), edits_taken_back(saved, edited)


def with_edits_included(saved: Edition, edited: Edition, file: str, text: str) -> str:
    """`text` is a variant of the `edited` rules. Gives one that makes the very same game from the `saved` rules."""
    wanted = _using(edited, file, text)
    in_use = tuple(name for name in edited.variants if name in saved.files or os.path.isabs(name))
    saved = replace(saved, variants=in_use)
    if _makes(saved, file, text, wanted):
        return text
    about = text_of(child(read_yaml(wanted.game.parent / file, Report(), provider=wanted), "text"))
    return _difference(saved, wanted, {"text": f"{about}, with the edits that were unsaved then"}, file)


def edits_taken_back(saved: Edition, edited: Edition) -> Edit:
    """The edit that puts the rules back as they are saved, once a variant holds the difference."""
    sources = (one.source() for one in (saved, edited))
    read = {edited.name_of(path) for source in sources if source for path in source.files}
    changed = (name for name in read if saved.files.get(name) != edited.files.get(name))
    new_variants = set(edited.variants) - saved.files.keys()  # They change nothing once they are out of use.
    return {name: _without_rule_changes(saved, edited, name) for name in changed if name not in new_variants}


def variants_with(edition: Edition, file: str) -> tuple[str, ...]:
    """The variants to use once `file` extends those in use. It can't extend any from outside the ruleset's folder."""
    return (*filter(os.path.isabs, edition.variants), file)


def _using(edition: Edition, file: str, text: str) -> Edition:
    return replace(edition.with_text(file, text), variants=variants_with(edition, file))


def _makes(saved: Edition, file: str, text: str, wanted: Edition) -> bool:
    result = _using(saved, file, text).source()
    return result is not None and rules_in(result.tree) == rules_in(wanted.readable().tree)


def _difference(saved: Edition, edited: Edition, about: dict[str, str], file: str) -> str:
    before, after = saved.source(), edited.source()
    if before is None or after is None:
        which = "saved rules" if before is None else "edits"
        raise Declined(f"The {which} have errors, so no variant can be made from them.")
    head: dict[str, Data] = {"format": 1, **about}
    if extended := [Path(variant).stem for variant in saved.variants if not os.path.isabs(variant)]:
        head["extends"] = extended
    for fine in (True, False):
        keys = variant_between(before.tree, after.tree, fine=fine)
        if not keys:
            raise Declined("No rule differs from the saved ones, so there is nothing to put in a variant.")
        if _makes(saved, file, text := yaml_text(head | keys), edited):
            return text
    raise Declined("These edits can't be written as a variant. Save them in the ruleset's own files instead.")


def differences(base: Edition, edited: Edition) -> list[str]:
    """Names what `edited` changes: its variants, then the settings and the sections that differ on top of them."""
    before = with_variants_of(base, edited, edited.variants).source()
    after, names = edited.readable(), [Path(variant).stem for variant in edited.variants]
    if before is None:
        return [*names, "edits"]
    old, new = rules_in(before.tree), rules_in(after.tree)
    settings = variant_between(before.tree, after.tree, fine=False).get("settings", {})
    for name, value in settings.items():
        old["settings"][name]["default"] = value
    sections = [key for key in old | new if repr(old.get(key)) != repr(new.get(key))]
    return [*names, *(f"{name}={value}" for name, value in settings.items()), *(f"edited {key}" for key in sections)]


def with_variants_of(base: Edition, edited: Edition, variants: Iterable[str]) -> Edition:
    """`base` with these variants in use. Those that are newer than it, and their files, are taken from `edited`."""
    newer = {name: content for name, content in edited.files.items() if name.startswith("variants/")}
    return replace(base, files={**newer, **base.files}, variants=tuple(variants))


def _without_rule_changes(saved: Edition, edited: Edition, name: str) -> str | bytes | None:
    """Edits to a variant's own scenarios stay, and so do those to nothing but a file's comments."""
    if name not in saved.files or name not in edited.files or not is_yaml(name):
        return saved.files.get(name)
    trees = (read_yaml(one.game.parent / name, Report(), provider=one) for one in (saved, edited))
    old, new = (plain(tree) if tree else None for tree in trees)
    if repr(old) == repr(new):
        return edited.files[name]
    if name.startswith("variants/"):
        return with_sections_of(saved.text(name), edited.text(name), ABOUT_THE_VARIANT)
    return saved.files[name]
