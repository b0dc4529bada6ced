"""The call that front ends make, at its edges."""

import json
import threading

import pytest

from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.compare import study_sides
from tablerules.lab.studies.venue import Venue
from tablerules.reports.html_page import html_page
from tablerules.reports.json_data import comparison_data
from tablerules.reports.study_report import study_report
from tests.support import load_text
from tests.toy_games import RACE

BOTS = ("random", "random")


def compare(rules, games=10, bots=BOTS, **venue):
    return study_sides([("base", rules), ("same", rules)], RunPlan(bots, 1, games), Venue(**venue))


def test_progress_is_heard_and_a_stop_keeps_the_games_done(tmp_path):
    rules, stop, heard = load_text(tmp_path, RACE), threading.Event(), []
    result = compare(rules, 10**6, stop=stop, progress=lambda _, *n: (heard.append(n), stop.set()))
    assert heard == [(2, 2 * 10**6)] and result.partial and comparison_data(result)["games"] == 1


@pytest.mark.parametrize("stopped", [True, False])
def test_a_run_with_no_finished_game_still_has_a_report(tmp_path, stopped):
    rules, stop = load_text(tmp_path, RACE + "setup: require round == 1\n"), threading.Event()
    if stopped:
        stop.set()
    result = compare(rules, 20, stop=stop)
    data = json.loads(json.dumps(comparison_data(result), allow_nan=False))
    assert (data["sides"]["base"]["errors"], data["measures"]["rounds"]["verdict"]) == (
        0 if stopped else 20,
        "withheld",
    )
    assert "No verdict" in html_page(study_report(result))


def test_a_number_of_players_that_a_side_lacks_is_refused(tmp_path):
    rules = load_text(tmp_path, RACE)
    with pytest.raises(ValueError, match="2 to 3 players"):
        compare(rules, bots=BOTS * 2)
