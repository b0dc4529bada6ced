"""Puts an expression or a one-line step into words for a player.

The language already reads much like English, so a leaf is parsed and written out again with each part in words: a name
as its `text`, a setting as its value, `me.hand` as "your hand", and `>=` as "is at least". A condition that only the
settings decide is worked out, so that an aid shows the rules in use and not every alternative.
"""

from __future__ import annotations

import re

from tablerules.language.check.nodes import one_or_many, pairs
from tablerules.language.model import Ruleset, SettingValue, Store
from tablerules.language.syntax import Start, Syntax, parsed
from tablerules.language.words import capital
from tablerules.source.nodes import bare, child, text_of
from tablerules.source.tree import Mapping, Node, Position, Scalar

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_SIGNS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "*": "\N{MULTIPLICATION SIGN}",
    "/": "\N{DIVISION SIGN}",
    "%": "modulo",
    "-": "\N{MINUS SIGN}",
}
_NAMES = {
    "me": "you",
    "players": "the players",
    "active": "the player whose turn it is",
    "round": "the round's number",
    "total": "total score",
    "this": "this one",
    "true": "yes",
    "false": "no",
}
_FUNCTIONS = {
    ("count", 1): "the number of {0}",
    ("empty", 1): "{0} is empty",
    ("sum", 1): "the sum of {0}",
    ("min", 1): "the least of {0}",
    ("max", 1): "the greatest of {0}",
    ("min", 2): "the lesser of {0} and {1}",
    ("max", 2): "the greater of {0} and {1}",
    ("abs", 1): "{0}, ignoring its sign",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("top", 1): "the top of {0}",
    ("take", 2): "the first {0} of {1}",
    ("reversed", 1): "{0} in reverse order",
    ("distinct", 1): "the different {0}",
    ("same", 1): "all of {0} are the same",
    ("position", 2): "the position of {0} in {1}",
    ("most", 1): "the highest {0}",
    ("least", 1): "the lowest {0}",
    ("sets", 1): "the sizes of the sets of different {0}",
    ("batches", 2): "{0}, split into batches of {1}",
    ("groups", 1): "the sizes of the connected groups of {0}",
    ("after", 1): "the player after {0}",
    ("before", 1): "the player before {0}",
    ("clockwise", 1): "the players clockwise from {0}",
    ("others", 1): "the players other than {0}",
    ("seat", 1): "Seat {0}",
    ("owner", 1): "the owner of {0}",
    ("can_pay", 1): "you can pay {0}",
    ("kinds", 1): "the kinds in {0}",
    ("neighbours", 1): "the spaces next to {0}",
    ("during", 1): "it is the {0} phase",
}


