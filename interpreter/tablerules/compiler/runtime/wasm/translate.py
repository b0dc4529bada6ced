"""A linked program to the text of a WebAssembly module."""

from collections.abc import Sequence
from pathlib import Path

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.compiler.runtime.link import Unit, parse_unit
from tablerules.compiler.runtime.subset import LinkedProgram
from tablerules.compiler.runtime.wasm.emit import Emitter
from tablerules.compiler.runtime.wasm.optimise import Optimiser

_PRELUDE = Path(__file__).with_name("prelude.py")
RECURSION = 50_000  # The passes recurse through chains of calls and of `elif`.


def translate(units: Sequence[Unit], exports: Sequence[str]) -> str:
    """It exports these functions, its memory as `M`, and the last fault as `fault.code`, `.rule_line`, `.detail`.

    The host sets the `marks.count` bytes from `marks.first` to 255 whenever it may have written to memory.

    Functions that the exports cannot reach are left out. Raises `SubsetError`.
    """
    parts = ['(module (memory (export "M") 0)']
    parts += [
        f'(global ${name} (export "fault.{name}") (mut i64) (i64.const 0))' for name in ("code", "rule_line", "detail")
    ]
    parts += [f'(export "{name}" (func ${name}))' for name in exports]
    with room_for_deep_trees(RECURSION):
        prelude = parse_unit(_PRELUDE.read_text(encoding="utf-8"), str(_PRELUDE))
        optimiser = Optimiser(LinkedProgram([*units, prelude]), exports)
        watch = optimiser.assumptions.watch
        for name, value in (("first", watch.marks + watch.lines.start), ("count", len(watch.lines))):
            parts.append(f'(global (export "marks.{name}") i32 (i32.const {value}))')
        needed, seen = list(exports), set(exports)
        for name in needed:
            function = optimiser.function(name)
            assert function is not None
            emitter = Emitter(function, watch)
            parts.append(emitter.text)
            needed += [callee for callee in emitter.callees if callee not in seen]
            seen.update(emitter.callees)
    return "\n".join([*parts, ")"])
