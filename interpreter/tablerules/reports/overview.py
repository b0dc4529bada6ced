"""A ruleset in outline, for someone who is about to play it or change it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tablerules.engine.rules import Rules, program_of, written
from tablerules.language.model import Kind, Resource, Ruleset, Setting, Store
from tablerules.source.diagnostics import Report
from tablerules.source.locate import variant_paths
from tablerules.source.nodes import child, text_of
from tablerules.source.yaml_reader import read_yaml

_SEEN_BY = {
    "everyone": "everyone",
    "owner": "its owner",
    "nobody": "nobody",
    "others": "all but its owner",
    "team": "its owner's team",
    "rule": "those whom a rule names",
}
_WIDEST_NAME = 36

Row = tuple[str, str]


def overview(rules: Rules) -> list[tuple[str, list[str]]]:
    """Headings, each with its lines. A section with nothing in it is left out."""
    program = program_of(rules)
    ruleset = program.ruleset
    stores = [store for store in ruleset.stores if not store.internal and not store.on_component and not store.register]
    scoring = [(name, "") for name in ruleset.categories] + [(name, "a rival") for name in ruleset.rivals]
    sections: dict[str, Sequence[Row]] = {
        ruleset.name: _about(rules, ruleset, Path(program.path)),
        "Stand-in data": [(line, "") for line in ruleset.stand_in],
        "Settings (--set NAME=VALUE)": [_setting(setting) for setting in ruleset.settings.values()],
        "Variants (--variant NAME)": [_variant(path) for path in variant_paths(Path(program.path))],
        "Components": [_kind(kind) for kind in ruleset.kinds.values()],
        "Resources": [_resource(resource) for resource in ruleset.resources],
        "On the table": [_store(store) for store in stores if not store.per_player],
        "Each player has": [_store(store) for store in stores if store.per_player],
        "Phases": [("\t" * phase.depth + phase.name, _unless_same(phase.text, phase.name)) for phase in ruleset.phases],
        "Actions": [(action.name, _unless_same(action.text, action.name)) for action in ruleset.actions.values()],
        "Scoring": scoring,
    }
    return [(heading, _aligned(rows)) for heading, rows in sections.items() if rows]


def _about(rules: Rules, ruleset: Ruleset, path: Path) -> list[Row]:
    fewest, most = ruleset.min_players, ruleset.max_players
    lines = [ruleset.text, f"Players: {fewest}" + (f"-{most}" if most > fewest else ""), f"Rules: {path}"]
    if rules.variants:
        lines.append(f"Variants applied: {', '.join(rules.variants)}")
    return [(line, "") for line in lines if line]


def _setting(setting: Setting) -> Row:
    notes = []
    if setting.choices and not isinstance(setting.value, bool):
        notes.append(f"one of {', '.join(map(written, setting.choices))}")
    if setting.minimum is not None:
        notes.append(f"at least {setting.minimum}")
    if setting.maximum is not None:
        notes.append(f"at most {setting.maximum}")
    if setting.value != setting.default:
        notes.append(f"default {written(setting.default)}")
    return f"{setting.name}={written(setting.value)}", setting.text + (f" [{', '.join(notes)}]" if notes else "")


def _variant(path: Path) -> Row:
    tree = read_yaml(path, Report(), within=path.parent.parent)
    return path.stem, text_of(child(tree, "text")) or text_of(child(tree, "name"))


def _kind(kind: Kind) -> Row:
    count = f"{len(kind.items)} spaces in a {kind.shape} board" if kind.shape else str(len(kind.items))
    if any(item.absent_with for item in kind.items):
        count = f"up to {count}, by the number of players"
    return kind.name, "; ".join(filter(None, [count, _unless_same(kind.text, kind.name)]))


def _resource(resource: Resource) -> Row:
    if supplies := resource.supply_by_players:
        return resource.name, ", ".join(f"{count} for {players}" for players, count in supplies.items()) + " players"
    return resource.name, "unlimited" if resource.supply is None else f"{resource.supply} in all"


def _store(store: Store) -> Row:
    parts = [str(store.type) + (f" for each {store.per}" if store.per else "")]
    if store.is_zone or store.is_secret:
        parts.append(f"seen by {_SEEN_BY[store.seen_by]}")
    if store.is_zone and store.top_seen_by != store.seen_by:
        parts.append(f"top seen by {_SEEN_BY[store.top_seen_by]}")
    text = _unless_same(store.text, store.name)
    return store.name, f"{text} ({', '.join(parts)})" if text else ", ".join(parts)


def _unless_same(text: str, name: str) -> str:
    return "" if text.lower() in (name.lower(), name.lower().replace("_", " ")) else text


def _aligned(rows: Sequence[Row]) -> list[str]:
    """Each row on one line. Leading tabs indent it."""
    names = ["  " * (len(name) - len(name.lstrip("\t"))) + " ".join(name.split()) for name, _ in rows]
    width = max((len(name) for name in names if len(name) <= _WIDEST_NAME), default=0)
    return [f"{name:{width}}  {' '.join(text.split())}".rstrip() for name, (_, text) in zip(names, rows, strict=True)]
