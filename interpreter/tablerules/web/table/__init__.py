"""Draws one seat's table as HTML, and makes sense of clicks on it.

`draw_table` turns a `Scene` into the four panes of `SKELETON`. Everything that can be clicked has a `data-act`. The
script sends that text back as an `act` event, and `Pointer.click` carries it out. Nothing here knows how the HTML
reaches the browser, so any server can show a table.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from tablerules.web.markup import tag
from tablerules.web.screen import Scene
from tablerules.web.table.lettering import Lettering
from tablerules.web.table.pieces import Pieces
from tablerules.web.table.pointer import Pointer
from tablerules.web.table.sidebar import Sidebar
from tablerules.web.table.tabletop import draw_tabletop

__all__ = ["SCRIPT", "SKELETON", "STYLE", "Panes", "Pointer", "draw_table"]

_FOLDER = Path(__file__).parent
STYLE = "".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob("*.css")))
SCRIPT = "".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob("*.js")))
SKELETON = tag(".playing", tag(".felt"), tag(".seats"), tag(".side", tag(".decision"), tag(".log")))


class Panes(NamedTuple):
    """Each goes in the element of `SKELETON` that has its name as a class."""

    felt: Markup
    seats: Markup
    decision: Markup
    log: Markup


def draw_table(
    scene: Scene,
    pointer: Pointer | None = None,
    *,
    picture_address: Callable[[Path], str | None] = lambda path: None,
    source_name: Callable[[str], str] | None = None,
) -> Panes:
    """`picture_address` says where the server offers a picture. With `source_name`, which gives a file's name within
    its ruleset, each refusal links to its rule.
    """
    pieces = Pieces(scene, (pointer or Pointer()).on(scene.ticket), Lettering(scene, picture_address))
    felt, seats = draw_tabletop(pieces)
    sidebar = Sidebar(pieces, source_name)  # It comes last, since it must know which moves have a place on the table.
    return Panes(felt, seats, sidebar.decision(), sidebar.log())
