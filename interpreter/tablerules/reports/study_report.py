"""Lays out a simulation, a comparison or a sweep as a report. study_sections.py makes its tables and charts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablerules.engine.rules import Rules, house_rules, program_of
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.lab.studies.study import Study
from tablerules.reports import comparison_words, simulation_words, words
from tablerules.reports.model import BRIEF, DETAILS, PAGE, Block, Bullets, Code, Remark, Report, Section, Text
from tablerules.reports.preferences import unapplied_preferences
from tablerules.reports.rule_warnings import warnings_of
from tablerules.reports.study_sections import StudySections
from tablerules.reports.trust import trust_words
from tablerules.reports.usage_sections import usage_sections
from tablerules.reports.why_section import why_section
from tablerules.source import diagnostics
from tablerules.source.nodes import child, text_of
from tablerules.source.yaml_reader import read_yaml

_MOST_BRIEF_CHANGES, _MOST_CHANGES = 4, 10
HOW_SURE = (
    "A verdict of higher or lower is clear: luck alone would give one in at most 1 run in 20. "
    "Unclear does not mean unchanged, since the true change may lie anywhere in its range."
)


def study_report(
    study: Study, setting: str = "", checked: Sequence[CheckedLimit] = (), command: Sequence[object] = ()
) -> Report:
    """`setting` names that of a sweep. `command` has the arguments that play the same games again, if any do."""
    layout = StudySections(study, setting)
    sections = []
    if any(side.tally.finished for side in study.sides):
        remarks = [
            remark
            for index, differences in enumerate(layout.against, 1)
            for remark in comparison_words.remarks(study, index, differences)
        ]
        sections.append(layout.headlines(remarks if layout.is_pair else ()))
        if layout.is_pair:
            sections.append(why_section(study, layout.against[0], command))
        sections += [_changes(study, BRIEF if layout.is_pair else DETAILS), *layout.lesser_sections()]
        sections += usage_sections(layout)
    ends = [f"With {side.name}: {words.ends_words(side)}." for side in study.sides]
    sections.append(Section("How the games ended", [Bullets(ends)], DETAILS))
    sections.append(Section("Capped games", [*_capped(study, command)]))
    sections.append(Section("Limits", [Bullets([one.words for one in checked])]))
    name, answer = study.sides[0].rules.name, study_answer(study, setting)
    return Report(name, _subject(layout), answer, [*_cautions(study)], sections, [*_notes(study)])


def study_answer(study: Study, setting: str = "") -> list[str]:
    """The sentences that open the report. Of a sweep's values, they tell of the last one that clearly matters."""
    if len(study.sides) == 1:
        return list(simulation_words.answer(study))
    against = {index: study.differences(index) for index in range(1, len(study.sides))}
    clear = [index for index, found in against.items() if comparison_words.chief_verdicts(study, found)]
    told = max(clear or [index for index in against if not study.is_withheld(index)] or against)
    answer = list(comparison_words.answer(study, told, against[told]))
    if setting:
        answer.insert(0, f"Each value is compared with {study.sides[0].name}.")
        others = [index for index in against if index != told]
        withheld = [index for index in others if study.is_withheld(index)]
        for opening, indexes in (
            ("There are also clear changes with", [index for index in others if index in clear]),
            ("No change is clear with", [index for index in others if index not in (*clear, *withheld)]),
            ("There is no verdict with", withheld),
        ):
            if indexes:
                answer.append(f"{opening} {words.some([study.sides[index].name for index in indexes])}.")
    return answer


def _changes(study: Study, depth: int) -> Section:
    """A brief report names only a few changes, and none that it could show only as a scrap of a rule."""
    listed: dict[int, list[Remark]] = {BRIEF: [], DETAILS: [], PAGE: []}
    for side in study.sides[1:]:
        for change in side.changes:
            remark = Remark(f"{change.what}: {words.change_words(study, side, change)}.", change.position)
            if "`" not in change.what and len(listed[BRIEF]) < _MOST_BRIEF_CHANGES:
                listed[BRIEF].append(remark)
            else:
                listed[DETAILS if len(listed[DETAILS]) < _MOST_CHANGES else PAGE].append(remark)
    texts = [text for side in study.sides[1:] for text in _variant_texts(study.sides[0].rules, side.rules)]
    blocks: list[Block] = [Bullets(list(dict.fromkeys(texts)))]
    blocks += [Bullets(remarks, max(level, DETAILS) if texts else level) for level, remarks in listed.items()]
    title, count = "What changed in the rules", sum(map(len, listed.values()))
    if not texts and 0 < len(listed[BRIEF]) < count:
        title += f" ({count} changes)"
    return Section(title, blocks, depth)


def _variant_texts(base: Rules, variant: Rules) -> Iterator[str]:
    """What the variants that only one side has say of themselves."""
    program = program_of(variant)
    for path in program.variant_paths:
        if path.stem not in base.variants:
            tree = read_yaml(path, diagnostics.Report(), provider=program.provider)
            if text := text_of(child(tree, "text")):
                yield f"{path.stem}: {text}"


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
    yield from unapplied_preferences(study.sides)


def _capped(study: Study, command: Sequence[object]) -> Iterator[Block]:
    for side in study.sides:
        if side.tally.first_capped is not None:
            number, games = side.number_in_study(side.tally.first_capped.number), words.games_words(side.tally.capped)
            yield Text(f"With {side.name}, {games} hit the cap, such as game {number}. The figures leave them out.")
            if command:
                yield Code(words.command_to_save(command, number))


def _notes(study: Study) -> Iterator[Block]:
    yield Text(words.run_words(study))
    yield Text(trust_words(study), DETAILS)
    if not all(map(study.is_withheld, range(1, len(study.sides)))):
        yield Text(HOW_SURE)
    yield Bullets([f"Stand-in data: {note}" for note in study.stand_in])
    yield Text("These are games between bots. People may find plays that the bots miss.", PAGE)
    yield Text(f"Digest of all games: {study.digest}", DETAILS)
