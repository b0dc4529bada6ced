"""Translated code does what CPython does with the same text."""

import gc
import re
import threading
from itertools import product

import numpy as np
import pytest
import wasmtime
from hypothesis import given, settings
from hypothesis import strategies as st

from tablerules.compiler.runtime.link import parse_unit
from tablerules.compiler.runtime.wasm.host import WasmMachine, compile_module
from tablerules.compiler.runtime.wasm.translate import translate
from tablerules.kernel.intrinsics import Fault
from tests.compiler.runtime.wasm.programs import EDGES, HELPERS, Writer, assert_same, machines

WORD = st.sampled_from(EDGES) | st.integers(-(2**31), 2**31 - 1)
WIDE = [*EDGES, 2**62 + 5, -(2**62) - 5, 2**63 - 1, -(2**63) + 1]


@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(st.randoms(use_true_random=True), st.lists(st.tuples(WORD, WORD), min_size=6, max_size=6))
def test_random_programs(random, calls):
    assert_same(Writer(random).program(), calls, ("main", "f1", "f3"))


@pytest.mark.parametrize("operator", ["//", "%"])
def test_division_floors_whatever_is_known_of_the_operands(operator):
    dividends = ["a", "word(a & 4294967295)", "(a & 4294967295)", "abs(a)"]
    divisors = ["b", "(b & 255 | 1)", "abs(b)", "1", "-1", "8", "-8", "7", "-7", "4294967295", "4294967297"]
    bodies = [f"{a} {operator} {b}" for a, b in product(dividends, divisors)]
    names = [f"f{number}" for number in range(len(bodies))]
    code = "".join(f"def {n}(a: int, b: int) -> int: return {body}\n" for n, body in zip(names, bodies, strict=True))
    reference, translated = machines(HELPERS + code, names)
    for name, a, b in product(names, WIDE, [-1, 7, -7, 2**62 + 5]):
        assert translated.call(name, a, b) == reference.call(name, a, b), (name, a, b)


def test_wrapping():
    code = """
BIG = (1 << 64) - 59
def main(a: int, b: int) -> int:
    return wrap_add(wrap_mul(a, BIG), wrap_mul(a, b)) ^ shift_right(a, b & 63) ^ shift_right(b, 0)
"""
    assert_same(code, list(product(WIDE, WIDE[-6:])))


def test_copy_and_fill_at_every_length_and_overlap():
    code = """
def reset() -> None:
    for i in range(500):
        M[i] = i
def copy(n: int, shift: int) -> None:
    reset()
    copy_words(100 + shift, 100, n)
def fill(n: int, value: int) -> None:
    reset()
    fill_words(100, value, n)
"""
    assert_same(code, list(product([*range(-1, 60), 256, 257, 300], [-3, 0, 1])), ("copy", "fill"))


def test_vector_sums_wrap_as_numpy_does():
    code = """
def add() -> int:
    add_halves(1, 101, 12)
    exchange_halves(1, 221, 321, 12)
    return rectified_halves(1, 201, 12)
def dot(shift: int) -> int:
    return rectified_dot(1, 101, shift, 12)
"""
    words = np.random.default_rng(1).integers(-(2**31), 2**31, 400, dtype=np.int32)
    for machine, shift in product(machines(code, ("add", "dot")), [0, 7, 31]):
        machine.memory[:400] = memoryview(words)
        expected = words.copy()
        halves = expected.view(np.int16)
        halves[2:26] += halves[202:226] + halves[642:666] - halves[442:466]
        products = np.maximum(halves[2:26], 0).astype(np.int32) * halves[402:426]
        assert machine.call("add") == products.sum(dtype=np.int32)
        assert machine.memory[:400].tolist() == expected.tolist()
        products = (np.maximum(expected[1:13], 0) >> shift) * words[101:113]
        assert machine.call("dot", shift) == products.sum(dtype=np.int32)


