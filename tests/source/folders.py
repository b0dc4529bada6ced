"""Writes small rulesets for the tests of the source package, and reads them back."""

from pathlib import Path
from textwrap import dedent

from tablerules.source.diagnostics import Report
from tablerules.source.nodes import plain
from tablerules.source.ruleset import read_ruleset

HEAD = "format: 1\nname: Test\nplayers: {min: 2, max: 2}\nphases: {play: {do: []}}\n"


def write(folder: Path, files: dict) -> Path:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
    return folder


def game(sections: str) -> str:
    """A game.yaml whose first lines are `sections`."""
    return f"{dedent(sections).strip(chr(10))}\n{HEAD}"


def read(folder: Path, files: dict, variants=()):
    report = Report()
    return read_ruleset(write(folder, files), variants, report), report.diagnostics


def data(folder: Path, files: dict, variants=()):
    """The resolved rules as plain data. They must give no message."""
    source, diagnostics = read(folder, files, variants)
    assert diagnostics == []
    return plain(source.tree)


def only(folder: Path, files: dict, variants=()):
    """The one message that one mistake gives."""
    _, diagnostics = read(folder, files, variants)
    assert len(diagnostics) == 1, diagnostics
    return diagnostics[0]


def marked(diagnostic) -> str:
    """The file's line from where the diagnostic points."""
    position = diagnostic.position
    return Path(position.file).read_text(encoding="utf-8").split("\n")[position.line - 1][position.column - 1 :]


def words(diagnostic) -> str:
    return f"{diagnostic.message}\n{diagnostic.help}"
