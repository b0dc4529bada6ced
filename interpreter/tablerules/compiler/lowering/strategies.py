"""Lays out a ruleset's strategies as the tables that kernel/strategies.py reads."""

from __future__ import annotations

from collections import defaultdict

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.assembly import Assembly
from tablerules.compiler.program import CompiledPreference, CompiledStrategy
from tablerules.kernel import memory
from tablerules.language import ir
from tablerules.language.checked_rules import Preference
from tablerules.language.model import Store
from tablerules.language.reads import Variable, Zones
from tablerules.language.types import Secrecy
from tablerules.source.tree import Position


def write_strategies(assembly: Assembly, formulas: list[str]) -> dict[str, int]:
    """Adds the conditions to `formulas`, and gives the kernel's constants. Every option must have its wording."""
    layout, checked = assembly.layout, assembly.layout.checked
    if not checked.strategies:
        return {"STRATEGIES": 0, "APPLIED": 0, "ALL_OPTIONS": 0}
    writer, tables = _Writer(assembly, formulas), []
    for number, (name, strategy) in enumerate(checked.strategies.items(), 1):
        first = len(writer.written)
        lists = writer.preferences(strategy.prefer), writer.preferences(strategy.avoid)
        tables.append(layout.table([*lists, number - 1]))
        own = tuple(writer.written[first : first + len(strategy.prefer)])
        assembly.program.strategies[name] = CompiledStrategy(number, strategy.text, strategy.otherwise, own)
    assembly.program.preference_count = len(tables) + len(writer.written)
    return {
        "STRATEGIES": layout.constant_list(tables),
        "APPLIED": layout.scratch(assembly.program.preference_count, checked.supply.position),
        "ALL_OPTIONS": layout.scratch(2 * memory.STACK_WORDS, checked.supply.position),
    }


class _Writer:
    def __init__(self, assembly: Assembly, formulas: list[str]) -> None:
        self._assembly, self._formulas, self._checked = assembly, formulas, assembly.layout.checked
        self.written: list[CompiledPreference] = []
        self._blind = {(offer.key, offer.position) for offer in self._checked.findings.blind}
        self._blocks: dict[tuple[str, Position], list[int]] = defaultdict(list)
        for block, wording in assembly.program.wordings.items():
            if block != wording.question:
                self._blocks[wording.key, wording.position].append(block)

    def preferences(self, preferences: list[Preference]) -> int:
        return self._assembly.layout.constant_list([self._preference(each) for each in preferences])

    def _preference(self, preference: Preference) -> int:
        layout, condition = self._assembly.layout, preference.condition
        number = len(self._checked.strategies) + len(self.written)
        self.written.append(CompiledPreference(number, preference.word, preference.position))
        formula = memory.NONE
        if condition is not None:
            formula = len(self._formulas)
            self._formulas.append(values.function_name(self._assembly, condition))
        patterns = layout.constant_list([word for pattern in self._patterns(preference) for word in pattern])
        return layout.table([number, formula, int(condition is not None and self._may_be_secret(condition)), patterns])

    def _patterns(self, preference: Preference) -> list[tuple[int, int, int]]:
        """A block, how its option's value is compared, and with what. A blind pick can't be made by name."""
        found = set()
        for offer, value in preference.meanings:
            is_blind = (offer.key, offer.position) in self._blind
            for block in self._blocks[offer.key, offer.position]:
                item = self._assembly.program.option_types.get(block)
                if value is None:
                    found.add((block, memory.ANY_VALUE, 0))
                elif item and offer.local and item.same_sort(offer.local.type) and not is_blind:
                    found.add((block, memory.COPY_OF if item.sort == "component" else memory.SAME_VALUE, value))
        return sorted(found)

    def _may_be_secret(self, condition: ir.Function) -> bool:
        """Only a condition that plainly reads nothing hidden is spared the cost of a sample."""
        reads = self._assembly.reads.read_set(condition.body)
        if condition.body.secrecy != Secrecy.PUBLIC or any(isinstance(node, ir.Op) for node in reads.nodes):
            return True  # Those operations look for a component wherever it lies, or read what is not listed.
        return not all(map(self._is_in_plain_view, reads.variables))

    def _is_in_plain_view(self, store: Variable) -> bool:
        if isinstance(store, ir.Local | Zones):  # Each zone that is read is listed as a store too.
            return True
        if not isinstance(store, Store) or store.is_hidden or store.on_component:
            return False
        if store in (self._checked.holdings, self._checked.supply):
            return False  # Resources can lie behind a screen.
        return store.is_zone or store.type.sort in ("int", "bool", "enum", "player")
