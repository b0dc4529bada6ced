"""Arranges one seat's view for the eye: a section for the table and for each seat, with boards as boards.

It reads only the view and what the ruleset declares, so it can show no secret. Whatever is empty is left out.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, NamedTuple

from tablerules.engine.game import Result
from tablerules.engine.journal import listing
from tablerules.language import geometry
from tablerules.language.model import Item, Kind, Ruleset, Store
from tablerules.language.types import INT, SHAPE, Type
from tablerules.play import sketches

View = Mapping[str, Any]
ON_TOP = "on top: "
_LONGEST_PILE = 12  # Of a longer shared zone only the top few are named, unless everything is asked for.
_TOP_FEW = 5
_SHORT_VALUE = 10  # Values of a `per` store that are no longer than this share one line.


class Word(NamedTuple):
    text: str
    colour: str = ""  # From the ruleset's `display`.
    seat: int = 0  # The player whom it stands for.
    faint: bool = False
    item: int = 0  # The component that it names. Of copies that nothing tells apart, the first.
    # For a screen that draws more than words. A component's state comes after it, between an "open" and a "close".
    role: Literal["", "card", "mark", "gap", "die", "amount", "unseen", "copies", "open", "close"] = ""


Phrase = list[Word]


@dataclass
class Board:
    """`spaces` maps a space's number to what lies there. A board that has `figures` is drawn from those."""

    title: str
    kind: Kind
    spaces: dict[int, list[Phrase]] = field(default_factory=dict)
    figures: list[sketches.Figure] = field(default_factory=list)


@dataclass
class Section:
    """The table, if `seat` is 0, or what one player has."""

    seat: int
    rows: list[tuple[str, Phrase]] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)


def arrange(ruleset: Ruleset, view: View, *, everything: bool = False) -> list[Section]:
    """The table, then the seats in order."""
    return _Arranger(ruleset, view, everything).sections()


def changes(before: Section, after: Section) -> Section:
    """The rows and boards of `after` that are new or different. A row that has emptied reads "none"."""
    old, new = _blocks(before), _blocks(after)
    rows = [row for title, block in new.items() if old.get(title) != block for row in block]
    rows += [(title, [Word("none", faint=True)]) for title in old if title not in new]
    return Section(after.seat, rows, [board for board in after.boards if board not in before.boards])


def _blocks(section: Section) -> dict[str, list[tuple[str, Phrase]]]:
    """Each row with the indented rows under it."""
    blocks: dict[str, list[tuple[str, Phrase]]] = {}
    block: list[tuple[str, Phrase]] = []
    for row in section.rows:
        if not row[0].startswith(" "):
            block = blocks.setdefault(row[0], [])
        block.append(row)
    return blocks


def knowledge(view: View) -> dict[str, object]:
    """What is the same in two seats' views unless one of them knows a secret."""
    return {key: shown for key, shown in view.items() if key not in ("seat", "prompt")}


def verdict(result: Result) -> str:
    *others, last = result.winners or (0,)
    if result.capped:
        return "The game reached its cap before its end, and is scored as it stands."
    if result.teams and last:
        return _team_verdict(result)
    if is_cooperative(result):
        return "Everyone loses together."
    if others:
        return f"Seats {', '.join(map(str, others))} and {last} tie."
    return f"Seat {last} wins." if last else "Nobody wins."


def is_cooperative(result: Result) -> bool:
    return len(result.teams) == len(result.scores) > 1 and len(set(result.teams.values())) == 1


def _team_verdict(result: Result) -> str:
    if is_cooperative(result):
        return "Everyone wins together."
    sides: dict[str | int, list[str]] = {}
    for seat in result.winners:
        sides.setdefault(result.teams.get(seat, seat), []).append(str(seat))
    named = [
        f"seat {team}" if isinstance(team, int) else f"team {team} (seat{'s' * (len(seats) > 1)} {listing(seats)})"
        for team, seats in sides.items()
    ]
    return heading(f"{listing(named)} {'tie' if len(named) > 1 else 'wins'}.")


def team_row(result: Result) -> list[str]:
    """Each seat's team, for the score sheet; empty where that would say nothing."""
    return [result.teams.get(seat, "") for seat in result.scores] if result.teams and not is_cooperative(result) else []


def heading(name: str) -> str:
    return name[:1].upper() + name[1:]


def colour_of(ruleset: Ruleset, item: Item) -> str:
    """The colour given to the item, to one of its fields' values, or to its kind."""
    colours = _colours(ruleset)
    return next((colours[key] for key in (item.id, item.name, *item.shown.values(), item.kind) if key in colours), "")


def figure_colour(ruleset: Ruleset, figure: sketches.Figure) -> str:
    """That of what lies on it, or else its own."""
    lying = (word.colour for words in figure.contents for word in words if word.colour)
    return next(lying, colour_of(ruleset, figure.item) if figure.item else "")


