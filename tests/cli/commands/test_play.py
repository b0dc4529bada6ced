import builtins
import io
import re

import platformdirs
import pytest
from rich.console import Console

import tablerules
from tablerules.cli.terminal.match import Terminal
from tablerules.cli.terminal.menu import numbered
from tablerules.engine.records.files import RecordFile
from tablerules.play.match import Match
from tests.toy_games import CARDS, FAULT_LINE, FAULTY_RACE, RACE, run, write_game

BOARDS = """\
format: 1
name: Boards
players: {min: 2, max: 2}
components:
  Cell:
    board: {shape: grid, rows: 2, columns: 3}
  Field:
    board: {shape: hex}
    items:
      - {name: West, q: 0, r: 0}
      - {name: East, q: 1, r: 0}
      - {name: South, q: 0, r: 1}
table:
  mark: {type: optional Player, per: Cell}
  sheep: {type: int, per: Field}
  unused: {type: int}
setup:
  - set mark[at(Cell, 2, 3)] = seat(2)
  - set sheep['South'] = 77
phases:
  idle:
    turns: players
    do:
      - may: Go on?
        do: []
scoring:
  categories:
    flock: sum(sheep[field] for field in Field) + unused
"""


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
def play(tmp_path):
    def play(text, typed, *more):
        game = write_game(tmp_path / "rules", text)
        return run("play", game, "--bots", "human", "--seed", 3, "--record", "game.jsonl", *more, typed=typed)

    return play


def moves(path):
    return [move.key for move in RecordFile.read(path).record.moves]


def test_a_whole_game_by_number_key_and_words(play, tmp_path):
    result = play(RACE, "2\nstep\nsit\nTAKE A  STEP\n")
    assert moves(tmp_path / "game.jsonl") == ["leap", "step", "rest", "step"]
    for output in (result.stdout, run("replay", "game.jsonl").stdout):
        assert re.search(r"Distance +3 +2", output) and "Seat 1 wins" in output


def test_bad_input_asks_again_and_the_end_of_input_leaves_cleanly(play, tmp_path):
    result = play(RACE, "\n0\n4\n-1\n²\nstepp\ntake\n[/oops]\n\x1b[2J\nundo\nsave \0\nhelp\nlog\nlook\ncard\n1\n")
    assert (result.exit_code, moves(tmp_path / "game.jsonl")) == (0, ["step"])
    assert "Which one? 1) Take a step; 2) Take a leap" in result.stdout
    assert "\x1b" not in result.stdout and "play --resume game.jsonl" in result.stdout


def test_a_number_on_offer_is_picked_by_typing_it():
    options = [tablerules.Option(key, key) for key in ("0", "1", "3", "done")]
    menus = [{number: option.key for number, option in numbered(options, avoid).items()} for avoid in ((), {"2"})]
    assert menus == [{"1": "1", "2": "0", "3": "3", "4": "done"}, {"1": "1", "3": "3", "4": "0", "5": "done"}]


@pytest.mark.parametrize("question", ["why", "why leap", "leap"])
def test_why_names_the_cost_that_refuses_an_option(play, question):
    assert re.search(r"Take a leap.*\n.*coin.*game\.yaml:16", play(RACE, f"leap\nrest\n{question}\n").stdout)


def test_a_card_can_be_read_and_its_text_stays_text(play):
    output = play(CARDS, "card aard\n").stdout
    assert "Digs [bold]deep[/bold]" in output and re.search(r"Rank +1", output)
    assert "Stand-in data" in output


def test_boards_are_drawn_as_boards_and_a_count_of_0_stays(play):
    output = play(BOARDS, "").stdout
    assert re.search(r"r2\W+\.\W+\.\W+Seat 2", output)
    north, south = (next(line for line in output.splitlines() if name in line) for name in ("West", "South"))
    assert north.index("West") < south.index("South") < north.index("East")
    assert "77" in output and re.search(r"Unused +0", output)


def test_undo_save_and_resume(play, tmp_path):
    play(RACE, "leap\nundo\nstep\nsave other.jsonl\nrest\nquit\n")
    assert moves(tmp_path / "game.jsonl") == ["step"]
    assert "Seat 2 wins" in run("play", "--resume", "other.jsonl", typed="rest\nleap\n").stdout
    assert moves(tmp_path / "other.jsonl") == ["step", "rest", "rest", "leap"]


