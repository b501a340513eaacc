from tests.commands.scenes import fight, injury, muster, unused
from tests.support import do, man, officer, refusal


def test_a_name_is_not_the_identity(tortuga):
    tortuga.record(do("rename", warband="Sea Hounds", name="Rum/Ruin: #1?"))
    assert tortuga.sheet("rum/ruin: #1?", at=1).warband == "Sea Hounds"
    assert [entry.entry for entry in tortuga.log("Rum/Ruin: #1?")][:2] == [1, 5]
    tortuga.record(
        do("correct", entry=10, with_=[do("loot", warband="Rum/Ruin: #1?", gold=21)], reason="typo")
    )
    tortuga.record(do("rename", warband="Rum/Ruin: #1?", name="Sea Hounds"))
    assert tortuga.sheet("Sea Hounds").gold == 201
    assert "already" in str(refusal(tortuga, do("rename", warband="Sea Hounds", name="los fieles")))


def test_a_treasurer_who_is_absent_adds_nothing_though_a_merchant_still_trades(campaign):
    muster(campaign, man("Purser", ability="treasurer"), nation="dutch", ability="merchant")
    campaign.apply([do("absent", officer=name, games=1, reason="in gaol") for name in ("Purser", "Cap")])
    receipt = campaign.record(do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]}))
    assert (campaign.why("Us", "gold").lines[-1].change, unused(receipt)) == (
        30,
        [("treasurer", "holder-misses")] * 2,
    )
    assert campaign.record(do("buy", warband="Us", item="rapier")).owed == ()
    purser = officer(campaign, "Purser")
    assert (purser.status, purser.misses, purser.away_for) == ("absent", 1, "in gaol")
    campaign.record(fight())
    assert (officer(campaign, "Purser").status, officer(campaign, "Purser").away_for) == ("fit", None)


def test_a_zealot_has_no_save_against_the_injury_roll(campaign):
    muster(campaign, man("Monk", ability="zealot"), nation="spanish")
    receipt = campaign.apply([fight("Monk"), do("injury", officer="Monk", dice={"injury": 1, "save": 6})])[1]
    assert (officer(campaign, "Monk").status, unused(receipt)) == ("dead", [("save", "battle-only")])


def test_curing_one_of_two_wounds_leaves_the_other_and_both_rolls(campaign):
    muster(campaign)
    campaign.apply([fight("Cap"), injury("Cap", 2, misses=0, lasting="lost eye", lowers="shooting")])
    campaign.apply([fight("Cap", name="Bay"), injury("Cap", 2, misses=2, lasting="limp", lowers="reaction")])
    assert officer(campaign, "Cap").profile == "4/4+/4+"
    campaign.record(do("cure", officer="Cap", lasting="Lost Eye", games=1, price=10))
    cap = officer(campaign, "Cap")
    assert (cap.profile, [each.name for each in cap.injuries], cap.misses) == ("4/3+/4+", ["limp"], 1)
    assert (sum(len(entry.dice) for entry in campaign.log()), campaign.sheet("Us").gold) == (2, 930)
    assert "Did you mean “limp”" in str(refusal(campaign, do("cure", officer="Cap", lasting="lmp")))


def test_a_dismissed_captain_is_succeeded_and_acts_no_more(campaign):
    muster(campaign, man("Mate"), man("Boy", "novice"))
    campaign.record(do("dismiss", officer="Cap"))
    assert (campaign.sheet("Us").captain, officer(campaign, "Cap").status) == ("Mate", "dismissed")
    assert "dismissed in entry 3" in str(refusal(campaign, do("xp", officer="Cap", gain=1)))


def test_posts_and_notes_stand_on_the_sheet(campaign):
    muster(campaign)
    campaign.apply([do("post", officer="Cap", post="Боцман"), do("note", officer="Cap", text="snores")])
    campaign.record(do("note", warband="Us", text="owes a round"))
    cap = officer(campaign, "Cap")
    assert (cap.post, cap.note, campaign.sheet("Us").note) == ("boatswain", "snores", "owes a round")


def test_the_sheet_says_that_a_captive_surgeons_ability_is_off(campaign):
    muster(campaign, man("Doc", ability="surgeon"))
    campaign.record(do("capture", officer="Doc", captor="Them"))
    assert officer(campaign, "Doc").ability_off == "off while he is captive"
    campaign.record(do("ruling", id="absent-surgeon", reading="treats", reason="agreed"))
    assert officer(campaign, "Doc").ability_off is None
