"""Corrections in full: previews, `also`, inserts, dice, and undo."""

import pytest

from commands.rules.battle import sides
from keelbook import Blocked
from tests.commands.scenes import fight, hire, injury, luck, muster, needs
from tests.support import do, figures, man, officer, refusal


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="a typo", **more)


def sheets(campaign):
    return [figures(campaign.sheet(name)) for name in campaign.warbands()]


def gold(change):
    return do("adjust", warband="Us", gold=change, reason="trade")


def test_a_fatal_typo_found_late_previews_the_succession_and_every_entry_affected(tortuga):
    preview = tortuga.record(correct(7, injury("Hale", 1, 4)), dry_run=True).preview
    assert [changed.entry for changed in preview.changed] == [7, 8, 20]
    assert any("Reed becomes the captain" in line for line in preview.changed[1].after)
    assert [(each.officer, each.field, each.before, each.after) for each in preview.changes] == [
        (None, "captain", "Hale", "Reed"),
        ("Hale", "status", "fit", "dead"),
    ]


def test_a_correction_already_spent_names_the_purchase_which_the_club_may_keep(campaign):
    muster(campaign, gold=60)
    campaign.apply([do("loot", warband="Us", gold=100), gold(-90)])
    smaller = do("loot", warband="Us", gold=10)
    blocked = refusal(campaign, correct(3, smaller))
    assert isinstance(blocked, Blocked)
    assert [(each.entry, each.keepable) for each in blocked.preview.blocked] == [(4, True)]
    campaign.record(correct(3, smaller, also=[{"entry": 4, "keep": True}]))
    assert (campaign.sheet("Us").gold, campaign.log()[3].irregular) == (-80, True)
    campaign.record(correct(3, do("loot", warband="Us", gold=11)))
    assert campaign.sheet("Us").gold == -79


def test_keep_cannot_waive_integrity(tortuga):
    also = [{"entry": 18, "with": []}, {"entry": 27, "keep": True}]
    assert "#27" in str(refusal(tortuga, correct(14, injury("Íñigo", 1, dodger=4), also=also)))


def test_a_locked_match_moves_xp_after_later_battles_and_keeps_both_views(tortuga):
    tortuga.record(correct(40, do("xp", officer="Реми", gain=3)))
    assert (officer(tortuga, "Люк").xp, officer(tortuga, "Реми").xp) == (10, 7)
    assert [line.xp for line in tortuga.sheet("Чёрная лилия", 43, as_known=True).officers[1:3]] == [13, 4]


@pytest.mark.parametrize(
    ("where", "lines"), [("before", [(5, 935), (3, 945)]), ("after", [(3, 950), (5, 945)])]
)
def test_an_insert_leaves_the_entry_and_shifts_no_number(campaign, where, lines):
    muster(campaign)
    campaign.apply([gold(10), do("turn"), correct(3, gold(-5), insert=where)])
    assert [(line.entry, line.balance) for line in campaign.why("Us", "gold").lines[-2:]] == lines


def test_a_hire_inserted_before_another_does_not_take_over_his_career(campaign):
    muster(campaign)
    first, second = hire("Finn", dice={"joining": 1}), hire("Gus", dice={"joining": 2})
    campaign.apply([first, do("xp", officer="Finn", gain=5), correct(3, second, first)])
    assert (officer(campaign, "Finn").xp, officer(campaign, "Gus").xp) == (9, 4)


def test_a_misspelt_name_is_corrected_without_touching_later_entries(campaign):
    muster(campaign)
    campaign.apply(
        [hire("Fin", dice={"joining": 1}), do("xp", officer="Fin", gain=5), correct(3, hire("Finn"))]
    )
    assert (officer(campaign, "Finn").xp, campaign.owed()) == (9, [])


def test_the_programs_dice_are_reused_and_never_rolled_again(campaign):
    muster(campaign, man("Purser", ability="treasurer"), nation="dutch")
    rolled = campaign.record(do("loot", warband="Us", gold=10, roll=True)).dice
    for amount in range(11, 17):
        assert campaign.record(correct(3, do("loot", warband="Us", gold=amount, roll=True))).dice == rolled


