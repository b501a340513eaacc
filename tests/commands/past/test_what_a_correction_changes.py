"""A correction changes what it was asked to, and says what else follows."""

import pytest

from keelbook import Blocked, WhoIsWho
from tests.commands.rules.recruiting.test_candidates import TABLES, book, candidate, recruit
from tests.commands.scenes import fight, hire, injury, muster
from tests.support import do, fault, found, man, officer, refusal


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="misheard", **more)


def gold(change):
    return do("adjust", warband="Us", gold=change, reason="fortune")


def test_amending_an_entry_leaves_what_was_inserted_beside_it(campaign):
    campaign.apply(fault("insert-then-amend"))
    assert campaign.sheet("Larks").gold == 300 - 60 + 30


def test_what_was_inserted_is_corrected_and_undone_by_its_own_number(campaign):
    muster(campaign)
    campaign.apply([do("turn"), correct(3, fight(), gold(10), insert="after")])
    receipt = campaign.record(correct(4, gold(20)))
    assert "drops one of them" in receipt.preview.warnings[0] and "Reef" in receipt.preview.warnings[0]
    campaign.record(do("undo", entry=4))
    assert (campaign.sheet("Us").gold, campaign.sheet("Us").turn) == (1000 - 60, 2)


def test_a_respelt_officer_keeps_his_career_and_a_forgotten_one_gets_none_of_it(campaign):
    receipt = campaign.apply(fault("found-respell"))[-1]
    assert (officer(campaign, "Tibbs").status, officer(campaign, "Finn").status) == ("dead", "fit")
    assert receipt.preview.warnings == ("Tibbs is taken to be Tibs, with all of that career.",)
    as_first_written = " ".join(campaign.log()[0].versions[0].lines)
    assert "Tibs " in as_first_written and "Finn" not in as_first_written


@pytest.fixture
def bereaved(campaign):
    muster(campaign, man("Tom"))
    campaign.apply([fight("Tom"), injury("Tom", 1)])
    return campaign


def us(*names):
    return found("Us", "english", man("Cap"), *map(man, names))


@pytest.mark.parametrize("names", [["Finn"], ["Finn", "Gus"], ["Tim", "Tomm"]])
def test_where_it_is_not_certain_who_is_who_it_asks(bereaved, names):
    error = refusal(bereaved, correct(1, us(*names)))
    assert isinstance(error, WhoIsWho)
    assert (error.officer, error.candidates) == ("Tom", tuple(names))
    bereaved.record(correct(1, us(*names), who=[{"was": "Tom", "now": names[-1]}]))
    assert [each.name for each in bereaved.sheet("Us").officers if each.status == "dead"] == names[-1:]


def test_if_nobody_is_the_same_man_his_entries_are_blocked(bereaved):
    error = refusal(bereaved, correct(1, us("Finn"), who={"was": "Tom"}))
    assert [each.entry for each in error.preview.blocked] == [3, 4]


def test_two_names_can_be_swapped(bereaved):
    who = [{"was": "Tom", "now": "Cap"}, {"was": "Cap", "now": "Tom"}]
    bereaved.record(correct(1, found("Us", "english", man("Tom"), man("Cap")), who=who))
    assert (officer(bereaved, "Cap").status, officer(bereaved, "Tom").status) == ("dead", "fit")


@pytest.mark.parametrize("who", [{"was": "Tom", "now": "Nobody"}, {"was": "Nobody", "now": "Finn"}])
def test_an_answer_about_somebody_who_is_not_there_is_refused(bereaved, who):
    assert "Nobody" in str(refusal(bereaved, correct(1, us("Finn"), who=who)))


def test_an_officer_with_no_career_is_replaced_unasked(campaign):
    muster(campaign, man("Tom"))
    campaign.record(correct(1, us("Finn", "Gus")))
    assert [each.name for each in campaign.sheet("Us").officers] == ["Cap", "Finn", "Gus"]


