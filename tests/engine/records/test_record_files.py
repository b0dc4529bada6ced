import json
import shutil
from pathlib import Path

import jsonschema
import pytest

import tablerules
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.record import Move, Note, Record, Reseed, Undo
from tablerules.engine.records.replay import Replay, rules_of
from tablerules.source.shipped import shipped
from tests.toy_games import LONG_LEAP, RACE, write_game


def record_race(game_yaml, path, moves=("leap", "step", "rest"), **changes):
    rules = tablerules.load(game_yaml, **changes)
    game = rules.start(2, 9)
    record = Record.begin(rules, ["human", "random"], 9, game)
    for move in moves:
        game.choose(move)
    record.catch_up(game)
    return RecordFile.create(path, record)


@pytest.fixture
def file(tmp_path):
    return record_race(write_game(tmp_path / "race", RACE), tmp_path / "game.jsonl")


def moves_in(path):
    return [move.key for move in RecordFile.read(path).record.moves]


def test_a_note_stays_with_its_move_and_outlasts_an_undo(file):
    for entry in (Note(1, 1, "Too strong?\nDéjà vu"), Note(2, 3, "Dull"), Undo(1, False)):
        file.record.add(entry)
    file.flush()
    schema = json.loads((shipped("schemas") / "record.schema.json").read_text(encoding="utf-8"))
    jsonschema.validate(json.loads(file.path.read_bytes().splitlines()[-2]), schema)
    assert RecordFile.read(file.path).record.notes == [Note(1, 1, "Too strong?\nDéjà vu"), Note(2, 2, "Dull")]


def test_a_note_on_a_move_that_was_never_made_is_an_error_at_its_line(file):
    with file.path.open("a") as opened:
        opened.write('{"note": "Hm", "seat": 1, "on": 4}\n')
    with pytest.raises(tablerules.RulesetError, match=r"game\.jsonl:5"):
        RecordFile.read(file.path)


def test_every_kind_of_line_fits_the_schema_and_reads_back(tmp_path):
    game_yaml = write_game(tmp_path / "race", RACE)
    file = record_race(game_yaml, tmp_path / "game.jsonl", ["step"] * 4)
    for entry in (Undo(2, True), Reseed(4), Move(1, "leap", "Léap \udc80", error="it broke")):
        file.record.add(entry)
    file.record.use(tablerules.load(game_yaml, settings={"leap_length": 5}), ["human", "human"])
    file.flush()
    schema = json.loads((shipped("schemas") / "record.schema.json").read_text(encoding="utf-8"))
    lines = [json.loads(line) for line in file.path.read_bytes().splitlines()]
    for line in lines:
        jsonschema.validate(line, schema)
    assert [next(iter(line)) for line in lines] == ["format", *["seat"] * 4, "end", "undo", "reseed", "seat", "resume"]
    again = RecordFile.read(file.path).record
    assert (again.start, again.entries) == (file.record.start, file.record.entries)
    assert (len(again.moves), again.end, again.setup.settings) == (2, None, {"leap_length": 5})


def test_a_file_torn_anywhere_in_its_last_line_keeps_the_earlier_moves_and_can_go_on(file):
    whole = file.path.read_bytes()
    for length in range(whole.rindex(b"\n", 0, -1) + 2, len(whole) - 1):
        file.path.write_bytes(whole[:length])
        torn = RecordFile.read(file.path)
        assert [(found.code, found.position.line) for found in torn.warnings] == [("torn-record", 4)]
        torn.record.add(Move(1, "step", "step"))
        torn.flush()
        assert moves_in(file.path) == ["leap", "step", "step"]


