"""Turns unsaved edits into a variant."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from tablerules.source.diagnostics import Report
from tablerules.source.editing.draft import Edit, Edition, is_yaml
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.overlay import rules_in, variant_between, yaml_text
from tablerules.source.editing.sections import with_sections_of
from tablerules.source.nodes import plain
from tablerules.source.variants import ABOUT_THE_VARIANT
from tablerules.source.yaml_reader import read_yaml


def as_variant(saved: Edition, edited: Edition, title: str, file: str) -> tuple[str, Edit]:
    """The text of a variant that makes `saved` into `edited`, and the edit that takes back what it then holds."""
    before, after = saved.source(), edited.source()
    if before is None or after is None:
        which = "saved rules" if before is None else "edits"
        raise Declined(f"The {which} have errors, so no variant can be made from them.")
    if unsaved := [name for name in edited.variants if name not in saved.variants]:
        raise Declined(f"{unsaved[0]} is a new variant already. Press Save to keep it.")
    head = {"format": 1, "name": title}
    if saved.variants:
        head["extends"] = [Path(variant).stem for variant in saved.variants]
    for fine in (True, False):
        keys = variant_between(before.tree, after.tree, fine=fine)
        if not keys:
            raise Declined("No rule differs from the saved ones, so there is nothing to put in a variant.")
        text = yaml_text(head | keys)
        result = replace(saved.with_text(file, text), variants=(file,)).source()
        if result is not None and rules_in(result.tree) == rules_in(after.tree):
            read = {edited.name_of(path) for path in (*before.files, *after.files)}
            changed = (name for name in read if saved.files.get(name) != edited.files.get(name))
            return text, {name: _without_rule_changes(saved, edited, name) for name in changed}
    raise Declined("These edits can't be written as a variant. Save them in the ruleset's own files instead.")


def differences(base: Edition, edited: Edition) -> list[str]:
    """Names what `edited` changes: its variants, then the settings and the sections that differ on top of them."""
    own = {name: edited.files[name] for name in edited.variants if name in edited.files}
    before = replace(base, files={**own, **base.files}, variants=edited.variants).source()
    after, names = edited.readable(), [Path(variant).stem for variant in edited.variants]
    if before is None:
        return [*names, "edits"]
    old, new = rules_in(before.tree), rules_in(after.tree)
    settings = variant_between(before.tree, after.tree, fine=False).get("settings", {})
    for name, value in settings.items():
        old["settings"][name]["default"] = value
    sections = [key for key in old | new if repr(old.get(key)) != repr(new.get(key))]
    return [*names, *(f"{name}={value}" for name, value in settings.items()), *(f"edited {key}" for key in sections)]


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
