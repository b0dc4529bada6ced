"""Turns a board that is more than spaces side by side into figures in the plane, for any screen to draw.

Such boards have corners and edges, routes between towns, or tiles that are laid as the game goes on. A unit is half a
square's side, or half a hex's width. This reads only a seat's view and what the ruleset declares.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from tablerules.language import geometry
from tablerules.language.model import Item, Kind, Ruleset
from tablerules.language.types import PLACE
from tablerules.language.words import in_words
from tablerules.play.words import Phrase

Point = tuple[float, float]
HEX_RISE = 1 / math.sqrt(3)  # What one of geometry.py's steps down a hex board measures.
_SIDE_BY_SIDE = 0.22  # The gap between routes that have the same ends.
_TOWNS_APART = 3


@dataclass(frozen=True)
class Figure:
    """An `area` has its outline. A `part` runs from its first point to each of the others."""

    form: Literal["area", "line", "dot", "part"]
    points: tuple[Point, ...]
    label: str
    item: Item | None = None  # None for an open place.
    contents: list[Phrase] = field(default_factory=list)
    tile: tuple[Point, ...] = ()  # For a part, the outline of the tile that it is printed on.
    is_changed: bool = False  # It differs since the viewer's last move.

    @property
    def centre(self) -> Point:
        return self.points[0] if self.form == "part" else _mean(self.points)

    @property
    def seat(self) -> int:
        """The first player whom its contents name."""
        return next((word.seat for words in self.contents for word in words if word.seat), 0)

    @property
    def marks(self) -> str:
        """The rest of its contents, in a character or two."""
        words = (word.text for words in self.contents for word in words if not (word.seat or word.faint))
        return "".join(word if word.isdecimal() else word[:1] for word in words)[:2]


def briefly(words: Phrase) -> str:
    """Without the name of the variable that holds it."""
    return "".join(word.text for word in words[words[0].faint :])


def _mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _scaled(shape: str, points: Iterable[geometry.Pair]) -> tuple[Point, ...]:
    return tuple((x, y * HEX_RISE if shape == "hex" else y) for x, y in points)


def graph_centres(spaces: Sequence[Item], gap: float) -> list[Point]:
    """With at least the gap between any two. Spaces that have no `x` and `y` stand in a ring."""
    count = len(spaces)
    centres = [(float(space.place[1]), float(space.place[0])) for space in spaces if space.place]
    if len(set(centres)) < count:
        centres = [(math.sin(math.tau * n / count), -math.cos(math.tau * n / count)) for n in range(count)]
    gaps = (max(abs(x - a), abs(y - b)) for n, (x, y) in enumerate(centres) for a, b in centres[:n])
    scale = gap / min(gaps, default=1)
    return [(x * scale, y * scale) for x, y in centres]


def with_rims(base: Kind, rims: Sequence[Kind], lying: Mapping[int, list[Phrase]]) -> list[Figure]:
    """A board's spaces with its edges and corners. Later figures lie on top."""
    others = [item for kind in sorted(rims, key=lambda kind: kind.shape == "corners") for item in kind.items]
    if base.shape == "graph":
        return _map(base, others, lying)
    forms: dict[int, Literal["dot", "line"]] = {1: "dot", 2: "line"}
    return [
        Figure(
            forms.get(len(it.points), "area"), _scaled(base.shape, it.points), it.label, it, lying.get(it.number, [])
        )
        for it in (*base.items, *others)
    ]


def _map(base: Kind, routes: Sequence[Item], lying: Mapping[int, list[Phrase]]) -> list[Figure]:
    """Links that are not routes have a line too."""
    at = dict(zip((town.number for town in base.items), graph_centres(base.items, _TOWNS_APART), strict=True))
    between: dict[tuple[int, ...], list[Item]] = defaultdict(list)
    for route in routes:
        between[tuple(sorted(route.ends))].append(route)
    links = [(town.number, other) for town in base.items for other in town.neighbours if other > town.number]
    figures = [Figure("line", (at[a], at[b]), "") for a, b in links if (a, b) not in between]
    for (a, b), alike in between.items():
        (x, y), (u, v), length = at[a], at[b], math.dist(at[a], at[b])
        for index, route in enumerate(alike):
            aside = (2 * index + 1 - len(alike)) * _SIDE_BY_SIDE / length
            dx, dy = (y - v) * aside, (u - x) * aside
            points = (x + dx, y + dy), (u + dx, v + dy)
            figures.append(Figure("line", points, route.label, route, lying.get(route.number, [])))
    return figures + [Figure("dot", (at[it.number],), it.label, it, lying.get(it.number, [])) for it in base.items]


