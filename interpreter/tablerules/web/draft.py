"""A ruleset being edited: its files as they were read, and the edits not yet saved.

The loader reads files, so a draft is checked and played by way of a copy in a scratch folder.
"""

from __future__ import annotations

import codecs
import os
import shutil
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tablerules.engine.rules import Rules, program_of
from tablerules.lab.scenarios.compile import RulesChoice, stages
from tablerules.lab.scenarios.read import read_scenarios
from tablerules.source import limits
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError
from tablerules.source.editing.folder import Declined, Folder
from tablerules.source.files import guess_text
from tablerules.source.locate import variant_paths
from tablerules.source.ruleset import Source, read_ruleset

_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".md")
_MOST_FILES = 2000


@dataclass(frozen=True)
class Edition:
    """One state of a ruleset. Files go by their path within its folder; a variant elsewhere, by its full path."""

    game: Path
    files: Mapping[str, bytes]
    variants: tuple[str, ...] = ()

    @property
    def at_home(self) -> RulesChoice:
        return self._in(self.game.parent)

    def _in(self, folder: Path) -> RulesChoice:
        return RulesChoice(folder / self.game.name, tuple(folder / variant for variant in self.variants))

    def lay_out(self, folder: Path) -> RulesChoice:
        """Makes `folder` a copy of the ruleset."""
        shutil.rmtree(folder, ignore_errors=True)
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return self._in(folder)


@dataclass(frozen=True)
class CheckedDraft:
    """`rules` is None if the edition has errors; `source`, if it can't even be read. Diagnostics use short names."""

    edition: Edition
    rules: Rules | None
    source: Source | None
    diagnostics: list[Diagnostic]


class Scratch:
    """Copies of editions. Each purpose keeps one path, so that the loader's cache serves it and does not pile up."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._locks: dict[str, threading.Lock] = {}

    @contextmanager
    def holding(self, edition: Edition, purpose: str) -> Iterator[RulesChoice]:
        with self._locks.setdefault(purpose, threading.Lock()):
            yield edition.lay_out(self.root / purpose / (edition.game.parent.name or "ruleset"))

    def name_of(self, file: str) -> str:
        """A copy's path within its ruleset. Any other path is left as it is."""
        path = Path(file)
        return "/".join(path.relative_to(self.root).parts[2:]) if path.is_relative_to(self.root) else file

    def tidy(self, text: str, edition: Edition) -> str:
        """`text` without the copies' folders."""
        for purpose in list(self._locks):
            folder = str(self.root / purpose / (edition.game.parent.name or "ruleset"))
            text = text.replace(folder + os.sep, "").replace(folder, edition.game.parent.name)
        return text

    def read(self, edition: Edition) -> Source | None:
        with self.holding(edition, "read") as setup:
            return read_ruleset(setup.game, setup.variants, Report())

    def check(self, edition: Edition, also: Collection[str] = ()) -> CheckedDraft:
        """`also` names files to check even if the rules don't use them: scenarios, and variants that are not in use."""
        rules: Rules | None = None
        with self.holding(edition, "check") as setup:
            source = read_ruleset(setup.game, setup.variants, Report())
            try:
                rules = setup.load()
                found = [*rules.warnings, *_faults_beside(setup, also)]
            except RulesetError as error:
                found = list(error.diagnostics)
        if rules is not None:  # A record must name the ruleset, not its copy.
            program = program_of(rules)
            program.path, program.variant_paths = edition.at_home.game, edition.at_home.variants
        return CheckedDraft(edition, rules, source, [self.shortened(one, edition) for one in dict.fromkeys(found)])

    def shortened(self, found: Diagnostic, edition: Edition) -> Diagnostic:
        position = replace(found.position, file=self.name_of(found.position.file))
        message, help = self.tidy(found.message, edition), self.tidy(found.help, edition)
        return replace(found, position=position, message=message, help=help)


