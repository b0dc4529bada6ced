"""Rulesets from strangers: limits, paths and terminal text."""

import os
import re
from pathlib import Path

import pytest

from tablerules.source import limits
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.render import render
from tablerules.source.tree import Position
from tests.source import hostile
from tests.source.folders import HEAD, game, only, read, words, write

SECRET = "text: the neighbour's secret"


@pytest.mark.parametrize("name", hostile.FILES)
def test_files_past_a_limit_are_refused(tmp_path, name):
    code, make = hostile.FILES[name]
    files = make()
    _, found = read(tmp_path, files, ["v"] if hostile.VARIANT in files else [])
    assert ("error", code) in {(each.severity, each.code) for each in found}
    assert len(found) <= limits.ERRORS + 1


def test_steps_nested_to_the_limit_are_still_checked(tmp_path):
    levels = limits.NESTING - 2
    found = only(tmp_path, {"game.yaml": game("setup: " + "{try: " * levels + "{gian: 1}" + "}" * levels)})
    assert found.code == "unknown-key"


def test_the_docs_state_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    figures = set(re.findall(r"\d[\d,]*\d", page))
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} <= figures


@pytest.mark.parametrize("key", ["include: {}", "components: {{Card: {{items: {}}}}}"])
@pytest.mark.parametrize(
    "name", ["../secret.yaml", "..\\secret.yaml", "a/../../secret.yaml", "ABSOLUTE", "'C:/a.yaml'"]
)
def test_a_path_stays_in_the_folder(tmp_path, key, name):
    write(tmp_path, {"secret.yaml": SECRET})
    name = name.replace("ABSOLUTE", f"'{tmp_path / 'secret.yaml'}'")
    assert only(tmp_path / "game", {"game.yaml": game(key.format(name))}).code == "outside-folder"


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this system does not allow symbolic links")


@pytest.mark.parametrize(
    ("name", "files", "variants"),
    [
        ("a.yaml", {"game.yaml": game("include: a.yaml")}, []),
        ("game.yaml", {}, []),
        ("variants/v.yaml", {"game.yaml": HEAD}, ["v"]),
    ],
)
def test_a_link_may_not_lead_out_of_the_folder(tmp_path, name, files, variants):
    link(tmp_path / "game" / name, write(tmp_path, {"secret.yaml": SECRET + ": !"}) / "secret.yaml")
    found = only(tmp_path / "game", files, variants)
    assert found.code == "outside-folder"
    assert "neighbour" not in render(found)


def test_links_inside_the_folder_and_to_it_are_followed(tmp_path):
    write(tmp_path / "real", {"game.yaml": game("include: a.yaml"), "b.yaml": "text: Linked"})
    link(tmp_path / "real" / "a.yaml", "b.yaml")
    link(tmp_path / "alias", "real")
    assert read(tmp_path / "alias", {})[0].tree.get("text").text == "Linked"


def test_a_link_to_itself_is_an_error(tmp_path):
    link(tmp_path / "a.yaml", "a.yaml")
    assert only(tmp_path, {"game.yaml": game("include: a.yaml")}).code == "unreadable-file"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.yaml")
    assert only(tmp_path, {"game.yaml": game("include: a.yaml")}).code == "unreadable-file"


def test_a_variant_reads_only_its_own_folder(tmp_path):
    variant = "format: 1\ncomponents: {Tile: {items: ../tiles.csv}}"
    files = {"game.yaml": HEAD, "tiles.csv": "name\nA", "variants/v.yaml": variant}
    assert only(tmp_path, files, ["v"]).code == "outside-folder"


def test_includes_may_not_form_a_cycle(tmp_path):
    found = only(tmp_path, {"game.yaml": game("include: a.yaml"), "a.yaml": "include: game.yaml"})
    assert found.code == "include-cycle"
    assert "game.yaml -> a.yaml -> game.yaml" in words(found)


@pytest.mark.parametrize("text", ["\x1b[2J", '"\\e[2J"', '"a\\rb"', '"\\0"', "a\u202eb", '"\\x9b2J"', '"\\ud800"'])
def test_no_text_can_steer_a_terminal(tmp_path, text):
    found = only(tmp_path, {"game.yaml": game(f"text: {text}")})
    assert (found.code, found.position.line) == ("control-character", 1)
    assert render(found).replace("\n", "").isprintable()


def test_a_message_cannot_start_a_line_of_its_own():
    shown = render(Diagnostic(Position("a\n::error::.yaml"), "error", "code", "b\n::stop-commands::x", "c\n::d"))
    assert [line for line in shown.split("\n") if line.lstrip().startswith("::")] == []
