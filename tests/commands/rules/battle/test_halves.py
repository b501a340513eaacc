"""A battle entered by halves, in either order, equals the one entered whole."""

import pytest

from keelbook import Campaign
from tests.commands.scenes import capture, fight, injury, luck
from tests.support import do, figures, found, man, refusal

MUSTER = [
    found("Us", "dutch", man("Cap"), man("Purser", ability="treasurer"), man("Idler")),
    found("Them", "spanish", man("Foe"), man("Thug"), man("Doc", ability="surgeon")),
]
RESULT = {"winner": "Us", "surrender": {"by": "Them", "to": "Us"}}
US = {"out": ["Purser"], "benched": ["Idler"]}
THEM = {"out": ["Thug"], "benched": ["Doc"]}
SPEND, LOOT = luck(spend=4), do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]})
PURSER, THUG = injury("Purser", 6, outcome="recovered"), injury("Thug", 3, outcome="wounded", misses=1)
XP = do("xp", officer="Foe", gain=2)
MEANWHILE = [do("buy", warband="Us", item="Rope", price=2), do("turn")]


def of_reef(*commands):
    return [command | {"battle": "Reef"} for command in commands]


def state(campaign):
    sheets = [figures(campaign.sheet(name)) | {"entry": None, "when": None} for name in campaign.warbands()]
    return sheets, [sorted(line.text for line in battle.figures) for battle in campaign.battles()]


@pytest.fixture
def whole(tmp_path):
    battle = fight("Purser", "Thug", benched=["Idler", "Doc"], **RESULT)
    script = [*MUSTER, battle, *of_reef(SPEND, capture("Purser"), PURSER, THUG, LOOT, XP), *MEANWHILE]
    with Campaign.create(tmp_path / "whole.keelbook", script) as typed:
        yield typed


@pytest.mark.parametrize("at_once", [True, False])
def test_the_second_half_may_capture_the_first_halfs_treasurer(campaign, whole, at_once):
    first = [fight(**RESULT) | US, *of_reef(SPEND, PURSER, LOOT)]
    second = of_reef(do("side", **THEM, **RESULT), capture("Purser"), THUG, XP)
    campaign.apply(MUSTER)
    for send in (first, second, MEANWHILE) if at_once else (first, MEANWHILE, second):
        campaign.apply(send)
    assert state(Campaign(campaign.path)) == state(whole)


def test_the_other_order_gives_the_same(campaign, whole):
    campaign.apply([*MUSTER, fight() | THEM, *of_reef(THUG, XP), *MEANWHILE])
    campaign.apply(of_reef(do("side", **US, **RESULT), SPEND, PURSER, LOOT))
    campaign.apply(of_reef(capture("Purser")))
    assert state(campaign) == state(whole)


def test_a_half_may_come_after_the_next_battle(campaign):
    campaign.apply([*MUSTER, fight(), do("turn"), fight(name="Cove")])
    campaign.apply(of_reef(do("side", **THEM), THUG))
    assert [officer.status for officer in campaign.sheet("Them", "before:Cove").officers][1] == "wounded"
    assert campaign.sheet("Them").officers[1].status == "fit"


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ({"winner": "Them"}, "recorded for Us, and this gives it to Them"),
        ({"surrender": {"by": "Us", "to": "Them"}}, "Another surrender"),
        ({"benched": ["Purser"]}, "recorded as out of action"),
        ({"out": ["Idler"]}, "cannot go out"),
    ],
)
def test_a_half_cannot_contradict_the_record(campaign, other, said):
    campaign.apply([*MUSTER, fight(**RESULT) | US])
    assert said in str(refusal(campaign, do("side", battle="Reef", **other)))


def test_a_second_battle_of_the_same_warbands_in_one_turn_is_warned_of_whatever_its_day(campaign):
    campaign.apply([*MUSTER, fight(date="2026-03-24")])
    twin, _turn, rematch = campaign.apply(
        [fight(name="Cove", date="2026-03-27"), do("turn"), fight(name="Key")]
    )
    assert (twin.twin, rematch.twin) == ("Reef", None)
    assert "already have a battle" in twin.lines[-1]
    assert campaign.record(fight(name="Bar", as_of=2), dry_run=True).twin == "Cove"


@pytest.mark.parametrize("other", [{"scenario": "Raid"}, {"terrain": "sea"}, {"condemned": "Idler"}])
def test_a_half_fills_in_the_setting_once(campaign, other):
    setting = do("side", battle="Reef", scenario="Ambush", terrain="land", prisoner="Idler", rescued=True)
    campaign.apply([*MUSTER, capture("Idler"), fight(), setting, setting])
    assert campaign.sheet("Us").officers[2].status == "fit"
    assert "The record says otherwise" in str(refusal(campaign, do("side", battle="Reef", **other)))


@pytest.mark.parametrize("start", [[fight(**RESULT)], [fight(), *of_reef(do("side", **RESULT))]])
def test_a_script_keeps_the_order_of_its_luck(campaign, start):
    campaign.apply([*MUSTER, do("remember", figures={"luck.cap": 3}), *start])
    campaign.apply(of_reef(luck(lose=2), luck(gain=1)))
    assert campaign.sheet("Us").luck == 3 + 0 - 2 + 1
