"""Draws a view, a card and a score sheet with rich. Text from a ruleset is always a `Text`, so it is never markup."""

from __future__ import annotations

import math
from collections.abc import Sequence

from rich import box
from rich.color import Color, ColorParseError
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.panel import Panel
from rich.rule import Rule
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from tablerules.cli.common import plain
from tablerules.cli.terminal.sketches import draw_rims, draw_tiles
from tablerules.engine.displaying import Displayer
from tablerules.engine.game import Game, Result
from tablerules.engine.reasons import why_it_ended
from tablerules.language.model import Item, Ruleset
from tablerules.language.words import capital, one_line
from tablerules.play.layout import Layout, in_rows, lay_out
from tablerules.play.sketches import Figure
from tablerules.play.table import Board, Face, Section, View, colour_of, figure_colour
from tablerules.play.verdicts import team_row, verdict
from tablerules.play.words import Phrase

_CELL_MARGIN = 3  # A space on each side, and the rule between two columns.
_SEAT_COLOURS = (
    "cyan",
    "magenta",
    "yellow",
    "green",
    "blue",
    "red",
    "bright_cyan",
    "bright_magenta",
    "dark_orange",
    "chartreuse3",
    "medium_purple1",
    "tan",
)
# Everyday names that rich spells another way.
_COLOURS = {
    "orange": "dark_orange",
    "brown": "orange4",
    "grey": "grey58",
    "gray": "grey58",
    "black": "grey42",
    "gold": "gold1",
    "silver": "grey74",
    "pink": "pink1",
    "teal": "dark_cyan",
}
_SHORT_LIST = 9
_NARROWEST_PANEL = 46
_NARROWEST_HEX, _WIDEST_HEX = 10, 24


def text(words: str, style: Style | str = "") -> Text:
    return Text(plain(words), style)


def seat_style(seat: int) -> str:
    return f"bold {_SEAT_COLOURS[seat - 1]}"


def colour_style(colour: str) -> Style:
    try:
        return Style(color=Color.parse(_COLOURS.get(colour.lower(), colour)))
    except ColorParseError:
        return Style()


def draw_table(game: Game, seat: int | None, seats: Sequence[str], width: int) -> RenderableType:
    view, displayer = game.view(seat), Displayer(game, seat)
    return draw_view(displayer.ruleset, view, lay_out(displayer, view), seats, width)


