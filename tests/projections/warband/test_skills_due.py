from keelbook import render
from tests.commands.scenes import fight, hire, muster
from tests.support import do, officer


def recruited(campaign):
    muster(campaign)
    campaign.apply([do("remember", figures={"generator.skills.novice": 3}), hire(dice={"joining": 1})])


def test_a_man_without_his_starting_skills_is_reminded_of_and_still_fights(campaign):
    recruited(campaign)
    assert "3 starting skills to take" in render(campaign.sheet("Us"), "text")
    assert (campaign.owed(), campaign.record(fight()).irregular) == ([], False)


def test_the_reminder_counts_down_whether_a_skill_is_rolled_or_named(campaign):
    recruited(campaign)
    campaign.record(do("skill", officer="Finn", dice={"skills": [1, 2]}))
    assert officer(campaign, "Finn").skills_due == 1
    campaign.record(do("skill", officer="Finn", skill="Fencer"))
    assert "starting skill" not in render(campaign.sheet("Us"), "text")


def test_a_skill_from_an_advance_is_no_starting_skill(campaign):
    recruited(campaign)
    campaign.record(do("advance", officer="Finn", dice={"advance": 4}, skill="Fencer", override="a test"))
    finn = officer(campaign, "Finn")
    assert (len(finn.skills), finn.skills_due) == (1, 3)


def test_nobody_is_reminded_of_who_has_left_or_whose_rank_is_not_in_the_book(campaign):
    recruited(campaign)
    campaign.record(do("dismiss", officer="Finn"))
    assert [man.skills_due for man in campaign.sheet("Us").officers] == [0, 0]
