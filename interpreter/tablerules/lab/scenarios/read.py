"""Reads scenarios from a ruleset's `scenarios/` folder and from its variants. A faulty one does not hide the rest."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tablerules.language.check.nodes import one_or_many, pairs, scalars
from tablerules.source.diagnostics import Diagnostic, Report, errors_in, suggest
from tablerules.source.discovery import scenario_files
from tablerules.source.file_names import composed
from tablerules.source.locate import variant_paths
from tablerules.source.provider import DISK, Provider
from tablerules.source.shape import check_shape
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml

MOVES = ("move", "moves", "if_asked")
_MEANINGFUL_WHEN_EMPTY = ("options", "winners")


@dataclass(eq=False)
class Scenario:
    """One scenario with its file's defaults merged in. If it has `faults`, it cannot be run."""

    name: str
    position: Position
    keys: Mapping
    variants: tuple[Path, ...] = ()
    faults: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)  # its file's

    def scalar(self, key: str) -> Scalar | None:
        node = self.keys.get(key)
        return node if isinstance(node, Scalar) else None

    def number(self, key: str) -> int | None:
        node = self.scalar(key)
        return None if node is None else number(node)

    def scalars(self, key: str) -> list[Scalar]:
        return scalars(self.keys.get(key))

    def pairs(self, key: str) -> list[tuple[Scalar, Node]]:
        return pairs(self.keys.get(key))

    @property
    def settings(self) -> dict[str, str]:
        return {name.text: value.text for name, value in self.pairs("settings") if isinstance(value, Scalar)}

    @property
    def script(self) -> list[tuple[Scalar, Node]]:
        """Every move and check, in order."""
        script = self.keys.get("script")
        return [pair for entry in script.items for pair in pairs(entry)] if isinstance(script, Sequence) else []

    @property
    def lines(self) -> set[tuple[str, int]]:
        """The files and lines that it is written on, with those of its defaults and aliases."""
        return set(_lines(self.keys))


def number(node: Scalar) -> int:
    """The value of a leaf that the schema passed as an integer, which may be written `2.0`."""
    return int(node.text.partition(".")[0])


def read_scenarios(
    game: Path, variants: Iterable[Path], provider: Provider = DISK, only: Collection[Path] | None = None
) -> list[Scenario]:
    """The ruleset's scenarios, then those of each of `variants`. A file's own faults come as one faulty scenario."""
    known = variant_paths(game, provider)
    files = [*((path, False) for path in scenario_files(game, provider)), *((path, True) for path in variants)]
    return [
        scenario
        for path, variant in files
        if only is None or path in only
        for scenario in _read_file(game, path, known, provider, variant=variant)
    ]


def _read_file(game: Path, path: Path, known: list[Path], provider: Provider, *, variant: bool) -> list[Scenario]:
    report = Report()
    named_by_user = variant and path not in known
    tree = read_yaml(path, report, None if named_by_user else game.parent, provider)
    written: list[Node] = []
    if variant and tree is not None:
        tree = _scenario_part(tree)
    if tree is not None:
        written = _items(tree)
        tree = check_shape(tree, "scenario", report)

    scenarios = []
    unclaimed = errors_in(report.diagnostics)
    defaults = tree.get("defaults") if isinstance(tree, Mapping) else None
    for raw, checked in zip(written, _items(tree), strict=False):
        lines = set(_lines(raw))
        scenario = _scenario(checked, defaults)
        scenario.faults = [found for found in report.diagnostics if _is_error_on(found, lines)]
        unclaimed = [found for found in unclaimed if found not in scenario.faults]
        scenarios.append(scenario)
    if unclaimed:  # The fault may be in the defaults, so none of the file's scenarios can be trusted.
        whole = Position(unclaimed[0].position.file)
        faults = errors_in(report.diagnostics)
        return [Scenario(path.name, whole, Mapping(whole), faults=faults)]
    warnings = [found for found in report.diagnostics if found.severity == "warning"]
    for scenario in scenarios:
        scenario.warnings = warnings
        if not scenario.faults:
            _finish(scenario, {composed(path.stem): path for path in known}, (path,) if variant else ())
    return scenarios


