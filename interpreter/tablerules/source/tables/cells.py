"""Spells an item's values as the rules language does: `2.0` is 2, a tick is true, `Middle Ages` is `middle_ages`."""

from __future__ import annotations

import re
from functools import cached_property

from tablerules.source.diagnostics import Report
from tablerules.source.file_names import is_yaml
from tablerules.source.immutable import replace
from tablerules.source.nodes import bare, child, listed, text_of, whole_number
from tablerules.source.tables.columns import fields_of, spelling
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence

UNCALCULATED = "#UNCALCULATED"  # Stands for a formula whose value the workbook does not hold.
FAILED_FORMULA = re.compile(
    r"#(?:REF!|N/A|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|NV|WERT!|BEZUG!|ZAHL!|VALEUR!|NOM\?|\xa1\S+!|\xbf\S+\?)"
    rf"|Err:5\d\d|{UNCALCULATED}"
)
TICKS = ("\u2713", "\u2714", "\u2611", "\u2612", "\u2705", "\u221a")
_YES = ("true", "yes", "y", "1", "x", *TICKS, "wahr", "vrai", "verdadero")
_NO = ("false", "no", "n", "0", "\u2717", "\u2718", "\u274c", "\u2610", "falsch", "faux", "falso")
_TRUTHS = dict.fromkeys(_YES, "true") | dict.fromkeys(_NO, "false")

_DASH = re.compile(r"[-\u2010-\u2015\u2212]+|[nN]/[aA]")
_DATE = re.compile(r"[0-9]+[-/][0-9]+[-/][0-9]+.*")
_LIKE_A_NUMBER = re.compile(rf"[-+\u2212]?[.,]?[0-9][0-9.,' ]*(?:[eE][-+]?[0-9]+|%)?|{_DATE.pattern}")
_ARITHMETIC = re.compile(r"[-( ]*[0-9](?:[-+*/%() 0-9]*[0-9)])?")
_RANGE_OR_FRACTION = re.compile(r"[0-9]+[-/][0-9]+")
_NO_WORDS = re.compile(r"[^\w\[\]'\"]*(?:[0-9][^\w\[\]'\"]*)*")
_PRICE = re.compile(r"\d+ \w+(?: (?:\+|or) \d+ \w+)*")
_LIST_OF = re.compile(r"list of (?:\d+ )?")


def is_dash(cell: Scalar) -> bool:
    """Whether the cell holds a designer's mark for "none"."""
    return bool(_DASH.fullmatch(cell.text))


