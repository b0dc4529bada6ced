"""Reads a ruleset's files into one tree whose shape is known to be right."""

from __future__ import annotations

from collections import abc
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from tablerules.source import limits
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError, nearest
from tablerules.source.files import Files, TableRead
from tablerules.source.includes import merge_includes, sections
from tablerules.source.items import read_items, settle_items
from tablerules.source.locate import locate, locate_variant
from tablerules.source.nodes import child, clone, digest, listed, put, text_of
from tablerules.source.provider import DISK, Provider
from tablerules.source.shape import check_shape
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml_among

_REQUIRED = {
    "format": "format: 1",
    "name": "name: My Game",
    "players": "players: {min: 2, max: 4}",
    "phases": "phases: {play: {turns: players, do: ...}}",
}
# Without one of these, every use of a name that it declares would be reported too.
_DECLARING = (
    *("settings", "enums", "resources", "components", "table", "each_player"),
    *("definitions", "procedures", "actions", "include"),
)
# The keys of `display` that only say how things look.
_LAYOUT = {"table", "each_player", "faces", "icons", "regions", "shortcuts", "print", "hide", "reasons"}
_NO_RULES = {"display": _LAYOUT, "analysis": {"play_for", "staples"}}


@dataclass
class Source:
    """A ruleset with its includes merged and its variants applied.

    In `tree`, a node that failed the schema is Broken and unknown keys are gone. `format`, `name`, `players` and
    `phases` are present. Each `components.KIND.items` is a Sequence of Mappings, and `stand_in` is a Sequence of every
    note on invented data.
    """

    tree: Mapping
    path: Path
    variants: tuple[Path, ...]  # as asked for; those that they extend are in `files`
    files: dict[str, str]  # the SHA-256 of each file read
    digest: str  # of the tree's content, without positions, paths, comments or the table's layout
    tables: list[TableRead]


class _Base(NamedTuple):
    path: Path
    files: Files
    tree: Node
    warnings: list[Diagnostic]


_last_base: _Base | None = None  # One run loads the same ruleset again for each variant and each set of settings.


def read_ruleset(
    target: str | Path, variants: abc.Sequence[str | Path], report: Report, provider: Provider = DISK
) -> Source | None:
    """Faults go to `report`. None means that too much is missing for a check of names to make sense."""
    try:
        path = locate(target, provider)
        variant_paths = tuple(locate_variant(path, variant, provider) for variant in variants)
    except RulesetError as error:
        for diagnostic in error.diagnostics:
            report.add(diagnostic)
        return None
    files, tree, whole = _read_base(path, report, provider)
    if tree is None:
        return None
    if whole and variant_paths:
        from tablerules.source.variants import apply_variants

        settle_items(files, tree)
        whole = apply_variants(files, tree, path, variant_paths)
    if files.exhausted:
        return None
    settle_items(files, tree)
    written = set(tree.keys)
    if isinstance(check_shape(tree, "ruleset", report), Broken) or not whole:
        return None
    absent = [key for key in (*_REQUIRED, *_DECLARING) if key not in tree.keys]
    misspelt = {nearest(key.lower(), absent) for key in sorted(written - tree.keys.keys())[: limits.ERRORS]}
    _require_sections(tree, path, misspelt, report)
    if any(isinstance(tree.get(key), Broken) or key in misspelt for key in _DECLARING):
        return None
    _settle(tree)
    return Source(tree, path, variant_paths, files.hashes, digest(_rules_alone(tree)), files.tables)


def _rules_alone(tree: Mapping) -> Mapping:
    """Rules that differ only in their layout, or in how bots play them, are the same rules to records and studies."""
    rules = Mapping(tree.position)
    for key, node in tree.pairs():
        if key.text == "strategies":
            continue
        left_out = _NO_RULES.get(key.text, set())
        if not isinstance(node, Mapping) or not node.entries.keys() & left_out:
            put(rules, key, node)
            continue
        kept = Mapping(node.position)
        for inner, value in node.pairs():
            if inner.text not in left_out:
                put(kept, inner, value)
        if kept.entries:
            put(rules, key, kept)
    return rules


def _read_base(path: Path, report: Report, provider: Provider) -> tuple[Files, Mapping | None, bool]:
    """The ruleset with its includes and items, and whether all of its files could be read."""
    global _last_base
    if (last := _last_base) is not None and last.path == path and provider.still_has(last.files.hashes):
        for warning in last.warnings:
            report.add(warning)
        return last.files.carried_on(report, provider), cast(Mapping, clone(last.tree)), True
    files, earlier = Files(report, provider), report.diagnostics
    tree = sections(files, read_yaml_among(files, path, within=path.parent))
    if tree is None:
        return files, None, False
    whole = merge_includes(files, tree, path)
    read_items(files, tree, path.parent)
    if not report.failed and not earlier:
        _last_base = _Base(path, files.carried_on(Report(), DISK), clone(tree), report.diagnostics)
    return files.carried_on(report, provider), tree, whole


def _require_sections(tree: Mapping, path: Path, misspelt: set[str | None], report: Report) -> None:
    start = Position(str(path))
    absent = [key for key in _REQUIRED if key not in tree.entries]
    missing = [key for key in absent if key not in misspelt]
    if missing:
        help = f"add {', '.join(f'`{_REQUIRED[key]}`' for key in missing)}"
        report.error(start, "missing-key", f"a ruleset needs {', '.join(f'`{key}`' for key in missing)}", help)
    for key in absent:
        put(tree, Scalar(key, start), Broken(start))


def _settle(tree: Mapping) -> None:
    """Gives one form to what may be written in several."""
    resources = tree.get("resources")
    if isinstance(resources, Mapping):
        for name, resource in resources.entries.items():
            if isinstance(resource, Scalar):
                resources.entries[name] = Mapping(resource.position)
    settings = tree.get("settings")
    for setting in settings.entries.values() if isinstance(settings, Mapping) else ():
        default = child(setting, "default")
        if isinstance(setting, Mapping) and isinstance(default, Scalar) and "choices" not in setting.keys:
            word = default.text.lower()
            setting.entries["default"] = Scalar(word, default.position) if word in ("true", "false") else default
    components = tree.get("components")
    kinds = components.entries.values() if isinstance(components, Mapping) else ()
    notes = [*listed(tree.get("stand_in")), *(child(kind, "stand_in") for kind in kinds)]
    distinct: dict[str, Node] = {note.text: note for note in notes if isinstance(note, Scalar) and text_of(note)}
    put(
        tree,
        tree.keys.get("stand_in", Scalar("stand_in", tree.position)),
        Sequence([*distinct.values()], tree.position),
    )
