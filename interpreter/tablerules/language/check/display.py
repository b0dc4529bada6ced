"""Checks the layout in `display`, and turns it into the entries of language/model.py.

It runs after the rules have been checked, and can change nothing in them. Each expression becomes a function of its
own, which only a screen calls. The checker also notes which zones and variables the layout shows, so that the table can
draw the others by default.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from tablerules.language import build, ir
from tablerules.language.check import expressions, nodes, printing, steps
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.model import Entry, Formula, Kind, Store, Words, ending
from tablerules.language.operations import Operation
from tablerules.language.types import BOOL, UNKNOWN, Type
from tablerules.language.words import one_line
from tablerules.source.diagnostics import Report, nearest, suggest
from tablerules.source.tree import Mapping, Node, Position, Scalar

_QUOTED = re.compile(r"`(.*)`", re.S)
_CALL = re.compile(r"([\w.]+)\([^()]*(?:\([^()]*\)[^()]*)*\)")


def check(checker: Checker, tree: Mapping, variant_files: set[str] | None) -> None:
    section, scoring, display = tree.get("display"), tree.get("scoring"), checker.ruleset.display
    judging = [nodes.get(scoring, "out_if"), *nodes.one_or_many(nodes.get(scoring, "rank_by"))]
    display.judging = tuple(" and ".join(one_line(each.text) for each in nodes.scalars(node)) for node in judging)
    layout = _Layout(checker, variant_files)
    for key in ("table", "each_player"):
        for name, node in nodes.pairs(nodes.get(section, key)):
            with layout.part(name, getattr(display, key)):
                getattr(display, key)[name.text] = layout.entry(node, [])
    for name, node in nodes.pairs(nodes.get(section, "faces")):
        with layout.part(name, display.faces):
            layout.face(name, node)
    for name in nodes.scalars(nodes.get(section, "hide")):
        with layout.part(name, {}):
            layout.hide(name)
    for name in nodes.scalars(nodes.get(section, "regions")):
        with layout.part(name, {}):
            layout.region(name)
    for name in nodes.scalars(nodes.get(section, "shortcuts")):
        with layout.part(name, {}):
            layout.shortcut(name)
    layout.reasons(nodes.pairs(nodes.get(section, "reasons")))
    printing.read_hints(tree, checker.ruleset, checker.report, variant_files)


class _Layout:
    def __init__(self, checker: Checker, variant_files: set[str] | None) -> None:
        self.checker = checker
        self.display = checker.ruleset.display
        self.variant_files = variant_files

    @contextmanager
    def part(self, name: Scalar, into: dict[str, Entry] | dict[str, Words]) -> Iterator[None]:
        """A variant may take away what the game's own layout shows. It still loads, and that part is left out."""
        checker, display = self.checker, self.display
        if not self._is_games_own(name) or checker.report.failed:
            yield
            return
        report, checker.report = checker.report, Report()
        before = len(checker.checked.displayed), set(display.placed), set(display.placed_resources)
        try:
            yield
        finally:
            found, checker.report = checker.report, report
        if found.failed:
            into.pop(name.text, None)
            del checker.checked.displayed[before[0] :]
            display.placed, display.placed_resources = before[1:]
        for fault in found.diagnostics:
            if fault.severity == "error":
                message = f"`{name.text}` is left out of the display: {fault.message}"
                fault = replace(fault, severity="warning", message=message)
            report.add(fault)

    def _is_games_own(self, name: Scalar) -> bool:
        """Whether it was written for the game without the variants that are now in use."""
        return self.variant_files is not None and name.position.file not in self.variant_files

    def face(self, kind: Scalar, node: Node) -> None:
        kinds = self.checker.ruleset.kinds
        if kind.text in kinds:
            self.display.faces[kind.text] = self.entry(node, [ir.Local("this", Type("component", kind.text))])
        else:
            help = suggest(kind.text, kinds, "name one of the `components`")
            self.checker.report.error(kind.position, "unknown-name", f"no kind is called `{kind.text}`", help)

    def hide(self, name: Scalar) -> None:
        stores = [self.checker.supply, *(store for store in self.checker.ruleset.stores if not store.internal)]
        self.display.placed.update(found := [store for store in stores if store.name == name.text])
        self.display.hidden.update(found)
        if not found:
            help = suggest(name.text, [store.name for store in stores], "name a zone or a variable")
            message = f"no zone or variable is called `{name.text}`"
            self.checker.report.error(name.position, "unknown-name", message, help)

    def region(self, name: Scalar) -> None:
        ruleset = self.checker.ruleset
        known = [*ruleset.kinds, *(value for values in ruleset.enums.values() for value in values)]
        known += [words for item in ruleset.items for words in (item.id, item.name, *item.shown.values())]
        if name.text in known:
            self.display.regions += (name.text,)
        else:
            help = suggest(name.text, known, "name a part of a tile, its kind, or the value of one of its fields")
            self.checker.report.error(name.position, "unknown-name", f"nothing is called `{name.text}`", help)

    def shortcut(self, name: Scalar) -> None:
        actions = self.checker.ruleset.actions
        if name.text in actions:
            self.display.shortcuts += (name.text,)
        else:
            help = suggest(name.text, actions, "name one of the `actions`")
            self.checker.report.error(name.position, "unknown-name", f"no action is called `{name.text}`", help)

    def entry(self, node: Node, given: list[ir.Local]) -> Entry:
        if not isinstance(node, Mapping):
            return Entry(show=self._all_shown(node, given))
        entry = Entry(look=nodes.text(node.get("look")))
        entry.columns, entry.width = (nodes.whole_number(node.get(key)) or 0 for key in ("columns", "width"))
        entry.picks = tuple(self._pick(name) for name in nodes.scalars(node.get("picks")))
        entry.picks += tuple(ending(self._pick(name)) for name in nodes.scalars(node.get("ends")))
        entry.sorted_by = tuple(self._field(name) for name in nodes.scalars(node.get("sorted_by")))
        if (each := node.get("for")) is not None:
            scope = self._scope(given, each.position)
            item, source, where = steps.binding(self.checker, each, scope)
            if source.type != UNKNOWN:
                entry.each = self._formula(build.each(item, source, where), scope, given)
            given = [*given, ir.Local(item.name, item.type)]
        entry.when, entry.marked, entry.faded, entry.picks_when = (
            self._test(node.get(key), given) for key in ("when", "marked", "faded", "picks_when")
        )
        entry.text = self._words(node.get("text"), given) if "text" in node.entries else None
        entry.corner = self._words(node.get("corner"), given)
        entry.notes = [self._words(note, given) for note in nodes.one_or_many(node.get("note"))]
        entry.show = self._all_shown(node.get("show"), given)
        if isinstance(picture := node.get("picture"), Scalar):
            entry.picture, entry.picture_source = self._words(picture, given, with_icons=False), picture
        return entry

    def _pick(self, name: Scalar) -> str:
        """A name that is merely unknown may belong to a rule that a setting has turned off. A near miss is a slip."""
        is_known = name.text in self.checker.ruleset.actions or name.text in self._pick_names
        if not (is_known or self.checker.report.failed) and (near := nearest(name.text, self._pick_names)):
            message = f"no action or pick is called `{name.text}`"
            self.checker.report.warning(name.position, "unknown-name", message, f"did you mean `{near}`?")
        return name.text

    @cached_property
    def _pick_names(self) -> set[str]:
        ruleset, names = self.checker.ruleset, {name.text for name, _ in self.checker.picks}
        for step in ir.walk(self.checker.checked.flow, set()):
            for offer in step.offers if isinstance(step, ir.Decide) else ():
                names.update([offer.key, offer.local.name if offer.local else ""])
        return {*names, *ruleset.actions, *(store.name for store in ruleset.stores)}

    def _field(self, name: Scalar) -> str:
        known = ["name", *(field for fields in self.checker.fields.values() for field in fields)]
        if name.text not in known:
            help = suggest(name.text, known, "name a field of the components")
            self.checker.report.error(name.position, "unknown-field", f"no kind has a field `{name.text}`", help)
        return name.text

    def _all_shown(self, node: Node | None, given: list[ir.Local]) -> list[Entry | Formula | Store | Kind]:
        """A board that is listed with its corners or edges is one drawing."""
        shown: list[Entry | Formula | Store | Kind] = []
        boards: dict[str, int] = {}
        for each in nodes.one_or_many(node):
            one = self._shown(each, given)
            if isinstance(one, Kind) and boards.setdefault(base := one.of or one.name, len(shown)) < len(shown):
                shown[boards[base]] = self._board(self.checker.ruleset.kinds[base])
            else:
                shown.append(one)
        return shown

    def _board(self, kind: Kind) -> Kind:
        ruleset = self.checker.ruleset
        spaces = {each.name for each in ruleset.kinds.values() if kind.name in (each.name, each.of)}
        for one in ruleset.stores:  # What lies on its spaces, and the variables that are pawns there.
            is_pawn = not one.is_zone and not one.per and (one.type.item or one.type).name == kind.name
            if is_pawn or (one.per and one.per.name in spaces):
                self.display.placed.add(one)
        return kind

    def _shown(self, node: Node, given: list[ir.Local]) -> Entry | Formula | Store | Kind:
        if isinstance(node, Mapping):
            return self.entry(node, given)
        checker, name = self.checker, nodes.text(node)
        if all(local.name != name for local in given):
            if (kind := checker.ruleset.kinds.get(name)) and kind.shape:
                return self._board(kind)
            own = {f"me.{store.name}": store for store in (checker.holdings, *checker.player_stores.values())}
            if store := {"supply": checker.supply, **checker.table, **own}.get(name):
                self.display.placed.add(store)
                checker.used.add(store)
                return store
        scope = self._scope(given, node.position)
        return self._formula(expressions.expression(checker, node, scope), scope, given)

    def _test(self, node: Node | None, given: list[ir.Local]) -> Formula | None:
        if node is None:
            return None
        scope = self._scope(given, node.position)
        test = expressions.converted(self.checker, expressions.condition(self.checker, node, scope), BOOL)
        return self._formula(test, scope, given)

    def _words(self, node: Node | None, given: list[ir.Local], places: bool = True, with_icons: bool = True) -> Words:
        if node is None:
            return ()
        scope = self._scope(given, node.position)
        pieces = expressions.template(self.checker, node, scope, with_icons=with_icons)
        return tuple(one if isinstance(one, str) else self._formula(one, scope, given, places) for one in pieces)

    def _scope(self, given: list[ir.Local], at: Position) -> Scope:
        scope = Scope(new_me(at))
        for local in given:
            scope = scope.with_local(local, at)
        return scope

    def _formula(self, value: ir.Expr, scope: Scope, given: list[ir.Local], places: bool = True) -> Formula:
        assert scope.me is not None
        checker, me, resource = self.checker, scope.me.local, 0
        heaps = checker.holdings, checker.supply
        if isinstance(value, ir.Op) and value.operation is Operation.PART:
            heap, resource = value.args[0], build.scalar(value.args[1]) or 0
            if places and isinstance(heap, ir.Read) and heap.store in heaps:
                self.display.placed_resources.add((heap.store, resource))
        reads = [part.store for part in ir.parts([value]) if isinstance(part, ir.Read)]
        self.display.placed.update(store for store in reads if places and store not in heaps)
        checker.checked.displayed.append(ir.Function([me, *given], value))
        stores = frozenset(part.store for part in ir.parts([value], deep=True) if isinstance(part, ir.Read))
        return Formula(len(checker.checked.displayed) - 1, value.type, value.position, me.used, stores, resource)

    def reasons(self, pairs: list[tuple[Scalar, Node]]) -> None:
        """A key is a condition as it is written. A definition's name stands for every call of it."""
        if not pairs:
            return
        written = {text: text for text in self.display.judging}
        for step in ir.walk(self.checker.checked.flow, set()):
            offered = [guard for offer in step.offers for guard in offer.guards] if isinstance(step, ir.Decide) else []
            for guard in [step.guard] if isinstance(step, ir.Require) else offered:
                if quoted := _QUOTED.search(guard.reason):
                    written[guard.reason] = one_line(quoted[1])
        given: dict[str, Words] = {}
        for key, node in pairs:
            with self.part(key, given):
                given[key.text] = self._words(node, [], places=False, with_icons=False)
        given = {one_line(key): words for key, words in given.items()}
        used: set[str] = set()

        def words_for(texts: list[str]) -> list[Words]:
            names = [*texts, *(call[1] for text in texts if (call := _CALL.fullmatch(text)))]
            used.update(names)
            return [given[name] for name in names if name in given]

        for reason, text in written.items():
            if found := words_for([text]):
                self.display.reasons[reason] = found[0]
        for at, parts in self.checker.choices.items():
            texts = [one_line(part.text) for part in parts]
            found = words_for(texts)  # Empty words that hide single options don't hide the move that leads to them.
            if found and (found[0] or set(texts).isdisjoint(written.values())):
                self.display.shortages[at] = found[0]
        for name, source in self.checker.picks:
            if found := words_for([f"{name.text} in {one_line(source.text)}"]):
                self.display.left_out[name.position] = (source.position, found[0])
        for key, _ in pairs:
            if one_line(key.text) not in used and not self._is_games_own(key) and not self.checker.report.failed:
                help = suggest(
                    key.text, used, "copy it from a `when`, `where`, `from`, `require`, `out_if` or `rank_by`"
                )
                self.checker.report.warning(key.position, "unused-name", f"no condition reads `{key.text}`", help)