class CellSpelling:
    """For one kind. A word that the ruleset declares as a name of its own is always left as it is."""

    def __init__(self, report: Report, tree: Mapping, kind: Node) -> None:
        self._report, self._tree, self._kind = report, tree, kind
        self._words: dict[str, dict[str, str]] = {}

    @cached_property
    def names(self) -> set[str]:
        """What a cell can name, other than a value."""
        declared = {bare(key) for section in ("settings", "definitions", "table") for key in _keys(self._tree, section)}
        return declared | {word for key in _keys(self._kind, "fields") for word in re.findall(r"\w+", key)[1:]}

    def settled(self, field: str, type: str, cell: Node) -> Node:
        if isinstance(cell, Scalar) and is_dash(cell) and _in_table(cell) and not self.is_value_of(type, cell.text):
            return self._dash(field, type, cell)
        type = type.removeprefix("optional ")
        if is_list := _LIST_OF.match(type):
            return self._list(field, type[is_list.end() :], cell)
        if not isinstance(cell, Scalar):
            return cell
        if type == "int":
            return self._number(field, cell)
        if type == "bool":
            text = _TRUTHS.get(cell.text.lower().removesuffix("\ufe0f"), cell.text)
            is_name = cell.text in self.names and cell.text.lower() not in ("true", "false", "yes", "no")
            return cell if is_name else replace(cell, text=text)
        if type in ("amount", "cost") and _PRICE.fullmatch(cell.text):
            text = re.sub(r"(?<=\d )\w+", lambda word: self._value("Resource", word[0]), cell.text)
            return replace(cell, text=text)
        return replace(cell, text=self._value(type, cell.text)) if self._is_enum(type) else cell

    def has_listed_values(self, type: str) -> bool:
        return type == "bool" or self._is_enum(type.removeprefix("optional "))

    def is_value_of(self, type: str, text: str) -> bool:
        """Whether the text is a truth value, a price or one of an enum's values, as the type wants."""
        type = type.removeprefix("optional ")
        if self._is_enum(type):
            return self._value(type, text) in self._words[type].values()
        if type in ("amount", "cost"):
            return bool(_PRICE.fullmatch(text))
        return type == "bool" and text.lower().removesuffix("\ufe0f") in _TRUTHS

    def _dash(self, field: str, type: str, cell: Scalar) -> Node:
        """A dash is an empty cell, unless an empty cell would stand for something other than none."""
        declared = fields_of(self._kind).get(field)
        default = text_of(child(declared, "default"))
        if type == "bool":
            return replace(cell, text="false")
        if type == "text" and field not in ("id", "starts_in"):
            return cell
        if field != "count" and default in ("", "0", "none", "nothing"):
            return replace(cell, text="")
        message = f"`{cell.text}` could mean none, or `{field}`'s default of `{default or 1}`"
        none = "0" if type == "int" else "nothing" if type in ("amount", "cost") else "none"
        self._report.error(
            cell.position, "bad-value", message, f"write `{none}`, or leave the cell empty for the default"
        )
        return Broken(cell.position)

    def _is_enum(self, type: str) -> bool:
        return type == "Resource" or child(self._tree, "enums", type) is not None

    def _value(self, enum: str, text: str) -> str:
        if enum not in self._words:
            listing, labels = child(self._tree, "enums", enum), child(self._tree, "display", "labels")
            values = [*map(text_of, listed(listing))] or _keys(self._tree, "resources")
            shown = {spelling(text_of(child(labels, value))): value for value in values}
            self._words[enum] = (
                shown | {spelling(value): value for value in values} | {value: value for value in values}
            )
        words = self._words[enum]
        return words.get(text) or (text != "none" and text not in self.names and words.get(spelling(text))) or text

    def _list(self, field: str, element: str, cell: Node) -> Node:
        if self._is_enum(element) and isinstance(cell, Scalar) and not re.search(r"[\[('\"]", cell.text):
            parts = re.compile(r"[^,;\s](?:[^,;]*[^,;\s])?")
            return replace(cell, text=parts.sub(lambda part: self._value(element, part[0]), cell.text))
        if self._is_enum(element) and isinstance(cell, Sequence):
            return Sequence([self.settled(field, element, part) for part in cell.items], cell.position)
        for part in listed(cell) if element == "int" else ():
            if isinstance(part, Scalar) and not whole_number(part.text) and _is_only_arithmetic(part):
                help = f"for a range, write `{re.sub(' *- *', '..', part.text)}`" if "-" in part.text[1:] else ""
                return self._not_a_number(field, part, help or "write whole numbers, with commas between them")
        return cell

    def _number(self, column: str, cell: Scalar) -> Node:
        if whole := whole_number(cell.text):
            return cell if whole == cell.text else Scalar(whole, cell.position)
        if _DATE.fullmatch(cell.text):
            help = "a spreadsheet makes a date of `1-3` or `2/3`: format the cell as a number, and write digits alone"
        elif _LIKE_A_NUMBER.fullmatch(cell.text):
            help = "write digits alone, with no point, comma or space"
        elif _in_table(cell) and _NO_WORDS.fullmatch(cell.text) and not _ARITHMETIC.fullmatch(cell.text):
            help = "write digits alone, leave the cell empty for the field's default, or make the field a `text`"
        elif _is_only_arithmetic(cell):
            help = "write the one number that is meant; a range or a pair needs two fields, or a `text`"
            help += "" if _in_table(cell) else "; for arithmetic, put spaces around the sign"
        else:
            return cell
        return self._not_a_number(column, cell, help)

    def _not_a_number(self, column: str, cell: Scalar, help: str) -> Node:
        message = f"`{column}` must be a whole number, not `{cell.text}`"
        if _in_table(cell) and not cell.position.sheet:
            message = f"in row {cell.position.line}, column {message}"
        self._report.error(cell.position, "bad-value", message, help)
        return Broken(cell.position)


def _is_only_arithmetic(cell: Scalar) -> bool:
    """To a designer `1-3` is a range and `2/3` a pair, but to the rules language they are -2 and 0."""
    return bool((_ARITHMETIC if _in_table(cell) else _RANGE_OR_FRACTION).fullmatch(cell.text))


def _keys(node: Node, section: str) -> list[str]:
    found = child(node, section)
    return [*found.keys] if isinstance(found, Mapping) else []


def _in_table(cell: Scalar) -> bool:
    return not is_yaml(cell.position.file)
