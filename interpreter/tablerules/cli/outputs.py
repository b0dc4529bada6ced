"""Checks every file that a command is asked to write, before the command does its work.

A slip such as `--csv cards.csv` must not destroy a designer's table, and a missing folder must not waste a long run.
So a command passes all its outputs to `check_outputs` first, and later writes them with `source.saving`. An output
replaces a file only if that is empty or is an earlier output of the same kind, which its first bytes show. Anything
else needs `--overwrite`, and a file that the command reads is never replaced.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from tablerules.cli.common import outlive_the_reader, plain
from tablerules.source.saving import check_writable, is_stream

_OPENING_BYTES = 1 << 20


@dataclass(frozen=True)
class OutputKind:
    """`opening` is a pattern that matches the start of every file of this kind, and of no file that a user made.

    A kind with no pattern can't be made again by running a command, so even its own files are replaced only on request.
    """

    words: str
    opening: bytes | None = None


REPORT = OutputKind(
    "a report from tablerules", rb'(?s)<!DOCTYPE html>\n.*(name="generator" content="tablerules"|<p>Made by tablerules)'
)
GAME_ROWS = OutputKind(
    "a table of games from tablerules",
    rb"(players,)?game,(side,pair,bots,)?seed,status,rounds,decisions,winners,[^\n]*,error\r\n",
)
JUNIT = OutputKind("a test report from tablerules", rb"<\?xml [^\n]*\n<testsuites name=\"tablerules\"")
RECORD = OutputKind("a record of a game")
VARIANT = OutputKind("a variant")


@dataclass(frozen=True)
class Output:
    option: str
    path: Path | None  # None if the option was not given.
    kind: OutputKind


overwrite_option = click.option("--overwrite", is_flag=True, help="Let an output replace a file that exists.")


def check_outputs(outputs: Iterable[Output], overwrite: bool, inputs: Iterable[str | Path | None] = ()) -> None:
    """Ends the command as wrong usage unless every output may be written. `inputs` are the files that it reads."""
    taken = [Path(file) for file in inputs if file is not None]
    for output in outputs:
        if output.path is None:
            continue
        outlive_the_reader()
        try:
            refusal = _refusal(output.path, output.kind, overwrite, taken)
        except OSError as error:
            refusal = f"{output.path} can't be written: {error.strerror}"
        if refusal:
            raise click.BadParameter(plain(refusal), param_hint=output.option)
        taken.append(output.path)


def _refusal(path: Path, kind: OutputKind, overwrite: bool, taken: Iterable[Path]) -> str:
    """Why the file must not be written, or nothing if it may be."""
    if is_stream(path):
        return ""
    if any(_is_same_file(path, other) for other in taken):
        return f"this run already uses {path}; name another file"
    if not path.parent.is_dir():
        return f"there is no folder {path.parent}"
    check_writable(path)
    if overwrite or not path.exists():
        return ""
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    if not opening or (kind.opening is not None and re.match(kind.opening, opening)):
        return ""
    found = f"{path} exists" if kind.opening is None else f"{path} exists and is not {kind.words}"
    if sys.stdin is not None and sys.stdin.isatty() and click.confirm(plain(f"{found}. Replace it?"), err=True):
        return ""
    return f"{found}, so it is left as it is; name another file, or add --overwrite"


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()
