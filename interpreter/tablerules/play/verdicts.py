"""Who has won, in words."""

from __future__ import annotations

from tablerules.engine.game import Result
from tablerules.engine.journal import listing
from tablerules.language.words import capital


def verdict(result: Result) -> str:
    *others, last = result.winners or (0,)
    if result.capped:
        return "The game reached its cap before its end, and is scored as it stands."
    if result.teams and last:
        return _team_verdict(result)
    if is_cooperative(result):
        return "Everyone loses together."
    if others:
        return f"Seats {', '.join(map(str, others))} and {last} tie."
    return f"Seat {last} wins." if last else "Nobody wins."


def is_cooperative(result: Result) -> bool:
    return len(result.teams) == len(result.scores) > 1 and len(set(result.teams.values())) == 1


def _team_verdict(result: Result) -> str:
    if is_cooperative(result):
        return "Everyone wins together."
    sides: dict[str | int, list[str]] = {}
    for seat in result.winners:
        sides.setdefault(result.teams.get(seat, seat), []).append(str(seat))
    named = [
        f"seat {team}" if isinstance(team, int) else f"team {team} ({_seats(seats)})" for team, seats in sides.items()
    ]
    return capital(f"{listing(named)} {'tie' if len(named) > 1 else 'wins'}.")


def _seats(numbers: list[str]) -> str:
    return f"{'seats' if len(numbers) > 1 else 'seat'} {listing(numbers)}"


def team_row(result: Result) -> list[str]:
    """Each seat's team, for the score sheet; empty where that would say nothing."""
    return [result.teams.get(seat, "") for seat in result.scores] if result.teams and not is_cooperative(result) else []
