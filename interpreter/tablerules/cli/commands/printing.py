"""`tablerules print`: a print-and-play PDF."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import find_ruleset, load_for_command, ruleset_options, say
from tablerules.cli.outputs import Output, OutputKind, check_outputs, overwrite_option
from tablerules.cli.printing import in_brief, kit_for_command, note_problems, require_typst, size_option
from tablerules.source.saving import save

if TYPE_CHECKING:
    from tablerules.language.check.printing import Size


@click.command("print", short_help="Make a print-and-play PDF: cards, tokens, boards and a player aid.")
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
@overwrite_option
def print_kit(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    out: Path | None,
    paper: str,
    sizes: dict[str, Size],
    backs: bool,
    overwrite: bool,
) -> None:
    """Make a PDF from which RULESET can be cut out and played."""
    require_typst()
    from tablerules.engine.rules import program_of
    from tablerules.printing.pdf import OPENING, make_pdf

    rules = load_for_command(ruleset, variants, settings)
    out = out or Path("-".join([find_ruleset(ruleset).resolve().parent.name, *rules.variants]) + ".pdf")
    kind = OutputKind("a PDF from tablerules", re.escape(OPENING))
    check_outputs([Output("--out", out, kind)], overwrite, program_of(rules).files)
    kit = kit_for_command(rules, sizes)
    printed = make_pdf(kit, paper, backs=backs)
    save(out, printed.content)
    note_problems(kit, printed.warnings)
    contents = [in_brief(kit), "the player aid" if kit.aid else ""]
    say(f"Wrote {out}: {' and '.join(filter(None, contents))}.")
