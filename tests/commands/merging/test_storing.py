"""A merge is stored whole or not at all, and what it keeps of the other copy is checked, not believed."""

import itertools
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

from commands.merging import recording
from keelbook import Campaign
from tests.commands.merging.support import game, gold, sheets


def die_merging(path, other, at):
    """Dies before that row of the merge is written, or after the commit."""
    club = Campaign(path)
    with club._connection.history() as history, history.ledger.recorder.reading() as cursor:
        connection = cursor.connection
    connection.execute("PRAGMA cache_size = 1")  # So that uncommitted pages reach the file itself.
    inserts = itertools.count()

    def watch(statement):
        if statement.startswith("INSERT") and next(inserts) == at:
            os.kill(os.getpid(), signal.SIGKILL)

    connection.set_trace_callback(watch)
    club.merge(other)
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.on_disk
def test_a_kill_leaves_the_campaign_as_it_was_or_fully_merged(club, home, copy_of):
    club.record(gold(1))
    home.apply([game("Cove", 13, "Us", "Them"), *(gold(n) for n in range(1, 30))])
    whole = copy_of(club, "whole")
    whole.merge(home.path)
    before = club.checkpoint()
    for at in 0, 45, 94, 10_000:
        arguments = club.path, home.path, at
        child = multiprocessing.get_context("spawn").Process(target=die_merging, args=arguments)
        child.start()
        child.join()
        assert child.exitcode == -signal.SIGKILL
        assert club.verify(before).relation == ("extension" if at == 10_000 else "same")
    assert sheets(club) == sheets(whole) and club.verify(home.checkpoint()).relation == "merged"


def test_kept_rows_that_do_not_give_the_seal_vouch_for_nothing(club, home, monkeypatch):
    def edited(*arguments, honest=recording.rows_to_keep):
        first, *rest = honest(*arguments)
        return evolve(first, rows=first.rows[:1]), *rest

    monkeypatch.setattr(recording, "rows_to_keep", edited)
    club.record(gold(1))
    home.apply([gold(2), gold(3)])
    club.merge(home.path)
    assert club.verify(home.checkpoint()).relation == "fork"


def test_the_manuals_checker_accepts_a_merged_campaign(club, home, tmp_path):
    club.record(gold(1))
    home.record(gold(2, note='«Шторм» "quoted" \\'))
    home.merge(club.path)
    club.merge(home.path)
    club.export(tmp_path / "club.jsonl")
    manual = (Path(__file__).parents[3] / "docs/developers/format.md").read_text("utf-8")
    checker = re.search(r"```py\n(.*?)```", manual, re.DOTALL)[1]
    printed = subprocess.check_output([sys.executable, "-c", checker, tmp_path / "club.jsonl"], text=True)
    assert printed.strip() == club.checkpoint()
    assert club.verify(home.checkpoint()).relation == "merged"
