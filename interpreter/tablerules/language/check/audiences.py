"""Who sees a zone, a variable or a resource, and who is told of some steps."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import expressions, instances, nodes, steps
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.mistakes import Mistake
from tablerules.language.model import AUDIENCES, RULED, Store
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import AUDIENCE, INT, NONE, PLAYER, Aspect, list_of
from tablerules.source.diagnostics import Report
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node, Position

_SLIPS = {"me": "owner", "private": "owner", "all": "everyone", "public": "everyone", "none": "nobody"}
_WORDS = (*AUDIENCES, "others", "team")
_KEYS = {Aspect.CONTENTS: "seen_by", Aspect.TOP: "top_seen_by", Aspect.COUNT: "count_seen_by"}


def _with_words(checker: Checker, scope: Scope, at: Position) -> Scope:
    """`others` and `team` are values only here, and only if the ruleset has no use of its own for those names."""
    for word in _WORDS[len(AUDIENCES) :]:
        if word not in checker.declared and word not in scope.names:
            scope = scope.bind(word, build.const(AUDIENCE, _WORDS.index(word) + 1, at))
    return scope


def _is_a_word(checker: Checker, written: Node, scope: Scope) -> bool:
    """Whether it gives one of the words, and not players. A rule may use names that are not declared yet."""
    report, checker.report, count = checker.report, Report(), len(checker.instances)
    try:
        return expressions.expression(checker, written, scope, AUDIENCE).type == AUDIENCE
    finally:
        checker.report = report
        for instance in list(checker.instances)[count:]:
            del checker.instances[instance]


def _word(checker: Checker, written: Node, scope: Scope) -> str | None:
    value = expressions.typed(checker, written, scope, AUDIENCE)
    if value.type == AUDIENCE and build.scalar(value) is None:
        help = "use settings; or give the players, as in `if open then players else [me]`"
        checker.report.error(written.position, "not-constant", "this must be known before play", help)
    return _WORDS[number - 1] if value.type == AUDIENCE and (number := build.scalar(value)) else None


def declared(checker: Checker, store: Store, node: Node, key: str, default: str) -> str:
    """One of the words, or "rule", which `check_rules` reads when all names are known."""
    if (written := nodes.get(node, key)) is None:
        return default
    text, at = nodes.text(written), written.position
    if text in _SLIPS.keys() - checker.declared.keys():
        checker.report.error(at, "bad-value", f"`{key}` can't be `{text}`", f"write `{_SLIPS[text]}`")
        return default
    scope = _with_words(checker, Scope(folding=True), at)
    if text not in AUDIENCES and not _is_a_word(checker, written, scope):
        return "rule"
    word = _word(checker, written, scope) or default
    if word in ("owner", "others", "team") and not store.per_player:
        help = "write `everyone`, `nobody` or a list of players, or move it to `each_player`"
        checker.report.error(at, "bad-value", f"`{store.name}` has no owner", help)
    return word


def is_screened(checker: Checker, written: Node | None) -> bool:
    word = written and _word(checker, written, _with_words(checker, Scope(folding=True), written.position))
    if written and word not in (None, "everyone", "owner"):
        help = "write `owner` or `everyone`; for any other, keep it in a variable of type `amount`"
        checker.report.error(written.position, "bad-value", f"a resource can't be seen by `{word}`", help)
    return word == "owner"


def players(checker: Checker, value: ir.Expr) -> ir.Expr:
    """A player or a list of them, as a list."""
    build.known(value)
    if value.type.sort in ("player", "none"):
        value = expressions.make_list(checker, [build.convert(checker.ruleset, value, PLAYER.maybe)], value.position)
    if value.type.sort != "list" or value.type.element.sort not in ("player", "none"):
        raise build.mismatch(value, "a player or a list of players", "write one such as `others(me)`, or `nobody`")
    return value


def check_rules(checker: Checker) -> None:
    """An aspect with no rule of its own shares the function of `seen_by`, so that it is worked out once for both."""
    sights = checker.checked.sights
    for store, node in checker.store_nodes.items():
        for aspect, audience in zip(Aspect, (store.seen_by, store.top_seen_by, store.count_seen_by), strict=True):
            written = nodes.get(node, _KEYS[aspect])
            if audience in RULED and written is None and (store, Aspect.CONTENTS) in sights:
                sights[store, aspect] = sights[store, Aspect.CONTENTS]
            elif audience in RULED and written is not None:
                me = new_me(written.position)
                with checker.recovering():
                    scope = Scope(me if store.per_player else None)
                    seers = _team(checker, scope, me) if audience == "team" else _listed(checker, written, scope)
                    sights[store, aspect] = ir.Function([me.local], seers)


def _listed(checker: Checker, written: Node, scope: Scope) -> ir.Expr:
    value = expressions.expression(checker, written, scope, AUDIENCE)
    if value.type == AUDIENCE:
        help = "use settings; or give the players, as in `if open then players else [me]`"
        raise Mistake(written.position, "not-constant", "this must be known before play", help)
    return players(checker, value)


def _team(checker: Checker, scope: Scope, me: ir.Var) -> ir.Expr:
    at, team, player = me.position, checker.checked.scoring.team, ir.Local("player", PLAYER)
    if team is None:
        raise Mistake(at, "bad-value", "this game has no teams", "say who plays together, with `team` under `scoring`")
    mine, theirs = (instances.apply(scope, team, "team", who, [], at) for who in (me, build.var(player, at)))
    same = build.test(Operation.ALIKE if mine.type.sort == "component" else Operation.EQUAL, at, mine, theirs)
    in_a_team = build.test(Operation.UNEQUAL, at, mine, build.const(mine.type.maybe, NONE, at))
    is_me = build.test(Operation.EQUAL, at, build.var(player, at), me)
    where = build.test(Operation.OR, at, is_me, build.test(Operation.AND, at, in_a_team, same))
    return build.each(player, build.players(checker.ruleset, at), where)


def _told(checker: Checker, written: Node, scope: Scope) -> ir.Expr:
    at, ruleset = written.position, checker.ruleset
    value = expressions.expression(checker, written, _with_words(checker, scope, at), AUDIENCE)
    if value.type != AUDIENCE or not (number := build.scalar(value)):
        return players(checker, value)
    word, everyone = _WORDS[number - 1], build.players(ruleset, at)
    if word in ("everyone", "nobody"):
        return everyone if word == "everyone" else build.const(list_of(PLAYER, 0), (), at)
    me = scope.need_me(at, f"`{word}`")
    if word == "team":
        return _team(checker, scope, me)
    return build.op(Operation.OTHERS, everyone.type, at, me) if word == "others" else players(checker, me)


def aside(checker: Checker, node: Mapping, scope: Scope) -> tuple[list[ir.Step], Scope]:
    """`seen_by` with `do`. However its steps end, those who were told before are told again."""
    at = node.keys["seen_by"].position
    exit = ir.Label(at)
    inner = [ir.Group(at, steps.block(checker, node.get("do"), replace(scope, exit=exit))), exit]
    told, kinds = _told(checker, node.entries["seen_by"], scope), dict[str, None]()
    for step in ir.walk(inner, set()):
        if isinstance(step, ir.Jump) and step.how not in ("goto", "return"):
            help = "keep the outcome in a variable, and act on it after these steps"
            checker.report.error(step.position, "not-secret", "everyone would notice this step of a `seen_by`", help)
        elif isinstance(step, ir.Effect):
            kinds.update({arg.type.element.name: None for arg in step.args if arg.type.sort == "zone"})
    deaf = ir.Local("deaf", INT)
    back = ir.Effect(at, Mutation.TELL_AS_BEFORE, [build.var(deaf, at)])
    failed = ir.Require(at, ir.Guard(build.truth(False, at), "a step under this `seen_by` fails", at), written=False)
    firsts = [
        build.number(checker.ruleset.kinds[kind].items[0].number, at)
        for kind in kinds
        if kind in checker.ruleset.hidden_kinds
    ]
    made = [
        ir.Let(at, deaf, build.op(Operation.NOT_TOLD, INT, at)),
        ir.Effect(at, Mutation.TELL_ONLY, [told]),
        *(ir.Effect(at, Mutation.LOSE_TRACK, [first]) for first in firsts),
        ir.Guarded(at, inner, [back, failed], passes_on=True),
        back,
    ]
    return [ir.Group(at, made)], scope
