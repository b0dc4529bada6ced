"""A slice of the mutations that `python -m tests.source.fuzz` runs."""

from collections import Counter

from tests.source.fuzz import Fuzzer


def test_a_mutated_ruleset_loads_or_gets_a_located_message(tmp_path):
    fuzzer = Fuzzer(tmp_path)
    outcomes = Counter(fuzzer.run(number) for number in range(60))
    assert outcomes.keys() == {"loaded", "refused"}
