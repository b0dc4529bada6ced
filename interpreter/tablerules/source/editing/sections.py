"""Edits to the top-level sections of a YAML text, which leave the others as they are typed."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from textwrap import dedent, indent

from tablerules.source.editing.overlay import Data, yaml_text

# A key at the margin, and all up to the last line that is indented or an entry of its list.
_SECTION = re.compile(r"^(\w+) *:(.*\n(?:(?:(?: *#.*| *)\n)*(?: +[^#\s]|[-\]}]).*\n)*)", re.MULTILINE)
_COMMENT = re.compile(r"(?:^|[ \t]+)#.*", re.MULTILINE)


def _section(text: str, key: str) -> re.Match[str] | None:
    return next((found for found in _SECTION.finditer(text) if found[1] == key), None)


def _whole_lines(text: str) -> str:
    return text.removesuffix("\n") + "\n"


def with_sections_of(text: str, other: str, keys: Collection[str]) -> str:
    """`text`, with these sections as `other` has or lacks them."""
    text, other = _whole_lines(text), _whole_lines(other)
    for key in keys:
        old, new = _section(text, key), _section(other, key)
        start, end = old.span() if old else (len(text), len(text))
        text = text[:start] + (new[0] if new else "") + text[end:]
    return text


def with_entry(text: str, key: str, entry: Data) -> str:
    """Adds to the end of a section that is a list, or one value that stands for a list, or absent."""
    text, block = _whole_lines(text), yaml_text({key: [entry]})
    found = _section(text, key)
    if found is None:
        return text + block
    body, (start, end) = found[2], found.span(2)
    value = _COMMENT.sub("", body).strip()
    if not value or value.startswith("- "):
        dash = re.search(r"^ *(?=- )", body, re.MULTILINE)
        return text[:end] + indent(dedent(block.partition("\n")[2]), dash[0] if dash else "  ") + text[end:]
    written = entry if isinstance(entry, str) and re.fullmatch(r"[\w./-]+", entry) else json.dumps(entry)
    if not value.startswith("["):
        return text[:start] + body.replace(value, f"[{value}, {written}]", 1) + text[end:]
    blanked = _COMMENT.sub(lambda comment: " " * len(comment[0]), body)
    last = start + len(blanked[: blanked.rindex("]")].rstrip())
    return (
        f"{text[:last]}{'' if text[last - 1] == '[' else ' ' if text[last - 1] == ',' else ', '}{written}{text[last:]}"
    )


def without_entry(text: str, key: str, entry: str) -> str:
    """Takes a word out of a section's list, and the section too if that was all it had."""
    text = _whole_lines(text)
    found = _section(text, key)
    if found is None:
        return text
    word = rf"""['"]?{re.escape(entry)}['"]?"""
    forms = (rf"(?m)^ *- +{word} *(#.*)?\n", rf"(?<=[\[\s,]){word} *, *", rf",? *(?<=[\[\s,]){word}(?=\s*(\]|#|\Z))")
    body = found[2]
    for form in forms:
        body = re.sub(form, "", body)
    is_empty = not _COMMENT.sub("", body).strip("[] \n")
    return text[: found.start()] + ("" if is_empty else f"{key}:{body}") + text[found.end() :]
