"""Lowers the questions about a network. The rule that links its places is written into the search's loop.

Links are all listed first. Steps are worked out only where the search comes, so a small region costs little.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tablerules.compiler.lowering import values
from tablerules.compiler.lowering.writer import Writer
from tablerules.kernel import networks
from tablerules.language import build, ir
from tablerules.language.limits import MAX_LINKS
from tablerules.language.operations import Operation

_NO_LIMIT = str(1 << 40)


class _Search:
    """The code of one question. Its other operands come first, since they may ask about the same network."""

    def __init__(self, w: Writer, op: ir.Op) -> None:
        self.w = w
        self.operands = [values.atom(w, arg) for arg in op.args[:-1]]
        self.network = network = _opened(w, op.args[-1])
        self.rule_line = w.rule_line(op.position)
        places, ends = w.ruleset.values(network.leads.type.element), network.leads.type.bound
        arcs = min(network.source.type.bound * ends * (2 if network.step else max(ends - 1, 0)), 2 * MAX_LINKS)
        if network.step and self.operands:
            arcs = 0
        words = networks.NET_REACHED + 1 + len(places) * (1 + networks.SPOT_WORDS) + arcs * networks.ARC_WORDS
        self.net = w.layout.scratch(words, op.position)
        w.emit(f"open_network({self.net}, {places.start}, {len(places)}, {arcs}, {self.rule_line})")
        if network.step is None:
            with values.each(w, network.source) as link:
                w.locals[network.local] = link
                w.emit(f"add_link({self.net}, {values.atom(w, network.leads)}, {self.length()}, {self.rule_line})")
        self.is_place = values.membership(w, network.source) if network.step else lambda place: "1"

    def length(self) -> str:
        length = self.network.length
        if (fixed := build.scalar(length)) is not None:
            return str(fixed)
        return self.w.variable(f"valid_length({values.value(self.w, length)}, {self.w.rule_line(length.position)})")

    @contextmanager
    def steps_from(self, place: str) -> Iterator[str]:
        """Writes a loop around the block, and gives each place that is one step on."""
        w, network = self.w, self.network
        assert network.step is not None
        w.locals[network.local] = place
        with values.each(w, network.leads) as other, w.only_if(self.is_place(other)):
            w.locals.update({network.local: place, network.step: other})
            yield other

    def complete(self, both_ways: bool) -> None:
        """Tells the kernel the whole network."""
        w, net = self.w, self.net
        if self.network.step is not None:
            with values.each(w, self.network.source) as place:
                w.emit(f"M[spot_of({net}, {place}) + SPOT_ROLE] = THROUGH_PLACE")
                with self.steps_from(place) as other:
                    w.emit(f"add_step({net}, {place}, {other}, {self.length()}, {self.rule_line})")
                    if both_ways:
                        w.emit(f"add_step({net}, {other}, {place}, 0, {self.rule_line})")
        if build.block(self.network.stops) != ():
            with values.each(w, self.network.stops) as place:
                w.emit(f"stop_at_place({net}, {place})")

    def start(self, starts: str, only_places: bool) -> str:
        """Gives the number of places to start from."""
        w, index = self.w, self.w.assembly.fresh("v")
        with w.nested(f"for {index} in range(1, M[{starts}] + 1):"):
            place = w.variable(f"M[{starts} + {index}]")
            with w.only_if(self.is_place(place) if only_places else "1"):
                w.emit(f"reach_place({self.net}, {place}, 0, 0, {self.rule_line})")
        return w.variable(f"M[{self.net} + NET_REACHED]")

    def spread(self, started: str, goals: str = "", limit: str = _NO_LIMIT) -> str:
        """Goes on from the nearest place each time. Gives the distance of the first goal that it meets, or none."""
        w, net = self.w, self.net
        is_stop = values.membership(w, self.network.stops)
        result, done = w.variable("NONE"), w.variable("0")
        with w.nested(f"while {done} < M[{net} + NET_REACHED]:"):
            w.emit(f"{done} += 1")
            w.emit(f"spend({f'4 + M[{goals}]' if goals else 4}, {self.rule_line})")
            place = w.variable(f"M[{net} + NET_REACHED + {done}]")
            far = w.variable(f"M[spot_of({net}, {place}) + SPOT_DISTANCE]")
            if goals:
                with w.nested(f"if position_of({goals}, {place}) != NONE:"):
                    w.emit(f"{result} = {far}")
                    w.emit("break")
            with w.nested(f"if {done} <= {started} or not {is_stop(place)}:"):
                if self.network.step is None:
                    w.emit(f"follow_arcs({net}, {place}, {limit}, {self.rule_line})")
                else:
                    with self.steps_from(place) as other:
                        w.emit(f"reach_place({net}, {other}, {far} + {self.length()}, {limit}, {self.rule_line})")
        return result


def _opened(w: Writer, expr: ir.Expr) -> ir.Network:
    """The network behind the definitions that name it, with their parameters bound."""
    while not isinstance(expr := values.unwrapped(w, expr), ir.Network):
        assert isinstance(expr, ir.Apply)
        expr = values.in_place(w, expr)
    return expr


@contextmanager
def _searching(w: Writer, op: ir.Op) -> Iterator[_Search]:
    outer = dict(w.locals)
    yield _Search(w, op)
    w.locals.update(outer)


def way_to_goal(w: Writer, op: ir.Op) -> str:
    is_test = op.operation is Operation.JOINED
    with _searching(w, op) as search:
        starts, goals = search.operands
        distance = search.spread(search.start(starts, only_places=is_test), goals)
    return f"({distance} != NONE)" if is_test else distance


def places_reached(w: Writer, op: ir.Op) -> str:
    to, is_region = w.buffer(op.type, op.position), op.operation is Operation.REGION
    with _searching(w, op) as search:
        started = search.start(search.operands[-1], only_places=is_region)
        search.spread(started, limit=_NO_LIMIT if is_region else search.operands[0])
        w.emit(f"list_reached({to}, {search.net}, {0 if is_region else started})")
    return to


def region_sizes(w: Writer, op: ir.Op) -> str:
    to = w.buffer(op.type, op.position)
    with _searching(w, op) as search:
        search.complete(both_ways=True)
        w.emit(f"network_groups({to}, {search.net}, {search.rule_line})")
    return to


def longest_trail(w: Writer, op: ir.Op) -> str:
    with _searching(w, op) as search:
        search.complete(both_ways=False)
        return w.variable(f"longest_trail({search.net}, {search.rule_line})")
