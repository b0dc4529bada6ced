import threading
import time

import pytest

from tablerules.lab.runs import workers
from tablerules.lab.runs.workers import RunPlan, Workers
from tablerules.reports.csv_rows import text_cell
from tests.support import load_text
from tests.toy_games import CARDS

BOTS = ("random", "random")


def test_outcomes_do_not_depend_on_engine_or_jobs(tmp_path):
    rules = load_text(tmp_path, CARDS)
    runs = [
        [outcome for chunk in Workers(rules, engine, jobs).run(RunPlan(BOTS, 7, 60)) for outcome in chunk]
        for engine, jobs in [("python", 1), ("python", 3), ("wasm", 1), ("wasm", 4)]
    ]
    assert [outcome.number for outcome in runs[0]] == list(range(1, 61))
    assert len({outcome.seed for outcome in runs[0]}) == 60
    assert all(run == runs[0] for run in runs)


def test_a_slow_reader_holds_the_threads_back_and_a_stop_ends_them(tmp_path, monkeypatch):
    chunks, play = [], workers.Runner.batch
    monkeypatch.setattr(workers.Runner, "batch", lambda *arguments: chunks.append(1) or play(*arguments))
    before = set(threading.enumerate())
    stop = threading.Event()
    run = Workers(load_text(tmp_path, CARDS), jobs=2).run(RunPlan(BOTS, 1, 10**9), stop)
    next(run)
    threads = set(threading.enumerate()) - before
    time.sleep(0.2)
    assert len(chunks) <= 9  # Four ahead for each thread, and the one taken.
    stop.set()
    list(run)
    for thread in threads:
        thread.join()
    assert len(threads) == 2


def test_a_record_is_made_on_no_machine_that_a_thread_may_be_using(tmp_path):
    crew, plan = Workers(load_text(tmp_path, CARDS), "python", 1), RunPlan(BOTS, 1, 1)
    ((outcome,),) = crew.run(plan)
    crew.runners = [None]
    assert len(crew.record(plan, outcome).moves) == outcome.decisions


def test_a_failure_in_a_thread_reaches_the_caller(tmp_path, monkeypatch):
    monkeypatch.setattr(workers.Runner, "batch", lambda *_: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        list(Workers(load_text(tmp_path, CARDS), "python", 2).run(RunPlan(BOTS, 1, 10)))


@pytest.mark.parametrize(
    ("text", "cell"), [("=1+1", "'=1+1"), ("\t@SUM(A1)", "'@SUM(A1)"), ("-x", "'-x"), ("two\r\nlines", "two lines")]
)
def test_text_in_a_csv_cell_is_no_formula(text, cell):
    assert text_cell(text) == cell
