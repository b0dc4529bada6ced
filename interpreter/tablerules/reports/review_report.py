"""The report of `tablerules review`, and the same as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tablerules.engine.rules import written
from tablerules.lab.review.choices import Choices, Decision
from tablerules.lab.review.versions import RecordedGame, Records, Version
from tablerules.lab.studies.statistics import FEWEST_SEEDS, Estimate
from tablerules.language.words import counted
from tablerules.reports import words
from tablerules.reports.json_data import estimate_data
from tablerules.reports.model import (
    BRIEF,
    DETAILS,
    PAGE,
    Block,
    Bullets,
    Column,
    Remark,
    Report,
    Row,
    Section,
    Table,
    Text,
)

_MOST_BRIEF = 5  # Habits and turning points.
_CHIEF = ("rounds", "decisions", "winning_score", "margin", "won")

Judged = Sequence[Choices | None]
"""For each version, in order. It is None where the learner was not asked."""


def review_report(records: Records, judged: Judged) -> Report:
    versions = records.versions
    names = _names(versions)
    sections = [_versions(versions, names), *_measures(versions, names)]
    for version, name, choices in zip(versions, names, judged, strict=True):
        suffix = f": {name}" if len(versions) > 1 else ""
        if choices is not None:
            sections += [_choices(choices, suffix), _turning_points(choices, suffix)]
        sections.append(Section(f"Notes{suffix}", [Bullets([note for game in version.games for note in _notes(game)])]))
    titles = dict.fromkeys(version.games[0].record.setup.game or "Untitled" for version in versions)
    method = [Text("A range is 95% sure, and treats each game as one observation.", DETAILS)]
    if any(judged):
        method.append(Text("The learner's figures are estimates. Where it plays a game badly, it judges badly too."))
    method.append(Text("`tablerules replay FILE --to MOVE` shows the table after any move."))
    answer = list(_answer(versions, names, judged))
    return Report(", ".join(titles), "people's games", answer, list(_cautions(records, names)), sections, method)


def _names(versions: Sequence[Version]) -> list[str]:
    """Versions are numbered in the order in which they were first played."""
    digests = list(dict.fromkeys(version.digest for version in versions))
    has_sizes = len({version.players for version in versions}) > 1
    names = []
    for version in versions:
        name = f"Version {digests.index(version.digest) + 1}"
        names.append(f"{name} for {version.players}" if has_sizes else name)
    return names


def _answer(versions: Sequence[Version], names: Sequence[str], judged: Judged) -> Iterator[str]:
    games = [game for version in versions for game in version.games]
    ended, notes = sum(len(version.ended) for version in versions), sum(len(game.record.notes) for game in games)
    rules = counted(len({version.digest for version in versions}), "version")
    played = f"People played {counted(len(games), 'game')} by {rules} of the rules"
    yield f"{played}, finished {ended:,} and left {counted(notes, 'note')}."
    for name, choices in zip(names, judged, strict=True):
        if choices is None:
            continue
        opening = f"{name}: of" if len(versions) > 1 else "Of"
        share = words.figure(choices.agreement.measure, choices.agreement.value)
        yield f"{opening} their {counted(choices.decisions, 'choice')}, {share} were as good as the learner's."
        for verdict, how in (("higher", "more"), ("lower", "less")):
            if clear := [one.measure.label for one in choices.habits if one.verdict == verdict]:
                yield f"They take these clearly {how} often than it would: {words.some(clear)}."


def _cautions(records: Records, names: Sequence[str]) -> Iterator[str | Remark]:
    for version, name in zip(records.versions, names, strict=True):
        if version.measured and not version.has_own_rules:
            yield (
                f"The rules have changed since {name} was played. Its games were measured by today's rules, which give "
                "the same moves and results, and the learner was not asked about them."
            )
        if 0 < len(version.measured) < FEWEST_SEEDS:
            yield f"{name} has only {counted(len(version.measured), 'finished game')}, so its figures say little."
    for path, fault in records.not_replayed:
        yield Remark(f"{path} can't be replayed, so only its result and notes count: {fault.message}.", fault.position)
    for fault in records.unreadable:
        yield Remark(f"A file was left out: {fault.message}.", fault.position)
    for paths, why in (
        (records.repeated, "they repeat another record"),
        (records.without_people, "no person made a move"),
    ):
        if paths:
            yield f"Left out, since {why}: {words.some([str(path) for path in paths])}."
    games = [game for version in records.versions for game in version.games]
    if peeked := [str(game.path) for game in games if any(undo.peeked for undo in game.record.undos)]:
        yield f"A draw, roll or reveal was taken back in {words.some(peeked)}."
    rules = [version.rules for version in records.versions if version.rules is not None]
    for note in dict.fromkeys(note for each in rules for note in each.stand_in):
        yield f"Stand-in data: {note}"


def _house_rules(version: Version, first: Version) -> str:
    """Its variants, and its settings where they were given or differ from the first version's."""
    setup, other = version.games[0].record.setup, first.games[0].record.setup
    differing = {name: value for name, value in setup.values.items() if other.values.get(name, value) != value}
    settings = {**setup.settings, **differing}
    typed = (f"{name}={written(value)}" for name, value in settings.items())
    return ", ".join([*(variant.stem for variant in setup.variants), *typed])


