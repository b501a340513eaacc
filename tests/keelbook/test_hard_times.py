"""Rival writers, kills and failing disks, with real processes."""

import itertools
import multiprocessing
import os
import signal
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

from keelbook import Campaign
from ledger.errors import Refused, Stale, StorageError
from tests.support import do, found, man, refusal

resource = pytest.importorskip("resource", reason="needs fork and POSIX limits")
# Not plain "fork", which may deadlock once pytest's own process has threads.
FORK = multiprocessing.get_context("forkserver")
PRELOADED = ("keelbook", "commands", "projections", "ledger")
NOBODY = 65534
pytestmark = pytest.mark.on_disk


@pytest.fixture(autouse=True, scope="module")
def children_start_warm(tmp_path_factory):
    """Otherwise each of the hundred children would import the rules again."""
    start(tmp_path_factory.mktemp("warm"), 1)
    ours = [name for name in sys.modules if name.partition(".")[0] in PRELOADED]
    FORK.set_forkserver_preload([__name__, *ours])


def spend(key, gold=1):
    return do("adjust", warband="Gulls", gold=-gold, reason="dues", key=str(key))


def start(folder, gold):
    """Closed again, since an SQLite connection must not cross a fork."""
    with Campaign.create(folder / "club.keelbook", [found("Gulls", "dutch", man("Hale"))]) as club:
        club.record(spend("start", club.sheet("Gulls").gold - gold))
    return club.path


def state(path):
    """The entries since the start, and the purse."""
    with Campaign(path) as club:
        assert club.verify().ok
        return len(club.log()) - 2, club.sheet("Gulls").gold


def in_child(work, *arguments):
    with ProcessPoolExecutor(1, FORK) as pool:
        return pool.submit(work, *arguments).result()


def spend_all(club, writer, count):
    entries = []
    for n in range(count):
        try:
            entries.append(club.record(spend(f"{writer}-{n}")).entry)
        except Refused as error:
            assert error.rule == "purse"
    return entries


def rival(path, writer):
    with Campaign(path) as club:
        return spend_all(club, writer, 100)


def test_8_rival_writers_lose_nothing_double_nothing_and_never_overspend(tmp_path):
    path = start(tmp_path, 500)
    with ProcessPoolExecutor(8, FORK) as pool:
        entries = sorted(itertools.chain(*pool.map(rival, [path] * 8, range(8))))
    assert entries == list(range(3, 503))
    assert state(path) == (500, 0)


def test_threads_share_one_campaign(tmp_path):
    with Campaign(start(tmp_path, 60)) as club, ThreadPoolExecutor(4) as pool:
        entries = sorted(itertools.chain(*pool.map(spend_all, [club] * 4, range(4), [20] * 4)))
    assert entries == list(range(3, 63))
    assert state(club.path) == (60, 0)


def pragma(club, setting):
    with club._connection.history() as history:
        return history.ledger.pragma(setting)


def die_writing(path, n):
    """Dies before one of the save's statements, or after the commit with no word to the sender."""
    club = Campaign(path)
    with club._connection.history() as history, history.ledger.recorder.reading() as cursor:
        connection = cursor.connection
    # With no room in the cache, uncommitted pages reach the file itself.
    connection.execute("PRAGMA cache_size = 1")
    inserts = itertools.count()

    def watch(statement):
        if statement.startswith("INSERT") and next(inserts) == n % 7:
            os.kill(os.getpid(), signal.SIGKILL)

    connection.set_trace_callback(watch)
    club.apply(pair(n))
    os.kill(os.getpid(), signal.SIGKILL)


def pair(n):
    return [spend(f"{n}a") | {"reason": "dues " * 30}, spend(f"{n}b")]


def test_100_kills_leave_no_half_entry_and_a_retry_records_once(tmp_path):
    path = start(tmp_path, 200)
    journal = path.with_name(path.name + "-journal")
    hot = unacknowledged = 0
    for n in range(100):
        writer = FORK.Process(target=die_writing, args=(path, n))
        writer.start()
        writer.join()
        assert writer.exitcode == -signal.SIGKILL
        hot += journal.exists() and any(journal.read_bytes()[:8])
        with Campaign(path) as club:
            stored = 200 - 2 * n - club.sheet("Gulls").gold
            assert stored in (0, 2)
            retried = [(receipt.entry, receipt.repeated) for receipt in club.apply(pair(n))]
        assert retried == [(2 * n + 3, bool(stored)), (2 * n + 4, bool(stored))]
        unacknowledged += bool(stored)
    assert hot and unacknowledged
    assert state(path) == (200, 0)


def overflow(path, limit):
    with Campaign(path) as club:
        limit(club)
        error = refusal(club, *map(spend, range(100)))
    assert isinstance(error, StorageError)
    return str(error)


def limit_file_size(club):
    resource.setrlimit(resource.RLIMIT_FSIZE, (club.path.stat().st_size,) * 2)


def limit_pages(club):
    pragma(club, "max_page_count = 1")


def drop_privileges(_club):
    if os.geteuid() == 0:
        os.setuid(NOBODY)


@pytest.mark.parametrize("limit", [limit_file_size, limit_pages])
def test_a_full_disk_is_named_and_the_campaign_is_intact(tmp_path, limit):
    path = start(tmp_path, 100)
    assert "full. Nothing was stored." in in_child(overflow, path, limit)
    assert state(path) == (0, 100)


def overflow_unprivileged(path):
    with Campaign(path) as club:  # Imports all that a save needs while the source can still be read.
        club.record(spend("warm"), dry_run=True)
    return overflow(path, lambda club: (club.close(), drop_privileges(club)))


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_file_or_folder_is_named_and_still_reads(file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as folder:  # Only its owner can enter pytest's own.
        path = start(Path(folder), 100)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        assert "read-only. Nothing was stored." in in_child(overflow_unprivileged, path)
        assert state(path) == (0, 100)


def test_a_stale_checkpoint_is_refused_but_a_resent_key_is_not(tmp_path):
    with Campaign(start(tmp_path, 5)) as club:
        seen = club.checkpoint()
        club.record(spend("first"), expect=seen)
        assert club.record(spend("first"), expect=seen).repeated
        with pytest.raises(Stale):
            club.record(spend("second"), expect=seen)
    assert state(club.path) == (1, 4)
