"""Reads `display.print`, which says how each kind of component and each resource goes on paper."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tablerules.language.check import nodes
from tablerules.language.model import Ruleset
from tablerules.source.diagnostics import Report, suggest
from tablerules.source.tree import Mapping, Scalar

Size = tuple[float, float]
"""Width and height in millimetres."""

SIZES: dict[str, Size] = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "euro": (59, 92),
    "tarot": (70, 120),
    "mini": (41, 63),
    "mini-euro": (44, 68),
    "square": (70, 70),
    "tile": (45, 45),
}
SMALLEST, LARGEST = 12, (190, 264)  # The largest fits both A4 and Letter, with room for crop marks.

_NUMBER = r"([0-9]{1,4}(?:[.,][0-9]+)?)"
_MEASURED = re.compile(rf"{_NUMBER} *(?:mm|cm|in)? *[x\N{{MULTIPLICATION SIGN}}] *{_NUMBER} *(mm|cm|in)?")
_MILLIMETRES = {None: 1, "mm": 1, "cm": 10, "in": 25.4}


@dataclass(frozen=True)
class PrintHints:
    form: str = ""  # `cards`, `list` or `nothing`, where the ruleset chooses.
    size: Size | None = None
    copies: int | None = None
    back: Scalar | None = None  # The name of a picture, relative to the file in which it is written.


def parse_size(text: str) -> Size:
    """Reads a standard size by name, or measurements. Raises ValueError, in words for the user.

    >>> parse_size("2.5 x 3.5 in")
    (63.5, 88.9)
    """
    text = text.strip().lower()
    if text in SIZES:
        return SIZES[text]
    found = _MEASURED.fullmatch(text)
    if found is None:
        raise ValueError(f"write one of {', '.join(SIZES)}, or a width and a height such as 63x88mm or 2.5x3.5in")
    width, height = (round(float(number.replace(",", ".")) * _MILLIMETRES[found[3]], 2) for number in found.group(1, 2))
    if min(width, height) < SMALLEST or width > LARGEST[0] or height > LARGEST[1]:
        raise ValueError(
            f"that is {width:g} by {height:g} mm; a size is from {SMALLEST} by {SMALLEST} mm "
            f"to {LARGEST[0]} by {LARGEST[1]} mm"
        )
    return width, height


def read_hints(
    tree: Mapping, ruleset: Ruleset, report: Report, variant_files: set[str] | None = None
) -> dict[str, PrintHints]:
    """The hints by the name of a kind or a resource. The game's own may name something that a variant took away."""
    known = [*ruleset.kinds, *(resource.name for resource in ruleset.resources)]
    hints = {}
    for name, node in nodes.pairs(nodes.get(tree.get("display"), "print")):
        if name.text not in known:
            if variant_files is None or name.position.file in variant_files:
                help = suggest(name.text, known, "name one of the `components` or `resources`")
                report.error(name.position, "unknown-name", f"no kind or resource is called `{name.text}`", help)
            continue
        size, written, back = None, nodes.get(node, "size"), nodes.get(node, "back")
        if isinstance(written, Scalar):
            try:
                size = parse_size(written.text)
            except ValueError as error:
                report.error(written.position, "bad-value", f"`{written.text}` is not a size to print", str(error))
        hints[name.text] = PrintHints(
            nodes.text(nodes.get(node, "as")),
            size,
            nodes.whole_number(nodes.get(node, "copies")),
            back if isinstance(back, Scalar) and back.text else None,
        )
    return hints