@pytest.mark.parametrize("count", [0, 1, 7, 14])
def test_runs_of_constant_length(count):
    code = f"""
def main(top: int) -> int:
    for i in range(60):
        M[i] = top - (i * i + top) % 5 * (i < 40)
    copy_words(42, 41, {count})
    least_words(100, 0, 20, {count})
    subtract_words(120, 0, 20, {count})
    fill_words(140, top, {count})
    covers = words_cover(0, 20, {count}) + 2 * words_cover(0, 100, {count}) + 4 * words_cover(120, 140, {count})
    return covers + 8 * add_words(0, 0, 21, {count})
"""
    assert_same(code, [(top,) for top in (4, 5, 2**30, 2**30 + 1, 2**30 + 3, 2**31 - 1)])


def test_ranks_and_places_of_words():
    code = "def main(count: int) -> int:\n rank_words(200, 10, count)\n return find_word(200, count // 3)"
    keys = [(number * 37) % 101 for number in range(50)]
    for machine, count in product(machines(code), [1, 15, 16]):
        machine.memory[10:60] = memoryview(np.array(keys, np.int32))
        ranks = np.argsort(np.argsort(keys[:count])).tolist()
        assert machine.call("main", count) == 200 + ranks.index(count // 3)
        assert machine.memory[200 : 200 + count].tolist() == ranks


@pytest.mark.parametrize("count", [1, 16, 17, 50])
def test_ranks_of_keys_that_may_be_equal_or_negative(count):
    keys = [(number * 37) % 23 - 9 for number in range(80)]
    for machine in machines("def main(count: int) -> None:\n rank_words(200, 10, count)"):
        machine.memory[10:90] = memoryview(np.array(keys, np.int32))
        machine.call("main", count)
        assert machine.memory[200 : 200 + count].tolist() == [sorted(keys[:count]).index(key) for key in keys[:count]]


def test_a_sum_takes_the_terms_whose_key_matches():
    for machine in machines("def main(key: int) -> int:\n return sum_where(10, key, 30, 7)"):
        machine.memory[10:18] = memoryview(np.array([5, 0, 5, 6, 0, 6, 5, 5], np.int32))
        machine.memory[30:38] = memoryview(np.array([1, 2, -40, 8, 16, 32, 64, 128], np.int32))
        assert [machine.call("main", key) for key in (0, 5, 6, 7)] == [18, 25, 40, 0]


@pytest.mark.parametrize("different", [[], [0], [15, 16], [31], [3, 17, 30, 31], [32], list(range(33))])
def test_refreshing_a_span_tells_which_of_its_words_changed(different):
    code = "def main() -> int:\n bits = refresh_span(3, 200, 32)\n return bits << 8 | lowest_bit(bits | 1 << 40)"
    inside = [index for index in different if index < 32]
    for machine in machines(code):
        for index in different:
            machine.memory[200 + index] = 1 << 20
        assert divmod(machine.call("main"), 256) == (sum(1 << index for index in inside), min(inside, default=40))
        assert [index for index in range(34) if machine.memory[3 + index]] == inside


PROGRAMS = {
    "a negative term in an address": "def main(a: int) -> int:\n M[10 + a] = 7\n return M[a + 11]",
    "the value is worked out before the address": "def main(a: int) -> None:\n M[tick(a) + 1] = tick(a + 1)",
    "an update reads before its operand runs": "def main(a: int) -> None:\n M[0] += tick(a)",
    "a loop's variable outlives it and may be changed": """
def main(a: int) -> int:
    i = 50
    for i in range(a):
        M[i] = i
        a = 0
        i += 5
    return i
""",
    "a local lasts from one pass to the next": """
def main(a: int) -> int:
    for i in range(3):
        M[i] = checked(M[5] + a + 9, 1)
        if i == 0:
            kept = a
        M[10 + i] = kept
    return kept
""",
    "recursion, also through a table": """
STEPS = (even, odd)
def even(n: int) -> int:
    return 1 if n <= 0 else 2 * STEPS[n & 1](n - 1)
def odd(n: int) -> int:
    return even(n) + odd(n - 2) if n > 0 else STEPS[0](0)
def main(a: int) -> int:
    return STEPS[a & 1](a + 5)
""",
    "a function that never returns": """
def refuse(a: int) -> NoReturn:
    fault(3, 4, a)
def spin(a: int) -> int:
    while True:
        a += 1
        if a > 3:
            refuse(a)
def main(a: int) -> int:
    return 1 + spin(a) if a else 0
""",
    "a predicate with several returns": """
def has(n: int) -> bool:
    for i in range(4):
        if M[i] == n:
            return True
    return False
def main(a: int) -> int:
    if has(a) or not has(a + 1):
        M[a & 3] = a + 1
    return has(2) + 2
""",
    "floats": """
HALF = 1 / 2
def score(wins: float, visits: int) -> float:
    bonus: float = 0
    if wins:
        bonus += sqrt(2.0 / visits)
    return max(-HALF, wins / visits + bonus if visits > 1 else 0)
def main(a: int) -> int:
    return int(1e9 * score(a, abs(a) + 1)) + bool(a * HALF) + (0 < a * HALF <= 1)
""",
    "a long chain of elif": "def main(a: int) -> int:\n if a == 900: return 0\n"
    + "".join(f" elif a == {400 - n}: return {n}\n" for n in range(403))
    + " return -1",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(name):
    assert_same(HELPERS + PROGRAMS[name], [(a,) for a in range(-3, 5)])


def test_a_short_loop_is_written_out_and_can_still_be_left():
    code = """
def main(stop: int) -> int:
    total = 0
    for i in range(1, 8, 2):
        for j in range(i, 4):
            if j == stop:
                continue
            total += 10 * j
        if i == stop:
            break
        if i == -stop:
            return total
        total += i
    return 1000 * i + total
"""
    assert "loop" not in translate([parse_unit(code)], ["main"])
    for machine in machines(code):
        assert [machine.call("main", stop) for stop in (0, 1, 2, 3, -3)] == [7106, 1050, 7086, 3031, 91]


def test_what_is_known_leaves_no_trace():
    code = """
SLOTS = 100
def unused() -> int:
    return 0
def slot(i: int) -> int:
    if i < 0 or i >= 8:
        fault(2, 0, i)
    return M[SLOTS + 2 * i + 1]
def main() -> int:
    total = 0
    for i in range(14):
        total ^= slot(checked(i // 2 + 1, 5))
    return total
"""
    text = translate([parse_unit(HELPERS + code)], ["main"])
    assert re.findall(r"^\(func \$(\w+)", text, re.MULTILINE) == ["main"]
    assert "global.set" not in text
    assert "div" not in text
    assert f"offset={4 * 101}" in text


def test_a_trap_is_not_taken_for_an_earlier_fault():
    _, machine = machines("def main(a: int) -> int:\n if a < 0:\n  fault(0, 2, a)\n return M[a]")
    with pytest.raises(Fault) as caught:
        machine.call("main", -5)
    assert (caught.value.code, caught.value.rule_line, caught.value.detail) == (0, 2, -5)
    with pytest.raises(wasmtime.Trap):
        machine.call("main", 1 << 20)


def test_memory_outlives_its_machine():
    memory = machines("def main() -> None: pass")[1].memory
    gc.collect()
    memory[3] = 4
    assert memory[:4].tolist() == [0, 0, 0, 4]


def test_a_call_lets_other_threads_run():
    """The call ends early only if this thread gets to write to memory while it runs."""
    code = """
def main() -> int:
    M[0] = 1
    for i in range(5_000_000_000):
        M[2 + (i & 1)] = 1
        if M[1]:
            return 1
    return 0
"""
    machine = WasmMachine(compile_module([parse_unit(code)], ["main"]), 8)
    results = []
    thread = threading.Thread(target=lambda: results.append(machine.call("main")))
    thread.start()
    while thread.is_alive():
        machine.memory[1] = machine.memory[0]
    assert results == [1]
