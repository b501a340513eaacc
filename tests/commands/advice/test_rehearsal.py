"""One call tries commands, and gives their receipts, what they change and what to ask first."""

from datetime import date, timedelta

import pytest

from keelbook import (
    AgainstTheBook,
    Blocked,
    DayToCome,
    NameInUse,
    OddChange,
    OddResult,
    SameGame,
    WhichOfficer,
)
from tests.commands.scenes import fight, muster
from tests.support import do, found, man


@pytest.fixture
def club(campaign):
    muster(campaign, man("Mate"))
    return campaign


def kinds(campaign, *commands):
    return [type(each) for each in campaign.rehearse(commands).doubts]


def test_it_tells_what_recording_would_and_stores_nothing(club):
    script, before = [do("loot", warband="Us", gold=30), do("xp", officer="Foe", gain=2)], club.checkpoint()
    tried = club.rehearse(script)
    assert (club.checkpoint(), tried.doubts, tried.refusal) == (before, (), None)
    assert [(each.field, each.after - each.before) for each in tried.changes] == [("gold", 30), ("xp", 2)]
    assert list(tried.receipts) == club.apply(script)


def test_a_refusal_comes_with_the_receipts_before_it(club):
    tried = club.rehearse([do("loot", warband="Us", gold=1), do("luck", warband="Us", spend=9, reason="x")])
    assert (len(tried.receipts), tried.refusal.line, tried.changes) == (1, 2, ())


def test_a_blocked_correction_shows_what_it_blocks(club):
    gold = club.sheet("Us").gold
    club.apply([do("loot", warband="Us", gold=50), do("adjust", warband="Us", gold=-gold - 40, reason="x")])
    tried = club.rehearse([do("undo", entry=3)])
    assert (type(tried.refusal), [each.entry for each in tried.preview.blocked]) == (Blocked, [4])


def test_each_likely_slip_is_a_doubt_of_its_own_kind(club):
    club.record(do("remember", figures={"items.rope.price": 2}))
    next_month = str(date.today() + timedelta(days=30))
    assert kinds(club, fight(date=next_month)) == [DayToCome]
    assert kinds(club, fight(winner="Us", surrender={"by": "Us", "to": "Them"})) == [OddResult]
    assert kinds(club, do("buy", warband="Us", item="rope", price=3, remember=True)) == [AgainstTheBook]
    assert kinds(club, do("buy", warband="Us", item="rope", price=3)) == []
    assert kinds(club, do("correct", entry=3, with_=[do("turn")], reason="x")) == [OddChange]


def test_a_game_with_two_sides_of_a_recorded_one_may_be_the_same_game(club):
    club.apply([found(name, "dutch", man(f"{name} Piet")) for name in ("Third", "Fourth")])
    club.record(do("battle", name="Reef", warbands=["Us", "Them", "Third"], winner="Us"))
    assert [each.battle for each in club.rehearse([fight(name="Cove", winner="Us")]).doubts] == ["Reef"]
    assert kinds(club, do("battle", name="Cove", warbands=["Us", "Fourth"])) == []


def test_a_name_in_use_is_answered_for_the_whole_slip(club):
    club.record(fight())
    slip = [fight(), do("loot", warband="Us", gold=5, battle="Reef")]
    tried = club.rehearse(slip)
    assert [type(each) for each in tried.doubts] == [SameGame, NameInUse]
    club.apply(tried.doubts[1].answered(slip))
    assert [entry.do for entry in club.log(battle="Reef (2)")] == ["battle", "loot"]


def test_who_is_who_is_answered_with_a_candidate(club):
    club.record(do("xp", officer="Mate", gain=1))
    other = found("Us", "english", man("Cap"), man("Finn"), man("Noll"))
    script = [do("correct", entry=1, with_=[other], reason="misheard")]
    (doubt,) = club.rehearse(script).doubts_of(WhichOfficer)
    club.apply(doubt.answered(script, "Noll"))
    assert [each.xp - 19 for each in club.sheet("Us").officers] == [0, 0, 1]
