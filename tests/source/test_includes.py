"""Includes, finding rulesets, and what a Source says about its files."""

import hashlib

import pytest

from tablerules.source.diagnostics import RulesetError
from tablerules.source.locate import locate, locate_variant, shipped_names
from tests.source.folders import HEAD, data, game, marked, only, read, write

PARTS = {
    "game.yaml": game("include: [a.yaml, more/b.yaml]\ndefinitions: {own: 0}\nscoring: {categories: {x: 1}}"),
    "a.yaml": "stand_in: Prices\ninclude: shared.yaml\ndefinitions: {a: 1}\nscoring: {categories: {y: 2}, out_if: z}",
    "more/b.yaml": "format: 1\ninclude: ../shared.yaml\ndefinitions: {b: 3}\ncomponents: {Card: {stand_in: Names}}",
    "shared.yaml": "stand_in: Dates\ndefinitions: {shared: 2}",
}


def test_sections_merge_in_order_and_each_file_once(tmp_path):
    rules = data(tmp_path, PARTS)
    assert list(rules["definitions"]) == ["own", "a", "shared", "b"]
    assert rules["scoring"] == {"categories": {"x": "1", "y": "2"}, "out_if": "z"}
    assert rules["stand_in"] == ["Prices", "Dates", "Names"]


def test_every_file_is_listed_with_its_hash(tmp_path):
    source, _ = read(tmp_path, PARTS)
    paths = [tmp_path / name for name in PARTS]
    assert source.files == {str(path): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def test_the_digest_follows_content_and_order_but_not_layout(tmp_path):
    def digest(sections, **more):
        return read(tmp_path, {"game.yaml": HEAD + sections, **more})[0].digest

    first = digest("definitions: {a: 1, b: 2}")
    assert digest("# Notes\ndefinitions:\n  a: 1\n  b: '2'") == first
    assert digest("definitions: {a: 1}\ninclude: b.yaml", **{"b.yaml": "definitions: {b: 2}"}) == first
    assert first not in (digest("definitions: {a: 1, b: 3}"), digest("definitions: {b: 2, a: 1}"))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("definitions: {fits(card): 1}", "definitions: {fits(tile): 2}"),
        ("setup: stop", "setup: stop"),
        ("scoring: {out_if: a}", "scoring: {out_if: b}"),
        ("scoring: {categories: {a: 1}}", "scoring: {categories: {a: 2}}"),
    ],
)
def test_a_name_in_two_files_is_an_error_that_names_both(tmp_path, first, second):
    found = only(tmp_path, {"game.yaml": game(f"{first}\ninclude: a.yaml"), "a.yaml": second})
    assert (found.code, found.position.file) == ("duplicate-key", str(tmp_path / "a.yaml"))
    assert f"{tmp_path / 'game.yaml'}:1" in found.message


def test_an_error_points_into_the_included_file(tmp_path):
    found = only(tmp_path, {"game.yaml": game("include: a.yaml"), "a.yaml": "actions:\n  go: {cots: 1 gold}"})
    assert (found.position.file, marked(found)) == (str(tmp_path / "a.yaml"), "cots: 1 gold}")


def test_a_path_from_the_wrong_folder_is_corrected(tmp_path):
    files = {"game.yaml": game("include: more/a.yaml"), "more/a.yaml": "include: b.yaml", "b.yaml": "text: b"}
    assert "write `../b.yaml`" in only(tmp_path, files).help


def test_a_ruleset_is_a_name_a_folder_or_a_file(tmp_path):
    write(tmp_path, {"game.yaml": HEAD, "variants/quick.yaml": "format: 1"})
    assert locate(tmp_path) == locate(str(tmp_path / "game.yaml")) == tmp_path / "game.yaml"
    quick = tmp_path / "variants" / "quick.yaml"
    assert locate_variant(locate(tmp_path), "quick") == locate_variant(locate(tmp_path), quick) == quick
    assert [locate(name).parent.name for name in shipped_names()] == shipped_names() != []


def test_an_unknown_ruleset_or_variant_gets_a_suggestion(tmp_path):
    name = shipped_names()[0]
    with pytest.raises(RulesetError, match=f"did you mean `{name}`"):
        locate(name + "x")
    with pytest.raises(RulesetError, match=r"has no game\.yaml"):
        locate(tmp_path)
    with pytest.raises(RulesetError, match="did you mean `quick`"):
        locate_variant(write(tmp_path, {"variants/quick.yaml": ""}) / "game.yaml", "quikc")
