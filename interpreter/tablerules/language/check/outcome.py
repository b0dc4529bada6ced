"""The sections that judge a position: scoring, invariants and analysis."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import declarations, definitions, expressions, instances, nodes
from tablerules.language.check.context import Checker, Named, Scope, new_me
from tablerules.language.operations import Operation
from tablerules.language.types import BOOL, INT, Type
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Mapping, Node

MOST_TRAINING_GAMES = 10**8


def formula(checker: Checker, node: Node, wanted: Type | None, of_player: bool, **given: ir.Expr) -> ir.Function:
    """A function of `me`, who may be nobody, and of those of the given names that are locals."""
    me = new_me(node.position)
    scope = Scope(me if of_player else None, given)
    if wanted is None:
        body = expressions.expression(checker, node, scope)
    elif wanted == BOOL:
        body = expressions.condition(checker, node, scope)
    else:
        body = expressions.typed(checker, node, scope, wanted)
    return ir.Function([me.local, *(value.local for value in given.values() if isinstance(value, ir.Var))], body)


def check(checker: Checker, tree: Mapping) -> None:
    _scoring(checker, tree.get("scoring"))
    for key, node in nodes.pairs(tree.get("invariants")):
        checker.ruleset.invariants[key.text] = key.position
        checker.checked.invariants.append(formula(checker, node, BOOL, of_player=False))
    _card_tests(checker)
    _analysis(checker, tree.get("analysis"))


def _card_tests(checker: Checker) -> None:
    """Finds the definitions that ask yes or no of one component, such as `fits(card)`, for a learner to read."""
    for key, found in checker.instances.items():
        match key:
            case (Named(name=name) as named, (Type(sort="component", name=kind), False)) if (
                checker.definitions.get(name) is named and found.body.type == BOOL
            ):
                checker.checked.scoring.card_tests[kind, name] = found


def _scoring(checker: Checker, section: Node | None) -> None:
    ruleset, scoring = checker.ruleset, checker.checked.scoring
    for key, node in checker.categories:
        with checker.recovering():
            scoring.categories.append(definitions.category(checker, key, node))
            ruleset.categories.append(key.text)
    totals: dict[str, ir.Expr] = {}
    for key, categories in nodes.pairs(nodes.get(section, "rivals")):
        ruleset.rivals[key.text] = [name.text for name, _ in nodes.pairs(categories)]
        parts = [formula(checker, node, INT, of_player=False) for _, node in nodes.pairs(categories)]
        scoring.rivals += parts
        totals[key.text] = build.unknown(key.position)
        with checker.recovering():
            values = [instances.apply(Scope(), part, key.text, None, [], key.position) for part in parts]
            totals[key.text] = build.op(
                Operation.SUM, INT, key.position, expressions.make_list(checker, values, key.position)
            )

    def judged(node: Node, wanted: Type | None) -> ir.Function:
        return formula(checker, node, wanted, True, total=build.var(ir.Local("total", INT), node.position), **totals)

    if (out := nodes.get(section, "out_if")) is not None:
        scoring.out = judged(out, BOOL)
    for node in nodes.one_or_many(nodes.get(section, "rank_by")):
        rank = judged(node, None)
        if rank.body.type != BOOL:
            rank.body = expressions.converted(checker, rank.body, INT)
        scoring.ranks.append(rank)
    if (team := nodes.get(section, "team")) is not None:
        scoring.team = _one_value(checker, team)
        ruleset.team = scoring.team.body.type
        if ruleset.team == BOOL and (name := nodes.text(team).removeprefix("me.")).isidentifier():
            ruleset.team_condition = name


def _one_value(checker: Checker, node: Node) -> ir.Function:
    """A formula that sorts the players by its value for each."""
    function = formula(checker, node, None, of_player=True)
    if function.body.type.is_block or function.body.type.sort == "zone":
        checker.report.add(build.mismatch(function.body, "one value, such as a component").diagnostic)
    return function


def _staple(checker: Checker, node: Node) -> str:
    """The name by which an audit knows it. A component may be given by its `id`."""
    ruleset, text = checker.ruleset, nodes.text(node)
    names = {name: name for name in (*ruleset.kinds, *checker.actions)}
    names |= {name: item.name for item in ruleset.items for name in (item.id, item.name) if name}
    if text and text not in names:
        help = suggest(text, names, "name a component, a kind of component or an action")
        checker.report.error(node.position, "unknown-name", f"there is no component or action `{text}`", help)
    return names.get(text, text)


def _analysis(checker: Checker, section: Node | None) -> None:
    ruleset, scoring = checker.ruleset, checker.checked.scoring
    if (estimate := nodes.get(section, "estimate")) is not None:
        scoring.estimate = formula(checker, estimate, INT, of_player=True)
    play_for = nodes.get(section, "play_for")
    ruleset.plays_for_points = ruleset.max_players == 1 if play_for is None else nodes.text(play_for) == "points"
    if (games := nodes.get(section, "training_games")) is not None:
        count = expressions.constant(checker, games, INT)
        ruleset.training_games = declarations.within(checker, count, 1, MOST_TRAINING_GAMES, games.position)
    ruleset.staples = frozenset(_staple(checker, node) for node in nodes.one_or_many(nodes.get(section, "staples")))
    for key, node in nodes.pairs(nodes.get(section, "measures")):
        measure = formula(checker, node, None, of_player=False)
        if measure.body.type != BOOL:
            measure.body = expressions.converted(checker, measure.body, INT)
        ruleset.measures[key.text] = measure.body.type
        if isinstance(measure.body, ir.Op) and measure.body.operation is Operation.DIVIDE:
            ruleset.ratios.add(key.text)  # Reports divide the two sums over all games, so nothing is rounded.
            scoring.measures += [ir.Function(measure.params, part) for part in measure.body.args]
        else:
            scoring.measures.append(measure)
    for key, node in nodes.pairs(nodes.get(section, "groups")):
        group = _one_value(checker, node)
        ruleset.groups[key.text] = group.body.type
        scoring.groups.append(group)
