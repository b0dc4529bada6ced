"""Parses YAML text into events, with ruamel.yaml.

Its C parser is many times faster than its Python one, but reads an older YAML. Two common differences are smoothed
over here. For the rest, the Python parser is asked when the C one complains of something that YAML 1.2 may allow.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import ScalarEvent

T = TypeVar("T")

# Between brackets, the C parser refuses `Ready?` and `12:30`. Where these marks are part of a text, it is given
# stand-ins for them: control characters, which no file may hold.
_QUESTION, _COLON = "\u2066", "\u2067"
_RESTORED = str.maketrans({_QUESTION: "?", _COLON: ":"})
_QUESTION_IN_TEXT = re.compile(r"\?(?:(?<=[^\s\[{,]\?)|(?<=[^\s\[{,:?-] \?))")
_COLON_IN_TEXT = re.compile(r""":(?![\s,\[\]{}?]|\Z)(?<![\s"',\[\]{}]:)""")
_TABS_BEFORE_NOTHING = re.compile(r"^( *)\t[ \t]*+(?=#|$)", re.MULTILINE)

_DISPUTED_COMPLAINT = re.compile(r"anchor|alias|directive|plain scalar|block scalar|YAML document|Unicode")
_DISPUTED_TEXT = re.compile(r"[?\t]|:\S|(?<![^\s,\[{]):")


class NotYaml(Exception):
    """Its cause is the parser's own error."""


def parse(text: str, read: Callable[[Iterator[Any]], T]) -> T:
    """What `read` makes of the text's events. It may be started again, with another parser's. Raises NotYaml."""
    with suppress(YAMLError):
        return read(_quick_events(text))
    text = _TABS_BEFORE_NOTHING.sub(r"\1", text)  # Neither parser takes a tab before a comment on a line of its own.
    try:
        try:
            return read(_quick_events(text))
        except YAMLError as error:
            if not _is_disputed(text, error):
                raise
        return read(reference_events(text))
    # The last three escape from ruamel.yaml on an unknown %YAML version or an escape beyond Unicode.
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        raise NotYaml from error


def reference_events(text: str) -> Iterator[Any]:
    yield from YAML(typ="safe", pure=True).parse(text)


def _quick_events(text: str) -> Iterator[Any]:
    from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]

    masked = _COLON_IN_TEXT.sub(_COLON, _QUESTION_IN_TEXT.sub(_QUESTION, text))
    events = iter(CParser(masked).get_event, None)
    return events if masked == text else map(_restored, events)


def _restored(event: Any) -> Any:
    if isinstance(event, ScalarEvent) and not event.value.isascii():
        event.value = event.value.translate(_RESTORED)
    return event


def _is_disputed(text: str, error: Any) -> bool:
    mark = getattr(error, "problem_mark", None)
    if mark is None or _DISPUTED_COMPLAINT.search(f"{error.context} {error.problem}"):
        return True
    line = [*text.split("\n"), ""][mark.line]
    return bool(_DISPUTED_TEXT.match(line, mark.column) or re.search(r"[&*]\S*\Z", line[: mark.column][-200:]))
