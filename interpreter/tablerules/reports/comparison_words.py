"""What a comparison found, in the sentences that a designer would say aloud.

`answer` gives the two or three that open a report: the length of games, who wins, and the other chief changes.
`remarks` gives the further ones that follow its table. Only a clear verdict is ever stated as a fact.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.measuring import Subject
from tablerules.engine.journal import listing
from tablerules.engine.rules import program_of
from tablerules.lab.studies.explanations import changed_choices
from tablerules.lab.studies.measures import purpose_words
from tablerules.lab.studies.rule_changes import changed_options
from tablerules.lab.studies.statistics import FEWEST_SEEDS, Difference
from tablerules.lab.studies.study import RARE, Side, Study
from tablerules.language.words import capital
from tablerules.reports import words
from tablerules.reports.training import challenger_words
from tablerules.reports.words import figure, games_words, lower, sized

_MOST_FINDINGS, _MOST_CLAUSES = 3, 3  # Sentences, and the clauses of one.
_UPSET = 0.1  # A change in who wins that is this large is told first.
_MUCH = 1.5  # times as often, or as seldom

# What it means for a measure to be higher, and lower. The ones that designers care most about come first.
_MEANINGS = {
    "no_winner": ("more games have no winner", "fewer games have no winner"),
    "score": ("scores are higher", "scores are lower"),
    "winning_score": ("winners score more", "winners score less"),
    "margin": ("winners win by more points", "winners win by fewer points"),
    "comebacks": ("comebacks are more common", "comebacks are rarer"),
    "decided_at": ("games are decided later", "games are decided earlier"),
    "ties": ("shared wins are more common", "shared wins are rarer"),
    "lead_changes": ("the lead changes hands more often", "the lead changes hands less often"),
    "choices": ("players have more options at each decision", "players have fewer options at each decision"),
    "decisions": ("players make more decisions", "players make fewer decisions"),
    "rounds": ("games are longer", "games are shorter"),
    "won": ("the players win more often", "the players win less often"),
}
_WINS = ("seat", "team", "bot")  # The topics of the shares of wins.


def summary(study: Study, index: int, differences: Sequence[Difference]) -> list[str]:
    """All that is said of the side with this index, most important first."""
    return [*answer(study, index, differences), *remarks(study, index, differences)]


def answer(study: Study, index: int, differences: Sequence[Difference]) -> Iterator[str]:
    base, side = study.sides[0], study.sides[index]
    if study.is_withheld(index):
        yield from _withheld(study, index)
        return
    if all(one.verdict == "withheld" for one in differences):
        yield f"No verdict: that takes at least {games_words(FEWEST_SEEDS * study.plan.rotations)} a side."
        return
    choices, differences = list(_changed_choices(study, side, differences)), _telling(study, differences)
    findings = [*choices, *_findings(study, differences)][:_MOST_FINDINGS]
    if findings:
        yield f"With {side.name}, {findings[0]}."
        yield from (f"{capital(finding)}." for finding in findings[1:])
    elif study.paired and all(one.identical or one.difference is None for one in differences):
        yield f"Nothing changed with {side.name}: every measure is the same on every deal."
    else:
        yield f"With {side.name}, neither the length of games nor any other headline measure clearly changes."
    reach = study.reach(index)
    if base.rules.digest == side.rules.digest:
        yield "The rules are the same on both sides."
    elif side.steered:
        yield from _steering(side)
    elif reach is None or reach >= 2 * RARE:
        yield from _steady_seats(differences)
    elif not findings:
        yield f"The changed rules came up in at most {words.share_of_games(reach)}, so this run says little of them."


def remarks(study: Study, index: int, differences: Sequence[Difference]) -> Iterator[str]:
    if study.is_withheld(index):
        return
    differences = _telling(study, differences)
    leans = [one for one in differences if one.measure.tier == "headline" and words.leaning(one) and one.games_needed]
    if leans:
        names = words.some([f"{lower(one.measure.label)} ({words.leaning(one)})" for one in leans])
        needed = games_words(max(one.games_needed or 0 for one in leans))
        yield f"Perhaps changed, though it may be luck: {names}. About {needed} a side would settle it."
    if study.is_guided:
        yield words.GUIDED
    yield from _by_skill(study, index, differences)


def chief_verdicts(study: Study, differences: Sequence[Difference]) -> list[Difference]:
    """The clear verdicts on games as a whole, in the order of the answer."""
    order = [words.length_name(study), *_WINS, "won", "own", "group", *_MEANINGS]

    def key(one: Difference) -> str:
        if one.measure.name == "score" and words.has_rivals(study):
            return ""
        return one.measure.name if one.measure.topic in ("", "course", "score") else one.measure.topic.split()[0]

    found = [one for one in _telling(study, differences) if one.is_clear and key(one) in order]
    lengths = [one for one in found if one.measure.name in ("rounds", "decisions")]
    if len(lengths) == 2 and lengths[0].verdict == lengths[1].verdict:  # Both say the same thing.
        found = [one for one in found if one not in lengths or one.measure.name == words.length_name(study)]
    if study.plan.players == 2 and {"seat_1_wins", "seat_2_wins"} <= {one.measure.name for one in found}:
        first, second = (one for one in found if one.measure.topic == "seat")
        if first.verdict != second.verdict:  # One seat's gain is the other's loss.
            found.remove(first if first.verdict == "lower" else second)
    return sorted(found, key=lambda one: order.index(key(one)))


def meaning(study: Study, one: Difference) -> str:
    """A clear verdict as a clause with no figures, such as "games are shorter"."""
    measure, is_higher = one.measure, one.verdict == "higher"
    if measure.topic in ("", "course", "score"):
        name = "rounds" if measure.name == words.length_name(study) else measure.name
        return _MEANINGS[name][0 if is_higher else 1]
    if measure.topic == "own":
        return f"{lower(measure.label)} is {one.verdict}"
    return f"{words.winner_words(study, measure)} wins {'more' if is_higher else 'less'} often"


def _telling(study: Study, differences: Sequence[Difference]) -> list[Difference]:
    return [one for one in differences if words.says_something(study, one.measure, one.base, one.variant)]


def _findings(study: Study, differences: Sequence[Difference]) -> Iterator[str]:
    """Up to three sentences, each without its capital and its full stop."""
    length, wins, others, is_upset = [], [], [], False
    for one in chief_verdicts(study, differences):
        figures = f"({figure(one.measure, one.variant)} instead of {figure(one.measure, one.base)})"
        if one.measure.name == words.length_name(study):
            size = words.about(abs(one.difference or 0), one.measure.name.removesuffix("s"))
            length.append(f"games are about {size} {'longer' if one.verdict == 'higher' else 'shorter'} {figures}")
        elif one.measure.topic.startswith((*_WINS, "group")) or one.measure.name == "won":
            wins.append(f"{meaning(study, one)} {figures}")
            is_upset |= abs(one.difference or 0) >= _UPSET
        else:
            others.append(f"{meaning(study, one)} {figures}")
    for clauses in (wins, length, others) if is_upset else (length, wins, others):
        if clauses:
            yield listing(clauses[:_MOST_CLAUSES])


def _steady_seats(differences: Sequence[Difference]) -> Iterator[str]:
    seats = [one for one in differences if one.measure.topic == "seat"]
    if len(seats) > 1 and all(one.verdict == "unclear" for one in seats):
        most = max(abs(end or 0) for one in seats for end in (one.low, one.high))
        yield f"No seat clearly gains or loses, though a shift of up to {sized(seats[0].measure, most)} is possible."


def _changed_choices(study: Study, side: Side, differences: Sequence[Difference]) -> Iterator[str]:
    """A sentence on the changed card or action whose use changed most, if it changed by much."""
    options = changed_options(side.changes)
    found = [
        one
        for one in changed_choices(study, differences)
        if one.measure.subject in options and one.measure.aspect == "taken"
    ]
    if not found:
        return
    # A card has to be got before it can be used, so its earliest use says most.
    when = {one.measure.name.removesuffix("when"): one.variant or one.base for one in differences}
    uses = [one for one in found if one.measure.subject == found[0].measure.subject]
    one = min(uses, key=lambda one: when.get(one.measure.name.removesuffix("taken")) or 0)
    before, now, measure = one.base or 0, one.variant or 0, one.measure
    if measure.subject is None or max(before, now) < _MUCH * min(before, now):
        return
    change = f"is chosen {'more' if now > before else 'less'}"
    if now > max(_MUCH**3 * before, study.plan.players):
        change = "takes over"
    elif before > _MUCH**5 * now:
        change = "drops out of play"
    use = f" ({purpose_words(program_of(side.rules).ruleset, measure.purpose)})" if measure.purpose else ""
    times = f"{figure(measure, now)} times a game instead of {figure(measure, before)}"
    yield f"{_option_name(side, measure.subject)} {change}: players choose it{use} {times}"


def _option_name(side: Side, subject: Subject) -> str:
    words_for = program_of(side.rules).ruleset.words_for
    return f"the action {words_for(subject.name)}" if subject.kind == ACTION else subject.name


def _steering(side: Side) -> Iterator[str]:
    """What it cost to be made to take each changed option that went unused."""
    for one in side.steered:
        assert one.always is not None
        subject, gap = Subject(one.target.kind, one.target.name), one.always
        taken = side.choosing(subject)[1]
        habit = f"in only {words.share_of_games(taken)}" if taken else "in no game"
        span = f"95% range {words.points(gap.low)} to {words.points(gap.high)}"
        cost = f"won {100 * abs(gap.value):.0f} percentage points {'less' if gap.value < 0 else 'more'} often"
        if gap.low < 0 < gap.high:
            cost = "did not clearly win more or less"
        yield (
            f"Players took {_option_name(side, subject)} {habit}. "
            f"One who was made to take it whenever they could {cost} ({span})."
        )


def _withheld(study: Study, index: int) -> Iterator[str]:
    side, reason = study.sides[index], study.withholding(index)
    if reason == "unfinished":
        yield from _unfinished(study, index)
        return
    if reason == "untested":
        reach = study.reach(index)
        came_up = f"came into play in at most {words.share_of_games(reach)}" if reach else "never came into play"
        yield f"No verdict: with {side.name} the changed rules {came_up}, so this run did not test them."
    elif beaten := next((one for one in (side, study.sides[0]) if one.is_outplayed), None):
        assert beaten.challenge is not None
        yield f"No verdict: with {beaten.name} the learners are easily beaten, so their play says little of the rules."
        yield challenger_words(beaten.challenge.match)
        yield "To train them for longer, set `analysis.training_games`."
    else:
        yield f"No verdict: with {side.name} the learners pass over a choice that wins games."
    yield from _steering(side)


def _unfinished(study: Study, index: int) -> Iterator[str]:
    look, sides = study.quick_look, (study.sides[0], study.sides[index])
    for side in sides:
        if not side.is_reliable:
            yield f"No verdict: with {side.name}, {side.unfinished:.0%} of games did not finish."
    if look is None or not look.games or look.is_withheld(index) or any(side.tally.errors for side in sides):
        yield "Mend any faults, and check that the game's end can be reached; then compare again."
        return
    bot = look.plan.bots[0]
    yield (
        f"Beginners ({bot} bots) do finish. So either practised players stall, or the learners have not found how "
        f"to end such a game. The next findings are for beginners alone, and `--bots {bot}` reports them in full."
    )
    if not program_of(sides[1].rules).constants["HAS_ESTIMATE"]:
        yield "An `analysis.estimate` that rewards progress toward the end would guide the learners there."
    yield from answer(look, index, look.differences(index))
    yield "The measures are not the beginners'. They come from those of the learners' games that did finish."


def _by_skill(study: Study, index: int, differences: Sequence[Difference]) -> Iterator[str]:
    """Where the beginners of the quick look and the learners disagree."""
    if study.quick_look is None or not study.quick_look.games:
        return
    name = study.sides[index].name
    if study.quick_look.is_withheld(index):
        yield f"Beginners ({study.quick_look.plan.bots[0]} bots) leave too many games unfinished to judge {name}."
        return
    parted = [one for one in differences if one.beginners and one.measure.tier != "usage"]
    if study.plan.players == 2 and any(one.measure.name == "seat_1_wins" for one in parted):
        parted = [one for one in parted if one.measure.name != "seat_2_wins"]
    if parted:
        yield f"Beginners ({study.quick_look.plan.bots[0]} bots) played too. The learners stand for practised players."
    for one in sorted(parted, key=lambda one: one.measure.tier != "headline")[:_MOST_CLAUSES]:
        assert one.beginners is not None
        yield (
            f"Skill changes what {name} does to {lower(one.measure.label)}: {_shift(one.beginners)} for beginners, "
            f"and {_shift(one)} for practised players."
        )


def _shift(one: Difference) -> str:
    return f"{one.verdict} by {sized(one.measure, one.difference or 0)}" if one.is_clear else "not clearly changed"
