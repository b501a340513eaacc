"""A battle is told in a few sentences, and its totals in the appendix are those of the sheets."""

import re

import pytest

from keelbook import Campaign, Player, render, speaking
from keelbook.demo import demo_commands
from tests.commands.scenes import answer, capture, fight, injury, luck, muster
from tests.support import accounts_of, do, found, man


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("demo") / "demo.keelbook", demo_commands()) as campaign:
        yield campaign


def last_tale(campaign):
    return campaign.chronicle().battles[-1].lines


def test_a_plain_battle_begins_with_its_result_and_has_no_bookkeeping(demo):
    assert demo.chronicle().battles[0].lines == (
        "Crimson Lark forced Storm Gulls to surrender at sea.",
        "Tibbs (Storm Gulls) was captured by Crimson Lark and was set free.",
        "Doctor Quill (Storm Gulls) advanced in Reaction.",
        "Edward Marsh (Storm Gulls) must miss 1 game and took a lasting injury: old shoulder wound.",
    )
    story, appendix = render(demo.chronicle(), "md").partition("## The season")[2].split("## Appendix", 1)
    assert ("Loot 45" in story, "Loot 45" in appendix) == (False, True)


def test_a_death_and_its_succession_lead_and_so_does_a_dodgers_luck(demo):
    assert [battle.lines[:2] for battle in demo.chronicle().battles[1:3]] == [
        (
            "Van Veen (Sea Otters) died. Bram is the captain.",
            "Storm Gulls and Sea Otters fought to a draw on land.",
        ),
        (
            "Gaspard (Crimson Lark) came away unhurt, with a Dodger's luck.",
            "Storm Gulls beat Crimson Lark and Sea Otters on land.",
        ),
    ]


def test_a_rescue_and_a_prize_lead(campaign):
    muster(campaign, man("Mate"))
    campaign.apply(
        [do("ship", warband="Them", name="Rosa", model="sloop", price=1, guns=2), fight(), capture("Mate")]
    )
    campaign.record(fight(name="Gaol", prisoner="Mate", rescued=True, winner="Us"))
    campaign.record(do("prize", warband="Us", ship="Rosa", from_="Them"))
    assert last_tale(campaign) == (
        "Mate (Us) was rescued from Them.",
        "Us took Rosa from Them as a prize.",
        "Us beat Them.",
    )


@pytest.mark.parametrize("hands, upset", [(2, False), (1, True)])
def test_an_upset_goes_by_the_ratings_before_the_game(campaign, hands, upset):
    campaign.record(found("Us", "english", *(man(f"Tar {n}") for n in range(hands))))
    campaign.record(found("Them", "dutch", man("Foe"), man("Thug")))
    campaign.apply(
        [do("remember", figures={"rating.officer": 10}), fight("Thug", winner="Us"), injury("Thug", 1)]
    )
    told = "An upset: Us beat Them. The ratings had stood at 10 against 20." if upset else "Us beat Them."
    assert last_tale(campaign) == ("Thug (Them) died.", told)


def test_with_no_rating_an_upset_goes_by_wins(campaign):
    muster(campaign)
    campaign.apply(fight(name=f"Game {n}", winner="Them") for n in range(2))
    campaign.record(fight(name="Near", winner="Us"))
    assert last_tale(campaign) == ("Us beat Them.",)
    campaign.apply([*(fight(name=f"Game {n}", winner="Them") for n in (2, 3)), fight(winner="Us")])
    assert last_tale(campaign) == ("An upset: Us beat Them. Their wins had stood at 1 against 4.",)


def test_a_release_is_part_of_one_total_with_each_reason_once(demo):
    assert accounts_of(demo)[-1] == (
        "Crimson Lark. Loot 45. Luck +6. "
        "The surrender of Storm Gulls, accepted without compensation: +1, and +1 for the Aristocrat. "
        "Tibbs is set free: +1, and +1 for the Aristocrat. "
        "Freeing a ship of Storm Gulls: +1, and +1 for the Aristocrat."
    )
    before, after = (demo.sheet("Crimson Lark", f"{side}:Salt Key").luck for side in ("before", "battle"))
    assert after - before == 6


