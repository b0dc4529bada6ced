"""The form of a message."""

from tablerules.source.diagnostics import Diagnostic
from tablerules.source.render import render
from tablerules.source.tree import Position
from tests.source.folders import write


def shown(folder, line, word):
    path = write(folder, {"a.yaml": f"scoring:\n{line}\n"}) / "a.yaml"
    position = Position(str(path), 2, line.index(word) + 1, len(word))
    return render(Diagnostic(position, "error", "unknown-field", "no such field", "did you mean `year`?")).split("\n")


def test_a_message_shows_the_line_carets_and_the_fix(tmp_path):
    assert shown(tmp_path, "  latest: card.yaer", "yaer") == [
        f"{tmp_path / 'a.yaml'}:2:16: error[unknown-field]: no such field",
        "    2 |   latest: card.yaer",
        "      |                ^^^^",
        "      help: did you mean `year`?",
    ]


def test_carets_allow_for_wide_characters(tmp_path):
    assert shown(tmp_path, "漢字: yaer", "yaer")[2] == "      |       ^^^^"


def test_a_long_line_is_cut_around_the_fault(tmp_path):
    _, line, carets, _ = shown(tmp_path, "a: " + "x + " * 500 + "yaer" + " + x" * 500, "yaer")
    assert len(line) < 200
    assert line.index("yaer") == carets.index("^^^^")


def test_a_file_that_is_gone_gives_the_message_alone(tmp_path):
    gone = Diagnostic(Position(str(tmp_path / "gone.yaml"), 3), "warning", "code", "message", "fix")
    assert render(gone).split("\n")[1:] == ["      help: fix"]
