"""The reports of studies for the terminal: the main figures alone."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tablerules.cli.common import counted, one_line
from tablerules.cli.games import command_line, stand_in_lines, title
from tablerules.compiler.program import ACTION
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.expectations import CheckedLimit
from tablerules.lab.studies.knobs import written
from tablerules.lab.studies.statistics import Difference
from tablerules.lab.studies.study import Side, Study
from tablerules.lab.studies.tune import Tuning
from tablerules.reports import audit_words, tune_words, words
from tablerules.reports.annotations import portable_path
from tablerules.reports.trust import trust_words
from tablerules.reports.words import amount, figure, says_something

_WIDTH = 100
_MOST_LISTED = 6  # Changes to the rules, or lesser measures.
_LONGEST_LABEL = 32


def report(study: Study, setting: str, checked: Sequence[CheckedLimit], again: Sequence[object], hint: bool) -> str:
    """`again` is the command that plays the same games. `hint` points to the HTML report."""
    if setting:
        heading, parts = f"{study.sides[0].rules.name}: {setting}", _sweep(study, setting)
    elif len(study.sides) > 1:
        base, variant = study.sides
        heading, parts = f"{base.rules.name}: {variant.name} against {base.name}", _comparison(study)
    else:
        side = study.sides[0]
        which = f": game {side.number_in_study(side.plan.first)}" if side.plan.games == 1 else ""
        heading, parts = title(side.rules) + which, _simulation(study)
    opening = _opening(heading, study, words.cautions(study))
    closing = [*_ends(study, again)]
    decisions = counted(sum(side.tally.decisions for side in study.sides), "decision")
    speed = f"{decisions} in {study.seconds:.2f} s ({study.engine}, {counted(study.jobs, 'job')})."
    closing.append(f"{speed} For charts and every measure, add --report FILE.html" if hint else speed)
    if len(study.sides) == 1:
        closing.append(f"Digest {study.sides[0].tally.digest}")
    return _joined(opening, *parts, closing, [one.words for one in checked])


def _opening(heading: str, study: Study, cautions: Iterable[str]) -> list[str]:
    trust = _wrapped([trust_words(study)])
    return [heading, words.run_words(study), *cautions, *trust, *stand_in_lines(study.stand_in)]


def _joined(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)


def quick_look(study: Study) -> str:
    heading = f"Quick look by {study.plan.bots[0]} bots, {words.games_words(study.games)} a side. Not the verdict:"
    found = (words.summary(study, n, study.differences(n), brief=True) for n in range(1, len(study.sides)))
    lines = _wrapped(dict.fromkeys(line for lines in found for line in lines), "  ")
    return "\n".join([heading, *lines, "The verdict comes from learners, who train next. Ctrl-C keeps what is done.\n"])


def audit_report(audit: Audit, checked: Sequence[CheckedLimit], hint: bool) -> str:
    findings, blocks = audit_words.findings(audit), []
    for heading, remarks in findings.items():
        shown = remarks[: audit_words.MOST_SHOWN]
        more = f" ({len(shown)} of {len(remarks)})" if len(shown) < len(remarks) else ""
        lines = (f"{text} {portable_path(at.file)}:{at.line}" if at else text for text, at in shown)
        blocks.append([heading + more, *_wrapped(lines, "  ")])
    closing = _wrapped([audit_words.LEGEND] * any(one.is_tested for one in audit.worths))
    pushed = words.games_words(audit.pushed.games if audit.pushed else 0)
    closing.append(f"Plain games: {words.ends_words(audit.plain.sides[0])}. With pushes: {pushed}.")
    closing += ["For charts and every choice, add --report FILE.html"] * hint
    opening = _opening(f"{title(audit.rules)}: audit", audit.plain, audit_words.cautions(audit))
    return _joined(opening, *blocks, closing, [one.words for one in checked])


def tuning_report(tuning: Tuning, variant: str) -> str:
    """`variant` is shown if it changes anything."""
    heading, study, best = f"{title(tuning.knobs.rules)}: tuning", tuning.confirmation, tuning.best
    shots = sorted((tuning.trials | tuning.finalists).items(), key=lambda pair: (pair[0] != best, pair[1].miss))
    rows = [[*(_label(knob.name) for knob in tuning.knobs.listed), *(goal.name for goal in tuning.goals), ""]]
    for tuned, shot in shots[:_MOST_LISTED]:
        found = ("-" if value is None else f"{value:,.3f}" for value in shot.found)
        rows.append([*map(written, tuned), *found, "finalist" * (tuned in tuning.finalists)])
    table = [f"The best of {counted(len(shots), 'trial')}", *_columns(rows, left=())] if shots else []
    also = []
    if study is not None and len(study.sides) > 1 and not study.partial:
        also = _wrapped(words.summary(study, 1, study.differences(), brief=True))
    shown = ["As a variant; --out FILE.yaml saves it:", *textwrap.indent(variant, "  ").splitlines()]
    is_shown = variant and best and tuning.knobs.changed(best)
    opening = _opening(heading, study, ()) if study else [heading]
    return _joined(opening, table, _wrapped(tune_words.summary(tuning)), also, shown if is_shown else [])


def _simulation(study: Study) -> Iterator[list[str]]:
    side, estimates = study.sides[0], study.estimates()
    tally = side.tally
    if not tally.finished:
        return
    rows = [
        ["", *(f"Seat {seat}" for seat in tally.seats)],
        ["Bot", *side.plan.bots_in(side.plan.first)],
    ]
    if not tally.cooperative:
        rows.append(["Wins", *(f"{share:.1%}" for share in tally.win_share)])
    if tally.finished > 1 and not tally.cooperative:
        rows.append(["  95% range", *(words.estimate_range(one) for one in estimates if one.measure.topic == "seat")])
    rows.append(["Mean score", *(f"{mean:.2f}" for mean in tally.mean_score)])
    if len(categories := tally.mean_categories) > 1:
        rows += [[f"  {name.replace('_', ' ')}", *(f"{m:.2f}" for m in means)] for name, means in categories.items()]
    yield _columns(rows)
    shown = [one for one in estimates if one.measure.tier == "headline" and one.measure.topic != "seat"]
    shown = [one for one in shown if says_something(study, one.measure, one.value)]
    shown += [one for one in estimates if one.measure.topic.startswith("group") and one.seeds][: 4 * _MOST_LISTED]
    rows = [[_label(one.measure.label), figure(one.measure, one.value), words.estimate_range(one)] for one in shown]
    yield _columns([["", "Mean", "95% range" * (tally.finished > 1)], *rows])
    unused = [
        one.measure.label.rpartition(":")[0]
        for one in estimates
        if one.measure.subject and (one.measure.subject.kind, one.measure.aspect, one.value) == (ACTION, "taken", 0)
    ]
    if unused and tally.finished >= 100:
        more = f" and {len(unused) - _MOST_LISTED} more" if len(unused) > _MOST_LISTED else ""
        yield _wrapped([f"Never chosen: {', '.join(unused[:_MOST_LISTED])}{more}."])


def _comparison(study: Study) -> Iterator[list[str]]:
    differences = study.differences()
    yield _changes(study, study.sides[1])
    headlines = [one for one in differences if one.measure.tier == "headline"]
    rows = [_row(one) for one in headlines if says_something(study, one.measure, one.base, one.variant)]
    lesser = [one for one in differences if one.is_clear and one.measure.tier != "headline"]
    listed = sorted((one for one in lesser if one.measure.aspect != "offered"), key=_importance)[:_MOST_LISTED]
    if listed:
        rows += [[f"Also clear ({len(listed)} of {len(lesser)})", *[""] * 7], *(_row(one, "  ") for one in listed)]
    is_open = any(row[-2] for row in rows)
    heading = ["", "Base", "Variant", "Change", "95% range", "Verdict", "Could see" * is_open, "Needs" * is_open]
    if study.games:
        yield [*_columns([heading, *rows], left=(0, 5)), *[words.LEGEND] * is_open]
    yield _wrapped(words.summary(study, 1, differences))


def _importance(one: Difference) -> tuple[bool, float]:
    return not one.measure.topic.startswith("group"), -one.strength


def _row(one: Difference, indent: str = "") -> list[str]:
    measure, verdict = one.measure, one.verdict.upper() if one.is_clear else one.verdict
    figures = [indent + _label(measure.label), figure(measure, one.base), figure(measure, one.variant)]
    if one.identical and one.verdict == "unclear":
        return [*figures, "none", "", verdict, "", ""]
    change = "" if one.difference is None else amount(measure, one.difference)
    return [*figures, change, words.difference_range(one), verdict, *words.reach_of(one)]


def _changes(study: Study, side: Side) -> list[str]:
    lines = [f"{change.what}: {words.change_words(study, side, change)}" for change in side.changes[:_MOST_LISTED]]
    if len(side.changes) > _MOST_LISTED:
        lines.append(f"and {len(side.changes) - _MOST_LISTED} more")
    return ["What changed in the rules", *_wrapped(lines, "  ")] if lines else []


def _sweep(study: Study, setting: str) -> Iterator[list[str]]:
    against = [study.differences(index) for index in range(1, len(study.sides))]
    marks = {"higher": " +", "lower": " -", "withheld": " ?"}
    rows = [[setting, *(side.name.partition("=")[2] + "  " for side in study.sides)]]
    for row in zip(*against, strict=True):
        measure, values = row[0].measure, [row[0].base, *(one.variant for one in row)]
        is_shown = measure.tier == "headline" and says_something(study, measure, *values)
        if is_shown or (measure.topic.startswith("group") and any(one.is_clear for one in row)):
            cells = (figure(measure, one.variant) + marks.get(one.verdict, "  ") for one in row)
            rows.append([_label(measure.label), figure(measure, row[0].base) + "  ", *cells])
    yield _columns(rows)
    yield [f"+ and - mark what is clearly higher or lower than with {study.sides[0].name}; ? is withheld."]
    last = study.sides[-1]
    yield _wrapped(f"With {last.name}, {words.change_words(study, last, change)}." for change in last.changes[:1])
    summaries = (words.summary(study, index, found, brief=True) for index, found in enumerate(against, 1))
    yield _wrapped(dict.fromkeys(line for lines in summaries for line in lines))


def _ends(study: Study, again: Sequence[object]) -> Iterator[str]:
    if len(study.sides) > 1 and all(s.tally.finished == s.tally.games and not s.tally.no_winner for s in study.sides):
        yield "Every game finished, and had a winner."
        return
    for side in study.sides:
        yield f"{f'With {side.name}: ' if len(study.sides) > 1 else ''}{words.ends_words(side)}."
    for side in study.sides:
        if side.tally.first_capped is not None:
            yield "Capped games are left out of the shares and means. To save one:"
            yield f"  {_command_to_save(again, side.number_in_study(side.tally.first_capped.number))}"
            break


def _command_to_save(again: Sequence[object], number: int) -> str:
    return command_line(*again, "--only", number, "--record", f"game-{number}.jsonl")


def complaints(study: Study, again: Sequence[object]) -> Iterator[str]:
    """Warnings; then each fault at its rule's line, with the way to see a game that it stopped."""
    for warning in words.warnings(study):
        yield f"warning: {warning}"
    for side in study.sides:
        for failure in side.tally.failures:
            from tablerules.source.render import render

            game, number = failure.shortest, side.number_in_study(failure.shortest.number)
            where = f" with {side.name}" if len(study.sides) > 1 else ""
            yield (
                f"\n{render(failure.diagnostic)}\n"
                f"It stopped {counted(failure.games, 'game')}{where}. The shortest is game {number}, after "
                f"{counted(game.decisions, 'decision')} with seed {game.seed}. To replay it:\n"
                f"  {_command_to_save(again, number)}\n"
                f"  {command_line('replay', f'game-{number}.jsonl')}"
            )


def _label(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 16]}...{text[-13:]}"


def _wrapped(sentences: Iterable[str], indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(_WIDTH, indent, f"{indent}  ", break_on_hyphens=False, break_long_words=False)
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]


def _columns(rows: list[list[str]], left: Sequence[int] = (0,)) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell.ljust(widths[n]) if n in left else cell.rjust(widths[n]) for n, cell in enumerate(row)).rstrip()
        for row in rows
    ]
