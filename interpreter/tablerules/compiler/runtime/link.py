"""Joins the kernel's modules and a ruleset's generated code into one flat namespace.

Imports are dropped: they are there for readers and for mypy. `kernel/rules.py` only declares what the compiler
generates, so the generated code takes its place.
"""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tablerules.kernel import intrinsics

KERNEL = Path(__file__).parents[2] / "kernel"
GENERATED = "<rules>"
INTRINSICS = [name for name in vars(intrinsics) if name[0] != "_" and name not in ("Fault", "NoReturn")]
FOR_RANDOM_PLAY = "\nRANDOM_ONLY = 1\n"
_NOT_LINKED = ("__init__.py", "intrinsics.py", "rules.py")


class SubsetError(Exception):
    """Kernel or generated code is outside the integer subset: a fault in tablerules, never in a ruleset."""

    def __init__(self, file: str, line: int, problem: str) -> None:
        super().__init__(f"{file}:{line}: {problem}")


@dataclass
class Unit:
    """The top-level definitions of one module. `values` holds constants and function tables."""

    file: str
    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    values: dict[str, ast.expr] = field(default_factory=dict)

    def lines(self) -> dict[str, int]:
        """The line on which each name is defined."""
        return {name: node.lineno for nodes in (self.functions, self.values) for name, node in nodes.items()}


def parse_unit(text: str, file: str = GENERATED) -> Unit:
    """Split a module into its definitions, and refuse any other top-level statement."""
    unit = Unit(file)
    for node in ast.parse(text, file).body:
        match node:
            case ast.ImportFrom(names=names) if not any(name.asname for name in names):
                pass
            case ast.Expr(ast.Constant(str())):
                pass
            case ast.FunctionDef(name) if name not in unit.functions and name not in unit.values:
                unit.functions[name] = node
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if (
                name not in unit.functions and name not in unit.values
            ):
                unit.values[name] = value
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name), _, ast.expr()):
                raise SubsetError(file, node.lineno, f"`{name}` is defined twice")
            case _:
                raise SubsetError(file, node.lineno, "a module holds only plain imports, constants, tables, functions")
    return unit


def refuse_duplicates(modules: Iterable[tuple[str, dict[str, int]]]) -> None:
    """Given each file with its names and their lines, refuse a name that two of them define."""
    owners = dict.fromkeys(INTRINSICS, "intrinsics.py")
    for file, lines in modules:
        for name, line in lines.items():
            if name in owners:
                raise SubsetError(file, line, f"`{name}` is already defined in {owners[name]}")
            owners[name] = file


@cache
def kernel_units() -> tuple[Unit, ...]:
    """The kernel, parsed. The nodes are shared, so callers leave them unchanged."""
    paths = sorted(path for path in KERNEL.rglob("*.py") if path.name not in _NOT_LINKED)
    return tuple(parse_unit(path.read_text(encoding="utf-8"), str(path)) for path in paths)


def for_random_play(code: str) -> str:
    """The same code for bulk games of `random` alone. With no log and no bot that thinks, it builds and runs faster."""
    return code.replace("\nRANDOM_ONLY = 0\n", FOR_RANDOM_PLAY, 1)


def link(code: str) -> list[Unit]:
    """The whole program: the kernel and the generated `code`."""
    units = [*kernel_units(), parse_unit(code)]
    refuse_duplicates((unit.file, unit.lines()) for unit in units)
    return units
