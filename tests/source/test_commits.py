import shutil
import subprocess

import pytest

from tablerules.source.commits import ruleset_at

pytestmark = pytest.mark.skipif(shutil.which("git") is None, reason="needs Git")


def git(folder, *arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True).stdout


def commit(folder):
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Change the rules")


@pytest.mark.parametrize("inner", ["", "games/café rules"])
def test_the_whole_folder_comes_back_and_the_repository_is_left_alone(tmp_path, inner):
    folder = tmp_path / inner
    (folder / "art").mkdir(parents=True)
    (folder / "game.yaml").write_text("old")
    (folder / "art/ace.png").write_bytes(b"\x89PNG\r\n")
    commit(tmp_path)
    (folder / "game.yaml").write_text("staged")
    git(tmp_path, "add", "--all")
    before = git(tmp_path, "status", "--short")
    with ruleset_at(folder / "game.yaml", "HEAD") as old:
        assert (old.read_text(), (old.parent / "art/ace.png").read_bytes()) == ("old", b"\x89PNG\r\n")
    assert not old.exists() and git(tmp_path, "status", "--short") == before


@pytest.mark.parametrize(
    ("name", "revision", "words"),
    [("game.yaml", "HEAD~5", "no commit"), ("game.yaml", "--output=x", "no commit"), ("new.yaml", "HEAD", "was no")],
)
def test_what_is_not_in_the_history_is_named(tmp_path, name, revision, words):
    (tmp_path / "game.yaml").write_text("old")
    commit(tmp_path)
    with pytest.raises(ValueError, match=words), ruleset_at(tmp_path / name, revision):
        pass
