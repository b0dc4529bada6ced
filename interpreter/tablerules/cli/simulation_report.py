"""The report of a simulation, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tablerules.cli.common import counted
from tablerules.cli.games import command_line, stand_in_lines, title
from tablerules.lab.annotations import as_json
from tablerules.lab.batches import Plan, Workers
from tablerules.lab.tally import Tally


@dataclass(frozen=True)
class Simulation:
    workers: Workers
    plan: Plan
    tally: Tally
    seconds: float
    arguments: Sequence[object]  # Those that decide which games are played.

    @property
    def partial(self) -> bool:
        return self.tally.games < self.plan.games

    def command_to_save(self, number: int) -> str:
        return command_line(*self.arguments, "--only", number, "--record", f"game-{number}.jsonl")


def json_report(simulation: Simulation) -> dict[str, Any]:
    rules, plan, tally = simulation.workers.rules, simulation.plan, simulation.tally
    return {
        "ruleset": rules.name,
        "variants": list(rules.variants),
        "settings": rules.settings,
        "stand_in": list(rules.stand_in),
        "players": plan.players,
        "bots": list(plan.bots),
        "seed": plan.seed,
        "engine": simulation.workers.engine,
        "jobs": simulation.workers.jobs,
        "requested": plan.games,
        "partial": simulation.partial,
        **tally.to_json(),
        "seconds": round(simulation.seconds, 6),
        "failures": [
            as_json(failure.diagnostic)
            | {"games": failure.games, "game": failure.shortest.number, "seed": failure.shortest.seed}
            for failure in tally.failures
        ],
    }


def text_report(simulation: Simulation) -> str:
    workers, plan, tally = simulation.workers, simulation.plan, simulation.tally
    which = f"game {plan.first}" if plan.games == 1 else counted(tally.games, "game")
    lines = [f"{title(workers.rules)}: {which}, {counted(plan.players, 'player')}, seed {plan.seed}"]
    if plan.origin is not None:
        lines.append(f"Each starts after move {len(plan.origin.record.moves)} of the record, with fresh luck.")
    if simulation.partial:
        lines.append(f"Partial: stopped after {tally.games:,} of {counted(plan.games, 'game')}.")
    lines += stand_in_lines(workers.rules.stand_in)
    if tally.finished:
        lines += ["", *_columns(_seat_rows(plan, tally))]
    lines += ["", f"{tally.finished:,} finished, {tally.capped:,} capped, {counted(tally.errors, 'error')}."]
    if tally.finished:
        ends = f"{tally.ties:,} tied and {tally.no_winner:,} had no winner"
        lines.append(f"Of those finished, {ends}.")
    if tally.mean_rounds:
        lines.append(f"They took {tally.mean_rounds:.1f} rounds on average.")
    if tally.first_capped is not None:
        lines.append("Capped games are left out of the shares and means. To save one:")
        lines.append(f"  {simulation.command_to_save(tally.first_capped.number)}")
    speed = f"{simulation.seconds:.2f} s ({workers.engine}, {counted(workers.jobs, 'job')})"
    lines += [f"{counted(tally.decisions, 'decision')} in {speed}.", f"Digest {tally.digest}"]
    return "\n".join(lines)


def _seat_rows(plan: Plan, tally: Tally) -> list[list[str]]:
    rows = [
        ["", *(f"Seat {seat}" for seat in tally.seats)],
        ["Bot", *plan.bots],
        ["Wins", *(f"{share:.1%}" for share in tally.win_share)],
        ["Mean score", *(f"{mean:.2f}" for mean in tally.mean_score)],
    ]
    if len(categories := tally.mean_categories) > 1:
        rows += [[f"  {name.replace('_', ' ')}", *(f"{m:.2f}" for m in means)] for name, means in categories.items()]
    return rows


def _columns(rows: list[list[str]]) -> list[str]:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [row[0].ljust(first) + "".join(cell.rjust(max(others) + 3) for cell in row[1:]) for row in rows]


def failure_diagnostics(simulation: Simulation) -> Iterator[str]:
    """Each fault at its rule's line, with the way to see a game that it stopped."""
    for failure in simulation.tally.failures:
        from tablerules.source.render import render

        game = failure.shortest
        yield (
            f"\n{render(failure.diagnostic)}\n"
            f"It stopped {counted(failure.games, 'game')}. The shortest is game {game.number}, after "
            f"{counted(game.decisions, 'decision')} with seed {game.seed}. To replay it:\n"
            f"  {simulation.command_to_save(game.number)}\n"
            f"  {command_line('replay', f'game-{game.number}.jsonl')}"
        )
