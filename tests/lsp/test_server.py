"""Drives the language server over standard input and output. All the tests share one server."""

import json

import pytest
from click.testing import CliRunner

from tablerules.cli.main import main
from tests.lab.editing import market
from tests.lsp.editor import Editor, Refusal

# An emoji is two code units of UTF-16. The accent is a character of its own here, and a zero-width space follows it.
ODD = "\U0001f9c2 cafe\u0301\u200b"


@pytest.fixture(scope="module")
def session():
    editor = Editor()
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(session):
    session.notifications.clear()
    yield session
    assert not [one for one in session.notifications if "Traceback" in one["params"].get("message", "")]


@pytest.fixture
def folder(tmp_path):
    market.write(tmp_path / "my market \u00e9")
    return tmp_path / "my market \u00e9"


@pytest.fixture
def game(folder):
    return folder / "game.yaml"


def marked(editor, path):
    return [(one["code"], editor.covered(path, one["range"])) for one in editor.diagnostics(path)]


def completions(editor, path, place):
    return {item["label"] for item in editor.ask("completion", path, place)}


def test_typos_in_unsaved_rules_are_marked_and_then_cleared(editor, game):
    typos = {
        "to me.hand": "to me.hnad",
        "count(": "cuont(",
        "price: 1,": "prcie: 1,",
        "Cart, seen_by: everyone": "Cart, seen_by: ownr",
    }
    text = market.GAME
    for right, wrong in typos.items():
        text = text.replace(right, wrong)
    editor.type(game, text)
    assert {word for _, word in marked(editor, game)} == {"hnad", "cuont", "prcie", "ownr"}
    editor.type(game, market.GAME)
    assert marked(editor, game) == []


@pytest.mark.parametrize(
    ("name", "right", "wrong", "expected"),
    [
        ("cards.csv", "Crown,9,gold", f"{ODD},9,glod", ("unknown-name", "glod")),
        ("variants/sale.yaml", "Buy {card}", f"{ODD} {{crad}}", ("unknown-name", "crad")),
        ("scenarios/buying.yaml", "[me.gold == 3]", "[me.glod == 3]", ("unknown-field", "glod")),
    ],
)
def test_tables_variants_and_scenarios_are_checked_with_right_columns(editor, folder, name, right, wrong, expected):
    editor.type(folder / name, market.FILES[name].replace(right, wrong).replace("\n", "\r\n"))
    assert marked(editor, folder / name) == [expected]


def test_the_rest_of_the_folder_follows_with_what_validate_says(editor, folder, game):
    text = market.GAME.replace("buy", "purchase")
    editor.type(game, text)
    assert editor.diagnostics(game) == []
    shown = editor.diagnostics(folder / "variants/sale.yaml")
    game.write_text(text, encoding="utf-8")
    said = json.loads(CliRunner().invoke(main, ["validate", str(folder), "--format", "json"]).stdout)
    assert [(one["code"], one["range"]["start"]["line"] + 1, one["message"]) for one in shown] == [
        (one["code"], one["line"], f"{one['message']}\nhelp: {one['help']}") for one in said
    ]
    assert [one["code"] for one in shown] == ["missing-target"]

    game.write_text(market.GAME, encoding="utf-8")
    editor.close(game)  # The unsaved text is given up, and its errors with it.
    assert editor.diagnostics(folder / "variants/sale.yaml") == []


def test_a_burst_of_edits_is_checked_at_its_end(editor, game):
    for length in range(1, 11):
        editor.type(game, market.GAME.replace("to me.hand", f"to me.{'h' * length}"))
    assert marked(editor, game) == [("unknown-field", "h" * 10)]
    assert len([one for one in editor.notifications if one["params"].get("uri") == game.as_uri()]) < 3


def test_a_quick_fix_mends_the_typo(editor, game):
    right = market.GAME.replace("  rest:\n", f'  rest:\n    text: "{ODD} {{me.hand}}"\n')
    editor.type(game, right.replace("{me.hand}", "{me.hnad}"))
    (found,) = editor.diagnostics(game)
    document, context = {"uri": game.as_uri()}, {"diagnostics": [found]}
    (action,) = editor.request("textDocument/codeAction", textDocument=document, range=found["range"], context=context)
    assert action["title"] == "Write `hand`"
    assert editor.edited(game, action["edit"]) == right


def test_completion_knows_types_and_goes_on_in_a_broken_file(editor, game):
    editor.type(game, market.GAME.replace("when: card.price <= me.gold", "when: card. > 1"))
    assert completions(editor, game, "when: card.|") == {"price", "metal", "name", "text"}
    editor.diagnostics(game)
    editor.type(game, "# new\n# lines\n" + editor.text(game).replace("min: 2, max: 2}", "min: [2"))
    assert marked(editor, game)[0][0].startswith("yaml")
    assert completions(editor, game, "when: card.|") == {"price", "metal", "name", "text"}


