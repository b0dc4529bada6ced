"""Parses one leaf of a ruleset, which is an expression or a one-line step, with the Lark grammar.

When a leaf does not parse, `_advice` looks for the likeliest cause, from the most particular to the most general: a
word in capitals, a usual slip that repairs.py can mend, a sign from another language, and so on.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Any, Literal, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternRE, PatternStr, TerminalDef

from tablerules.language.limits import MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH
from tablerules.language.mistakes import Mistake
from tablerules.language.repairs import repair
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import immutable
from tablerules.source.shipped import shipped
from tablerules.source.tree import Node, Scalar

Start = Literal["expression", "step"]

NAME = re.compile(r"[^\W\d]\w*")
STEP_FORMS = {
    "let": "let total = 3",
    "set": "set me.score = 3",
    "add": "add 1 to me.score",
    "remove": "remove 1 from me.score",
    "move": "move card to discards",
    "draw": "draw 2 from deck to me.hand",
    "refill": "refill me.hand to 5 from deck",
    "shuffle": "shuffle deck",
    "reveal": "reveal me.hand",
    "point out": "point out card in p.hand where card.colour == red",
    "roll": "roll die from 1..6",
    "gain": "gain 2 gold",
    "pay": "pay 2 gold",
    "lose": "lose 2 gold",
    "require": "require me.score > 0",
    "announce": "announce built(card)",
    "stop": "stop",
    "end": "end turn",
    "restart": "restart round",
}
_STEP_KEYS = ("say", "if", "for", "while", "repeat", "choose", "may", "match", "as", "try", "one_of", "any_of", "offer")
KEYWORDS = frozenset({"and", "or", "not", "in", "if", "then", "else", "otherwise", "for", "where", "by", "any"})
# Those that may start an expression, where they stand as a value would. Elsewhere a keyword is read as a name.
_AS_A_VALUE = re.compile(
    r"(?<![.'\"\w])(?:(?:not|if)(?=\s*(?:[],).]|[=!]=))|any(?=\s*(?:[],).]|[=!]=|$)|\s+(?:in|and|or|then|else|to|for)\b))"
)

# What people type from other languages, and what it is here. Matched where parsing stopped.
_MISSPELLINGS = (
    (r"&&?", "write `and`"),
    (r"\|\|?", "write `or`"),
    (r"<>|\u2260", "write `!=`"),
    (r"=<|\u2264", "write `<=`"),
    (r"=>|\u2265", "write `>=`"),
    (r"!(?!=)", "write `not`"),
    (r"[\u2018\u2019\u201c\u201d]", "use straight quotes: 'like this'"),
    (r"[\u2212\u2013\u2014]", "write a plain minus sign: `-`"),
    (r"\u00d7", "write `*`"),
    (r"\u00f7", "write `/`"),
    (r"\?", "write `if condition then a else b`"),
    (r"['\"]", "close the quote"),
    (r"[{}]", "braces belong in a `text`; write an amount as `2 gold + 1 wood`"),
    (r"\^|(?<=\*)\*", "there are no powers: multiply, as in `n * n`"),
    (r"per\b", "multiply by how many there are, as in `count(me.hand) * gold`"),
    (r"is\b", "compare with `==` or `!=`"),
)


@immutable()
class Syntax:
    """A node of the parse: `kind` is the grammar's alias, or `name`, `number` or `quoted` with its `text`."""

    kind: str
    start: int
    end: int
    parts: tuple[Syntax, ...] = ()
    words: tuple[str, ...] = ()  # the keywords and signs, in order
    text: str = ""
    depth: int = 1


class _Builder(Transformer[Token, Syntax]):
    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        parts = tuple(child for child in children if isinstance(child, Syntax))
        words = tuple(str(child) for child in children if isinstance(child, Token))
        first, last = children[0], children[-1]
        start = first.start if isinstance(first, Syntax) else first.start_pos
        end = last.end if isinstance(last, Syntax) else last.end_pos
        return Syntax(str(data), start, end, parts, words, "", 1 + max((part.depth for part in parts), default=0))

    def NAME(self, token: Token) -> Syntax:
        return _leaf("name", token, str(token))

    def NUMBER(self, token: Token) -> Syntax:
        return _leaf("number", token, str(token))

    def QUOTED(self, token: Token) -> Syntax:
        return _leaf("quoted", token, token[1:-1])


