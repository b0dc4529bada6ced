"""From files to Rules: reading, checking and compiling, or finding that this was done before."""

from __future__ import annotations

import hashlib
import os
import pickle
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tablerules.compiler import cache
from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.compiler.program import Program
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules
from tablerules.source.diagnostics import Report, RulesetError
from tablerules.source.locate import locate, locate_variant
from tablerules.source.provider import DISK, Provider
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.snippets import Snippets

PathLike = str | os.PathLike[str]
Settings = Mapping[str, int | bool | str]

_RECURSION = 6_000  # the checker and compiler recurse through nested rules; their own limits keep within this


def load(ruleset: PathLike, variants: Iterable[PathLike] = (), settings: Settings | None = None) -> Rules:
    """Loads a shipped game by name, a folder or a `game.yaml`, with variants and settings applied in that order.

    Raises RulesetError, which lists every fault found.
    """
    return load_rules(ruleset, variants, settings)


def load_rules(
    ruleset: PathLike,
    variants: Iterable[PathLike] = (),
    settings: Settings | None = None,
    *,
    snippets: Snippets | None = None,
    counting: bool = False,
    engine: Engine = "python",
    provider: Provider = DISK,
) -> Rules:
    """`snippets` are a scenario's pieces; `counting` counts each rule's uses; `engine` is what Games run on."""
    path = locate(os.fspath(ruleset), provider)
    named = [variants] if isinstance(variants, str | os.PathLike) else variants
    paths = [locate_variant(path, os.fspath(variant), provider) for variant in named]
    given = dict(settings or {})
    asked = (path, paths, sorted(given.items()), counting, snippets.digest if snippets else None)
    key = repr((os.getcwd(), provider is DISK, asked))
    program = _remembered(key, provider)
    if program is None:
        with room_for_deep_trees(_RECURSION):
            program = _build(path, paths, given, snippets, counting, provider)
            cache.store("rules", key, pickle.dumps(program))
    program.provider = provider
    return Rules(program, engine)


def _remembered(key: str, provider: Provider) -> Program | None:
    data = cache.load("rules", key)
    if data is None:
        return None
    program: Program = pickle.loads(data)
    try:
        for file, digest in program.files.items():
            if hashlib.sha256(provider.read(Path(file))).hexdigest() != digest:
                return None
    except OSError:
        return None
    return program


def _build(
    path: Path, variants: list[Path], given: Settings, snippets: Snippets | None, counting: bool, provider: Provider
) -> Program:
    from tablerules.compiler.module import compile_rules
    from tablerules.language.check.ruleset import check
    from tablerules.language.mistakes import Mistake
    from tablerules.source.ruleset import read_ruleset

    report, program = Report(stops=True), None
    source = read_ruleset(path, variants, report, provider)
    try:
        if source is not None:
            own = {str(variant) for variant in variants} or None
            checked = check(source.tree, given, report, snippets, own)
            program = None if report.failed else compile_rules(checked, counting)
    except Mistake as mistake:
        report.add(mistake.diagnostic)
    except RecursionError:
        report.error(Position(str(path)), "too-large", "the rules are nested too deeply", "shorten the longest chain")
    if source is None or program is None:
        raise RulesetError(report.diagnostics)
    settings = {name: setting.value for name, setting in program.ruleset.settings.items()}
    program.path, program.variant_paths, program.files = source.path, source.variants, source.files
    program.overrides = {name: settings[name] for name in given}
    program.digest = hashlib.sha256(repr((source.digest, settings)).encode("utf-8", "replace")).hexdigest()[:16]
    program.warnings = tuple(report.diagnostics)
    return program
