"""`tablerules print` and `tablerules export`, as typed."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.running import run, write_ruleset
from tests.printing.reading import places, words
from tests.source.test_commits import commit, git

GAME = """
    components: {Card: {starts_in: deck, items: cards.csv}}
    table: {deck: {holds: Card, seen_by: nobody}}
"""


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_ruleset(tmp_path / "pond", {"game.yaml": GAME, "cards.csv": "name,count\nElk,2\nOwl,1\n"})


def test_a_print_replaces_an_earlier_print_but_no_other_file():
    assert "Wrote pond.pdf: 3 Cards and the player aid." in run("print", "pond").output
    assert run("print", "pond", "--paper", "Letter").exit_code == 0
    Path("rulebook.pdf").write_bytes(b"%PDF-1.7\nmine")
    for name in ("rulebook.pdf", "pond/cards.csv"):
        before = Path(name).read_bytes()
        assert run("print", "pond", "--out", name).exit_code == 2
        assert Path(name).read_bytes() == before


def test_a_size_can_be_given_for_a_kind():
    run("print", "pond", "--size", "Card=50x60mm")
    (_, left, _), (_, right, _) = places(Path("pond.pdf").read_bytes(), "Elk")
    assert right - left == pytest.approx(50, abs=0.01)


@pytest.mark.parametrize(("size", "said"), [("Crad=mini", "did you mean `Card`"), ("300x400", "190 by 264 mm")])
def test_a_wrong_size_is_wrong_usage(size, said):
    result = run("print", "pond", "--size", size)
    assert result.exit_code == 2 and said in " ".join(result.output.split())


def test_an_export_names_its_images_and_says_that_it_is_untried():
    result = run("export", "pond", "--to", "tts", "--out", "tts", "--url", "https://example.org/pond/")
    assert "has not been tried in the program itself" in result.output
    (sheet,) = json.loads(Path("tts/pond.json").read_text())["ObjectStates"][0]["CustomDeck"].values()
    assert {sheet["FaceURL"], sheet["BackURL"]} == {
        f"https://example.org/pond/{png.name}" for png in Path("tts").glob("*.png")
    }
    assert run("export", "pond", "--to", "tts", "--out", "tts").exit_code == 0


@pytest.mark.skipif(shutil.which("git") is None, reason="needs Git")
def test_only_what_changed_since_a_commit_is_printed(game):
    git(game, "init")
    commit(game)
    assert "Nothing needs reprinting" in run("print", "pond", "--changed-since", "HEAD").output
    assert not list(Path().glob("*.pdf"))
    (game / "cards.csv").write_text("name,count\nElk,3\nFox,1\n")
    assert "Take out 1 \N{MULTIPLICATION SIGN} Owl" in run("print", "pond", "--changed-since", "HEAD").output
    content = Path("pond-changes.pdf").read_bytes()
    assert [len(places(content, name)) for name in ("Elk", "Fox", "Owl")] == [1, 1, 0]
    assert "Owl (Card, marked" in words(content) and "Set-up" not in words(content)
    assert run("print", "pond", "--changed-since", "no-such-tag").exit_code == 2
