"""What a form can offer for a sweep or a tuning: things to vary, and measures to aim at."""

from __future__ import annotations

from collections.abc import Iterator

from tablerules.engine.rules import Rules, program_of, written
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.study import Study, sides_of
from tablerules.language.model import Setting
from tablerules.source.diagnostics import Report
from tablerules.source.editing.overlay import dotted
from tablerules.source.nodes import child, text_of, whole_number
from tablerules.source.ruleset import read_ruleset
from tablerules.source.tree import Mapping, Node, Sequence

_REACH = 2  # How far a number is varied either way, unless half of it is more.
_WITH_FIGURES = ("resources", "components", "definitions", "actions", "table", "each_player")
_NOT_FIGURES = ("id", "name", "text", "board", "total", "row", "column", "q", "r", "x", "y")
_TIERS = ("headline", "detail", "usage")


def usual_values(rules: Rules) -> dict[str, str]:
    """Values to try, as `tune --vary` takes them: for each setting, and then for the path of each whole number."""
    program = program_of(rules)
    values = {name: _for_setting(setting) for name, setting in program.ruleset.settings.items()}
    source = read_ruleset(program.path, program.variant_paths, Report(), program.provider)
    tree = source.tree if source else None
    for section in _WITH_FIGURES:
        for path, number in _figures(child(tree, section), (section,)):
            values[dotted(path)] = _around(number, None, None)
    return values


def _for_setting(setting: Setting) -> str:
    if isinstance(setting.value, int) and not isinstance(setting.value, bool) and not setting.choices:
        return _around(setting.value, setting.minimum, setting.maximum)
    return ", ".join(map(written, setting.choices or (False, True)))


def _around(number: int, least: int | None, most: int | None) -> str:
    reach = max(_REACH, abs(number) // 2)
    low = max(number - reach, least if least is not None else 0 if number >= 0 else number - reach)
    high = number + reach if most is None else min(number + reach, most)
    if high - low <= 4 * _REACH:
        return f"{low}..{high}"
    return ", ".join(map(str, dict.fromkeys((low, (low + number) // 2, number, (number + high) // 2, high))))


def _figures(node: Node | None, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], int]]:
    if number := whole_number(text_of(node)):
        yield path, int(number)
    for key, value in node.entries.items() if isinstance(node, Mapping) else ():
        if key not in _NOT_FIGURES:
            yield from _figures(value, (*path, key))
    for item in node.items if isinstance(node, Sequence) else ():
        if name := text_of(child(item, "id") or child(item, "name")):
            yield from _figures(item, (*path, name))


def goal_measures(rules: Rules, players: int) -> dict[str, str]:
    """The label of each measure by its name, the chief ones first."""
    measures = Study(sides_of([("", rules, RunPlan(("random",) * players, 1, 2))])).catalogue.measures
    return {one.name: one.label for one in sorted(measures, key=lambda one: _TIERS.index(one.tier))}
