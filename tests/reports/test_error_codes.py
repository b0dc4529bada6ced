"""Runs the examples of `tablerules explain`. They are also the tests of the error messages and their positions."""

import ast
import re
from pathlib import Path

import pytest

import tablerules
from tablerules.engine import faults
from tablerules.reports.error_codes import explanations
from tests.cli.running import run, write_ruleset

PACKAGE = Path(tablerules.__file__).parent
EXAMPLES = [
    pytest.param(entry, example, id=f"{entry.code}-{number}")
    for entry in explanations().values()
    for number, example in enumerate(entry.examples, 1)
]
ANNOTATION = re.compile(r"^::\w+ file=(.*),line=(\d+),col=(\d+),endColumn=\d+,title=([\w-]+)::(.*)$", re.M)
MESSAGE = re.compile(r"^(.*):(\d+):(\d+): \w+\[([\w-]+)\]: (.*)$", re.M)
REPORTING = re.compile(r"(.*\.)?(Diagnostic|Mistake|Refused|_?(error|warning|fail|fault|mistake|refuse|failures\.add))")


def reported(entry, files, folder, monkeypatch, saved_as=""):
    """(code, file, line, column, words) for each message. An example need not use all that it declares."""
    monkeypatch.chdir(write_ruleset(folder, files))
    for path in folder.glob("*.*") if saved_as else ():
        path.write_text(path.read_text("utf-8"), saved_as)
    if entry.run:
        return printed(entry)
    command, *options = entry.command.split()
    result = run(command, ".", *options, "--format", "github")
    found = [
        (code, file, int(line), int(col), words) for file, line, col, code, words in ANNOTATION.findall(result.stdout)
    ]
    assert found or result.exit_code == 0, result.output
    return [one for one in found if one[0] == entry.code or one[0] not in ("unused-name", "not-reached")]


def printed(entry):
    """The same, for a command that has only text to give. Wrong usage has no code or position."""
    result = run(*entry.run.split())
    if result.exit_code == 2:
        return [(entry.code, "", 0, 0, result.stderr)]
    found = [
        (code, file, int(line), int(col), words) for file, line, col, code, words in MESSAGE.findall(result.output)
    ]
    assert found or result.exit_code == 0, result.output
    return found


def place_of(text, files):
    name, content = next((name, content) for name, content in files.items() if text in content)
    before = content[: content.index(text)]
    return name, before.count("\n") + 1, len(before) - before.rfind("\n")


def joined(shared, own):
    """A file that is in both goes on from its shared part."""
    return {name: shared.get(name, "") + own.get(name, "") for name in {**own, **shared}}


@pytest.mark.parametrize(("entry", "example"), EXAMPLES)
def test_the_wrong_example_gives_one_message_at_the_mistake(entry, example, tmp_path, monkeypatch):
    files = joined(example.shared, {name: text * example.times for name, text in example.wrong.items()})
    found = reported(entry, files, tmp_path, monkeypatch, example.saved_as)
    if not example.at:  # No one place is to blame.
        assert [example.says in one[4] for one in found if one[0] == entry.code] == [True]
        return
    name, line, column = place_of(
        example.at.replace(r"\t", "\t"), {**example.wrong, **{f"/{n}": t for n, t in example.shared.items()}}
    )
    line += example.shared.get(name, "").count("\n")
    assert [one[:4] for one in found] == [(entry.code, name.lstrip("/"), line, column)], found
    assert example.says in found[0][4]


@pytest.mark.parametrize(("entry", "example"), EXAMPLES)
def test_the_right_example_gives_none(entry, example, tmp_path, monkeypatch):
    assert reported(entry, joined(example.shared, example.right), tmp_path, monkeypatch) == []


def codes_in_the_source():
    """Each one-word or hyphenated literal that is passed to something that makes a diagnostic, before the message."""
    codes = set()
    for path in PACKAGE.rglob("*.py"):
        if "kernel" in path.relative_to(PACKAGE).parts:
            continue  # It reports by number; `faults` gives each number its code.
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and REPORTING.fullmatch(ast.unparse(call.func)):
                literals = [part.value for part in call.args[:-1] if isinstance(part, ast.Constant)]
                codes.update(word for word in literals if re.fullmatch(r"[a-z]+(-[a-z]+)*", str(word)))
    codes.update(code for code, _, _ in faults._FAULTS.values())
    return codes - {"error", "warning"}


def test_every_code_is_explained_and_every_explanation_has_a_code():
    assert codes_in_the_source() == set(explanations())


def test_every_explanation_has_a_wrong_and_a_right_example():
    for entry in explanations().values():
        assert entry.summary.endswith("."), entry.code
        assert entry.examples, entry.code
        assert all(example.wrong and example.right and (example.at or example.says) for example in entry.examples), (
            entry.code
        )


def test_the_manual_lists_every_code():
    manual = (Path(__file__).parents[2] / "docs" / "errors.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| (.*) \|$", manual.replace(r"\|", "|"), re.M)
    assert dict(rows) == {entry.code: entry.summary for entry in explanations().values()}


@pytest.mark.parametrize("typed", ["unknown-key", "error[unknown-key]:", "UNKNOWN_KEY"])
def test_explain_shows_both_examples(typed):
    output = run("explain", typed).stdout
    assert "Wrong:\n    round_cpa: 50\n\nRight:\n    round_cap: 50\n" in output


def test_explain_suggests_a_code():
    result = run("explain", "unknown-kye")
    assert result.exit_code == 2
    assert "did you mean `unknown-key`?" in result.stderr


def test_explain_alone_lists_the_codes():
    assert [line.split()[0] for line in run("explain").stdout.splitlines()] == sorted(explanations())
