"""Warnings about rules that can't work as meant."""

import pytest

import tablerules

GAME = """\
format: 1
name: Tags
players: {min: 1, max: 1}
actions:
  rest: {tags: [basic], do: []}
  wait: {tags: [TAGS], do: []}
phases:
  play:
    each_player: {one_of: [basic]}
"""


@pytest.mark.parametrize(
    ("tags", "column", "help"),
    [("baisc", 17, "did you mean `basic`?"), ("slow, Basic", 23, "did you mean `basic`?"), ("slow", 3, "remove it")],
)
def test_an_action_that_is_unused_through_a_misspelt_tag_is_told_the_right_one(tmp_path, tags, column, help):
    (tmp_path / "game.yaml").write_text(GAME.replace("TAGS", tags), encoding="utf-8")
    (warning,) = tablerules.load(tmp_path).warnings
    assert (warning.code, warning.position.line, warning.position.column) == ("unused-name", 6, column)
    assert help in warning.help
