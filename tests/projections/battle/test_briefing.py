import pytest

from exports.terminal.battles import briefing_as_text
from tests.commands.scenes import capture, fight, injury, muster
from tests.support import do, found, man


def tonight(campaign, **where):
    (side,) = campaign.briefing(["Us"], **where).sides
    return {line.officer: line for line in (*side.active, *side.off)}


@pytest.mark.parametrize("ability", ["musketeer_commander", "inspiration", "desperate_fighter"])
def test_musketeer_commander_inspiration_and_desperate_fighter_need_the_table(campaign, ability):
    muster(campaign, man("Mate", ability=ability.replace("_", "-")))
    campaign.record(fight(benched=["Mate"]))
    assert tonight(campaign)["Mate"].why is None
    assert tonight(campaign, battle="Reef")["Mate"].why == "holder-away"


def test_an_absent_treasure_hunter_still_rerolls_chests(campaign):
    """Reading A37."""
    muster(campaign, man("Mate", ability="treasure-hunter"))
    campaign.record(capture("Mate"))
    line = tonight(campaign)["Mate"]
    assert line.why is None
    assert "only the rerolls for chests" in line.remark


@pytest.mark.parametrize(("ability", "as_captive"), [("zealot", "holder-captive"), ("dodger", None)])
def test_the_zealot_and_the_dodger_work_as_the_stake(campaign, ability, as_captive):
    muster(campaign, man("Mate", ability=ability), nation="spanish")
    campaign.apply([capture("Mate"), fight(condemned="Mate")])
    assert tonight(campaign)["Mate"].why == as_captive
    staked = tonight(campaign, battle="Reef")["Mate"]
    assert staked.why is None
    assert "As the stake" in staked.remark


def test_somebody_elses_game_leaves_a_wounded_aristocrat_off_until_he_has_missed_his_own(campaign):
    muster(campaign, man("Mate"), nation="french", ability="aristocrat")
    campaign.apply(
        [fight("Cap", name="Bay"), injury("Cap", 2, misses=1), found("Others", "dutch", man("Jan"))]
    )
    campaign.record(do("battle", name="Cape", warbands=["Them", "Others"]))
    assert tonight(campaign)["Cap"].why == "holder-misses"
    campaign.record(fight())
    assert tonight(campaign)["Cap"].why is None
    text = briefing_as_text(campaign.briefing(battle="Reef"))
    assert "Cap (wounded)" in text
    assert "Off tonight:" in text
