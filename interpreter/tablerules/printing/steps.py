"""Puts steps and actions into words for a player, as indented lines. What the settings switch off is left out."""

from __future__ import annotations

from tablerules.language.check.nodes import flag, one_or_many, pairs, text
from tablerules.language.words import capital
from tablerules.printing.kit import Line
from tablerules.printing.phrases import Phrases
from tablerules.source.nodes import bare, child
from tablerules.source.tree import Mapping, Node, Scalar

_LOOPS = {"for": "For each {}", "repeat": "{} times", "while": "While {}", "as": "As {}", "seen_by": "Seen only by {}"}


def indented(lines: list[Line]) -> list[Line]:
    return [line._replace(depth=line.depth + 1) for line in lines]


def under(heading: str, lines: list[Line]) -> list[Line]:
    """A single short step shares the line of its heading. A heading with no steps is left out."""
    if len(lines) == 1 and not lines[0].lead and not heading.endswith("?"):
        return [Line(f"{heading}: {lines[0].text[:1].lower()}{lines[0].text[1:]}")]
    return [Line(heading if heading.endswith("?") else f"{heading}:"), *indented(lines)] if lines else []


def in_one_line(lines: list[Line]) -> str:
    return "; ".join(f"{line.lead} {line.text}".strip() for line in lines).replace(":;", ":")


