"""Turns a ruleset's files into `Rules`, by reading, checking and compiling them.

The result is cached with a digest of each file that was read. If the same rules are asked for again and no file has
changed, the cached program is used, and the checker and the compiler are not even imported.
"""

from __future__ import annotations

import hashlib
import os
import pickle
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, cast

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.compiler.program import Program
from tablerules.compiler.runtime import cache
from tablerules.engine.host import Engine
from tablerules.engine.rules import Rules
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError
from tablerules.source.locate import locate, locate_variant
from tablerules.source.provider import DISK, Provider
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.snippets import Snippets
    from tablerules.language.model import Ruleset
    from tablerules.source.files import TableRead
    from tablerules.source.ruleset import Source

T = TypeVar("T")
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
    tracing: bool = False,
    engine: Engine = "python",
    provider: Provider = DISK,
) -> Rules:
    """`snippets` are a scenario's pieces; `counting` counts each rule's uses; `tracing` is for a Tracer."""
    request = _Request(ruleset, variants, settings, snippets, provider)

    def compiled(source: Source, report: Report) -> Program | None:
        from tablerules.compiler.lowering.module import compile_rules
        from tablerules.language.check.ruleset import check

        checked = check(source.tree, request.given, report, snippets, request.variant_files)
        if report.failed:
            return None
        program = compile_rules(checked, counting or tracing, tracing)
        values = {name: setting.value for name, setting in program.ruleset.settings.items()}
        program.path, program.variant_paths, program.files = source.path, source.variants, source.files
        program.overrides = {name: values[name] for name in request.given}
        program.digest = hashlib.sha256(repr((source.digest, values)).encode("utf-8", "replace")).hexdigest()[:16]
        program.warnings = tuple(report.diagnostics)
        return program

    program = request.answer("tracing" if tracing else "counting" if counting else "rules", compiled)
    program.provider = provider
    return Rules(program, engine)


def check_rules(
    ruleset: PathLike,
    variants: Iterable[PathLike] = (),
    settings: Settings | None = None,
    *,
    snippets: Snippets | None = None,
    warns: bool = True,
    provider: Provider = DISK,
) -> Outline:
    """Raises what `load_rules` would, but generates no code.

    The warnings are those of the rules without `snippets`. Unless it `warns`, it does not search for any.
    """
    request = _Request(ruleset, variants, settings, snippets, provider)

    def outlined(source: Source, report: Report) -> Outline | None:
        from tablerules.compiler.analysis.sizes import check_limits
        from tablerules.language.check.ruleset import check_only

        checked, warnings = check_only(source.tree, request.given, report, snippets, request.variant_files, warns)
        if report.failed:
            return None
        check_limits(checked)
        return Outline.of(checked.ruleset, warnings, source.tables)

    return request.answer("outline" if warns else "errors", outlined)


@dataclass(frozen=True)
class TableSummary:
    """How many components a table gave, and how many different items they are."""

    table: TableRead
    components: int
    different: int
    noun: str  # for that many components

    @classmethod
    def of(cls, ruleset: Ruleset, table: TableRead) -> TableSummary:
        here = table.start.file, table.start.sheet
        items = [item for item in ruleset.kinds[table.kind].items if (item.position.file, item.position.sheet) == here]
        noun = ruleset.noun(table.kind) if len(items) == 1 else ruleset.nouns(table.kind)
        return cls(table, len(items), len({item.position for item in items}), noun.lower())


@dataclass(frozen=True)
class Outline:
    """The little that is kept of rules that were only checked."""

    players: range
    phases: tuple[str, ...]
    stand_in: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]
    tables: tuple[TableSummary, ...] = ()

    @classmethod
    def of(cls, ruleset: Ruleset, warnings: Iterable[Diagnostic] = (), tables: Iterable[TableRead] = ()) -> Outline:
        players = range(ruleset.min_players, ruleset.max_players + 1)
        phases = tuple(phase.name for phase in ruleset.phases)
        summaries = tuple(TableSummary.of(ruleset, table) for table in tables if table.kind in ruleset.kinds)
        return cls(players, phases, ruleset.stand_in, tuple(warnings), summaries)


class _Request:
    def __init__(
        self,
        ruleset: PathLike,
        variants: Iterable[PathLike],
        settings: Settings | None,
        snippets: Snippets | None,
        provider: Provider,
    ) -> None:
        self.path = locate(os.fspath(ruleset), provider)
        named = [variants] if isinstance(variants, str | os.PathLike) else variants
        self.variants = [locate_variant(self.path, os.fspath(variant), provider) for variant in named]
        self.variant_files = {str(variant) for variant in self.variants} or None
        self.given, self.snippets, self.provider = dict(settings or {}), snippets, provider

    def answer(self, kind: str, build: Callable[[Source, Report], T | None]) -> T:
        """What `build` makes of the files, or made of them before. It gives None after reporting an error."""
        asked = (self.path, self.variants, sorted(self.given.items()), self.snippets and self.snippets.digest)
        key = repr((kind, os.getcwd(), self.provider is DISK, asked))
        with room_for_deep_trees(_RECURSION):
            if (entry := cache.load(kind, key)) is not None:
                files, data = pickle.loads(entry)
                if self.provider.still_has(files):
                    return cast(T, pickle.loads(data))
            files, built = self._build(build)
            cache.store(kind, key, pickle.dumps((files, pickle.dumps(built))))
            return built

    def _build(self, build: Callable[[Source, Report], T | None]) -> tuple[dict[str, str], T]:
        from tablerules.language.mistakes import Mistake
        from tablerules.source.ruleset import read_ruleset

        report = Report(stops=True)
        source = read_ruleset(self.path, self.variants, report, self.provider)
        try:
            if source is not None and (built := build(source, report)) is not None:
                return source.files, built
        except Mistake as mistake:
            report.add(mistake.diagnostic)
        except RecursionError:
            message = "the rules are nested too deeply"
            report.error(Position(str(self.path)), "too-large", message, "shorten the longest chain")
        raise RulesetError(report.diagnostics)
