"""Changing and publishing pairings, and what each reader then sees."""

import pytest

from tests.projections.league.club import FIVE, PUBLISH, TURN, fight, states
from tests.support import do

FORM = "/pairings/change"


@pytest.fixture
def room(empty_room):
    empty_room.campaign.apply(FIVE)
    return empty_room


def titles(page):
    return [each.text for each in page.html.select("form h3")]


def test_the_referee_changes_the_suggestion_checks_it_and_publishes_it(room):
    form = room.referee().open(FORM)
    assert titles(form) == ["Gulls – Larks", "Otters – Terns", "Wrens has a bye"]
    checked = form.send("pairings", {room.id("Larks"): "bye", room.id("Wrens"): "1"}, action="check")
    assert titles(checked) == ["Gulls – Wrens", "Otters – Terns", "Larks has a bye"]
    assert states(room.campaign) == []
    checked.send("pairings")
    assert states(room.campaign) == [("Gulls", "Wrens", "due"), ("Otters", "Terns", "due"), ("Larks", "bye")]
    assert titles(room.referee().open(FORM)) == titles(checked)


def test_suggesting_again_leaves_out_the_absent(room):
    again = room.referee().open(FORM).send("pairings", {room.id("Larks"): ""}, action="suggest")
    assert titles(again) == ["Gulls – Otters", "Terns – Wrens", "Not playing"]
    assert "Not paired: Larks." in again.send("pairings").text


def test_a_warband_left_alone_in_its_game_is_refused_at_its_input(room):
    refused = room.referee().open(FORM).send("pairings", {room.id("Larks"): ""})
    assert (refused.status, states(room.campaign)) == (422, [])
    assert refused.html.find(attrs={"aria-invalid": "true"})["name"] == room.id("Gulls")
    assert "Gulls is alone in its game." in refused.text


@pytest.mark.parametrize("meanwhile", [TURN, do("retire", warband="Larks"), do("retire", warband="Wrens")])
def test_a_form_from_before_a_change_records_nothing(room, meanwhile):
    form = room.referee().open(FORM)
    room.campaign.record(meanwhile)
    assert (form.send("pairings").status in (409, 422), states(room.campaign)) == (True, [])


def test_with_nobody_playing_the_pairings_are_withdrawn(room):
    nobody = {room.id(name): "" for name in room.campaign.warbands()}
    assert "There is no game to publish." in room.referee().open(FORM).send("pairings", nobody).text
    room.campaign.record(PUBLISH)
    assert "are withdrawn" in room.referee().open(FORM).send("pairings", nobody).text


def test_republishing_keeps_the_games_that_were_played(room):
    room.campaign.apply([PUBLISH, fight("Cove", "Gulls", "Larks")])
    room.referee().open(FORM).send("pairings", {room.id("Wrens"): "1"})
    assert states(room.campaign) == [("Otters", "Terns", "Wrens", "due"), ("Gulls", "Larks", "played")]


def test_only_the_referee_is_offered_the_form(room):
    for phone in room.player("Gulls"), room.visitor():
        assert phone.open(FORM).html.select("form select") == []


def test_a_players_front_page_opens_the_briefing_and_the_form_of_his_game(room):
    room.campaign.record(PUBLISH)
    phone = room.player("Larks")
    briefing, after = (phone.open(a["href"]) for a in phone.open("/").html.select("#to-do a"))
    assert briefing.fields("sides").getlist("side") == [room.id("Gulls"), room.id("Larks")]
    assert "Gulls captain" in briefing.text
    after.send("aftermath")
    assert states(room.campaign)[0] == ("Gulls", "Larks", "played")
    assert "Next game" not in phone.open("/").text
    assert "Gulls – Larks played" in room.visitor().open("/").text
    assert "You have no game" in room.player("Wrens", "Wren").open("/").html.find(id="to-do").text


def test_the_end_of_a_turn_shows_who_has_not_played_and_what_is_owed(room):
    room.campaign.apply([PUBLISH, fight("Cove", "Gulls", "Larks", out=["Gulls captain"])])
    page = room.referee().open("/turn")
    assert "and no bye: Otters, Terns." in page.text
    assert room.campaign.owed()[0].prompt in page.text
