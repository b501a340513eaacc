"""The same deed in both copies within a week is a question, and so is what was set differently."""

import pytest

from tests.commands.merging.support import asked, gold, merge_both_ways
from tests.commands.scenes import hire
from tests.support import do, officer

DAY = "2026-03-13"


def buy(item="Compass", warband="Us", date=DAY, **more):
    return do("buy", warband=warband, item=item, price=2, date=date, **more)


@pytest.fixture
def club(club):
    club.apply([gold(100, date="2026-03-02"), buy("Rope", count=5, date="2026-03-02")])
    return club


@pytest.mark.parametrize("choice, times", [("ours", 1), ("theirs", 1), ("both", 2)])
@pytest.mark.parametrize(
    ("here", "there"),
    [
        (buy("Pistol", count=3, key="phone"), buy("pistol", count=3, key="laptop")),
        (buy("Pistol", count=3), buy("Pistol", count=3, date="2026-03-20")),
        (do("sell", warband="Us", item="Rope", price=1, date=DAY),) * 2,
        (do("pay", warband="Us", to="Them", gold=5, reason="a debt", date=DAY),) * 2,
        (do("sailors", warband="Us", change=2, price=1, date=DAY),) * 2,
        (gold(-7, date=DAY), gold(-7, date="2026-03-11") | {"reason": "a bet"}),
    ],
)
def test_the_same_deed_in_both_copies_is_a_question(club, home, here, there, choice, times):
    before = club.sheet("Us").gold
    club.record(here)
    home.record(there | {"by": "Anna"})
    spent = before - club.sheet("Us").gold
    assert spent and asked(club, home) == ["deed-6"]
    merge_both_ways(club, home, prefer=choice)
    assert club.sheet("Us").gold == before - times * spent


@pytest.mark.parametrize(
    "there", [buy("Cutlass"), buy(warband="Them"), buy(date="2026-03-21"), hire(date=DAY), gold(-2, date=DAY)]
)
def test_another_thing_warband_week_or_command_raises_none(club, home, there):
    club.record(buy())
    home.record(there)
    merged = club.merge(home.path)
    assert (merged.decided, merged.notes) == ((), ())


def test_an_entry_that_both_copies_hold_is_no_twin_of_a_later_one(club, home):
    club.record(buy())
    home.merge(club.path)
    home.record(buy())
    assert asked(club, home) == []


def test_each_entry_is_paired_once_and_with_the_likest(club, home):
    club.apply([buy(count=2), buy()])
    home.record(buy("compass"))
    assert asked(club, home) == ["deed-7"]


def test_what_was_undone_raises_none(club, home):
    club.record(buy())
    home.apply([buy(), do("undo", reason="typed there too")])
    assert asked(club, home) == []


@pytest.mark.parametrize("choice", ["ours", "theirs"])
def test_a_man_hired_in_both_is_one_man_with_the_career_of_both(club, home, choice):
    for copy, day, gain in (club, DAY, 1), (home, "2026-03-16", 2):
        copy.apply([hire("Finn", date=day, dice={"joining": 1}), do("xp", officer="Finn", gain=gain)])
    start = officer(club, "Finn").xp - 1
    assert asked(club, home) == ["hire-6"]
    merge_both_ways(club, home, prefer=choice)
    assert [man.xp for man in club.sheet("Us").officers if man.name == "Finn"] == [start + 3]


@pytest.mark.parametrize("choice, name", [("ours", "Matey"), ("theirs", "First Mate")])
def test_what_was_set_differently_is_a_question_and_alike_is_none(club, home, choice, name):
    for copy, new in (club, "Matey"), (home, "First Mate"):
        copy.apply([do("rename", officer="Mate", name=new), do("rename", officer="Cap", name="Skipper")])
    assert asked(club, home) == ["setting-6"]
    merge_both_ways(club, home, prefer=choice)
    assert [man.name for man in club.sheet("Us").officers] == ["Skipper", name]
