"""Checks `display.icons`, which gives a picture to a resource, an item, a value, a kind or a symbol of the designer's.

An icon is either the name of one of the Material Design Icons, or the path of a picture in the ruleset's folder. A
symbol is written in braces in a card's text, as in "{tap}: take {coin}". It stays in braces in the checked text, so
that whatever draws the card can put the picture there.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tablerules.language.check import nodes
from tablerules.language.check.context import Checker, Scope
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.source.diagnostics import Report, suggest
from tablerules.source.pictures import icon_svg, icons_like, is_path
from tablerules.source.tree import Node, Scalar

_LIKE_A_SYMBOL = re.compile(r"[\w+/-]+( [\w+/-]+)?")


def declare(checker: Checker, section: Node | None) -> None:
    for name, icon in nodes.pairs(section):
        if not isinstance(icon, Scalar):
            continue
        if is_path(icon.text) or icon_svg(icon.text):
            checker.ruleset.icons[name.text] = icon
        else:
            otherwise = "name one of the Material Design Icons, such as `water`, or a picture, such as `art/water.svg`"
            help = suggest(icon.text, icons_like(icon.text), otherwise)
            checker.report.error(icon.position, "unknown-name", f"no icon is called `{icon.text}`", help)


def is_symbol(checker: Checker, name: str, scope: Scope) -> bool:
    """Whether this name in braces stands for its icon. A field, variable or setting of the same name comes first."""
    return name in checker.ruleset.icons and name not in scope.names and name not in checker.declared


@contextmanager
def offering_a_symbol(checker: Checker, written: str) -> Iterator[None]:
    """Around the check of what a card's text has in braces. If that is no expression, it may be meant as a symbol."""
    name = written.strip()
    if not _LIKE_A_SYMBOL.fullmatch(name):
        yield
        return
    report, checker.report = checker.report, Report()
    try:
        yield
    except Mistake as mistake:
        checker.report.add(mistake.diagnostic)
    except AlreadyReported:
        pass
    finally:
        mistakes, checker.report = checker.report, report
    both = f"write `{{{{{name}}}}}` to keep the braces, or give `{name}` a picture under `display.icons`"
    for found in mistakes.diagnostics:
        if found.code in ("unknown-name", "syntax"):
            found = replace(found, help=f"{found.help} Or {both}" if found.help.startswith("did you mean") else both)
        report.add(found)
