"""`tablerules explain`: what a diagnostic code means."""

from __future__ import annotations

import textwrap

import click

from tablerules.cli.common import plain, say
from tablerules.source.diagnostics import suggest

_WIDTH = 100


@click.command("explain")
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Explain an error code, with a wrong and a right example.

    CODE is the word in brackets in a message. Without it, all codes are listed.
    """
    from tablerules.reports.error_codes import explanations

    known = explanations()
    if code is None:
        width = max(map(len, known))
        for entry in known.values():
            say(f"{entry.code:{width}}  {entry.summary.partition('. ')[0].removesuffix('.')}")
        return
    name = code.lower().rpartition("[")[2].rstrip("]:").replace("_", "-")  # It may be pasted as `error[code]:`.
    if name not in known:
        hint = suggest(name, known, "`tablerules explain` lists them all")
        raise click.BadParameter(plain(f"there is no code `{code}`; {hint}"), param_hint="CODE")
    entry = known[name]
    say(name, bold=True)
    say(textwrap.fill(entry.summary, _WIDTH))
    if entry.run:
        say(f"\nWith `tablerules {entry.run}`:")
    for example in entry.examples:
        alone = {*example.shared, *example.wrong, *example.right} == {"game.yaml"}
        _show_files("Given", example.shared, alone, None)
        how = f", {example.times} times over" if example.times > 1 else ""
        if example.saved_as:
            how += f", saved as {example.saved_as}"
        _show_files(f"Wrong{how}", example.wrong, alone, "red")
        _show_files("Right", example.right, alone, "green")


def _show_files(heading: str, files: dict[str, str], alone: bool, colour: str | None) -> None:
    for name, content in files.items():
        say(f"\n{heading}:" if alone else f"\n{heading}, in {name}:", fg=colour)
        say(textwrap.indent(content.rstrip("\n"), "    "))
