"""Builds HTML in which text stays text: whatever is not already `Markup` is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

Content = str | int | Iterable["Content"] | None

# The everyday names, in shades that suit the page. Any other CSS name, or #rrggbb, is used as it is.
_SHADES = {
    "red": "#d1453b",
    "orange": "#e8822a",
    "yellow": "#e0b310",
    "gold": "#c99a1e",
    "green": "#3c9a56",
    "teal": "#1f9a9a",
    "blue": "#3573d4",
    "purple": "#8d55c7",
    "pink": "#e06aa5",
    "brown": "#96653d",
    "grey": "#7f8791",
    "gray": "#7f8791",
    "black": "#33373d",
    "white": "#d9d6cf",
}
_COLOUR = re.compile(r"[a-z]+|#[0-9a-f]{3}|#[0-9a-f]{6}")


def tag(name: str, *content: Content, **attributes: str | int | None) -> Markup:
    """`name` is as in CSS: `div.card.small`. In an attribute's name, `_` stands for `-`; None leaves it out."""
    name, *classes = name.split(".")
    pairs = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"' for key, value in pairs.items() if value is not None
    )
    return Markup(f"<{name or 'div'}{written}>{joined(content)}</{name or 'div'}>")


def classes(name: str, **flags: bool) -> str:
    """A name for `tag`, with a further class for each flag that is set. In a flag's name, `_` stands for `-`."""
    return ".".join([name, *(flag.replace("_", "-") for flag, is_set in flags.items() if is_set)])


def joined(content: Content) -> Markup:
    if content is None or isinstance(content, str | int):
        return escape("" if content is None else content)
    return Markup("").join(map(joined, content))


def tint(colour: str) -> str | None:
    """A `style` for a colour that a ruleset gave; None for what is no colour."""
    colour = colour.strip().lower()
    return f"--tint:{_SHADES.get(colour, colour)}" if _COLOUR.fullmatch(colour) else None


def with_code(text: str) -> Markup:
    """A message, with what it has in backticks set as code."""
    return joined(tag("code", part) if index % 2 else part for index, part in enumerate(text.split("`")))


def source_link(position: Position, name: str) -> Markup:
    return tag("a.source", f"{name.rpartition('/')[2]}:{position.line}", data_act=f"open {position.line} {name}")


def draw_diagnostic(found: Diagnostic, name: str) -> Markup:
    return tag(
        f".diagnostic.{found.severity}",
        tag("", source_link(found.position, name), " ", with_code(found.message)),
        tag(".help", with_code(found.help)),
    )
