"""The words of the rules language, taken from its grammar, for messages about YAML that holds a step."""

from __future__ import annotations

import re
from functools import cache

from tablerules.source.shipped import shipped


@cache
def verbs() -> tuple[str, ...]:
    """The first words of one-line steps."""
    steps = _grammar().partition("?step:")[2].partition("\n\n")[0]
    return tuple(word.lower() for word in re.findall(r'(?m)^[ |]*"?([a-z]+(?=")|[A-Z]+(?=_))', steps))


@cache
def joining_words() -> frozenset[str]:
    """The other keywords, such as `to` and `where`. Something must follow each."""
    words = re.findall(r'"([a-z]+)"|(?:/|\\s\+)([a-z]+)(?=\\)', _grammar())
    return frozenset(quoted or in_pattern for quoted, in_pattern in words).difference(verbs())


def _grammar() -> str:
    return (shipped("grammar") / "rules.lark").read_text("utf-8")