def test_a_record_is_never_replaced_unasked(play, tmp_path):
    for name in ("game.jsonl", "other.jsonl"):
        (tmp_path / name).write_text("precious")
    assert play(RACE, "y\n1\n").exit_code == 2
    assert (tmp_path / "game.jsonl").read_text() == "precious"
    play(RACE, "save other.jsonl\n\nstep\n", "--overwrite")
    assert ((tmp_path / "other.jsonl").read_text(), moves(tmp_path / "game.jsonl")) == ("precious", ["step"])


def test_ctrl_c_loses_no_move_even_without_record(tmp_path, monkeypatch):
    answers = ["leap"]

    def answer(_prompt):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr(builtins, "input", answer)
    result = run("play", write_game(tmp_path, RACE))
    (saved,) = (tmp_path / "data" / "records").iterdir()
    assert (result.exit_code, moves(saved)[0], len(moves(saved))) == (130, "leap", 2)
    assert saved.name in result.stdout
    run("play", tmp_path)  # A game with no move leaves no file.
    assert list(saved.parent.iterdir()) == [saved]


def test_a_fault_shows_its_line_and_play_goes_on(play, tmp_path):
    assert f"game.yaml:{FAULT_LINE}:" in play(FAULTY_RACE, "leap\nstep\n").stdout
    assert moves(tmp_path / "game.jsonl") == ["step"]


def test_no_screen_of_a_hot_seat_game_shows_both_hands(tmp_path, monkeypatch):
    match = Match.begin(tablerules.load(write_game(tmp_path, CARDS)), ["human", "human"], 3)
    screen = io.StringIO()
    terminal = Terminal(match, Console(file=screen, force_terminal=True, legacy_windows=False))
    terminal.interactive = True
    answers = iter(["draw", "undo", "draw", "log", "draw", "draw", "draw"])
    monkeypatch.setattr(builtins, "input", lambda prompt: "" if "Press Enter" in prompt else next(answers))
    terminal.run()
    hands = [match.game.view(seat)["seats"][str(seat)]["hand"]["cards"] for seat in (1, 2)]
    shown = [[any(card in page for card in hand) for hand in hands] for page in screen.getvalue().split("\x1b[3J")]
    assert shown == [[True, False], [False, True]] * 3 + [[False, False]]


def test_replay_keeps_secrets_unless_asked(play):
    play(CARDS, "draw\n")
    public, own, everything = (run("replay", "game.jsonl", *more).stdout for more in ([], ["--seat", 1], ["--secrets"]))
    names = re.findall(r"\{name: (\w+)", CARDS)
    assert [sum(name in output for name in names) for output in (public, own)] == [0, 3]
    assert sum(name in everything for name in names) >= 5


def test_replay_and_resume_explain_an_edit(play, tmp_path):
    play(RACE, "step\nleap\n")
    before = (tmp_path / "game.jsonl").read_bytes()
    write_game(tmp_path / "rules", RACE.replace("cost: 1", "cost: 2"))
    for result in (run("replay", "game.jsonl"), run("play", "--resume", "game.jsonl")):
        assert result.exit_code == 1 and "game.jsonl:3:" in result.stderr
    assert run("replay", "game.jsonl", "--to", 1).exit_code == 0
    run("play", "--resume", "game.jsonl", "--record", "copy.jsonl", typed="rest\n")
    assert (moves(tmp_path / "copy.jsonl"), (tmp_path / "game.jsonl").read_bytes()) == (["step", "rest"], before)


def test_a_player_who_decides_again_is_shown_only_what_changed(play):
    steps = "      - may: Shear?\n        do: set sheep['West'] = 55\n      - may: Go on?\n"
    _, after_shearing, after_look = play(BOARDS.replace("      - may: Go on?\n", steps), "y\nlook\n").stdout.split(
        "1> "
    )[:3]
    assert "55" in after_shearing and "r2" not in after_shearing
    assert "55" in after_look and "r2" in after_look
