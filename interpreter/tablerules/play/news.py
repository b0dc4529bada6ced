"""Compares two layouts of one seat's table: to mark what has changed, and to show a tile before it is laid.

Both layouts are of the same seat's view, so their difference is no secret from that seat.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from tablerules.play.layout import Layout
from tablerules.play.sketches import Figure
from tablerules.play.table import Area, Board, Section
from tablerules.play.words import Phrase

Where = tuple[object, ...]  # The seat, the name of the area, and the items of the spaces around something.
Test = Callable[[Where], bool]


def mark_changes(before: Layout, after: Layout) -> None:
    """Marks, in `after`, each word, caption and space that was not there before, or that read differently."""
    earlier: Counter[Where] = Counter()

    def note(fact: Where) -> bool:
        earlier[fact] += 1
        return False

    def is_new(fact: Where) -> bool:
        earlier[fact] -= 1
        return earlier[fact] < 0

    for layout, test in ((before, note), (after, is_new)):
        for section in layout.sections:
            _mark_section(section, test)


def _mark_section(section: Section, is_new: Test) -> None:
    section.rows = [(title, _marked(words, (section.seat, title), is_new)) for title, words in section.rows]
    for board in section.boards:
        _mark_board(board, (section.seat,), is_new)
    for area in section.areas:
        _mark_area(area, (section.seat, area.name), is_new)


def _mark_area(area: Area, where: Where, is_new: Test) -> None:
    if area.subject is not None:
        where = (*where, area.subject.text)
    face = area.face
    area.is_changed = is_new((*where, face.title, face.corner, face.notes)) and bool(face.title or face.notes)
    for index, part in enumerate(area.parts):
        if isinstance(part, Area):
            _mark_area(part, where, is_new)
        elif isinstance(part, Board):
            _mark_board(part, where, is_new)
        else:
            area.parts[index] = _marked(part, where, is_new)


def _marked(words: Phrase, where: Where, is_new: Test) -> Phrase:
    return [word._replace(is_changed=is_new((*where, word.text)) and word.role != "gap") for word in words]


def _mark_board(board: Board, where: Where, is_new: Test) -> None:
    where = (*where, board.kind.name, board.title)
    if board.figures:
        board.figures = [
            replace(one, is_changed=is_new((*where, one.points, one.label, _texts(one.contents))) and bool(one.item))
            for one in board.figures
        ]
    else:
        lying = {space.number: _texts(board.spaces.get(space.number, [])) for space in board.kind.items}
        board.changed = {number for number, texts in lying.items() if is_new((*where, number, texts))}


def _texts(phrases: list[Phrase]) -> tuple[str, ...]:
    return tuple(word.text for words in phrases for word in words)


@dataclass
class Preview:
    """What a move would add to the boards. Each key is the seat in whose section a board lies, and the board's kind."""

    tiles: dict[tuple[int, str], list[Figure]] = field(default_factory=dict)
    spaces: dict[tuple[int, str], dict[int, list[Phrase]]] = field(default_factory=dict)


def preview(before: Layout, after: Layout, is_known: Callable[[int], bool]) -> Preview:
    """The tiles that would be laid, if the seat knows them already, and the empty spaces that would be filled."""
    found, old = Preview(), dict(_boards(before))
    for key, board in _boards(after):
        if key not in old:
            continue
        laid = {figure.item.number for figure in old[key].figures if figure.item}
        found.tiles[key] = [
            figure
            for figure in board.figures
            if figure.item and figure.item.number not in laid and is_known(figure.item.whole or figure.item.number)
        ]
        found.spaces[key] = {number: lying for number, lying in board.spaces.items() if number not in old[key].spaces}
    return found


def _boards(layout: Layout) -> Iterator[tuple[tuple[int, str], Board]]:
    for section in layout.sections:
        for board in (*section.boards, *(board for area in section.areas for board in area.boards())):
            yield (section.seat, board.kind.name), board