class Draft:
    def __init__(self, game: Path, variants: tuple[Path, ...] = ()) -> None:
        self.game = game.parent.resolve() / game.name
        self.variants = tuple(self.name_of(variant.resolve()) for variant in variants)
        self.edits: dict[str, str] = {}
        self.touched: set[str] = set()  # Every file that has had edits, saved or not.
        self._read = _read_files(self.game)
        self.opened = self.saved

    @property
    def saved(self) -> Edition:
        return Edition(self.game, dict(self._read), self.variants)

    @property
    def edited(self) -> Edition:
        changed = {name: _encoded(text, self._read[name]) for name, text in self.edits.items()}
        return Edition(self.game, self._read | changed, self.variants)

    @property
    def names(self) -> list[str]:
        """The game's own file, then the rules, and last the variants, the scenarios and the notes."""
        last = {"variants": 1, "scenarios": 2}
        return sorted(
            self._read,
            key=lambda name: (name != self.game.name, name.endswith(".md"), last.get(name.split("/")[0], 0), name),
        )

    def name_of(self, path: Path) -> str:
        folder = self.game.parent
        return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)

    def text(self, name: str) -> str:
        return self.edits[name] if name in self.edits else _decoded(self._read[name])

    def edit(self, name: str, text: str) -> None:
        self.touched.add(name)
        if text == _decoded(self._read[name]):
            self.edits.pop(name, None)
        else:
            self.edits[name] = text

    def refresh(self) -> None:
        """Takes in what other programs have changed, but for the files that have edits."""
        self._read = _read_files(self.game) | {name: self._read[name] for name in self.edits}

    def save(self, folder: Folder) -> None:
        edited = self.edited.files
        self.write(folder, {name: edited[name] for name in self.edits}, replacing=True)
        self.edits.clear()

    def write(self, folder: Folder, contents: Mapping[str, bytes], *, replacing: bool = False) -> None:
        """Puts files in the ruleset. One that may not be written is first copied into `folder`, and lives there."""
        home = self.game.parent
        if not replacing and (taken := contents.keys() & self._read.keys()):
            raise Declined(f"Nothing was saved: {min(taken)} exists already. Choose another name.")
        if any(len(self._read.get(name, b"")) > limits.FILE_BYTES for name in contents):
            raise Declined("Nothing was saved: a file is too large to have been read whole. Split it into parts.")
        if folder.holds(home):
            known = {home / name: self._read[name] for name in contents if replacing}
            folder.write({home / name: content for name, content in contents.items()}, known)
        else:
            home = folder.vacant(home.name)
            folder.write_folder(home, {**self._read, **contents})
            self.game = home / self.game.name
        self._read |= contents


def _faults_beside(setup: RulesChoice, names: Collection[str]) -> Iterator[Diagnostic]:
    files = {str(setup.game.parent / name) for name in names if name.startswith(("variants/", "scenarios/"))}
    variants = [path for path in variant_paths(setup.game) if str(path) in files]
    for variant in (path for path in variants if path not in setup.variants):
        try:
            yield from (
                found for found in RulesChoice(setup.game, (variant,)).load().warnings if found.position.file in files
            )
        except RulesetError as error:
            yield from (found for found in error.diagnostics if found.severity == "error")
    if files:
        scenarios = [one for one in read_scenarios(setup.game, variants) if one.position.file in files]
        for _ in stages(RulesChoice(setup.game), scenarios):
            pass
        yield from (found for scenario in scenarios for found in scenario.faults + scenario.warnings)


def _read_files(game: Path) -> dict[str, bytes]:
    """Every file that rules can be written in. Records are not among them, nor links that lead out of the folder."""
    folder, files = game.parent, {}
    for path in _paths(game):
        with suppress(OSError):
            if path.is_file() and path.resolve().is_relative_to(folder):
                with path.open("rb") as file:
                    files[path.relative_to(folder).as_posix()] = file.read(limits.FILE_BYTES + 1)
        if len(files) >= _MOST_FILES:
            break
    return files


def _paths(game: Path) -> Iterator[Path]:
    yield game
    for root, folders, files in os.walk(game.parent):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        yield from (Path(root, name) for name in sorted(files) if name[0] != "." and name.lower().endswith(_SUFFIXES))


def _decoded(content: bytes) -> str:
    try:
        return guess_text(content)
    except UnicodeDecodeError:
        return content.decode("utf-8", "replace").replace("\r", "")


def _encoded(text: str, original: bytes) -> bytes:
    """In UTF-8, with the original's line ends. One in another encoding gets the mark that tells Excel so."""
    if b"\r" in original:
        text = text.replace("\n", "\r\n")
    is_plain = original.decode("utf-8", "ignore").encode() == original and not original.startswith(codecs.BOM_UTF8)
    return text.encode("utf-8" if is_plain else "utf-8-sig", "replace")
