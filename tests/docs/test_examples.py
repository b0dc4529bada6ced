"""The manual's other commands and examples."""

import re
from pathlib import Path

import click
import pytest

import tablerules
from tablerules.cli.main import main
from tablerules.source.locate import shipped_names
from tests.docs.pages import PAGES, ROOT, blocks, commands, run

COMMANDS = {
    " ".join(arguments): arguments
    for page in PAGES
    if page.name != "tutorial.md"
    for _, text in blocks(page, "sh", "console", "")
    for arguments in commands(text)
}
# These need a browser, a cluster, a record, many games or minutes of training.
NEEDS_MORE = ("serve", "--scheduler", "--from", "--expect", "tune", "--discover")
SLOW = ("anachrony", "timelancers")  # .ci/run plays and tests these


@pytest.mark.parametrize("arguments", COMMANDS.values(), ids=COMMANDS)
def test_command(arguments):
    check_command([*arguments, "--bots", "greedy"] if trains_for_long(arguments) else arguments)


def trains_for_long(arguments):
    """slow_examples.py runs these with their learners. Here only the small games have one."""
    is_study = arguments[0] in ("compare", "sweep", "audit") and not {*arguments} & {"--bots", "--trained"}
    return is_study and arguments[1] in ("lost-in-time", "time-collectors")


def check_command(arguments):
    name, *rest = arguments
    command = main.get_command(click.Context(main), name)
    flags = {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)}
    assert {word for word in rest if word.startswith("--")} <= flags
    if rest and rest[0] in shipped_names() and not {*arguments} & {*NEEDS_MORE, *SLOW}:
        result = run(arguments)
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_example_plays_a_game(capsys):
    names = {}
    exec(blocks("docs/python.md", "python")[0][1], names)
    assert names["game"].over and str(names["game"].result.winners) in capsys.readouterr().out


@pytest.mark.parametrize("variant", [None, *(text for _, text in blocks("docs/variants.md", "yaml"))])
def test_the_references_game_plays_with_each_example_variant(variant):
    Path("game.yaml").write_text(blocks("docs/language.md", "yaml")[0][1], "utf-8")
    Path("more-cards.csv").write_text("name,rank\nMiddle,3\n", "utf-8")
    Path("variant.yaml").write_text(variant or "", "utf-8")
    game = tablerules.load(".", ["variant.yaml"] if variant else []).start(2, seed=1)
    while not game.over:
        game.choose(game.options()[0])
    assert game.result.winners


def test_the_example_scenario_passes():
    Path("variant.yaml").write_text(blocks("docs/scenarios.md", "yaml")[0][1], "utf-8")
    result = run(["test", "lost-in-time", "--variant", "variant.yaml", "-k", "variant.yaml"])
    assert result.exit_code == 0 and "1 scenario passed" in result.output, result.output


def test_the_reference_names_every_function_and_step():
    from tablerules.language.check.functions import FUNCTIONS
    from tablerules.language.syntax import STEP_FORMS

    page = (ROOT / "docs/language.md").read_text("utf-8")
    assert [name for name in FUNCTIONS if f"`{name}(" not in page] == []
    assert [name for name in STEP_FORMS if f"`{name}" not in page] == []


def test_the_reference_lists_the_reserved_words():
    from tablerules.language.check.context import RESERVED

    listed = (ROOT / "docs/language.md").read_text("utf-8").partition("These are reserved:")[2].partition(";")[0]
    assert listed.replace("`", " ").replace(",", " ").split() == sorted(RESERVED)
