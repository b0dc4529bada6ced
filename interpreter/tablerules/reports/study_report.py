"""Lays out a simulation, a comparison or a sweep as a report. study_sections.py makes its tables and charts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablerules.engine.rules import house_rules
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.lab.studies.study import Study
from tablerules.reports import words
from tablerules.reports.model import DETAILS, PAGE, Block, Bullets, Code, Remark, Report, Section, Text
from tablerules.reports.rule_warnings import warnings_of
from tablerules.reports.study_sections import StudySections
from tablerules.reports.trust import trust_words
from tablerules.source.shell import shell_line

_HOW_SURE = (
    "If the rules made no difference, luck would give some verdict of higher or lower in at most 1 run in 20. "
    "Unclear does not mean unchanged: the range says what is still possible."
)


def study_report(
    study: Study, setting: str = "", checked: Sequence[CheckedLimit] = (), command: Sequence[object] = ()
) -> Report:
    """`setting` names that of a sweep. `command` has the arguments that play the same games again, if any do."""
    layout = StudySections(study, setting)
    summaries = (words.summary(study, n, found, not layout.is_pair) for n, found in enumerate(layout.against, 1))
    answer = list(dict.fromkeys(sentence for summary in summaries for sentence in summary))
    sections = [*layout.sections(), Section("Capped games", [*_capped(study, command)])]
    sections.append(Section("Limits", [Bullets([one.words for one in checked])]))
    return Report(study.sides[0].rules.name, _subject(layout), answer, [*_cautions(study)], sections, [*_notes(study)])


def command_to_save(command: Sequence[object], number: int) -> str:
    return shell_line(["tablerules", *command, "--only", number, "--record", f"game-{number}.jsonl"])


def _subject(layout: StudySections) -> str:
    side = layout.study.sides[0]
    if layout.setting:
        return f"{layout.setting} at {', '.join(layout.titles)}"
    if layout.is_pair:
        return " against ".join(reversed(layout.names))
    game = f"game {side.number_in_study(side.plan.first)}" if side.plan.games == 1 else ""
    return ", ".join(filter(None, [house_rules(side.rules), game]))


def _cautions(study: Study) -> Iterator[str | Remark]:
    yield from words.cautions(study)
    if found := warnings_of(side.rules for side in study.sides):
        count = "a warning" if len(found) == 1 else f"{len(found)} warnings, the first of them"
        yield Remark(f"Validating the rules gives {count}: {found[0].message}.", found[0].position)
    for side in study.sides:
        for failure in side.tally.failures:
            fault, number = failure.diagnostic, side.number_in_study(failure.shortest.number)
            stopped = f"{words.games_words(failure.games)} with {side.name}, such as game {number}"
            yield Remark(f"A fault stopped {stopped}: {fault.message}.", fault.position)
    yield from words.warnings(study)


def _capped(study: Study, command: Sequence[object]) -> Iterator[Block]:
    for side in study.sides:
        if side.tally.first_capped is not None:
            number, games = side.number_in_study(side.tally.first_capped.number), words.games_words(side.tally.capped)
            yield Text(f"With {side.name}, {games} hit the cap, such as game {number}. The figures leave them out.")
            if command:
                yield Code(command_to_save(command, number))


def _notes(study: Study) -> Iterator[Block]:
    yield Text(words.run_words(study))
    yield Text(trust_words(study), DETAILS)
    if len(study.sides) > 1:
        yield Text(_HOW_SURE)
    yield Bullets([f"Stand-in data: {note}" for note in study.stand_in])
    yield Text("These are games between bots. People may find plays that the bots miss.", PAGE)
    yield Text(f"Digest of all games: {study.digest}", DETAILS)
