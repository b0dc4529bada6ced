"""Values as players read them, and the small turns of English that all of our sentences share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.language.geometry import row_and_column
from tablerules.language.types import NONE, Type

if TYPE_CHECKING:
    from tablerules.language.model import Ruleset


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def one_line(text: str) -> str:
    return " ".join(text.split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_words(ruleset: Ruleset, type: Type, value: int | tuple[int, ...]) -> str:
    if isinstance(value, tuple):
        if type.sort == "amount":
            return ruleset.amount_words(value)
        return ", ".join(in_words(ruleset, type.element, item) for item in value) or "nothing"
    if value == NONE:
        return "none"
    match type.sort:
        case "bool":
            return "yes" if value else "no"
        case "int" if type.name:
            return "r{}c{}".format(*row_and_column(value))
        case "player":
            return f"Seat {value}"
        case "text":
            return ruleset.texts[value]
        case "component":
            return ruleset.item(value).label or ruleset.item(value).name
        case "enum" if type.name == "Resource":
            return ruleset.resources[value - 1].text
        case "enum":
            return ruleset.words_for(ruleset.enums[type.name][value - 1])
    return str(value)


def team_words(ruleset: Ruleset, value: int) -> str:
    """For a value of the kernel's `team_of`. Empty for a player who is alone."""
    assert ruleset.team is not None
    if value <= NONE + ruleset.max_players:
        return ""
    if ruleset.team_condition:
        return ("" if value else "not ") + ruleset.words_for(ruleset.team_condition).removeprefix("is ")
    return ruleset.item(value).name if ruleset.team.sort == "component" else in_words(ruleset, ruleset.team, value)


def name_of(ruleset: Ruleset, type: Type, value: int) -> str:
    """The value's stable name, by which records and scenarios know it."""
    if value == NONE:
        return "none"
    if type.sort == "component":
        return ruleset.item(value).id or ruleset.item(value).name
    if type.sort == "enum":
        return ruleset.enums[type.name][value - 1]
    if type.sort == "bool":
        return "true" if value else "false"
    return f"seat {value}" if type.sort == "player" else in_words(ruleset, type, value)


def cost_words(ruleset: Ruleset, rows: list[tuple[int, ...]], *, is_open: bool) -> str:
    """The last row of an open cost is a mix that goes with the row before it (kernel/amounts.py)."""
    ways = [ruleset.amount_words(row) for row in rows]
    if is_open:
        kinds = (ruleset.words_for(each.name) for each, count in zip(ruleset.resources, rows[-1], strict=True) if count)
        mix = f"any {max(rows[-1])} of {', '.join(kinds)}"
        ways[-2:] = [f"{ways[-2]} + {mix}" if any(rows[-2]) else mix]
    return " or ".join(ways) or "impossible"
