"""The words by which reports and forms call what is varied."""

import pytest

from tablerules.lab.studies.knobs import path_words


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("components.Card.items.Ace.cost", "Ace cost"),
        ("components.Card.items.'St. James Place'.cost", "St. James Place cost"),
        ('components.Card.items."King\'s Court".cost', "King's Court cost"),
        ("components.Card.items.*.cost", "components Card items * cost"),
        ("actions.steal.cost", "steal cost"),
        ("hand_size", "hand_size"),
    ],
)
def test_a_path_is_worded_without_its_quotes_and_sections(path, words):
    assert path_words(path) == words
