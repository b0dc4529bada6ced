"""The one way in which files are written: beside their place, then renamed into it.

A full disk, an error or Ctrl-C leaves the earlier file as it was, and every OSError names the file that was meant.
"""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


def save(path: Path, content: bytes, *, overwrite: bool = True) -> None:
    """Writes the file whole or not at all. Without `overwrite`, raises FileExistsError if there is one."""
    with replacing(path) if overwrite else _creating(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends well. Links and permissions are kept."""
    if is_stream(path):
        with _naming(path), _open_stream(path) as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = draft_beside(target)
    _refuse_if_read_only(path)
    try:
        with _naming(path, draft):
            with _creating(draft) as file:
                with suppress(OSError):  # There may be no earlier file, or no permissions on this disk.
                    shutil.copymode(target, draft)
                yield file
            os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Raises the OSError that saving a file here would meet at its start. It leaves nothing behind."""
    _refuse_if_read_only(path)
    draft = draft_beside(Path(os.path.realpath(path)))
    with _naming(path, draft):
        draft.touch(exist_ok=False)
        draft.unlink()


def _refuse_if_read_only(path: Path) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def is_stream(path: Path) -> bool:
    """Whether this is a pipe, a device or an output that is already open. Those are added to, and never replaced."""
    if str(path).startswith(_OPEN_STREAMS) or _standard_stream(path) is not None:
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


def _standard_stream(path: Path) -> int | None:
    """The descriptor of stdout or stderr, if that is where the path leads."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _open_stream(path: Path) -> BinaryIO:
    """Opening stdout anew would give a second position in it, so that the two writers wrote over each other."""
    descriptor = _standard_stream(path)
    return path.open("ab") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


def draft_beside(path: Path) -> Path:
    """A free, hidden name in the same folder."""
    return path.with_name(f".draft-{os.urandom(8).hex()}{path.suffix[:20]}")


def sync(file: BinaryIO) -> None:
    """Some disks say that they are full only now."""
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _creating(path: Path) -> Iterator[BinaryIO]:
    file = path.open("xb")
    try:
        with _naming(path), file:
            yield file
            sync(file)
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


@contextmanager
def _naming(path: Path, draft: Path | None = None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, draft and str(draft)):
            error.filename, error.filename2 = str(path), None
        raise


def save_folder(path: Path, contents: Mapping[str, bytes]) -> None:
    """Makes a new folder of these files, which appears only once it is complete."""
    draft = draft_beside(path)
    try:
        for name, content in contents.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            save(draft / name, content, overwrite=False)
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
