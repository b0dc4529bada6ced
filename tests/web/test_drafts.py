"""Editing and saving, without a browser."""

import asyncio
import os
from dataclasses import replace

import pytest

import tablerules
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.drafts import choice_of
from tablerules.lab.scenarios.suite import run_suite
from tablerules.lab.scenarios.validation import validate_ruleset
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Declined, Folder
from tablerules.source.editing.grid import GridRow
from tablerules.source.editing.history import History
from tablerules.source.editing.item_tables import component_tables
from tablerules.source.editing.settings import set_setting
from tablerules.source.shipped import shipped
from tablerules.web.dealer import Dealer
from tablerules.web.workbench import Workbench
from tests.web import marked_cards


@pytest.fixture
def home(tmp_path):
    marked_cards.write(tmp_path / "home")
    return tmp_path / "home"


def workbench_for(game, folder):
    return Workbench(Folder(folder), Draft(game))


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def retype(workbench, name, old, new):
    assert old in workbench.draft.text(name)
    workbench.draft.apply({name: workbench.draft.text(name).replace(old, new)})


@pytest.mark.parametrize(
    ("file", "old", "new", "written"),
    [
        ("game.yaml", "default: 3", "default: 2", "settings:\n  hand_size: 2\n"),
        ("cards.csv", "Dugong,4", "Dugong,9", "set: components.Card.items.Dugong.rank"),
        ("cards.csv", "Dugong", "St. Dugong's", "replace: components.Card.items.Dugong"),
        ("cards.csv", "Hyrax", "Ibex,9,\nHyrax", "before: components.Card.items.Hyrax"),
        ("game.yaml", "move card to me.played", "move card under me.played", "replace: move card to me.played"),
        ("game.yaml", "setup:\n  - shuffle deck\n", "", "remove: setup"),
        ("game.yaml", "  play:\n", "  again:\n    do: shuffle deck\n  play:\n", "before: phases.play"),
        ("game.yaml", "scoring:", "round_cap: 9\ninvariants: {some: count(deck) > 0}\nscoring:", "round_cap"),
        ("game.yaml", "{default: false}", '{default: false, text: ""}', 'text: ""'),
        ("game.yaml", "from: me.hand", "from: reversed(me.hand)", "reversed(me.hand)"),
    ],
)
def test_a_variant_makes_the_same_rules_as_the_edit(home, file, old, new, written):
    before, workbench = files_in(home), workbench_for(home / "game.yaml", home)
    retype(workbench, file, old, new)
    edited = choice_of(workbench.draft.edited).load()
    asyncio.run(workbench.save_variant("../House rule"))
    after = files_in(home)
    assert written in after.pop("variants/house-rule.yaml").decode()
    assert after == before and not workbench.draft.edits
    assert tablerules.load(home, ["house-rule"]).digest == edited.digest


def test_a_variant_builds_on_those_in_use_and_replaces_no_file(home):
    workbench = workbench_for(home / "game.yaml", home)

    async def story():
        await workbench.edit(lambda edition: set_setting(edition, "hand_size", "2"))
        await workbench.save_variant("first")
        await workbench.edit(lambda edition: set_setting(edition, "risky", "true"))
        with pytest.raises(Declined, match="exists already"):
            await workbench.save_variant("First")
        await workbench.save_variant("second")

    asyncio.run(story())
    assert tablerules.load(home, ["second"]).settings == {"hand_size": 2, "risky": True}


def test_scenarios_and_variants_not_in_use_are_checked_as_they_are_edited(home):
    texts = {
        "variants/big.yaml": "format: 1\nsettings:\n  hand_size: 4\n",
        "scenarios/deal.yaml": "format: 1\nscenarios:\n  - name: Deal\n    script:\n      - expect: {hand_size: 3}\n",
    }
    workbench = workbench_for(home / "game.yaml", home)
    workbench.draft.apply(texts)
    for name in texts:
        retype(workbench, name, "hand_size", "hand_sise")
    checked = asyncio.run(workbench.check())
    errors = {(found.position.file, found.position.line) for found in checked.diagnostics if found.severity == "error"}
    assert checked.rules is not None and errors == {("variants/big.yaml", 3), ("scenarios/deal.yaml", 5)}


