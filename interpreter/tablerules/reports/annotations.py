"""Diagnostics for other programs: JSON and GitHub Actions annotations."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position

_MOST_SHOWN_BY_GITHUB = 10  # Of each severity, in one step of a workflow.


def portable_path(file: str) -> str:
    """The path as code hosts expect it: with forward slashes, and relative to the working folder if it is there."""
    path = Path(file)
    if path.is_absolute() and path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return path.as_posix()


def end_column(position: Position) -> int:
    """The column just past the span. A fault in a file as a whole is given its first character."""
    return position.column + max(position.length, 1)


def as_json(found: Diagnostic) -> dict[str, str | int]:
    position = found.position
    return {
        "file": portable_path(position.file),
        "line": position.line,
        "column": position.column,
        "end_column": end_column(position),
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "help": found.help,
    }


def github_annotations(found: Sequence[tuple[Diagnostic, Sequence[str]]]) -> list[str]:
    """The workflow commands for all the diagnostics of a run, each with any further lines of its message.

    GitHub shows ten errors and ten warnings on a pull request, and the rest only in the log. So the errors come first,
    and a last notice says how many are not shown.
    """
    commands, hidden = [], []
    for severity in ("error", "warning"):
        listed = [_annotation(one, *lines) for one, lines in found if one.severity == severity]
        commands += listed
        if (more := len(listed) - _MOST_SHOWN_BY_GITHUB) > 0:
            hidden.append(f"{more} more {severity}{'' if more == 1 else 's'}")
    if hidden:
        commands.append(f"::notice::GitHub shows ten of each kind. The log has {' and '.join(hidden)}.")
    return commands


def _annotation(found: Diagnostic, *more: str) -> str:
    """One workflow command. Nothing in the text can end it or begin another."""
    position = found.position
    properties = {
        "file": portable_path(position.file),
        "line": position.line,
        "col": position.column,
        "endColumn": end_column(position),
        "title": found.code,
    }
    listed = ",".join(
        f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items()
    )
    message = "\n".join([found.message, *more, f"help: {found.help}"])
    return f"::{found.severity} {listed}::{_escape(message)}"


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