def _scenario_part(variant: Node) -> Mapping | None:
    """A variant's scenarios, in the shape of a scenario file."""
    if not isinstance(variant, Mapping) or variant.get("scenarios") is None:
        return None
    part = Mapping(variant.position)
    part.keys["format"], part.entries["format"] = Scalar("format", part.position), Scalar("1", part.position)
    for key, value in variant.pairs():
        if key.text in ("defaults", "scenarios"):
            part.keys[key.text], part.entries[key.text] = key, value
    return part


def _items(file: Node | None) -> list[Node]:
    listed = file.get("scenarios") if isinstance(file, Mapping) else None
    return list(listed.items) if isinstance(listed, Sequence) else []


def _scenario(own: Node, defaults: Node | None) -> Scenario:
    keys = Mapping(own.position)
    written = {key.text for key, _ in pairs(own)}
    for key, value in pairs(defaults):
        if not (key.text == "do" and "start" in written):
            keys.keys[key.text], keys.entries[key.text] = key, value
    for key, value in pairs(own):
        merged = key.text in ("given", "settings") and key.text in keys.entries
        keys.keys[key.text] = key
        keys.entries[key.text] = _merge(keys.entries[key.text], value) if merged else value
    name = keys.get("name")
    if isinstance(name, Scalar):
        return Scenario(name.text, name.position, keys)
    return Scenario(f"the scenario at line {own.position.line}", own.position, keys)


def _merge(first: Node, second: Node) -> Mapping:
    merged = Mapping(second.position)
    for key, value in pairs(first) + pairs(second):
        merged.entries.pop(key.text, None)  # What the scenario itself gives is set last.
        merged.keys[key.text], merged.entries[key.text] = key, value
    return merged


def _finish(scenario: Scenario, known: dict[str, Path], variants: tuple[Path, ...]) -> None:
    """Resolves the variants, and reports what the schema cannot."""
    report = Report()
    named = []
    for name in scenario.scalars("variants"):
        if name.text in known:
            named.append(known[name.text])
        else:
            hint = suggest(name.text, known, "name a file in the ruleset's variants folder, without `.yaml`")
            report.error(name.position, "unknown-variant", f"there is no variant `{name.text}`", hint)
    scenario.variants = stacked(variants, named)
    if not any(_asserts(key.text, value) for key, value in scenario.script):
        hint = "end the script with a check, such as `expect`, `scores` or `allowed`"
        report.error(scenario.position, "asserts-nothing", "this scenario asserts nothing", hint)
    scenario.faults = report.diagnostics


def stacked(first: Iterable[Path], then: Iterable[Path]) -> tuple[Path, ...]:
    """Two runs of variants as one. A variant in both is applied once, at its place in `then`."""
    later = tuple(then)
    repeated = {path.resolve() for path in later}
    return tuple(path for path in first if path.resolve() not in repeated) + later


def _asserts(key: str, value: Node) -> bool:
    return key in _MEANINGFUL_WHEN_EMPTY or (key not in MOVES and _holds_something(value, key == "expect"))


def _holds_something(node: Node, any_pair_counts: bool) -> bool:
    if isinstance(node, Mapping):
        return any(any_pair_counts or _holds_something(value, False) for value in node.entries.values())
    return any(isinstance(item, Scalar) or _holds_something(item, False) for item in one_or_many(node))


def _is_error_on(diagnostic: Diagnostic, lines: set[tuple[str, int]]) -> bool:
    return diagnostic.severity == "error" and (diagnostic.position.file, diagnostic.position.line) in lines


def _lines(node: Node) -> Iterator[tuple[str, int]]:
    yield node.position.file, node.position.line
    match node:
        case Scalar():
            yield from ((node.position.file, line) for _, line, _ in node.breaks)
        case Sequence():
            for item in node.items:
                yield from _lines(item)
        case Mapping():
            for key, value in node.pairs():
                yield from _lines(key)
                yield from _lines(value)
        case Broken():
            pass