def _leaf(kind: str, token: Token, text: str) -> Syntax:
    return Syntax(kind, token.start_pos or 0, token.end_pos or 0, text=text)


def _whole_words(terminal: TerminalDef) -> None:
    """Without this, `into` would read as `in to` wherever no name may come."""
    if isinstance(terminal.pattern, PatternStr) and terminal.pattern.value.isalpha():
        terminal.pattern, terminal.priority = PatternRE(rf"{terminal.pattern.value}\b"), 1


@cache
def _parser() -> Lark:
    grammar = (shipped("grammar") / "rules.lark").read_text("utf-8")
    return Lark(
        grammar,
        parser="lalr",
        start=["expression", "step"],
        transformer=_Builder(),
        keep_all_tokens=True,
        edit_terminals=_whole_words,
    )


@lru_cache(maxsize=20_000)
def _parse_text(text: str, start: Start) -> Syntax:
    if start == "expression" and text.isascii() and text.isdigit():
        return Syntax("number", 0, len(text), text=text)
    if start == "expression" and NAME.fullmatch(text) and text not in KEYWORDS:
        return Syntax("name", 0, len(text), text=text)
    return cast(Syntax, _parser().parse(text, start=start))


def parse(leaf: Scalar, start: Start) -> Syntax:
    """Parses the leaf, or raises a Mistake that points inside it."""
    if not leaf.text.strip():
        wanted = "an expression" if start == "expression" else "a step"
        raise Mistake(leaf.position, "syntax", f"{wanted} is missing here", "write one, or remove the line")
    split = "split it into named `definitions`"
    if len(leaf.text) > MAX_EXPRESSION_LENGTH:
        raise Mistake(leaf.at(0), "too-large", f"this is longer than {MAX_EXPRESSION_LENGTH} characters", split)
    try:
        parsed = _parse_text(leaf.text, start)
    except UnexpectedInput as error:
        raise _advice(leaf, start, error) from None
    if parsed.depth > MAX_EXPRESSION_DEPTH:
        raise Mistake(leaf.at(0), "too-large", f"this is nested more than {MAX_EXPRESSION_DEPTH} deep", split)
    return parsed


def parsed(node: Node | None, start: Start) -> Syntax | None:
    """As `parse`, but None for whatever is not written in the language, such as a drawn shape."""
    try:
        return parse(node, start) if isinstance(node, Scalar) else None
    except Mistake:
        return None


def _parses(text: str, start: Start) -> bool:
    try:
        _parse_text(text, start)
    except UnexpectedInput:
        return False
    return True


def _lacks_times(text: str, offset: int, start: Start) -> bool:
    """As in `gain n gold`, but not `gain 2 gold coins`."""
    if not NAME.match(text, offset) or re.search(r"\b\d+ +\w+ +$", text[:offset]):
        return False
    return _parses(f"{text[:offset]}* {text[offset:]}", start)


