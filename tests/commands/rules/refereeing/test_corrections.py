from tests.commands.scenes import fight, injury, muster
from tests.support import do, figures, officer, refusal, tortuga_commands

LILY = "Чёрная лилия"
FATAL = injury("Hale", 1, 4)


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="misread", **more)


def test_a_corrected_loot_changes_the_past_but_not_what_was_known(tortuga):
    assert tortuga.record(correct(11, do("loot", warband=LILY, gold=35))).entry == 44
    sheets = tortuga.sheet(LILY, 12), tortuga.sheet(LILY, 12, as_known=True), tortuga.sheet(LILY)
    assert [sheet.gold for sheet in sheets] == [180, 195, 195]
    assert [version.commands[0]["gold"] for version in tortuga.log()[10].versions] == [50, 35]


def test_a_fatal_typo_found_late_makes_a_captive_captain(tortuga):
    preview = tortuga.record(correct(7, FATAL)).preview
    assert ("captain", "Hale", "Reed") in [(c.field, c.before, c.after) for c in preview.changes]
    assert ([entry.entry for entry in preview.changed], preview.blocked) == ([7, 8, 20], ())
    assert [tortuga.sheet("Sea Hounds", at).captain for at in (6, 7, 8)] == ["Hale", None, "Reed"]
    assert (officer(tortuga, "Hale").status, officer(tortuga, "Reed", 8).status) == ("dead", "captive")
    assert tortuga.sheet("Sea Hounds", 43, as_known=True).captain == "Hale"


def test_correcting_back_restores_every_sheet(tortuga):
    def sheets():
        return [figures(tortuga.sheet(name, at)) for name in tortuga.warbands() for at in (7, 8, 20, None)]

    before = sheets()
    tortuga.apply([correct(7, FATAL), correct(7, tortuga_commands()[6])])
    assert sheets() == before
    assert [version.entry for version in tortuga.log()[6].versions] == [7, 44, 45]
    assert "entry 7" in str(refusal(tortuga, correct(44)))


def test_a_correction_is_refused_until_blocked_entries_are_settled(tortuga):
    fix = correct(14, injury("Íñigo", 1, dodger=4))
    error = refusal(tortuga, fix)
    assert [entry.entry for entry in error.preview.blocked] == [18, 27]
    assert "#18" in str(error) and "#27" in str(error)
    tortuga.record(fix | {"also": [{"entry": 18, "with": []}, {"entry": 27, "with": []}]})
    assert [tortuga.sheet("Los Fieles", at).captain for at in (25, 26)] == ["Ruiz", "Diego"]


def test_loot_already_spent_names_the_purchase_which_may_be_kept_as_a_debt(campaign):
    muster(campaign, gold=60)
    campaign.apply([do("loot", warband="Us", gold=100), do("adjust", warband="Us", gold=-90, reason="guns")])
    fix = correct(3, do("loot", warband="Us", gold=10))
    assert "#4" in str(refusal(campaign, fix))
    campaign.record(fix | {"also": [{"entry": 4, "keep": True}]})
    assert (campaign.sheet("Us").gold, campaign.log()[3].irregular) == (-80, True)


def test_xp_of_an_old_battle_can_be_moved_and_both_views_remain(tortuga):
    fix = correct(17, do("xp", officer="Ruiz", gain=2))
    assert "#27" in str(refusal(tortuga, fix))  # The tie that it settled is gone.
    tortuga.record(fix | {"also": [{"entry": 27, "with": []}]})
    views = (tortuga.sheet("Los Fieles", 18, as_known=known) for known in (True, False))
    assert [[line.xp for line in sheet.officers] for sheet in views] == [[19, 12, 12], [21, 10, 12]]


def test_a_die_that_a_correction_newly_needs_is_owed(tortuga):
    tortuga.record(correct(21, injury("Joost", 5, outcome="recovered")))
    assert [(question.entry, question.need) for question in tortuga.owed()] == [(23, "treasurer")]


def test_a_replacement_of_another_kind_is_recorded_with_a_warning(tortuga):
    slip = correct(43, do("loot", warband=LILY, gold=35))
    (warning,) = tortuga.apply([slip], dry_run=True)[0].preview.warnings
    assert "entry 43 is of one kind (“Add gold to the purse" in warning and "loot" in warning
    assert tortuga.record(slip).preview.warnings == (warning,)
    assert tortuga.record(do("undo")).preview.warnings == ()


def test_amending_voiding_and_inserting_bring_no_warning(tortuga):
    loot = do("loot", warband=LILY, gold=35)
    for plain in correct(11, loot), correct(43, loot, insert="after"), correct(43), correct(43, loot):
        assert tortuga.record(plain).preview.warnings == ()


def test_a_corrected_amount_keeps_the_day_and_the_battle_that_the_entry_stated(campaign):
    muster(campaign, date="2026-03-01")
    loot, dues = do("loot", warband="Us", gold=5), do("adjust", warband="Us", gold=-10, reason="dues")
    campaign.apply([fight(date="2026-03-06"), fight(name="Bay"), loot | {"battle": "Reef"}])
    campaign.record(dues | {"date": "2026-03-20"})
    campaign.record(do("correct", entry=5, with_=[loot | {"gold": 7}], reason="misread"))
    campaign.record(do("correct", entry=6, with_=[dues | {"gold": -15}], reason="misread"))
    assert (campaign.sheet("Us", "2026-03-10").gold, campaign.card(5).entry.battle) == (947, "Reef")


def test_a_dated_correction_dates_the_next_line_of_its_script(tortuga):
    void = do("correct", entry=11, with_=[], reason="no loot", date="2026-04-02")
    tortuga.apply([void, do("turn")])
    assert str(tortuga.log()[-1].day) == "2026-04-02"


def test_an_amended_entry_sheds_a_battle_that_is_voided_and_follows_one_that_is_renamed(campaign):
    muster(campaign)
    loot = do("loot", warband="Us", gold=5)
    campaign.apply([fight(), loot | {"battle": "Reef"}, fight(name="Bay")])
    campaign.record(do("correct", entry=3, with_=[fight(name="Shoal")], reason="misnamed"))
    campaign.record(do("correct", entry=4, with_=[loot | {"gold": 7}], reason="misread"))
    assert campaign.card(4).entry.battle == "Shoal"
    campaign.record(
        do("correct", entry=3, with_=[], also=[{"entry": 4, "with": [loot]}], reason="not played")
    )
    assert (campaign.card(4).entry.battle, campaign.sheet("Us").gold) == (None, 945)


def test_a_note_can_be_moved_from_a_battle_to_a_warband(campaign):
    muster(campaign)
    campaign.apply([fight(), do("note", battle="Reef", text="fog")])
    campaign.record(do("correct", entry=4, with_=[do("note", warband="Us", text="fog")], reason="misplaced"))
    assert campaign.sheet("Us").note == "fog"
