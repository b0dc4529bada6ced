"""Whole files of a draft: added, renamed, deleted, changed by another program, rescued, and made into a variant."""

import random

import pytest
from ruamel.yaml import YAML

import tablerules
from tablerules.source.editing import file_edits, rescue
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Declined, Folder
from tablerules.source.editing.house_rule import as_variant, differences
from tablerules.source.editing.merging import merge, splices
from tablerules.source.editing.rulesets import new_ruleset
from tablerules.source.editing.sections import with_entry, without_entry
from tablerules.source.editing.settings import set_setting
from tests.web import marked_cards

BIG = """\
format: 1
settings:
  hand_size: 4   # one more

scenarios:
  - name: Four each
    script:
      - expect: {count(deck): 0}
"""


@pytest.fixture
def home(tmp_path):
    folder = marked_cards.write(tmp_path / "home").parent
    (folder / "variants").mkdir()
    (folder / "variants/big.yaml").write_text(BIG, encoding="utf-8")
    return folder


def change(draft, name, old, new):
    assert old in draft.text(name)
    draft.apply({name: draft.text(name).replace(old, new)})


def test_files_are_added_renamed_and_deleted_when_the_draft_is_saved(home):
    draft, folder = Draft(home / "game.yaml"), Folder(home)
    for sort in file_edits.FILE_SORTS:
        draft.apply(file_edits.added(draft.edited, sort, "../My own"))
    draft.apply({"variants/my-own.yaml": draft.text("variants/my-own.yaml") + "extends: big\n"})
    for name, title in (("cards.csv", "Deck.csv"), ("variants/big.yaml", "huge"), ("my-own.yaml", "more")):
        draft.apply(file_edits.renamed(draft.edited, name, title))
    assert not (home / "deck.csv").exists()
    draft.save(folder)
    assert {path.relative_to(home).as_posix() for path in home.rglob("*.*")} == {
        *("game.yaml", "deck.csv", "more.yaml", "my-own.csv", "my-own.md"),
        *("variants/huge.yaml", "variants/my-own.yaml", "scenarios/my-own.yaml"),
    }
    assert tablerules.load(home, ["my-own"]).settings["hand_size"] == 4
    draft.apply(file_edits.deleted(draft.edited, "more.yaml"))
    draft.save(folder)
    assert (home / "game.yaml").read_text("utf-8") == marked_cards.GAME.replace("cards.csv", "deck.csv")
    with pytest.raises(Declined, match="exists already"):
        file_edits.renamed(draft.edited, "deck.csv", "my own")
    with pytest.raises(Declined, match="needs its"):
        file_edits.deleted(draft.edited, "game.yaml")


def test_a_renamed_workbook_keeps_its_bytes_and_the_name_of_its_sheet(home):
    (home / "cards.xlsx").write_bytes(b"PK\xff\x00")
    draft = Draft(home / "game.yaml")
    change(draft, "game.yaml", "cards.csv", "cards.xlsx#Spells")
    draft.apply(file_edits.renamed(draft.edited, "cards.xlsx", "deck"))
    draft.save(Folder(home))
    assert (home / "deck.xlsx").read_bytes() == b"PK\xff\x00" and "deck.xlsx#Spells" in draft.text("game.yaml")


@pytest.mark.parametrize(
    ("written", "entries"),
    [
        ("", []),
        ("include:\n", []),
        ("include: []\n", []),
        ("include: a.yaml  # [first]\n", ["a.yaml"]),
        ("include: [a.yaml, 'ab.yaml']  # [both]\n", ["a.yaml", "ab.yaml"]),
        ("include: [\n  a.yaml,  # first\n]\n", ["a.yaml"]),
        ("include:\n- a.yaml\n", ["a.yaml"]),
        ("include:\n    # Why.\n    - a.yaml\n\n    - c.yaml\n\n# Next.\n", ["a.yaml", "c.yaml"]),
    ],
)
def test_a_list_gains_and_loses_an_entry_however_it_is_written(written, entries):
    def read(text):
        return YAML(typ="safe").load(text)

    text = with_entry(f"format: 1\n{written}name: X", "include", "b.yaml")
    assert read(text) == {"format": 1, "include": [*entries, "b.yaml"], "name": "X"}
    assert text.count("#") == written.count("#")
    assert read(without_entry(text, "include", "b.yaml")).get("include", []) == entries
    assert read(without_entry(text, "include", "a.yaml"))["include"] == [*entries[1:], "b.yaml"]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("A b c", "a b C d", "A b C d"),
        ("A b c", "a B c", "A B c"),
        ("a c", "a c", "a c"),
        ("a X c", "a Y c", None),
        ("a c", "a Y c", None),
        ("a b c X", "a b c Y", None),
    ],
)
def test_changes_to_different_lines_are_merged(mine, theirs, merged):
    def lines(words):
        return words and words.replace(" ", "\n") + "\n"

    assert merge(lines("a b c"), lines(mine), lines(theirs)) == lines(merged)


