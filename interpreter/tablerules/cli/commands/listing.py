"""`tablerules list`: the rulesets at hand."""

from __future__ import annotations

from pathlib import Path

import click

from tablerules.cli.common import find_rulesets, say
from tablerules.language.words import one_line
from tablerules.source.diagnostics import Report
from tablerules.source.shipped import shipped


@click.command("list")
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False))
def list_rulesets(folder: str | None) -> None:
    """List the shipped rulesets, or those in FOLDER."""
    games = find_rulesets([folder or str(shipped("rulesets"))])
    readable = [_describe(game, named_by_path=folder is not None) for game in games]
    if not all(readable):
        raise SystemExit(1)


def _describe(game: Path, *, named_by_path: bool) -> bool:
    """Returns whether the ruleset could be read. It is not checked: that takes far longer."""
    from tablerules.source.locate import variant_paths
    from tablerules.source.nodes import child, listed, text_of
    from tablerules.source.ruleset import read_ruleset

    name = one_line(str(game.parent) if named_by_path else game.parent.name)
    report = Report()
    source = read_ruleset(game, [], report)
    if source is None or report.failed:
        say(f"{name}: has errors, which `tablerules validate` shows", fg="red")
        return False
    tree = source.tree
    fewest, most = (text_of(child(tree, "players", end)) for end in ("min", "max"))
    players = f"{fewest}-{most} players" if fewest != most else f"{most} player{'' if most == '1' else 's'}"
    say(f"{name}: {one_line(text_of(tree.get('name')))}, {players}", bold=True)
    if text := one_line(text_of(tree.get("text"))):
        say(f"  {text}")
    if variants := [path.stem for path in variant_paths(game)]:
        say(f"  variants: {one_line(', '.join(variants))}")
    for line in dict.fromkeys(one_line(text_of(node)) for node in listed(tree.get("stand_in"))):
        say(f"  stand-in data: {line}", fg="yellow")
    return True
