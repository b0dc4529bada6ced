"""Finds what each word of an expression or a one-line step names.

It walks the leaf's syntax tree with the values that the checker gave its parts. So `rank` in `card.rank` is the field
of whichever kind `card` was found to be, and `gold` is a resource or a colour as the checker took it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from tablerules.language import ir
from tablerules.language.check.context import RESERVED, Checker, Scope
from tablerules.language.check.functions import FUNCTIONS
from tablerules.language.hints.reading import CheckedLeaf, Reading
from tablerules.language.hints.rules import RuleMap
from tablerules.language.hints.symbols import Form, Symbol, SymbolIndex
from tablerules.language.mistakes import Mistake
from tablerules.language.syntax import Syntax, parse
from tablerules.language.types import RESOURCE, Type
from tablerules.source.tree import Scalar

_BINDERS = ("let", "roll", "for_clause", "membership")  # Their first part may be a new local's name.


def resolve_leaves(index: SymbolIndex, reading: Reading, rules: RuleMap, offers: Collection[Scalar]) -> None:
    """`offers` are the entries of every `one_of` and `any_of`, which name actions."""
    for (scalar, _), value in reading.literals.items():
        start = len(scalar.text) - len(scalar.text.lstrip())
        _add_value(index, reading.checker, value, scalar, start, len(scalar.text.rstrip()), "text")
    for scalar, checked in reading.leaves.items():
        try:
            root = parse(scalar, "step" if checked.leaf.is_step else "expression")
        except Mistake:
            continue
        resolver = _LeafResolver(index, reading.checker, checked, rules)
        if scalar in offers:
            resolver.offer(root)
        elif checked.parts or not any(span.form == "text" for span in index.spans.get(scalar, ())):
            resolver.walk(root)


def value_symbol(checker: Checker, type: Type, word: str) -> Symbol | None:
    """The enum value, resource or item of this type that goes by the word."""
    found = next((value for value in checker.values.get(word, ()) if value.type.same_sort(type)), None)
    if type.sort == "component":
        is_item = found or any(item.kind == type.name for item in checker.items_by_name.get(word, ()))
        return Symbol("item", word, type.name) if is_item else None
    if found is None or not isinstance(found.value, int) or type.name == "Audience":
        return None
    if type.same_sort(RESOURCE):
        return Symbol("resource", checker.ruleset.enums["Resource"][found.value - 1])
    return Symbol("value", word, type.name)


def global_symbol(checker: Checker, word: str) -> Symbol | None:
    """What a word at the start of an expression names, if it is neither a local nor a value."""
    ruleset = checker.ruleset
    if word in checker.constants:
        return Symbol("setting", word)
    if word in checker.table:
        return store_symbol(word, "table")
    if word in checker.definitions:
        return Symbol("definition", word)
    if word in ruleset.kinds:
        return Symbol("kind", word)
    return Symbol("enum", word) if word in ruleset.enums and word not in ("Resource", "Audience") else None


def store_symbol(name: str, section: str) -> Symbol:
    return Symbol("zone or variable", name, section)


def member_symbol(checker: Checker, of: Type, word: str) -> Symbol | None:
    """What follows the dot after a value of this type."""
    if of.sort == "component":
        is_field = word in checker.fields[of.name] or word in checker.state[of.name]
        return Symbol("field", word, of.name) if is_field else None
    if of.sort == "player" and word in checker.player_stores:
        return store_symbol(word, "each_player")
    if of.sort in ("player", "amount") and (resource := value_symbol(checker, RESOURCE, word)):
        return resource
    return Symbol("definition", word) if of.sort == "player" and word in checker.definitions else None


def offer_symbols(checker: Checker, word: str) -> list[Symbol]:
    return [Symbol(sort, word) for sort, known in (("action", checker.actions), ("tag", checker.tags)) if word in known]


def _add_value(
    index: SymbolIndex, checker: Checker, value: ir.Expr, scalar: Scalar, start: int, end: int, form: Form
) -> bool:
    """Whether the text there is the name of the value, rather than something else that gave it."""
    word = scalar.text[start:end]
    if not isinstance(value, ir.Const) or value.origins or not (symbol := value_symbol(checker, value.type, word)):
        return False
    index.add(symbol, scalar, start, end, form if symbol.name == word else "alias")
    return True


class _LeafResolver:
    def __init__(self, index: SymbolIndex, checker: Checker, checked: CheckedLeaf, rules: RuleMap) -> None:
        self.index, self.checker, self.checked, self.rules = index, checker, checked, rules
        self.scalar = checked.leaf.scalar
        self.bound = set(checked.scope.names)

    def offer(self, node: Syntax) -> None:
        callee, *args = node.parts if node.kind == "call" else (node,)
        self._add_all(callee, offer_symbols(self.checker, callee.text))
        self._walk_all(args)

    def walk(self, node: Syntax) -> None:
        kind, parts = node.kind, node.parts
        if kind == "name":
            self._name(node)
        elif kind in ("quoted", "number", "minus", "binary") and self._is_a_value(node):
            pass  # An item may be called 1066, or -490.
        elif kind == "member":
            self._member(node)
        elif kind == "call":
            self._call(node)
        elif kind == "perform":
            self._perform(parts[0])
        elif kind == "announce":
            event, *args = parts[0].parts if parts[0].kind == "call" else parts
            self._add(event, Symbol("event", event.text))
            self._walk_all(args)
        elif kind in ("end", "restart"):
            self._phase(parts[0])
        elif kind in _BINDERS and self._is_binder(node):
            self._bind(node)
        else:
            self._walk_all(parts)

    def _walk_all(self, nodes: Collection[Syntax]) -> None:
        for node in nodes:
            self.walk(node)

    def _add(self, word: Syntax, symbol: Symbol | None, declares: bool = False) -> None:
        if symbol is not None and word.kind == "name":
            form: Form = "code" if symbol.name == word.text else "alias"
            self.index.add(symbol, self.scalar, word.start, word.end, form, declares)

    def _add_all(self, word: Syntax, symbols: list[Symbol]) -> None:
        for symbol in symbols:
            self._add(word, symbol)

    def _types(self, node: Syntax) -> list[Type]:
        types = dict.fromkeys(value.type for value, _ in self.checked.values_of(node))
        return [type for type in types if type.sort != "unknown"]

    def _note_type(self, word: Syntax, whole: Syntax) -> None:
        if types := self._types(whole):
            self.index.types[self.scalar.at(word.start, word.end - word.start)].update(map(str, types))

    def _is_a_value(self, node: Syntax) -> bool:
        start, end = (node.start + 1, node.end - 1) if node.kind == "quoted" else (node.start, node.end)
        form: Form = "quoted" if node.kind == "quoted" else "code"
        values = [value for value, _ in self.checked.values_of(node)]
        added = [_add_value(self.index, self.checker, value, self.scalar, start, end, form) for value in values]
        return any(added)

    def _is_binder(self, node: Syntax) -> bool:
        """The checker looks up the first word of `card in hand` if that is a test, but not if it names the item."""
        word = node.parts[0]
        return word.kind == "name" and not self.checked.values_of(word) and word.text not in RESERVED

    def _bind(self, node: Syntax) -> None:
        word, *rest = node.parts
        self._walk_all(rest)
        self.bound.add(word.text)
        self._local(word, declares=True)

    def _local(self, word: Syntax, declares: bool = False) -> None:
        if word.text not in RESERVED:
            for rule in self.rules.at(self.scalar.at(word.start)):
                is_rival = rule.startswith("scoring.") and word.text in self.checker.ruleset.rivals
                self._add(word, Symbol("rival", word.text) if is_rival else Symbol("local", word.text, rule), declares)

    def _name(self, node: Syntax) -> None:
        self._note_type(node, node)
        values = self.checked.values_of(node)
        for value, scope in values:
            if node.text not in scope.names:
                if not _add_value(self.index, self.checker, value, self.scalar, node.start, node.end, "code"):
                    self._add(node, global_symbol(self.checker, node.text))
            elif (kind := _described_kind(scope)) and node.text != "this":
                self._add(node, member_symbol(self.checker, kind, node.text))
            else:
                self._local(node)
        if not values and node.text in self.bound:
            self._local(node)
        elif not values:  # Some names are looked up without being checked, such as `piles` in `piles[hearts]`.
            self._add(node, global_symbol(self.checker, node.text))

    def _member(self, node: Syntax, whole: Syntax | None = None) -> None:
        base, word = node.parts
        self.walk(base)
        self._note_type(word, whole or node)
        named = global_symbol(self.checker, base.text) if base.kind == "name" else None
        is_type = base.text == "Resource" or (named is not None and named.sort in ("kind", "enum"))
        if is_type and base.text not in self.bound:
            type = Type("component" if base.text in self.checker.ruleset.kinds else "enum", base.text)
            self._add(word, value_symbol(self.checker, type, word.text))
        else:
            for type in self._types(base) or self._types_with(word.text):
                self._add(word, member_symbol(self.checker, type, word.text))

    def _types_with(self, word: str) -> Iterator[Type]:
        """In a rule that nothing uses, a parameter has no type. Its field is known if only one type has that field."""
        types = [Type("player"), *(Type("component", kind) for kind in self.checker.ruleset.kinds)]
        fitting = [type for type in types if member_symbol(self.checker, type, word)]
        if len(fitting) == 1:
            yield fitting[0]

    def _call(self, node: Syntax) -> None:
        callee, *args = node.parts
        own = self.checker.definitions.get(callee.text)
        if callee.kind == "member":
            self._member(callee, node)
        elif own is not None and (own.params or callee.text not in FUNCTIONS):
            self._add(callee, Symbol("definition", callee.text))
            self._note_type(callee, node)
        elif callee.text == "during" and args:
            self._phase(args.pop(0))
        self._walk_all(args)

    def _phase(self, word: Syntax) -> None:
        if word.text in self.checker.phases:
            self._add(word, Symbol("phase", word.text))

    def _perform(self, node: Syntax) -> None:
        callee, *args = node.parts if node.kind == "call" else (node,)
        self._walk_all(args)
        word = callee.parts[1] if callee.kind == "member" else callee
        types = self._types(callee.parts[0]) if callee.kind == "member" else []
        is_named_rule = word.text in self.checker.actions or word.text in self.checker.procedures
        if callee.kind == "member" and (any(type.sort == "component" for type in types) or not is_named_rule):
            self._member(callee)
        elif is_named_rule:
            self._walk_all(callee.parts[:1])
            self._add(word, Symbol("action" if word.text in self.checker.actions else "procedure", word.text))


def _described_kind(scope: Scope) -> Type | None:
    """In a `label` or an item's `text`, the item's fields stand by their bare names. This gives the item's kind."""
    this = scope.names.get("this")
    return this.type if isinstance(this, ir.Const) and scope.folding and scope.me is None else None
