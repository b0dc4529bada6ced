"""Checks a whole ruleset, in the order in which its sections depend on each other."""

from __future__ import annotations

from collections.abc import Mapping as Values

from tablerules.language import build, ir
from tablerules.language.check import (
    abilities,
    actions,
    audiences,
    components,
    declarations,
    definitions,
    display,
    expressions,
    fields,
    flow,
    icons,
    in_force,
    indentation,
    item_names,
    lints,
    nodes,
    outcome,
    quantities,
    settings,
    statements,
    step_fields,
    steps,
    strategies,
    turn_order,
)
from tablerules.language.check.boards import boards, growing
from tablerules.language.check.context import Checker, Named, Observer, Scope, new_me
from tablerules.language.check.late_failures import LateFailures
from tablerules.language.check.snippets import Snippets
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.limits import DEFAULT_ROUND_CAP, MAX_INT, MAX_PLAYERS
from tablerules.language.model import Action
from tablerules.language.secrecy.steps import follow_secrets
from tablerules.language.syntax import STEP_FORMS
from tablerules.language.types import INT, Type
from tablerules.source.diagnostics import Diagnostic, Report
from tablerules.source.tree import Mapping, Node, Position


def check(
    tree: Mapping,
    given: Values[str, object],
    report: Report,
    snippets: Snippets | None = None,
    variant_files: set[str] | None = None,
) -> CheckedRules:
    """The checked ruleset, which is of use only if the report has no error. Raises a Mistake if it is far too large.

    With `variant_files`, names in other files go without an "unused" warning: a variant may well leave some behind.
    """
    checker = Checker(report, tree.position, for_scenarios=snippets is not None)
    _check(checker, tree, given, snippets, variant_files, warns=snippets is None)
    return checker.checked


def check_only(
    tree: Mapping,
    given: Values[str, object],
    report: Report,
    snippets: Snippets | None,
    variant_files: set[str] | None,
    warns: bool,
) -> tuple[CheckedRules, list[Diagnostic]]:
    """As `check`, for rules that will not be run. It also gives the diagnostics that they have without the snippets."""
    checker = Checker(report, tree.position, for_scenarios=False)
    _check(checker, tree, given, None, variant_files, warns)
    own, checker.quiet = report.diagnostics, False
    if snippets is not None:
        snippets.check(checker)
    return checker.checked, own


def check_observed(
    tree: Mapping,
    given: Values[str, object],
    report: Report,
    snippets: Snippets | None,
    observer: Observer[expressions.Leaf],
) -> Checker:
    """Checks the rules for an editor, without looking for warnings. The checker that it gives holds all the names."""
    checker = Checker(report, tree.position, for_scenarios=False)
    checker.observer = observer
    with checker.recovering():
        _check(checker, tree, given, None, None, warns=False)
        checker.quiet = False
        if snippets is not None:
            snippets.check(checker)
    return checker


def _check(
    checker: Checker,
    tree: Mapping,
    given: Values[str, object],
    snippets: Snippets | None,
    variant_files: set[str] | None,
    warns: bool,
) -> None:
    _headings(checker, tree)
    indentation.check(checker, tree)
    _declare(checker, tree, given)
    for kind in checker.ruleset.kinds.values():
        if kind.shape:
            boards.connect(checker, kind)
    for kind in checker.ruleset.kinds.values():
        components.describe(checker, kind)
    for kind in checker.ruleset.kinds.values():
        components.finish(checker, kind)
    checker.checked.preparation = declarations.preparation(checker, tree.get("resources"), tree.position)
    checker.checked.flow = flow.whole_game(checker, tree)
    outcome.check(checker, tree)
    audiences.check_rules(checker)
    strategies.check(checker, tree, variant_files)
    rules = len(checker.checked.flow)
    if warns or not checker.for_scenarios:
        display.check(checker, tree, variant_files)
    if warns and not checker.report.failed:
        lints.unused(checker, variant_files)
        lints.unreachable(checker, tree.get("phases"))
        turn_order.check(checker)
        item_names.warn_of_first_copies(checker)
        LateFailures(checker).check()
    if snippets is not None:
        snippets.check(checker)
    if (warns or checker.for_scenarios) and not checker.report.failed:  # else the rules are neither judged nor run
        follow_secrets(checker.checked, rules, checker.report)
    _check_the_rest(checker)


