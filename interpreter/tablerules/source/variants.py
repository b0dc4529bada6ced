"""Applies variants to a ruleset's tree, in order.

For each variant, the ones that it extends are applied first. Then its new declarations are merged in, its changes are
made, and its settings are set. What it writes keeps its position in the variant's file, so that later errors point
there. A variant that overrides the work of another gets a warning, unless it extends that one.
"""

from __future__ import annotations

from collections import abc
from pathlib import Path

from tablerules.source import limits
from tablerules.source.addresses import BrokenTarget, Finder
from tablerules.source.changes import Touch, make_change, override_display
from tablerules.source.diagnostics import Refused, suggest
from tablerules.source.file_names import composed
from tablerules.source.files import Files, inside
from tablerules.source.includes import GROUPS, merge_includes, merge_sections, sections
from tablerules.source.items import read_items
from tablerules.source.locate import variant_paths
from tablerules.source.nodes import bare, drop, listed, put
from tablerules.source.shape import check_shape
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar
from tablerules.source.yaml_reader import read_yaml_among

ABOUT_THE_VARIANT = ("format", "name", "text", "scenarios", "defaults")
_REPLACED = ("players", "round_cap")
_Trail = tuple[str, ...]


def apply_variants(files: Files, tree: Mapping, game_yaml: Path, paths: abc.Sequence[Path]) -> bool:
    """Changes `tree` in place. False if some change could not be made."""
    stack = _Stack(files, tree, game_yaml)
    for path in paths:
        stack.apply(path, [])
    return stack.whole