def test_a_die_that_a_correction_newly_needs_is_owed(campaign):
    muster(campaign, man("Eel", ability="dodger"))
    campaign.apply(
        [fight("Eel"), injury("Eel", 5, outcome="recovered"), correct(4, injury("Eel", 1) | {"roll": True})]
    )
    assert needs(campaign) == [("Eel", "dodger")]


def test_an_entry_that_todays_rules_would_decide_otherwise_is_blocked_not_changed(tortuga, monkeypatch):
    monkeypatch.setattr(sides, "SURRENDER_LUCK", 2)
    fix = correct(22, do("loot", warband="Sea Hounds", gold=40))
    assert [each.entry for each in refusal(tortuga, fix).preview.blocked] == [33]
    tortuga.record(fix | {"also": [{"entry": 33, "keep": True}]})
    assert tortuga.sheet("Чёрная лилия").luck == 6


def test_the_log_says_who_changed_an_entry_and_why(tortuga):
    tortuga.record(correct(10, do("loot", warband="Sea Hounds", gold=25), by="Referee"))
    assert [(each.entry, each.by, each.reason) for each in tortuga.log()[9].versions] == [
        (10, None, None),
        (44, "Referee", "a typo"),
    ]


def test_undo_takes_entries_back_one_by_one_and_can_itself_be_undone(campaign):
    muster(campaign)
    campaign.apply([gold(1), gold(10)])
    purses = []
    for command in (do("undo"), do("undo"), do("undo", entry=6), do("undo")):
        campaign.record(command)
        purses.append(campaign.sheet("Us").gold)
    assert purses == [941, 940, 941, 940]


@pytest.mark.parametrize(
    "restating",
    [
        correct(
            14, injury("Íñigo", 1, dodger=4), also=[{"entry": 18, "with": []}, {"entry": 27, "with": []}]
        ),
        do("ruling", id="spending-luck", reading="doubled", since=1, reason="agreed"),
    ],
)
def test_undo_of_a_restatement_puts_everything_back(tortuga, restating):
    before = sheets(tortuga)
    tortuga.record(restating)
    assert sheets(tortuga) != before
    tortuga.record(do("undo"))
    assert sheets(tortuga) == before


def test_undo_brings_back_a_program_roll_that_a_correction_replaced(campaign):
    muster(campaign)
    (die,) = campaign.record(
        hire(
            roll=True, options=["surgeon", "dodger", "carpenter", "diligent", "inspiration", "pyrotechnician"]
        )
    ).dice[:1]
    campaign.apply([correct(3, hire(dice={"joining": 1 if die.face > 1 else 2})), do("undo")])
    assert campaign.log()[2].dice[0] == die


def test_there_may_be_nothing_to_undo(campaign):
    assert "nothing to undo" in str(refusal(campaign, do("undo")))


def test_an_older_correction_is_not_undone_over_a_newer_one(campaign):
    muster(campaign)
    campaign.apply([luck(gain=1), correct(3, luck(gain=2)), correct(3, luck(gain=3))])
    assert "changed again in entry 5" in str(refusal(campaign, do("undo", entry=4)))


def test_undo_can_keep_an_entry_that_it_puts_back(campaign):
    muster(campaign, gold=60)
    campaign.apply([gold(100), gold(1), gold(-90), correct(4, gold(2), also=[{"entry": 5, "with": []}])])
    campaign.apply([correct(3, gold(10)), do("undo", entry=6, also=[{"entry": 5, "keep": True}])])
    assert campaign.sheet("Us").gold == -79


def test_voiding_a_candidate_does_not_turn_a_later_hire_into_another_man(campaign):
    muster(campaign)
    offer = do("candidate", warband="Us", primary="melee", secondary="speed", dice={"pattern": 1})
    campaign.apply([offer | {"rank": "novice"}, offer | {"rank": "veteran"}])
    campaign.record(do("recruit", warband="Us", candidate=1, name="Finn"))
    assert "#5  Candidate 1 would now be another man" in str(refusal(campaign, correct(3)))
