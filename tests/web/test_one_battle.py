"""One account of a battle, whoever sends first and however late."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.commands.slip.support import MUSTER
from tests.support import accounts_of, do, officer
from tests.web.phones import Room
from tests.web.test_aftermath import send

US, THEM = "Us", "Them"
RESCUE = {"scenario": "Gaol", "terrain": "land", "stake": "Lost", "held": "condemned", "rescued": "on"}
PRIZE = {"Us.St. Anne.prize": THEM, "Us.sailors": "2", "Them.sailors": "1", "winner": THEM}


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(MUSTER)
    return Room(campaign, tmp_path)


def slip(room, inputs=None, **more):
    return send(room, inputs, sides=(US, THEM), **more)


def half(room, side):
    return room.player(side, side).open(f"/b/{room.campaign.battles()[0].id}/add")


def check_both_are_recorded(room, at=None):
    us, them = (room.campaign.sheet(side, at) for side in (US, THEM))
    assert officer(room.campaign, "Lost", at).status == "fit"
    assert ([ship.name for ship in them.ships], us.ships) == (["Tern", "St. Anne"], ())
    assert (us.sailors, them.sailors) == (9 - 2, 9 - 1)
    assert "Scenario: Gaol." in accounts_of(room.campaign)[0]


@pytest.mark.parametrize("later", [[], [do("turn"), do("battle", name="Cove", warbands=[US, THEM])]])
@pytest.mark.parametrize(("first", "second"), [(RESCUE, PRIZE), (PRIZE, RESCUE), ({}, PRIZE | RESCUE)])
def test_a_blank_is_filled_in_within_the_battles_turn(room, first, second, later):
    slip(room, first, phone=room.player(US, US))
    for command in later:
        room.campaign.record(command)
    assert slip(room, second, page=half(room, THEM)).status == 200
    check_both_are_recorded(room, "turn:1")


@pytest.mark.parametrize("at_once", [False, True])
def test_two_open_halves_take_one_send_each(room, at_once):
    slip(room)
    out = {"Thug.part": "out", "Thug.captor": US, "Thug.injury": "6", "Us.surrender": THEM}
    sends = [(PRIZE | out, half(room, US)), (RESCUE, half(room, THEM))]
    with ThreadPoolExecutor(2 if at_once else 1) as pool:
        pages = list(pool.map(lambda each: slip(room, each[0], page=each[1]), sends))
    assert [page.status for page in pages] == [200, 200]
    check_both_are_recorded(room)
    assert officer(room.campaign, "Thug").captor == US


def test_the_same_loot_sent_from_two_phones_at_once_counts_once(room):
    slip(room)
    gold, pages = room.campaign.sheet(US).gold, [half(room, side) for side in (US, THEM)]
    with ThreadPoolExecutor() as pool:
        sent = list(pool.map(lambda page: slip(room, {"Us.loot": "9"}, page=page).status, pages))
    assert (sent, room.campaign.sheet(US).gold) == ([200, 200], gold + 9)


def test_of_two_open_halves_only_what_both_typed_differs(room):
    slip(room)
    late = half(room, THEM)
    slip(room, PRIZE | {"Thug.part": "out"}, page=half(room, US))
    page = slip(room, {"Us.sailors": "3"}, page=late)
    assert [each.text for each in page.html.select(".difference > p > strong")] == [
        "Sailors lost: 2",
        "Sailors lost: 3",
    ]
    assert page.fields("aftermath")["winner"] == room.id(THEM)
    choice = page.html.select_one(".difference input")["name"]
    assert page.send("aftermath", {choice: "stands"}).status == 200


def test_what_was_corrected_while_the_form_lay_open_is_not_put_back(room):
    slip(room, {"winner": US, "name": "Reef"})
    page, battle = half(room, THEM), do("battle", name="Reef", warbands=[US, THEM])
    room.campaign.record(do("correct", entry=len(MUSTER) + 1, with_=[battle], reason="nobody won"))
    slip(room, {"Foe.xp": "1"}, page=page)
    assert [line.text for line in room.campaign.battles()[0].figures] == ["Foe: 1 XP"]


def test_two_blank_forms_become_one_battle(room):
    page = room.player(US, US).open(f"/aftermath?side={room.id(US)}&side={room.id(THEM)}")
    slip(room, PRIZE, phone=room.player(THEM, THEM))
    page = slip(room, RESCUE, page=page)
    page.html.find("form", id="aftermath")["action"] = page.html.find(value="carry")["formaction"]
    assert page.send("aftermath", action="carry").send("aftermath").status == 200
    check_both_are_recorded(room)


@pytest.mark.parametrize(
    "sends",
    [
        [{"Them.spend": "2", "Us.surrender": THEM}],
        [{"Them.spend": "2"}, {"Us.surrender": THEM}],
        [{"Us.surrender": THEM}, {"Them.spend": "2"}],
    ],
)
def test_luck_is_spent_before_a_surrender_brings_any(room, sends):
    room.campaign.record(do("remember", figures={"luck.cap": 3}))
    slip(room, sends[0])
    for inputs in sends[1:]:
        slip(room, inputs, page=half(room, THEM))
    assert room.campaign.sheet(THEM).luck == 3 - 2 + 1


def test_the_point_for_a_surrender_cannot_be_spent_in_its_game(room):
    page = slip(room, {"Them.spend": "4", "Us.surrender": THEM})
    assert "has 3 Luck and cannot spend 4" in page.text
    assert room.campaign.battles() == []


def test_the_slip_shows_the_luck_that_it_adds_by_itself(room):
    slip(room)
    said = half(room, US).text
    assert "the slip itself gives Us Luck +2" in said  # Its captain is an Aristocrat.
    assert "the slip itself gives Them Luck +1" in said


def test_a_treasurers_dice_from_a_late_half_are_paid_in_the_battles_turn(room):
    gold = room.campaign.sheet(THEM).gold
    slip(room, {"Them.loot": "20"})
    room.campaign.record(do("turn"))
    slip(room, {"Them.treasurer.1": "3", "Them.treasurer.2": "4"}, page=half(room, THEM))
    assert room.campaign.sheet(THEM, "turn:1").gold == gold + 20 + 3 + 4


def test_an_injury_that_was_answered_after_the_turn_does_not_draw_a_half_out_of_it(room):
    slip(room, {"Thug.part": "out"})
    room.campaign.apply([do("turn"), do("injury", officer="Thug", dice={"injury": 6})])
    slip(room, PRIZE | RESCUE, page=half(room, US))
    check_both_are_recorded(room, "turn:1")


def test_a_refusal_of_lost_sailors_stands_at_their_input(room):
    page = slip(room, {"Them.sailors": "10"})
    assert page.html.select_one("#problem").find_next("input")["name"] == f"{room.id(THEM)}.sailors"


@pytest.mark.parametrize("order", [1, -1])
def test_a_draw_and_a_surrender_are_a_difference_whichever_came_first(room, order):
    first, second = [{"draw": "on"}, {"Us.surrender": THEM}][::order]
    slip(room, first)
    (difference,) = slip(room, second, page=half(room, US)).html.select(".difference")
    assert "Draw" in difference.text and "Us: surrender to Them" in difference.text


def test_a_game_left_open_over_the_turns_end_still_takes_both_sides(room):
    room.campaign.apply([do("battle", name="Reef", warbands=[US, THEM], open=True), do("turn")])
    assert slip(room, PRIZE, phone=room.player(US, US)).status == 200
    assert room.campaign.sheet(THEM).sailors == 9 - 1


@pytest.mark.parametrize(("first", "second"), [(RESCUE, PRIZE), (PRIZE, RESCUE)])
def test_two_blank_forms_for_a_published_game_of_an_ended_turn(room, first, second):
    room.campaign.apply([do("publish", games=[[US, THEM]]), do("turn")])
    address = f"/aftermath?side={room.id(US)}&side={room.id(THEM)}"
    one, other = (room.player(side, side).open(address) for side in (US, THEM))
    assert slip(room, first | {"Them.spend": "1", "Us.surrender": THEM}, page=one).status == 200
    page = slip(room, second, page=other)
    page.html.find("form", id="aftermath")["action"] = page.html.find(value="carry")["formaction"]
    assert page.send("aftermath", action="carry").send("aftermath").status == 200
    check_both_are_recorded(room, "turn:1")
    assert [battle.turn for battle in room.campaign.battles()] == [1]


def test_a_lasting_injury_is_added_to_an_injury_that_the_first_half_settled(room):
    wound = {"Thug.part": "out", "Thug.injury": "2"}
    slip(room, wound, phone=room.player(US, US))
    room.campaign.record(do("turn"))
    page = slip(room, wound | {"Thug.lasting": "Limp", "Thug.lowers": "fight"}, page=half(room, THEM))
    thug = officer(room.campaign, "Thug", "turn:1")
    assert (page.status, [each.name for each in thug.injuries], thug.fight) == (200, ["Limp"], 4 - 1)


def test_the_treasurers_dice_alone_record_no_loot_of_zero_that_a_half_would_differ_from(room):
    page = slip(room, {"Them.treasurer.1": "3", "Them.treasurer.2": "4"})
    assert (page.status, room.campaign.battles()) == (422, [])
    assert page.html.select_one("[aria-invalid]")["name"] == f"{room.id(THEM)}.loot"
