"""What both copies bought on one day stands twice, and the preview says so."""

import pytest

from tests.commands.merging.support import gold, merge_both_ways
from tests.commands.scenes import hire
from tests.support import do

DAY = "2026-03-13"


def buy(item="Compass", warband="Us", date=DAY, **more):
    return do("buy", warband=warband, item=item, price=2, date=date, **more)


def notes(club, home, **answers):
    return club.merge(home.path, dry_run=True, **answers).notes


@pytest.fixture
def club(club):
    club.record(gold(100, date="2026-03-02"))
    return club


@pytest.mark.parametrize(
    ("here", "there"),
    [
        (buy(key="phone"), buy(key="laptop")),
        (buy(), buy("Компас")),
        (hire("Finn", date=DAY), hire("Fynn", date=DAY)),
        (do("pay", warband="Us", to="Them", gold=5, reason="a debt", date=DAY),) * 2,
        (do("sailors", warband="Us", change=2, price=1, date=DAY),) * 2,
    ],
)
def test_the_same_purchase_in_both_copies_is_pointed_out_and_both_stand(club, home, here, there):
    before = club.sheet("Us").gold
    told = club.record(here).lines[0], home.record(there | {"by": "Anna"}).lines[0]
    spent = 2 * before - club.sheet("Us").gold - home.sheet("Us").gold
    (note,) = notes(club, home)
    assert note.startswith("#5 and #6 may be the same thing")
    assert all(line.partition(" (")[0].rstrip(".") in note for line in told)
    merge_both_ways(club, home)
    assert club.sheet("Us").gold == before - spent


@pytest.mark.parametrize("there", [buy(warband="Them"), buy(date="2026-03-14"), hire(date=DAY)])
def test_another_warband_day_or_command_is_not_pointed_out(club, home, there):
    club.record(buy())
    home.record(there)
    assert notes(club, home) == ()


def test_the_same_wares_are_paired_first_and_each_entry_once(club, home):
    club.apply([buy("Rope"), buy()])
    home.record(buy("compass"))
    assert [note[:9] for note in notes(club, home)] == ["#6 and #7"]


def test_what_was_undone_or_settled_by_its_key_is_not_pointed_out(club, home):
    club.apply([buy(key="one"), buy("Rope", date="2026-03-14")])
    home.apply([buy("Lamp", key="one"), buy("Rope", date="2026-03-14")])
    home.record(do("undo", entry=6, reason="typed there too"))
    assert notes(club, home, prefer=["both"]) == ()
