import csv
import io

import pytest
from ruamel.yaml import YAML

from tablerules.source.editing.splicing import Splice, quoted_for_csv, quoted_for_yaml, spliced

WORDS = [
    "plain",
    "a, b",
    "a: b",
    "it's",
    'say "hi"',
    "#1",
    "a #1",
    "[x]",
    "back\\slash",
    "- dash",
    "end:",
    "*star",
    "\U0001f9c2",
]
YAML_TEXT = """\
plain: OLD  # stays
anchored: &mark OLD
brackets: [\U0001f9c2, OLD, buy OLD, {OLD: 1}]
single: 'a OLD'
double: "a OLD"
folded: >-
  a OLD
long: a
  OLD and OLD
"""


def splices(text, word):
    return [Splice(at, at + 3, word) for at in range(len(text)) if text.startswith("OLD", at)]


@pytest.mark.parametrize("word", WORDS)
def test_yaml_reads_the_new_words_as_given(word):
    text = spliced(YAML_TEXT, quoted_for_yaml(YAML_TEXT, splices(YAML_TEXT, word)))
    assert "  # stays\n" in text and "&mark" in text
    assert YAML(typ="base", pure=True).load(text) == {
        **dict.fromkeys(("plain", "anchored"), word),
        "brackets": ["\U0001f9c2", word, f"buy {word}", {word: "1"}],
        **dict.fromkeys(("single", "double", "folded"), f"a {word}"),
        "long": f"a {word} and {word}",
    }


@pytest.mark.parametrize("word", WORDS)
def test_a_cell_stays_one_cell(word):
    old = 'OLD,"a, OLD",b OLD\n'
    text = spliced(old, quoted_for_csv(old, ",", splices(old, word)))
    assert list(csv.reader(io.StringIO(text))) == [[word, f"a, {word}", f"b {word}"]]
