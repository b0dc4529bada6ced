"""Draws what stands beside the table: the question and its options, the score sheet and the log."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from markupsafe import Markup

from tablerules.engine.game import Result
from tablerules.engine.inspection import Refusal
from tablerules.play.table import colour_of, drawing_in, heading
from tablerules.play.verdicts import team_row, verdict
from tablerules.source.tree import Position
from tablerules.web.markup import Content, draw_diagnostic, joined, source_link, tag, tint, with_code
from tablerules.web.pieces import Pieces, pawn, with_seats
from tablerules.web.screen import Scene
from tablerules.web.sketches import draw_shape

_LOG_LINES = 500
_SHORT_LABEL = 14
_SCORE_COLUMNS = 4  # More seats than this go in further tables.

Shorten = Callable[[str], str]  # Gives a file's name within its ruleset.


def draw_decision(pieces: Pieces, looking_at: int, shorten: Shorten) -> Markup:
    """`looking_at` is a component to show close up; or, below 0, counts to an option whose like come first."""
    scene, view, clicks = pieces.scene, pieces.scene.view, pieces.clicks
    stage = [scene.layout.stage, "Game over" if view["over"] else view["phase"]]
    parts = [tag(".stage", " \N{MIDDLE DOT} ".join(filter(None, stage)))]
    if scene.faults:
        parts.append(tag("h2", "The rules failed, so the last move changed nothing"))
        parts += [draw_diagnostic(found, shorten(found.position.file)) for found in scene.faults]
    if looking_at < 0:
        parts.append(tag(".options.narrowed", (_option(pieces, index) for index in clicks.alike(-looking_at - 1))))
    elif looking_at:
        parts.append(pieces.close_up(scene.ruleset.item(looking_at)))
        parts.append(tag(".options", (_option(pieces, index) for index in clicks.offers.get(looking_at, []))))
        about = [one for one in scene.refusals if one.subject and clicks.face(one.subject) == looking_at]
        parts.append(_refusals(about, shorten))
    if scene.awaited:
        parts.append(tag("h2", "Pass the screen to ", pawn(scene.awaited)))
        parts.append(tag("button.option.reveal", f"I am Seat {scene.awaited}", data_act=f"sit 0 {scene.ticket}"))
    elif scene.options:
        brief = all(len(option.label) <= _SHORT_LABEL for option, _ in scene.options)
        parts.append(tag("h2", pawn(view["player"]), " ", view["prompt"] or "Choose"))
        if scene.picked:
            parts.append(_picks_so_far(scene))
        parts.append(tag(f".options.{'brief' * brief}", (_option(pieces, n) for n in range(len(scene.options)))))
        parts += [tag(".title", "Not available"), _refusals(scene.refusals, shorten)] if scene.refusals else []
    elif view["over"] and scene.scores:
        parts.append(tag("h2.verdict", verdict(scene.scores)))
        parts += [tag("p.ending", with_code(line)) for line in scene.ending]
    elif view["player"] and not scene.faults:
        parts.append(tag("h2", pawn(view["player"]), " is to move" if scene.reviewing else " is thinking\u2026"))
    for found in scene.imagined:
        parts.append(tag(".title", "In thinking ahead, a bot met a fault in the rules. Play goes on"))
        parts.append(draw_diagnostic(found, shorten(found.position.file)))
    for found in scene.layout.faults:
        parts.append(tag(".title", "This part of the display could not be drawn"))
        parts.append(draw_diagnostic(found, shorten(found.position.file)))
    return joined([parts, _score_sheet(scene, scene.scores) if scene.scores else None])


def _picks_so_far(scene: Scene) -> Markup:
    drawings = [drawing_in(scene.ruleset, one.value) for one in scene.picked]
    words = ", ".join(one.value for one, rows in zip(scene.picked, drawings, strict=True) if not rows)
    return tag(".so-far", "Picked so far: ", tag("b", words), (draw_shape(rows) for rows in drawings if rows))


def _option(pieces: Pieces, index: int) -> Markup:
    option, concern = pieces.scene.options[index]
    item = pieces.ruleset.item(concern.item) if concern.item else None
    rows = drawing_in(pieces.ruleset, option.label)
    return tag(
        "button.option",
        [option.label.removesuffix("/".join(rows)), draw_shape(rows)] if rows else option.label,
        tag("small", item.text) if item and item.text and item.text not in option.label else None,
        style=tint(colour_of(pieces.ruleset, item)) if item else None,
        data_act=pieces.clicks.choice(index),
    )


def _refusals(refused: list[Refusal], shorten: Shorten) -> Markup:
    labels: dict[tuple[str, Position], list[str]] = {}
    for refusal in refused:
        labels.setdefault((refusal.reason, refusal.position), []).append(refusal.label)
    return joined(
        tag(
            ".refusal",
            tag(".what", "; ".join(alike), title="\n".join(alike)),
            tag(".why", with_code(reason), " ", source_link(position, shorten(position.file))),
        )
        for (reason, position), alike in labels.items()
    )


def _score_sheet(scene: Scene, result: Result) -> Markup | None:
    sides = [*result.categories.values(), *result.rivals.values()]
    names = dict.fromkeys(name for side in sides for name in side)
    teams = team_row(result)
    if not names:
        return None
    titles = [*map(pawn, result.scores), *(heading(scene.ruleset.words_for(rival)) for rival in result.rivals)]
    totals = [*result.scores.values(), *(sum(points.values()) for points in result.rivals.values())]
    title, teams = "Score" if scene.view["over"] else "So far", teams and [*teams, *[""] * len(result.rivals)]
    return joined(
        tag(
            "table.scores",
            tag("tr", tag("th", title), (tag("th", one) for one in titles[part])),
            _row("tr", "Team", teams[part]) if teams else None,
            (
                _row("tr", heading(scene.ruleset.words_for(name)), [side.get(name) for side in sides[part]])
                for name in names
            ),
            _row("tr.total", "Total", totals[part]),
        )
        for part in (slice(start, start + _SCORE_COLUMNS) for start in range(0, len(sides), _SCORE_COLUMNS))
    )


def _row(name: str, title: str, cells: Iterable[Content]) -> Markup:
    return tag(name, (tag("td", cell) for cell in (title, *cells)))


def draw_log(scene: Scene) -> Markup:
    """What has happened since the viewer's last move stands out."""
    log = scene.view["log"]
    first = max(len(log) - _LOG_LINES, 0)
    return tag(
        ".lines",
        tag(".faint", f"{first} earlier lines: step back with Review") if first else None,
        (tag(".new" if index >= scene.read else "", with_seats(log[index])) for index in range(first, len(log))),
    )
