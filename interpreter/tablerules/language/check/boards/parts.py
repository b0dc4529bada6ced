"""Parts: components that are printed on another, such as the roads on a tile. Each copy of the whole has its own."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import nodes
from tablerules.language.check.context import Checker
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Kind
from tablerules.language.types import Type
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node

if TYPE_CHECKING:
    from tablerules.language.check.functions import Use


def for_each_copy(checker: Checker, kind: Kind, written: Node, listed: list[Mapping]) -> list[tuple[Mapping, int]]:
    """Each listed part once for each copy of its whole, with that copy."""
    declared = {key.text: spec for key, spec in nodes.pairs(nodes.get(checker.kind_nodes[kind.name], "fields"))}
    name, kinds = nodes.text(written), checker.ruleset.kinds
    whole = kinds.get(nodes.text(nodes.get(declared.get(name), "type") or declared.get(name)))
    if whole is None or nodes.get(checker.kind_nodes[whole.name], "part_of") is not None:
        help = "name the field that says what each is a part of: `part_of: tile`, with `tile: Tile` under `fields`"
        raise Mistake(written.position, "bad-value", f"`{name}` is not a field that holds a whole component", help)
    whole.has_state |= kind.has_state  # its copies differ by what is on their parts
    copies = defaultdict(list)
    for item in whole.items:
        for word in {item.id, item.name} - {""}:
            copies[word].append(item.number)
    known = {
        nodes.text(row.get(key)) for row in _rows(checker, whole) for key in ("id", "name")
    }  # also those with `count: 0`
    made = []
    for row in listed:
        cell = row.get(name)
        word = nodes.text(cell).strip("'\"")
        if cell is None:
            checker.report.error(row.position, "missing-field", f"this {kind.name} has no `{name}`", "give it one")
        elif word not in known:
            help = suggest(word, copies, f"give the `name` or `id` of a {whole.name}")
            checker.report.error(cell.position, "unknown-name", f"no {whole.name} is called `{word}`", help)
        elif "id" in row.entries and len(copies[word]) > 1:
            message = f"there are several copies of `{word}`, so this id would name several parts"
            checker.report.error(row.entries["id"].position, "duplicate-name", message, "give it a `name` instead")
        else:
            made += [(replace(row, entries={**row.entries, name: replace(cell)}), copy) for copy in copies[word]]
    return made


def _rows(checker: Checker, kind: Kind) -> list[Mapping]:
    listed = nodes.one_or_many(nodes.get(checker.kind_nodes[kind.name], "items"))
    return [*(row for row in listed if isinstance(row, Mapping)), *(checker.rows[item.original] for item in kind.items)]


def name_wholes(checker: Checker, kind: Kind, written: Node) -> None:
    """Makes the field that `part_of` names give each part's own copy."""
    field = checker.fields[kind.name].get(nodes.text(written))
    for item in kind.items:
        if field is not None and field.type is not None and (cell := field.cells.get(item.number)) is not None:
            field.constants[id(cell)] = build.const(field.type, item.whole, cell.position)


def parts(use: Use) -> ir.Expr:
    ruleset, kind = use.leaf.checker.ruleset, use.kind(1)
    if not kind.items:
        raise AlreadyReported
    if not kind.items[0].whole:
        help = "give it `part_of`, and a field that names each item's whole"
        raise Mistake(use.leaf.at(use.args[1]), "wrong-type", f"a `{kind.name}` is not a part of anything", help)
    whole = use.value(0, Type("component", ruleset.item(kind.items[0].whole).kind))
    lists: dict[int, tuple[int, ...]] = dict.fromkeys(ruleset.values(whole.type), ())
    for item in kind.items:
        lists[item.whole] += (item.number,)
    return build.listed_by(whole, lists, Type("component", kind.name), use.at)