def test_a_record_saved_by_an_editor_reads_the_same(file):
    file.path.write_bytes(b"\xef\xbb\xbf" + file.path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    edited = RecordFile.read(file.path)
    edited.record.add(Move(2, "leap", "leap"))
    edited.flush()
    assert (edited.warnings, moves_in(file.path)) == ([], ["leap", "step", "rest", "leap"])


@pytest.mark.parametrize(
    ("line", "text", "words"),
    [
        (1, b"name: Race", "not a game record"),
        (1, b'{"format": 2, "novelty": true}', "has format 2"),
        (1, b'{"format": 1, "ruleset": "x", "digest": "", "players": 2}', "lacks `seed`"),
        (1, b'{"format": 1, "ruleset": "x", "digest": "", "players": 2, "seed": -1}', "`seed` is wrong"),
        (1, b'{"format": 1, "ruleset": "./\\u0000", "digest": "", "players": 2, "seed": 1}', "can't be a file's name"),
        (1, b'{"format": 1, "ruleset": "x", "digest": "", "players": 2, "seed": 1, "bots": ["a"]}', "1 seats of 2"),
        (2, b'{"seat": 1, "move": ', "not valid JSON"),
        (2, b"\xff\xfe", "not valid JSON"),
        pytest.param(2, b"[" * 100_000, "not valid JSON", id="deep"),
        (2, b"7", "none of the keys"),
        (3, b'{"seat": "two", "move": "step"}', "`seat` is wrong"),
        (3, b'{"seat": 2, "move": "step", "chnce": []}', "did you mean `chance`"),
        (3, b'{"undo": 2}', "more moves than were made"),
    ],
)
def test_damage_is_a_located_error(file, line, text, words):
    lines = file.path.read_bytes().split(b"\n")
    lines[line - 1] = text
    file.path.write_bytes(b"\n".join(lines))
    with pytest.raises(tablerules.RulesetError, match=words) as error:
        RecordFile.read(file.path)
    (found,) = error.value.diagnostics
    assert (found.code, found.position.file, found.position.line) == ("bad-record", str(file.path), line)


def test_an_existing_file_is_not_replaced(file):
    before = file.path.read_bytes()
    with pytest.raises(FileExistsError):
        RecordFile.create(file.path, Record(file.record.start))
    assert RecordFile.create_beside(file.path, Record(file.record.start)).path.name == "game-2.jsonl"
    assert file.path.read_bytes() == before


def test_two_writers_do_not_mix_their_games(file):
    other = RecordFile.read(file.path)
    other.record.add(Move(2, "leap", "leap"))
    other.flush()
    file.record.add(Move(2, "rest", "rest"))
    with pytest.raises(OSError, match="another program"):
        file.flush()
    assert moves_in(file.path)[3:] == ["leap"]


@pytest.mark.parametrize("moved", ["nothing", "everything", "the record"])
def test_a_record_finds_its_rules_from_another_folder(tmp_path, monkeypatch, moved):
    home = tmp_path / "my games"
    write_game(home / "race", RACE, own=LONG_LEAP)
    (home / "house.yaml").write_text(LONG_LEAP.replace("5", "7"), encoding="utf-8")
    monkeypatch.chdir(home)
    record_race("race", Path("game.jsonl"), variants=["own", "house.yaml"])
    monkeypatch.chdir(tmp_path)
    if moved == "everything":
        home = home.rename(tmp_path / "elsewhere")
    path = shutil.move(home / "game.jsonl", tmp_path / "moved.jsonl") if moved == "the record" else home / "game.jsonl"
    record = RecordFile.read(Path(path)).record
    replay = Replay(record, rules_of(record))
    assert not replay.changed
    assert replay.last_position().view(1)["seats"]["1"]["distance"] == 7


def test_a_lost_ruleset_is_a_located_error(file, tmp_path):
    (tmp_path / "race").rename(tmp_path / "renamed")
    record = RecordFile.read(file.path).record
    with pytest.raises(tablerules.RulesetError, match=r"game\.jsonl:1:.*is gone"):
        rules_of(record)
    assert rules_of(record, tmp_path / "renamed").digest == record.setup.digest