@pytest.mark.parametrize(
    ("keep", "theirs", "kept"),
    [
        ("mine", "Hyrax", {"cards.csv": ["Dodo"]}),
        ("theirs", "Hyrax", {"cards.csv": ["Ibex"]}),
        ("both", "Hyrax", {"cards.csv": ["Dodo", "Ibex"]}),
        ("both", "Dugong", {"cards.csv": ["Ibex"], "cards-mine.csv": ["Dodo"]}),
    ],
)
def test_of_a_file_changed_twice_either_or_both_are_kept(home, keep, theirs, kept):
    draft = Draft(home / "game.yaml")
    (home / "cards.csv").write_text(draft.text("cards.csv").replace(theirs, "Ibex"), encoding="utf-8")
    change(draft, "cards.csv", "Dugong", "Dodo")
    change(draft, "game.yaml", "default: 3", "default: 2")
    draft.refresh()
    assert draft.conflicts == ["cards.csv"]
    draft.resolve("cards.csv", keep)
    draft.save(Folder(home))
    texts = {path.name: path.read_text("utf-8") for path in home.glob("*.csv")}
    assert {name: [word for word in ("Dodo", "Ibex") if word in text] for name, text in texts.items()} == kept
    assert tablerules.load(home).settings["hand_size"] == 2


def test_rescued_edits_come_back_and_notice_a_change_on_disk(home, tmp_path, monkeypatch):
    monkeypatch.setattr(rescue, "user_data_path", lambda *_, **__: tmp_path / "data")
    draft, folder = Draft(home / "game.yaml", (home / "variants/big.yaml",)), Folder(home)
    draft.apply(file_edits.renamed(draft.edited, "cards.csv", "deck"))
    assert tablerules.load(rescue.keep(draft, folder)).name.startswith("Marked")
    assert rescue.waiting(Folder(tmp_path / "elsewhere"), tmp_path / "other.yaml") == []
    (waiting,) = rescue.waiting(folder, draft.game)
    later = Draft(draft.game)
    waiting.restore(later)
    assert (later.edited, later.conflicts) == (draft.edited, [])
    draft.game.write_text(marked_cards.GAME + "# Since.\n", encoding="utf-8")
    waiting.restore(later := Draft(draft.game))
    assert later.conflicts == ["game.yaml"]


def test_rescued_edits_are_merged_with_newer_ones_or_wait_beside_them(home, tmp_path, monkeypatch):
    monkeypatch.setattr(rescue, "user_data_path", lambda *_, **__: tmp_path / "data")
    draft, later, folder = Draft(home / "game.yaml"), Draft(home / "game.yaml"), Folder(home)
    change(draft, "game.yaml", "default: 3", "default: 2")
    change(draft, "cards.csv", "Dugong", "Dodo")
    rescue.keep(draft, folder)
    change(later, "game.yaml", "default: false", "default: true")
    change(later, "cards.csv", "Dugong", "Ibex")
    rescue.waiting(folder, draft.game)[0].restore(later)
    assert "default: 2" in later.text("game.yaml") and "default: true" in later.text("game.yaml")
    assert [rival.name for rival in later.rivals] == ["cards.csv"]
    copy = rescue.keep(later, folder)  # Stopping with the question open keeps both.
    assert "Ibex" in (copy / "cards.csv").read_text("utf-8") and "Dodo" in (copy / "cards-other.csv").read_text("utf-8")


def test_splices_turn_one_text_into_the_other():
    chance = random.Random(1)
    for _ in range(300):
        old, new = ("".join(chance.choices("ab\n", k=chance.randrange(12))) for _ in range(2))
        text = old
        for start, end, insert in reversed(splices(old, new)):
            text = text[:start] + insert + text[end:]
        assert text == new
    assert splices("one\ntwo\nthree", "one!\ntwo\ntree") == [(3, 3, "!"), (9, 10, "")]


def test_a_variants_scenario_edit_outlives_saving_its_setting_as_another(home):
    draft = Draft(home / "game.yaml", (home / "variants/big.yaml",))
    draft.apply(set_setting(draft.edited, "hand_size", "2"))
    change(draft, "variants/big.yaml", "Four each", "None left")
    change(draft, "game.yaml", "must survive", "is mine")
    text, taken_back = as_variant(draft.saved, draft.edited, "Small", "variants/small.yaml")
    draft.apply(taken_back)
    assert "hand_size: 2" in text
    assert draft.text("variants/big.yaml") == BIG.replace("Four each", "None left")
    assert "is mine" in draft.text("game.yaml")


def test_edits_are_named_beside_the_variant_in_use(home):
    draft = Draft(home / "game.yaml", (home / "variants/big.yaml",))
    assert differences(draft.saved, draft.edited) == ["big"]
    draft.apply(set_setting(draft.edited, "risky", "true"))
    change(draft, "cards.csv", "Dugong", "Dodo")
    assert differences(draft.saved, draft.edited) == ["big", "risky=true", "edited components"]


def test_a_new_ruleset_has_its_own_title_and_is_no_part_of_the_one_around_it(home):
    (home / "ace.png").write_bytes(b"picture")
    folder, names = Folder(home), Draft(home / "game.yaml").names
    for title, model in (("Gold: the Rush", None), ("It's a copy", Draft(home / "game.yaml").edited)):
        game = new_ruleset(folder, title, model)
        assert tablerules.load(game).name == title
        with pytest.raises(Declined, match="exists already"):
            new_ruleset(folder, title, model)
    assert (game.parent / "ace.png").read_bytes() == b"picture"
    assert Draft(home / "game.yaml").names == names
