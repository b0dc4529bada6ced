from tablerules.language.syntax import KEYWORDS, STEP_FORMS
from tablerules.source.grammar_words import joining_words, verbs


def test_the_grammar_gives_the_verb_of_every_step_that_has_an_example():
    assert set(verbs()) == {form.split()[0] for form in STEP_FORMS}


def test_the_other_words_include_those_of_keywords_that_are_several_words():
    assert joining_words() >= KEYWORDS | {"to", "front", "of", "at", "random", "out", "descending"}
