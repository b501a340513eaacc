"""What entries did, in a sentence or two."""

import pytest

from keelbook import speaking
from tests.commands.scenes import fight, injury, muster
from tests.support import accounts_of, do, man


def loot(gold, warband="Us", **more):
    return do("loot", warband=warband, gold=gold, **more)


@pytest.fixture
def gold(campaign):
    muster(campaign, man("Mate"))
    return campaign.sheet("Us").gold


def test_a_death_comes_first_and_a_rehearsal_says_what_the_record_will(campaign, gold):
    game = [fight("Cap", winner="Them"), loot(27), injury("Cap", 1)]
    foretold = str(campaign.rehearse(game).gist())
    campaign.apply([*game, loot(100)])
    said = f"Cap died. Mate is the captain. Them won Reef. Gold {gold} → {gold + 27}."
    assert foretold == str(campaign.gist(3, 5)) == said
    with speaking("ru"):
        assert campaign.gist(5).happened == "Cap погибает. Mate теперь капитан."


def test_no_death_is_left_out_for_brevity(campaign):
    names = ["Ash", "Birch", "Cedar", "Dock"]
    muster(campaign, *map(man, names))
    campaign.apply([fight(*names), *(injury(name, 1) for name in names)])
    assert campaign.gist(3, 7).happened == "Ash died. Birch died. Cedar died. Dock died."


def test_anothers_figures_are_named_and_come_after_the_readers(campaign, gold):
    theirs = campaign.sheet("Them").gold
    campaign.apply([fight(), loot(5), loot(7, "Them")])
    assert campaign.gist(3, 5, "Them").figures == (
        f"Gold {theirs} → {theirs + 7}. Us: gold {gold} → {gold + 5}."
    )


def test_a_correction_gives_both_sums_and_the_purse_of_its_day(campaign, gold):
    campaign.apply([fight(), loot(50), do("adjust", warband="Us", gold=-8, reason="dues")])
    campaign.apply([do("correct", entry=4, with_=[loot(5)], reason="recounted"), loot(1)])
    assert str(campaign.gist(6, warband="Us")) == (
        f"The referee corrected your loot at Reef: 50 → 5. Gold {gold + 42} → {gold - 3}."
    )
    assert campaign.gist(7).figures == f"Gold {gold - 3} → {gold - 2}."
    assert [(each.text, each.corrected) for each in campaign.briefs([4])] == [("Loot 5.", True)]


def test_a_corrected_die_names_the_man(campaign, gold):
    campaign.apply([fight("Mate"), injury("Mate", 1)])
    campaign.record(do("correct", entry=4, with_=[injury("Mate", 6, outcome="recovered")], reason="misread"))
    assert str(campaign.gist(5)) == (
        "The referee corrected an entry at Reef. It read: Mate died. It now reads: Mate recovers."
    )


def test_a_waiver_says_what_was_lacking(campaign, gold):
    campaign.record(do("buy", warband="Us", item="Crown", price=gold + 45, override="we let him owe it"))
    said = f"Us spent {gold + 45} gold with {gold} in the purse. Recorded anyway: we let him owe it."
    assert campaign.gist(3).happened.startswith(f"Us spent {gold + 45} gold, more than the purse held.")
    assert [each.text for who in campaign.audit().authors for each in who.findings] == [said]


def test_loot_and_a_compensation_are_told_apart(campaign, gold):
    paid = do("pay", warband="Us", to="Them", gold=20, compensation=True)
    campaign.apply([fight(surrender={"by": "Us", "to": "Them", "compensated": True}), loot(14), paid])
    assert "Us. Loot 14. Paid 20 for the surrender." in accounts_of(campaign)


def test_a_die_that_counted_for_nothing_is_not_left_to_the_details(campaign, gold):
    campaign.apply([fight("Mate"), injury("Mate", 6, surgeon=5, outcome="recovered")])
    assert str(campaign.gist(4)).startswith("Mate recovers. Not used: Surgeon's die, as ")


def test_a_second_half_is_not_called_late(campaign, gold):
    campaign.apply([fight(), loot(3)])
    campaign.record(do("side", battle="Reef", out=["Thug"], by="Dima"))
    entry = campaign.log()[-1]
    assert "Dima added a side." in entry.lines
    assert entry.remarks == ["Entered by Dima for Us, Them."]