class Steps:
    def __init__(self, tree: Mapping, phrases: Phrases) -> None:
        self.phrases = phrases
        self.actions = {bare(key.text): node for key, node in pairs(tree.get("actions"))}
        self.procedures = {bare(key.text) for key, _ in pairs(tree.get("procedures"))}

    def lines(self, node: Node | None) -> list[Line]:
        return [line for step in one_or_many(node) for line in self._step(step)]

    def condition(self, node: Node | None) -> bool | str:
        """The words for one condition or a list of them; or else True or False, if the settings decide it."""
        tests = [(self.phrases.settled(test), test) for test in one_or_many(node)]
        if any(value is False for value, _ in tests):
            return False
        return " and ".join(self.phrases.expression(test) for value, test in tests if value is None) or True

    def action_title(self, name: str, node: Node | None) -> str:
        """An action that is worded only by what it is taken on, as `{space}`, goes by its name."""
        words = self.phrases.text(child(node, "text"))
        if not words or (words.startswith("[") and words.endswith("]")):
            words = f"{self.phrases.ruleset.words_for(name)} {words}".strip()
        return capital(words)

    def action(self, name: str, node: Node | None) -> list[Line]:
        """Its title and its cost, and under those its conditions and its steps."""
        allowed = self.condition(child(node, "when"))
        if allowed is False:
            return []
        terms = []
        if cost := self.phrases.expression(child(node, "cost")):
            terms.append(f"Costs {cost}.")
        if once := text(child(node, "once_per")):
            terms.append(f"Once per {self.phrases.name(once)}.")
        details = []
        if subject := self.phrases.each(child(node, "for")):
            details.append(Line(f"Pick one {subject}"))
        if allowed is not True:
            details.append(Line(f"Only if {allowed}"))
        details += self.lines(child(node, "do")) + under("If that fails", self.lines(child(node, "otherwise")))
        return [Line(" ".join(terms), lead=self.action_title(name, node)), *indented(details)]

    def ability(self, name: str, node: Node | None) -> list[Line]:
        """A trigger or a modifier."""
        applies, say = self.condition(child(node, "when")), self.phrases.expression
        if applies is False:
            return []
        proviso = "" if applies is True else f", if {applies}"
        if (event := child(node, "on")) is not None:
            when = self.phrases.event(event)
            if text(child(node, "by")) not in ("", "me"):
                when += f" by {text(child(node, 'by'))}"
            return under(when + proviso, self.lines(child(node, "do")))
        changes = {"add": "goes up by", "subtract": "goes down by", "set": "becomes"}
        change = " and ".join(f"{words} {say(child(node, key))}" for key, words in changes.items() if child(node, key))
        return [Line(capital(f"{say(child(node, 'of'))} {change}{proviso}"))]

    def _step(self, node: Node) -> list[Line]:
        if isinstance(node, Scalar):
            words = capital(self.phrases.step(node))
            return [Line(f"{words} \N{RIGHTWARDS ARROW}" if node.text.partition("(")[0] in self.procedures else words)]
        if not isinstance(node, Mapping) or "say" in node.entries:
            return []
        for key, write in (
            ("if", self._if),
            ("match", self._match),
            ("choose", self._choose),
            ("one_of", self._offers),
            ("any_of", self._offers),
            ("may", self._may),
            ("offer", self._trade),
            ("try", self._try),
        ):
            if key in node.entries:
                return write(node)
        body = self.lines(node.get("do"))
        for key, heading in _LOOPS.items():
            if key in node.entries:
                words = self.phrases.each(node.get(key)) if key == "for" else self.phrases.expression(node.get(key))
                return under(capital(heading.format(words)), body)
        return body

    def _if(self, node: Mapping) -> list[Line]:
        test = self.condition(node.get("if"))
        if isinstance(test, bool):
            return self.lines(node.get("then" if test else "else"))
        then, otherwise = self.lines(node.get("then")), self.lines(node.get("else"))
        if not then:
            return under(f"Unless {test}", otherwise)
        return under(f"If {test}", then) + under("Otherwise", otherwise)

    def _match(self, node: Mapping) -> list[Line]:
        cases, value = pairs(node.get("cases")), self.phrases.settled(node.get("match"))
        if value is not None:
            chosen = (steps for key, steps in cases if key.text.lower() == str(value).lower())
            return self.lines(next(chosen, node.get("else")))
        subject, lines = self.phrases.expression(node.get("match")), []
        for key, steps in cases:
            lines += under(f"If {subject} is {self.phrases.expression(key)}", self.lines(steps) or [Line("Nothing")])
        return lines + under("Otherwise", self.lines(node.get("else")))

    def _how_many(self, node: Mapping) -> str:
        limits = [(key, self.phrases.expression(node.get(key))) for key in ("exactly", "at_least", "up_to")]
        return " and ".join(f"{key.replace('_', ' ')} {words}" for key, words in limits if words)

    def _choose(self, node: Mapping) -> list[Line]:
        name, many = self.phrases.ruleset.words_for(text(node.get("choose"))), self._how_many(node)
        source = self.phrases.expression(node.get("from"))
        if many == "exactly all":
            words = f"Put {source} in an order of your choice ({name})"
        else:
            words = f"Choose {name} ({many}) from {source}" if many else f"Choose {name} from {source}"
        if isinstance(where := self.condition(node.get("where")), str):
            words += f" where {where}"
        if flag(node.get("secret")):
            words += ", in secret"
        question = self.phrases.text(node.get("text"))
        if question and question[-1] not in ".?!":
            question += "."
        return [Line(f"{question} {words}".strip()), *under("If you can't", self.lines(node.get("otherwise")))]

    def _offers(self, node: Mapping) -> list[Line]:
        if "one_of" in node.entries:
            heading, offers = "Do one of these", node.get("one_of")
        else:
            heading, offers = f"Do {self._how_many(node) or 'any number'} of these, or none", node.get("any_of")
            if "at_least" in node.entries:
                heading = heading.removesuffix(", or none")
        lines = [Line(f"{heading}:"), *indented(self._options(offers))]
        lines += under("Then one of these", self._options(node.get("ending_with")))
        return lines + under("If you can't", self.lines(node.get("otherwise")))

    def _options(self, offers: Node | None) -> list[Line]:
        lines = []
        for offer in one_or_many(offers):
            if isinstance(offer, Mapping):
                lines += self.action(text(offer.get("name")), offer)
                continue
            wanted = bare(text(offer))
            for name, action in self.phrases.ruleset.actions.items():
                node = self.actions.get(name)
                if wanted in (name, *action.tags) and self.condition(child(node, "when")) is not False:
                    lines.append(Line(f"{self.action_title(name, node)} \N{RIGHTWARDS ARROW}"))
        return lines

    def _may(self, node: Mapping) -> list[Line]:
        allowed = self.condition(node.get("when"))
        if allowed is False:
            return self.lines(node.get("else"))
        words = "You may" if allowed is True else f"If {allowed}, you may"
        words += f": {self.phrases.text(node.get('may'))}"
        if cost := self.phrases.expression(node.get("cost")):
            words += f" (costs {cost})"
        return [Line(words), *indented(self.lines(node.get("do"))), *under("If not", self.lines(node.get("else")))]

    def _trade(self, node: Mapping) -> list[Line]:
        say = self.phrases.expression
        words = f"Offer {say(node.get('offer'))} to {say(node.get('to')) or 'the others'}"
        if price := say(node.get("in_return")):
            words += f" in return for {price}"
        accepted, refused = self.lines(node.get("do")), self.lines(node.get("else"))
        return [Line(words), *under("If one accepts", accepted), *under("If all refuse", refused)]

    def _try(self, node: Mapping) -> list[Line]:
        tried, otherwise = self.lines(node.get("try")), self.lines(node.get("otherwise"))
        return under("If all of this can be done", tried) + under("Otherwise", otherwise)