def _quoted(words: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{words}\N{RIGHT DOUBLE QUOTATION MARK}"


class Phrases:
    """`mentioned` collects every name that has been put into words, in order, so that an aid can explain them."""

    def __init__(self, ruleset: Ruleset, tree: Mapping) -> None:
        self.ruleset = ruleset
        sections = ("definitions", "procedures", "actions")
        self.own_names = {bare(key.text) for section in sections for key, _ in pairs(tree.get(section))}
        self.mentioned: dict[str, None] = {}
        self.dice: dict[str, None] = {}  # The ranges of numbers that the steps so far have rolled.
        modified = _modified(tree)
        definitions = {bare(key.text): node for key, node in pairs(tree.get("definitions"))}
        self._definitions = {name: node for name, node in definitions.items() if name not in modified}
        self._conditions: dict[str, bool | None] = {}
        stores = [store for store in ruleset.stores if not store.internal and not store.on_component]
        self._zones = {store.name: store for store in stores if store.is_zone}
        titled = [store for store in stores if store.text not in ("", store.name)]
        self._titles = {item.id: item.label for item in ruleset.items if item.id}
        self._titles |= {store.name: store.text for store in titled if not store.per_player}
        self._titles_of_own = {store.name: store.text for store in titled if store.per_player}
        self._resources = {resource.name: resource for resource in ruleset.resources}

    def expression(self, node: Node | None) -> str:
        return self._leaf(node, "expression")

    def step(self, node: Scalar) -> str:
        return self._leaf(node, "step")

    def each(self, node: Node | None) -> str:
        """A binding, such as `card in me.hand where card.rank > 2`, to follow the words "for each"."""
        tree = parsed(node, "expression")
        return self._binding(tree, node.text) if tree and isinstance(node, Scalar) else self.expression(node)

    def text(self, node: Node | None) -> str:
        """A `text`, in which whatever only play can fill in is named in brackets."""

        def fill(found: re.Match[str]) -> str:
            if found[1] is None:
                return found[0][0]
            inner = Scalar(found[1], Position(""))
            tree = parsed(inner, "expression")
            if tree is not None and tree.kind == "conditional" and self._known(tree.parts[0]) is None:
                return ""
            words = self.expression(inner)
            return words if tree is not None and self._known(tree) is not None else f"[{words}]"

        return " ".join(_PLACEHOLDER.sub(fill, node.text).split()) if isinstance(node, Scalar) else ""

    def settled(self, node: Node | None) -> SettingValue | None:
        """The value of an expression that the settings decide, or else None."""
        tree = parsed(node, "expression")
        return None if tree is None else self._known(tree)

    def name(self, name: str) -> str:
        self.mentioned[name] = None
        if name in self.ruleset.settings:
            value = self.ruleset.settings[name].value
            if isinstance(value, bool):
                return "yes" if value else "no"
            return self.ruleset.words_for(str(value))
        if name in self.ruleset.kinds:
            return f"the {self.ruleset.nouns(name)}"
        if name in self._resources:
            return self._resources[name].text
        if name in _NAMES and name not in self.own_names and name not in self._titles:
            return _NAMES[name]
        return self._titles.get(name) or self.ruleset.words_for(name)

    def phase_title(self, name: str) -> str:
        return next((capital(phase.text) for phase in self.ruleset.phases if phase.name == name), "")

    def event(self, node: Node | None) -> str:
        """What a trigger waits for."""
        moment, _, phase = (node.text if isinstance(node, Scalar) else "").partition(" of ")
        if title := self.phase_title(phase):
            return f"At the {moment} of {_quoted(title)}"
        return f"On {_quoted(self.expression(node))}"

    def _leaf(self, node: Node | None, start: Start) -> str:
        if not isinstance(node, Scalar):
            return ""
        tree = parsed(node, start)
        return " ".join((node.text if tree is None else self._words(tree, node.text)).split())

    def _known(self, tree: Syntax) -> SettingValue | None:
        match tree.kind:
            case "number":
                return int(tree.text)
            case "name" if tree.text in self.ruleset.settings:
                return self.ruleset.settings[tree.text].value
            case "name":
                return self._known_condition(tree.text)
            case "call":
                return self._known_condition(tree.parts[0].text)
            case "group":
                return self._known(tree.parts[0])
            case "negation":
                value = self._known(tree.parts[0])
                return None if value is None else not value
            case "binary":
                return self._known_operation(tree)
        return None

    def _known_condition(self, name: str) -> bool | None:
        """The value of a definition that is a condition on the settings alone."""
        if name in self._definitions and name not in self._conditions:
            self._conditions[name] = None  # A local name in its body may be the same as its own.
            value = self.settled(self._definitions[name])
            self._conditions[name] = value if isinstance(value, bool) else None
        return self._conditions.get(name)

    def _known_operation(self, tree: Syntax) -> bool | None:
        sign, (left, right) = tree.words[0], map(self._known, tree.parts)
        if sign in ("and", "or"):
            deciding = sign == "or"
            if left is deciding or right is deciding:
                return deciding
            return None if left is None or right is None else not deciding
        if self._is_choice(tree.parts[1], tree.parts[0]):
            right = tree.parts[1].text
        if sign in ("==", "!=") and left is not None and right is not None:
            return (left == right) == (sign == "==")
        return None

    def _is_choice(self, value: Syntax, setting: Syntax) -> bool:
        declared = self.ruleset.settings.get(setting.text)
        return declared is not None and value.kind in ("name", "quoted") and value.text in declared.choices

    def _words(self, tree: Syntax, source: str) -> str:
        def say(part: Syntax) -> str:
            return self._words(part, source)

        first = tree.parts[0] if tree.parts else tree
        match tree.kind:
            case "name":
                return self.name(tree.text)
            case "number" | "quoted":
                return tree.text
            case "group":
                words = say(first)
                return f"({words})" if " " in words else words
            case "member":
                return self._member(say(first), tree.parts[1].text)
            case "index":
                return f"{say(first)} at {say(tree.parts[1])}"
            case "list":
                return ", ".join(map(say, tree.parts)) or "nothing"
            case "span":
                return f"{say(first)} to {say(tree.parts[1])}"
            case "minus":
                return f"\N{MINUS SIGN}{say(first)}"
            case "quantity" if first.text != "1" and tree.parts[1].text in self._resources:
                return f"{first.text} {self._resources[tree.parts[1].text].plural}"
            case "call":
                return self._call(tree, source)
            case "any":
                return self._quantified("at least one", first, source)
            case "negation":
                return self._denied(first, source)
            case "membership":
                return f"{say(first)} is {' '.join(tree.words)} {say(tree.parts[1])}"
            case "query":
                return self._binding(tree, source)
            case "for_clause":
                return f"for each {self._one_of(first, tree.parts[1], source)}"
            case "by_clause":
                return f"by {say(first)}, {'highest' if 'descending' in tree.words else 'lowest'} first"
            case "conditional":
                if (holds := self._known(first)) is not None:
                    return say(tree.parts[1 if holds else 2])
                return f"{say(tree.parts[1])} if {say(first)}, or else {say(tree.parts[2])}"
            case "binary":
                open_parts = [part for part in tree.parts if self._known(part) is None]
                if tree.words[0] in ("and", "or") and len(open_parts) == 1 and self._known(tree) is None:
                    return say(open_parts[0])
                if tree.words == ("*",) and tree.parts[1].text in self._resources:
                    return f"{say(first)} {self._resources[tree.parts[1].text].plural}"
                return f"{say(first)} {_SIGNS.get(tree.words[0], tree.words[0])} {say(tree.parts[1])}"
            case "let":
                return f"let {say(first)} be {say(tree.parts[1])}"
            case "set":
                return f"set {say(first)} to {say(tree.parts[1])}"
            case "require":
                return f"this is allowed only if {say(first)}"
            case "announce":
                return f"abilities that wait for {_quoted(say(first))} apply"
            case "end" | "restart" if phase := self.phase_title(first.text):
                return f"{tree.kind} {_quoted(phase)}"
            case "roll":
                if tree.parts[1].kind == "span":
                    self.dice[say(tree.parts[1])] = None
                times = f", {say(tree.parts[2])} times" if len(tree.parts) > 2 else ""
                return f"roll {say(first)} at random from {say(tree.parts[1])}{times}"
            case "stop":
                return "skip the rest of these steps"
        return self._as_written(tree, source)

    def _as_written(self, tree: Syntax, source: str) -> str:
        """Keeps the keywords between the parts."""
        pieces, done = [], tree.start
        for part in tree.parts:
            pieces += [source[done : part.start], self._words(part, source)]
            done = part.end
        return "".join([*pieces, source[done : tree.end]])

    def _member(self, owner: str, name: str) -> str:
        if name in self._resources:
            words = self._resources[name].plural
        elif name in self._titles_of_own:
            words = self._titles_of_own[name]
        elif name in self.ruleset.settings or name in self._titles:
            words = self.ruleset.words_for(name)
        else:
            words = self.name(name)
        return f"your {words}" if owner == "you" else f"{owner}'s {words}"

    def _call(self, tree: Syntax, source: str) -> str:
        function, *given = tree.parts
        if function.text not in self.own_names:
            if function.text == "all" and given:
                return self._quantified("every", given[0], source)
            if function.text == "count" and given and (zone := self._zone_named(given[0])):
                return f"the number of {self.ruleset.nouns(zone.type.element.name)} in {self._words(given[0], source)}"
            if pattern := _FUNCTIONS.get((function.text, len(given))):
                return pattern.format(*(self._operand(part, source) for part in given))
        return f"{self._words(function, source)} ({', '.join(self._words(part, source) for part in given)})"

    def _zone_named(self, tree: Syntax) -> Store | None:
        while tree.kind == "index":
            tree = tree.parts[0]
        return self._zones.get(tree.parts[1].text if tree.kind == "member" else tree.text)

    def _one_of(self, name: Syntax, among: Syntax, source: str) -> str:
        """`player in players` is simply a player."""
        words, whole = self.ruleset.words_for(name.text), self._words(among, source)
        return words if whole.casefold() in (f"the {words}s", words) else f"{words} in {whole}"

    def _operand(self, tree: Syntax, source: str) -> str:
        words = self._words(tree, source)
        return f"({words})" if tree.kind in ("query", "binary", "conditional") else words

    def _denied(self, tree: Syntax, source: str) -> str:
        if tree.kind == "call" and tree.parts[0].text == "empty" and len(tree.parts) == 2:
            return f"{self._operand(tree.parts[1], source)} is not empty"
        if tree.kind == "any":
            return self._quantified("no", tree.parts[0], source)
        return f"not {self._operand(tree, source)}"

    def _binding(self, tree: Syntax, source: str) -> str:
        """In `card in hand where ...`, the opening words name an item. They do not test anything."""
        head, *clauses = tree.parts if tree.kind == "query" else (tree,)
        opening = self._words(head, source)
        if head.kind == "membership" and not (clauses and clauses[0].kind == "for_clause"):
            opening = self._one_of(head.parts[0], head.parts[1], source)
        return " ".join([opening, *(self._words(clause, source) for clause in clauses)])

    def _quantified(self, quantifier: str, tree: Syntax, source: str) -> str:
        if tree.kind == "query" and tree.parts[1].kind == "for_clause":
            clauses = " ".join(self._words(clause, source) for clause in tree.parts[1:])
            return f"{clauses.replace('for each', f'for {quantifier}', 1)} ({self._words(tree.parts[0], source)})"
        if quantifier == "every":
            return f"all of {self._operand(tree, source)} hold"
        return f"there is {quantifier} {self._binding(tree, source)}"


def _modified(tree: Mapping) -> set[str]:
    """The definitions that a modifier can change in play."""
    items = [item for _, kind in pairs(tree.get("components")) for item in one_or_many(child(kind, "items"))]
    modifiers = [node for _, node in pairs(tree.get("modifiers"))]
    modifiers += [node for item in items for node in one_or_many(child(item, "modifiers"))]
    return {bare(text_of(child(node, "of"))) for node in modifiers}
