"""Changes to the file behind Keelbook's back."""

import shlex
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from keelbook import BrokenChain, Campaign, Stale
from keelbook.cli import TOOLS
from ledger.storage.application import Ledger
from tests.keelbook.running import complaint, run
from tests.ledger.storage.test_file import IN_ENTRY_7, sql
from tests.support import do, found, man
from tools.freeze import FROZEN

EDITS = [
    "originator_id = originator_id || 'x'",
    "originator_version = originator_version + 1000",
    "topic = topic || 'x'",
    "state = CAST(replace(CAST(state AS TEXT), '\"s', '\"S') AS BLOB)",
]
READS = {
    "sheet": "Zeeleeuwen --at 3",
    "diff": "Zeeleeuwen 3 4",
    "why": "Zeeleeuwen gold",
    "card": "3",
    "letter": f"--since kb1-1a2b3c4d-3-{'0' * 32} --warband Zeeleeuwen",
    "merge": shlex.quote(str(FROZEN / "format-1.keelbook")),
    "candidates": "Zeeleeuwen",
    "season": "--dry-run",
    "tallies": "Zeeleeuwen",
}


def tamperings(path):
    """Each change to a single row, with the first entry that it spoils."""
    rows = sql(path, "SELECT rowid, originator_id FROM stored_events ORDER BY rowid")
    entry, last = 0, rows[-1][0]
    for row, stream in rows:
        for edit in EDITS:
            yield entry, [f"UPDATE stored_events SET {edit} WHERE rowid = {row}"]
        yield entry, [f"DELETE FROM stored_events WHERE rowid = {row}"]
        for other in {row + 1, last} - {row, last + 1}:
            moves = [(row, 0), (other, row), (0, other)]
            yield entry, [f"UPDATE stored_events SET rowid = {new} WHERE rowid = {old}" for old, new in moves]
        entry += stream == "journal"


def test_every_edit_deletion_and_swap_of_a_row_names_the_first_bad_entry(tortuga):
    tortuga.close()
    sound, seen = tortuga.path.read_bytes(), set()
    for entry, statements in list(tamperings(tortuga.path)):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
            database.deserialize(sound)
            for statement in statements:
                assert database.execute(statement).rowcount == 1
            with tortuga.path.open("r+b") as file:
                file.write(database.serialize())
                file.truncate()
        with closing(Ledger(tortuga.path)) as ledger, pytest.raises(BrokenChain) as caught:
            ledger.check()
        assert caught.value.entry == entry, statements
        seen.add(entry)
    assert seen == set(range(44))


# `backups` has to work beside a damaged file, and shows none of its figures.
NOT_READS = {"init", "restore", "salvage", "backups", "apply", "import", "quote", "serve", "launch", "host"}


@pytest.mark.parametrize("command", sorted(TOOLS.keys() - NOT_READS))
def test_no_read_serves_figures_from_a_broken_chain(tortuga, command):
    sql(tortuga.path, f"DELETE FROM stored_events WHERE {IN_ENTRY_7}")
    said = complaint(f"{command} {READS.get(command, '')}", tortuga.path)
    assert "at entry 7" in said
    assert "Keep this file" in said


def gain(gold):
    return do("adjust", warband="Zeeleeuwen", gold=gold, reason="Salvage")


def test_verify_tells_an_extension_a_shortened_file_a_fork_and_another_campaign_apart(tortuga, tmp_path):
    def answer(path, checkpoint):
        with Campaign(path) as campaign:
            return campaign.verify(checkpoint).relation, run(f"verify --against {checkpoint}", path).exit_code

    early, older = tortuga.checkpoint(), shutil.copy(tortuga.path, tmp_path / "older.keelbook")
    tortuga.record(gain(1))
    late = tortuga.checkpoint()
    assert answer(tortuga.path, late) == ("same", 0)
    assert answer(tortuga.path, early) == ("extension", 0)
    assert answer(older, late) == ("shortened", 1)
    with Campaign(older) as rival:
        rival.apply([gain(2), gain(3)])
    assert answer(older, late) == ("fork", 1)
    Campaign.create(other := tmp_path / "other.keelbook").close()
    assert answer(other, late) == ("other-campaign", 1)


