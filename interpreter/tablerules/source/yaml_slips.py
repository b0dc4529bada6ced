"""Explains the ways in which YAML trips up people who write rules, with messages that show the fix.

Some slips are valid YAML that means something else: `{where: fits(a, b)}` is split at its comma. The reader asks here
about each value that could be one. Others stop the parser, and `syntax_error` then works out the likely cause from the
line at which it stopped.
"""

from __future__ import annotations

import json
import re
from dataclasses import replace
from typing import Any

from tablerules.source import limits
from tablerules.source.diagnostics import Refused
from tablerules.source.grammar_words import joining_words, verbs
from tablerules.source.tree import Mapping, Position, Scalar, Sequence

_PROSE_KEYS = {"text", "name", "label", "plural", "say", "may", "done", "stand_in"}
_STEPS_KEYS = {"do", "then", "otherwise", "try", "setup", "each_player", "together"}
_ENTRY = re.compile(r"(?P<lead> *(?:- +)*)(?P<key>[\w.]+(?:\([\w, ]*\))?: +)?(?P<value>.*)")
_CALL = re.compile(r"[\w.]+(?:\(.*\))?")
_BRACES = re.compile(r"\{\s*(\w+\s*:[^{}]*)\}")
_TIGHT_COLON = re.compile(r"(?<=\w):(?=[^\s/])")
_COLON = re.compile(r"""['"]?\s*:""")
_LONGEST_SHOWN = 300


def _split(line: str) -> tuple[str, str, str]:
    """A line's indentation and dashes, its key with the colon, and the rest."""
    found = _ENTRY.match(line[:_LONGEST_SHOWN])
    assert found is not None
    return found["lead"], found["key"] or "", found["value"].rstrip()


def _quote_it(line: str) -> str:
    lead, key, value = _split(line)
    return f"put it in quotes: `{lead.lstrip()}{key}{json.dumps(value, ensure_ascii=False)}`"


def too_deep(position: Position) -> Refused:
    message = f"lists and mappings are nested more than {limits.NESTING} deep"
    return Refused(position, "too-deep", message, "move the inner steps into a procedure")


def duplicate_key(second: Scalar, first: Scalar) -> Refused:
    message = f"`{second.text}` is given twice, on lines {first.position.line} and {second.position.line}"
    return Refused(
        second.position, "duplicate-key", message, "keep one; if this starts a new entry, put `- ` before it"
    )


def tag(position: Position, line: str) -> Refused:
    rest = line[position.column - 1 :][:_LONGEST_SHOWN].rstrip()
    if rest.startswith("!="):
        return Refused(position, "yaml-tag", "`!=` has nothing on its left", "write both sides: `count(cards) != 3`")
    if rest.startswith("!") and not rest.startswith(("!!", "!<")):
        help = f"write `not {rest[1:].lstrip()}`; if it is a text, put it in quotes"
        return Refused(position, "yaml-tag", "YAML reads `!` as a tag and drops it", help)
    return Refused(position, "yaml-tag", "YAML tags are not used here", "delete the tag: values are read as typed")


def empty_block(position: Position, line: str) -> Refused:
    mark = line[position.column - 1 : position.column]
    message = f"YAML reads `{mark}` at the start of a value as the start of a block of text, and this one is empty"
    return Refused(position, "yaml-block", message, "a comparison needs both sides: `count(cards) > 3`")


def empty(scalar: Scalar, key: Scalar | None, line: str) -> Refused | None:
    """A value that is missing because a comment swallowed it, or a dash with nothing after it."""
    comment = line.find("#", scalar.position.column - 1 + (len(key.text) if key else 0))
    if comment >= 0 and line[comment + 1 : comment + 2].strip():
        position = replace(scalar.position, column=comment + 1, length=len(line.rstrip()) - comment)
        help = f"to count things, write `count(...)`; if it is a text or a colour, {_quote_it(line)}"
        return Refused(position, "yaml-comment", "`#` starts a comment, which leaves this value empty", help)
    if key is None:
        return Refused(scalar.position, "empty-value", "this entry is empty", "write something here, or delete it")
    return None


def cut_text(scalar: Scalar, under: str, line: str, row: int, end: int) -> Refused | None:
    comment = line[end:].lstrip()
    if len(comment) < 2 or comment[0] != "#" or not (comment[1].isdigit() or under in _PROSE_KEYS):
        return None
    if comment[1] in " \t#":
        return None
    position = Position(scalar.position.file, row + 1, len(line) - len(comment) + 1, len(comment.rstrip()))
    help = f"{_quote_it(line)}; if it is a comment, put a space after the `#`"
    return Refused(position, "cut-text", f"`#` starts a comment, so the text stops at `{scalar.text[-40:]}`", help)


