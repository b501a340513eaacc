"""What the pages offer, so that nothing has to be typed or looked up twice."""

import re

import pytest

from tests.support import do, found, man

BATTLE = do("battle", name="Reef", warbands=["Gulls", "Larks"], out=["Marsh"])


@pytest.fixture
def club(empty_room):
    gulls = found("Gulls", "english", man("Marsh"), man("Quill", ability="surgeon"))
    empty_room.campaign.apply([gulls, found("Larks", "french", man("Lisle"))])
    return empty_room


def test_the_rolled_scenario_is_offered_until_the_battle_is_recorded(club):
    roll = do("scenario", warbands=["Gulls", "Larks"], dice={"scenario": 3})
    club.campaign.apply([do("remember", figures={"scenarios.3": "Ambush"}), roll])
    phone, table = club.referee(), f"/table?side={club.id('Larks')}&side={club.id('Gulls')}"
    assert phone.open(table).fields("start")["scenario"] == "Ambush"
    assert "Scenario rolled for Gulls, Larks: Ambush." in phone.open("/aftermath").text
    club.campaign.record(BATTLE | {"out": []})
    assert phone.open(table).fields("start")["scenario"] == ""


def test_roll_for_me_leaves_the_surgeon_to_the_player(club, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.randint", lambda *_bounds: 2)
    club.campaign.record(BATTLE)
    club.referee().open("/owed").send(f"answer-{club.campaign.owed()[0].id}", {"die.1": "roll"})
    assert [owed.need for owed in club.campaign.owed()] == ["surgeon"]


def test_the_shop_spells_the_items_of_the_book_as_their_owners_do(club):
    bought = do("buy", warband="Larks", item="Toledo Blade", price=5, remember=True)
    club.campaign.apply([bought, do("remember", figures={"items.pistol.price": 4})])
    text = club.referee().open(f"/w/{club.id('Gulls')}/shop").text
    assert "Pistol 4 gold" in text
    assert "Toledo Blade 5 gold" in text


def test_a_battle_that_waits_for_an_answer_links_to_the_question(club):
    club.campaign.record(BATTLE)
    page = club.referee().open("/aftermath", query_string={"side": [club.id("Gulls"), club.id("Larks")]})
    refused = page.send("aftermath", rematch="on")
    assert refused.html.select_one(".notice.bad a")["href"] == "/owed"


def test_a_letter_in_a_number_is_caught_at_its_own_field(club):
    pattern = club.player("Gulls").open("/aftermath").html.select_one("input[name$=loot]")["pattern"]
    assert [bool(re.fullmatch(pattern, typed)) for typed in ("20", " -3 ", "2o")] == [True, True, False]


def test_the_reading_in_force_comes_before_the_others(club):
    club.campaign.record(do("ruling", id="luck-floor", reading="debt", reason="agreed"))
    card = club.referee().open("/rulings").html.find(id="luck-floor")
    assert [each.text for each in card.select(".sub")] == ["In force", "Switch to it"]


def test_a_claim_is_not_shown_as_the_verdict(club):
    club.campaign.record(do("dispute", entry=1, claim="too much gold"))
    assert "Claim (#3): too much gold No verdict yet." in club.referee().open("/entry/1").text