def _wins(version: Version) -> Counter[int]:
    ends = (game.record.end for game in version.ended)
    return Counter(seat for end in ends if end is not None and not end.capped for seat in end.winners)


def _versions(versions: Sequence[Version], names: Sequence[str]) -> Section:
    columns = [Column("", False), Column("Rules", False), Column("Games"), Column("Finished"), Column("With bots")]
    rows = []
    for version, name in zip(versions, names, strict=True):
        with_bots = sum(len(game.people) < version.players for game in version.games)
        rules = " ".join(filter(None, [version.digest[:6], _house_rules(version, versions[0])]))
        wins = " / ".join(str(_wins(version)[seat]) for seat in range(1, version.players + 1))
        rows.append(Row([name, rules, *map(str, (len(version.games), len(version.ended), with_bots)), wins]))
    return Section("", [Table([*columns, Column("Wins by seat")], rows)])


def _with_range(one: Estimate | None) -> str:
    if one is None or one.value is None:
        return "-"
    figure, reach = words.figure(one.measure, one.value), words.estimate_range(one)
    return f"{figure} ({reach})" if reach else figure


def _measures(versions: Sequence[Version], names: Sequence[str]) -> Iterator[Section]:
    measured = [(name, version) for name, version in zip(names, versions, strict=True) if version.estimates]
    by_name = [{one.measure.name: one for one in version.estimates} for _, version in measured]
    measures = {name: one.measure for estimates in by_name for name, one in estimates.items()}
    columns = [Column("", is_figure=False), *(Column(name) for name, _ in measured)]
    rows: dict[str, list[Row]] = {"headline": [], "detail": [], "usage": []}
    for name, measure in measures.items():
        found = [estimates.get(name) for estimates in by_name]
        if any(one is not None and (one.value or (measure.topic and one.seeds)) for one in found):
            depth = BRIEF if measure.topic or name in _CHIEF else DETAILS
            rows[measure.tier].append(Row([measure.label, *map(_with_range, found)], depth))
    yield Section("Measures, with 95% ranges", [Table(columns, rows["headline"])])
    yield Section("Scores and groups", [Table(columns, rows["detail"])], DETAILS)
    usage = [Row(row.cells) for row in rows["usage"]]
    yield Section("Actions and components, a game", [Table(columns, usage, folded="The figures")], PAGE)


def _choices(choices: Choices, suffix: str) -> Section:
    overall = [f"{one.measure.label}: {_with_range(one)}" for one in (choices.agreement, choices.cost)]
    titles = ("People", "Learner", "Difference", "95% range of it")
    columns = [Column("Taken when on offer", is_figure=False), *map(Column, titles), Column("", is_figure=False)]
    rows = [
        Row(
            [
                one.measure.label,
                words.figure(one.measure, one.variant),
                words.figure(one.measure, one.base),
                words.amount(one.measure, one.difference or 0),
                words.difference_range(one),
                "clear" if one.is_clear else "may be chance",
            ],
            BRIEF if place < _MOST_BRIEF else PAGE if place >= 4 * _MOST_BRIEF else DETAILS,
        )
        for place, one in enumerate(choices.habits)
    ]
    closeness = Text(f"An option within {_cost_words(choices, choices.as_good)} of the best counts as good.", DETAILS)
    return Section(f"People and the learner{suffix}", [Bullets(overall), Table(columns, rows), closeness])


