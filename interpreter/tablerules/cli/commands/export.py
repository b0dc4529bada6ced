"""`tablerules export`: the cards, tokens and boards for a virtual table."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli.common import find_ruleset, load_for_command, note, ruleset_options, say
from tablerules.cli.outputs import Output, OutputKind, check_outputs, overwrite_option
from tablerules.cli.printing import in_brief, kit_for_command, note_problems, require_typst, size_option
from tablerules.language.words import counted
from tablerules.source.saving import save

if TYPE_CHECKING:
    from tablerules.language.check.printing import Size


@click.command("export", short_help="Export the cards, tokens and boards for Tabletop Simulator.")
@ruleset_options
@click.option("--to", type=click.Choice(["tts"]), required=True, help="The program: tts is Tabletop Simulator.")
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="FOLDER",
    help="Where to write the saved object and its images.",
)
@click.option("--url", metavar="ADDRESS", help="Where you will upload the images, so that other players see them.")
@size_option
@overwrite_option
def export(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    to: str,
    folder: Path,
    url: str | None,
    sizes: dict[str, Size],
    overwrite: bool,
) -> None:
    """Write RULESET's components as a saved object for Tabletop Simulator, with sheets of their faces.

    It follows the published format, but has not been tried in the program itself.
    """
    require_typst()
    from tablerules.engine.rules import program_of
    from tablerules.printing.tts import OPENING, export_kit

    if url is not None and not re.fullmatch(r"https?://\S+", url):
        raise click.BadParameter("an address starts with https:// and has no spaces", param_hint="--url")
    rules = load_for_command(ruleset, variants, settings)
    kit = kit_for_command(rules, sizes)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / ("-".join([find_ruleset(ruleset).resolve().parent.name, *rules.variants]) + ".json")
    kind = OutputKind("a saved object from tablerules", re.escape(OPENING))
    check_outputs([Output("--out", path, kind)], overwrite, program_of(rules).files)
    base = url.rstrip("/") if url else f"file:///{folder.resolve().as_posix().lstrip('/')}"
    exported = export_kit(kit, lambda name: f"{base}/{name}")
    for name, content in exported.images.items():
        save(folder / name, content)
    save(path, exported.saved_object)
    note_problems(kit, exported.warnings)
    say(f"Wrote {path} and {counted(len(exported.images), 'image')}: {in_brief(kit) or 'only a note'}.")
    note("Copy the .json file into Tabletop Simulator's Saves/Saved Objects folder.")
    note("It follows the published format, but has not been tried in the program itself.")
