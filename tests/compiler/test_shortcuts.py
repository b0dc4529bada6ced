"""A slice of the property that no shortcut changes a rule. shortcuts.py has the long run."""

from tests.compiler.shortcuts import check_rulesets


def test_generated_rules_play_alike_with_and_without_shortcuts(tmp_path):
    counts, failures = check_rulesets(tmp_path, first_seed=0, rulesets=16, budget=150)
    assert failures == {}
    assert min(counts["with copies"], counts["with sets"], counts["with memos"], counts["whole"]) >= 4
