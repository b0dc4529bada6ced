"""What a seat can be pushed toward or away from, and the tables that tell kernel/pushes.py."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablerules.compiler.program import ACTION, Program, Wording
from tablerules.kernel import pushes
from tablerules.source.tree import Position


class Chances(NamedTuple):
    """That a seat is banned from a target, and that it is steered to it."""

    away: float
    toward: float


class PushTarget(NamedTuple):
    """An action, or one use of the components of one name. Its peers have the same `kind` and `use`."""

    name: str
    kind: str  # ACTION, or a kind of component
    use: str  # of a component: an action, or the question that it answers. Of an action: the first of its peers
    position: Position


class PushTargets:
    """Targets are numbered from 1. The spaces of a board are none."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.listed: list[PushTarget] = []
        self._blocks = [0] * 2 * (max(program.wordings, default=0) + 1)
        self._cards = [0] * (len(program.ruleset.items) + 1)
        self._list_actions()
        self._list_components()

    def _question(self, wording: Wording) -> str:
        return self._program.wordings[wording.question].sketch

    def _list_actions(self) -> None:
        """Actions are peers if they are on one menu, or on menus that share an action."""
        program = self._program
        blocks = {block: wording for block, wording in program.wordings.items() if wording.action}
        menus: dict[int, set[str]] = {}
        for wording in blocks.values():
            menus.setdefault(wording.question, set()).add(wording.action)
        circles: list[set[str]] = []
        for menu in menus.values():
            joined = menu.union(*(circle for circle in circles if circle & menu))
            circles = [*(circle for circle in circles if not circle & menu), joined]
        for circle in circles:
            numbers: dict[str, int] = {}
            for block, wording in blocks.items():
                if wording.action in circle:
                    if wording.action not in numbers:
                        self.listed.append(PushTarget(wording.action, ACTION, min(circle), wording.position))
                        numbers[wording.action] = len(self.listed)
                    self._blocks[2 * block] = numbers[wording.action]

    def _list_components(self) -> None:
        firsts: dict[tuple[str, str], int] = {}
        for block, wording in self._program.wordings.items():
            kind = self._program.ruleset.kinds.get(wording.kind)
            if kind is None or kind.shape:
                continue
            use = wording.action or self._question(wording)
            if (kind.name, use) not in firsts:
                firsts[kind.name, use] = len(self.listed) + 1
                places: dict[str, int] = {}
                for item in kind.items:
                    if item.name not in places:
                        places[item.name] = len(places)
                        self.listed.append(PushTarget(item.name, kind.name, use, item.position))
                    self._cards[item.number] = places[item.name]
            self._blocks[2 * block + 1] = firsts[kind.name, use]

    def table(self, first_column: int, players: int, chances: Sequence[Chances]) -> list[int]:
        targets = [0] * pushes.TARGET_ENTRY
        for place, pair in enumerate(chances):
            targets += [first_column + place * players * pushes.PUSH_WORDS]
            targets += [int(chance * pushes.PUSH_LOTS) for chance in pair]
        cards = pushes.PUSH_HEADER + len(self._blocks)
        return [pushes.PUSH_HEADER, cards, cards + len(self._cards), *self._blocks, *self._cards, *targets]
