import errno
import os
import threading

import pytest

from tablerules.source.saving import replacing, save
from tests.cli.running import run

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permissions")


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.parametrize(
    "command",
    [
        "simulate tic-tac-toe --games 2 --jobs 1 --bots random --engine python --overwrite --csv",
        "simulate tic-tac-toe --games 2 --jobs 1 --bots random --engine python --overwrite --report",
        "simulate tic-tac-toe --only 1 --bots random --engine python --overwrite --record",
        "play tic-tac-toe --bots random --overwrite --record",
        "test tic-tac-toe --overwrite --junit",
    ],
)
def test_a_full_disk_leaves_the_earlier_file_and_is_told_by_its_name(tmp_path, full_disk, command):
    earlier = tmp_path / "earlier"
    earlier.write_bytes(b"<last week's>")
    result = run(*command.split(), earlier)
    assert result.exit_code == 1
    assert f"{earlier}: No space left on device" in result.stderr
    assert earlier.read_bytes() == b"<last week's>"
    assert list(tmp_path.iterdir()) == [earlier]


@pytest.mark.parametrize("overwrite", [True, False])
def test_no_part_of_a_new_file_is_left(tmp_path, full_disk, overwrite):
    with pytest.raises(OSError, match="No space") as raised:
        save(tmp_path / "new", b"words", overwrite=overwrite)
    assert raised.value.filename == str(tmp_path / "new")
    assert not list(tmp_path.iterdir())


def test_a_file_outlives_an_interruption_and_a_refusal_to_overwrite(tmp_path):
    path = tmp_path / ("long" * 62)
    save(path, b"first")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"second")
        raise KeyboardInterrupt
    with pytest.raises(FileExistsError):
        save(path, b"third", overwrite=False)
    assert [found.read_bytes() for found in tmp_path.iterdir()] == [b"first"]


def test_a_missing_folder_is_told_by_the_name_of_the_file(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        save(tmp_path / "gone" / "file", b"")
    assert raised.value.filename == str(tmp_path / "gone" / "file")


@posix
def test_links_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"first")
    real.chmod(0o600)
    link.symlink_to(real)
    save(link, b"second")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"second", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=save, args=(pipe, b"rows"), daemon=True)
    writer.start()
    assert pipe.read_bytes() == b"rows"
    writer.join()
    assert pipe.is_fifo()
