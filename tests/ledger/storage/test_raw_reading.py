"""Looking at a campaign's bytes leaves the locks of a save in place."""

import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from keelbook import Campaign
from keelbook.other_copy import letters_in, other_copy
from keelbook.putting_back import fingerprint
from ledger.errors import KeelbookError
from ledger.storage.atomic_files import copy_whole
from ledger.storage.damage import backups_of, holds_seals
from ledger.storage.raw_reading import read_bytes
from ledger.storage.salvage import examine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs POSIX locks, and /proc.")
RIVAL = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"


def merged_from(path):
    with other_copy(path, "other"):
        pass


def restored_from(path):
    with suppress(KeelbookError):
        Campaign.restore(path, path.with_name("restored.keelbook"))


def copied(path):
    copy_whole(path, path.with_name("copy"))


@pytest.mark.parametrize(
    "look", [backups_of, holds_seals, examine, fingerprint, letters_in, merged_from, restored_from, copied]
)
def test_a_rival_stays_locked_out(tortuga, look):
    tortuga.checkpoint()
    with closing(sqlite3.connect(tortuga.path, isolation_level=None)) as saving:
        saving.execute("BEGIN IMMEDIATE")
        look(tortuga.path)
        rival = subprocess.run([sys.executable, "-IS", "-c", RIVAL, tortuga.path], capture_output=True)
    assert b"database is locked" in rival.stderr


def descriptors_of(path):
    return sum(each.resolve() == path.resolve() for each in Path("/proc/self/fd").iterdir())


def test_one_descriptor_serves_every_look_and_goes_with_the_campaign(tortuga):
    tortuga.checkpoint()
    first, held = read_bytes(tortuga.path), descriptors_of(tortuga.path)
    assert (read_bytes(tortuga.path), descriptors_of(tortuga.path)) == (first, held)
    tortuga.close()
    assert descriptors_of(tortuga.path) == 0


def test_a_copy_s_name_is_synced_as_well_as_its_bytes(tortuga, tmp_path, monkeypatch):
    copy, synced = tmp_path / "copy", []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((stat.S_ISDIR(os.fstat(file).st_mode), copy.exists()))
    )
    copy_whole(tortuga.path, copy)
    assert synced == [(False, False), (True, True)]