def test_a_blocked_correction_tells_the_cause_from_what_follows_and_one_choice_keeps_all(campaign):
    *played, correction = fault("knock-on")
    campaign.apply(played)
    error = refusal(campaign, correction)
    assert [(each.entry, each.follows) for each in error.preview.blocked] == [(5, None), (6, 5), (7, 5)]
    assert (error.preview.kept, error.preview.left) == ((5,), ())
    assert "Blocked only because of that: #6, #7." in str(error)
    assert campaign.record(correction | {"keep_all": True}).preview.kept == (5,)
    assert [entry.entry for entry in campaign.log() if entry.irregular] == [5]


def test_keeping_everything_says_what_is_left(bereaved):
    bereaved.apply([do("xp", officer="Cap", gain=1), gold(-800)])
    deadly = correct(3, fight("Tom", "Cap"), injury("Cap", 1), gold(-100), keep_all=True)
    preview = refusal(bereaved, deadly).preview
    assert (preview.kept, preview.left, [each.entry for each in preview.blocked]) == ((6,), (5,), [5])


def test_a_waiver_covers_the_debt_that_was_shown_and_no_more(campaign):
    muster(campaign)
    campaign.apply([gold(30), gold(-970), correct(3, gold(20), keep_all=True), correct(3, gold(30))])
    with pytest.raises(Blocked, match="#4"):
        campaign.record(correct(3, gold(19)))
    campaign.record(correct(3, gold(20)))
    with pytest.raises(Blocked, match="#4"):
        campaign.record(correct(3, gold(19)))
    campaign.record(correct(3, gold(19), also=[{"entry": 4, "keep": True}]))
    assert campaign.sheet("Us").gold == 940 + 19 - 970


def test_an_override_that_waived_nothing_covers_nothing_later(campaign):
    muster(campaign)
    campaign.apply([gold(30), gold(-970) | {"override": "just in case"}])
    assert [each.entry for each in refusal(campaign, correct(3)).preview.blocked] == [4]


@pytest.mark.parametrize("taken_back", [4, 5])
def test_later_entries_keep_their_days_when_a_turn_or_a_battle_is_undone(campaign, taken_back):
    muster(campaign)
    campaign.apply([fight(date="2026-03-01"), do("turn", date="2026-03-08")])
    if taken_back == 5:
        campaign.record(fight(name="Cove", date="2026-03-08"))
    last = campaign.apply([gold(1) | {"date": "2026-03-08"}, gold(2)])[-1].entry
    for command in (do("undo", entry=taken_back), correct(1, found("Us", "english", man("Cap"), gold=900))):
        campaign.record(command)
        assert str(campaign.log()[last - 1].day) == "2026-03-08"


def test_an_undo_that_hands_a_career_back_to_another_name_says_so(campaign):
    muster(campaign, man("Tom"))
    campaign.apply([correct(1, us("Finn")), do("xp", officer="Finn", gain=1)])
    warnings = campaign.record(do("undo", entry=3)).preview.warnings
    assert warnings == ("Tom is taken to be Finn, with all of that career.",)


def test_the_preview_tells_what_overspends_only_once_the_cause_is_kept(campaign):
    muster(campaign)
    campaign.apply([gold(30), gold(-960), gold(-10)])
    error = refusal(campaign, correct(3))
    (hidden,) = error.preview.also_kept
    assert ([each.entry for each in error.preview.blocked], error.preview.kept) == ([4], (4, 5))
    assert hidden.entry == 5 and "-20" in hidden.reason.replace("−", "-") and hidden.reason in str(error)
    assert campaign.record(correct(3, keep_all=True)).preview.also_kept[-1] == hidden


