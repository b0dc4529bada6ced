"""`tablerules print`: a print-and-play PDF."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import find_ruleset, load_for_command, note, ruleset_options, say
from tablerules.cli.outputs import Output, OutputKind, check_outputs, overwrite_option
from tablerules.cli.printing import in_brief, kit_for_command, note_problems, require_typst, size_option
from tablerules.language.words import one_line
from tablerules.source.diagnostics import RulesetError
from tablerules.source.saving import save

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules
    from tablerules.language.check.printing import Size
    from tablerules.printing.kit import Kit


@click.command("print", short_help="Make a print-and-play PDF of the components and a player aid.")
@ruleset_options
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.pdf",
    help="Where to write it.  [default: the name of the ruleset's folder, here]",
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@size_option
@click.option("--backs/--no-backs", default=True, help="Whether to add the backs, for printing on both sides.")
@click.option("--changed-since", metavar="COMMIT", help="Print only what is new or different since this Git commit.")
@overwrite_option
def print_kit(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    out: Path | None,
    paper: str,
    sizes: dict[str, Size],
    backs: bool,
    changed_since: str | None,
    overwrite: bool,
) -> None:
    """Make a PDF from which RULESET can be cut out and played."""
    require_typst()
    from tablerules.engine.rules import program_of
    from tablerules.printing.pdf import OPENING, make_pdf

    rules = load_for_command(ruleset, variants, settings)
    name = [find_ruleset(ruleset).resolve().parent.name, *rules.variants]
    out = out or Path("-".join(name if changed_since is None else [*name, "changes"]) + ".pdf")
    kind = OutputKind("a PDF from tablerules", re.escape(OPENING))
    check_outputs([Output("--out", out, kind)], overwrite, program_of(rules).files)
    kit = kit_for_command(rules, sizes)
    if changed_since is not None:
        kit = _changes(kit, rules, sizes, changed_since)
        for line in kit.discards:
            say(f"Take out {one_line(line)}.")
        if kit.is_empty:
            say(f"Nothing needs reprinting since {changed_since}, so no PDF was written.")
            return
    printed = make_pdf(kit, paper, backs=backs)
    save(out, printed.content)
    note_problems(kit, printed.warnings)
    contents = [in_brief(kit), "the player aid" if kit.aid else ""]
    say(f"Wrote {out}: {' and '.join(filter(None, contents))}.")


def _changes(kit: Kit, rules: Rules, sizes: dict[str, Size], commit: str) -> Kit:
    from tablerules.engine.rules import program_of
    from tablerules.printing.contents import make_kit
    from tablerules.printing.kit import changed_since
    from tablerules.source.commits import ruleset_at

    try:
        with ruleset_at(program_of(rules).path, commit) as game:
            return changed_since(make_kit(_earlier_rules(rules, game, commit), sizes), kit)
    except RulesetError as error:
        fault = error.diagnostics[0]
        place = f"{Path(fault.position.file).name}:{fault.position.line}"
        message = f"the rules at {commit} can't be printed: {place}: {fault.message}"
        raise click.BadParameter(one_line(message), param_hint="--changed-since") from None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--changed-since") from None


def _earlier_rules(rules: Rules, game: Path, commit: str) -> Rules:
    """`game` is the ruleset at the commit. It gets those of today's variants and settings that it already had."""
    from tablerules.engine.loading import load
    from tablerules.engine.rules import program_of

    program, variants = program_of(rules), []
    folder = program.path.resolve().parent
    for variant in map(Path.resolve, program.variant_paths):
        if not variant.is_relative_to(folder):
            note(f"{variant.name} is outside the ruleset's folder, so changes to that file itself are not found.")
            variants.append(variant)
        elif (earlier := game.parent / variant.relative_to(folder)).is_file():
            variants.append(earlier)
        else:
            note(f"There was no variant {variant.stem} at {commit}, so all that it changes is printed.")
    declared = load(game, variants).settings
    return load(game, variants, {name: value for name, value in program.overrides.items() if name in declared})
