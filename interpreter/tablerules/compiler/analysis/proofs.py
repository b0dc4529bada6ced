"""Finds the decisions whose every option is sure to be finishable, and so needs no look-ahead.

traits.py takes any `require`, `pay` or compulsory choice to be a step that can fail. Yet a choice from a list can't
fail inside `if not empty(list)`, and nor can a payment behind a `when` that it can be paid. This pass has two parts:

1. `_fails` walks forwards through the flow and each procedure, keeping the conditions that are known to hold
   (conditions.py). It notes the steps that can still fail. A call is followed into its procedure, to see whether what
   the caller knows makes that call safe.
2. `_with_risks` walks backwards. A decision is *sure* if none of those steps lies in its options, or can follow it in
   the same turn.

Like traits.py, it takes loops to end.
"""

from __future__ import annotations

from collections.abc import Iterator

from tablerules.compiler.analysis.conditions import Knowledge, Term, Terms
from tablerules.compiler.analysis.traits import Traits
from tablerules.language import build, ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.operations import Operation, State
from tablerules.language.reads import Reads, Variable, writes

_MOST_CALLS = 1000  # So many calls are followed into their procedures. Any further ones are taken to be able to fail.


def sure_decisions(checked: CheckedRules, traits: Traits, reads: Reads) -> set[ir.Decide]:
    calls = (step for step in ir.walk(checked.flow, set()) if isinstance(step, ir.Call))
    procedures = list(dict.fromkeys(call.procedure for call in calls if not traits.is_plain(call.procedure)))
    return _Prover(traits, Terms(checked.ruleset, reads)).sure_decisions(checked.flow, procedures)