@pytest.mark.parametrize(
    "text", ["", "\x00\x01", "- [", "a: *b", "\ud83d", "format: 1\nphases: " + "[" * 3000, "x\u2028y\x0cz"]
)
def test_no_text_stops_the_server(editor, game, text):
    editor.type(game, text)
    document, position = {"uri": game.as_uri()}, {"line": 5, "character": 90}
    for method in ("completion", "hover", "definition"):
        editor.request(f"textDocument/{method}", textDocument=document, position=position)
    assert editor.request("textDocument/documentSymbol", textDocument=document) == []
    assert editor.diagnostics(game)


def test_a_file_outside_any_ruleset_is_left_alone(editor, tmp_path):
    editor.type(tmp_path / "compose.yaml", "services: {}\n")
    assert editor.ask("completion", tmp_path / "compose.yaml", "|services") is None


def test_hover_shows_the_type_and_the_declaration_and_keeps_text_as_text(editor, game):
    editor.type(game, market.GAME.replace("Cards dealt", "'``` <img src=x>'"))
    field = editor.ask("hover", game, "top(yard).pr|ice")["contents"]["value"]
    assert "`price` of Cart" in field and "Type: number" in field and "{price: int, load: int}" in field
    assert "````yaml\nhand_size:" in editor.ask("hover", game, ">= |hand_size")["contents"]["value"]
    assert "`count(list)`" in editor.ask("hover", game, "co|unt(me")["contents"]["value"]


def test_definition_and_references_cross_files(editor, folder):
    scenarios = folder / "scenarios/buying.yaml"
    (place,) = editor.ask("definition", scenarios, "move: buy Rock s|alt")
    assert place["uri"] == (folder / "cards.csv").as_uri()
    assert editor.covered(folder / "cards.csv", place["range"]) == "Rock salt"
    found = editor.ask("references", folder / "game.yaml", "|hand_size:", context={"includeDeclaration": False})
    assert [(one["uri"].rpartition("/")[2], one["range"]["start"]["line"] + 1) for one in found] == [
        ("game.yaml", 44),
        ("sale.yaml", 2),
    ]


def test_the_outline_has_sections_and_what_they_declare(editor, game):
    sections = editor.request("textDocument/documentSymbol", textDocument={"uri": game.as_uri()})
    inside = {section["name"]: [one["name"] for one in section["children"]] for section in sections}
    assert (inside["actions"], inside["components"], inside["players"]) == (["buy", "rest"], ["Card", "Cart"], [])


def test_expressions_are_coloured_and_texts_are_not(editor, game):
    editor.type(game, f'actions:\n  go:\n    text: "{ODD} to {{me}}"\n    do: move top(deck) to p.hand\n')
    data = editor.request("textDocument/semanticTokens/full", textDocument={"uri": game.as_uri()})["data"]
    legend, line, column, sorts = editor.offers["semanticTokensProvider"]["legend"]["tokenTypes"], 0, 0, []
    for down, across, length, type, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, across if down else column + across
        span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
        sorts.append(f"{editor.covered(game, span)}:{legend[type]}")
    words = [sort for sort in sorts if not sort.endswith("operator")]
    assert " ".join(words) == "me:variable move:keyword top:function deck:variable to:keyword p:variable hand:property"


def test_rename_edits_open_and_closed_files(editor, folder, game):
    cards = (
        "\ufeffName,Price,Metal\r\n" + f"{ODD},1,Old Iron\r\nLamp,2,Gold\r\nRock salt,1,old_iron\r\nCrown,9,gold\r\n"
    )
    (folder / "cards.csv").write_bytes(cards.encode())
    editor.type(game, f"# {ODD} old_iron\n{market.GAME}")
    assert editor.ask("prepareRename", game, "old_|iron]")["placeholder"] == "old_iron"
    edit = editor.ask("rename", game, "old_|iron]", newName="tin")
    assert editor.edited(game, edit) == f"# {ODD} old_iron\n{market.GAME.replace('old_iron', 'tin')}"
    assert editor.edited(folder / "cards.csv", edit) == cards[1:].replace("Old Iron", "tin").replace("old_iron", "tin")
    assert editor.edited(folder / "variants/sale.yaml", edit) == market.VARIANT.replace("old_iron", "tin")
    with pytest.raises(Refusal, match="There is already the value `gold` of Metal"):
        editor.ask("rename", game, "old_|iron]", newName="gold")


def test_rename_says_what_will_not_follow(editor, folder, game):
    played = ["play", str(folder), "--bots", "random,random", "--record", str(folder / "one.jsonl")]
    assert CliRunner().invoke(main, played).exit_code == 0
    editor.ask("rename", game, "|buy:", newName="take")
    assert "one.jsonl" in editor.wait_for("window/showMessage")["message"]


def test_rename_leaves_a_file_in_a_code_page_alone(editor, folder, game):
    (folder / "cards.csv").write_bytes((market.CARDS + "\u00c9p\u00e9e,1,gold\n").encode("cp1252"))
    with pytest.raises(Refusal, match="Save it as UTF-8 first"):
        editor.ask("rename", game, "old_|iron]", newName="tin")
