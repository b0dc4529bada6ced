"""Which choices the second stage of an audit looks at."""

from tablerules.lab.studies.effects import Gap, Worth
from tablerules.lab.studies.peers import worth_a_closer_look


def test_the_closer_look_goes_to_open_questions_with_the_likeliest_first():
    found = [("settled", 6, "strong"), ("ordinary", 1, "unclear"), ("high", 2, "unclear"), ("low", -3, "unclear")]
    worths = [
        Worth(name, 1, 1, 1, None, None, None, effect=Gap(errors / 100, 0.01), verdict=verdict)
        for name, errors, verdict in found
    ]
    assert worth_a_closer_look(worths) == ["low", "high"]
