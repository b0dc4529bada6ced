"""What `print` and `export` share: the option `--size`, the check for their extra, and their warnings."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import note, show_diagnostics
from tablerules.language.words import one_line
from tablerules.source.diagnostics import suggest

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules
    from tablerules.language.check.printing import Size
    from tablerules.printing.kit import Kit


def _parse_sizes(_context: click.Context, _option: click.Parameter, given: Sequence[str]) -> dict[str, Size]:
    from tablerules.language.check.printing import parse_size

    sizes = {}
    for assignment in given:
        kind, _, size = assignment.rpartition("=")
        try:
            sizes[kind.strip()] = parse_size(size)
        except ValueError as error:
            raise click.BadParameter(f"{size!r} is not a size to print; {error}") from None
    return sizes


size_option = click.option(
    "--size",
    "sizes",
    multiple=True,
    metavar="[KIND=]SIZE",
    callback=_parse_sizes,
    help="The size of the cards, or of one kind: poker, bridge, mini, tarot, 63x88mm, 2.5x3.5in... May be repeated.",
)


def require_typst() -> None:
    if importlib.util.find_spec("typst") is None:
        from tablerules.source.extras import install_command

        note(f"error: this command needs the `print` extra. Install it with:\n  {install_command('print')}")
        raise SystemExit(1)


def kit_for_command(rules: Rules, sizes: Mapping[str, Size]) -> Kit:
    from tablerules.engine.rules import program_of
    from tablerules.printing.contents import make_kit

    ruleset = program_of(rules).ruleset
    known = [*ruleset.kinds, *(resource.name for resource in ruleset.resources)]
    for name in sizes:
        if name and name not in known:
            hint = suggest(name, known, "`tablerules show` lists them")
            raise click.BadParameter(f"no kind or resource is called {name!r}; {hint}", param_hint="--size")
    kit = make_kit(rules, sizes)
    show_diagnostics(kit.warnings)
    return kit


def note_problems(kit: Kit, warnings: Iterable[str]) -> None:
    for warning in warnings:
        note(f"warning: {one_line(warning)}")
    for line in kit.stand_in:
        note(f"Stand-in data: {one_line(line)}")


def in_brief(kit: Kit) -> str:
    """Such as "50 Riches, 28 Tokens, 5 boards"."""
    parts = [f"{deck.count:,} {deck.noun if deck.count == 1 else deck.name}" for deck in kit.decks]
    if kit.boards:
        parts.append("1 board" if len(kit.boards) == 1 else f"{len(kit.boards)} boards")
    return one_line(", ".join(parts))
