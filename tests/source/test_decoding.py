"""Files that are not UTF-8 throughout."""

import pytest

from tablerules.source.decoding import decode, encode
from tests.cli.running import run
from tests.source.folders import write
from tests.source.tables.sheets import cards, messages, rules


@pytest.mark.parametrize(
    ("name", "encoding", "sample"), [("Crème", "cp1252", "Crème"), ("Волк", "cp1251", "Âîëê"), ("Łoś", "cp1250", "£oœ")]
)
def test_a_code_page_gets_a_warning_with_a_word_to_judge_by(tmp_path, name, encoding, sample):
    items, (found,) = cards(tmp_path, {"cards.csv": f"name;power\nAnt;4\n{name};1\n".encode(encoding)})
    assert (found.severity, found.position.line, items[1]["name"]) == ("warning", 3, sample)
    assert f"`{sample}`" in found.message


def test_rules_in_a_code_page_get_the_warning_too(tmp_path):
    (found,) = messages(tmp_path, {"game.yaml": rules("[{name: Crème, power: 1}]").encode("cp1252")})
    assert (found.code, found.severity) == ("legacy-encoding", "warning") and "`Crème`" in found.message


@pytest.mark.parametrize("start", ["\ufeffname,power\nElk,1\n", "name,power\nCrème,1\n", "name,power\n★ 龍,1\n"])
def test_a_file_that_is_only_partly_utf_8_is_refused_at_the_other_byte(tmp_path, start):
    (found,) = messages(tmp_path, {"cards.csv": start.encode() + "Señor,5\n".encode("cp1252")})
    assert (found.severity, found.code, found.position.line, found.position.column) == ("error", "bad-encoding", 3, 3)


@pytest.mark.parametrize(("name", "encoding"), [("Волк", "cp1251"), ("Сова", "cp866"), ("Crème", "cp1252")])
def test_an_edit_leaves_a_guessed_code_page_as_it_is(name, encoding):
    original = f"name,power\r\n{name},1\r\nElk,2\r\n".encode(encoding)
    edited = decode(original).text.replace("2", "7")
    assert encode(edited, original) == original.replace(b"2", b"7")
    with pytest.raises(UnicodeError):
        encode(edited + "★", original)


@pytest.mark.parametrize("command", ["validate", "show", "simulate --games 2 --bots random --jobs 1 --engine python"])
def test_commands_say_that_a_code_page_was_guessed(tmp_path, command):
    write(tmp_path, {"game.yaml": rules(), "cards.csv": "name,power\nŁoś,1\n".encode("cp1250")})
    assert "Windows-1252" in run(*command.split(), tmp_path).output
