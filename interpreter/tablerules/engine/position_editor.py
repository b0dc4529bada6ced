"""Sets up the position that a scenario describes, and works out its expressions.

A scenario's pieces are compiled together with the rules, as snippets. A `PositionEditor` runs them on a state to put
components and values in place, starts a game from there with any scripted rolls, and reads values back for the checks.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from typing import NoReturn

from tablerules.engine.game import Game
from tablerules.engine.host import header
from tablerules.engine.journal import place_words
from tablerules.engine.rules import Rules, valid_game
from tablerules.engine.views import Viewer
from tablerules.kernel import journal, memory
from tablerules.language.model import EITHER, Phase
from tablerules.language.types import Type
from tablerules.language.words import name_of
from tablerules.source.diagnostics import Diagnostic, RulesetError, suggest
from tablerules.source.tree import Scalar

Value = int | bool | str | None | list["Value"]


def _refuse(node: Scalar, code: str, message: str, help: str) -> NoReturn:
    raise RulesetError([Diagnostic(node.position, "error", code, message, help)])


def set_switches(rules: Rules, values: Mapping[str, bool]) -> None:
    """Decides, for the games that start from now on, the settings that these rules were loaded with as EITHER."""
    program = rules._program
    wanted = {EITHER + name: value for name, value in values.items()}
    for address, place in program.places.items():
        if place.store.name in wanted:
            rules._host.memory[program.constants["BLANK_STATE"] + address - memory.STATE] = wanted[place.store.name]


class PositionEditor:
    """The rules must have been loaded with the Snippets whose handles are passed here. Faults raise RulesetError."""

    def __init__(self, rules: Rules, players: int, seed: int, seat: int = 1, setup: bool = True) -> None:
        self._host, self._program, self._seat = rules._host, rules._program, seat
        self._game: Game | None = None
        self._script: list[int] = []
        self._scripted: dict[int, Scalar] = {}  # by address
        self._arranged: set[int] = set()  # the components and zones that `assign` has named
        self._zones: set[int] = set()
        with self._host.holding() as host:
            host.call("lay_out", *valid_game(rules, players, seed))
            if setup:
                host.call("start_game")
                while host.memory[memory.STATUS] == memory.PLAYING:
                    host.call("choose_option", 0)
            host.memory[memory.SCENARIO_SEAT] = seat
            self._position = host.state()

    @property
    def _state(self) -> bytes:
        """The position to check. It holds the secrets that seats have set in a `together` that is still open."""
        state = self._position if self._game is None else self._game._state
        if not header(state, memory.SET_ASIDE):
            return state
        with self._host.holding(state) as host:
            host.call("look_behind_together")
            return host.state()

    def assign(self, handle: int) -> None:
        snippet = self._program.snippets[handle]
        with self._host.holding(self._position) as host:
            if snippet.entry is not None:
                host.call("resume_at", snippet.entry)
            elif snippet.place is not None and snippet.value is not None:
                zone = host.call("work_out", snippet.place, self._seat)
                self._arrange(zone, self._list(host.call("work_out", snippet.value, self._seat)), snippet.rule_line)
            self._position = host.state()

    def _list(self, address: int) -> list[int]:
        return self._host.read(address + 1, self._host.memory[address])

    def _arrange(self, zone: int, named: list[int], rule_line: int) -> None:
        host, program = self._host, self._program
        self._zones.add(zone)
        self._arranged -= set(self._list(zone))
        touched = {zone}
        for card in self._list(zone):
            home = program.starting_places.get(card, 0)
            has_room = home and home not in self._zones and host.memory[home] < program.places[home].store.type.bound
            host.call("arrange", card, home if has_room else 0, 1, rule_line)
            touched |= {home} if has_room else set()
        placed: set[int] = set()
        for card in named:
            copy = self._free_copy(card, placed, rule_line)
            placed.add(copy)
            host.call("arrange", copy, zone, 0, rule_line)
        self._arranged |= placed
        for each in sorted(touched):
            host.call("conceal", each)

    def _free_copy(self, card: int, placed: set[int], rule_line: int) -> int:
        """The copy whose removal from where it lies disturbs the position least."""
        program, item = self._program, self._program.ruleset.item(card)
        kind = program.ruleset.kinds[item.kind]
        copies = [each.number for each in kind.items if each.original == item.original and each.number not in placed]
        if not copies:
            node = Scalar(item.name, program.rule_lines[rule_line].position)
            _refuse(node, "bad-value", f"`{item.name}` is listed more often than it exists", "list fewer")

        def disturbance(copy: int) -> tuple[bool, bool]:
            where = self._host.memory[program.constants["LOCATIONS"] + copy]
            return copy in self._arranged, where not in (0, program.starting_places.get(copy))

        return min(copies, key=disturbance)

    def script(self, rolls: list[Scalar], draws: list[Scalar]) -> None:
        with self._host.holding(self._position) as host:
            for nodes, first, end in (
                (rolls, memory.NEXT_ROLL, memory.ROLLS_END),
                (draws, memory.NEXT_DRAW, memory.DRAWS_END),
            ):
                host.memory[first] = host.work + len(self._script)
                for node in nodes:
                    entry = self._meanings(node) if first == memory.NEXT_ROLL else self._components(node.text)
                    if not entry:
                        help = suggest(node.text, self._names(), "name a face of the die, or a component")
                        _refuse(node, "unknown-name", f"nothing is called `{node.text}`", help)
                    self._scripted[host.work + len(self._script)] = node
                    self._script += [len(entry), *entry]
                host.memory[end] = host.work + len(self._script)
            self._position = host.state()

    def _names(self) -> list[str]:
        ruleset = self._program.ruleset
        return [
            *(item.id or item.name for item in ruleset.items),
            *(v for each in ruleset.enums.values() for v in each),
        ]

    def _components(self, text: str) -> list[int]:
        name = text.strip().strip("'\"")
        return [
            item.number for item in self._program.ruleset.items if name and name in (item.id, item.name, item.label)
        ]

    def _meanings(self, node: Scalar) -> list[int]:
        """Each thing that the word could be, as a tag and a value."""
        text = node.text.strip()
        pairs = [(journal.A_COMPONENT, card) for card in self._components(text)]
        for number, values in enumerate(self._program.ruleset.enums.values(), journal.AN_ENUM):
            pairs += [(number, values.index(text) + 1)] if text in values else []
        seat = text.lower().removeprefix("seat").strip(" ()")
        if seat.isascii() and seat.removeprefix("-").isdigit() and len(seat) < 10:
            pairs.append((journal.A_SEAT, int(seat)))
            if seat == text:
                pairs.append((journal.A_NUMBER, int(seat)))
        if text.lower() in ("true", "false"):
            pairs.append((journal.A_TRUTH, int(text.lower() == "true")))
        return [word for pair in pairs for word in pair]

    def _phase(self, node: Scalar) -> Phase:
        phases = {phase.name: phase for phase in self._program.ruleset.phases}
        if node.text not in phases:
            _refuse(
                node, "unknown-name", f"there is no phase `{node.text}`", suggest(node.text, phases, "name a phase")
            )
        return phases[node.text]

    def start(self, phase: Scalar | None, seat: int | None, stop_at: Scalar | None) -> Game:
        first = self._program.ruleset.phases[0] if phase is None else self._phase(phase)
        return self._play(self._program.phase_entries[first.name], first, seat, stop_at, enters=True)

    def run(self, handle: int, stop_at: Scalar | None = None, phase: Scalar | None = None) -> Game:
        entry = self._program.snippets[handle].entry
        assert entry is not None
        return self._play(entry, None if phase is None else self._phase(phase), None, stop_at, enters=False)

    def _play(self, block: int, phase: Phase | None, seat: int | None, stop_at: Scalar | None, enters: bool) -> Game:
        script = array("i", self._script).tobytes()
        stop = None if stop_at is None else self._phase(stop_at)
        with self._host.holding(self._position) as host:
            state = host.memory
            host.write(host.work, script)
            state[memory.FIRST_SEAT] = seat or 0
            state[memory.STOP_PHASE] = stop.number if stop else 0
            if phase is not None:
                state[memory.PHASE] = phase.number
                rounds = [each for each in self._program.ruleset.phases if each.is_round]
                if enters and phase.is_round:  # a given `round` is the one about to be played
                    state[memory.ROUND] = max(state[memory.ROUND] - 1, 0)
                elif any(each.number <= phase.number <= each.last for each in rounds):
                    state[memory.ROUND] = max(state[memory.ROUND], 1)
                leading = self._program.ruleset.phases[phase.number - 1 : stop.number] if stop else []
                if enters and leading and all(each.depth - phase.depth == n for n, each in enumerate(leading)):
                    state[memory.STOP_PHASE] *= -1  # play begins with that very phase
            host.call("resume_at", block)
            self._game = Game(host, script)
        return self._game

    def _raw(self, handle: int) -> tuple[Type, list[int]]:
        """A snippet's type, and its value: a list's items, an amount's counts, or one word."""
        snippet = self._program.snippets[handle]
        assert snippet.type is not None and snippet.value is not None
        with self._host.holding(self._state) as host:
            value = host.call("work_out", snippet.value, self._seat)
            if snippet.type.sort == "amount":
                return snippet.type, host.read(value + 1, host.memory[value] * len(self._program.ruleset.resources))
            return snippet.type, self._list(value) if snippet.type.sort == "list" else [value]

    def value(self, handle: int) -> Value:
        """In names, so that an expression and its expected value compare with `==`."""
        ruleset, (type, raw) = self._program.ruleset, self._raw(handle)
        if type.sort == "amount":
            size = max(len(ruleset.resources), 1)
            return " or ".join(sorted(ruleset.amount_words(tuple(raw[n : n + size])) for n in range(0, len(raw), size)))
        values = [self._named(type.item or type, word) for word in raw]
        return values if type.sort == "list" else values[0]

    def _named(self, type: Type, value: int) -> Value:
        if value == memory.NONE:
            return None
        if type.sort in ("int", "bool") and not type.name:
            return value if type.sort == "int" else bool(value)
        return name_of(self._program.ruleset, type, value)

    def score(self, seat: int) -> None:
        """Works out one seat's score, for a Tracer to watch."""
        with self._host.holding(self._state) as host:
            host.call("begin_call", 0)
            host.call("total_of", seat)

    def sees(self, seat: int, handle: int) -> list[bool]:
        """Whether the seat knows each of the components, or the variable, that the expression gives."""
        viewer, place = Viewer(self._program, self._state, seat), self._program.snippets[handle].place
        if place is not None:
            with self._host.holding(self._state) as host:
                return [viewer.sees_variable(host.call("work_out", place, self._seat))]
        type, raw = self._raw(handle)
        if (type.item or type).sort != "component":
            return [True]
        return [viewer.knows(card) for card in raw if card != memory.NONE]

    def unused(self) -> tuple[list[Scalar], list[Scalar]]:
        """The scripted rolls that are left, and the draws."""
        ends = ((memory.NEXT_ROLL, memory.ROLLS_END), (memory.NEXT_DRAW, memory.DRAWS_END))
        left = [range(header(self._state, first), header(self._state, end)) for first, end in ends]
        rolls, draws = ([node for address, node in self._scripted.items() if address in part] for part in left)
        return rolls, draws

    def strayed(self, name: Scalar) -> list[str]:
        """Where the components of this name lie now. Empty if one is still in the zone that it starts in."""
        program, cards = self._program, self._components(name.text)
        zones = {card: header(self._state, program.constants["LOCATIONS"] + card) for card in cards}
        if any(zone and zone == program.starting_places.get(card) for card, zone in zones.items()):
            return []
        return [place_words(program, zone) if zone else "no zone" for zone in dict.fromkeys(zones.values())]
