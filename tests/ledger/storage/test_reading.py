"""Reading through eventsourcing's repository and notification log."""

from contextlib import closing

import pytest

from keelbook import BrokenChain
from ledger.events import effective, replay
from ledger.model.battle import BattleBegan
from ledger.places import after_entry
from ledger.storage.application import Ledger
from tests.ledger.storage.test_file import ROWS, SEAL, sql
from tests.support import do


@pytest.fixture
def ledger(tortuga):
    with closing(Ledger(tortuga.path)) as opened:
        yield opened


@pytest.mark.parametrize("section", [1, 7, 1_000])
def test_the_log_gives_each_row_once_wherever_its_sections_end(tortuga, monkeypatch, section):
    monkeypatch.setattr(Ledger, "log_section_size", section)
    with closing(Ledger(tortuga.path)) as ledger:
        assert [*ledger.rows(-1, 20), *ledger.rows(20, 43)] == sql(tortuga.path, ROWS)
        assert {event.stamp.entry for event in ledger.between(20, 22)} == {21, 22}
        assert ledger.between(43, 43) == []
        battles = [event for event in ledger.between(-1, 43) if type(event.fact) is BattleBegan]
        assert ledger.between(-1, 43, BattleBegan) == battles != []


def test_entries_cut_off_after_the_check_are_not_taken_for_the_end(tortuga, ledger):
    head = ledger.check()
    sql(tortuga.path, f"DELETE FROM stored_events WHERE rowid > {SEAL.format(40)}")
    with pytest.raises(BrokenChain):
        ledger.between(-1, head.entry)


def test_a_replay_at_a_place_sees_the_corrections_that_were_recorded_after_it(tortuga, ledger):
    gain = do("adjust", warband="Zeeleeuwen", gold=1, reason="Salvage")
    first, _second = tortuga.apply([gain, gain])
    tortuga.record({"do": "correct", "entry": first.entry, "with": [gain | {"gold": 9}], "reason": "Typo"})
    for stream in ledger.streams():
        recorded = ledger.stream(stream)
        for entry in range(0, first.entry + 3, 4):
            events = effective(recorded, after_entry(entry))
            assert ledger.replay(stream, after_entry(entry))[:2] == (replay(events), events)
