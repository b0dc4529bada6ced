import difflib
import shutil

import pytest
from click.testing import CliRunner

from tablerules.cli.main import main
from tablerules.lab.editing.project import Project
from tablerules.lab.editing.rename import rename, renameable_at
from tablerules.language.hints.symbols import Symbol
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Declined
from tablerules.source.locate import locate
from tests.lab.editing import market
from tests.source.tables.sheets import xlsx


def rename_item(edition, kind, old, new):
    return rename(Project(edition), Symbol("item", old, kind), new)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(market.write(tmp_path_factory.mktemp("market")))


def renamed(project, file, marked, new):
    return rename(project, renameable_at(project, market.place(project.edition, file, marked)).symbol, new)


def new_lines(renaming):
    """Each line that the rename writes, without its indentation."""
    return {
        line[1:].strip()
        for name, text in renaming.edit.items()
        for line in difflib.ndiff(renaming.edition.text(name).split("\n"), text.split("\n"))
        if line.startswith("+")
    }


def test_a_resource_is_renamed_but_its_namesake_and_the_comments_stay(project):
    assert new_lines(renamed(project, "game.yaml", "me.|gold", "fine_coin")) == {
        "fine_coin: {start: 3}   # gold is also a Metal",
        "when: card.price <= me.fine_coin",
        "cost: card.price * Resource.fine_coin",
        "do: gain top(yard).price * Resource.fine_coin   # a Cart's price",
        "then: gain 1 fine_coin",
        "colours: {fine_coin: yellow, gold: yellow}",
        "card.price <= me.fine_coin: you can't afford it",
        "- replace: gain 1 fine_coin",
        "with: gain 2 fine_coin",
        "given: {me.fine_coin: 2, stall: [Lamp, Rock salt, Crown]}",
        "- expect: {me.fine_coin: 1, me.hand: [Lamp]}",
        "told: {1: [gains 1 fine coin]}",
        "- expect: [me.fine_coin == 3]",
    }


def test_a_field_is_renamed_from_its_column_title_and_only_in_its_own_kind(project):
    assert new_lines(renamed(project, "cards.csv", "|Price", "toll")) == {
        "Name,toll,Metal",
        "fields: {toll: int, metal: Metal}",
        'label: "{name} ({toll})"',
        "worth(card): card.toll + (if card.metal == gold then 1 else 0)",
        "when: card.toll <= me.gold",
        "cost: card.toll * Resource.gold",
        "card.toll <= me.gold: you can't afford it",
        "- set: components.Card.items.Lamp.toll",
        "- set: components.Card.items.*.toll",
    }


@pytest.mark.parametrize(
    ("file", "marked", "new", "lines"),
    [
        (
            "scenarios/buying.yaml",
            "[|buy Lamp",
            "take",
            "take:|- one_of: [take, rest]|stall: {show: stall, sorted_by: metal, picks: take}|- set: actions.take.text"
            "|- refused: [take Crown]|- moves: [take Lamp]|- move: take Rock salt",
        ),
        ("game.yaml", "|old_iron]", "tin", "Metal: [gold, tin]|Rock salt,1,tin|where: {metal: tin}"),
        ("game.yaml", "|load: int", "room", "fields: {price: int, room: int}|- {name: Barrow, price: 1, room: 2}"
         "|- {name: Sledge, price: 2, room: 3, count: 0}"),
        ("game.yaml", "let |held", "n", "- let n = count(me.hand)|- if: n >= hand_size and Lamp in me.hand"),
        ("game.yaml", "worth(|card):", "c", "worth(c): c.price + (if c.metal == gold then 1 else 0)"),
        ("game.yaml", "|goods:", "wares", "wares: sum(worth(card) for card in me.hand)|scores: {1: {wares: 3}}"),
        ("variants/sale.yaml", "phases.|play", "day", "day:|in: phases.day|start: day"),
    ],
)  # fmt: skip
def test_each_sort_of_name_is_followed(project, file, marked, new, lines):
    assert new_lines(renamed(project, file, marked, new)) == set(lines.split("|"))


@pytest.mark.parametrize(
    ("old", "new"), [("Lamp", "St. Elmo's fire, #2: [lit]"), ("Rock salt", "Miller's \u00e9 \U0001f9c2")]
)
def test_a_card_takes_any_name_and_the_scenarios_still_pass(project, tmp_path, old, new):
    edition = market.write(tmp_path, rename_item(project.edition, "Card", old, new).edit)
    assert new in {item.name for item in Project(edition).items().values()}
    assert all(old.encode() not in content for content in edition.files.values())
    for command in (["validate", "--strict"], ["test"]):
        result = CliRunner().invoke(main, [*command, str(tmp_path)])
        assert result.exit_code == 0, result.output


def test_names_that_are_made_from_the_renamed_one_follow(tmp_path):
    game = market.GAME.replace('"{name} ({price})"', '"{name} of {metal}"')
    edition = market.write(tmp_path, {"game.yaml": game, "scenarios/buying.yaml": market.SCENARIOS.replace(
        "    start: play\n", "    start: play\n    draws: [Rock salt of old iron]\n", 1)})  # fmt: skip
    assert "draws: [Rock salt of tin]" in new_lines(renamed(Project(edition), "game.yaml", "|old_iron]", "tin"))


