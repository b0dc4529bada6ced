"""How far a study's bots can be trusted, in words."""

from __future__ import annotations

from tablerules.engine.bot_names import LEARNED, strategies_of
from tablerules.engine.rules import program_of
from tablerules.lab.learning.weights import CHALLENGER
from tablerules.lab.studies.study import Study
from tablerules.language.words import capital
from tablerules.reports.training import challenger_words
from tablerules.reports.words import GUIDED


def trust_words(*studies: Study) -> str:
    """For studies of the same rules, with at most one learner or cohort among them."""
    study = next((one for one in studies if one.learner), studies[0])
    kinds = dict.fromkeys(
        LEARNED if bot in one.plan.guests else bot.partition(":")[0] for one in studies for bot in one.plan.bots
    )
    strategies = strategies_of(study.sides[0].rules)
    written = [kind for kind in kinds if kind in strategies]
    sentences = [f"`{name}` follows its list, and leaves the rest to {strategies[name].otherwise}." for name in written]
    deciders = dict.fromkeys(strategies[kind].otherwise if kind in strategies else kind for kind in kinds)
    sentences += [capital(_skill(study, kind)) for kind in deciders]
    if deciders.keys() - {LEARNED} and _leaves_room_to_bluff(study):
        sentences.append(
            "Players keep secrets here, and only `learned` bluffs, so other bots may misjudge seat balance."
        )
    return f"Trust: {' '.join(sentences)}"


def _skill(study: Study, kind: str) -> str:
    has_estimate = program_of(study.sides[0].rules).constants["HAS_ESTIMATE"]
    guide = "the ruleset's estimate" if has_estimate else "the score"
    if kind == "random":
        return "random bots show what the rules allow, not what players would do."
    if kind == "greedy":
        return f"greedy bots are beginners, who go by {guide} at the end of their turn; practised play may differ."
    if kind == "search":
        return f"search bots look ahead but learn nothing, and go by {guide}; they may miss long plans."
    return _learners(study)


def _learners(study: Study) -> str:
    if study.learner is None:
        return "no learner has played."
    sentences = [f"the learners taught themselves in {study.learner.weights.games:,} games."]
    if challenge := study.sides[-1].challenge:
        sentences.append(f"Each then adapted to these rules for about {challenge.adapted_games:,} more.")
        sentences.append(challenger_words(challenge.match))
    elif CHALLENGER in study.learner.matches:
        sentences.append(challenger_words(study.learner.matches[CHALLENGER]))
    if study.is_guided:
        sentences.append(GUIDED)
    if study.learner.improving:
        sentences.append("They were still improving.")
    if study.learners < 2:
        sentences.append("One played; another may differ by more than the ranges show.")
    elif study.trainings > 1:
        sentences.append(f"The ranges take in how {study.learners} of them differ, from two separate trainings.")
    else:
        sentences.append(f"The ranges take in how {study.learners} of them differ, but all come from one training.")
    return " ".join(sentences)


def _leaves_room_to_bluff(study: Study) -> bool:
    """Whether a player can know something that a rival can't."""
    side = study.sides[-1]
    stores = program_of(side.rules).ruleset.stores
    has_rivals = study.plan.players > 1 and not side.tally.cooperative
    return has_rivals and any(store.seen_by == "owner" and not store.internal for store in stores)