def in_brackets(scalar: Scalar, key: Scalar | None, line: str, end: int, holder: Mapping | Sequence) -> Refused | None:
    """What goes wrong between `{ }` or `[ ]`, where a comma ends a value and a colon needs its space."""
    text = scalar.text
    if text.count("(") > text.count(")") and line[end : end + 200].lstrip().startswith(","):
        message = "inside `{ }` or `[ ]`, YAML splits this at its comma"
        return Refused(scalar.position, "comma-split", message, _block_style(line, holder.position, scalar.position))
    if text or key is None or _COLON.match(line, key.position.column - 1 + len(key.text)):
        return None
    if _TIGHT_COLON.search(key.text):
        return missing_space(key.position, line)
    if isinstance(holder, Mapping) and holder.entries:
        message = f"inside `{{ }}`, a comma ends the value, which leaves `{key.text}` as a key with no value"
        return Refused(key.position, "comma-split", message, "put the text with the comma in quotes, or add `: value`")
    return Refused(holder.position, "needs-quotes", "YAML reads `{` at the start as a mapping", _quote_it(line))


def missing_space(position: Position, line: str) -> Refused:
    help = f"write `{_TIGHT_COLON.sub(': ', line.strip()[:_LONGEST_SHOWN])}`"
    return Refused(position, "missing-space", "a `:` needs a space after it", help)


def _block_style(line: str, opening: Position, at: Position) -> str:
    """A help line that shows the bracketed entries of `line` one to a line."""
    entries, level, start = [], 0, opening.column
    for index in range(opening.column - 1, min(len(line), opening.column + _LONGEST_SHOWN)):
        level += (line[index] in "([{") - (line[index] in ")]}")
        if level == 0 or (level == 1 and line[index] == ","):
            entries.append(line[start:index].strip())
            start = index + 1
        if level == 0:
            break
    if level or opening.line != at.line or not entries:
        return "put the value in quotes, or write one entry to a line without the brackets"
    dash = "- " if line[opening.column - 1] == "[" else ""
    head = line[: opening.column - 1].strip()[-_LONGEST_SHOWN:]
    indent = " " * (len(_split(head)[0]) + 2) if head.endswith(":") else "  "
    shown = [f"{indent}{dash}{entry}" for entry in entries]
    if head == "-":
        shown[0] = "- " + shown[0].lstrip()
    elif head:
        shown.insert(0, head)
    return "\n".join(["write one entry to a line:", *shown])


def split_braces(key: Scalar, line: str) -> Refused | None:
    """`pay {water: 2}`, which YAML reads as the key `pay {water` with the value `2}`."""
    if key.text.count("{") <= key.text.count("}"):
        return None

    def amount(found: re.Match[str]) -> str:
        parts = [entry.partition(":") for entry in found.group(1).split(",")]
        return " + ".join(f"{number.strip()} {name.strip()}".strip() for name, _, number in parts)

    shown = line.strip()[:_LONGEST_SHOWN]
    help = f"write `{_BRACES.sub(amount, shown)}`" if _BRACES.search(shown) else _quote_it(line)
    return Refused(key.position, "braces-in-step", "an amount is not written in braces: YAML splits it at `:`", help)


def merged_steps(scalar: Scalar, under: str, in_list: bool) -> Refused | None:
    """Lines that YAML has joined into one value, though each is a step or an entry of its own."""
    if under in _PROSE_KEYS:
        return None
    starts = [0, *(offset for offset, _, _ in scalar.breaks), len(scalar.text)]
    lines = [scalar.text[starts[index] : starts[index + 1]].strip() or "?" for index in range(len(starts) - 1)]
    is_step = under in _STEPS_KEYS or lines[0].split()[0] in verbs()
    brackets = 0
    for index in range(1, len(lines)):
        before, line = lines[index - 1], lines[index]
        brackets += before.count("(") + before.count("[") - before.count(")") - before.count("]")
        if brackets > 0:
            continue
        position, words = Position(scalar.position.file, *scalar.breaks[index - 1][1:], len(line)), line.split()
        if words[0] == "-" and len(words) > 1 and (in_list or under in _STEPS_KEYS or words[1] in verbs()):
            help = "line the dashes up under each other; to subtract, end the line above with the `-`"
            return Refused(position, "merged-steps", "this `-` is indented too far, so it joins the line above", help)
        finished = (before[-1].isalnum() or before[-1] in ")]'") and before.split()[-1] not in joining_words()
        starts_anew = words[0] in verbs() or (_CALL.fullmatch(line) and words[0] not in joining_words())
        if finished and starts_anew and (is_step or _CALL.fullmatch(lines[0])) and before.split()[-1] not in verbs():
            message = "this line has no `-`, so it joins the step above"
            return Refused(position, "merged-steps", message, "start each step with `- `, on a line of its own")
    return None


