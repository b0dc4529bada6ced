"""Draws what stands beside the table: the question and its buttons, the score sheet and the log.

It also draws what floats over the table: the moves for a thing that was clicked, and the screen that is shown while the
computer is passed to the next player.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from markupsafe import Markup

from tablerules.engine.game import Result
from tablerules.engine.inspection import Refusal
from tablerules.language.words import capital
from tablerules.play.table import colour_of, drawing_in
from tablerules.play.verdicts import team_row, verdict
from tablerules.reports.hints import Hint
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position
from tablerules.web.markup import Content, classes, draw_diagnostic, joined, source_link, tag, tint, with_code
from tablerules.web.table.lettering import COORDINATES
from tablerules.web.table.pictures import draw_shape
from tablerules.web.table.pieces import Pieces

_LOG_LINES = 500
_SHORT_LABEL = 14
_SCORE_COLUMNS = 4  # More seats than this go in further tables.
_SO_FAR = re.compile(r" \(so far [^()]*\)$")  # How the question ends in a run of picks from a heap.


class Sidebar:
    def __init__(self, pieces: Pieces, source_name: Callable[[str], str] | None) -> None:
        self.pieces, self.source_name = pieces, source_name
        self.scene, self.clicks, self.lettering = pieces.scene, pieces.clicks, pieces.lettering

    def decision(self) -> Markup:
        scene, view, lettering = self.scene, self.scene.view, self.lettering
        stage = [*scene.layout.stage, *(["Game over"] if view["over"] else [])]
        parts: list[Content] = [
            tag(".stage", " \N{MIDDLE DOT} ".join(stage), data_ticket=scene.ticket, data_game=scene.ruleset.name)
        ]
        parts.append(self._faults("The rules failed, so the last move changed nothing", scene.faults))
        if scene.awaited:
            parts.append(self._hand_over(scene.awaited))
        elif scene.moves:
            parts.append(self._question())
        elif view["over"] and scene.scores:
            parts.append(tag("h2.verdict", lettering.line(verdict(scene.scores))))
            parts += [tag("p.ending", with_code(lettering.plain(line))) for line in scene.ending]
        elif view["player"] and not scene.faults:
            doing = " is to move" if scene.reviewing else " is thinking\N{HORIZONTAL ELLIPSIS}"
            parts.append(tag("h2", lettering.player(view["player"]), doing))
        undrawn = [*scene.layout.faults, *lettering.icons.faults]
        parts.append(self._faults("In thinking ahead, a bot met a fault in the rules. Play goes on", scene.imagined))
        parts.append(self._faults("This part of the display could not be drawn", undrawn))
        return joined([parts, self._score_sheet(scene.scores) if scene.scores else None, self._popup()])

    def _faults(self, title: str, faults: Sequence[Diagnostic]) -> Content:
        if self.source_name is None:
            drawn = [tag(".diagnostic", with_code(found.message)) for found in faults]
        else:
            drawn = [draw_diagnostic(found, self.source_name(found.position.file)) for found in faults]
        return [tag("h3", title), drawn] if faults else None

    def _hand_over(self, seat: int) -> Content:
        question = tag("h2", "Pass the screen to ", self.lettering.player(seat))
        sitting = tag("button.option.reveal", f"I am {self.scene.names[seat]}", data_act=f"sit 0 {self.scene.ticket}")
        return [question, tag(f".hand-over.seat-{seat}", tag("p", "Nobody's secrets are on the screen now."), sitting)]

    # The question

    def _question(self) -> Content:
        """Moves that have no place on the table come first. The others follow, unless only a picture can name them."""
        scene, placed = self.scene, self.clicks.placed
        singles = [number for number, move in enumerate(scene.moves) if len(move.options) == 1]
        buttons = [number for number in singles if scene.moves[number].options[0].key not in placed]
        also = [number for number in singles if number not in buttons and not self._is_nameless(number)]
        laying = any(move.spot for move in scene.moves)
        prompt = scene.view["prompt"] or "Choose"
        if scene.picked or prompt.endswith(" nothing)"):  # The lines above it say the same, for each pick of the move.
            prompt = _SO_FAR.sub("", prompt)
        how = "Click a lit place to see it there." if laying else "Click what is lit on the table."
        refusals = [one for one in scene.refusals if not COORDINATES.search(one.label)]
        usual = [
            self._options(".options", buttons),
            tag(".hint", how) if placed else None,
            self._options(".options.also", also),
        ]
        return [
            self._picks_so_far(),
            tag("h2", self.lettering.player(scene.view["player"]), " ", self.lettering.line(prompt)),
            self._hint(scene.hint) if scene.hint else None,
            usual if not (scene.hint and scene.hint.ranked) else None,
            [tag("h3", "Not available"), self._refusals(refusals)] if refusals else None,
        ]

    def _hint(self, hint: Hint) -> Markup:
        """An option that only begins some moves is a button too, which lists them."""
        numbers: dict[str, list[int]] = {}
        for number, move in enumerate(self.scene.moves):
            numbers.setdefault(move.options[0].key, []).append(number)
        rows = []
        for option, figure in hint.ranked:
            moves = numbers.get(option.key, [])
            act = f"ask {','.join(map(str, moves))} {self.scene.ticket}"
            act = self.clicks.choice(moves[0]) if len(moves) == 1 else act
            rows.append(tag("button.option", tag("b.figure", figure), self._with_shape(option.label), data_act=act))
        caveat = tag(".hint", hint.caveat) if rows else None
        return tag(".advice", tag(".hint", self.lettering.plain(hint.heading)), tag(".options", rows), caveat)

    def _is_nameless(self, number: int) -> bool:
        """Whether the move is about a place that has no name of its own, such as a square or a corner."""
        move = self.scene.moves[number]
        concern = move.concerns[0]
        item = self.scene.ruleset.item(concern.item) if concern.item else None
        is_on_a_rim = item is not None and 0 < len(item.points) <= 2
        return bool(concern.sort or move.spot or is_on_a_rim or COORDINATES.search(move.label))

    def _picks_so_far(self) -> Content:
        """A line for each pick of this move, under the name that the rules give it."""
        lines = []
        for name, picks in groupby(self.scene.picked, lambda pick: pick.pick):
            values = [pick.value for pick in picks]
            drawings = [drawing_in(self.scene.ruleset, value) for value in values]
            words = [value for value, rows in zip(values, drawings, strict=True) if not rows]
            if all(any(value == kind.text for kind in self.scene.ruleset.resources) for value in words):
                words = [f"{count} {value}" for value, count in Counter(words).items()]
            title = capital(self.scene.ruleset.words_for(name)) or "Picked"
            shapes = (draw_shape(rows) for rows in drawings if rows)
            lines.append(tag(".so-far", f"{title}: ", tag("b", self.lettering.line(", ".join(words))), shapes))
        return lines

    def _options(self, name: str, numbers: Sequence[int]) -> Markup | None:
        is_brief = all(len(self.scene.moves[number].label) <= _SHORT_LABEL for number in numbers)
        return tag(classes(name, brief=is_brief), map(self._option, numbers)) if numbers else None

    def _option(self, number: int) -> Markup:
        ruleset, move = self.scene.ruleset, self.scene.moves[number]
        item = ruleset.item(move.concerns[-1].item) if move.concerns[-1].item else None
        text = item.text if item and item.text not in move.label else ""
        return tag(
            "button.option",
            self._with_shape(move.label),
            tag("small", self.lettering.illustrated(text)) if text else None,
            style=tint(colour_of(ruleset, item)) if item else None,
            data_act=self.clicks.choice(number),
        )

    def _with_shape(self, line: str) -> Content:
        """A line that ends in a drawn shape, such as `X./XX`, ends in its picture."""
        rows = drawing_in(self.scene.ruleset, line)
        return [self.lettering.line(line.removesuffix("/".join(rows))), draw_shape(rows) if rows else None]

    def _refusals(self, refused: Iterable[Refusal]) -> Markup:
        labels: dict[tuple[str, Position], list[str]] = {}
        for refusal in refused:
            labels.setdefault((refusal.reason, refusal.position), []).append(self.lettering.plain(refusal.label))
        return joined(
            tag(
                ".refusal",
                tag(".what", "; ".join(alike), title="\n".join(alike)),
                tag(".why", with_code(self.lettering.plain(reason)), " ", self._link(position)),
            )
            for (reason, position), alike in labels.items()
        )

    def _link(self, position: Position) -> Markup | None:
        return source_link(position, self.source_name(position.file)) if self.source_name else None

    def _popup(self) -> Markup | None:
        """The script puts it beside what was clicked."""
        clicks, pointer = self.clicks, self.pieces.pointer
        content: Content
        if clicks.trying and pointer.trying is not None:
            ways = clicks.ways_round()
            turn = f"Turn ({ways.index(pointer.trying) + 1} of {len(ways)})"
            content = tag(
                ".options.brief",
                tag("button.option.turn", turn, data_act=clicks.turning()) if len(ways) > 1 else None,
                tag("button.option.lay", "Lay it here", data_act=clicks.choice(pointer.trying)),
            )
        elif menu := [number for number in pointer.menu if number < len(self.scene.moves)]:
            content = [
                self._options(".options", menu),
                self._refusals_about(self.scene.moves[menu[0]].concerns[-1].item),
            ]
        elif close_up := self.pieces.close_up():
            content = [close_up[1], self._refusals_about(close_up[0].number)]
        else:
            return None
        shut = tag("button.shut", "\N{MULTIPLICATION SIGN}", data_act="shut", aria_label="Close")
        return tag(".popup", content, shut)

    def _refusals_about(self, number: int) -> Markup:
        face = self.clicks.face
        return self._refusals(
            one for one in self.scene.refusals if number and one.subject and face(one.subject) == face(number)
        )

    # Scores and the log

    def _score_sheet(self, result: Result) -> Markup | None:
        words_for = self.scene.ruleset.words_for
        sides = [*result.categories.values(), *result.rivals.values()]
        names = dict.fromkeys(name for side in sides for name in side)
        if not names:
            return None
        titles = [*map(self.lettering.player, result.scores), *(capital(words_for(rival)) for rival in result.rivals)]
        totals = [*result.scores.values(), *(sum(points.values()) for points in result.rivals.values())]
        title = "Score" if self.scene.view["over"] else "So far"
        teams = [*team_row(result), *("" for _ in result.rivals)]
        return joined(
            tag(
                "table.scores",
                tag("tr", tag("th", title), (tag("th", one) for one in titles[part])),
                _row("tr", "Team", teams[part]) if any(teams) else None,
                (_row("tr", capital(words_for(name)), [side.get(name) for side in sides[part]]) for name in names),
                _row("tr.total", "Total", totals[part]),
            )
            for part in (slice(start, start + _SCORE_COLUMNS) for start in range(0, len(sides), _SCORE_COLUMNS))
        )

    def log(self) -> Markup:
        """What has happened since the viewer's last move stands out."""
        log = self.scene.view["log"]
        first = max(len(log) - _LOG_LINES, 0)
        return tag(
            ".lines",
            tag(".faint", f"{first} earlier lines are left out") if first else None,
            (
                tag(classes("", new=index >= self.scene.read), self._with_shape(log[index]))
                for index in range(first, len(log))
            ),
        )


def _row(name: str, title: str, cells: Iterable[Content]) -> Markup:
    return tag(name, (tag("td", cell) for cell in (title, *cells)))