def _advice(leaf: Scalar, start: Start, error: UnexpectedInput) -> Mistake:
    text = leaf.text
    if isinstance(error, UnexpectedToken) and error.token.type != "$END":
        offset, found = error.token.start_pos or 0, str(error.token)
    elif isinstance(error, UnexpectedCharacters):
        offset, found = error.pos_in_stream or 0, error.char
    else:
        offset, found = len(text.rstrip()), ""
    if offset and text.startswith("<>", offset - 1):  # The parser has taken its first half for `<`.
        offset, found = offset - 1, "<>"

    def mistake(message: str, help: str, at: int = offset, length: int = len(found)) -> Mistake:
        return Mistake(leaf.at(at, length), "syntax", message, help)

    first = word[0] if (word := NAME.match(text)) else ""
    is_a_key = first in _STEP_KEYS and text[len(first) : len(first) + 1] not in ("(", ".")
    if start == "step" and is_a_key and not re.match(r"\s*[-+]?=", text[len(first) :]):
        rest = text[len(first) :].strip()
        shown = rest if first == "say" and rest[:1] in ("'", '"') and len(rest) < 100 else "..."
        return mistake(f"`{first}` is a key, not a one-line step", f"write `{first}: {shown}`", 0, len(first))
    if shouted := re.search(r"\b(?:AND|OR|NOT|IN|IF|THEN|ELSE)\b", text):
        message = "the words of the language are in lower case"
        return mistake(message, f"write `{shouted[0].lower()}`", shouted.start(), len(shouted[0]))
    message = f"`{found}` can't come here" if found else "this ends too soon"
    if (reserved := _AS_A_VALUE.search(text)) and _parses(_AS_A_VALUE.sub("x", text), start):
        help = f"if it is the name of a value, write it in quotes, `'{reserved[0]}'`, or rename that"
        return mistake(f"`{reserved[0]}` is a word of the language", help, reserved.start(), len(reserved[0]))
    if mended := repair(text, start == "step", lambda other: _parses(other, start)):
        return mistake(message, mended)
    for pattern, help in _MISSPELLINGS:
        if wrong := re.compile(pattern).match(text, offset):
            return mistake(f"`{wrong[0]}` is not part of the language", help, length=len(wrong[0]))
    if fraction := next((m for m in re.finditer(r"\d+\.\d+", text) if m.start() <= offset <= m.end()), None):
        return mistake("there are only whole numbers", "scale it up, or divide", fraction.start(), len(fraction[0]))
    if start == "step" and first not in STEP_FORMS:
        if change := re.fullmatch(r"([\w.\[\]()]+)\s*([-+]?)=\s*(.+)", text):
            target, sign, value = change.groups()
            forms = {
                "": f"set {target} = {value}",
                "+": f"add {value} to {target}",
                "-": f"remove {value} from {target}",
            }
            other = "; for a resource, use `gain` or `pay`" if sign and "." in target else ""
            return mistake("a change starts with `set`, `add` or `remove`", f"write `{forms[sign]}`{other}")
        if first and not text[len(first) : offset].strip():
            help = suggest(
                first, STEP_FORMS, f"start with a step such as `move`, or declare a procedure and write `{first}(...)`"
            )
            return Mistake(leaf.at(0, len(first)), "unknown-step", f"no step starts with `{first}`", help)
    if found == "," and re.match(r"\s*\w+\s+in\b", text[offset + 1 :]):
        return mistake("only one item can be named here", "ask for the second with `choose`, or nest another `for`")
    if found == "=":
        return mistake("a single `=` does not compare", f"write `{text[:offset]}=={text[offset + 1 :]}`")
    if found in ("<", "<=", ">", ">=", "==", "!=") and re.search(r"[<>=]", text[:offset]):
        return mistake(f"`{found}` can't follow another comparison", "write `a < b and b < c`")
    for opening, closing in ("()", "[]"):
        if text.count(opening) != text.count(closing):
            return mistake(message, f"each `{opening}` needs one `{closing}`")
    if re.search(r"\bif\b", text) and not (re.search(r"\bthen\b", text) and re.search(r"\belse\b", text)):
        return mistake(message, "write `if condition then a else b`")
    if first in ("gain", "pay", "lose") and _lacks_times(text, offset, "step"):
        return mistake(
            message, f"only a plain number stands right before a resource: write `{text[:offset]}* {text[offset:]}`"
        )
    if start == "step" and first in STEP_FORMS:
        return mistake(message, f"this step is written like `{STEP_FORMS[first]}`")
    if start == "expression" and _lacks_times(text, offset, start):
        times = f"{text[:offset]}* {text[offset:]}"
        return mistake(message, f"if it is a resource, write `{times}`; a name with spaces goes in quotes")
    return mistake(message, "put an operator between two values; a name with spaces goes in quotes")
