"""The section of a comparison that says what players did differently, and which game to replay for each verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tablerules.engine.journal import listing
from tablerules.lab.studies.explanations import Explanation, changed_choices, explain
from tablerules.lab.studies.statistics import Difference
from tablerules.lab.studies.study import Study
from tablerules.language.words import capital
from tablerules.reports.comparison_words import chief_verdicts, meaning
from tablerules.reports.model import DETAILS, PAGE, Block, Bullets, Code, Section, Text
from tablerules.reports.words import command_to_save, figure

_MOST_BRIEF = 2
_MOST_DETAILED = 12


def why_section(study: Study, differences: Sequence[Difference], command: Sequence[object]) -> Section:
    choices = changed_choices(study, differences)
    explained = explain(study, chief_verdicts(study, differences), choices)
    by_name = {one.measure.name: one for one in differences}
    changes = [choice_words(study, one, by_name) for one in choices]
    reasons = [explanation_words(study, one) for one in explained]
    blocks: list[Block] = [Bullets(changes[:_MOST_BRIEF]), Bullets(changes[_MOST_BRIEF:_MOST_DETAILED], DETAILS)]
    blocks.append(Bullets(changes[_MOST_DETAILED:], PAGE))
    if explained and not choices:
        blocks.append(Text("Allowing for the length of games, no action or card is clearly chosen more or less."))
    blocks += [Bullets(reasons[:_MOST_BRIEF]), Bullets(reasons[_MOST_BRIEF:], DETAILS)]
    typical = next((one.games[1] for one in explained if one.games), None)
    if command and typical:
        blocks += [Text(f"To save game {typical} as a record to replay:"), Code(command_to_save(command, typical))]
    return Section("Why" if explained else "What players do differently", blocks)


def choice_words(study: Study, one: Difference, by_name: Mapping[str, Difference]) -> str:
    moment = "round" if study.sides[1].layout.by_round else "decision"
    now, before = figure(one.measure, one.variant), figure(one.measure, one.base)
    if one.measure.aspect == "when":
        way = "later" if one.verdict == "higher" else "earlier"
        return f"{_name(one)} is chosen {way}: in {moment} {now} on average, instead of {before}."
    sentence = f"{_name(one)} is chosen {now} times a game instead of {before}"
    when = by_name.get(one.measure.name.removesuffix("taken") + "when")
    if when is not None and when.variant is not None:
        sentence += f", around {moment} {when.variant:.0f}"
    return f"{sentence}."


def explanation_words(study: Study, one: Explanation) -> str:
    sentence = capital(meaning(study, one.verdict))
    if one.choices:
        ways = [f'"{_name(each)}" {"more" if each.verdict == "higher" else "less"}' for each in one.choices[:2]]
        sentence += f", above all when players choose {listing(ways)}"
    if one.games is None:
        return f"{sentence}."
    base, variant = one.games
    before = f"; game {base} is the same deal under the base rules" if study.paired else ""
    return f"{sentence}. Game {variant} is typical{before}."


def _name(one: Difference) -> str:
    return one.measure.label.rpartition(":")[0]