# ---- Tiles


def _outline(shape: str, place: int) -> tuple[Point, ...]:
    row, column = geometry.row_and_column(place)
    return _scaled(shape, geometry.outline(shape, (column, row) if shape == "hex" else (row, column)))


def printed_on(ruleset: Ruleset, tile: Item) -> list[Item]:
    """What a tile's picture shows: its parts, or else itself if it has directions."""
    if not ruleset.kinds[tile.kind].laid_on:
        return []
    kinds = (kind for kind in ruleset.kinds.values() if kind.items and kind.items[0].whole)
    parts = [part for kind in kinds for part in kind.items if part.whole == tile.number]
    return [tile] if tile.directions and not parts else parts


def tile_figures(
    ruleset: Ruleset, tile: Item, place: int, state: Mapping[str, Any], lying: Callable[[Item], list[Phrase]]
) -> list[Figure]:
    """A tile and what is printed on it, turned to face the direction in its state."""
    shape = ruleset.kinds[tile.kind].laid_on
    name, words = facing_of(ruleset, tile.kind)
    turn = words.index(state[name]) / len(words) if state.get(name) in words else 0
    figures = [Figure("area", _outline(shape, place), tile.label, tile, lying(tile))]
    x, y = figures[0].centre
    for part in printed_on(ruleset, tile):
        reach = [_towards(shape, -way % 8 if state.get("flipped") is True else way, turn) for way in part.directions]
        dx, dy = _mean(reach or [(0, 0)])
        points = (x + dx / 2, y + dy / 2), *((x + a, y + b) for a, b in reach)
        contents = [] if part is tile else lying(part)
        figures.append(Figure("part", points, part.label, part, contents, figures[0].points))
    return figures


def is_region(ruleset: Ruleset, part: Item) -> bool:
    """Whether `display.regions` names the part, its kind, or the value of one of its fields."""
    regions = {words for name in ruleset.display.regions for words in (name, ruleset.words_for(name))}
    return not regions.isdisjoint([part.id, part.name, part.kind, *part.shown.values()])


def region_path(part: Figure) -> str:
    """The outline of a part that fills its sides of a tile, as a town does, in the notation of an SVG path.

    It runs along each of those sides, and curves through the middle of the tile from one to the next.
    """
    x, y = _mean(part.tile)
    sides = list(zip(part.tile, [*part.tile[1:], part.tile[0]], strict=True))
    reached = [side for side in sides if any(math.dist(_mean(side), end) < 0.1 for end in part.points[1:])]
    if len(reached) == 1:  # A lone side bulges further, to leave room for a pawn.
        side_x, side_y = _mean(reached[0])
        x, y = x + (x - side_x) * 0.45, y + (y - side_y) * 0.45
    steps = [f"M{start[0]:.2f},{start[1]:.2f}" for start, _ in reached[:1]]
    for (_, end), (start, _) in zip(reached, [*reached[1:], *reached[:1]], strict=True):
        steps.append(f"L{end[0]:.2f},{end[1]:.2f}")
        if end != start:
            steps.append(f"Q{x:.2f},{y:.2f} {start[0]:.2f},{start[1]:.2f}")
    return " ".join(steps)


def facing_of(ruleset: Ruleset, kind: str) -> tuple[str, list[str]]:
    """The name of the kind's state that is a direction, if it has one, and its values as a view has them."""
    for store in ruleset.stores:
        if store.on_component and store.per and store.per.name == kind and ruleset.bearings(store.type):
            return store.name, [in_words(ruleset, store.type, value) for value in ruleset.values(store.type)]
    return "", []


def _towards(shape: str, bearing: int, turn: float) -> Point:
    """From a tile's centre to its rim."""
    sides = list(geometry.STEPS["hex"])
    share = (sides.index(bearing) + 0.5) / 6 if shape == "hex" and bearing in sides else bearing / 8
    x, y = math.sin(math.tau * (share + turn)), -math.cos(math.tau * (share + turn))
    stretch = 1 if shape == "hex" else 1 / max(abs(x), abs(y))
    return round(x * stretch, 3), round(y * stretch, 3)


def open_places(ruleset: Ruleset, shape: str, taken: set[int]) -> list[Figure]:
    around = {place + step for place in taken for step in geometry.steps_to_neighbours(shape)} - taken
    return [Figure("area", _outline(shape, place), in_words(ruleset, PLACE, place)) for place in sorted(around or {0})]