def syntax_error(file: str, lines: list[str], error: Any) -> Refused:
    """Explains an error of the YAML parser from the lines that it points at."""
    problem, context = getattr(error, "problem", None) or "", getattr(error, "context", None) or ""
    marks = [mark for name in ("problem_mark", "context_mark") if (mark := getattr(error, name, None)) is not None]
    if not marks:
        row = next((row for row, line in enumerate(lines) if line.startswith("%") or "\\U" in line), 0)
        help = "delete any `%YAML` line, and check each `\\` between double quotes"
        return Refused(Position(file, row + 1), "yaml-syntax", "this is not YAML 1.2", help)
    last = max((row for row, line in enumerate(lines) if line.strip()), default=0)
    here, opened = (Position(file, min(mark.line, last) + 1, mark.column + 1) for mark in (marks[0], marks[-1]))
    line = lines[here.line - 1]
    if "\\t" in problem or "\t" in line[: len(line) - len(line.lstrip())]:
        position = replace(here, column=max(line.find("\t"), 0) + 1)
        return Refused(position, "tab", "this line has a tab where YAML needs spaces", "replace each tab with spaces")
    for row, text in enumerate(lines):
        if text.startswith(("<<<<<<< ", ">>>>>>> ")):
            message = "a merge conflict is left in the file"
            return Refused(Position(file, row + 1, 1, 7), "yaml-syntax", message, "keep one side and delete the marks")
    if line.startswith("```"):
        return Refused(here, "yaml-syntax", "a Markdown fence is left in the file", "delete this line and its partner")
    if "escape" in problem:
        help = "between double quotes, write `\\\\` for a backslash; or use single quotes"
        position = replace(here, column=max(line.rfind("\\", 0, here.column), 0) + 1)
        return Refused(position, "yaml-syntax", "this `\\` starts no known escape", help)
    if "depth" in problem:
        return too_deep(here)
    if "quoted scalar" in context:
        return Refused(opened, "yaml-syntax", "this quote is never closed", "close it, or quote the whole text")
    if "simple key" in context:
        return _not_an_entry(opened, lines[opened.line - 1])
    if "flow" in context:
        return _bad_brackets(here, opened, line)
    return _bad_line(here, lines, f"{problem} in a block" if "block" in context else problem)


def _not_an_entry(position: Position, line: str) -> Refused:
    if _TIGHT_COLON.search(line):
        return missing_space(position, line)
    if line.lstrip().startswith(("-", "\u2013", "\u2014", "\u2022")):
        help = f"write `- {line.lstrip()[1:_LONGEST_SHOWN].strip()}`"
        return Refused(position, "missing-space", "a list entry starts with a plain `-` and a space", help)
    message = "this line is neither `key: value` nor a list entry"
    return Refused(position, "yaml-syntax", message, "add the `:` after a key, or `- ` before a step")


def _bad_brackets(here: Position, opened: Position, line: str) -> Refused:
    found = line[here.column - 1 : here.column]
    if here.line == opened.line and found and found in "[{:":
        message = f"inside `{{ }}` or `[ ]`, YAML cannot read a value that holds `{found}`"
        return Refused(here, "needs-quotes", message, _block_style(line, opened, here))
    if here == opened:
        return Refused(here, "yaml-syntax", "a value is missing here", "close the bracket, or quote the text")
    help = "close it, and put a comma between its entries; if it is part of a text, put the text in quotes"
    return Refused(opened, "yaml-syntax", "this bracket is not closed where it should be", help)


def _bad_line(here: Position, lines: list[str], problem: str) -> Refused:
    line = lines[here.line - 1]
    lead, key, value = _split(line)
    start = len(lead) + len(key) + 1
    if value.startswith("!") and here.column >= start:
        return tag(replace(here, column=start), line)
    if value.startswith((">", "|")) and here.column >= start:
        return empty_block(replace(here, column=start), line)
    if "mapping values" in problem and here.column > start:
        if not key and "{" in value and (slip := split_braces(Scalar(value.partition(":")[0], here), line)):
            return slip
        if key and value.partition(" ")[0] in verbs() and _BRACES.search(value):
            return split_braces(Scalar("{", here), line) or _not_an_entry(here, line)
        if key:
            return Refused(here, "needs-quotes", "YAML reads this `: ` as the start of another value", _quote_it(line))
    if value[:1] in tuple("[{'\"*&@`%,?-") and here.column >= start and (key or "-" in lead or here.column > start):
        message = f"YAML gives `{value[0]}` at the start of a value a meaning of its own"
        return Refused(replace(here, column=start), "needs-quotes", message, _quote_it(line))
    above = next((row for row in range(here.line - 2, -1, -1) if lines[row].strip()[:1] not in ("", "#")), None)
    if "mapping values" in problem and above is not None:
        lead_above, key_above, value_above = _split(lines[above])
        if not key_above and len(lead_above) <= len(lead) and ("-" not in lead_above or ":" in value_above):
            return _not_an_entry(Position(here.file, above + 1, len(lead_above) + 1), lines[above])
    position = replace(here, column=len(line) - len(line.lstrip()) + 1)
    if "mapping values" in problem or "block" in problem or "document start" in problem:
        help = "line it up with the entries that it belongs with; each entry of a list starts with `- `"
        return Refused(position, "bad-indent", "this line's indentation does not fit the lines above", help)
    return Refused(here, "yaml-syntax", f"this is not YAML: {problem}", "if it is a text, put it in quotes")
