import pytest

from keelbook import render
from tests.commands.scenes import needs
from tests.support import do, man, officer, refusal


def opening(name, *officers, **more):
    return do("opening", warband=name, nation="french", gold=43, luck=2, officers=list(officers)) | more


def test_an_opening_balance_is_one_entry_that_charges_and_rolls_nothing(campaign):
    eye = [{"name": "lost eye", "lowers": "shooting"}]
    cap = man("Cap", captain=True, ability="aristocrat", xp=31, fight=5, shooting=4, injuries=eye, misses=1)
    campaign.record(
        opening("Us", cap, man("Ghost", status="dead", ability="aristocrat"), hold=[{"name": "рапира"}])
    )
    sheet, cap = campaign.sheet("Us"), officer(campaign, "Cap")
    assert (sheet.gold, sheet.luck, sheet.hold[0].name, campaign.owed()) == (43, 2, "rapier", [])
    assert (cap.profile, cap.xp, cap.status) == ("5/4+/3+", 31, "wounded")
    assert [line.reason for line in campaign.why("Us", "gold").lines] == ["the opening balance"]
    campaign.record(do("cure", officer="Cap", lasting="lost eye"))
    assert officer(campaign, "Cap").profile == "5/3+/3+"


def test_a_living_aristocrat_doubles_losses_though_a_dead_one_is_listed_first(campaign):
    ghost, cap = (
        man("Ghost", status="dead", ability="aristocrat"),
        man("Cap", captain=True, ability="aristocrat"),
    )
    campaign.apply([opening("Us", ghost, cap), do("luck", warband="Us", lose=1, reason="fled")])
    assert campaign.sheet("Us").luck == 0


def test_two_warbands_that_hold_each_others_men_come_in_one_after_the_other(campaign):
    campaign.record(opening("Us", man("Cap", captain=True), man("Mate", captor="Them")))
    assert (campaign.warbands(), officer(campaign, "Mate").captor) == (["Us"], "Them")
    assert "has not joined" in str(refusal(campaign, do("loot", warband="Them", gold=1)))
    campaign.record(opening("them", man("Foe", captain=True), man("Thug", captor="Us"), nation="dutch"))
    theirs = campaign.sheet("Them")
    assert (theirs.nation, list(map(str, theirs.prisoners))) == ("dutch", ["Mate (Us)"])
    campaign.record(do("deal", warband="Us", other="Them", free=["Mate", "Thug"], luck=0))
    assert officer(campaign, "Mate").status == "fit"


def test_a_captor_who_never_joins_can_still_free_his_prisoner(campaign):
    campaign.apply([opening("Us", man("Cap", captor="Strangers")), do("release", officer="Cap")])
    assert (officer(campaign, "Cap").status, campaign.owed(), len(campaign.log())) == ("fit", [], 2)


def test_with_no_captain_marked_the_owner_is_asked(campaign):
    campaign.record(opening("Us", man("A"), man("B", xp=40)))
    assert needs(campaign) == [("Us", "officer")]
    campaign.record(do("succeed", officer="A"))
    assert campaign.sheet("Us").captain == "A"


@pytest.mark.parametrize(
    "wrong",
    [{"status": "captive"}, {"status": "wounded"}, {"status": "fit", "misses": 1}, {"status": "dead"}],
)
def test_a_status_that_contradicts_the_rest_is_refused(campaign, wrong):
    assert "status of Cap" in str(refusal(campaign, opening("Us", man("Cap", captain=True, **wrong))))


def test_a_sheet_on_which_a_dead_man_has_a_namesake_comes_back_in(campaign):
    campaign.record(opening("Us", man("Jack", status="dead"), man("Jack", captain=True)))
    campaign.import_roster(render(campaign.sheet("Us"), "csv"), "csv", warband="Copy")
    assert [each.status for each in campaign.sheet("Copy").officers] == ["dead", "fit"]
