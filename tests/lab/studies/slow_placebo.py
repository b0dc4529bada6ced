"""Twenty comparisons by learners of a rule that does nothing. It takes a few minutes."""

from tests.lab.studies.test_verdict_calibration import false_claims_in_twenty_runs


def test_learners_seldom_believe_in_a_placebo(tmp_path):
    assert false_claims_in_twenty_runs(tmp_path, "learned", 1000) <= 2
