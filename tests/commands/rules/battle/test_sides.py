import pytest

from tests.commands.scenes import capture, fight, injury, muster
from tests.support import do, found, man, officer, refusal


@pytest.fixture
def wounded(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([fight("Mate", name="Bay"), injury("Mate", 2, misses=1)])
    return campaign


def test_neither_a_bye_nor_somebody_elses_game_is_a_missed_game(wounded):
    """Reading A9."""
    others = do("battle", name="Cape", warbands=["Them", "Others"])
    wounded.apply([do("turn"), found("Others", "dutch", man("Jan")), others, do("turn")])
    assert officer(wounded, "Mate").misses == 1
    assert refusal(wounded, fight("Mate")).rule == "A9"
    wounded.record(fight())
    assert officer(wounded, "Mate").status == "fit"


def test_a_captive_serves_his_missed_games(wounded):
    """Reading A9."""
    wounded.apply([capture("Mate"), fight()])
    assert (officer(wounded, "Mate").status, officer(wounded, "Mate").misses) == ("captive", 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"warbands": ["Us", "us"]}, "two to six"),
        ({"name": "BAY"}, "already called"),
        ({"out": ["Cap", "cap"]}, "twice"),
        ({"surrender": {"by": "Us", "to": "Us"}}, "one way"),
    ],
)
def test_an_impossible_battle_is_refused(wounded, fields, cause):
    assert cause in str(refusal(wounded, fight() | fields))


def test_warband_settles_a_name_that_two_sides_share(campaign):
    muster(campaign, man("Thug"))
    campaign.record(fight("Thug", "Foe", warband="Us"))
    assert [(owed.subject, owed.warband) for owed in campaign.owed()] == [("Thug", "Us"), ("Foe", "Them")]
