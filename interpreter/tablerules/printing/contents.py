"""Works out what is in a game's box.

Without hints, the rules decide. A kind with a `board` is a board. A kind becomes cards if a zone holds it, something
lies on it or a variable names one of its items, and is otherwise listed in the aid. Resources become tokens, and so do
the variables that are pawns or markers. `display.print` overrides these choices.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.engine.rules import Rules, house_rules, program_of
from tablerules.language.check.nodes import pairs, scalars
from tablerules.language.check.printing import SIZES, PrintHints, Size, read_hints
from tablerules.language.model import Kind, Store
from tablerules.language.words import capital
from tablerules.printing.aid import write_aid
from tablerules.printing.boards import HEX_HEIGHT, draw_board, space_size
from tablerules.printing.faces import Faces
from tablerules.printing.kit import Board, Card, Deck, Face, Kit, Line, Outline, Section, version_of
from tablerules.printing.phrases import Phrases
from tablerules.printing.steps import Steps
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError
from tablerules.source.nodes import child
from tablerules.source.ruleset import read_ruleset
from tablerules.source.tree import Position

_RECURSION = 20_000  # Definitions are put into words through the definitions that they use.
_MOST_PIECES = 10_000
_TOKEN: Size = (21, 21)
_HEX_WIDTH = 52
_TOKENS_A_PLAYER = 6  # Of a resource whose supply has no limit.
_MOST_TOKENS = 120  # Of one resource, unless `copies` asks for more.
_MOST_MARKERS = 25  # For one seat to claim spaces with.
_SEAT_COLOURS = ("#d1453b", "#3573d4", "#3c9a56", "#e0b310", "#8d55c7", "#e8822a", "#1f9a9a", "#e06aa5")


def make_kit(rules: Rules, sizes: Mapping[str, Size] | None = None) -> Kit:
    """`sizes` overrides the ruleset's own, by kind. Under the empty name is a size for all cards that have no other."""
    with room_for_deep_trees(_RECURSION):
        kit = _Box(rules, sizes or {}).kit()
    if (pieces := sum(deck.count for deck in kit.decks)) > _MOST_PIECES:
        message = f"there are {pieces:,} cards and tokens to print, and the most is {_MOST_PIECES:,}"
        help = "ask for fewer `copies` in `display.print`"
        raise RulesetError([Diagnostic(Position(str(program_of(rules).path)), "error", "too-large", message, help)])
    return kit


