"""Runs the pre-commit hooks for real, from a clone of this repository's last commit.

pre-commit builds an environment and installs the package, so this is not in the quick suite:

    python -m pytest tests/cli/slow_pre_commit.py
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.cli.running import run

REPOSITORY = Path(__file__).parents[2]


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout.strip()


def test_the_hooks_pass_a_sound_game_and_stop_a_broken_one(tmp_path):
    clone, project = tmp_path / "clone", tmp_path / "project"
    git("clone", REPOSITORY, clone)
    git("init", project)
    run("new", project / "games" / "first")
    hooks = [{"id": "tablerules-validate", "args": ["--strict", "games"]}, {"id": "tablerules-test"}]
    config = {"repos": [{"repo": str(clone), "rev": git("-C", clone, "rev-parse", "HEAD"), "hooks": hooks}]}
    (project / ".pre-commit-config.yaml").write_text(json.dumps(config), "utf-8")

    def pre_commit():
        git("-C", project, "add", ".")
        environment = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / "home")}
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)

    sound = pre_commit()
    assert (sound.returncode, sound.stdout.count("Passed")) == (0, 2), sound.stdout

    game = project / "games" / "first" / "game.yaml"
    table, rules = game.with_name("treasures.txt"), game.read_text("utf-8")
    game.write_text(rules.replace("    items:\n", "    items:\n      - treasures.txt\n"), "utf-8")
    table.write_text("name,price,points,count\nPebble,1,1,0\n", "utf-8")
    assert pre_commit().returncode == 0
    git("-C", project, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Start")
    table.write_text("name,price,points\nPebble,1,1.5\n", "utf-8")
    assert "error[bad-value]" in pre_commit().stdout
    table.unlink()
    assert "error[missing-file]" in pre_commit().stdout

    game.write_text(rules, "utf-8")
    game.write_text(game.read_text("utf-8").replace("treasure.points", "treasure.pionts"), "utf-8")
    broken = pre_commit()
    assert (broken.returncode, broken.stdout.count("Failed")) == (1, 2), broken.stdout
    assert "error[unknown-field]" in broken.stdout
