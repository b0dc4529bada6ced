"""What `tune` and `sweep` may vary, and the rules with given values for it.

A knob is a setting, or a figure that a variant's path names. To try a figure, the rules are loaded with one more
variant that sets it, which exists only in memory.
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tablerules.engine.loading import load_rules
from tablerules.engine.rules import Rules, program_of, written
from tablerules.lab.studies.rule_changes import UNWRITTEN
from tablerules.source.addresses import Finder, names_in
from tablerules.source.diagnostics import Refused, Report, RulesetError, suggest
from tablerules.source.editing.overlay import yaml_text
from tablerules.source.nodes import text_of, whole_number
from tablerules.source.provider import Provider
from tablerules.source.ruleset import read_ruleset
from tablerules.source.tree import Position, Scalar

Figure = int | bool | str
Tuned = tuple[Figure, ...]
"""A value for each knob."""

MOST_SWEPT = 20
_SPAN = re.compile(r"([-+]?\d{1,9})\s*\.\.\s*([-+]?\d{1,9})")
_PLAIN_KEYS = ("actions", "definitions", "resources", "phases", "each_player", "table")


def path_words(path: str) -> str:
    """A setting's name or a figure's path, as a designer would say it.

    >>> path_words("components.Card.items.Ace.cost"), path_words("actions.steal.cost"), path_words("hand_size")
    ('Ace cost', 'steal cost', 'hand_size')
    """
    match names_in(path):
        case ["components", _, "items", item, *rest] if item != "*":
            return " ".join([item, *rest])
        case [first, *rest] if rest and first in _PLAIN_KEYS:
            return " ".join(rest)
        case names:
            return " ".join(names)


@dataclass(frozen=True)
class Knob:
    name: str
    values: Sequence[Figure]  # A range, or those listed.
    present: Figure | None  # None if the path names several values, or none yet.
    is_setting: bool

    @property
    def label(self) -> str:
        return path_words(self.name)

    def change(self, value: Figure) -> float:
        """How far a value is from the present one: 0 for that one, and about 1 for the farthest that may be tried."""
        if value == self.present:
            return 0.0
        numbers = (self.values[0], self.values[-1]) if isinstance(self.values, range) else self.values
        if all(type(each) is int for each in (*numbers, self.present)):
            origin = int(self.present or 0)
            return abs(int(value) - origin) / max(abs(int(each) - origin) for each in numbers)
        return 1.0

    def near(self, value: Figure) -> list[Figure]:
        """The values to try after this one: its two neighbours, and the present value if that is allowed."""
        place = self.values.index(value)
        back = [self.present] if self.present is not None and self.present in self.values else []
        return [each for each in (*back, *self.values[max(place - 1, 0) : place + 2]) if each != value]


def _figure(text: str) -> Figure:
    number = whole_number(text)
    return int(number) if number else {"true": True, "false": False}.get(text.lower(), text)


class _WithVariant(Provider):
    """Another provider's files, and one that is nowhere on disk."""

    def __init__(self, others: Provider, path: Path, text: str) -> None:
        self._others, self._path, self._text = others, path, text

    def read(self, path: Path) -> bytes:
        return self._text.encode() if path == self._path else self._others.read(path)

    def is_file(self, path: Path) -> bool:
        return path == self._path or self._others.is_file(path)

    def under(self, folder: Path) -> list[Path]:
        return self._others.under(folder)

    def leads_out(self, path: Path, folder: Path) -> bool:
        return self._others.leads_out(path, folder)


