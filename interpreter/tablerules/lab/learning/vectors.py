"""A row of WIDTH 32-bit floats as one value in code that Numba compiles, with arithmetic that works lane by lane.

LLVM keeps such a row in vector registers of whatever width the processor has. Written as loops over arrays, the same
sums run several times slower, since the compiler must allow for the arrays overlapping. Nothing here reorders a sum or
fuses a product, so results are the same on every machine.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from tablerules.kernel.bots.table import WIDTH

_FLOATS, _INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
_ZEROS = ir.Constant(_FLOATS, None)


class _RowType(types.Type):
    pass


_ROW = _RowType("Row")
register_model(_RowType)(lambda manager, type: models.PrimitiveModel(manager, type, _FLOATS))


def _instruction(result: Any, write: Callable[..., Any]) -> Any:
    """A function for compiled code. `write` gets LLVM's builder and the arguments, with numbers as they are typed."""

    def typed(_context: Any, *arguments: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pairs = zip(signature.args[0], cgutils.unpack_tuple(builder, values[0]), strict=True)
            return write(builder, *(_operand(context, builder, *pair) for pair in pairs))

        return result(types.StarArgTuple.from_types(arguments)), lower

    return intrinsic(typed)


def _operand(context: Any, builder: Any, type: Any, value: Any) -> Any:
    if isinstance(type, types.Array):
        return builder.bitcast(context.make_array(type)(context, builder, value).data, _FLOATS.as_pointer())
    return context.cast(builder, value, type, types.float32) if isinstance(type, types.Float) else value


def _lanes(builder: Any, row: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(row, row, ir.Constant(ir.VectorType(_INDEX, len(lanes)), lanes))


def _row(builder: Any, value: Any) -> Any:
    """A number stands for a row of its copies."""
    if value.type == _FLOATS:
        return value
    return _lanes(builder, builder.insert_element(_ZEROS, value, _INDEX(0)), [0] * WIDTH)


def _address(builder: Any, rows: Any, index: Any) -> Any:
    return builder.gep(rows, [index], source_etype=_FLOATS)


def _total(builder: Any, row: Any) -> Any:
    while (half := row.type.count // 2) > 0:
        row = builder.fadd(_lanes(builder, row, [*range(half)]), _lanes(builder, row, [*range(half, 2 * half)]))
    return builder.extract_element(row, _INDEX(0))


def _store(builder: Any, rows: Any, index: Any, row: Any) -> None:
    builder.store(row, _address(builder, rows, index), align=4)


def _with_first_two(builder: Any, row: Any, first: Any, second: Any) -> Any:
    return builder.insert_element(builder.insert_element(row, first, _INDEX(0)), second, _INDEX(1))


def _square_root(builder: Any, row: Any) -> Any:
    kind = ir.FunctionType(_FLOATS, [_FLOATS])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{WIDTH}f32"), [row])


zeros = _instruction(_ROW, lambda _builder, _unused: _ZEROS)
load = _instruction(
    _ROW, lambda builder, rows, index: builder.load(_address(builder, rows, index), align=4, typ=_FLOATS)
)
store = _instruction(types.void, _store)
total = _instruction(types.float32, _total)
square_root = _instruction(_ROW, _square_root)
with_first_two = _instruction(_ROW, _with_first_two)
where_positive = _instruction(
    _ROW, lambda builder, test, row: builder.select(builder.fcmp_ordered(">", test, _ZEROS), row, _ZEROS)
)
greater = _instruction(_ROW, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _define(operation: Callable[[Any, Any], Any], name: str) -> None:
    apply = _instruction(_ROW, lambda builder, a, b: getattr(builder, name)(_row(builder, a), _row(builder, b)))
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if _ROW in (a, b) else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
