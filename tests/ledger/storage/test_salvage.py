"""Salvage, and what a damaged file says of itself."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from keelbook import Campaign, Damaged, StorageError, salvage
from tests.keelbook.running import complaint, document, printed, run
from tests.ledger.storage.test_file import ROWS, SEAL, SPOILED, sql
from tests.support import do

PAGE = 4096
CHANGED = "UPDATE stored_events SET state = CAST(replace(state, '2026', '2027') AS BLOB) WHERE rowid = {} - 1"


def spoil(path, entry):
    sql(path, CHANGED.format(SEAL.format(entry)))


def overwrite(path, at, content):
    whole = path.read_bytes()
    path.write_bytes(whole[:at] + content + whole[at + len(content) :])


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new.keelbook"


@pytest.mark.parametrize(
    "edit",
    [
        CHANGED.format(SEAL.format(5)),
        f"DELETE FROM stored_events WHERE rowid = {SEAL.format(5)} - 1",
        f"DELETE FROM stored_events WHERE rowid = {SEAL.format(5)}",
        f"DELETE FROM stored_events WHERE rowid = {SEAL.format(4)} + 1",
    ],
)
def test_entries_before_the_bad_one_are_kept_and_the_rest_are_told(tortuga, new, edit):
    rows, log, last = sql(tortuga.path, ROWS), tortuga.log(), tortuga.checkpoint()
    sql(tortuga.path, edit)
    before = tortuga.path.read_bytes()
    saved = salvage(tortuga.path, new)
    kept = sql(new, ROWS)
    assert (saved.entries, kept[-1][:2], kept) == (4, ("journal", 4), rows[: len(kept)])
    assert [each.entry for each in saved.left_out] == list(range(5, 44))
    assert not saved.left_out[0].intact
    assert [(each.command, each.intact) for each in saved.left_out[2:]] == [
        (each.commands[0], True) for each in log[6:]
    ]
    assert "Чёрная лилия" in " ".join(saved.left_out[11 - 5].lines)
    with Campaign(saved.backup.path) as backup:
        assert backup.checkpoint() == last
    assert tortuga.path.read_bytes() == before


@pytest.mark.parametrize("size", [16, 100, PAGE, 3 * PAGE])
def test_a_zeroed_header_or_index_root_loses_nothing(tortuga, new, size):
    last = tortuga.checkpoint()
    overwrite(tortuga.path, 0, bytes(size))
    assert "salvage" in complaint("log", tortuga.path)
    assert document(f"salvage -o '{new}'", tortuga.path)["checkpoint"] == last


@pytest.mark.parametrize("size", [1024, 8192, 65536])
def test_another_page_size_is_found_without_the_header(tortuga, new, size):
    last = tortuga.checkpoint()
    with closing(sqlite3.connect(tortuga.path)) as database:
        database.executescript(f"PRAGMA page_size = {size}; VACUUM")
    overwrite(tortuga.path, 0, bytes(100))
    assert salvage(tortuga.path, new).checkpoint == last


def damages(whole, seed, count):
    dice = random.Random(seed)
    for _ in range(count):
        page, anywhere = dice.randrange(0, len(whole), PAGE), dice.randrange(len(whole))
        for at in (
            anywhere,
            page + dice.randrange(12),
            dice.randrange(100),
            PAGE - dice.randrange(300),
        ):
            yield whole[:at] + bytes([whole[at] ^ dice.randrange(1, 256)]) + whole[at + 1 :]
        yield whole[:anywhere]
        yield whole[:page] + bytes(PAGE) + whole[page + PAGE :]
        yield whole[:anywhere] + dice.randbytes(200) + whole[anywhere + 200 :]


def check_salvage_of(content, folder, rows):
    path, new = folder / "hit.keelbook", folder / "new.keelbook"
    new.unlink(missing_ok=True)
    path.write_bytes(content)
    sound = 0
    try:
        Campaign(path).close()
    except Damaged as error:
        assert "salvage" in error.message
    except StorageError:
        assert "salvage" not in run(f"salvage -o '{new}'", path).stderr
        return None
    else:
        sound = 43
    result = run(f"salvage -o '{new}'", path)
    assert (result.exit_code, path.read_bytes()) == (0 if new.exists() else 1, content)
    if not new.exists():
        assert not sound
        return None
    kept = sql(new, ROWS)
    assert kept == rows[: len(kept)]
    with Campaign(new) as saved:
        assert saved.verify().entries >= sound
    return kept[-1][1]


def test_seeded_damage_gives_a_true_start_of_the_history_or_a_plain_message(tortuga, tmp_path):
    rows = sql(tortuga.path, ROWS)
    kept = {check_salvage_of(each, tmp_path, rows) for each in damages(tortuga.path.read_bytes(), 1, 10)}
    assert len(kept) > 5


def test_a_half_save_is_left_out_and_its_journal_is_left_alone(tortuga, tmp_path, new):
    last, killed = tortuga.checkpoint(), tmp_path / "killed.keelbook"
    with closing(sqlite3.connect(tortuga.path)) as writer:
        writer.execute("PRAGMA cache_size = 1")
        writer.execute("UPDATE stored_events SET state = zeroblob(900)")
        for ending in ("", "-journal"):
            shutil.copy(f"{tortuga.path}{ending}", f"{killed}{ending}")
    before = {path: path.read_bytes() for path in tmp_path.glob("killed*")}
    assert before[killed] != tortuga.path.read_bytes()
    assert salvage(killed, new).checkpoint == last
    assert {path: path.read_bytes() for path in tmp_path.glob("killed*")} == before


def test_entries_judged_together_are_kept_or_left_out_together(tortuga, new):
    tortuga.apply([do("find", warband="Zeeleeuwen", item="Rope", as_of=20)] * 3)
    assert salvage(tortuga.path, new.with_stem("whole")).entries == 46
    sql(tortuga.path, f"DELETE FROM stored_events WHERE rowid = {SEAL.format(46)}")
    saved = salvage(tortuga.path, new)
    assert (saved.entries, [each.intact for each in saved.left_out]) == (43, [True, True, False])
    assert "so left out too: #44–45." in " ".join(saved.lines)


@pytest.mark.parametrize("how", ["empty", "text", "foreign", "newer format", "newer topic"])
def test_a_foreign_or_newer_file_gets_its_own_message(campaign, new, how):
    damage, said = SPOILED[how]
    campaign.close()
    damage(campaign.path)
    assert said in complaint(f"salvage -o '{new}'", campaign.path)


def test_no_file_is_overwritten(tortuga, new):
    spoil(tortuga.path, 5)
    new.write_text("mine")
    for out in (new, tortuga.path):
        assert "never overwritten" in complaint(f"salvage -o '{out}'", tortuga.path)
    assert "journal" in complaint(f"salvage -o '{tortuga.path}-journal'", tortuga.path)


def test_without_its_opening_no_file_is_made_but_the_entries_are_told(tortuga, new):
    sql(tortuga.path, "DELETE FROM stored_events WHERE rowid = 1")
    result = run(f"salvage -o '{new}'", tortuga.path)
    assert (result.exit_code, new.exists()) == (1, False)
    assert all(part in result.stdout for part in ("no new file", "A backup holds more", "\n#43"))


def test_the_message_names_only_backups_that_exist(tortuga, new):
    (backup,) = tortuga.backups().copies
    spoil(tortuga.path, 5)
    said = complaint("log --at 4", tortuga.path)
    assert all(part in said for part in ("entry 5", "Keep this file", "salvage", Path(backup.path).name))
    spoil(backup.path, 9)
    assert "No backup was found that holds more" in printed(f"salvage -o '{new}'", tortuga.path)
    Path(backup.path).unlink()
    assert "No backup of it was found" in complaint("log", tortuga.path)