def test_unsaved_edits_get_the_messages_that_they_get_once_saved(home):
    workbench = workbench_for(home / "game.yaml", home)
    workbench.draft.apply({"variants/big.yaml": "format: 1\nsettings:\n  hand_size: 4\n"})
    retype(workbench, "variants/big.yaml", "hand_size", "hand_sise")
    retype(workbench, "game.yaml", "setup:", "definitions: {spare: 1}\nsetup:")
    before = files_in(home.parent)
    checked = asyncio.run(workbench.check())
    assert files_in(home.parent) == before
    assert {"unused-name", "missing-target"} <= {found.code for found in checked.diagnostics}
    workbench.draft.save(workbench.folder)
    saved = validate_ruleset(RulesChoice(workbench.draft.game)).diagnostics
    assert set(checked.diagnostics) == set(map(checked.edition.shortened, saved))


def test_a_save_is_whole_or_nothing(home, monkeypatch):
    workbench = workbench_for(home / "game.yaml", home)
    retype(workbench, "game.yaml", "default: 3", "default: 2")
    retype(workbench, "cards.csv", "Dugong", "Dodo")
    before = files_in(home)

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full_disk)
        workbench.draft.save(workbench.folder)
    assert files_in(home) == before

    (home / "cards.csv").write_bytes(before["cards.csv"] + b"Ibex,9,\n")
    before = files_in(home)
    workbench.draft.refresh()
    with pytest.raises(Declined, match=r"cards\.csv has changed on disk"):
        workbench.draft.save(workbench.folder)
    assert files_in(home) == before and len(workbench.draft.edits) == 2


def test_a_ruleset_outside_the_folder_or_shipped_is_copied(home, tmp_path):
    folder = tmp_path / "folder"
    (folder / "home").mkdir(parents=True)
    before, workbench = files_in(home), workbench_for(home / "game.yaml", folder)
    retype(workbench, "cards.csv", "Dugong", "Dodo")
    workbench.draft.save(workbench.folder)
    assert files_in(home) == before and list((folder / "home").iterdir()) == []
    assert files_in(folder / "home-2") == before | {"cards.csv": before["cards.csv"].replace(b"Dugong", b"Dodo")}
    assert not Folder(shipped("rulesets").parent).holds(shipped("rulesets") / "hearts" / "game.yaml")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_no_link_leads_out_of_the_folder(home, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "private.yaml").write_text("private", encoding="utf-8")
    for name in ("variants", "records", "scenarios"):
        (home / name).symlink_to(outside)
    (home / "linked.yaml").symlink_to(outside / "private.yaml")
    workbench = workbench_for(home / "game.yaml", home)
    dealer = Dealer(workbench)
    assert workbench.draft.names == ["game.yaml", "cards.csv"]

    async def story():
        await dealer.start(["human", "human"])
        with pytest.raises(Declined, match="outside"):
            dealer.save("game")
        with pytest.raises(Declined, match="outside"):
            await workbench.save_scenario("start")
        await workbench.edit(lambda edition: set_setting(edition, "hand_size", "2"))
        with pytest.raises(Declined, match="outside"):
            await workbench.save_variant("short")

    asyncio.run(story())
    assert list(files_in(outside)) == ["private.yaml"]


@pytest.mark.parametrize("name", ["lost-in-time", "time-collectors"])
def test_a_position_is_saved_as_a_scenario_that_passes(tmp_path, name):
    (tmp_path / "folder").mkdir()
    workbench = workbench_for(shipped("rulesets") / name / "game.yaml", tmp_path / "folder")

    async def story():
        await Dealer(workbench).start(["human"] * 3, "4")
        for _ in range(40):
            workbench.screen.make(workbench.screen.match.game.options()[-1].key)
        await workbench.save_scenario("Forty moves in")

    asyncio.run(story())
    suite = run_suite(RulesChoice(tmp_path / "folder" / name / "game.yaml"), ["Forty moves in"])
    assert [verdict.status for verdict in suite.verdicts] == ["passed"]
    assert workbench.withholds("scenarios/forty-moves-in.yaml")