class _Prover:
    def __init__(self, traits: Traits, terms: Terms) -> None:
        self._traits, self._terms = traits, terms
        self._calls_left = _MOST_CALLS
        self._changes: dict[ir.Step, frozenset[Variable]] = {}
        self._open: set[ir.Procedure] = set()  # the procedures that the walk has entered by following a call
        # Steps are noted in these two only while no call is open, since the note must hold for every caller.
        self._failing: set[ir.Step] = set()  # the steps that can fail
        self._unsafe: set[ir.Decide] = set()  # the decisions with an option whose own steps can fail

    def sure_decisions(self, flow: list[ir.Step], procedures: list[ir.Procedure]) -> set[ir.Decide]:
        for steps in (flow, *(procedure.steps for procedure in procedures)):
            self._fails(steps, Knowledge(self._terms))
        decisions: dict[ir.Decide, bool] = {}
        followed: set[tuple[ir.Procedure, bool]] = set()
        waiting = [(flow, False)]
        while waiting:
            for step, risk in self._with_risks(*waiting.pop()):
                if isinstance(step, ir.Decide):
                    decisions[step] = decisions.get(step, False) or risk or step in self._unsafe
                elif isinstance(step, ir.Call) and (step.procedure, risk) not in followed:
                    followed.add((step.procedure, risk))
                    waiting.append((step.procedure.steps, risk))
        return {step for step, risk in decisions.items() if not risk}

    def _with_risks(self, steps: list[ir.Step], risk: bool) -> Iterator[tuple[ir.Step, bool]]:
        """Each step in these, with its *risk*: whether a step that can fail may follow it, as in a loop's next pass."""
        for step in reversed(steps):
            yield step, risk
            fails = step in self._failing
            inner = not isinstance(step, ir.Attempt) and (risk or (fails and isinstance(step, ir.For | ir.While)))
            for branch in ir.branches(step):
                yield from self._with_risks(branch, inner)
            risk = risk or fails

    def _fails(self, steps: list[ir.Step], known: Knowledge) -> bool:
        """Whether there may be no way through the steps. It updates `known` to what holds after them."""
        fails = False
        for step in steps:
            if isinstance(step, ir.Let):
                known.bind(step.local, known.term(step.value))
            elif isinstance(step, ir.Set) and isinstance(step.target, ir.Var):
                known.bind(step.target.local, known.term(step.value))
            elif not self._traits.can_fail([step]) and (self._open or not self._traits.splits([step])):
                self._pass_by(step, known)
            elif self._step_fails(step, known):
                if self._open:
                    return True
                self._failing.add(step)
                fails = True
        return fails

    def _step_fails(self, step: ir.Step, known: Knowledge) -> bool:
        match step:
            case ir.Require():
                return not known.proves(known.term(step.guard.condition))
            case ir.Group():
                return self._fails(step.steps, known)
        before = known.copy()
        self._pass_by(step, known)
        match step:
            case ir.If():
                condition = before.term(step.condition)
                then_fails = self._fails(step.then, _assuming(before, condition, True))
                return self._fails(step.otherwise, _assuming(before, condition, False)) or then_fails
            case ir.While():
                return self._fails(step.steps, _assuming(known, known.term(step.condition), True))
            case ir.Call():
                return self._call_fails(step, before)
            case ir.Decide():
                return self._decision_fails(step, before, known)
            case ir.Guarded():
                self._fails(step.otherwise, known.copy())
                return self._fails(step.steps, before)
        fails = [self._fails(steps, known.copy()) for steps in ir.branches(step)]
        return any(fails) and not isinstance(step, ir.Attempt)

    def _call_fails(self, step: ir.Call, known: Knowledge) -> bool:
        callee = step.procedure
        if not self._traits.can_fail([step]):
            return False
        if callee in self._open or self._calls_left <= 0:
            return True
        self._calls_left -= 1
        for param, term in zip(callee.params, [known.term(arg) for arg in step.args], strict=True):
            known.bind(param, term if term.reads.isdisjoint(callee.params) else None)
        self._open.add(callee)
        fails = self._fails(callee.steps, known)
        self._open.remove(callee)
        return fails

    def _decision_fails(self, step: ir.Decide, known: Knowledge, after: Knowledge) -> bool:
        """A decision fails unless a safe option is sure to be on offer. If it has only one, `after` gets its facts."""
        ends = [known.copy() for _ in step.offers]
        safe = [offer for offer, end in zip(step.offers, ends, strict=True) if not self._offer_fails(offer, end)]
        if len(ends) == len(safe) == 1 and step.otherwise is None:
            after.least, after.bindings = ends[0].least, ends[0].bindings
        if not self._open and (len(safe) < len(step.offers) or any(offer.menu for offer in safe)):
            self._unsafe.add(step)
        has_fallback = step.otherwise is not None and not self._fails(step.otherwise, known.copy())
        return not (
            has_fallback
            or (step.sure and len(safe) == len(step.offers))
            or any(self._is_on_offer(offer, known) for offer in safe)
        )

    def _offer_fails(self, offer: ir.Offer, known: Knowledge) -> bool:
        if offer.local is not None:
            known.bind(offer.local)
            if offer.source is not None:
                known.assume_item(offer.local, known.term(offer.source))
        for guard in offer.guards:
            known.assume(known.term(guard.condition))
        return self._fails(offer.steps, known)

    def _is_on_offer(self, offer: ir.Offer, known: Knowledge) -> bool:
        """Whether it is sure to give an option. A fixed list of three is, if its guards are two tests `item != x`."""
        if offer.source is None or offer.local is None:
            return all(known.proves(known.term(guard.condition)) for guard in offer.guards)
        if not offer.guards:
            return known.has_an_item(offer.source)
        inner = known.copy()
        inner.bind(offer.local)
        item, tests = self._terms.of_local(offer.local), [inner.term(guard.condition) for guard in offer.guards]
        sides = [
            test.parts[0].parts
            for test in tests
            if test.head is Operation.NOT and test.parts[0].head is Operation.EQUAL
        ]
        each_rules_out_one = sum(a is item and offer.local not in b.reads for a, b in sides) == len(tests)
        return each_rules_out_one and len(set(build.block(offer.source) or ())) > len(tests)

    def _pass_by(self, step: ir.Step, known: Knowledge) -> None:
        """Forgets the facts about whatever the step may change."""
        if known.least or known.bindings:
            known.forget(self._changed_by(step))

    def _changed_by(self, step: ir.Step) -> frozenset[Variable]:
        if step not in self._changes:
            self._changes[step] = frozenset([State.ANYTHING])  # in case it leads back to itself
            if isinstance(step, ir.Label):  # Play may arrive here from anywhere.
                return self._changes[step]
            branches = [step.procedure.steps] if isinstance(step, ir.Call) else ir.branches(step)
            inner = (self._changed_by(each) for steps in branches for each in steps)
            self._changes[step] = frozenset(writes(step)).union(*inner)
        return self._changes[step]


def _assuming(known: Knowledge, condition: Term, holds: bool) -> Knowledge:
    known = known.copy()
    known.assume(condition, holds)
    return known
