"""Arranges one seat's view for the eye, without hints: a section for the table and for each seat, boards as boards.

It reads only the view and what the ruleset declares, so it can show no secret. Whatever is empty is left out.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from tablerules.engine.displaying import Label
from tablerules.engine.journal import ordinal
from tablerules.language import geometry
from tablerules.language.model import Item, Kind, Ruleset, Store
from tablerules.language.types import INT, Type
from tablerules.language.words import capital
from tablerules.play import sketches
from tablerules.play.table import ON_TOP, Board, Section, View, colour_of, colours_by_word
from tablerules.play.words import Face, Phrase, Word

_LONGEST_PILE = 12  # Of a longer shared zone only the top few are named, unless everything is asked for.
_TOP_FEW = 5
_SHORT_VALUE = 10  # Values of a `per` store that are no longer than this share one line.


class Arranger:
    def __init__(self, ruleset: Ruleset, view: View, everything: bool) -> None:
        self.ruleset = ruleset
        self.view = view
        self.everything = everything
        self.stores = [store for store in ruleset.stores if not store.internal]
        self.unplaced = [store for store in self.stores if store not in ruleset.display.placed]
        self.items = {(item.kind, name): item for item in reversed(ruleset.items) for name in _names(item)}
        self.seats = {int(seat): held for seat, held in view["seats"].items()}
        self.seat = 0  # Whose section is being arranged.
        self.stated: set[tuple[str, str]] = set()  # The components whose state is shown beside them.
        self.pawns: set[tuple[Store, int]] = set()  # The variables that stand on a board, each with its seat.

    def sections(self) -> list[Section]:
        table = Section(0)
        holdings, supply = self.ruleset.stores[:2]
        self.resources(table, "Supply", supply, self.view["supply"])
        in_areas = set(self.pawns)
        sections = [table, *(Section(seat) for seat in self.seats)]
        kinds = [kind for kind in self.ruleset.kinds.values() if kind.shape]
        table.boards = [board for kind in kinds for board in self.shared(kind, self.unplaced)]
        drawn = {board.kind.name for board in table.boards}
        table.boards = self.with_rims(table.boards)
        for section in sections:
            self.seat, held = section.seat, self.seats[section.seat] if section.seat else self.view["table"]
            self.resources(section, "Has", holdings, held.get("resources", {}) if section.seat else {})
            for store in self.unplaced:
                is_own = not store.on_component and store.per_player == bool(section.seat) and store.name in held
                if is_own and (store.is_zone or (store, section.seat) not in in_areas):
                    self.store(section, store, held[store.name], drawn)
        self.seat = 0
        for kind, states in self.view["components"].items():
            for label in states:
                if (kind, label) not in self.stated and (state := self.state(kind, label)):
                    table.rows.append((label, separated(state, "; ")))
        return sections

    def resources(self, section: Section, title: str, store: Store, counts: Mapping[str, int | None]) -> None:
        display = self.ruleset.display
        placed = [self.ruleset.resources[number - 1].name for one, number in display.placed_resources if one is store]
        words = self.heaps({name: count for name, count in counts.items() if name not in placed}, (store.name,))
        if words and store not in display.placed:
            section.rows.append((title, words))

    def store(self, section: Section, store: Store, shown: Any, drawn: set[str]) -> None:
        title = capital(self.title(store))
        if store.is_zone and store.type.name:
            boards = {title: shown} if store.per is None else {f"{title}: {each}": one for each, one in shown.items()}
            section.boards += [self.grown(name, store, one["cards"]) for name, one in boards.items()]
        elif store.per is None:
            on_the_board = store.type.name in drawn or (store.type.item and store.type.item.name in drawn)
            if store.type.item and on_the_board and store.seen_by == "everyone" and not self.everything:
                return
            if words := self.value(INT, 0) if store.type == INT and not shown else self.words(store, shown):
                section.rows.append((title, words))
        elif kind := self.board_kind(store.per):
            if section.seat and kind.name not in drawn:
                board = Board(title, kind)
                self.lay(board, store, shown)
                if board.spaces or (section.seat == self.view["seat"] and kind.shape in ("grid", "hex")):
                    section.boards += self.with_rims([board])
        else:
            parts = [(index, words) for index, one in shown.items() if (words := self.words(store, one))]
            if store.type.sort == "bool" and parts:
                section.rows.append((title, separated([Word(index)] for index, _ in parts)))
            elif parts and all(len(words) == 1 and len(words[0].text) <= _SHORT_VALUE for _, words in parts):
                section.rows.append((title, separated([Word(f"{i}: ", faint=True), *words] for i, words in parts)))
            elif parts:
                section.rows += [(title, []), *((f"  {index}", words) for index, words in parts)]

    # Boards

    def board_kind(self, type: Type | None) -> Kind | None:
        kind = self.ruleset.kinds.get(type.name) if type is not None and type.sort == "component" else None
        return kind if kind is not None and kind.shape else None

    def shared(self, kind: Kind, stores: list[Store]) -> list[Board]:
        """The board in the middle of the table, unless each player merely has one of their own."""
        board = Board(capital(kind.text or self.name(kind.name)), kind)
        layers = [store for store in stores if self.board_kind(store.per) is kind]
        common = [store for store in layers if not store.per_player]
        for store in common:
            if store.on_component:
                states = self.view["components"].get(kind.name, {})
                shown = {label: state[store.name] for label, state in states.items() if store.name in state}
                self.stated.update((kind.name, label) for label in states)
            else:
                shown = self.view["table"].get(store.name, {})
            self.lay(board, store, shown, named=len(common) > 1 and not store.is_zone)
        if len(common) == 1 and not common[0].on_component:
            board.title = capital(self.title(common[0]))
        pointers = [store for store in stores if store.per is None and self.points_at(store) is kind]
        if not common and (layers or not pointers):
            return []
        for store in layers:
            for seat, held in self.seats.items() if store.per_player else ():
                self.lay(board, store, held.get(store.name, {}), seat=seat)
        self.place_pawns(board)
        return [board]

    def with_rims(self, boards: list[Board]) -> list[Board]:
        """A board and its corners and edges become one."""
        kinds = self.ruleset.kinds
        joined: dict[str, Board] = {}
        for board in boards:
            base = kinds[board.kind.of or board.kind.name]
            title = board.title if board.kind is base else capital(base.text or self.name(base.name))
            joined.setdefault(base.name, Board(title, base)).spaces.update(board.spaces)
        for whole in joined.values():
            if rims := [kind for kind in kinds.values() if kind.of == whole.kind.name]:
                whole.figures = sketches.with_rims(whole.kind, rims, whole.spaces)
        return list(joined.values())

    def grown(self, title: str, store: Store, labels: list[str]) -> Board:
        """Where a tile lies and how it is turned go without words."""
        kind = self.ruleset.kinds[store.type.element.name]
        states, taken, figures = self.view["components"].get(kind.name, {}), set(), []
        for label in labels:
            if where := geometry.PLACE_NAME.fullmatch(states[label]["place"] or ""):
                taken.add(place := geometry.place_at(int(where[1]), int(where[2])))
                tile = self.items[kind.name, label]
                figures += sketches.tile_figures(
                    self.ruleset, tile, place, states[label], lambda item: self.state(item.kind, item.own_label)
                )
        return Board(title, kind, figures=sketches.open_places(self.ruleset, kind.laid_on, taken) + figures)

    def points_at(self, store: Store) -> Kind | None:
        return self.board_kind(store.type.item or store.type)

    def lay(self, board: Board, store: Store, shown: Mapping[str, Any], *, named: bool = False, seat: int = 0) -> None:
        for label, value in shown.items():
            space = self.items.get((board.kind.name, label))
            if space is not None and (words := self.words(store, value)):
                if value is True:
                    words = [Word(self.title(store))]
                elif named:
                    words = [Word(f"{self.title(store)}: ", faint=True), *words]
                owner = [Word(f"Seat {seat}: ", seat=seat)] if seat else []
                words = [word._replace(store=word.store or store.name) for word in owner + words]
                board.spaces.setdefault(space.number, []).append(words)

    def place_pawns(self, board: Board) -> None:
        """Marks the spaces that a variable names, or on which lies the one-off component that it names."""
        where = {(board.kind.name, item.own_label): item.number for item in board.kind.items}
        for number, phrases in board.spaces.items():
            lying = {word.text for phrase in phrases for word in phrase}
            where |= {key: number for key in self.items if key[1] in lying and key not in where}
        shown = [store for store in self.stores if store not in self.ruleset.display.hidden]
        for seat, held in [(0, self.view["table"]), *self.seats.items()]:
            stores = [one for one in shown if one.per is None and one.per_player == bool(seat) and one.name in held]
            marks = [
                (store, where[key])
                for store in stores
                if store.type.item is None or self.points_at(store) is board.kind
                for label in _labels(store, held[store.name])
                if (key := ((store.type.item or store.type).name, label)) in where
            ]
            several = len({store for store, _ in marks}) > 1
            for store, number in marks:
                name = capital(self.name(store.name))
                text = name if not seat else f"Seat {seat} ({name.lower()})" if several else f"Seat {seat}"
                board.spaces.setdefault(number, []).append([Word(text, seat=seat, role="mark", store=store.name)])
                self.pawns.add((store, seat))

    # Values in words

    def title(self, store: Store) -> str:
        return store.text or self.name(store.name)

    def name(self, name: object) -> str:
        return self.ruleset.words_for(str(name))

    def words(self, store: Store, shown: Any) -> Phrase:
        """Nothing for what is empty, false, zero or none."""
        if store.is_zone:
            return answering(self.zone(store, shown), (store.name,))
        return answering(self.value(store.type, shown), (store.name,)) if shown else []

    def value(self, type: Type, shown: Any) -> Phrase:
        if shown is None or isinstance(shown, bool):
            return [Word({None: "none", True: "yes", False: "no"}[shown])]
        if isinstance(shown, dict):
            return self.amount(shown)
        if isinstance(shown, list) and type.item and type.item.same_sort(INT):
            return separated([Word(str(number), role="die")] for number in shown)
        if isinstance(shown, list):
            return separated((self.value(type.item or type, one) for one in shown), ", " if type.item else " or ")
        if type.sort == "component":
            item = self.items.get((type.name, shown))
            if item is None:
                return [Word(str(shown))]
            face = self.face(self.ruleset.item(_copy(shown, item.number)))
            zone = self.zone_of(shown.number) if isinstance(shown, Label) else 0
            return [Word(str(shown), colour_of(self.ruleset, item), item=item.number, face=face, zone=zone)]
        if type.sort == "player":
            seat = int(str(shown).split()[-1])
            return [Word(f"Seat {seat}", seat=seat)]
        return [Word(str(shown), colours_by_word(self.ruleset).get(str(shown), ""))]

    def amount(self, counts: Mapping[str, int | None]) -> Phrase:
        return self.heaps({name: count for name, count in counts.items() if count})

    def heaps(self, counts: Mapping[str, int | None], picks: tuple[str, ...] = ()) -> Phrase:
        """Even those that are empty, or behind a screen."""
        heaps = []
        for kind in (kind for kind in self.ruleset.resources if kind.name in counts):
            count, colour = counts[kind.name], self.ruleset.colours.get(kind.name, "")
            text = f"{'?' if count is None else count} {kind.text if count == 1 else kind.plural}"
            heaps.append([Word(text, colour, faint=not count, role="amount", means=kind.text, picks=picks)])
        return separated(heaps)

    def zone(self, store: Store, shown: Mapping[str, Any], *, whole_pile: bool = False) -> Phrase:
        if "slots" in shown or ("could_be" in shown and len(shown["cards"]) == shown["count"]):
            return self.slots(store, shown)
        cards, count, top = list(shown["cards"]), shown["count"], shown["top"]
        whole = count == len(cards)
        if top is not None and not whole and top in cards:
            cards.remove(top)
        parts: list[Phrase] = []
        if (
            len(set(cards)) > 1
            and len(cards) > _LONGEST_PILE
            and not (store.per_player or self.everything or whole_pile)
        ):
            parts.append([Word(f"{len(cards) - _TOP_FEW} more", faint=True)])
            cards = cards[-_TOP_FEW:]
        parts += [self.card(store.type.element, label, copies) for label, copies in _runs(cards)]
        if not whole:
            if top is not None:
                parts.append([Word(ON_TOP, faint=True), *self.card(store.type.element, top, 1)])
            unseen = count and count - len(shown["cards"]) - (top is not None and top not in shown["cards"])
            if unseen:
                parts.append([Word(f"{unseen} unseen", faint=True, role="unseen")])
            parts += [[Word(f"one is {self.told(store, fields)}", faint=True)] for fields in shown.get("could_be", ())]
        return separated(parts)

    def slots(self, store: Store, shown: Mapping[str, Any]) -> Phrase:
        """Each place in turn, with what has been told of the card there. A long run of unknown ones is counted."""
        labels = shown.get("slots", shown["cards"])
        told = [self.told(store, fields) for fields in shown.get("could_be") or [{}] * len(labels)]
        parts: list[Phrase] = []
        for (label, known), run in groupby(range(len(labels)), lambda n: (labels[n], told[n])):
            places = [index + 1 for index in run]
            if label is None and not known and not store.in_slots:
                parts.append([Word(f"{len(places)} unseen", faint=True, role="unseen")])
            elif label is None:
                text = known or "unseen"
                parts += [[Word(f"{ordinal(n)} {text}", faint=True, role="unseen", means=str(n))] for n in places]
            else:
                said = [[Word(f"told: {known}", faint=True)]] if known else []
                for place in places:
                    card, *state = self.card(store.type.element, label, 1, said)
                    parts.append([card._replace(means=str(place)), *state])
        return separated(parts)

    def told(self, store: Store, could_be: Mapping[str, list[str]] | None) -> str:
        """What is known of a card, from the values that its fields may still have, or from the few that they can't."""
        items, known = self.ruleset.kinds[store.type.element.name].different, []
        for name, values in (could_be or {}).items():
            others = [one for one in dict.fromkeys(item.shown.get(name, "") for item in items) if one not in values]
            is_shorter = all(others) and len(others) < len(values)
            known.append(f"not {'/'.join(others)}" if is_shorter else "/".join(values))
        return ", ".join(sorted(known, key=lambda words: words.startswith("not ")))

    def card(self, type: Type, label: str, copies: int, also: Iterable[Phrase] = ()) -> Phrase:
        words = [word._replace(role="card") for word in self.value(type, label)]
        if copies > 1:
            words.append(Word(f" x{copies}", faint=True, role="copies"))
        own = self.state(type.name, label) if (type.name, label) not in self.stated else []
        if state := [*also, *(self.lying_on(_copy(label, words[0].item)) if words[0].item else ()), *own]:
            words += [Word(" [", faint=True, role="open"), *separated(state, "; "), Word("]", faint=True, role="close")]
        return words

    def face(self, item: Item) -> Face | None:
        """For a ruleset's own layout to give, as are `zone_of` and `lying_on`."""
        return None

    def zone_of(self, number: int) -> int:
        return 0

    def lying_on(self, number: int) -> list[Phrase]:
        return []

    def state(self, kind: str, label: str) -> list[Phrase]:
        """The zones and variables on a component."""
        self.stated.add((kind, label))
        held = self.view["components"].get(kind, {}).get(label, {})
        stores = [store for store in self.unplaced if store.on_component and store.per and store.per.name == kind]
        unsaid = ("place", sketches.facing_of(self.ruleset, kind)[0]) if self.ruleset.kinds[kind].laid_on else ()
        phrases = []
        for store in stores:
            if store.name in held and store.name not in unsaid:
                speaks_for_itself = store.type.name and sum(one.type.name == store.type.name for one in stores) == 1
                words = [word._replace(store=store.name) for word in self.words(store, held[store.name])]
                if held[store.name] is True:
                    phrases.append([Word(self.title(store), store=store.name)])
                elif words and [word.text for word in words] != [label]:
                    phrases.append(words if speaks_for_itself else [Word(f"{self.title(store)}: ", faint=True), *words])
        return phrases


def answering(words: Phrase, picks: tuple[str, ...]) -> Phrase:
    return [word._replace(picks=word.picks + picks) for word in words]


def _copy(label: str, first: int) -> int:
    """A face is worked out for the very copy in sight: another may lie elsewhere, or be unknown to the viewer."""
    return label.number if isinstance(label, Label) else first


def _names(item: Item) -> tuple[str, ...]:
    return item.name, item.label, item.own_label


def _labels(store: Store, shown: Any) -> list[str]:
    values = shown["cards"] if store.is_zone else shown if isinstance(shown, list) else [shown]
    return [value for value in values if isinstance(value, str)]


def _runs(labels: list[str]) -> list[tuple[str, int]]:
    return [(label, len(list(run))) for label, run in groupby(labels)]


def separated(phrases: Iterable[Phrase], separator: str = ", ") -> Phrase:
    joined: Phrase = []
    for phrase in phrases:
        joined += (
            [Word(separator, faint=True, role="" if separator == " or " else "gap"), *phrase] if joined else phrase
        )
    return joined
