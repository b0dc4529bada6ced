"""Drives the server from Neovim, set up as docs/editors.md says: `python -m pytest tests/lsp/slow_neovim.py`.

It needs `nvim` 0.11 or later on the PATH. neovim.lua does what a designer would do, and reports what Neovim then shows.
"""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablerules.cli.main import main
from tests.docs.pages import blocks
from tests.lab.editing import market


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return market.write(tmp_path_factory.mktemp("my market \u00e9")).game.parent


@pytest.fixture(scope="module")
def seen(folder, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "init.lua").write_text(blocks("docs/editors.md", "lua")[0][1], "utf-8")
    environment = os.environ | {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = ["nvim", "--headless", "-n", "-u", home / "init.lua", "-l", Path(__file__).with_name("neovim.lua")]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_typo_after_an_emoji_is_marked_and_fixed(seen):
    assert seen["marked"] == "hnad"
    assert seen["fixed"] == '      - say: "\U0001f9c2 cafe\u0301 {me.hand}"'


def test_a_table_is_checked_before_it_is_saved(seen):
    assert seen["marked_cell"] == "glod"


def test_completion_knows_the_kind_even_in_a_broken_file(seen):
    assert sorted(seen["completed"]) == sorted(seen["completed_while_broken"]) == ["load", "name", "price", "text"]


def test_hover_navigation_and_colouring(seen):
    assert "`price` of Cart" in seen["hover"]
    assert seen["definition"] == ["cards.csv", 2]
    assert seen["references"] == ["buying.yaml", "cards.csv", "game.yaml", "sale.yaml"]
    assert "[Event] buy" in seen["outline"]
    assert seen["colour"] == "keyword"


def test_a_rename_leaves_the_saved_ruleset_sound(seen, folder):
    assert "Oil lamp,2,Gold" in (folder / "cards.csv").read_text("utf-8")
    assert "and 'Oil lamp' in me.hand" in (folder / "game.yaml").read_text("utf-8")
    for command in (["validate", "--strict"], ["test"]):
        result = CliRunner().invoke(main, [*command, str(folder)])
        assert result.exit_code == 0, result.output