class _Box:
    def __init__(self, rules: Rules, sizes: Mapping[str, Size]) -> None:
        self.rules, self.sizes = rules, sizes
        program, report = program_of(rules), Report()
        self.ruleset = ruleset = program.ruleset
        source = read_ruleset(program.path, program.variant_paths, report, program.provider)
        if source is None or report.failed:
            raise RulesetError(report.diagnostics)
        self.tree = tree = source.tree
        self.hints = read_hints(tree, ruleset, report, {str(path) for path in program.variant_paths} or None)
        if report.failed:
            raise RulesetError(report.diagnostics)
        self.steps = Steps(tree, Phrases(ruleset, tree))
        self.faces = Faces(rules, tree, self.steps)
        self.stores = [store for store in ruleset.stores if not store.internal and not store.register]

    def kit(self) -> Kit:
        ruleset = self.ruleset
        forms = {kind.name: self._hint(kind.name).form or self._usual_form(kind) for kind in ruleset.kinds.values()}
        kinds = [(kind, forms[kind.name]) for kind in ruleset.kinds.values()]
        decks = {kind.name: self._deck(kind) for kind, form in kinds if form == "cards"}
        boards = [board for kind, form in kinds if form == "board" for board in self._boards(kind, decks)]
        lists = [self._list(kind, form) for kind, form in kinds if form != "nothing"]
        fewest, most = ruleset.min_players, ruleset.max_players
        about = [ruleset.text, f"Players: {fewest}" + (f" to {most}" if most > fewest else "")]
        if changes := house_rules(self.rules):
            about.append(f"House rules: {changes}")
        return Kit(
            ruleset.name,
            tuple(filter(None, about)),
            ruleset.stand_in,
            tuple(deck for deck in (*decks.values(), *self._tokens(forms)) if deck.count),
            tuple(boards),
            write_aid(self.tree, self.steps, [section for section in lists if section.lines]),
            tuple(self.faces.icons_in_texts),
            warnings=tuple(replace(fault, severity="warning") for fault in self.faces.faults),
        )

    def _hint(self, name: str) -> PrintHints:
        return self.hints.get(name, PrintHints())

    def _zones_of(self, kind: Kind) -> list[Store]:
        return [store for store in self.stores if store.is_zone and store.type.element.name == kind.name]

    def _layers_of(self, kind: Kind) -> list[Store]:
        """The zones and variables of which there is one on each of its items."""
        return [store for store in self.stores if store.per is not None and store.per.name == kind.name]

    def _usual_form(self, kind: Kind) -> str:
        if kind.of or kind.items[0].whole:
            return "nothing"  # It is drawn as a part of another kind.
        if kind.shape:
            return "board"
        is_named = any(store.type.name == kind.name and not store.on_component for store in self.stores)
        if self._zones_of(kind) or self._layers_of(kind) or is_named or self._hint(kind.name).size:
            return "cards"
        return "list"

    def _is_stand_in(self, kind: Kind) -> bool:
        """Whether the kind says that it is invented, or a file that it is written in does."""
        kinds = self.tree.get("components")
        if child(kinds, kind.name, "stand_in") is not None:
            return True
        of_kinds = {note.position for _, node in pairs(kinds) for note in scalars(child(node, "stand_in"))}
        files = {note.position.file for note in scalars(self.tree.get("stand_in")) if note.position not in of_kinds}
        return not files.isdisjoint({kind.position.file, *(item.position.file for item in kind.items)})

    # Cards and boards

    def _format(self, kind: Kind) -> tuple[Outline, Size]:
        lies_on = {
            self.ruleset.kinds[zone.per.name].shape
            for zone in self._zones_of(kind)
            if zone.per and zone.per.sort == "component"
        }
        given = self.sizes.get(kind.name) or self._hint(kind.name).size
        if "hex" in (kind.laid_on, *lies_on):
            width = given[0] if given else _HEX_WIDTH
            return "hex", (width, round(width * HEX_HEIGHT, 2))
        if kind.laid_on:
            return "card", given or SIZES["tile"]
        return "card", given or self.sizes.get("") or SIZES["poker"]

    def _deck(self, kind: Kind) -> Deck:
        hint, (outline, size), stand_in = self._hint(kind.name), self._format(kind), self._is_stand_in(kind)
        layers = self._layers_of(kind)
        is_personal = bool(layers) and all(store.per_player for store in layers) and not self._zones_of(kind)
        sets = hint.copies if hint.copies is not None else self.ruleset.max_players if is_personal else 1
        noun = capital(self.ruleset.noun(kind.name))
        back = Face(self.ruleset.name, lines=(noun,), picture=self.faces.picture(hint.back) if hint.back else None)
        counts, cards = Counter(item.original for item in kind.items), []
        for item in kind.different:
            face = self.faces.of(item)
            version = version_of(face, back, outline, size, stand_in)
            cards.append(Card(item.label, face, counts[item.number] * sets, version, item.position))
        return Deck(capital(self.ruleset.nouns(kind.name)), noun, size, outline, tuple(cards), back, stand_in)

    def _boards(self, kind: Kind, decks: Mapping[str, Deck]) -> Iterator[Board]:
        layers = self._layers_of(kind)
        held = [decks[name].size for zone in layers if zone.is_zone and (name := zone.type.element.name) in decks]
        space = self.sizes.get(kind.name) or self._hint(kind.name).size or space_size(self.faces, kind, held)
        name = capital(kind.text or (layers[0].text if len(layers) == 1 else "") or self.ruleset.noun(kind.name))
        if layers and all(store.per_player for store in layers):
            for seat in range(1, self.ruleset.max_players + 1):
                yield draw_board(self.faces, kind, f"{name}, Seat {seat}", seat, space, self._is_stand_in(kind))
        else:
            yield draw_board(self.faces, kind, name, 1, space, self._is_stand_in(kind))

    def _list(self, kind: Kind, form: str) -> Section:
        """A kind that is listed gives its faces. Any other gives the abilities that its faces leave out."""
        lines = []
        for item in kind.different:
            face = self.faces.of(item)
            if form == "list":
                lines.append(Line("; ".join(filter(None, [face.corner, *face.lines])), lead=face.title))
            elif not item.text and (unsaid := [line for line in self.faces.abilities(item) if line not in face.lines]):
                lines.append(Line("; ".join(unsaid), lead=face.title))
        heading = capital(self.ruleset.nouns(kind.name))
        return Section(f"{heading} (stand-in data)" if self._is_stand_in(kind) else heading, tuple(lines))

    # Tokens

    def _tokens(self, forms: Mapping[str, str]) -> Iterator[Deck]:
        """One deck for each size of token."""
        by_size: dict[Size, list[tuple[Face, int, Position]]] = {_TOKEN: []}
        for resource in self.ruleset.resources:
            hint, supply = self._hint(resource.name), resource.supply
            usual = _TOKENS_A_PLAYER * self.ruleset.max_players if supply is None else min(supply, _MOST_TOKENS)
            if hint.form in ("", "cards"):
                face = self.faces.token(resource.name, resource.text)
                size = self.sizes.get(resource.name) or hint.size or _TOKEN
                by_size.setdefault(size, []).append(
                    (face, usual if hint.copies is None else hint.copies, resource.position)
                )
        for store in self.stores:
            if not (store.is_zone or store.is_secret or store in self.ruleset.display.hidden):
                by_size[_TOKEN] += [(face, count, store.position) for face, count in self._markers(store, forms)]
        for size, tokens in by_size.items():
            cards = (
                Card(": ".join([face.title, *face.lines]), face, n, version_of(face, size), at)
                for face, n, at in tokens
                if n
            )
            yield Deck("Tokens", "Token", size, "token", tuple(cards))

    def _markers(self, store: Store, forms: Mapping[str, str]) -> Iterator[tuple[Face, int]]:
        """What shows a variable's value on the table. Numbers and the like are left to pencil and paper."""
        ruleset, type = self.ruleset, store.type
        name = capital(store.text or ruleset.words_for(store.name))
        seats = [(f"Seat {seat + 1}", _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]) for seat in range(ruleset.max_players)]
        kind = ruleset.kinds.get(type.name) if type.sort == "component" else None
        is_place = kind is not None and bool(kind.shape or (kind.has_state and forms[kind.name] == "cards"))
        if store.per is not None:
            if type.sort == "player" and store.per.sort == "component":
                count = min(-(-len(ruleset.kinds[store.per.name].items) // ruleset.min_players), _MOST_MARKERS)
                yield from ((Face(seat, lines=(name,), colour=colour), count) for seat, colour in seats)
        elif store.per_player:
            if is_place:
                yield from ((Face(seat, lines=(name,), colour=colour), 1) for seat, colour in seats)
        elif is_place or type.sort == "player":
            yield self.faces.token(store.name, name), 1
        elif type.sort == "enum" and len(values := ruleset.enums.get(type.name, ())) in range(1, 7):
            for value in values:
                yield self.faces.token(value, ruleset.words_for(value), name), 1