def test_an_entry_that_misses_a_blocked_hire_follows_it_though_it_needs_a_waiver_too(campaign):
    muster(campaign)
    campaign.apply([gold(100), gold(-940), hire("Tom", dice={"joining": 2})])
    campaign.record(correct(5, hire("Tom", dice={"joining": 2})))
    campaign.apply([fight("Tom"), injury("Tom", 1)])
    campaign.record(correct(8, injury("Tom", 1), gold(-5)))
    preview = refusal(campaign, correct(3)).preview
    assert [(each.entry, each.follows) for each in preview.blocked] == [(5, None), (7, 5), (8, 5)]
    assert [each.entry for each in preview.also_kept] == [8]


def test_repeating_an_old_override_does_not_deepen_the_debt(campaign):
    def spend(price, reason="on credit"):
        return gold(-price) | {"override": reason}

    muster(campaign)
    campaign.record(spend(950))
    assert "old override does not cover" in str(refusal(campaign, correct(3, spend(951))))
    campaign.apply([correct(3, spend(945)), correct(3, gold(1), spend(951))])
    campaign.apply([correct(3, spend(960, "more credit")), correct(3, spend(970), override="agreed")])
    assert campaign.sheet("Us").gold == -30


def test_a_later_entry_amended_under_its_old_override_is_blocked_by_a_deeper_debt(campaign):
    muster(campaign)
    campaign.apply([gold(30), debt := gold(-980) | {"override": "on credit"}])
    correction = correct(3, also=[{"entry": 4, "with": [debt]}])
    assert [each.entry for each in refusal(campaign, correction).preview.blocked] == [4]
    assert campaign.record(correction | {"keep_all": True}).preview.kept == (4,)


def joining(way, name, **more):
    """Entry 3, for each way in which an officer comes in."""
    if way == "hire":
        return hire(name, dice={"joining": 2}) | more
    officers = [man("Boss", captain=True), man(name, "novice") | more]
    return do("opening", warband="Salts", nation="dutch", gold=5, luck=1, officers=officers)


@pytest.mark.parametrize("way", ["hire", "opening"])
@pytest.mark.parametrize(
    ("was", "now", "more", "asks"),
    [
        ("Tibs", "Tibbs", {}, False),
        ("Fernandes", "Fernandez", {}, False),
        ("Juan", "Joan", {}, True),
        ("Mario", "Maria", {}, True),
        ("Tibs", "Tibbs", {"rank": "veteran"}, True),
        ("Tibs", "Tibbs", {"secondary": "speed"}, True),
    ],
)
def test_a_respelling_is_assumed_only_where_nothing_else_is_in_doubt(campaign, way, was, now, more, asks):
    muster(campaign)
    campaign.apply([joining(way, was), do("xp", officer=was, gain=1)])
    correction = correct(3, joining(way, now, **more))
    if asks:
        assert isinstance(refusal(campaign, correction), WhoIsWho)
        correction["who"] = {"was": was, "now": now}
    assert "is taken to be" in campaign.record(correction).preview.warnings[0]


def test_a_career_goes_to_another_warband_only_with_a_warning(campaign):
    muster(campaign)
    campaign.apply([joining("hire", "Tibs"), do("xp", officer="Tibs", gain=1)])
    assert isinstance(refusal(campaign, correct(3, joining("hire", "Tibbs", warband="Them"))), WhoIsWho)
    warnings = campaign.record(correct(3, joining("hire", "Tibs", warband="Them"))).preview.warnings
    assert warnings == ("Tibs now joins Them instead of Us, and takes all of his career there.",)


def test_another_candidate_under_a_like_name_is_not_taken_for_the_same_man(campaign):
    muster(campaign, man("Press", ability="recruiter"), nation="french")
    campaign.apply([book(TABLES), candidate([1], rank=1), candidate([1], rank=3)])
    campaign.apply([recruit(1, "Tibs"), do("xp", officer="Tibs", gain=1)])
    assert isinstance(refusal(campaign, correct(6, recruit(2, "Tibbs"))), WhoIsWho)
    assert "is taken to be" in campaign.record(correct(6, recruit(1, "Tibbs"))).preview.warnings[0]
