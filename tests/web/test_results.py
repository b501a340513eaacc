"""Draws, solo games, compensation, sailors lost and a name that is taken, on the After battle page."""

import pytest

from tests.support import do, found, man, officer
from tests.web.phones import Room
from tests.web.test_aftermath import send

GULLS, RATS = "Gulls", "Rats"
YIELD = {"Gulls.surrender": RATS, "Gulls.compensated.Rats": "on"}


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply([found(GULLS, "french", man("Ames"), man("Cat")), found(RATS, "dutch", man("Dirk"))])
    campaign.record(do("sailors", warband=GULLS, change=10, price=0))
    return Room(campaign, tmp_path)


def slip(room, inputs, sides=(GULLS, RATS), **more):
    return send(room, inputs, sides=sides, **more)


def half(room, warband=GULLS):
    return room.player(warband, "Anna").open(f"/b/{room.campaign.battles()[0].id}/add")


def figures(room):
    return [line.text for battle in room.campaign.battles() for line in battle.figures]


def purses(room):
    return [room.campaign.sheet(name).gold for name in (GULLS, RATS)]


def test_a_draw_is_recorded_and_counts_once_in_a_second_half(room):
    assert "The game is drawn." in slip(room, {"draw": "on", "name": "Reef"}).text
    assert slip(room, {"Gulls.loot": "5"}, page=half(room)).status == 200
    assert figures(room) == ["Reef: a draw", "Gulls: loot, 5 gold"]


def test_a_draw_with_a_winner_is_refused_at_the_result(room):
    page = slip(room, {"draw": "on", "winner": GULLS})
    assert page.html.select_one("#problem").find_next("input")["name"] == "winner"
    assert room.campaign.battles() == []


def test_a_second_half_that_says_draw_is_shown_beside_the_recorded_winner(room):
    slip(room, {"winner": RATS})
    page = half(room).send("aftermath", winner=[], draw="on")
    assert [each.text for each in page.html.select(".difference > p > strong")] == [
        "Who won: Rats",
        "Who won: Draw",
    ]


def test_naming_the_side_that_won_by_a_surrender_leaves_its_confirmation_standing(room):
    slip(room, {"Gulls.surrender": RATS, "name": "Reef"})
    room.campaign.record(do("confirm", battle="Reef", warband=RATS))
    assert slip(room, {"winner": RATS}, page=half(room)).status == 200
    assert room.campaign.battles()[0].confirmed_by == (RATS,)


def test_a_side_that_surrenders_and_wins_is_warned_on_the_page(room):
    page = slip(room, {"Gulls.surrender": RATS, "winner": GULLS})
    assert "Gulls both surrenders and wins" in page.text
    assert room.campaign.battles() == []
    page.send("aftermath")
    assert "Gulls: victory" in figures(room)


def test_a_solo_game_has_its_injuries_and_loot_and_needs_one_confirmation(room):
    inputs = {"Cat.part": "out", "Cat.injury": "1", "Gulls.loot": "7", "name": "Fort"}
    assert "tick the solo game" in slip(room, inputs, [GULLS]).text
    assert "The soldiers win." in slip(room, inputs | {"solo": "on"}, [GULLS], phone=room.player(GULLS)).text
    assert officer(room.campaign, "Cat").status == "dead"
    assert slip(room, {"Ames.xp": "1"}, [GULLS], page=half(room)).status == 200
    room.campaign.record(do("confirm", battle="Fort", warband=GULLS))
    assert room.campaign.battles()[0].unconfirmed == ()


def test_the_payer_enters_the_compensation_and_it_counts_once(room):
    gulls, rats = purses(room)
    slip(room, YIELD, phone=room.player(RATS, "Boris"))
    for _again in range(2):
        assert slip(room, {"Gulls.Rats.paid": "15"}, page=half(room)).status == 200
    assert purses(room) == [gulls - 15, rats + 15]
    assert "Compensation paid, gold: 15" in slip(room, {"Gulls.Rats.paid": "20"}, page=half(room)).text


def test_a_player_is_not_offered_his_rivals_gold_and_cannot_take_it(room):
    before, page = purses(room), room.player(RATS).open("/aftermath")
    assert f"{room.id(GULLS)}.{room.id(RATS)}.paid" not in page.fields("aftermath")
    assert slip(room, YIELD | {"Gulls.Rats.paid": "15"}, page=page).status == 403
    assert purses(room) == before


def test_gold_without_a_compensation_is_not_dropped(room):
    page = slip(room, {"Gulls.surrender": RATS, "Gulls.Rats.paid": "15"})
    assert "Tick that compensation was taken" in page.text


def test_a_compensation_for_a_surrender_recorded_as_free_is_held_back(room):
    slip(room, {"Gulls.surrender": RATS})
    before, page = purses(room), slip(room, YIELD | {"Gulls.Rats.paid": "15"}, page=half(room))
    page = page.send(
        "aftermath", {each["name"]: "disputed" for each in page.html.select(".difference input")}
    )
    assert (page.status, purses(room)) == (200, before)


def test_sailors_lost_count_once(room):
    slip(room, {"Gulls.sailors": "3"})
    assert slip(room, {"Gulls.sailors": "3"}, page=half(room)).status == 200
    assert room.campaign.sheet(GULLS).sailors == 7


def test_a_name_that_is_taken_comes_back_numbered_with_the_rest_of_the_slip(room):
    room.campaign.apply([do("battle", name="Reef", warbands=[GULLS, RATS]), do("turn")])
    page = slip(room, {"name": "Reef", "Gulls.loot": "5", "place": "end"})
    assert page.fields("aftermath")["name"] == "Reef (2)"
    assert len(room.campaign.battles()) == 1
    page.send("aftermath")
    assert (room.campaign.battles()[1].name, figures(room)) == ("Reef (2)", ["Gulls: loot, 5 gold"])


def test_a_player_pays_from_the_page_that_explains_his_gold(room):
    (gulls, rats), phone = purses(room), room.player(GULLS)
    address = phone.open(f"/w/{room.id(GULLS)}/why/gold").html.select_one("main a[href*=pay]")["href"]
    page = phone.open(address)
    assert page.send("pay", gold="9", reason="a wager").status == 422
    page.send("pay", rival=room.id(RATS), gold="9", reason="a wager")
    assert purses(room) == [gulls - 9, rats + 9]
    assert "From Gulls, “a wager”" in phone.open(f"/w/{room.id(RATS)}/why/gold").text


def test_the_list_of_battles_says_how_each_ended(room):
    slip(room, {"draw": "on"})
    slip(room, {"solo": "on"}, [GULLS])
    said = room.visitor().open("/battles").text
    assert "The game is drawn." in said
    assert "The soldiers win." in said


def test_a_solo_game_that_was_started_at_the_table_is_ended_on_the_page(room):
    room.campaign.record(do("battle", name="Fort", warbands=[GULLS], solo=True, open=True))
    phone = room.player(GULLS)
    assert [phone.open(path).status for path in ("/", "/table")] == [200, 200]
    assert "Victory goes to: Gulls." in slip(room, {"winner": GULLS}, [GULLS], phone=phone).text
