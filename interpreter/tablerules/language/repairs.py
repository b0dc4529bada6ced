"""Rewrites a leaf that does not parse in the ways that usually mend one. Only a rewrite that parses is ever offered."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

_LONGEST = 200  # A longer leaf is too slow to try again and again, and too long to show.
_STEP_WORD = re.compile(r"\s+(?:from|to|under|times|at random)\b|$")
_FUNCTION = r"(?<![.\w])(count|sum|min|max|first|last|top|empty|abs)"

# What is typed, what is meant, and any words that follow the rewrite.
_REWRITES = (
    (r"^gain\s+(.+?\s+)into\b", r"add \1to", " for an amount variable; for another player, use `as:`"),
    (r"^set\s+(\S+)\s+to\b", r"set \1 =", ""),
    (r"^set\s+(\S+?)\s*\+=\s*(.+)", r"add \2 to \1", ""),
    (r"^set\s+(\S+?)\s*-=\s*(.+)", r"remove \2 from \1", ""),
    (r"\b(?:into|onto)\b", "to", ""),
    (r"(?<=\d)\s*x(?=\s+\w)", "", ""),
    (r"(?<=\w),\s*(?=\d+ \w)", " + ", ""),
    (r"(\bfor\b.*)\bif\b", r"\1where", ""),
    (r"\bis\s+((?:not\s+)?in)\b", r"\1", ""),
    (r"\bis\s+not\b|!==", "!=", ""),
    (r"===", "==", ""),
    (r"//", "/", ", which rounds down"),
    (rf"{_FUNCTION}\s+([\w.]+)", r"\1(\2)", ""),
)


def repair(text: str, is_step: bool, parses: Callable[[str], bool]) -> str | None:
    """A help line, if one of the usual slips explains the leaf."""
    text = " ".join(text.split())
    if len(text) > _LONGEST:
        return None
    for pattern, meant, remark in _REWRITES:
        if (mended := re.sub(pattern, meant, text)) != text and parses(mended):
            return f"write `{mended}`{remark}"
    guarded = re.fullmatch(r"(.+?) (?:if|when) (?!.*\bthen\b)(.+)", text) if is_step else None
    if guarded and parses(guarded[1]):
        return f"a condition comes first, as a key: write `if: {guarded[2]}`, and below it `then: {guarded[1]}`"
    mended_ones = (mended for mended in _bracketed(text) if parses(mended))
    return next((f"this part needs parentheses: write `{mended}`" for mended in mended_ones), None)


def _bracketed(text: str) -> Iterator[str]:
    """With parentheses around a part that starts with `if` or `not`, or around a step's place."""
    for found in re.finditer(r"(?<=[ (\[])(?:if|not) |(?:(?<= from )|(?<= to )|(?<= under ))(?=.* otherwise )", text):
        start = found.start()
        ends = {word.start() for word in _STEP_WORD.finditer(text, start)}
        ends |= {index for index in range(start, len(text)) if text[index] in "),]"}
        whole = [end for end in sorted(ends) if _is_balanced(text[start:end])]
        yield from (f"{text[:start]}({text[start:end]}){text[end:]}" for end in whole[:6])


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")