def draw_view(ruleset: Ruleset, view: View, layout: Layout, seats: Sequence[str], width: int) -> RenderableType:
    """`seats` says who plays each seat. The viewer's own comes last, nearest to the question."""
    shown = [one for one in map(in_rows, layout.sections) if one.rows or one.boards]
    stage = [ruleset.name, *layout.stage]
    parts: list[RenderableType] = [Rule(text(" / ".join(filter(None, stage)), "bold"), style="dim")]
    parts += [_panel(ruleset, section, text("Table", "bold"), width) for section in shown if not section.seat]
    others = [section for section in shown if section.seat not in (0, view["seat"])]
    across = max(1, min(len(others), width // _NARROWEST_PANEL))
    lines = [others[first : first + across] for first in range(0, len(others), across)]
    lines += [[section] for section in shown if section.seat == view["seat"]]
    for line in lines:
        row = Table.grid()
        row.add_row(*(_panel(ruleset, one, _seat_title(one.seat, view, seats), width // len(line)) for one in line))
        parts.append(row)
    return Group(*parts)


def _seat_title(seat: int, view: View, seats: Sequence[str]) -> Text:
    who = "you" if seat == view["seat"] else seats[seat - 1] if seats else ""
    return text(f"Seat {seat} ({who})" if who else f"Seat {seat}", seat_style(seat))


def _panel(ruleset: Ruleset, section: Section, title: Text, width: int) -> Panel:
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim", max_width=max(12, width // 3), overflow="fold")
    rows.add_column(overflow="fold")
    for name, words in section.rows:
        rows.add_row(text(name), _phrase(words))
    parts: list[RenderableType] = [rows] if section.rows else []
    for board in section.boards:
        parts += [
            text(board.title, "dim"),
            _sketch(ruleset, board, width - 4) if board.figures else _board(board, width - 4),
        ]
    return Panel(Group(*parts), title=title, title_align="left", border_style="dim", width=width)


def _phrase(words: Phrase) -> Text:
    return Text().join(
        text(word.text, seat_style(word.seat) if word.seat else "dim" if word.faint else colour_style(word.colour))
        for word in words
    )


def _contents(board: Board, space: Item) -> list[Text]:
    face = board.faces.get(space.number)
    printed = [text(words, "dim") for words in (face.corner, *face.notes) if words] if face else []
    return printed + [_phrase(words) for words in board.spaces.get(space.number, ())]


def _board(board: Board, width: int) -> RenderableType:
    places = {space.place: space for space in board.kind.items if space.place is not None}
    if board.kind.shape == "grid" and places:
        return _grid(board, places, width) or _listed(board)
    if board.kind.shape == "hex" and places:
        return _hexes(board, places, width) or _listed(board)
    return _track(board) if board.kind.shape == "row" else _listed(board)


def _sketch(ruleset: Ruleset, board: Board, width: int) -> Group:
    """The figures, and under them in words whatever the drawing has no room for. A map is a list of its routes."""

    def style_of(figure: Figure) -> Style | str:
        if figure.seat:
            return f"{seat_style(figure.seat)} reverse"
        return colour_style(figure_colour(ruleset, figure))

    def entry(figure: Figure) -> Text:
        fields = figure.item.shown.items() if figure.item and figure.item.ends else ()
        printed = [words for name, words in fields if name != "ends"]
        label = next((figure.label.removesuffix(f" ({w})") for w in printed if _is_marked(figure, w)), figure.label)
        name = text(
            f"{label} ({', '.join(printed)})" if printed else label, colour_style(figure_colour(ruleset, figure))
        )
        return Text(": ").join([name, Text(", ").join(map(_phrase, figure.contents))]) if figure.contents else name

    is_map, is_hex = board.kind.shape == "graph", "hex" in (board.kind.shape, board.kind.laid_on)
    if is_map:
        drawn, told = [], [one for one in board.figures if one.item and (one.contents or one.form == "line")]
    else:
        drawn = [(draw_tiles if board.kind.laid_on else draw_rims)(board.figures, is_hex, style_of, width)]
        cramped = (one for one in board.figures if one.form != "area" or board.kind.laid_on)
        told = [one for one in cramped if one.marks and not one.marks.isdecimal()]
    return Group(*drawn, *([in_columns([entry(figure) for figure in told], width)] if told else []))


def _grid(board: Board, places: dict[tuple[int, int], Item], width: int) -> Table | None:
    """None if it can't fit."""
    rows, columns = (sorted(set(numbers)) for numbers in zip(*places, strict=True))
    cells = {place: _contents(board, space) for place, space in places.items()}
    for (row, column), space in places.items():
        if space.label != f"r{row}c{column}":
            cells[row, column].insert(0, text(space.label, "dim"))
    widest = max((line.cell_len for cell in cells.values() for line in cell), default=1)
    room = (width - 6) // len(columns) - 3
    if room < min(widest, 6):
        return None
    crowded = widest > room or any(len(cell) > 1 for cell in cells.values())
    grid = Table(box=box.SQUARE, show_lines=crowded, border_style="dim", header_style="dim")
    grid.add_column(style="dim")
    for column in columns:
        grid.add_column(f"c{column}", justify="center", width=min(max(widest, 3), room), overflow="fold")
    for row in rows:
        line = [cells.get((row, column), [Text()]) or [Text(".", "dim")] for column in columns]
        grid.add_row(f"r{row}", *(Text("\n").join(cell) for cell in line))
    return grid


def _hexes(board: Board, places: dict[tuple[int, int], Item], width: int) -> Group | None:
    """Boxes laid like bricks, so that each touches its six neighbours. None if it can't fit."""
    left = min(2 * q + r for q, r in places)
    halves = max(2 * q + r for q, r in places) - left + 2
    cells = {place: [text(space.label, "dim"), *_contents(board, space)] for place, space in places.items()}
    wanted = max(line.cell_len for cell in cells.values() for line in cell) + 3
    half = min(wanted, _WIDEST_HEX, 2 * width // halves) // 2
    if 2 * half < min(wanted - 1, _NARROWEST_HEX):
        return None
    lines = []
    for r in sorted({r for _, r in places}):
        line = Table.grid()
        boxes: list[RenderableType] = []
        filled = 0
        for q in sorted(q for q, row in places if row == r):
            gap = (2 * q + r - left) * half - filled
            if gap:
                line.add_column(width=gap)
                boxes.append("")
            line.add_column(width=2 * half)
            boxes.append(Text("\n", justify="center", overflow="fold").join(cells[q, r]))
            filled += gap + 2 * half
        height = 2 + max(len(one.wrap(Console(), 2 * half - 2)) for one in boxes if isinstance(one, Text))
        line.add_row(*(one and Panel(one, border_style="dim", padding=0, height=height) for one in boxes))
        lines.append(line)
    return Group(*lines)


def _track(board: Board) -> Text:
    spaces = []
    for space in board.kind.items:
        contents = _contents(board, space)
        name = text(space.label, "" if contents else "dim")
        spaces.append(Text.assemble(name, " [", Text(", ").join(contents), "]") if contents else name)
    return Text(" - ", "").join(spaces)


def _listed(board: Board) -> Table:
    """A line for each space that holds something; on a graph, for every space, with its links."""
    linked = board.kind.shape == "graph"
    labels = {space.number: space.label for space in board.kind.items}
    lines = Table.grid(padding=(0, 2))
    for space in board.kind.items:
        if linked or space.number in board.spaces:
            links = ", ".join(labels[number] for number in space.neighbours) if linked else ""
            contents = Text(", ").join(_contents(board, space))
            lines.add_row(text(f"  {space.label}"), contents, text(links and f"next to {links}", "dim"))
    return lines


def in_columns(entries: Sequence[Text], width: int) -> Table:
    """A long list of short entries, read downwards, in as many columns as it needs and as fit."""
    fit = (width + 2) // (max(entry.cell_len for entry in entries) + 2)
    across = max(1, min(fit, -(-len(entries) // _SHORT_LIST)))
    down = -(-len(entries) // across)
    grid = Table.grid(*(Column(overflow="fold") for _ in range(across)), padding=(0, 2))
    for row in range(down):
        grid.add_row(*entries[row::down])
    return grid


def draw_card(ruleset: Ruleset, item: Item, face: Face | None = None) -> Panel:
    """What is printed on a component."""
    copies = sum(other.original == item.original for other in ruleset.kinds[item.kind].items)
    fields = Table.grid(padding=(0, 2))
    for name, words in item.shown.items():
        if words:
            fields.add_row(text(capital(ruleset.words_for(name)), "dim"), text(words))
    kind = f"{item.kind}, {copies} copies" if copies > 1 else item.kind
    title = Text.assemble(text(one_line(item.label), colour_style(colour_of(ruleset, item))), text(f" ({kind})", "dim"))
    lines = dict.fromkeys([item.text, *((face.corner, *face.notes) if face else ())])
    body = Group(*(text(line) for line in lines if line), fields)
    return Panel(body, title=title, title_align="left", border_style="dim", expand=False)


def draw_ending(game: Game, seat: int | None, seats: Sequence[str]) -> Group:
    """The score sheet of a game that is over, and why it came out so."""
    assert game.result is not None
    displayer = Displayer(game, seat)
    return Group(draw_score_sheet(displayer.ruleset, game.result, seats), *map(text, why_it_ended(game, displayer)))


def draw_score_sheet(ruleset: Ruleset, result: Result, seats: Sequence[str]) -> Group:
    sides = [*result.categories.values(), *result.rivals.values()]
    names = dict.fromkeys(name for side in sides for name in side)
    teams = team_row(result)
    heads = [
        Text.assemble((f"Seat {seat}", seat_style(seat)), text(f"\n{seats[seat - 1]}" if seats else "", "dim"))
        for seat in result.scores
    ]
    heads += [text(capital(ruleset.words_for(rival))) for rival in result.rivals]
    totals = [*result.scores.values(), *(sum(points.values()) for points in result.rivals.values())]
    rows = [
        [Text("Score"), *heads],
        *([[Text("Team"), *map(text, [*teams, *[""] * len(result.rivals)])]] if teams else []),
        *([text(capital(ruleset.words_for(name))), *(text(str(one.get(name, ""))) for one in sides)] for name in names),
        [Text(str(cell), "bold") for cell in ("Total", *totals)],
    ]
    return Group(_Sheet(rows), Text(verdict(result), "bold"))


class _Sheet:
    """Rows under a heading. Columns that the screen is too narrow for go in further tables, each with the first one."""

    def __init__(self, rows: list[list[Text]]) -> None:
        self.rows = rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        first, *others = (
            max(console.measure(cell).maximum for cell in column) + _CELL_MARGIN
            for column in zip(*self.rows, strict=True)
        )
        fitting = max((options.max_width - 1 - min(first, options.max_width // 2)) // max(others), 1)
        each = math.ceil(len(others) / math.ceil(len(others) / fitting))
        for start in range(1, 1 + len(others), each):
            (title, *heads), *rows = ([row[0], *row[start : start + each]] for row in self.rows)
            columns = [Column(head, justify="right", no_wrap=True) for head in heads]
            table = Table(Column(title, overflow="fold"), *columns, box=box.SIMPLE_HEAD, border_style="dim")
            for row in rows:
                table.add_row(*row)
            yield table


def _is_marked(figure: Figure, words: str) -> bool:
    """Whether a route's label ends with this value of a field, which need not be printed twice."""
    return not words.isdecimal() and figure.label.endswith(f" ({words})")
