"""The PDF, read back as a printer would get it."""

import io
from itertools import pairwise

import pytest
from PIL import Image

from tablerules.printing.contents import make_kit
from tablerules.source.diagnostics import RulesetError
from tests.printing.reading import MM, deck_of, pages, places, printed, runs, words
from tests.support import load_text


def png(colour):
    Image.new("RGB", (4, 4), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def steps(values):
    """The different distances between neighbouring values."""
    ordered = sorted({round(value, 1) for value in values})
    return {round(b - a) for a, b in pairwise(ordered)}


def test_each_card_is_printed_as_often_as_its_count(tmp_path):
    content = printed(deck_of(tmp_path, "{name: Otter, count: 7}", "{name: Heron, count: 4}", "{name: Pike}")).content
    assert [len(places(content, name)) for name in ("Otter", "Heron", "Pike")] == [7, 4, 1]


@pytest.mark.parametrize(
    ("paper", "sheet", "size", "measures", "a_sheet"),
    [
        ("a4", (210, 297), "poker", (63, 88), 9),
        ("letter", (216, 279), "poker", (63, 88), 9),
        ("a4", (210, 297), "mini", (41, 63), 16),
        ("letter", (216, 279), "2 x 3 in", (51, 76), 9),
    ],
)
def test_cards_have_their_size_on_either_paper(tmp_path, paper, sheet, size, measures, a_sheet):
    rules = deck_of(tmp_path, "{name: Elk, count: 20}", more=f"display: {{print: {{Card: {{size: {size}}}}}}}")
    content = printed(rules, paper).content
    assert {(round(page.mediabox.width / MM), round(page.mediabox.height / MM)) for page in pages(content)} == {sheet}
    found = places(content, "Elk")
    first = [(x, y) for page, x, y in found if page == found[0][0]]
    assert len(first) == a_sheet
    assert (steps(x for x, _ in first), steps(y for _, y in first)) == ({measures[0]}, {measures[1]})


def test_each_back_lies_behind_its_front_when_the_sheet_is_turned_on_its_long_edge(tmp_path):
    content = printed(deck_of(tmp_path, "{name: Elk, count: 13}")).content
    fronts, backs = places(content, "Elk"), places(content, "Test")[1:]  # The first is the aid's title.
    assert {page % 2 for page, _, _ in fronts} == {0}
    # Three poker cards by three are centred on A4, from 10.5 mm across and 16.5 mm down.
    behind = [(page + 1, 2 - (x - 10.5) // 63, (y - 16.5) // 88) for page, x, y in fronts]
    assert sorted(behind) == sorted((page, (x - 10.5) // 63, (y - 16.5) // 88) for page, x, y in backs)
    assert len(backs) == 13


def test_a_back_says_nothing_of_its_front(tmp_path):
    content = printed(deck_of(tmp_path, "{name: Elk}", "{name: Moose, text: Large}")).content
    assert [run.text for run in runs(pages(content)[-1])] == ["Test", "Card", "Test", "Card"]


def test_without_backs_there_is_no_blank_page(tmp_path):
    assert len(pages(printed(deck_of(tmp_path, "{name: Elk, count: 10}"), backs=False).content)) == 3


@pytest.mark.parametrize(
    "text",
    ["#let x = 1", "Pay $5 or $6", "*not bold* _nor this_", "Ёжик в тумане", '#read("/data.json") <a> @b // c \\ d'],
)
def test_text_is_printed_as_written(tmp_path, text):
    rules = deck_of(
        tmp_path, f"{{name: Elk, text: '{text}'}}", more=f"name: '{text}'\nactions: {{go: {{text: '{text}', do: []}}}}"
    )
    result = printed(rules)
    aid, front = (" ".join(pages(result.content)[n].extract_text().replace("\u200b", "").split()) for n in (0, 2))
    assert text in aid and f"Elk {text}" in front
    assert result.warnings == []


def test_long_text_shrinks_and_text_that_still_overflows_is_named(tmp_path):
    cards = [f"{{name: {name}, text: {word * count}}}" for name, word, count in (
        ("Short", "aa ", 3), ("Long", "bb ", 200), ("Endless", "cc ", 2500)
    )]  # fmt: skip
    result = printed(deck_of(tmp_path, *cards))
    front = runs(pages(result.content)[2])
    size = {word: max(run.size for run in front if run.text.startswith(word)) for word in ("aa", "bb")}
    assert size["bb"] < size["aa"]
    assert words(result.content).count("bb") == 200
    (warning,) = result.warnings
    assert "game.yaml:9:" in warning and "Endless" in warning


def test_characters_that_the_font_lacks_are_named(tmp_path):
    (warning,) = printed(deck_of(tmp_path, "{name: 龍}")).warnings
    assert "龍" in warning


def test_stand_in_data_is_marked_on_each_card_and_explained_in_the_aid(tmp_path):
    content = printed(deck_of(tmp_path, "{name: Elk, count: 2}", more="stand_in: The animals are invented")).content
    assert "The animals are invented" in pages(content)[0].extract_text()
    assert pages(content)[2].extract_text().count("Card · stand-in · ") == 2
    assert "stand-in" not in words(printed(deck_of(tmp_path, "{name: Elk}")).content)


def test_a_board_has_room_for_its_cards_and_is_cut_between_spaces(tmp_path):
    rules = load_text(
        tmp_path,
        """
        components:
          Card: {items: [{name: Elk}]}
          Plot: {board: {shape: grid, rows: 2, columns: 4}}
        table: {field: {holds: Card, per: Plot, seen_by: everyone}}
        phases: {play: {do: []}}
        """,
    )
    content = printed(rules, backs=False).content
    (first, x, y), (second, right, _), (third, _, _), (_, _, below) = (
        places(content, name)[0] for name in ("r1c1", "r1c2", "r1c3", "r2c1")
    )
    assert first == second != third
    assert 63 < right - x < 68 and 88 < below - y < 93


PICTURED = "display: {faces: {Card: {picture: '{this.name}'}}}"


def test_a_picture_in_the_folder_is_printed(tmp_path):
    (tmp_path / "elk.png").write_bytes(png("red"))
    (image,) = pages(printed(deck_of(tmp_path, "{name: elk.png}", more=PICTURED)).content)[2].images
    assert image.image.convert("RGB").getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize("name", ["../private.png", "link.png", "absent.png"])
def test_a_picture_that_is_not_in_the_folder_is_left_out_with_a_warning(tmp_path, name):
    (tmp_path / "private.png").write_bytes(png("red"))
    (folder := tmp_path / "game").mkdir()
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    rules = deck_of(folder, f"{{name: {name}}}", more=PICTURED)
    assert [warning.position.line for warning in make_kit(rules).warnings] == [8]
    assert not any(page.images for page in pages(printed(rules).content))


@pytest.mark.parametrize("name", ["damaged.png", "linking.svg"])
def test_a_damaged_picture_or_one_that_links_outside_is_an_error_at_its_line(tmp_path, name):
    (tmp_path / "private.png").write_bytes(png("red"))
    (folder := tmp_path / "game").mkdir()
    (folder / "damaged.png").write_bytes(png("red")[:30])
    link = f'<image href="{tmp_path / "private.png"}" width="4" height="4"/>'
    (folder / "linking.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{link}</svg>')
    with pytest.raises(RulesetError) as raised:
        printed(deck_of(folder, f"{{name: {name}}}", more=PICTURED))
    assert [(fault.code, fault.position.line) for fault in raised.value.diagnostics] == [("unreadable-file", 8)]


def test_an_icon_takes_the_place_of_its_name_and_a_new_one_makes_a_new_version(tmp_path):
    rules = deck_of(tmp_path, "{name: Elk, text: '{tap} to graze'}", more="display: {icons: {tap: tap.png}}")
    marks = []
    for colour in ("red", "blue"):
        (tmp_path / "tap.png").write_bytes(png(colour))
        marks.append(make_kit(rules).decks[0].cards[0].mark)
    front = pages(printed(rules).content)[2]
    assert "to graze" in front.extract_text() and "tap" not in front.extract_text()
    assert [image.image.convert("RGB").getpixel((0, 0)) for image in front.images] == [(0, 0, 255)]
    assert marks[0] != marks[1]
