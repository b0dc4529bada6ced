"""Reads the manual's code blocks, and runs its commands."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from tablerules.cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("rulesets/*/README.md"))]


def blocks(page, *languages):
    """Each fenced block as (language, text)."""
    found = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    return [(language, text) for language, text in found if not languages or language in languages]


def commands(text):
    """The arguments of each `tablerules` command in a block."""
    lines = (
        part.strip().removeprefix("$ ") for line in text.replace("\\\n", "").splitlines() for part in line.split("&&")
    )
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("tablerules ")]


def run(arguments):
    """Runs a command with few games; `play` gets no input, and so leaves at its first question."""
    in_bulk = ("simulate", "compare", "tournament", "sweep", "audit", "tune", "playtest")
    if arguments[0] in in_bulk and "--only" not in arguments:
        arguments = [*arguments, "--games", "4"]
    if arguments[0] == "simulate" and "--bots" not in arguments:
        arguments = [*arguments, "--bots", "greedy"]  # However few the games are, `learned` would train in full.
    return CliRunner().invoke(main, arguments, input="", catch_exceptions=False)
