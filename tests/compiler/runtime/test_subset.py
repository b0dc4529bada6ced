"""The subset checker refuses what the two engines could not run alike."""

import pytest

from tablerules.compiler.runtime.link import SubsetError, parse_unit, refuse_duplicates
from tablerules.compiler.runtime.subset import LinkedProgram

BODIES = {
    "x = [1, 2]": "outside the integer subset",
    "x = 'text'": "outside the integer subset",
    "x = a ** 2": "outside the integer subset",
    "x = a.real": "outside the integer subset",
    "x = a in (1, 2)": "outside the integer subset",
    "x, y = a, a": "outside the integer subset",
    "x = y = a": "outside the integer subset",
    "x = (y := a)": "outside the integer subset",
    "x = M[1:2]": "outside the integer subset",
    "x = max(a, a, a)": "outside the integer subset",
    "for i in M: pass": "outside the integer subset",
    "assert a": "outside the integer subset",
    "global K": "outside the integer subset",
    "raise ValueError": "outside the integer subset",
    "def g() -> None: pass": "outside the integer subset",
    "x = len(M)": "`len` is no function",
    "x = nowhere": "neither a constant nor a local",
    "x = f": "neither a constant nor a local",
    "x += 1": "neither a constant nor a local",
    "x = a[0]": "only `M` can be indexed",
    "K = 2": "hides a name",
    "f = 2; f(1)": "is a local here",
    "f()": "wrong number of arguments",
    "f(a=1)": "by position",
    "x = f(1)": "gives no value",
    "return 1": "does not match",
    "a = a / 2": "a float stands where an int is needed",
    "M[0] = 0.5": "a float stands where an int is needed",
    "x = 0.5 // a": "floats have only",
    "x = a < 1 << 63": "beyond signed 64 bits",
    "for i in range(0, 9, a): pass": "the step of a range",
}
MODULES = {
    "class C: pass": "a module holds only",
    "import os": "a module holds only",
    "from os import sep as s": "a module holds only",
    "K = 2": "defined twice",
    "def f(a: int) -> None: pass": "defined twice",
    "A = M[0]": "must be a constant",
    "A = B; B = A": "not depend on itself",
    "T = (f, K)": "lists one or more functions",
    "T = (f, g)\ndef g() -> None: pass": "differ in signature",
    "def g(a) -> None: pass": "the annotation must be",
    "def g(a: int): pass": "the annotation must be",
    "def g(a: int = 1) -> None: pass": "plain parameters",
    "def abs(a: int) -> int: return a": "is built in",
}


@pytest.mark.parametrize(("body", "problem"), BODIES.items())
def test_a_statement_is_refused_at_its_line(body, problem):
    with pytest.raises(SubsetError, match=f"^sample.py:3: .*{problem}"):
        LinkedProgram([parse_unit(f"K = 1\ndef f(a: int) -> None:\n    {body}", "sample.py")]).check()


@pytest.mark.parametrize(("text", "problem"), MODULES.items())
def test_a_definition_is_refused_at_its_line(text, problem):
    with pytest.raises(SubsetError, match=f"^sample.py:3: .*{problem}"):
        LinkedProgram([parse_unit(f"K = 1\ndef f(a: int) -> None: pass\n{text}", "sample.py")]).check()


@pytest.mark.parametrize(("text", "owner"), [("def K() -> None: pass", "one.py"), ("sqrt = 2", "intrinsics.py")])
def test_two_modules_may_not_share_a_name(text, owner):
    units = [parse_unit("K = 1", "one.py"), parse_unit(text, "two.py")]
    with pytest.raises(SubsetError, match=f"two.py:1: .* already defined in {owner}"):
        refuse_duplicates((unit.file, unit.lines()) for unit in units)
