"""Strategies, tournaments, typical games and hints in the workbench."""

from playwright.sync_api import expect

from tests.cli.commands.test_tournament import HANDS
from tests.lab.learning.test_coach import COUNTDOWN

SIGNS = f"format: 1\nname: Marked Signs\n{HANDS}analysis: {{training_games: 600}}\n"


def test_a_tournament_of_written_strategies_and_one_of_plans_that_are_found(you, desk):
    desk.open({"game.yaml": SIGNS})
    you.tab("Tournament")
    you.field("Games a pair").fill("60")
    for entrants, answer in ((["stone"], None), (["sheet", "shears"], "They beat each other in a circle")):
        you.page.locator(".q-select").filter(has_text="Who takes part").click()
        for name in entrants:
            you.page.get_by_role("option", name=name).click()
        you.page.keyboard.press("Escape")
        you.press("Run tournament")
        expect(you.report("tournament")).to_contain_text(answer) if answer else you.is_told("at least two")
    you.page.get_by_role("checkbox", name="look for plans").click()
    you.press("Run tournament")
    expect(you.report("tournament")).to_contain_text("The learner found 3 different plans")


def test_a_simulation_seats_one_strategy_against_another(you, desk):
    desk.open({"game.yaml": SIGNS})
    you.tab("Simulate")
    you.pick("Bots", "sheet")
    you.pick("Against", "stone")
    you.press("Run simulation")
    expect(you.report("simulate")).to_contain_text("sheet wins 100%")


def test_a_typical_game_of_a_comparison_is_replayed_on_the_table(you, desk):
    longer = "format: 1\nchanges: [{set: table.left.start, to: 20}]\n"
    desk.open({"game.yaml": f"format: 1\nname: Marked Countdown\n{COUNTDOWN}", "variants/longer.yaml": longer})
    you.tab("Compare")
    you.pick("Variants in use", "longer")
    you.pick("Bots", "random")
    you.field("Games a side").fill("200")
    you.press("Run comparison")
    first = you.page.locator(".typical button").first
    number = first.inner_text().split()[-1]
    expect(you.report("compare")).to_contain_text(f"Game {number} is typical")
    first.click()
    expect(you.page.locator(".table-tab .banner").first).to_contain_text(f"Game {number}, with longer")
    expect(you.page.locator(".review")).to_contain_text("Step 0 of")


def test_a_hint_comes_once_the_learner_has_trained_and_its_options_can_be_taken(you, desk):
    desk.open({"game.yaml": f"format: 1\nname: Marked Countdown\n{COUNTDOWN.replace('400', '402')}"})
    you.new_game("Human", "Human")
    you.press("Hint")
    expect(you.page.locator(".training")).to_contain_text("you can play on")
    best = you.page.locator(".advice .option").first
    expect(best).to_contain_text("%1")  # Taking 1 wins.
    best.click()
    expect(you.page.locator(".advice")).to_have_count(0)
    expect(you.page.locator(".decision h2")).to_contain_text("Fox")
