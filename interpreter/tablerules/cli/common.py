"""What the commands share: the arguments that name a ruleset, and output that is safe for a terminal."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tablerules.language.words import one_line
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.file_names import as_stored, composed

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules

_Command = TypeVar("_Command", bound=Callable[..., Any])

# Control characters but tab and newline, line separators, and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WRITES_FILES = "tablerules.writes_files"


def plain(text: str) -> str:
    """`text` with every character that a terminal would obey written as an escape."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode("ascii"), text)


def inert(line: str) -> str:
    """The line in a form that a workflow runner won't take for a command, which starts with `::` or holds `##[`."""
    return line.replace("::", ": :").replace("##[", "## [")


def say(text: str = "", **style: Any) -> None:
    """Writes a result to stdout. `style` is that of `click.style`, and shows only on a terminal."""
    _write(click.style(plain(text), **style) if style else plain(text), to_stderr=False)


def say_json(data: object) -> None:
    _write(json.dumps(data, indent=2), to_stderr=False)


def note(text: str = "") -> None:
    """Writes progress or a complaint to stderr."""
    _write(plain(text), to_stderr=True)


def outlive_the_reader() -> None:
    """Lets the command go on to write its files if whoever reads its output stops, as `| head` does."""
    click.get_current_context().meta[_WRITES_FILES] = True


def _write(text: str, to_stderr: bool) -> None:
    try:
        click.echo(text, err=to_stderr)
    except BrokenPipeError:
        context = click.get_current_context(silent=True)
        if context is None or _WRITES_FILES not in context.meta:
            raise
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), (sys.stderr if to_stderr else sys.stdout).fileno())


def note_warnings(*sides: Rules) -> None:
    """Says in two lines that `validate` warns of something in these rules, if it does."""
    from tablerules.reports.rule_warnings import warnings_in_brief, warnings_of

    for line in warnings_in_brief(warnings_of(sides)):
        note(inert(one_line(line)))


def show_diagnostics(diagnostics: Iterable[Diagnostic], write: Callable[[str], None] = note) -> None:
    from tablerules.source.render import render

    for diagnostic in diagnostics:
        write(render(diagnostic))


def load_for_command(ruleset: str | Path, variants: Sequence[str], settings: Mapping[str, str]) -> Rules:
    """Loads what `ruleset_options` collected, and notes any warnings. A name that points at nothing is wrong usage."""
    from tablerules.engine.loading import load

    find_variants(find_ruleset(ruleset), variants)
    try:
        rules = load(ruleset, variants, dict(settings))
    except RulesetError as error:
        refuse_bad_settings(error.diagnostics)
        raise
    note_warnings(rules)
    return rules


def find_ruleset(ruleset: str | Path) -> Path:
    """The game.yaml that RULESET names."""
    from tablerules.source.locate import locate

    try:
        return locate(ruleset)
    except RulesetError as error:
        raise _usage_error(error.diagnostics, "RULESET") from None


def find_rulesets(targets: Iterable[str]) -> list[Path]:
    """The game.yaml of each target, once each. A target may also be a folder of rulesets."""
    from tablerules.source.discovery import rulesets_under

    found: dict[Path, Path] = {}
    for target in targets:
        for game in (target and rulesets_under(as_stored(Path(target)))) or [find_ruleset(target)]:
            found.setdefault(game.resolve(), game)
    return list(found.values())


def find_variants(game: Path, variants: Iterable[str]) -> list[Path]:
    from tablerules.source.locate import locate_variant

    try:
        return [locate_variant(game, variant) for variant in variants]
    except RulesetError as error:
        raise _usage_error(error.diagnostics, "--variant") from None


def refuse_bad_settings(diagnostics: Iterable[Diagnostic]) -> None:
    if faults := [found for found in diagnostics if found.position.file == "--set"]:
        raise _usage_error(faults, "--set") from None


def _usage_error(faults: Iterable[Diagnostic], parameter: str) -> click.BadParameter:
    """For a fault in the command line, not in any file."""
    words = "\n".join(f"{found.message}; {found.help}" for found in faults)
    return click.BadParameter(plain(words), param_hint=parameter)


def parse_settings(_context: click.Context, _option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    """The callback of an option that takes NAME=VALUE any number of times."""
    settings: dict[str, str] = {}
    for assignment in given:
        name, _, value = (part.strip() for part in composed(assignment).partition("="))
        if not name or not value:
            raise click.BadParameter(f"{assignment!r} is not NAME=VALUE")
        if settings.setdefault(name, value) != value:
            raise click.BadParameter(f"{name!r} is set twice")
    return settings


ruleset_argument = click.argument("ruleset", metavar="RULESET")
variant_option = click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME_OR_FILE",
    help="Apply a house rule. Repeat it to stack several, in order.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=parse_settings,
    help="Change a setting. May be repeated.",
)


def ruleset_options(command: _Command) -> _Command:
    """Gives a command the parameters `ruleset: str`, `variants: tuple[str, ...]` and `settings: dict[str, str]`."""
    return ruleset_argument(variant_option(set_option(command)))
