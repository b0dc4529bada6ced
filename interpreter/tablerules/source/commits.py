"""Gives a ruleset as it was at an earlier Git commit, without touching the working folder or the repository's index."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def ruleset_at(game_yaml: Path, commit: str) -> Iterator[Path]:
    """The ruleset's game.yaml in a temporary copy of its folder at that commit. The copy lasts as long as the block.

    `commit` is anything that Git takes for one, such as `main` or `HEAD~3`. Raises ValueError, in words for the user.
    """
    folder = game_yaml.parent
    top = _git(folder, "rev-parse", "--show-toplevel")
    inner = _git(folder, "rev-parse", "--show-prefix")
    try:
        found = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}")
    except ValueError:
        raise ValueError(f"the repository has no commit {commit!r}; if it is a shallow clone, fetch more") from None
    try:
        _git(folder, "cat-file", "-e", f"{found}:{inner}{game_yaml.name}")
    except ValueError:
        raise ValueError(f"there was no {inner}{game_yaml.name} at {commit}") from None
    with tempfile.TemporaryDirectory(prefix="tablerules-") as temporary:
        copy, index = Path(temporary, "earlier"), str(Path(temporary, "index"))
        _git(top, "read-tree", f"{found}:{inner}", GIT_INDEX_FILE=index)
        _git(top, "checkout-index", "--all", f"--prefix={copy.as_posix()}/", GIT_INDEX_FILE=index)
        yield copy / game_yaml.name


def _git(folder: Path | str, *arguments: str, **environment: str) -> str:
    try:
        ended = subprocess.run(
            ["git", *arguments], cwd=folder, env=os.environ | environment, capture_output=True, check=False
        )
    except FileNotFoundError:
        raise ValueError("reading an earlier commit needs Git, which is not installed") from None
    if ended.returncode:
        reason = os.fsdecode(ended.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        raise ValueError(f"Git can't read the history of {folder}: {reason}")
    return os.fsdecode(ended.stdout).removesuffix("\n")
