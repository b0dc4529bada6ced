"""Writes the player aid from the rules themselves.

It opens with what a player looks up during a game: set-up, phases, actions and scoring. Each procedure and definition
that those mention is explained afterwards, as are those that the explanations mention, so nothing is left undefined.
"""

from __future__ import annotations

from collections.abc import Iterator

from tablerules.language.check.nodes import one_or_many, pairs, text
from tablerules.language.model import Store
from tablerules.language.words import capital
from tablerules.printing.kit import Line, Section
from tablerules.printing.steps import Steps, indented, under
from tablerules.source.nodes import bare, child
from tablerules.source.tree import Mapping, Node

_SEEN_BY = {
    "everyone": "face up",
    "nobody": "face down",
    "owner": "seen only by its owner",
    "others": "seen by all but its owner",
    "team": "seen only by its owner's team",
}
_REPEATS = {"while": "Repeat while {}.", "until": "Repeat until, at the end of a pass, {}."}


def write_aid(tree: Mapping, steps: Steps, lists: list[Section]) -> tuple[Section, ...]:
    """`lists` are the kinds of component that are listed in the aid, and not cut out."""
    aid = _Aid(tree, steps)
    sections = {
        "Set-up": aid.places() + steps.lines(tree.get("setup")),
        "Phases": aid.phases(tree.get("phases")),
        "Actions": [line for name, node in steps.actions.items() for line in steps.action(name, node)],
        "Scoring": aid.scoring(tree.get("scoring")),
        "At any time": aid.abilities(),
    }
    sections["Steps in detail \N{RIGHTWARDS ARROW}"], sections["Terms"] = aid.glossary()
    needed = [Line(f"A die or lots for the numbers {numbers}") for numbers in steps.phrases.dice]
    sections = {"You also need": [*needed, Line("Pencil and paper")], **sections}
    return (*(Section(heading, tuple(lines)) for heading, lines in sections.items() if lines), *lists)


