"""The examples in the docs on variants and files work as written."""

import re
from pathlib import Path

import pytest

import tablerules
from tests.source.folders import data, game, write

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("variant", blocks("variants.md", "yaml"), ids=lambda text: text.split("\n")[1])
def test_a_variant_changes_high_card_and_can_be_played(tmp_path, variant):
    high_card = blocks("language.md", "yaml")[0]
    write(tmp_path, {"game.yaml": high_card, "variants/v.yaml": variant, "variants/more-cards.csv": "name,rank\nAce,9"})
    rules = tablerules.load(tmp_path, ["v"])
    assert rules.warnings == ()
    assert rules.digest != tablerules.load(tmp_path).digest
    played = rules.start(players=2)
    while not played.over:
        played.choose(played.options()[0])
    assert played.result.winners


def test_the_table_reads_as_described(tmp_path):
    rules = game("components: {Card: {fields: {year: int, is_rare: bool}, items: cards.csv}}")
    (table,) = blocks("files.md", "csv")
    assert data(tmp_path, {"game.yaml": rules, "cards.csv": table})["components"]["Card"]["items"] == [
        {"name": "Moon landing", "count": "2", "year": "1969", "is_rare": "true"},
        {"name": "Paris, Texas", "year": "1984", "is_rare": "false"},
    ]
