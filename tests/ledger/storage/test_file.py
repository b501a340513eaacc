"""The campaign file: its seals, its settings, and files that are not a sound campaign."""

import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from keelbook import BrokenChain, Campaign
from ledger.storage.seals import Head, seal
from tests.keelbook.running import complaint

ROWS = "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY rowid"
SEAL = "(SELECT rowid FROM stored_events WHERE topic = 'entry.sealed/1' AND originator_version = {})"
IN_ENTRY_7 = f"rowid = {SEAL.format(7)} - 1"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


@pytest.mark.parametrize(
    "edit",
    [
        f"UPDATE stored_events SET state = CAST(state || ' ' AS BLOB) WHERE {IN_ENTRY_7}",
        f"UPDATE stored_events SET state = CAST(state AS TEXT) WHERE {IN_ENTRY_7}",
        f"UPDATE stored_events SET topic = 'slot.retracted/1' WHERE {IN_ENTRY_7}",
        f"UPDATE stored_events SET originator_id = 'other' WHERE {IN_ENTRY_7}",
        f"UPDATE stored_events SET originator_version = 999 WHERE {IN_ENTRY_7}",
        f"UPDATE stored_events SET state = CAST(state || ' ' AS BLOB) WHERE rowid = {SEAL.format(7)}",
        f"DELETE FROM stored_events WHERE {IN_ENTRY_7}",
        f"DELETE FROM stored_events WHERE rowid = {SEAL.format(7)}",
    ],
)
def test_an_edit_is_found_at_its_entry_even_by_a_campaign_already_open(tortuga, edit):
    sql(tortuga.path, edit)
    assert "at entry 7" in complaint("verify", tortuga.path)
    with pytest.raises(BrokenChain, match="at entry 7"):
        tortuga.sheet("Zeeleeuwen")


def test_cutting_entries_off_shows_against_a_checkpoint(tortuga):
    kept = tortuga.checkpoint()
    sql(tortuga.path, f"DELETE FROM stored_events WHERE rowid > {SEAL.format(40)}")
    assert tortuga.verify().entries == 40
    assert tortuga.verify(kept).relation == "shortened"


def test_a_seal_is_sha256_of_the_one_before_and_the_framed_rows():
    expected = sha256(b"ab2:w1,3,3:t/1,2:{}").hexdigest()
    assert seal(Head(4, "ab"), [("w1", 3, "t/1", b"{}")]) == Head(5, expected)


def test_a_plain_copy_of_an_open_file_is_whole(tortuga, tmp_path):
    assert sql(tortuga.path, "PRAGMA journal_mode") == [("delete",)]
    assert [path for path in tmp_path.iterdir() if path.is_file()] == [tortuga.path]
    with Campaign(shutil.copy(tortuga.path, tmp_path / "copy")) as copy:
        assert copy.checkpoint() == tortuga.checkpoint()


@pytest.mark.parametrize("prefix", ["", "LEDGER_"])
def test_environment_variables_cannot_move_or_recode_the_store(tmp_path, monkeypatch, prefix):
    monkeypatch.setenv(f"{prefix}PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv(f"{prefix}SQLITE_DBNAME", str(tmp_path / "elsewhere"))
    monkeypatch.setenv(f"{prefix}COMPRESSOR_TOPIC", "zlib")
    monkeypatch.setenv(f"{prefix}IS_SNAPSHOTTING_ENABLED", "y")
    Campaign.create(path := tmp_path / "odd #% имя.keelbook", [{"do": "turn"}]).close()
    assert list(tmp_path.iterdir()) == [path]
    assert any(b'"do":"turn"' in state for *_key, state in sql(path, ROWS))
    assert sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'") == [("stored_events",)]


def test_no_module_path_is_stored(tortuga):
    stored = tortuga.path.read_bytes()
    for package in (b"ledger.", b"commands.", b"projections.", b"keelbook.", b"eventsourcing"):
        assert package not in stored


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def with_a_newer_topic(path):
    *_rows, (_stream, entry, _topic, state) = sql(path, ROWS)
    row = ("parrot", 1, "parrot.bought/9", b"{}")
    for each in (row, seal(Head(entry, state[9:-2].decode()), [row]).row):
        sql(path, "INSERT INTO stored_events VALUES (?, ?, ?, ?)", *each)


SPOILED = {
    "missing": (lambda path: path.unlink(), "There is no campaign"),
    "empty": (lambda path: path.write_bytes(b""), "not a Keelbook campaign"),
    "text": (lambda path: path.write_text("rum\n" * 200), "not a Keelbook campaign"),
    "foreign": (foreign, "not a Keelbook campaign"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "blank index": (lambda path: path.write_bytes(path.read_bytes()[:-99] + bytes(99)), "damaged"),
    "newer format": (lambda path: sql(path, "PRAGMA user_version = 99"), "Upgrade Keelbook"),
    "newer topic": (with_a_newer_topic, "“parrot.bought/9”, which this version does not know"),
}


@pytest.mark.parametrize("line", ["log", "turn", "verify"])
@pytest.mark.parametrize("how", SPOILED)
def test_an_unusable_file_gets_one_message_and_is_left_alone(campaign, how, line):
    spoil, said = SPOILED[how]
    campaign.close()
    spoil(campaign.path)
    assert said in complaint(line, campaign.path)
