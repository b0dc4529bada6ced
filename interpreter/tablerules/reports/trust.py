"""How far a study's bots can be trusted, in words."""

from __future__ import annotations

from tablerules.engine.rules import program_of
from tablerules.lab.studies.study import Study
from tablerules.play.table import heading


def trust_words(study: Study) -> str:
    kinds = dict.fromkeys(bot.partition(":")[0] for bot in study.plan.bots)
    sentences = [heading(_skill(study, kind)) for kind in kinds]
    if _leaves_room_to_bluff(study):
        sentences.append(
            "Players keep secrets here, and bots don't bluff: if bluffing pays, seat balance is not settled by them."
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
    standing = study.learner.standing
    words = f"the learners taught themselves in {study.learner.weights.games:,} games"
    if standing is not None:
        share, even = standing.shares["greedy"], standing.even["greedy"]
        does = "do better than greedy bots in" if standing.cooperative else "win against greedy bots in"
        words += f", and {does} {share:.0%} of games, where {even:.0%} is even"
        words += ", so they are no better than beginners" * (share <= even)
        words += "; they were still improving" * bool(standing.improving)
    if study.learners > 1:
        return f"{words}. The ranges take in how {study.learners} of them differ."
    return f"{words}. One played; another may differ by more than the ranges show."


def _leaves_room_to_bluff(study: Study) -> bool:
    """Whether a player can know something that a rival can't."""
    side = study.sides[-1]
    stores = program_of(side.rules).ruleset.stores
    has_rivals = study.plan.players > 1 and not side.tally.cooperative
    return has_rivals and any(store.seen_by == "owner" and not store.internal for store in stores)