class Knobs:
    """The knobs that `texts` name, each as NAME=LOW..HIGH or NAME=A,B,C. Raises ValueError, in words for the user."""

    def __init__(self, rules: Rules, texts: Sequence[str]) -> None:
        self.rules, self._program = rules, program_of(rules)
        self.listed = [self._knob(text) for text in texts]
        if len({knob.name for knob in self.listed}) < len(texts):
            raise ValueError("one name is varied twice")
        for knob in self.listed:
            for value in (knob.values[0], knob.values[-1]) if isinstance(knob.values, range) else knob.values:
                try:
                    self._load({knob: value})
                except RulesetError as error:
                    found = next(each for each in error.diagnostics if each.severity == "error")
                    raise ValueError(f"with {knob.name}={written(value)}: {found.message}; {found.help}") from None

    def _knob(self, text: str) -> Knob:
        name, _, listed = (part.strip() for part in text.rpartition("="))
        name = name.removeprefix("settings.")
        values: Sequence[Figure] = tuple(dict.fromkeys(_figure(word.strip()) for word in listed.split(",")))
        if span := _SPAN.fullmatch(listed):
            values = range(int(span[1]), int(span[2]) + 1)
        if not name:
            raise ValueError(f"{text!r} is not a name with two or more values, such as gold=0..5 or hand_size=4,6,8")
        if len(values) < 2 or (isinstance(values, tuple) and "" in values):
            raise ValueError(f"{name} needs two or more values, written as 0..5 or 4,6,8, not {listed!r}")
        settings = self.rules.settings
        if name in self._program.overrides:
            raise ValueError(f"{name!r} is also given one fixed value; leave one of the two out")
        if name in settings:
            return Knob(name, values, settings[name], True)
        if "." not in name and name != "round_cap":
            other = "a figure goes by its path, such as components.Card.items.Ace.cost"
            raise ValueError(f"there is no setting {name!r}; {suggest(name, settings, other)}")
        return Knob(name, values, self._present(name), False)

    def _present(self, path: str) -> Figure | None:
        program = self._program
        source = read_ruleset(program.path, program.variant_paths, Report(), program.provider)
        assert source is not None
        try:
            places = Finder(source.tree).by_path(Scalar(path, Position("--vary")), may_be_new=True)
        except Refused as refusal:
            raise ValueError(f"{refusal.diagnostic.message}; {refusal.diagnostic.help}") from None
        texts = {text_of(place.node) for place in places}
        return _figure(texts.pop()) if len(texts) == 1 and "" not in texts else None

    def changed(self, tuned: Tuned) -> dict[Knob, Figure]:
        return {knob: value for knob, value in zip(self.listed, tuned, strict=True) if value != knob.present}

    def words(self, tuned: Tuned) -> str:
        return ", ".join(f"{knob.label}={written(value)}" for knob, value in self.changed(tuned).items())

    def change(self, tuned: Tuned) -> float:
        return sum(knob.change(value) for knob, value in self.changed(tuned).items())

    def could_widen(self, knob: Knob, value: Figure) -> bool:
        """Whether the value ends the knob's range, and the rules allow the next one beyond it."""
        if not isinstance(knob.values, range) or value not in (knob.values[0], knob.values[-1]):
            return False
        try:
            self._load({knob: int(value) + (-1 if value == knob.values[0] else 1)})
        except RulesetError:
            return False
        return True

    def swept(self) -> list[tuple[str, Rules]]:
        """The sides of a sweep, each with its name: the rules at every value of the only knob."""
        (knob,) = self.listed
        if len(knob.values) > MOST_SWEPT:
            raise ValueError(f"a sweep takes 2 to {MOST_SWEPT} values; list some of them, as in 0,10,20")
        return [(f"{knob.label}={written(value)}", self.rules_with((value,))) for value in knob.values]

    def rules_with(self, tuned: Tuned) -> Rules:
        """Raises RulesetError if the values don't go together."""
        return self._load(self.changed(tuned))

    def _load(self, values: Mapping[Knob, Figure]) -> Rules:
        program = self._program
        variants, provider = program.variant_paths, program.provider
        if changes := _changes(values):
            path = program.path.with_name(f"{UNWRITTEN}.yaml")
            variants, provider = (*variants, path), _WithVariant(provider, path, yaml_text({"format": 1, **changes}))
        settings = program.overrides | {knob.name: value for knob, value in values.items() if knob.is_setting}
        return load_rules(program.path, variants, settings, counting=True, provider=provider)

    def variant(self, tuned: Tuned, text: str, folder: Path | None = None) -> str:
        """The values as the YAML of a variant in `folder`. It extends those variants in use that it can name."""
        values, program = self.changed(tuned), self._program
        settings = program.overrides | {knob.name: value for knob, value in values.items() if knob.is_setting}
        parts = {
            "extends": [path.stem for path in program.variant_paths if path not in self.out_of_reach(folder)],
            "settings": {name: written(value) for name, value in settings.items()},
        }
        return yaml_text({"format": 1, "text": text, **{key: v for key, v in parts.items() if v}, **_changes(values)})

    def out_of_reach(self, folder: Path | None) -> list[Path]:
        """The variants in use that a file in this folder can't name."""
        near = {os.path.realpath(each) for each in (self._program.path.parent / "variants", folder) if each}
        return [path for path in self._program.variant_paths if os.path.realpath(path.parent) not in near]


def _changes(values: Mapping[Knob, Figure]) -> dict[str, object]:
    changes = [{"set": knob.name, "to": written(value)} for knob, value in values.items() if not knob.is_setting]
    return {"changes": changes} if changes else {}