def test_variants_that_are_not_in_use_are_validated_after_the_rules(home):
    (home / "variants").mkdir()
    (home / "variants/long.yaml").write_text("format: 1\nsettings: {hand_size: 4}\n", encoding="utf-8")
    workbench = workbench_for(home / "game.yaml", home)

    async def story():
        await workbench.validate()
        assert workbench.is_validated and not workbench.diagnostics
        retype(workbench, "game.yaml", "hand_size", "cards_dealt")
        assert (await workbench.check()).rules is not None and not workbench.is_validated
        await workbench.validate()

    asyncio.run(story())
    assert [found.position.file for found in workbench.diagnostics] == ["variants/long.yaml"]


TUNED = "format: 1\ntext: Tuned\nextends: [big]\nsettings: {risky: true}\n"


@pytest.mark.parametrize("since", ["nothing", "saved", "edited", "discarded"])
@pytest.mark.parametrize("variant_is_saved", [True, False])
def test_a_tuned_variant_gives_the_rules_that_were_tuned_whatever_has_happened_since(home, since, variant_is_saved):
    workbench = workbench_for(home / "game.yaml", home)
    draft = workbench.draft
    draft.apply({"variants/big.yaml": "format: 1\nsettings: {hand_size: 4}\n"})
    draft.variants = ("variants/big.yaml",)
    if variant_is_saved:
        draft.save(workbench.folder)
    retype(workbench, "cards.csv", "Hyrax", "Ibex,9,\nHyrax")
    studied = draft.edited
    tuned = replace(studied.with_text("variants/tuned.yaml", TUNED), variants=("variants/tuned.yaml",))
    wanted = choice_of(tuned).load().digest
    if since == "saved":
        draft.save(workbench.folder)
    elif since == "edited":
        retype(workbench, "cards.csv", "Dugong", "Dodo")
    elif since == "discarded":
        draft.discard(list(draft.edits))
    asyncio.run(workbench.keep_variant("Tuned", TUNED, studied))
    assert tablerules.load(home, ["tuned"]).digest == wanted
    if since == "edited":
        assert "Dodo" in draft.text("cards.csv") and draft.variants == ("variants/big.yaml",)
    else:
        assert choice_of(draft.edited).load().digest == wanted


NAMING = {
    "variants/strong.yaml": "format: 1\nchanges:\n  - {set: components.Card.items.Aardwolf.rank, to: 9}\n",
    "scenarios/weak.yaml": "format: 1\nscenarios:\n  - name: Weak\n    script:\n      - expect: {Aardwolf.rank: 1}\n",
}


def first_card(edition):
    return GridRow(edition, "Card", 0, component_tables(edition, edition.readable())["Card"].rows[0])


@pytest.mark.parametrize("in_use", [(), ("variants/strong.yaml",)])
def test_a_new_name_follows_into_other_files_unless_it_is_saved_as_a_variant(home, in_use):
    workbench = workbench_for(home / "game.yaml", home)
    draft = workbench.draft
    draft.apply(NAMING)
    draft.save(workbench.folder)
    draft.variants = in_use

    async def story():
        told = await workbench.set_cell(first_card, "name", "Zebra", History())
        assert all(
            name in told and draft.text(name) == text.replace("Aardwolf", "Zebra") for name, text in NAMING.items()
        )
        await workbench.save_variant("striped")
        await workbench.validate()

    asyncio.run(story())
    assert not draft.edits and not workbench.diagnostics
    assert first_card(draft.edited).cells["name"] == "Zebra"


def test_a_name_can_be_retyped_to_mend_the_files_that_use_it(home):
    workbench = workbench_for(home / "game.yaml", home)
    workbench.draft.apply(NAMING)
    retype(workbench, "cards.csv", "Aardwolf", "Aard")
    asyncio.run(workbench.set_cell(first_card, "name", "Aardwolf", History()))
    assert "cards.csv" not in workbench.draft.edits
