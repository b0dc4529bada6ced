"""The report's charts, drawn by Matplotlib as SVG to go inside a page. Their words stay text."""

from __future__ import annotations

import io
import itertools
import math
import re
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tablerules.lab.studies.course import Standing
from tablerules.lab.studies.effects import Worth
from tablerules.lab.studies.statistics import Difference, Estimate, Spread

# Told apart with any colour vision. The page's style sheet has the same.
_BLUE, _ORANGE, _GREY, _INK = "#0072b2", "#c65400", "#8a929b", "#1f2933"
_BY_VERDICT = {"higher": (_ORANGE, "^"), "strong": (_ORANGE, "^"), "lower": (_BLUE, "v"), "weak": (_BLUE, "v")}
_WIDTH = 9.6  # Inches.
_ROW = 0.27
_LONGEST_LABEL = 42
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "tablerules",
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": _INK,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.edgecolor": _GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e4e7eb",
    "legend.frameon": False,
}
_drawing = threading.Lock()  # Matplotlib's settings are global.


Bar = tuple[str, Sequence[Estimate]]
"""A row of a chart: its label, and an estimate for each side."""


@contextmanager
def drawing() -> Iterator[None]:
    """Draw inside this. The user's own Matplotlib settings play no part."""
    with _drawing, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A letter that Matplotlib's font lacks is still drawn by the browser.
        yield


def differences(found: Sequence[Difference]) -> str:
    """Each change with its range: shares in points, other measures against their size in the base game."""
    ranged = [one for one in found if one.low is not None]
    panels = [
        ("Shares: change in percentage points", [(one, 100.0) for one in ranged if one.measure.unit == "share"]),
        (
            "Numbers: change in % of the base",
            [(one, 100 / abs(one.base)) for one in ranged if one.measure.unit == "number" and one.base],
        ),
    ]
    panels = [panel for panel in panels if panel[1]]
    if not panels:
        return ""
    heights = [len(rows) + 0.4 for _, rows in panels]
    figure = _figure(_ROW * sum(heights) + 0.6 * len(panels))
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)
    for axes, (title, rows) in zip(grid.flat, panels, strict=True):
        for place, (one, scale) in enumerate(rows):
            _range(axes, place, one.verdict, *((each or 0) * scale for each in (one.low, one.difference, one.high)))
        _centre_on_zero(axes)
        _label_rows(axes, title, [one.measure.label for one, _ in rows])
    return _svg(figure)


def worths(found: Sequence[Worth]) -> str:
    figure = _figure(_ROW * len(found) + 0.8)
    axes = figure.subplots()
    for place, one in enumerate(found):
        _range(axes, place, one.verdict, 100 * one.effect.low, 100 * one.effect.value, 100 * one.effect.high)
    _centre_on_zero(axes)
    _label_rows(axes, "Percentage points of a win, against the typical one", [one.target.name for one in found])
    return _svg(figure)


def _range(axes: Axes, place: int, verdict: str, low: float, value: float, high: float) -> None:
    colour, marker = _BY_VERDICT.get(verdict, (_GREY, "o"))
    axes.plot([low, high], [place, place], color=colour, linewidth=2)
    axes.plot(value, place, marker, color=colour, markersize=7)


def _centre_on_zero(axes: Axes) -> None:
    reach = max(map(abs, axes.get_xlim()))
    axes.set_xlim(-reach, reach)
    axes.axvline(0, color=_INK, linewidth=0.8)


def bars(title: str, rows: Sequence[Bar], sides: Sequence[str], fair: float | None = None) -> str:
    """A bar chart with 95% ranges. `fair` draws a line at an even share."""
    if not rows:
        return ""
    figure = _figure(_ROW * (0.4 + 0.6 * len(sides)) * len(rows) + 0.8)
    axes, height = figure.subplots(), 0.76 / len(sides)
    for index, colour in enumerate(_colours(sides)):
        for place, (_, estimates) in enumerate(rows):
            one, middle = estimates[index], place - 0.38 + (index + 0.5) * height
            axes.barh(middle, one.value or 0, height, color=colour)
            if one.low is not None and one.high is not None:
                axes.plot([one.low, one.high], [middle, middle], color=_INK, linewidth=1)
    if fair is not None:
        axes.axvline(fair, color=_INK, linewidth=0.8, linestyle="--")
    if rows[0][1][0].measure.unit == "share":
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    _label_rows(axes, title, [label for label, _ in rows])
    _legend(figure, sides)
    return _svg(figure)