class _Stack:
    def __init__(self, files: Files, tree: Mapping, game_yaml: Path) -> None:
        self.files, self.tree, self.game_yaml = files, tree, game_yaml
        self.whole = True
        self._finder = Finder(tree)
        self._changes = 0
        self._builds_on: dict[Path, set[Path]] = {}  # each variant applied: itself, and all that it extends
        self._changed: dict[_Trail, dict[Path, Touch]] = {}
        self._touched_inside: dict[_Trail, dict[Path, Touch]] = {}

    def apply(self, path: Path, chain: list[Path]) -> None:
        real = path.resolve()
        if real in self._builds_on or self.files.exhausted:
            return
        self._builds_on[real] = {real}
        variant = self._read(path)
        if variant is None:
            self.whole = False
            return
        for name in listed(drop(variant, "extends")):
            self._attempt(self._extend, path, name, [*chain, real])
        changes, settings = drop(variant, "changes"), drop(variant, "settings")
        self._note(real, self._declare(variant, settings))
        read_items(self.files, self.tree, path.parent)
        for change in listed(changes):
            if self._changes <= limits.CHANGES and not self.files.exhausted:
                self._attempt(self._change, path, change)
        for key, value in settings.pairs() if isinstance(settings, Mapping) else ():
            if not isinstance(value, Mapping):
                self._attempt(self._set, real, key, value)

    def _attempt(self, work: abc.Callable[..., None], *arguments: object) -> None:
        try:
            work(*arguments)
        except BrokenTarget:
            self.whole = False
        except Refused as refusal:
            self.whole = False
            self.files.report.add(refusal.diagnostic)
            if refusal.diagnostic.code == "too-large":
                self._changes = limits.CHANGES + 1

    def _read(self, path: Path) -> Mapping | None:
        folder = self.game_yaml.parent
        within = folder if path.absolute().is_relative_to((folder / "variants").absolute()) else None
        variant = sections(self.files, read_yaml_among(self.files, path, within=within))
        if variant is None or not merge_includes(self.files, variant, path):
            return None
        if isinstance(check_shape(variant, "variant", self.files.report), Broken):
            return None
        for key in ABOUT_THE_VARIANT:
            drop(variant, key)
        return variant

    def _extend(self, path: Path, name: Node, chain: list[Path]) -> None:
        if not isinstance(name, Scalar):
            raise BrokenTarget
        endings = ("",) if name.text.endswith((".yaml", ".yml")) else (".yaml", ".yml")
        candidates = [inside(path.parent, Scalar(name.text + ending, name.position)) for ending in endings]
        known = {composed(other.stem): other for other in variant_paths(self.game_yaml, self.files.provider)}
        base = next(filter(self.files.provider.is_file, candidates), None) or known.get(name.text)
        if base is None:
            help = suggest(name.text, known, "name one of the ruleset's variants, or a file beside this one")
            raise Refused(name.position, "unknown-variant", f"there is no variant `{name.text}`", help)
        if base.resolve() in chain:
            message = f"`{name.text}` leads back to this variant"
            raise Refused(name.position, "include-cycle", message, "move what they share into a third variant")
        if len(chain) > limits.INCLUDE_DEPTH:
            message = f"variants extend each other more than {limits.INCLUDE_DEPTH} deep"
            raise Refused(name.position, "too-deep", message, "list them all in one `extends`")
        self.apply(base, chain)
        self._builds_on[chain[-1]] |= self._builds_on.get(base.resolve(), set())

    def _declare(self, variant: Mapping, settings: Node | None) -> list[Touch]:
        touches = []
        for key, value in variant.pairs():
            if key.text in _REPLACED:
                put(self.tree, key, value)
                drop(variant, key.text)
                touches.append(Touch((key.text,), key.position))
        if isinstance(settings, Mapping):
            new = Mapping(settings.position)
            for key, value in settings.pairs():
                if isinstance(value, Mapping):
                    put(new, key, value)
            if new.keys:
                put(variant, Scalar("settings", settings.position), new)
        for section, entries in variant.entries.items():
            for key, entry in entries.pairs() if isinstance(entries, Mapping) else ():
                name = bare(key.text)
                if section in GROUPS and isinstance(entry, Mapping):
                    touches += [Touch((section, name, inner.text), inner.position, True) for inner, _ in entry.pairs()]
                else:
                    touches.append(Touch((section, name), key.position, True))
        own, given = self.tree.get("display"), variant.get("display")
        if isinstance(own, Mapping) and isinstance(given, Mapping):
            override_display(own, given, whole=True)
            drop(variant, "display")
        merge_sections(self.files, self.tree, variant, "rename it, or alter the first under `changes`")
        return touches

    def _change(self, path: Path, change: Node) -> None:
        if not isinstance(change, Mapping) or _has_fault(change):
            raise BrokenTarget
        self._changes += 1
        if self._changes > limits.CHANGES:
            message = f"the variants make more than {limits.CHANGES:,} changes"
            raise Refused(change.position, "too-large", message, "replace a whole section or table in one change")
        touches = make_change(self.files, self._finder, change)
        self._note(path.resolve(), touches)
        if any(touch.trail[0] == "components" and len(touch.trail) <= 4 for touch in touches):
            self._finder.spend(read_items(self.files, self.tree, path.parent) // 10, change.position)

    def _set(self, real: Path, name: Scalar, value: Node) -> None:
        settings = self.tree.get("settings") or Mapping(name.position)
        if not isinstance(settings, Mapping):
            raise BrokenTarget
        setting = settings.get(name.text)
        if setting is None:
            help = suggest(name.text, settings.keys, f"to declare a new one, write `{name.text}: {{default: ...}}`")
            raise Refused(name.position, "missing-target", f"the ruleset has no setting `{name.text}`", help)
        if isinstance(setting, Mapping):
            put(setting, Scalar("default", name.position), value)
            self._note(real, [Touch(("settings", name.text, "default"), name.position)])

    def _note(self, variant: Path, touches: list[Touch]) -> None:
        """Remembers what a variant did, and warns if that overrides the work of one that it does not build on."""
        for touch in touches:
            above = [touch.trail[:length] for length in range(1, len(touch.trail) + 1)]
            if not touch.is_new:
                others = [self._touched_inside.get(touch.trail, {}), *(self._changed.get(part, {}) for part in above)]
                for other, earlier in (pair for found in others for pair in found.items()):
                    if other not in self._builds_on[variant]:
                        self._overlap(touch.position, min(touch.trail, earlier.trail, key=len), earlier.position)
                self._changed.setdefault(touch.trail, {})[variant] = touch
            for part in above:
                self._touched_inside.setdefault(part, {})[variant] = touch

    def _overlap(self, position: Position, trail: _Trail, earlier: Position) -> None:
        message = f"`{'.'.join(trail)}` is also changed at {earlier.file}:{earlier.line}"
        help = f"this later change wins; if that is meant, write `extends: {Path(earlier.file).stem}`"
        self.files.report.warning(position, "variant-overlap", message, help)


def _has_fault(change: Mapping) -> bool:
    """Whether a part that says what to change has failed the schema."""
    return any(isinstance(value, Broken) for value in change.entries.values())
