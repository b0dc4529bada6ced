"""Turns a diagnostic's help line into edits, where that line spells out what to write.

A help line quotes its mend, as in "did you mean `hand`?" or "write `set x = 1`", but it does not say how much of the
line the mend replaces, and some only quote an example. So each quotation is matched with the stretch of the line that
it most resembles, and the edit is then tried out. It is offered only if the diagnostic goes away.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path
from textwrap import dedent

from tablerules.lab.editing.problems import problems_in
from tablerules.language.check.functions import FUNCTIONS
from tablerules.language.syntax import KEYWORDS, STEP_FORMS
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.editing.draft import Edition, is_text
from tablerules.source.editing.splicing import Splice, offset_of, spliced

# The words that lead up to a mend, and then the mend with any alternatives to it.
_MEND = re.compile(
    r"(?:mean|write|write one of|rename it|quotes[:,]|colon:|sign:) (`[^`]+`(?:(?:,| or|, or) `[^`]+`)*)"
)
_MISSING = re.compile(r"^add (`\w+: [^`]+`(?:, `\w+: [^`]+`)*)$")
_LEAD = re.compile(r"""(\s*)((?:- +)*)((?:[^:#"'{\[]+:\s+)?)""")
_TWO_KEYS = re.compile(r"write `([^`]+)`, and below it `([^`]+)`")
_QUOTED = re.compile(r"`([^`]+)`")
_COMMENT = re.compile(r"\s+#[^\]}\"']*$")
_TOKEN = re.compile(r"[\w.]+|\S")
_WORD = re.compile(r"\w+")
_LANGUAGE = {*KEYWORDS, *STEP_FORMS, *FUNCTIONS, "from", "to"}
_MISREAD = ("syntax", "yaml-syntax", "needs-quotes", "wrong-shape", "bad-indent", "merged-steps", "comma-split")
_MOST_FIXES = 8
_LONGEST_LINE = 400
_ALIKE = 0.6

Span = tuple[int, int]


@dataclass(frozen=True)
class Fix:
    """`splice` counts in the edition's text of the file that has this `name`."""

    title: str
    name: str
    splice: Splice


def fixes_for(edition: Edition, found: Diagnostic) -> list[Fix]:
    name = edition.name_of(found.position.file)
    if name not in edition.files or not is_text(name):
        return []
    text = edition.text(name)
    if found.position.line > text.count("\n") + 1:
        return []
    before = problems_in(edition, Path(found.position.file)) or []
    fixes = []
    for title, splices in list(_candidates(text, found))[:_MOST_FIXES]:
        working = (splice for splice in dict.fromkeys(splices) if _mends(edition, name, splice, found, before))
        if splice := next(working, None):
            fixes.append(Fix(title, name, splice))
    return fixes


def _candidates(text: str, found: Diagnostic) -> Iterator[tuple[str, list[Splice]]]:
    """Each mend that the help names, with the ways of putting it in, the likeliest first."""
    at = found.position
    start = offset_of(text, at.line, 1)
    line = text[start:].partition("\n")[0]
    lead = _LEAD.match(line)
    if lead is None or len(line) > _LONGEST_LINE:
        return
    marked = at.column - 1, min(at.column - 1 + at.length, len(line))
    comment = _COMMENT.search(line)
    end = comment.start() if comment else len(line.rstrip())
    if two_keys := _TWO_KEYS.search(found.help):
        first, margin = lead.end(), "\n" + " " * lead.end(2)
        keys = f"{two_keys[1]}{margin}{two_keys[2]}"
        if lead[3]:  # After a key such as `do:`, they go on lines of their own.
            first, keys = len(lead[0].rstrip()), f"{margin}  {two_keys[1]}{margin}  {two_keys[2]}"
        yield f"Write `{two_keys[1]}` first", [Splice(start + first, start + end, keys)]
    elif block := dedent(found.help.partition("\n")[2]).strip("\n"):
        lines = [*([comment[0].strip()] if comment else []), *block.split("\n")]
        yield "Write it on several lines", [Splice(start + lead.end(1), start + len(line), f"\n{lead[1]}".join(lines))]
    elif at.line == at.column == 1 and (missing := _MISSING.match(found.help)) and "..." not in found.help:
        top = sum(map(len, takewhile(_is_preamble, text.splitlines(keepends=True))))
        yield f"Add {missing[1]}", [Splice(top, top, "".join(f"{entry}\n" for entry in _QUOTED.findall(missing[1])))]
    else:
        for mend in (mend for listed in _MEND.findall(found.help) for mend in _QUOTED.findall(listed)):
            if "..." not in mend:
                is_one_word = _TOKEN.fullmatch(mend) or not _WORD.search(mend) or f"mean `{mend}`" in found.help
                last = len(line.rstrip()) if "#" in mend else end
                opening = line[lead.end() : lead.end() + 1]
                is_wrapped = opening in ("[", "{", "'", '"') and opening not in mend  # Those marks must stay.
                whole = [] if is_wrapped else [(lead.end(group), last) for group in (3, 2, 1)]
                spans = [_name_in(line, marked), marked] if is_one_word else _spans(line, marked, whole, mend)
                yield f"Write `{mend}`", [Splice(start + first, start + last, mend) for first, last in spans]


def _is_preamble(line: str) -> bool:
    return not line.strip() or line.startswith(("#", "---", "%"))


def _name_in(line: str, marked: Span) -> Span:
    """The marked part without the quotes around a name, or without the `*` of an alias."""
    start, end = marked
    if line[start : start + 1] in ("'", '"') and line[end - 1] == line[start] and end - start > 2:
        return start + 1, end - 1
    return (start + 1, end) if re.match(r"\*\w", line[start:end]) else marked


def _spans(line: str, marked: Span, whole: list[Span], mend: str) -> list[Span]:
    """The stretches of the line that the mend may stand for.

    First come those whose own words are all in the mend: the `whole` value, entry or line, or the marked part. Then
    come those around the marked part that most resemble the mend.
    """
    tokens = [token.span() for token in _TOKEN.finditer(line)]
    keeping = [span for span in (*whole, marked) if _own_words(line[slice(*span)]) <= _own_words(mend)]
    keeping = [span for span in keeping if _WORD.search(line[slice(*span)])]
    for start, end in tokens:  # A mend may take the place of a field, as `count(me.hand)` does of `me.hand.length`.
        if start < marked[0] < end and line[start : marked[0] - 1] in mend:
            keeping.append((start, end))
    around = [
        (start, end)
        for start in {marked[0], *(start for start, _ in tokens if start <= marked[0])}
        for end in {marked[1], *(end for _, end in tokens if end >= marked[0])}
        if 0 < end - start <= 2 * len(mend) and _numbers(line[start:end]) == _numbers(mend)
    ]
    likeness = {span: SequenceMatcher(None, line[slice(*span)], mend, autojunk=False).ratio() for span in around}
    alike = sorted((span for span in around if likeness[span] >= _ALIKE), key=lambda span: (-likeness[span], span))
    return list(dict.fromkeys([*keeping, *alike[:2]]))


def _own_words(text: str) -> set[str]:
    """Those that are not the language's."""
    return set(_WORD.findall(text)) - _LANGUAGE


def _numbers(text: str) -> list[str]:
    return sorted(re.findall(r"\d+", text))


def _mends(edition: Edition, name: str, splice: Splice, found: Diagnostic, before: list[Diagnostic]) -> bool:
    """Whether the diagnostic goes away, and no other takes its place.

    Mending one slip often lets the checker see the next on the same line. That is allowed for a mend that can't be a
    mere example: one that is a single word, or that brings in no name of its own.
    """
    text = edition.text(name)
    written = text[splice.start : splice.end]
    after = problems_in(edition.with_text(name, spliced(text, [splice])), Path(found.position.file))
    if after is None or written == splice.text:
        return False
    lines = range(found.position.line, found.position.line + splice.text.count("\n") + 1)
    others = Counter(one.message for one in before if one.position.line == found.position.line and one != found)
    here = [one for one in after if one.position.line in lines and (one.severity == "error" or one.code == found.code)]
    if _TOKEN.fullmatch(splice.text) or _own_words(splice.text) <= _own_words(written):
        here = [one for one in here if one.code == found.code or one.code in _MISREAD]
    return not Counter(one.message for one in here) - others