def test_a_reload_hides_a_roll_from_nobody_who_kept_a_later_checkpoint(campaign, tmp_path):
    campaign.apply([found("A", "dutch", man("Jan")), found("B", "english", man("Tom"))])
    campaign.record(do("battle", name="Reef", warbands=["A", "B"], out=["Jan"]))
    campaign.export(before := tmp_path / "before.jsonl")
    campaign.record(do("injury", officer="Jan", dice={"injury": 1}))
    with Campaign.restore(before, tmp_path / "reloaded.keelbook") as reloaded:
        assert reloaded.verify(campaign.checkpoint()).relation == "shortened"
        reloaded.record(do("injury", officer="Jan", roll=True))
        assert reloaded.verify(campaign.checkpoint()).relation == "fork"


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move], ids=["copied over", "renamed over"])
@pytest.mark.parametrize("read_first", [True, False])
def test_the_file_moves_under_the_server_and_no_write_lands_on_remembered_state(
    tortuga, tmp_path, put, read_first
):
    gold, older = tortuga.sheet("Zeeleeuwen").gold, shutil.copy(tortuga.path, tmp_path / "older")
    tortuga.record(gain(100))
    remembered = tortuga.checkpoint()
    put(older, tortuga.path)
    if read_first:
        assert tortuga.sheet("Zeeleeuwen").gold == gold
        with pytest.raises(Stale):
            tortuga.record(gain(1), expect=remembered)
    assert tortuga.record(gain(1)).entry == 44
    with Campaign(tortuga.path) as fresh:
        assert fresh.sheet("Zeeleeuwen") == tortuga.sheet("Zeeleeuwen")
        assert fresh.sheet("Zeeleeuwen").gold == gold + 1


def test_opening_a_campaign_and_recording_in_it_start_no_thread(tortuga, monkeypatch):
    started = []
    start = threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: (started.append(thread), start(thread)))
    with Campaign(tortuga.path) as fresh:
        gold = fresh.sheet("Zeeleeuwen").gold
        fresh.record(gain(1))
        assert fresh.sheet("Zeeleeuwen").gold == gold + 1
    assert started == []


def test_the_check_gives_the_last_seal_or_the_entry_that_lost_its_rows(tortuga):
    with closing(Ledger(tortuga.path)) as ledger:
        assert tortuga.checkpoint().endswith(ledger.check().seal[:32])
        sql(tortuga.path, f"DELETE FROM stored_events WHERE {IN_ENTRY_7}")
        with pytest.raises(BrokenChain, match="entry 7"):
            ledger.check()


def test_a_check_that_fails_early_leaves_the_file_unlocked(tortuga):
    sql(tortuga.path, f"DELETE FROM stored_events WHERE {IN_ENTRY_7}")
    with closing(Ledger(tortuga.path)) as ledger, closing(sqlite3.connect(tortuga.path, timeout=0)) as other:
        with pytest.raises(BrokenChain) as caught:
            ledger.check()
        assert other.execute("BEGIN EXCLUSIVE").connection.in_transaction
        assert caught.value.entry == 7


@pytest.mark.parametrize(
    "edit",
    [
        "originator_id = originator_id || char(0) || 'x'",
        "topic = topic || char(0)",
        "state = CAST(state || char(0) AS BLOB)",
        "state = CAST(state || char(30) || char(30) AS BLOB)",
        "state = NULL",
        "state = CAST(state AS TEXT)",
        "originator_id = CAST(originator_id AS BLOB)",
        "topic = CAST(x'ff' AS TEXT)",
        "rowid = 9223372036854775807",
    ],
)
def test_a_row_that_only_looks_the_same_is_detected(tortuga, edit):
    row = f"(SELECT min(rowid) FROM stored_events WHERE {IN_ENTRY_7})"
    sql(tortuga.path, f"UPDATE stored_events SET {edit} WHERE rowid = {row}")
    with closing(Ledger(tortuga.path)) as ledger, pytest.raises(BrokenChain, match="entry 7"):
        ledger.check()