def test_icons_and_hints_for_printing_follow(tmp_path):
    display = market.DISPLAY + "  icons: {Crown: crown, tap: star}\n  print: {Card: {size: mini}}\n"
    game = market.GAME.replace("load: 2}", "load: 2, text: '{tap}: a {Crown}'}")
    project = Project(market.write(tmp_path, {"display.yaml": display, "game.yaml": game}))
    crown = "\n".join(new_lines(renamed(project, "cards.csv", "|Crown", "Tiara")))
    assert "icons: {Tiara: crown, tap: star}" in crown and "'{tap}: a {Tiara}'" in crown
    assert "'{use}: a {Crown}'" in renamed(project, "display.yaml", "|tap:", "use").edit["game.yaml"]
    assert "print: {Ware: {size: mini}}" in new_lines(renamed(project, "game.yaml", "|Card:", "Ware"))


def test_a_field_that_one_rule_reads_on_two_kinds_is_renamed_in_both(tmp_path):
    game = market.GAME.replace("definitions:\n", "definitions:\n  dear(thing): thing.price > 1\n")
    edition = market.write(
        tmp_path, {"game.yaml": game + "    luxury: if dear(Crown) and dear(Barrow) then 1 else 0\n"}
    )
    renaming = renamed(Project(edition), "cards.csv", "|Price", "toll")
    assert "fields: {toll: int, load: int}" in new_lines(renaming)
    assert "the field `price` of Cart" in renaming.notes[0]


def test_the_formulas_of_an_item_with_no_copies_follow(tmp_path):
    edition = market.write(tmp_path, {"game.yaml": market.GAME.replace("load: 3", "load: hand_size")})
    lines = new_lines(renamed(Project(edition), "game.yaml", "|hand_size:", "limit"))
    assert {"- {name: Sledge, price: 2, load: limit, count: 0}", "settings: {limit: 2}"} <= lines


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("|stall:", "yard", "There is already the zone or variable `yard`, at game.yaml:25"),
        ("|stall:", "two words", "can't be used as a name"),
        ("|stall:", "where", "a word of the language"),
        ("|stall:", "hand_size", "would cause an error"),
        ("|hand_size:", "held", "would be taken for something else at game.yaml:4"),
        ("{|name} (", "title", "is built in"),
        ("|count(me", "size", "Put the cursor on a name"),
    ],
)
def test_a_rename_that_would_change_the_rules_is_refused(project, marked, new, reason):
    with pytest.raises(Declined, match=reason):
        renamed(project, "game.yaml", marked, new)


def test_a_rename_that_would_lose_a_column_is_refused(tmp_path):
    fields = "{price: int, metal: Metal, sale_bonus: {type: int, default: 0}}\n    columns: {Worth: skip}"
    cards = "Name,Price,Metal,Sale bonus\nLamp,2,gold,1\nRock salt,1,old_iron,2\nCrown,9,gold,3\n"
    game = market.GAME.replace("{price: int, metal: Metal}", fields)
    project = Project(market.write(tmp_path, {"game.yaml": game, "cards.csv": cards}))
    assert "Name,Price,Metal,extra" in new_lines(renamed(project, "game.yaml", "|sale_bonus", "extra"))
    with pytest.raises(Declined, match=r"A column of cards\.csv would no longer be read"):
        renamed(project, "game.yaml", "|sale_bonus", "worth")


def test_nothing_is_renamed_while_a_file_is_broken(project):
    with pytest.raises(Declined, match=r"Mend the errors first.*scenarios/buying\.yaml"):
        rename_item(project.edition.with_text("scenarios/buying.yaml", "scenarios: [oops"), "Card", "Lamp", "Torch")


def test_a_workbook_is_said_not_to_follow(tmp_path):
    rows = [["name", "price", "metal"], ["Lamp", 2, "gold"], ["Rock salt", 1, "old_iron"], ["Crown", 9, "gold"]]
    files = {"game.yaml": market.GAME.replace("cards.csv", "box.xlsx"), "box.xlsx": xlsx({"Cards": rows})}
    project = Project(market.write(tmp_path, files))
    field, card = renamed(project, "game.yaml", "card.|metal", "ore"), renamed(project, "game.yaml", "|Lamp", "Torch")
    assert "box.xlsx" not in field.edit and "game.yaml" in field.edit
    assert "box.xlsx will not follow" in field.notes[0] and "title of column C of sheet `Cards`" in field.notes[0]
    assert "`Lamp` to `Torch` in cell A2 of sheet `Cards`" in card.notes[0]


def test_a_stored_record_is_said_not_to_follow(tmp_path):
    edition = market.write(tmp_path / "market")
    assert rename_item(edition, "Card", "Lamp", "Torch").notes == []
    played = ["play", str(tmp_path / "market"), "--bots", "random,random", "--record", str(tmp_path / "one.jsonl")]
    assert CliRunner().invoke(main, played).exit_code == 0
    assert "Stored records will not follow: one.jsonl" in rename_item(edition, "Card", "Lamp", "Torch").notes[0]


@pytest.mark.parametrize(
    ("marked", "new", "line"),
    [
        ("  |buy:", "acquire", "- {take: acquire Wharf, when: islands_left <= 4}"),
        ("  |islands_left:", "isles", "- {take: buy Wharf, when: isles <= 4}"),
        ("name: |Wharf", "Quay", "prefer: [buy Island, buy Quay, buy Shilling]"),
    ],
)
def test_a_rename_reaches_into_strategies(tmp_path, marked, new, line):
    shutil.copytree(locate("harbour-guilds").parent, tmp_path / "game")
    assert line in new_lines(renamed(Project(Draft(tmp_path / "game" / "game.yaml").saved), "game.yaml", marked, new))
