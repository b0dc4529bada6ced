"""Answers an editor's questions about a place in a ruleset, and remembers enough to go on while a file is broken."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path
from textwrap import dedent

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.lab.editing.project import RECURSION, Project, variants_using
from tablerules.language.hints.assistant import Assistant
from tablerules.language.hints.highlighting import Highlight, highlights
from tablerules.language.hints.keys import schema_of
from tablerules.language.hints.outline import Heading, outline
from tablerules.language.hints.reach import Reach
from tablerules.language.hints.reading import Reading
from tablerules.language.hints.symbols import Reference
from tablerules.language.hints.vocabulary import Word
from tablerules.language.words import capital
from tablerules.source.diagnostics import Report
from tablerules.source.editing.draft import Edition, is_text
from tablerules.source.editing.splicing import offset_of
from tablerules.source.file_names import is_yaml
from tablerules.source.ruleset import read_ruleset
from tablerules.source.tree import Position
from tablerules.source.yaml_reader import read_yaml

_STAND_IN = "x"  # for the word that is not typed yet
_LINES_SHOWN = 10
_END_OF_LINE = 1_000_000


@dataclass(frozen=True)
class Explanation:
    """`source` is the start of the declaration, as it is written at `place`."""

    title: str
    about: str = ""
    source: str = ""
    place: str = ""


class Advisor:
    """For one ruleset. It is asked from one thread at a time."""

    def __init__(self) -> None:
        self._readable: Edition | None = None  # the last edition that could be read
        self._reading: tuple[Edition, tuple[Path, ...], Reading] | None = None
        self._projects: dict[Path | None, Project] = {}
        self._outlines: dict[Path, list[Heading]] = {}

    def remember(self, edition: Edition) -> None:
        """Keeps the edition if it can be read, to go on from when a later one can't. Any thread may call this."""
        if read_ruleset(edition.game, (), Report(), edition) is not None:
            self._readable = edition

    def project(self, edition: Edition, only: Path | None = None) -> Project:
        self._projects = {file: one for file, one in self._projects.items() if one.edition == edition}
        if None not in self._projects and only not in self._projects:
            self._projects[only] = Project(edition, only)
        return self._projects.get(None) or self._projects[only]

    # Names

    def declarations(self, edition: Edition, at: Position) -> list[Position]:
        """A rule may bind the same local more than once, and then the nearest binding above the place is given."""
        index = self.project(edition, Path(at.file)).index
        found = []
        for reference in index.at(at.file, at.line, at.column):
            places = [one.position for one in index.declarations(reference.symbol)]
            above = [place for place in places if place.file == at.file and place.line <= at.line]
            found += above[-1:] if above and reference.symbol.sort == "local" else places
        return list(dict.fromkeys(found))

    def references(self, edition: Edition, at: Position) -> list[Reference]:
        index = self.project(edition).index
        return index.references(reference.symbol for reference in index.at(at.file, at.line, at.column))

    def explain(self, edition: Edition, at: Position) -> Explanation | None:
        index = self.project(edition, Path(at.file)).index
        if declared := self.declarations(edition, at):
            references = index.at(at.file, at.line, at.column)
            title = " and ".join(reference.symbol.phrase for reference in references)
            types = " or ".join(sorted(index.types.get(references[0].position, ())))
            name = edition.name_of(declared[0].file)
            source = _declaration(edition.text(name), declared[0]) if is_text(name) else ""
            about = f"Type: {types}" if types else ""
            return Explanation(capital(title), about, source, f"{name}:{declared[0].line}")
        name = edition.name_of(at.file)
        before, word, after = _around(edition.text(name), at)
        found = self._assistant(edition, at).explain(before, word, after) if word and is_yaml(name) else None
        return Explanation(f"`{found.name}`: {found.sort}", found.about) if found else None

    # Completion

    def complete(self, edition: Edition, at: Position) -> list[Word]:
        """All that can stand in the place of the word at this position."""
        name = edition.name_of(at.file)
        if not is_yaml(name):
            return []
        with room_for_deep_trees(RECURSION):
            return self._assistant(edition, at).complete(_around(edition.text(name), at)[0])

    def _assistant(self, edition: Edition, at: Position) -> Assistant:
        """It reads the files as they stand if it can, so that it knows the locals that were just typed."""
        name = edition.name_of(at.file)
        before, word, after = _around(edition.text(name), at)
        text = before + (word or _STAND_IN) + after
        attempts = [(edition.with_text(name, text), at)]
        if self._readable is not None:
            attempts.append((self._readable.with_text(name, text), at))
            if name in self._readable.files:
                line = _line_in(self._readable.text(name), text, at.line)
                attempts.append((self._readable, replace(at, line=line, column=_END_OF_LINE)))
        else:  # The file was broken from the start, perhaps only on this line.
            without = before[: before.rfind("\n") + 1] + "\n" + after.partition("\n")[2]
            attempts.append((edition.with_text(name, without), at))
        for attempt, place in attempts:
            if reading := self._read(attempt, place):
                return Assistant(reading.tree, name, Reach(reading, place, after.partition("\n")[0]))
        return Assistant(None, name)

    def _read(self, edition: Edition, at: Position) -> Reading | None:
        stack = tuple(variants_using(edition, Path(at.file))[:1])
        if self._reading is None or self._reading[:2] != (edition, stack):
            source = read_ruleset(edition.game, stack, Report(), edition)
            if source is None:
                return None
            with room_for_deep_trees(RECURSION), suppress(RecursionError):
                self._reading = edition, stack, Reading(source.tree)
        return self._reading[2] if self._reading else None

    # One file by itself

    def highlights(self, edition: Edition, file: Path) -> list[Highlight] | None:
        """None while the file can't be read."""
        if not is_yaml(file.name):
            return []
        tree = read_yaml(file, Report(), provider=edition)
        return None if tree is None else highlights(tree, schema_of(edition.name_of(file)))

    def outline(self, edition: Edition, file: Path) -> list[Heading]:
        """While the file can't be read, this is its last outline."""
        if is_yaml(file.name) and (tree := read_yaml(file, Report(), provider=edition)) is not None:
            self._outlines[file] = outline(tree)
        return self._outlines.get(file, [])


def _around(text: str, at: Position) -> tuple[str, str, str]:
    """The text before the word at a place, that word, and the text after it."""
    offset = offset_of(text, at.line, at.column)
    start = offset - sum(1 for _ in takewhile(re.compile(r"\w").match, reversed(text[max(offset - 200, 0) : offset])))
    word = re.compile(r"\w*").match(text, start)
    end = word.end() if word else start
    return text[:start], text[start:end], text[end:]


def _line_in(earlier: str, text: str, line: int) -> int:
    """The line of an earlier text that a line of this one came from. For a new line, it is the line above."""
    changes = SequenceMatcher(None, text.split("\n"), earlier.split("\n")).get_opcodes()
    for _, start, end, old_start, old_end in changes:
        if start < line <= end:
            return min(old_start + line - start, old_end)
    return line


def _declaration(text: str, at: Position) -> str:
    """Its line, with the comment above it and the lines that are indented below it."""
    lines = text.split("\n")
    own = lines[at.line - 1]
    margin = len(own) - len(own.lstrip())
    above = [*takewhile(lambda line: line.startswith(" " * margin + "#"), reversed(lines[: at.line - 1]))]
    below = takewhile(lambda line: line.startswith(" " * (margin + 1)), lines[at.line :])
    shown = [*reversed(above[:3]), own, *below]
    more = "\n..." if len(shown) > _LINES_SHOWN else ""
    return dedent("\n".join(shown[:_LINES_SHOWN])) + more