class _Aid:
    def __init__(self, tree: Mapping, steps: Steps) -> None:
        self.tree, self.steps, self.phrases, self.ruleset = tree, steps, steps.phrases, steps.phrases.ruleset
        self.say = self.phrases.expression

    def places(self) -> list[Line]:
        """Each zone and variable, with what it starts with."""
        lines = []
        for section, lead in (("table", "On the table"), ("each_player", "Each player has")):
            declared = {key.text: node for key, node in pairs(self.tree.get(section))}
            stores = [
                store
                for store in self.ruleset.stores
                if store.name in declared and not store.on_component and store.per_player == (section == "each_player")
            ]
            found = [Line(self._place(store, declared[store.name])) for store in stores]
            if section == "each_player":
                found += self._starting_resources()
            if found:
                lines += [Line("", lead=lead), *indented(found)]
        starts = [
            Line(f"Put the {self.ruleset.nouns(key.text)} in {self.say(start)}")
            for key, node in pairs(self.tree.get("components"))
            if (start := child(node, "starts_in")) is not None
        ]
        return lines + starts

    def _place(self, store: Store, node: Node) -> str:
        facts = []
        if store.per is not None:
            values = ", ".join(map(self.ruleset.words_for, self.ruleset.enums.get(store.per.name, ())))
            facts.append(f"one for each of {values}" if values else f"one for each {store.per.name or 'player'}")
        if store.is_zone or store.is_secret:
            facts.append(_SEEN_BY.get(store.seen_by) or f"seen by {self.say(child(node, 'seen_by'))}")
        if store.is_zone and store.top_seen_by == "everyone" and store.is_hidden:
            facts.append("with its top face up")
        if capacity := self.say(child(node, "capacity")):
            facts.append(f"room for {capacity}")
        if store.refill_from:
            sources = " and ".join(self.phrases.name(other.name) for other in store.refill_from)
            facts.append(f"when it runs out, shuffle {sources} into it")
        if start := self.say(child(node, "start")):
            facts.append(f"at first {start}")
        name = capital(store.text if store.text not in ("", store.name) else self.ruleset.words_for(store.name))
        return f"{name}: {', '.join(facts)}" if facts else name

    def _starting_resources(self) -> list[Line]:
        starts = (
            (each, self.say(child(self.tree, "resources", each.name, "start"))) for each in self.ruleset.resources
        )
        return [Line(f"{capital(resource.plural)}: at first {start}") for resource, start in starts if start]

    def phases(self, section: Node | None) -> list[Line]:
        lines = []
        for key, node in pairs(section):
            played = self.steps.condition(child(node, "when"))
            if played is False:
                continue
            terms = [] if played is True else [f"Only if {played}."]
            terms += [form.format(self.say(child(node, key))) for key, form in _REPEATS.items() if child(node, key)]
            if action := text(child(node, "until_all")):
                terms.append(f"Repeat until every player's latest turn was to {self.phrases.name(action)}.")
            if child(node, "repeat") is not None:
                terms.append("Repeat until a step ends it.")
            if turns := self.phrases.each(child(node, "turns")):
                terms.append(f"Turn order: {turns}.")
            if skipped := self.say(child(node, "skip_if")):
                terms.append(f"Skip your turn if {skipped}.")
            body = self.steps.lines(child(node, "do")) + self.phases(child(node, "phases"))
            body += under("Each player in turn", self.steps.lines(child(node, "each_player")))
            body += under("Everyone at once, in secret", self.steps.lines(child(node, "together")))
            body += under("Then each player in turn", self.steps.lines(child(node, "then")))
            lines += [Line(" ".join(terms), lead=self.phrases.phase_title(key.text)), *indented(body)]
        return lines

    def scoring(self, section: Node | None) -> list[Line]:
        lines = [
            Line(self.say(node), lead=capital(self.ruleset.words_for(key.text)))
            for key, node in pairs(child(section, "categories"))
            if self.say(node) != "0"
        ]
        if len(lines) > 1:
            lines.append(Line("Your total score is the sum of these"))
        for rival, categories in pairs(child(section, "rivals")):
            points = " + ".join(self.say(node) for _, node in pairs(categories))
            lines.append(Line(f"scores {points}", lead=capital(self.ruleset.words_for(rival.text))))
        if team := self.say(child(section, "team")):
            lines.append(Line("All win or lose together" if team == "everyone" else f"Teams go by {team}"))
        if (
            child(section, "out_if") is not None
            and (out := self.steps.condition(child(section, "out_if"))) is not False
        ):
            lines.append(Line("Nobody wins" if out is True else f"You can't win if {out}"))
        first, *ties = [self._rank(node) for node in one_or_many(child(section, "rank_by"))] or ["highest total score"]
        if section is not None:
            lines.append(Line(f"The winner has the {first}"))
        return lines + [Line(f"If that is a tie, the {rank}") for rank in ties]

    def _rank(self, node: Node) -> str:
        words = self.say(node).removeprefix("your ").removeprefix("the ")
        if words.startswith("\N{MINUS SIGN}") and " " not in text(node):
            return f"lowest {words[1:].removeprefix('your ').removeprefix('the ')}"
        return f"highest {words}"

    def abilities(self) -> list[Line]:
        declared = [*pairs(self.tree.get("triggers")), *pairs(self.tree.get("modifiers"))]
        return [line for key, node in declared for line in self.steps.ability(key.text, node)]

    def glossary(self) -> tuple[list[Line], list[Line]]:
        """The procedures and the definitions that have been mentioned, each in alphabetical order."""
        procedures: dict[str, list[Line]] = {}
        terms: dict[str, list[Line]] = {}
        for name, section, key, node in self._mentioned():
            title = capital(self.ruleset.words_for(name)) + key.removeprefix(name).replace("(", " (").replace("_", " ")
            if section == "procedures":
                procedures[title] = [Line("", lead=title), *indented(self.steps.lines(node))]
            else:
                terms[title] = [Line(self._definition(node), lead=title)]
        return _in_order(procedures), _in_order(terms)

    def _mentioned(self) -> Iterator[tuple[str, str, str, Node]]:
        """Goes on until the explanations mention nothing new."""
        unexplained = {
            bare(key.text): (section, key.text, node)
            for section in ("procedures", "definitions")
            for key, node in pairs(self.tree.get(section))
        }
        while wanted := [name for name in self.phrases.mentioned if name in unexplained]:
            for name in wanted:
                yield name, *unexplained.pop(name)

    def _definition(self, node: Node) -> str:
        if not isinstance(node, Mapping):
            return self.say(node)
        if "table" in node.entries:
            rows = [f"{self.say(value)} for {self.say(key)}" for key, value in pairs(node.get("table"))]
            if "else" in node.entries:
                rows.append(f"otherwise {self.say(node.get('else'))}")
            return f"by {self.say(node.get('by'))}: {', '.join(rows)}"
        limits = {"value": "", "min": "at least ", "max": "at most "}
        return ", ".join(
            limits.get(key.text, f"{key.text.replace('_', ' ')} ") + self.phrases.each(value)
            for key, value in node.pairs()
        )


def _in_order(entries: dict[str, list[Line]]) -> list[Line]:
    return [line for title in sorted(entries) for line in entries[title]]
