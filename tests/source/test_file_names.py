import unicodedata

import pytest

from tests.cli.running import run, write_ruleset

FILES = {
    "game.yaml": "include: règles/dés.yaml\nsettings: {goût: {default: salé, choices: [salé, sucré]}}\n",
    "règles/dés.yaml": "components: {Die: {items: côtés.csv}}",
    "règles/côtés.csv": "name\nOne\n",
    "variants/été.yaml": "format: 1\nround_cap: 7",
    "variants/ailleurs/x.yaml": "format: 1\nextends: été",
    "scenarios/dés.yaml": "format: 1\nscenarios: [{name: A die, variants: [été], script: [expect: {count(Die): 1}]}]",
}


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_finds_its_file_in_either_unicode_form(tmp_path, monkeypatch, stored, typed):
    def command(line):
        result = run(*unicodedata.normalize(typed, line).split())
        assert result.exit_code == 0, result.output
        return result.stdout

    monkeypatch.chdir(tmp_path)
    files = {unicodedata.normalize(stored, name): text for name, text in FILES.items()}
    folder = write_ruleset(tmp_path / unicodedata.normalize(stored, "café"), files)
    assert "1 scenario passed" in command("test café -k dés --set goût=sucré")
    assert "round_cap: 7" in command("show café --variant été")
    assert "round_cap: 7" in command("show café --variant café/variants/ailleurs/x.yaml")

    command("play café --variant été --bots random --record game.jsonl")
    (variant,) = (folder / "variants").glob("*.yaml")
    variant.rename(variant.with_name(unicodedata.normalize(typed, variant.name)))
    folder.rename(unicodedata.normalize(typed, "café"))
    command("replay game.jsonl")


def test_the_side_files_of_other_systems_are_skipped(tmp_path):
    junk = dict.fromkeys(("._game.yaml", "variants/._a.yaml", "scenarios/._a.yaml", "scenarios/.old/a.yaml"), "\0\5\26")
    write_ruleset(tmp_path / "game", junk | {"../.Trashes/game.yaml": "\0", "../__MACOSX/game/._game.yaml": "\0"})
    assert run("validate", tmp_path).stdout == "game: ok (0 variants, 0 scenarios)\n"
    assert "._" not in run("list", tmp_path).output + run("show", tmp_path / "game").output
