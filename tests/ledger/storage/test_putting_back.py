import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from keelbook import Campaign, InvalidInput, Stale, StorageError, putting_back, salvage
from ledger.storage import replacing
from ledger.storage.new_file import new_file
from tests.keelbook.running import printed
from tests.ledger.storage.test_salvage import spoil
from tests.support import do

TURN, FIND = do("turn"), do("find", warband="Zeeleeuwen", item="Rope")


def first(campaign):
    return campaign.backups().copies[0].path


def test_each_backup_has_its_reason_also_at_the_terminal(tortuga, tmp_path):
    tortuga.copy_to(tmp_path / "other.keelbook")
    with Campaign(tmp_path / "other.keelbook") as other:
        other.record(do("loot", warband="Sea Hounds", gold=3))
    tortuga.record(FIND)
    tortuga.record(FIND | {"as_of": 43})
    tortuga.merge(other.path)
    tortuga.put_back(first(tortuga))
    copies = tortuga.backups().copies
    assert [copy.reason for copy in copies] == ["turn", "correction", "merge", "replaced", "restored"]
    said = printed("backups", tortuga.path)
    assert all(f"{copy.when()} · {copy.facts()}" in said for copy in copies)


def test_a_backup_of_the_first_release_is_listed_and_put_back(tortuga):
    before, old = tortuga.checkpoint(), Path(first(tortuga))
    old = old.rename(old.with_name(f"{old.name[:28]}.keelbook"))
    tortuga.record(FIND)
    assert "earlier version" in tortuga.backups().copies[0].facts()
    assert [each.entry for each in tortuga.put_back(old).left_out] == [44]
    assert tortuga.checkpoint() == before


def test_a_file_that_another_program_has_open_is_not_renamed(tortuga):
    before, inode = tortuga.checkpoint(), tortuga.path.stat().st_ino
    with Campaign(tortuga.path) as other:
        other.record(FIND)
        tortuga.put_back(first(tortuga))
        assert (other.checkpoint(), tortuga.path.stat().st_ino) == (before, inode)
        assert other.record(FIND).entry == 44


def test_a_save_just_before_the_lock_stops_it_and_none_gets_in_after(tortuga, monkeypatch):
    def after_a_rival(*given):
        with Campaign(tortuga.path) as rival:
            rival.record(FIND)
        replacing.replace_sound(*given)

    def while_locked(partial, kept):
        rival = sqlite3.connect(tortuga.path, timeout=0)
        with closing(rival), pytest.raises(sqlite3.OperationalError, match="locked"):
            rival.execute("BEGIN IMMEDIATE")
        partial.replace(kept)

    tortuga.record(FIND)
    with monkeypatch.context() as patch, pytest.raises(Stale):
        patch.setattr(putting_back, "replace_sound", after_a_rival)
        tortuga.put_back(first(tortuga))
    monkeypatch.setattr(replacing, "put_in_place", while_locked)
    with Campaign(tortuga.put_back(first(tortuga)).kept) as kept:
        assert len(kept.log()) == 45


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(bytes(9000)), Path.unlink])
def test_a_file_that_is_blank_or_gone_is_put_back(tortuga, harm):
    before = tortuga.checkpoint()
    tortuga.close()
    harm(tortuga.path)
    assert "Up to entry 43" in printed("backups", tortuga.path)
    assert tortuga.put_back(first(tortuga)).damaged
    assert tortuga.checkpoint() == before


def test_a_damaged_backup_changes_nothing(tortuga):
    tortuga.record(FIND)
    spoil(first(tortuga), 5)
    with pytest.raises(InvalidInput, match="cannot be read"):
        tortuga.put_back(first(tortuga))
    assert len(tortuga.log()) == 44


def test_the_replaced_file_is_never_thinned(tortuga):
    kept = []
    for _ in range(2):
        tortuga.record(FIND | {"key": str(len(kept))})
        kept.append(Path(tortuga.put_back(first(tortuga)).kept))
    for _ in range(14):
        tortuga.record(TURN)
    assert all(path.exists() for path in kept)


@pytest.mark.parametrize(("by_hand", "bad"), [(False, 20), (False, 44), (True, 20), (True, 44)])
@pytest.mark.parametrize("later", [FIND, TURN])
def test_salvage_never_recommends_an_abandoned_history(tortuga, tmp_path, by_hand, bad, later):
    backup = first(tortuga)
    tortuga.apply([TURN] * 5)
    if by_hand:
        tortuga.close()
        shutil.copyfile(backup, tortuga.path)
    else:
        tortuga.put_back(backup)
    tortuga.apply([FIND, later])
    spoil(tortuga.path, bad)
    found = salvage(tortuga.path, tmp_path / "saved.keelbook").backup
    assert (found and found.entries) == (45 if later is TURN else 43 if bad == 20 else None)


KILLED = """
import os, sys
from keelbook import Campaign
sys.addaudithook(lambda event, given: event in ("os.link", "os.rename")
    and str(given[1]) == sys.argv[2] and os._exit(9))
Campaign(sys.argv[1]).next_season(sys.argv[2])
"""


def test_a_kill_before_the_last_step_leaves_the_name_free(campaign, tmp_path):
    new = tmp_path / "next.keelbook"
    assert subprocess.run([sys.executable, "-c", KILLED, campaign.path, new]).returncode == 9
    assert campaign.next_season(new).path == str(new)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_rivals_new_file_is_not_overwritten(tmp_path, monkeypatch, has_links):
    def refuse(*paths):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(StorageError, match="already exists"), new_file(path := tmp_path / "new.keelbook"):
        path.write_text("a rival's")
    assert path.read_text() == "a rival's"
    Campaign.create(tmp_path / "free.keelbook").close()