def _headings(checker: Checker, tree: Mapping) -> None:
    ruleset, seats = checker.ruleset, tree.get("players")
    ruleset.name, ruleset.text = nodes.text(tree.get("name")), nodes.text(tree.get("text"))
    ruleset.stand_in = tuple(dict.fromkeys(note.text.strip() for note in nodes.scalars(tree.get("stand_in"))))
    low, high = (
        declarations.within(checker, nodes.whole_number(node), 1, MAX_PLAYERS, node.position) if node else None
        for node in (nodes.get(seats, end) or seats for end in ("min", "max"))
    )
    ruleset.min_players, ruleset.max_players = low or 1, high or MAX_PLAYERS
    if seats is not None and ruleset.min_players > ruleset.max_players:
        checker.report.error(seats.position, "bad-value", "`min` is more than `max`", "swap them")
    for key, hints in (("colours", ruleset.colours), ("labels", ruleset.labels)):
        hints.update({name.text: nodes.text(node) for name, node in nodes.pairs(nodes.get(tree.get("display"), key))})
    icons.declare(checker, nodes.get(tree.get("display"), "icons"))


def _declare(checker: Checker, tree: Mapping, given: Values[str, object]) -> None:
    ruleset = checker.ruleset
    declarations.enums(checker, tree.get("enums"), tree.position)
    settings.declare(checker, tree.get("settings"), given)
    declarations.resources(checker, tree.get("resources"))
    _named(checker, tree.get("definitions"), checker.definitions, None)
    quantities.supplies(checker, tree.get("resources"))
    components.declare_items(checker, tree.get("components"))
    for kind in ruleset.kinds.values():
        components.declare_fields(checker, kind)
    declarations.stores(checker, tree.get("table"), checker.table, per_player=False)
    declarations.stores(checker, tree.get("each_player"), checker.player_stores, per_player=True)
    for name, node in checker.kind_nodes.items():
        declarations.stores(checker, nodes.get(node, "state"), checker.state[name], per_player=False, kind=name)
    checker.instances.clear()  # A definition that gave a quantity is checked again for play, with its modifiers.
    growing.declare_places(checker)
    declarations.refills(checker)
    runnable: dict[str, Position] = {}
    _named(checker, tree.get("procedures"), checker.procedures, runnable)
    _named(checker, tree.get("actions"), checker.actions, runnable)
    for name, named in checker.procedures.items():
        if name in STEP_FORMS:
            checker.report.error(named.position, "bad-name", f"`{name}` starts a built-in step", "pick another name")
    for name, named in checker.actions.items():
        tags = tuple(tag.text for tag in nodes.scalars(nodes.get(named.body, "tags")))
        ruleset.actions[name] = Action(name, nodes.text(nodes.get(named.body, "text")), tags, named.position)
        for tag in dict.fromkeys(tags):
            checker.tags.setdefault(tag, []).append(named)
    flow.declare(checker, tree.get("phases"))
    for section in ("triggers", "modifiers"):
        for key, node in nodes.pairs(tree.get(section)):
            abilities.declare(checker, section, key.text, node, None)
    for kind in ruleset.kinds.values():
        components.declare_abilities(checker, kind)
    checker.categories = nodes.pairs(nodes.get(tree.get("scoring"), "categories"))
    ruleset.round_cap = DEFAULT_ROUND_CAP
    if (cap := tree.get("round_cap")) is not None:
        value = declarations.within(checker, expressions.constant(checker, cap, INT), 1, MAX_INT - 1, cap.position)
        ruleset.round_cap = value or DEFAULT_ROUND_CAP


def _named(checker: Checker, section: Node | None, into: dict[str, Named], taken: dict[str, Position] | None) -> None:
    for key, node in nodes.pairs(section):
        name, params = checker.signature(key)
        if checker.declare(name, key.at(0, len(name)), taken):
            into[name] = Named(name, params, key.at(0, len(name)), node)


def _check_the_rest(checker: Checker) -> None:
    """Checks what nothing uses, as far as that can be done without knowing its arguments."""
    checker.quiet = True
    scope = Scope(new_me(Position("")))

    def unknowns(params: list[str], at: Position) -> list[ir.Expr]:
        return [build.unknown(at) for _ in params]

    for named in (*checker.actions.values(), *checker.procedures.values(), *checker.definitions.values()):
        args, at = unknowns(named.params, named.position), named.position
        with checker.recovering():
            if named.used:
                pass
            elif checker.actions.get(named.name) is named:
                actions.offer_of(checker, named, args, scope, at)
            elif checker.procedures.get(named.name) is named:
                statements.run_procedure(checker, scope, named, None, args, at)
            else:
                definitions.use(checker, scope, named, None, args, at)
    for kind, of_kind in checker.fields.items():
        for field in of_kind.values():
            this = build.var(ir.Local("this", Type("component", kind)), field.position)
            with checker.recovering():
                if not field.used and (field.type is None or field.params):
                    use = step_fields.run if field.type is None else fields.read
                    use(checker, scope, field, this, unknowns(field.params, field.position), field.position)
    for listeners in checker.triggers.values():
        for ability in (each for each in listeners if not each.used):
            at = ability.node.position
            inner = Scope(scope.me, dict.fromkeys([*ability.params, "actor", "this"], build.unknown(at)))
            with checker.recovering():
                steps.body(checker, ability.node.get("do"), inner)
                in_force.applies(checker, ability, None, inner)
