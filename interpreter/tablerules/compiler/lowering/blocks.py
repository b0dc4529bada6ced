"""Lowers steps to a state machine, as compilers do for coroutines.

Steps that can pause are cut into numbered blocks, each a function that returns the number of the next. The locals that
outlive a block lie in a frame of the state, so a game that waits for a player is nothing but its memory.
"""

from __future__ import annotations

from dataclasses import replace

from tablerules.compiler.analysis.traits import Traits
from tablerules.compiler.lowering import choices, effects, readers, secrets, values
from tablerules.compiler.lowering.assembly import Assembly, Block, Code, JumpAhead
from tablerules.compiler.lowering.frames import FrameWriter
from tablerules.compiler.lowering.tracing import traced
from tablerules.kernel import memory
from tablerules.language import build, ir
from tablerules.language.operations import Operation, Trait
from tablerules.language.types import INT
from tablerules.source.tree import Position

_DEEPEST_CARRY_ON = 4  # code that follows a branch is written inside it only up to this indentation
_LONGEST_CHAIN = 8  # of blocks that call each other before one returns to the kernel's loop


class StepWriter(FrameWriter):
    """Writes the flow, whose frame is the bottom one, or one procedure.

    `risk`, throughout, says whether a later step of this frame and this turn can fail.
    """

    def __init__(self, assembly: Assembly, traits: Traits, at: Position, is_flow: bool = False) -> None:
        super().__init__(assembly, at, is_flow)
        self.traits = traits
        self.menus: dict[tuple[ir.Procedure, bool], tuple[str, int]] = {}  # by risk too: their functions and flags
        self.handler = 0
        self.leave = "return come_back(fp)"

    @property
    def out(self) -> Code:
        if len(self.ends) > 1 or (self.loose and self.ends[0].depth > _DEEPEST_CARRY_ON):
            self.run_into(self.assembly.block(self.at))
        self.loose = False
        return self.ends[0]

    def begin(self, block: Block) -> None:
        block.is_written = True
        self.ends, self.loose = [self.function(f"block_{block.number}", [], "int")], False
        self.ends[0].chain = block.chain

    def close(self, line: str | JumpAhead) -> None:
        """Ends every open path with a `return`."""
        for code in self.ends:
            code.lines.append(line)
        self.ends = []

    def go_to(self, block: Block) -> None:
        """Ends every open path. Only a block that is not yet written counts as ahead, so calls never form a circle."""
        chain = 1 + max((code.chain for code in self.ends), default=0)
        if block.is_written or chain > _LONGEST_CHAIN:
            self.close(f"return {block.number}")
            return
        block.chain = max(block.chain, chain)
        self.close(JumpAhead(block))

    def run_into(self, block: Block) -> None:
        self.go_to(block)
        self.begin(block)

    def block_of(self, label: ir.Label) -> Block:
        if label not in self.assembly.entries:
            self.assembly.entries[label] = self.assembly.block(label.position)
        return self.assembly.entries[label]

    def steps(self, steps: list[ir.Step], risk: bool) -> None:
        risks, pauses = [risk], [False]
        for step in reversed(steps):
            risks.append(risks[-1] or self.traits.can_fail([step]))
            pauses.append(pauses[-1] or self.traits.splits([step]))
        top, outer_me = self.top, self.me
        for done, (step, risk_after, pause_after) in enumerate(
            zip(steps, risks[-2::-1], pauses[-2::-1], strict=False), 1
        ):
            self.at = step.position
            if isinstance(step, ir.Label):
                self._label(step)
            elif not self.ends:
                self._unreached(step)
            elif isinstance(step, ir.Let):
                with traced(self, step), readers.naming(self, step):
                    self._let(step, pause_after)
                self._meet(step.local)
            else:
                me = self.me
                self._test_early(self.assembly.early_tests.get(step, []))
                with self.before(steps, done), traced(self, step):
                    self._step(step, risk_after)
                self._stop_if_uncertain(step)
                self.me = me
        self.top, self.me = top, outer_me

    def _test_early(self, steps: list[ir.Let | ir.Require]) -> None:
        """Makes later tests now, in a look-ahead. One that turns out to read a secret is left for its own place."""
        if not steps:
            return
        with self.nested("if tests_early():"):
            for step in steps:
                with self.nested("if not M[UNCERTAIN]:"):
                    if isinstance(step, ir.Let):
                        self.locals[step.local] = values.snapshot(self, step.value)
                        continue
                    with self.nested(f"if not {values.value(self, step.guard.condition)} and not M[UNCERTAIN]:"):
                        self._fail(step)
            self.emit("M[UNCERTAIN] = 0")

    def _stop_if_uncertain(self, step: ir.Step) -> None:
        """A look-ahead goes no further than chance: it doesn't shuffle, so what follows might never end."""
        if self.traits.meets_chance(step):
            with self.nested("if M[UNCERTAIN]:"):
                self.emit("return" if self.leave == "return" else "return FINISHABLE")

    def _unreached(self, step: ir.Step) -> None:
        """Steps after a jump get no code, but coverage must still know of them."""
        for inner in ir.walk([step], set()) if self.assembly.counting else ():
            if isinstance(inner, ir.Mark):
                self.assembly.rule_line(inner.position, inner.kind, inner.text)

    def _label(self, label: ir.Label) -> None:
        if label.used:
            self.run_into(self.block_of(label))
            self._restore_handler()

    def _restore_handler(self) -> None:
        if self.traits.has_handlers:
            self.emit(f"M[{self.slot(memory.HANDLER)}] = {self.handler}")

    def _let(self, step: ir.Let, in_frame: bool) -> None:
        local, faces = step.local, secrets.faces_of(self, step.value)
        self.faces[local] = faces
        if isinstance(step.value, ir.Const) and not local.mutable and not local.filled_later:
            self.locals[local] = values.value(self, step.value)
        elif local.type.is_block and not (in_frame or local.mutable or local.filled_later):
            self.locals[local] = values.snapshot(self, step.value)
        else:
            self.bind(
                local,
                values.value(self, step.value),
                in_frame,
                faces,
                step.value.secrecy if local.name != "me" else local.secrecy,
            )

    def _step(self, step: ir.Step, risk: bool) -> None:
        match step:
            case ir.Mark():
                self.count_use(step.position, step.kind, step.text)
            case ir.Set():
                effects.store(
                    self, step.target, values.value(self, step.value), step, secrets.faces_of(self, step.value)
                )
            case ir.Effect():
                effects.effect(self, step)
            case ir.Roll():
                effects.roll(self, step)
            case ir.Say():
                effects.say(self, step)
            case ir.Require(guard=guard):
                with self.nested(f"if not {values.value(self, guard.condition)}:"):
                    self._fail(step)
            case ir.Group():
                self.steps(step.steps, risk)
            case ir.If():
                self._if(step, risk)
            case ir.For():
                self._for(step, risk or self.traits.can_fail(step.steps))
            case ir.While():
                self._while(step, risk or self.traits.can_fail(step.steps))
            case ir.Call():
                self._call(step, risk)
            case ir.Decide():
                choices.decide(self, step, risk)
            case ir.Guarded():
                self._guarded(step, risk)
            case ir.Attempt():
                self._attempt(step)
            case ir.Turn():
                self._turn(step, risk)
            case ir.Jump():
                self._jump(step)

    def _branch(self, condition: str) -> Code:
        """Goes on inside `if condition:`, where every path must end in a `return`. Gives the code around it."""
        outer, inner = self.out, self.child()
        outer.lines += [f"if {condition}:", inner]
        self.ends = [inner]
        return outer

    def _fail(self, step: ir.Require) -> None:
        rule_line = self.rule_line(step.guard.position, step.guard.reason)
        match step.guard.condition:
            case ir.Op(args=[ir.Read(owner=ir.Var() as payer) as held, cost]) if (
                step.pays and held.store is self.layout.checked.holdings
            ):
                figures = values.value(self, payer), values.address(self, held), values.value(self, cost)
                self.emit(f"fall_short({', '.join(figures)}, {rule_line})")
        self.emit(f"return failure({rule_line})")

    def _if(self, step: ir.If, risk: bool) -> None:
        test = values.value(self, step.condition)
        if not self.traits.splits([step]):
            with self.nested(f"if {test}:"):
                self.steps(step.then, risk)
            if step.otherwise:
                with self.nested("else:"):
                    self.steps(step.otherwise, risk)
            return
        outer = self._branch(test)
        self.steps(step.then, risk)
        ends, self.ends, self.loose = self.ends, [outer], False
        self.steps(step.otherwise, risk)
        self.ends += ends
        self.loose = True

    def _again(self, head: Block, outer: Code) -> None:
        self.close(f"return {head.number}")
        self.ends, self.loose = [outer], False

    def _while(self, step: ir.While, risk: bool) -> None:
        if not self.traits.splits([step]):
            with self.nested("while True:"):
                self.emit(f"spend(BLOCK_FUEL, {self.rule_line(step.position)})")
                with self.nested(f"if not {values.value(self, step.condition)}:"):
                    self.emit("break")
                self.steps(step.steps, risk)
            return
        head = self.assembly.block(step.position)
        self.run_into(head)
        outer = self._branch(values.value(self, step.condition))
        with self.before([step]):
            self.steps(step.steps, risk)
        self._again(head, outer)

    def _for(self, step: ir.For, risk: bool) -> None:
        source, top, at = step.source, self.top, step.position
        operation = source.operation if isinstance(source, ir.Op) else None
        if not self.traits.splits([step]):
            if not ir.has(source, Trait.COUNTS) and not isinstance(source, ir.Const):
                walked = ir.Local("walked", source.type)
                self.locals[walked] = values.snapshot(self, source)
                source = build.var(walked, at)
            with values.each(self, source) as item:
                self.locals[step.local] = item
                self._meet(step.local)
                self.steps(step.steps, risk)
            return
        index, kept = ir.Local("index", INT), ir.Local("kept", INT if operation is Operation.SPAN else source.type)
        if isinstance(source, ir.Op) and operation is Operation.SPAN:
            self.bind(index, f"{values.value(self, source.args[0])} - 1", True)
            self.bind(kept, values.value(self, source.args[1]), True, 0, source.secrecy)
            last, item = self.locals[kept], "{}"
        elif operation is Operation.PLAYERS:
            self.bind(index, "0", True)
            last, item = "M[PLAYERS]", "{}"
        else:
            self.bind(index, "0", True)
            self._let(ir.Let(at, kept, source), True)
            self.assembly.copies.walked.add(kept)
            last, item = f"M[{self.locals[kept]}]", f"M[{self.locals[kept]} + {{}}]"
        head = self.assembly.block(at)
        self.run_into(head)
        number = self.variable(f"{self.locals[index]} + 1")
        outer = self._branch(f"{number} <= {last}")
        self.emit(f"{self.locals[index]} = {number}")
        if item == "{}":
            self.locals[step.local] = self.locals[index]
        else:
            self.bind(step.local, item.format(number), True, secrets.faces_of(self, source))
        self._meet(step.local)
        with self.before([replace(step, source=build.var(kept, at))]):
            self.steps(step.steps, risk)
        self._again(head, outer)
        self.top = top

    def _call(self, step: ir.Call, risk: bool) -> None:
        callee = step.procedure
        if self.traits.is_plain(callee):
            self.calls += 1
            args = [values.snapshot(self, arg) if arg.type.is_block else values.value(self, arg) for arg in step.args]
            self.emit(f"{plain_procedure(self.assembly, self.traits, callee)}({', '.join(args)})")
            return
        top, back = self.top, self.assembly.block(step.position)
        self.open_frame(step, back, risk)
        self.top = top
        self.go_to(self._entry(step))
        self.begin(back)

    def open_frame(self, call: ir.Call, back: Block, risk: bool) -> str:
        """Enters a frame on top of this one, with the arguments in it, and gives its address."""
        args, frame = [values.atom(self, arg) for arg in call.args], self.slot(self.top)
        self.assembly.looks_ahead |= risk
        inherited = "1" if risk else f"M[{self.slot(memory.RISK)}]"
        self.emit(f"enter({frame}, {self.frame}, {back.number}, {inherited}, {self.rule_line(call.position)})")
        self.pause(back, call)
        back.pointers = self.pointer_table()
        outer = dict(self.locals), dict(self.headers), self.me
        self.forget_above_top()
        self.top += memory.FRAME_HEADER
        for param, arg, given in zip(call.procedure.params, args, call.args, strict=True):
            self.bind(param, arg, True, secrets.faces_of(self, given))
            self._meet(param)
        self.locals, self.headers, self.me = outer
        return frame

    def for_procedure(self, call: ir.Call) -> StepWriter:
        """A writer for the frame that the call opens."""
        w = StepWriter(self.assembly, self.traits, call.position)
        w.menus = self.menus
        for param in call.procedure.params:
            place = w.allocate(param, param.secrecy)
            w._meet(param)
            w.locals[param] = f"({place})" if param.type.is_block else f"M[{place}]"
        return w

    def _entry(self, call: ir.Call) -> Block:
        assembly, procedure = self.assembly, call.procedure
        if procedure not in assembly.entries:
            block = assembly.entries[procedure] = assembly.block(call.position)

            def write() -> None:
                w = self.for_procedure(call)
                w.begin(block)
                w.steps(procedure.steps, False)
                w.close(w.leave)

            assembly.pending.append(write)
        return assembly.entries[procedure]

    def _guarded(self, step: ir.Guarded, risk: bool) -> None:
        handler, outer = self.assembly.block(step.position), self.handler
        self.handler = handler.number
        self._restore_handler()
        with self.before([replace(step, steps=[])]):
            self.steps(step.steps, risk)
        self.handler, ends = outer, self.ends
        for code in ends:
            code.lines.append(f"M[{self.slot(memory.HANDLER)}] = {outer}")
        self.begin(handler)
        self._restore_handler()
        self.steps(step.otherwise, risk)
        self.ends += ends
        self.loose = True

    def _attempt(self, step: ir.Attempt) -> None:
        if self.traits.trusts:
            self.emit(f"M[TRUSTING] = {int(not step.look_ahead)}")
        outer, self._ahead = self._ahead, []
        self.steps(step.steps, False)
        self._ahead = outer
        if self.ends and self.traits.splits(step.steps):
            with self.nested("if M[LOOKING_AHEAD]:"):
                self.emit("return FINISHABLE")

    def _turn(self, step: ir.Turn, risk: bool) -> None:
        if not self.traits.ends_turns:
            self.steps(step.steps, risk)
            return
        end = self.assembly.block(step.position)
        self.emit(f"M[TURN_END] = {end.number}")
        self.steps(step.steps, risk)
        self.run_into(end)
        self.emit("M[TURN_END] = 0")
        self._restore_handler()

    def _jump(self, step: ir.Jump) -> None:
        rule_line = self.rule_line(step.position)
        if step.label is None:
            ways = {
                "return": self.leave,
                "end_turn": f"return end_turn({rule_line})",
                "end_game": "return stop_game(FINISHED)",
                "halt": "return stop_game(HALTED)",
            }
            self.close(ways[step.how])
        elif step.phase is None:
            self.go_to(self.block_of(step.label))
        else:
            block = self.block_of(step.label).number
            self.close(f"return leave_phase({block}, {step.phase.number}, {step.phase.last}, {rule_line})")


def plain_procedure(assembly: Assembly, traits: Traits, procedure: ir.Procedure) -> str:
    """The name of an ordinary function for a procedure that never pauses."""
    if procedure not in assembly.names:
        name = assembly.names[procedure] = assembly.fresh("procedure_")

        def write() -> None:
            params = [assembly.fresh("a") for _ in procedure.params]
            at = procedure.steps[0].position if procedure.steps else assembly.program.rule_lines[0].position
            w, code = StepWriter(assembly, traits, at), assembly.function(name, params, "None")
            w.ends, w.leave = [code], "return"
            w.locals.update(zip(procedure.params, params, strict=True))
            w.steps(procedure.steps, False)
            w.pay_for_calls(code)

        assembly.pending.append(write)
    return assembly.names[procedure]