def spreads(by_title: Mapping[str, Sequence[Spread]], sides: Sequence[str]) -> str:
    """A histogram for each title, with the sides laid over each other."""
    shown = {title: found for title, found in by_title.items() if len({b for one in found for b in one.counts}) > 1}
    if not shown:
        return ""
    figure = _figure(2.7)
    for axes, (title, found) in zip(figure.subplots(1, len(shown), squeeze=False).flat, shown.items(), strict=True):
        width = max(one.width for one in found)
        while _span(found, width) > 24:
            width *= 2
        for index, (one, colour) in enumerate(zip(found, _colours(sides), strict=True)):
            if counts := one.binned(width):
                bins, games = range(min(counts), max(counts) + 1), sum(counts.values())
                edges = [bin * width - 0.5 for bin in (*bins, bins.stop)]
                shares = [counts.get(bin, 0) / games for bin in bins]
                axes.stairs(shares, edges, fill=not index, color=colour, linewidth=1.8 if index else 0)
        axes.set_title(title)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.grid(axis="y")
    _legend(figure, sides)
    return _svg(figure)


def course(courses: Sequence[Sequence[Standing]], sides: Sequence[str], unit: str, has_rivals: bool) -> str:
    """The scores after each round and, where players compete, how often the leader then goes on to win."""
    has_leaders = has_rivals and any(one.leader_wins is not None for standings in courses for one in standings)
    figure = _figure(3.0)
    panels = figure.subplots(1, 2 if has_leaders else 1, squeeze=False)[0]
    colours = [_BLUE] if len(sides) == 1 else _colours(sides)
    for standings, colour in zip(courses, colours, strict=True):
        moments = [one.moment for one in standings]
        lines = [
            (0, "o-", [one.winners_score for one in standings]),
            (0, ".--", [one.others_score for one in standings]),
        ]
        if has_leaders:
            lines.append((1, "o-", [one.leader_wins for one in standings]))
        for panel, style, values in lines:
            known = [math.nan if value is None else value for value in values]
            panels[panel].plot(moments, known, style, color=colour, markersize=3.5)
    panels[0].set_title("Score of those who win (solid) and lose (dashed)")
    if has_leaders:
        panels[1].set_title("The leader's chance of winning")
        panels[1].set_ylim(0, 1.03)
        panels[1].yaxis.set_major_formatter(PercentFormatter(1, 0))
    for axes in panels:
        axes.set_xlabel(f"After {unit}")
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.grid(axis="y")
    _legend(figure, sides)
    return _svg(figure)


def trends(values: Sequence[str], rows: Sequence[Bar]) -> str:
    """A small chart for each measure, across a setting's values."""
    if not rows:
        return ""
    lines = -(-len(rows) // 3)
    figure = _figure(2.0 * lines)
    for axes, row in itertools.zip_longest(figure.subplots(lines, 3, squeeze=False).flat, rows):
        if row is None:
            axes.remove()
            continue
        label, estimates = row
        known = [(place, one) for place, one in enumerate(estimates) if one.value is not None]
        axes.plot([place for place, _ in known], [one.value for _, one in known], "o-", color=_BLUE, markersize=4)
        for place, one in known:
            if one.low is not None:
                axes.plot([place, place], [one.low, one.high], color=_BLUE, linewidth=1)
        crowded = sum(map(len, values)) > 20
        axes.set_xticks(range(len(values)), [_words(value, 16) for value in values], rotation=45 if crowded else 0)
        axes.set_xlim(-0.4, len(values) - 0.6)
        if estimates[0].measure.unit == "share":
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_title(_words(label, 30))
        axes.grid(axis="y")
    return _svg(figure)


def _span(found: Sequence[Spread], width: int) -> int:
    bins = [bin for one in found for bin in one.binned(width)]
    return max(bins) - min(bins)


def _figure(height: float) -> Figure:
    return Figure((_WIDTH, height), layout="constrained")


def _colours(sides: Sequence[str]) -> list[str]:
    return ["#7fb8d8"] if len(sides) == 1 else ["#c3c9d0", "#3a9c7d"]


def _legend(figure: Figure, sides: Sequence[str]) -> None:
    from matplotlib.patches import Patch

    if len(sides) > 1:
        patches = [Patch(color=colour) for colour in _colours(sides)]
        figure.legend(patches, [_words(side) for side in sides], loc="outside lower center", ncols=2)


def _label_rows(axes: Axes, title: str, labels: Sequence[str]) -> None:
    axes.set_title(_words(title, 70))
    axes.set_yticks(range(len(labels)), [_words(label) for label in labels])
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _words(text: str, longest: int = _LONGEST_LABEL) -> str:
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return text if len(text) <= longest else f"{text[: longest - 1]}\N{HORIZONTAL ELLIPSIS}"


def _svg(figure: Figure) -> str:
    """The figure's SVG, without what a page does not need: the prologue, namespaces, a fixed size and unused ids."""
    file = io.StringIO()
    metadata: dict[str, Any] = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(file, format="svg", metadata=metadata)
    svg = file.getvalue()
    opening, _, rest = svg[svg.index("<svg") :].partition(">")
    box = re.findall(r'viewBox="[^"]*"', opening)[0]
    return f"<svg {box}>" + re.sub(r'<g id="[^"]*"', "<g", rest)