def test_luck_spent_and_luck_lost_are_told_apart_even_for_one_reason(campaign):
    muster(campaign, luck=5)
    campaign.apply([fight(), luck(spend=2), luck(lose=2)])
    assert accounts_of(campaign) == (
        "Us. Luck −4. Fortunes of war: −2. Fortunes of war: −2. In all, 2 spent and 2 lost.",
    )


def test_an_aristocrats_bonus_stays_apart_from_an_award_that_was_answered_later(campaign):
    muster(campaign, nation="french", ability="aristocrat")
    campaign.apply([fight(), capture("Thug", "Us"), do("release", officer="Thug", gear="returned")])
    campaign.record(answer(campaign, luck=1))
    assert accounts_of(campaign)[-1] == "Us. Luck +2. Thug is set free: +1, and +1 for the Aristocrat."


def test_two_halves_are_told_as_one_battle(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([fight("Mate", winner="Them"), do("side", battle="Reef", out=["Thug"], winner="Them")])
    assert last_tale(campaign) == ("Them beat Us.",)
    assert accounts_of(campaign) == ("Put out of action: Mate, Thug. Victory goes to: Them.",)


def test_a_womans_name_fits_in_both_languages(campaign):
    muster(campaign, man("Anne"), man("Mary"))
    campaign.apply([fight("Anne", "Mary"), injury("Anne", 1), injury("Mary", 3, outcome="wounded", misses=2)])
    campaign.record(capture("Mary"))
    english = " ".join(last_tale(campaign))
    assert (
        english == "Anne (Us) died. Us and Them fought. Mary (Us) must miss 2 games and was captured by Them."
    )
    assert not re.search(r"\b(he|his|him)\b", english, re.IGNORECASE)
    with speaking("ru"):
        assert last_tale(campaign) == (
            "Anne (Us) погибает.",
            "Отряды «Us» и «Them» сходятся в бою.",
            "Mary (Us) выбывает на 2 игры и попадает в плен к отряду «Them».",
        )


def test_the_lead_is_told_when_it_changes(demo):
    leads = [turn.lead for turn in demo.chronicle().turns]
    assert leads == [
        "Crimson Lark took the lead in the table.",
        None,
        "Storm Gulls took the lead in the table.",
        None,
    ]


def test_a_career_has_its_record_and_a_line_for_each_occasion(demo):
    career = demo.career("Storm Gulls", "Tibbs")
    assert career.record == "3 battles, 1 win, out of action once."
    assert [(deed.battle, deed.text) for deed in career.deeds] == [
        (None, "Tibbs signed on."),
        ("Salt Key", "Tibbs was captured by Crimson Lark and was set free."),
    ]
    assert career in demo.chronicle().companies[0].careers


def test_a_player_is_named_from_his_link_unless_something_else_names_him(campaign):
    muster(campaign)
    us, them = (campaign.sheet(name).id for name in ("Us", "Them"))

    def players():
        return {row.warband: row.player for row in campaign.chronicle().standings}

    def send(name, warband, *commands):
        campaign.apply([each | {"by": name} for each in commands], player=Player(name, warband), by_link=True)

    send("Dima", us, fight(winner="Us"), do("loot", warband="Them", gold=5))
    assert players() == {"Us": None, "Them": None}, "Either side may have typed that."
    send("Dima", us, do("confirm", battle="Reef", warband="Us"))
    send("Masha", them, do("flag", warband="Them", colour="red", emblem="skull"))
    campaign.record(do("flag", warband="Us", colour="black", emblem="skull", by="Only typed"))
    assert players() == {"Us": "Dima", "Them": "Masha"}
    campaign.record(do("player", warband="Us", name="Dmitry"))
    assert "1. Us (Dmitry): 1 win\n2. Them (Masha): 0 wins" in campaign.digest()