def _place(game: RecordedGame, move: int) -> str:
    if not move:
        return f"{game.path}, before the first move"
    stage = game.stage_of(move)
    return f"{game.path}, move {move} ({stage})" if stage else f"{game.path}, move {move}"


def _cost_words(choices: Choices, cost: float) -> str:
    return f"{cost:,.2f} points" if choices.for_points else f"{cost * 100:.0f} percentage points"


def _turning_words(one: Decision, for_points: bool) -> str:
    who = f"Seat {one.seat}" if one.seat in one.game.people else f"The bot in seat {one.seat}"
    chose = f"{_place(one.game, one.move)}: {who} chose “{one.label}”"
    if for_points:
        return f"{chose}. “{one.best_label}” was worth {one.cost:,.2f} points more."
    left = f"which left a {one.value:.0%} chance of winning"
    return f"{chose}, {left}. “{one.best_label}” would have left {one.best_value:.0%}."


def _turning_points(choices: Choices, suffix: str) -> Section:
    found = [_turning_words(one, choices.for_points) for one in choices.turning_points]
    blocks: list[Block] = [Bullets(found[:_MOST_BRIEF]), Bullets(found[_MOST_BRIEF:], DETAILS)]
    if not found:
        blocks = [Text(f"No single move that mattered cost as much as {_cost_words(choices, choices.turning)}.")]
    return Section(f"Where games turned{suffix}", blocks)


def _notes(game: RecordedGame) -> Iterator[str]:
    for note in sorted(game.record.notes, key=lambda note: note.on):
        move = game.record.moves[note.on - 1] if note.on else None
        about = f", on seat {move.seat}'s “{move.label}”" if move else ""
        yield f"{_place(game, note.on)}{about}. Seat {note.seat} wrote: {note.text}"


def review_data(records: Records, judged: Judged) -> dict[str, Any]:
    def left_out(paths: Sequence[Path], reason: str) -> list[dict[str, str]]:
        return [{"record": str(path), "reason": reason} for path in paths]

    return {
        "versions": [_version_data(*pair) for pair in zip(records.versions, judged, strict=True)],
        "not_replayed": [{"record": str(path), "reason": fault.message} for path, fault in records.not_replayed],
        "left_out": [
            *({"record": fault.position.file, "reason": fault.message} for fault in records.unreadable),
            *left_out(records.repeated, "it repeats another record"),
            *left_out(records.without_people, "no person made a move"),
        ],
    }


def _version_data(version: Version, choices: Choices | None) -> dict[str, Any]:
    return {
        "digest": version.digest,
        "players": version.players,
        "has_own_rules": version.has_own_rules,
        "stand_in": list(version.rules.stand_in) if version.rules else [],
        "records": [str(game.path) for game in version.games],
        "finished": len(version.ended),
        "wins": [_wins(version)[seat] for seat in range(1, version.players + 1)],
        "measures": {one.measure.name: estimate_data(one) for one in version.estimates},
        "choices": choices and _choices_data(choices),
        "notes": [
            {"record": str(game.path), "move": note.on, "seat": note.seat, "text": note.text}
            for game in version.games
            for note in game.record.notes
        ],
    }


def _choices_data(choices: Choices) -> dict[str, Any]:
    return {
        "decisions": choices.decisions,
        "values_are": "points" if choices.for_points else "chances",
        "agreement": estimate_data(choices.agreement),
        "cost": estimate_data(choices.cost),
        "habits": {
            one.measure.name: {
                "people": one.variant,
                "learner": one.base,
                "low": one.low,
                "high": one.high,
                "verdict": one.verdict,
            }
            for one in choices.habits
        },
        "turning_points": [
            {
                "record": str(one.game.path),
                "move": one.move,
                "seat": one.seat,
                "chosen": one.label,
                "value": one.value,
                "best": one.best_label,
                "best_value": one.best_value,
            }
            for one in choices.turning_points
        ],
    }
