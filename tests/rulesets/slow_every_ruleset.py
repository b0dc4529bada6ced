"""The tests of test_every_ruleset.py, for the numbers of players between the fewest and the most."""

import pytest

from tests.rulesets import test_every_ruleset

globals().update({name: test for name, test in vars(test_every_ruleset).items() if name.startswith("test_")})


@pytest.fixture(scope="module", params=list(test_every_ruleset.tables(between=True)))
def played(request):
    return test_every_ruleset.play(*request.param)
