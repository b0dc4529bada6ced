"""Builds the symbol index of a whole ruleset: its rules, its tables, each variant, and every scenario.

The base game is checked first, and then each stack of variants that is in use, each time along with the scenarios that
run on it. All of them add to one index, so a name that a variant uses is found beside those of the base game.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.lab.editing.scenario_names import ScenarioNames, rules_in
from tablerules.lab.editing.variant_names import index_variant
from tablerules.lab.scenarios.compile import registered
from tablerules.lab.scenarios.read import Scenario, read_scenarios
from tablerules.language.check import nodes
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.sections import index_rules
from tablerules.language.hints.symbols import Symbol, SymbolIndex
from tablerules.language.model import Item
from tablerules.source.diagnostics import Diagnostic, Refused, Report, RulesetError, errors_in
from tablerules.source.editing.draft import Edition
from tablerules.source.file_names import is_yaml
from tablerules.source.locate import variant_paths
from tablerules.source.nodes import drop
from tablerules.source.ruleset import read_ruleset
from tablerules.source.tables.columns import Columns
from tablerules.source.tables.csv_reader import find_delimiter, read_rows
from tablerules.source.tree import Mapping, Position, Scalar

RECURSION = 6_000  # The checker recurses through nested rules.
Stack = tuple[Path, ...]


class Project:
    """The index of one edition. With `only`, it holds just enough to explain the words of that file, which is quicker.

    If there are `errors`, some names may be missing from the index.
    """

    def __init__(self, edition: Edition, only: Path | None = None) -> None:
        self.edition = edition
        self.index = SymbolIndex(self._line_at)
        self.errors: list[Diagnostic] = []
        self.readings: dict[Stack, Reading] = {}
        self.delimiters: dict[str, str] = {}  # of each CSV file
        self._lines = cache(self._read_lines)
        with room_for_deep_trees(RECURSION), suppress(RulesetError):
            self._build(only)

    def items(self) -> dict[tuple[Stack, int], Item]:
        """Every item, under a key that a rename does not change."""
        return {
            (stack, item.number): item
            for stack, reading in self.readings.items()
            for item in reading.checker.ruleset.items
        }

    def cells(self) -> Counter[str]:
        """How many values the items take from each file."""
        rows = (row for reading in self.readings.values() for row in reading.checker.rows.values())
        return Counter(cell.position.file for row in rows for cell in row.entries.values())

    def _build(self, only: Path | None) -> None:
        game = self.edition.game
        variants = variant_paths(game, self.edition)
        scenarios = read_scenarios(game, variants, self.edition, [only] if only else None)
        self.errors += [fault for scenario in scenarios for fault in scenario.faults]
        stacks: dict[Stack, list[Scenario]] = {(): []}
        stacks |= {(path,): [] for path in (variants_using(self.edition, only) if only else variants)}
        for scenario in scenarios:
            stacks.setdefault(scenario.variants, []).append(scenario)
        for stack, group in stacks.items():
            self._add_stack(stack, group)
        for stack, reading in self.readings.items():
            if len(stack) == 1:
                index_variant(self.index, self.edition, stack[0], reading, self.readings.values())

    def _add_stack(self, stack: Stack, scenarios: list[Scenario]) -> None:
        report = Report()
        source = read_ruleset(self.edition.game, stack, report, self.edition)
        self.errors += errors_in(report.diagnostics)
        if source is None:
            return
        try:
            reading = self.readings[stack] = self._add_reading(source.tree, scenarios, {})
        except RecursionError:
            message, help = "the rules are nested too deeply", "shorten the longest chain"
            self.errors.append(Diagnostic(Position(str(source.path)), "error", "too-large", message, help))
            return
        if not any(scenario.settings for scenario in scenarios):
            self.errors += reading.errors
        elif reading.errors:  # A scenario may be sound only under its own settings.
            for settings in dict.fromkeys([(), *(tuple(scenario.settings.items()) for scenario in scenarios)]):
                group = [scenario for scenario in scenarios if tuple(scenario.settings.items()) == settings]
                self.errors += self._add_reading(source.tree, group, dict(settings)).errors
        self._add_headers(source.tree)
        if _restore_absent_items(source.tree, reading):
            self._add_reading(source.tree, [], {})

    def _add_reading(self, tree: Mapping, scenarios: list[Scenario], settings: dict[str, str]) -> Reading:
        reading = Reading(tree, registered(scenarios)[0], settings)
        index_rules(self.index, reading, rules_in(scenarios))
        moves = ScenarioNames(self.index, reading)
        moves.add(scenarios)
        moves.add_strategies()
        return reading

    def _add_headers(self, tree: Mapping) -> None:
        """A column's title names a field, unless the kind's `columns` gives it one."""
        for kind, body in nodes.pairs(tree.get("components")):
            columns = Columns(body)
            mapped = {columns.named(nodes.text(field)) for _, field in nodes.pairs(nodes.get(body, "columns"))}
            declared = {
                symbol.name for symbol in self.index.symbols if (symbol.sort, symbol.owner) == ("field", kind.text)
            }
            for name, title in self._titles(columns, nodes.one_or_many(nodes.get(body, "items"))):
                if name in declared and name not in mapped:
                    self.index.add(Symbol("field", name, kind.text), Scalar(name, title), 0, len(name), "text")

    def _titles(self, columns: Columns, items: Iterable[object]) -> list[tuple[str, Position]]:
        """Each field's title in each table. In a workbook, the first cell under a title stands for it."""
        rows = [item for item in items if isinstance(item, Mapping) and not is_yaml(item.position.file)]
        in_sheets = {
            (key.position.file, key.position.sheet, key.text): key.position
            for row in reversed(rows)
            for key in row.keys.values()
            if key.position.sheet
        }
        titles = [(name, position) for (_, _, name), position in in_sheets.items()]
        for file in {row.position.file for row in rows if not row.position.sheet}:
            text = "\n".join(self._lines(file))
            self.delimiters[file] = find_delimiter(file, text, columns)
            with suppress(Refused):
                table = list(read_rows(file, text, self.delimiters[file]))
                if header := columns.find_header(table)[1]:
                    named = zip(header.fields, header.titles, strict=True)
                    titles += [(name, title.position) for name, title in named if name]
        return titles

    def _read_lines(self, file: str) -> list[str]:
        name = self.edition.name_of(file)
        return self.edition.text(name).split("\n") if name in self.edition.files else []

    def _line_at(self, position: Position) -> str:
        return "".join(self._lines(position.file)[position.line - 1 : position.line])


def variants_using(edition: Edition, file: Path) -> list[Path]:
    """The variant that the file is, or else the variants that include it or read items from it."""
    variants = variant_paths(edition.game, edition)
    if file in variants or not file.is_relative_to(edition.game.parent / "variants"):
        return [file] if file in variants else []
    sources = {variant: read_ruleset(edition.game, [variant], Report(), edition) for variant in variants}
    return [variant for variant, source in sources.items() if source is None or str(file) in source.files]


def _restore_absent_items(tree: Mapping, reading: Reading) -> bool:
    """The checker skips an item whose `count` is 0. This gives each such item one copy, and says if there were any."""
    present = {row.position for row in reading.checker.rows.values()}
    absent = [
        row
        for _, kind in nodes.pairs(tree.get("components"))
        for row in nodes.one_or_many(nodes.get(kind, "items"))
        if isinstance(row, Mapping) and "count" in row.entries and row.position not in present
    ]
    for row in absent:
        drop(row, "count")
    return bool(absent)
