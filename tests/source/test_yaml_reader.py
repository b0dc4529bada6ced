"""Values as typed, exact positions, anchors and encodings."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, strategies

from tablerules.source import yaml_events
from tablerules.source.decoding import decode
from tablerules.source.diagnostics import Report
from tablerules.source.files import Files
from tablerules.source.nodes import plain
from tablerules.source.shipped import shipped
from tablerules.source.yaml_reader import read_yaml
from tests.source.folders import data, game, marked, only, read, write

CLEAN = game("text: Café — déjà vu\nsetup:\n  - shuffle deck")


def test_names_stay_as_typed(tmp_path):
    sections = """
        enums:
          Answer: [no, on, null, True, 007]
        components:
          Card:
            items: [{name: 1984}, {name: null}, {name: 2.0}, {name: 1e3}, {name: 2001-09-11}]
    """
    rules = data(tmp_path, {"game.yaml": game(sections)})
    assert rules["enums"]["Answer"] == ["no", "on", "null", "True", "007"]
    assert [item["name"] for item in rules["components"]["Card"]["items"]] == [
        "1984",
        "null",
        "2.0",
        "1e3",
        "2001-09-11",
    ]


def test_numbers_are_decimal_and_whole(tmp_path):
    sections = """
        components:
          Card:
            fields: {year: int, rare: bool}
            total: 4.0
            items: [{year: 0476, rare: TRUE, count: 2.0}, {year: 0984, rare: no, count: 02}]
        setup: {one_of: go, auto: True}
        settings: {fast: {default: FALSE}}
    """
    rules = data(tmp_path, {"game.yaml": game(sections)})
    assert rules["components"]["Card"]["items"] == [
        {"year": "476", "rare": "true", "count": "2"},
        {"year": "984", "rare": "false", "count": "2"},
    ]
    assert (rules["components"]["Card"]["total"], rules["setup"]["auto"]) == ("4", "true")
    assert rules["settings"]["fast"]["default"] == "false"


@pytest.mark.parametrize(
    "written",
    [
        "one + HERE",
        '"one + HERE"',
        "'it''s ''so'' HERE'",
        '"caf\\u00e9 \\"x\\" HERE"',
        "é漢😀 + HERE",
        "&anchor one + HERE",
        "one +\n    two +\n\n  HERE",
        '"one +\n   HERE"',
        ">\n  one +\n  two + HERE\n",
        "|-  # HERE is a comment\n  one\n    HERE\n",
    ],
)
def test_a_position_inside_a_scalar_is_exact(tmp_path, written):
    text = f"key: {written}\n"
    scalar = read_yaml(write(tmp_path, {"a.yaml": text}) / "a.yaml", Report()).get("key")
    position = scalar.at(scalar.text.index("HERE"), 4)
    offset = text.rindex("HERE")
    assert (position.line, position.column) == (text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def test_anchors_and_merges_work(tmp_path):
    sections = """
        table:
          deck: &hidden {holds: Card, seen_by: nobody}
          bag: *hidden
          pile: {<<: *hidden, seen_by: everyone}
          row:
            capacity: 3
            <<: [{seen_by: everyone}, *hidden]
    """
    table = data(tmp_path, {"game.yaml": game(sections)})["table"]
    assert table["bag"] == {"holds": "Card", "seen_by": "nobody"}
    assert table["pile"] == {"holds": "Card", "seen_by": "everyone"}
    assert table["row"] == {"holds": "Card", "seen_by": "everyone", "capacity": "3"}


def test_an_error_in_a_merged_key_points_at_the_real_line(tmp_path):
    sections = "table:\n  deck: &hidden\n    holds: Card\n    seen_by: nobody\n    capcity: 3\n  bag: {<<: *hidden}"
    found = only(tmp_path, {"game.yaml": game(sections)})
    assert (found.position.line, marked(found)) == (5, "capcity: 3")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.replace("\n", "\t# note\n\t# note\n  \t# note\n\t\n").encode(),
        CLEAN.replace("é", "e\u0301").encode(),
        CLEAN.replace("  -", "\xa0\xa0-").encode(),
        CLEAN.replace("\n", "  \n").rstrip().encode(),
        f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
        f"# A note\n{CLEAN}---\n".encode(),
    ],
    ids=range(11),
)
def test_however_it_is_saved_it_is_the_same_ruleset(tmp_path, saved):
    clean, _ = read(tmp_path / "clean", {"game.yaml": CLEAN})
    other, found = read(tmp_path / "my gämes" / "a b", {"game.yaml": saved})
    assert (found, other.digest) == ([], clean.digest)
    assert other.tree.get("text").text == "Café — déjà vu"


def test_accents_need_no_locale(tmp_path):
    script = (
        "import sys; from tablerules.source.ruleset import *; "
        "print(ascii(read_ruleset(sys.argv[1], [], Report()).tree.get('text').text))"
    )
    plain_c = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", script, str(write(tmp_path, {"game.yaml": CLEAN}))]
    assert subprocess.check_output(command, env=plain_c, text=True).strip() == ascii("Café — déjà vu")


@pytest.mark.parametrize(
    "saved", [b"name: \x81\x8d\n", CLEAN.encode("utf-16-le"), CLEAN.encode("utf-32-be")], ids=range(3)
)
def test_bytes_in_no_known_encoding_are_refused(tmp_path, saved):
    found = only(tmp_path, {"game.yaml": saved})
    assert (found.code, found.help) == ("bad-encoding", "save the file as UTF-8")


@given(strategies.text("an #*~%+1\n,→★♥€É½ñ龍Д🐉"), strategies.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_unicode_is_never_misread_however_odd_it_looks(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "utf_8"), ("cp1252", "cp1252"), ("utf-16", "utf_16")])
@pytest.mark.parametrize("word", ["Café", "€5", "Æsir", "“Hi”"])
def test_a_caller_learns_how_a_file_was_read(tmp_path, encoding, name, word):
    text = f"name,count\n{word},1\nTwo of clubs,2\nThree of clubs,3\n"
    path, files = write(tmp_path, {"a.csv": text.encode(encoding)}) / "a.csv", Files(Report())
    assert (files.text(path), files.encodings) == (text, {str(path): name})


@pytest.mark.parametrize("path", sorted(shipped("rulesets").glob("*/game.yaml")), ids=lambda path: path.parent.name)
def test_both_parsers_give_the_same_events_and_positions(path):
    def facts(events):
        nodes = (event for event in events if hasattr(event, "anchor"))
        return [(type(e), getattr(e, "value", None), e.start_mark.line, e.start_mark.column) for e in nodes]

    text = path.read_text("utf-8")
    assert yaml_events.parse(text, facts) == facts(yaml_events.reference_events(text))


@pytest.mark.parametrize("padding", [0, 60_000])
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a: {text: Ready?, at: 12:30}\nb:\tc\t\n", {"a": {"text": "Ready?", "at": "12:30"}, "b": "c"}),
        ("a: [Who ? me, 'x?', \"y:z\"]\n", {"a": ["Who ? me", "x?", "y:z"]}),
        ("a: &größe 1\nb: *größe\n", {"a": "1", "b": "1"}),
        ("a: [b,\n\tc]\n", {"a": ["b", "c"]}),
        ("a: |\n  b\n\t\t\t# note\nc: d\n", {"a": "b", "c": "d"}),
    ],
)
def test_yaml_1_2_is_read_whatever_the_size_of_the_file(tmp_path, text, meant, padding):
    path = write(tmp_path, {"a.yaml": text + "#" * padding}) / "a.yaml"
    assert plain(read_yaml(path, Report())) == meant


def test_a_file_read_again_is_as_it_is_written_now(tmp_path):
    path = write(tmp_path, {"a.yaml": "a: [1]"}) / "a.yaml"
    for _ in range(2):
        read_yaml(path, Report()).get("a").items.clear()
    assert plain(read_yaml(path, Report())) == {"a": ["1"]}
    path.write_text("a: [2]", encoding="utf-8")
    assert plain(read_yaml(path, Report())) == {"a": ["2"]}
