"""What each diagnostic code means, with examples. The data is in `codes/`; the tests run every example."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from pathlib import Path

from tablerules.language.check.nodes import get, one_or_many, pairs, text
from tablerules.source.diagnostics import Report, RulesetError
from tablerules.source.tree import Node, Scalar
from tablerules.source.yaml_reader import read_yaml

_FOLDER = Path(__file__).parent / "codes"


@dataclass(frozen=True)
class Example:
    """Files by name. A game.yaml leaves out whichever of `format`, `name`, `players` and `phases` do not matter."""

    shared: dict[str, str]  # the files that are the same in both
    wrong: dict[str, str]
    right: dict[str, str]
    at: str  # the message points to where this text first occurs in the wrong files
    says: str  # part of the message or its help
    saved_as: str  # the encoding of the wrong files, if it is not UTF-8
    times: int  # how often the wrong text stands in its file; it then gives other messages too


@dataclass(frozen=True)
class Explanation:
    code: str
    summary: str
    command: str  # the command that reports it, given the example's folder
    run: str  # or else the whole command, for a fault in what it names
    examples: tuple[Example, ...]


@functools.cache
def explanations() -> dict[str, Explanation]:
    report = Report()
    entries = [pair for path in sorted(_FOLDER.glob("*.yaml")) for pair in pairs(read_yaml(path, report))]
    if report.failed:
        raise RulesetError(report.diagnostics)
    return {code.text: _explanation(code.text, entry) for code, entry in sorted(entries, key=lambda pair: pair[0].text)}


def _explanation(code: str, entry: Node) -> Explanation:
    examples = tuple(_example(node) for node in one_or_many(get(entry, "examples")))
    command = text(get(entry, "command"), "validate")
    return Explanation(code, text(get(entry, "summary")), command, text(get(entry, "run")), examples)


def _example(node: Node) -> Example:
    shared, wrong, right = (_files(get(node, key)) for key in ("shared", "wrong", "right"))
    if get(node, "unended"):  # The wrong files lack their last line end.
        wrong = {name: content.removesuffix("\n") for name, content in wrong.items()}
    at, says, saved_as = (text(get(node, key)) for key in ("at", "says", "saved_as"))
    return Example(shared, wrong, right, at, says, saved_as, int(text(get(node, "times"), "1")))


def _files(node: Node | None) -> dict[str, str]:
    if isinstance(node, Scalar):
        return {"game.yaml": f"{node.text}\n"}
    return {name.text: f"{content.text}\n" for name, content in pairs(node) if isinstance(content, Scalar)}
