"""Whatever state the cache is in, it gives the right bytes or none."""

import errno
import os
import subprocess
import sys

import pytest

from tablerules.compiler.runtime import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLERULES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_entry_is_built_once_for_its_kind_and_key():
    assert cache.cached("kind", "key", lambda: b"first") == b"first"
    assert cache.cached("kind", "key", lambda: b"second") == b"first"
    assert cache.load("kind", "other") is None
    assert cache.load("other", "key") is None


def test_another_version_of_the_program_sees_nothing(monkeypatch):
    cache.store("kind", "key", b"old")
    monkeypatch.setattr(cache, "_fingerprint", lambda: b"changed")
    assert cache.load("kind", "key") is None


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?", lambda b: b + b"!"])
def test_a_damaged_entry_is_replaced(folder, damage):
    cache.store("kind", "key", b"data")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.cached("kind", "key", lambda: b"rebuilt") == b"rebuilt"
    assert cache.load("kind", "key") == b"rebuilt"


def test_an_entry_under_the_wrong_name_is_a_miss(folder):
    cache.store("a", "key", b"1")
    cache.store("b", "key", b"2")
    first, second = sorted(folder.iterdir())
    second.write_bytes(first.read_bytes())
    assert cache.load("b", "key") is None


def test_a_read_only_cache_is_still_read(monkeypatch):
    def refuse(*args, **keywords):
        raise OSError(errno.EROFS, "read-only file system")

    cache.store("kind", "old", b"old")
    monkeypatch.setattr(os, "replace", refuse)  # File modes would not stop a test run as root.
    monkeypatch.setattr(os, "utime", refuse)
    assert cache.load("kind", "old") == b"old"
    assert cache.cached("kind", "new", lambda: b"new") == b"new"
    assert cache.load("kind", "new") is None


def test_a_file_in_place_of_the_folder(folder):
    folder.write_bytes(b"mine")
    assert cache.cached("kind", "key", lambda: b"data") == b"data"
    assert folder.read_bytes() == b"mine"


def test_old_entries_make_room_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    cache.store("kind", "used", bytes(1000))
    cache.store("kind", "idle", bytes(1000))
    (folder / "notes.txt").write_bytes(bytes(5000))
    for path in folder.iterdir():
        os.utime(path, (1e9, 1e9))
    cache.load("kind", "used")
    cache.store("kind", "new", bytes(1000))
    assert [key for key in ("used", "idle", "new") if cache.load("kind", key)] == ["used", "new"]
    assert (folder / "notes.txt").exists()


def test_two_processes_fill_one_entry(folder):
    script = """
import sys
from tablerules.compiler.runtime import cache
for _ in range(60):
    cache.store("kind", "key", sys.argv[1].encode() * 200_000)
    assert cache.load("kind", "key") in (b"a" * 200_000, b"b" * 200_000, *[None] * (sys.platform == "win32"))
"""
    writers = [subprocess.Popen([sys.executable, "-c", script, letter]) for letter in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(list(folder.iterdir())) == 1