def drawing_in(ruleset: Ruleset, words: str) -> list[str]:
    """The rows of the drawn shape that these words are, or end with."""
    last = words.rpartition(" ")[2]
    return last.split("/") if last in ruleset.enums.get(SHAPE.name, ()) else []


def _colours(ruleset: Ruleset) -> dict[str, str]:
    return {ruleset.words_for(name): colour for name, colour in ruleset.colours.items()} | ruleset.colours


class _Arranger:
    def __init__(self, ruleset: Ruleset, view: View, everything: bool) -> None:
        self.ruleset = ruleset
        self.view = view
        self.everything = everything
        self.stores = [store for store in ruleset.stores[2:] if not store.internal]  # The first two are the resources.
        self.items = {(item.kind, name): item for item in reversed(ruleset.items) for name in _names(item)}
        self.seats = {int(seat): held for seat, held in view["seats"].items()}
        self.stated: set[tuple[str, str]] = set()  # The components whose state is shown beside them.

    def sections(self) -> list[Section]:
        table = Section(0)
        self.resources(table, "Supply", self.view["supply"])
        sections = [table, *(Section(seat) for seat in self.seats)]
        table.boards = [board for kind in self.ruleset.kinds.values() if kind.shape for board in self.shared(kind)]
        drawn = {board.kind.name for board in table.boards}
        table.boards = self.with_rims(table.boards)
        for section in sections:
            held = self.seats[section.seat] if section.seat else self.view["table"]
            self.resources(section, "Has", held.get("resources", {}) if section.seat else {})
            for store in self.stores:
                if not store.on_component and store.per_player == bool(section.seat) and store.name in held:
                    self.store(section, store, held[store.name], drawn)
        for kind, states in self.view["components"].items():
            for label in states:
                if (kind, label) not in self.stated and (state := self.state(kind, label)):
                    table.rows.append((label, _joined(state, "; ")))
        return sections

    def resources(self, section: Section, title: str, counts: Mapping[str, int | None]) -> None:
        if words := self.amount(counts):
            section.rows.append((title, words))

    def store(self, section: Section, store: Store, shown: Any, drawn: set[str]) -> None:
        title = heading(self.title(store))
        if store.is_zone and store.type.name:
            boards = {title: shown} if store.per is None else {f"{title}: {each}": one for each, one in shown.items()}
            section.boards += [self.grown(name, store, one["cards"]) for name, one in boards.items()]
        elif store.per is None:
            on_the_board = store.type.name in drawn or (store.type.item and store.type.item.name in drawn)
            if store.type.item and on_the_board and store.seen_by == "everyone" and not self.everything:
                return
            if words := self.words(store, shown):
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
                section.rows.append((title, _joined([Word(index)] for index, _ in parts)))
            elif parts and all(len(words) == 1 and len(words[0].text) <= _SHORT_VALUE for _, words in parts):
                section.rows.append((title, _joined([Word(f"{i}: ", faint=True), *words] for i, words in parts)))
            elif parts:
                section.rows += [(title, []), *((f"  {index}", words) for index, words in parts)]

    # Boards

    def board_kind(self, type: Type | None) -> Kind | None:
        kind = self.ruleset.kinds.get(type.name) if type is not None and type.sort == "component" else None
        return kind if kind is not None and kind.shape else None

    def shared(self, kind: Kind) -> list[Board]:
        """The board in the middle of the table, unless each player merely has one of their own."""
        board = Board(heading(kind.text or self.name(kind.name)), kind)
        layers = [store for store in self.stores if self.board_kind(store.per) is kind]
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
            board.title = heading(self.title(common[0]))
        pointers = [store for store in self.stores if store.per is None and self.points_at(store) is kind]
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
            title = board.title if board.kind is base else heading(base.text or self.name(base.name))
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
                board.spaces.setdefault(space.number, []).append(owner + words)

    def place_pawns(self, board: Board) -> None:
        """Marks the spaces that a variable names, or on which lies the one-off component that it names."""
        where = {(board.kind.name, item.own_label): item.number for item in board.kind.items}
        for number, phrases in board.spaces.items():
            lying = {word.text for phrase in phrases for word in phrase}
            where |= {key: number for key in self.items if key[1] in lying and key not in where}
        for seat, held in [(0, self.view["table"]), *self.seats.items()]:
            stores = [
                one for one in self.stores if one.per is None and one.per_player == bool(seat) and one.name in held
            ]
            marks = [
                (store, where[key])
                for store in stores
                if store.type.item is None or self.points_at(store) is board.kind
                for label in _labels(store, held[store.name])
                if (key := ((store.type.item or store.type).name, label)) in where
            ]
            several = len({store for store, _ in marks}) > 1
            for store, number in marks:
                name = heading(self.name(store.name))
                text = name if not seat else f"Seat {seat} ({name.lower()})" if several else f"Seat {seat}"
                board.spaces.setdefault(number, []).append([Word(text, seat=seat, role="mark")])

    # Values in words

    def title(self, store: Store) -> str:
        return store.text or self.name(store.name)

    def name(self, name: object) -> str:
        return self.ruleset.words_for(str(name))

    def words(self, store: Store, shown: Any) -> Phrase:
        """Nothing for what is empty, false, zero or none."""
        if store.is_zone:
            return self.zone(store, shown)
        return self.value(store.type, shown) if shown else []

    def value(self, type: Type, shown: Any) -> Phrase:
        if shown is None or isinstance(shown, bool):
            return [Word({None: "none", True: "yes", False: "no"}[shown])]
        if isinstance(shown, dict):
            return self.amount(shown)
        if isinstance(shown, list) and type.item and type.item.same_sort(INT):
            return _joined([Word(str(number), role="die")] for number in shown)
        if isinstance(shown, list):
            return _joined((self.value(type.item or type, one) for one in shown), ", " if type.item else " or ")
        if type.sort == "component":
            item = self.items.get((type.name, shown))
            return [Word(str(shown), colour_of(self.ruleset, item), item=item.number) if item else Word(str(shown))]
        if type.sort == "player":
            seat = int(str(shown).split()[-1])
            return [Word(f"Seat {seat}", seat=seat)]
        return [Word(str(shown), _colours(self.ruleset).get(str(shown), ""))]

    def amount(self, counts: Mapping[str, int | None]) -> Phrase:
        colours = self.ruleset.colours
        return _joined(
            [Word(f"{count} {kind.text if count == 1 else kind.plural}", colours.get(kind.name, ""), role="amount")]
            for kind in self.ruleset.resources
            if (count := counts.get(kind.name))
        )

    def zone(self, store: Store, shown: Mapping[str, Any]) -> Phrase:
        cards, count, top = list(shown["cards"]), shown["count"], shown["top"]
        whole = count == len(cards)
        if top is not None and not whole and top in cards:
            cards.remove(top)
        parts: list[Phrase] = []
        if len(set(cards)) > 1 and len(cards) > _LONGEST_PILE and not store.per_player and not self.everything:
            parts.append([Word(f"{len(cards) - _TOP_FEW} more", faint=True)])
            cards = cards[-_TOP_FEW:]
        parts += [self.card(store.type.element, label, copies) for label, copies in _runs(cards)]
        if not whole:
            if top is not None:
                parts.append([Word(ON_TOP, faint=True), *self.card(store.type.element, top, 1)])
            unseen = count and count - len(shown["cards"]) - (top is not None and top not in shown["cards"])
            if unseen:
                parts.append([Word(f"{unseen} unseen", faint=True, role="unseen")])
        return _joined(parts)

    def card(self, type: Type, label: str, copies: int) -> Phrase:
        words = [word._replace(role="card") for word in self.value(type, label)]
        if copies > 1:
            words.append(Word(f" x{copies}", faint=True, role="copies"))
        if (type.name, label) not in self.stated and (state := self.state(type.name, label)):
            words += [Word(" [", faint=True, role="open"), *_joined(state, "; "), Word("]", faint=True, role="close")]
        return words

    def state(self, kind: str, label: str) -> list[Phrase]:
        """The zones and variables on a component."""
        self.stated.add((kind, label))
        held = self.view["components"].get(kind, {}).get(label, {})
        stores = [store for store in self.stores if store.on_component and store.per and store.per.name == kind]
        unsaid = ("place", sketches.facing_of(self.ruleset, kind)[0]) if self.ruleset.kinds[kind].laid_on else ()
        phrases = []
        for store in stores:
            if store.name in held and store.name not in unsaid:
                speaks_for_itself = store.type.name and sum(one.type.name == store.type.name for one in stores) == 1
                words = self.words(store, held[store.name])
                if held[store.name] is True:
                    phrases.append([Word(self.title(store))])
                elif words and [word.text for word in words] != [label]:
                    phrases.append(words if speaks_for_itself else [Word(f"{self.title(store)}: ", faint=True), *words])
        return phrases


def _names(item: Item) -> tuple[str, ...]:
    return item.name, item.label, item.own_label


def _labels(store: Store, shown: Any) -> list[str]:
    values = shown["cards"] if store.is_zone else shown if isinstance(shown, list) else [shown]
    return [value for value in values if isinstance(value, str)]


def _runs(labels: list[str]) -> list[tuple[str, int]]:
    return [(label, len(list(run))) for label, run in groupby(labels)]


def _joined(phrases: Iterable[Phrase], separator: str = ", ") -> Phrase:
    joined: Phrase = []
    for phrase in phrases:
        joined += (
            [Word(separator, faint=True, role="" if separator == " or " else "gap"), *phrase] if joined else phrase
        )
    return joined
