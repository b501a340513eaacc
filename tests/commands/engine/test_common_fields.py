from datetime import date

import pytest

from tests.commands.scenes import fight, hire, injury, luck, muster, needs
from tests.support import do, found, man, officer, refusal


@pytest.fixture
def club(campaign):
    muster(campaign, man("Doc", ability="surgeon"), date="2026-03-06")
    return campaign


def test_roll_throws_only_the_dice_that_are_missing(club):
    dice = club.apply([fight("Cap"), injury("Cap", 1, roll=True, misses=1)])[-1].dice
    assert [(die.purpose, die.source) for die in dice] == [("injury", "table"), ("surgeon", "app")]
    assert officer(club, "Cap").status == ("wounded" if dice[1].face >= 5 else "dead")


def test_a_dry_run_neither_rolls_nor_saves(club):
    receipt = club.record(hire(roll=True), dry_run=True)
    assert (receipt.dice, len(club.log())) == ((), 2)


def test_a_form_sent_twice_with_one_key_shows_the_same_roll(club):
    form = do("injury", officer="Cap", roll=True, key="form-1")
    first = club.apply([fight("Cap"), form])[-1]
    again = club.record(form)
    assert (again.entry, again.dice, again.repeated, len(club.log())) == (4, first.dice, True, 4)


def test_an_override_records_a_forbidden_move_as_irregular(club):
    dues = do("adjust", warband="Us", gold=-900, reason="dues", override="a loan")
    assert [receipt.irregular for receipt in club.apply([dues, luck(gain=1, override="idle")])] == [
        True,
        False,
    ]
    assert club.sheet("Us").gold == 1000 - 135 - 900
    assert "a loan" in " ".join(club.log()[2].lines)


def test_the_day_and_battle_default_to_the_aftermath_then_to_the_line_before(club):
    club.apply(
        [
            fight(date="2026-03-13"),
            luck(gain=1, date="15.03.2026"),
            luck(gain=1),
            do("turn", date="2026-03-16"),
            luck(gain=1),
            luck(gain=1, battle="reef"),
        ]
    )
    told = [(entry.day.day, entry.battle) for entry in club.log()[3:]]
    assert told == [(15, "Reef"), (13, "Reef"), (16, None), (16, None), (13, "Reef")]
    assert club.log()[1].day == date(2026, 3, 6)


def test_a_shared_name_is_settled_by_the_warband_or_the_battle(club):
    club.record(found("Others", "dutch", man("Cap", xp=30)))
    assert "Cap@Us, Cap@Others" in str(refusal(club, do("xp", officer="Cap", gain=1)))
    club.apply([do("xp", officer="Cap", warband="Others", gain=1), do("xp", officer="Cap@Us", gain=2)])
    assert [club.sheet(name).officers[0].xp for name in ("Us", "Others")] == [21, 31]
    assert [question.warband for question in club.record(fight("Cap")).owed] == ["Us"]


def test_names_match_in_any_case_and_without_the_dots_of_yo(club):
    club.apply([hire("Ёж", dice={"joining": 1}), do("xp", officer="еЖ", gain=1)])
    assert (officer(club, "Ёж").xp, needs(club)) == (5, [])
    assert "already has" in str(refusal(club, hire("ЕЖ")))


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (hire(dice={"joining": 7}), "7"),
        (hire(dice={"surgeon": 5}), "surgeon"),
        (hire(decline=["joining"]), "joining"),
        (hire(colour="red"), "colour"),
        (luck(gain=1, date="2026-02-30"), "2026-02-30"),
        (luck(gain=1, battle="Nowhere"), "Nowhere"),
        (do("xp", officer="Thugg", gain=1), "Thug"),
    ],
)
def test_bad_input_names_its_line_and_stores_none_of_the_script(club, command, named):
    error = refusal(club, luck(gain=1), command)
    assert error.line == 2
    assert named in error.message
