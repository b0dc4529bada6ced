"""Works out in how many of a comparison's games the changed rules can have come into play."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablerules.lab.studies.rule_changes import Change
    from tablerules.lab.studies.study import Side


def reach_of_changes(base: Side, side: Side) -> float | None:
    """An upper bound on the share of games, or None if the uses of some change can't be counted."""
    shares = [_reach_of(change, base, side) for change in side.changes]
    return None if not shares or None in shares else sum(filter(None, shares))


def _reach_of(change: Change, base: Side, side: Side) -> float | None:
    """A card or action that is taken in the base game has been tested, even if the change puts players off it."""
    if change.basis == "unused":
        return 0.0
    counts = (base if change.removed else side).firings(change)
    before, now = ([one.choosing(option) for option in change.options] for one in (base, side))
    dropped = max((old - new for (_, old), (_, new) in zip(before, now, strict=True)), default=0.0)
    shares = before if change.removed else now
    # The rules that read a card's figure run for every card, so only its takings tell whether the figure counted.
    is_a_figure = change.basis not in ("own", "around") and shares and None not in change.homes
    if is_a_figure and (all(offered for offered, _ in shares) or counts.keys() == {"offered", "taken"}):
        return max(sum(taken for _, taken in shares), dropped)
    return max(counts["fired"][1], dropped) if "fired" in counts else None
