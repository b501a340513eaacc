"""Nothing around a battle is dropped in silence, and a refusal stands at its own input."""

import pytest

from exports.sheet import wording
from exports.terminal.battles import side_as_text
from tests.support import do, found, man, officer
from tests.web.phones import Room
from tests.web.test_aftermath import send
from tests.web.test_table import ask

GULLS, RATS, CRABS = "Gulls", "Rats", "Crabs"
BOOK = {f"injury.{result}.outcome": "recovered" for result in range(3, 7)} | {"injury.2.misses": 1}


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(
        [
            found(
                GULLS, "french", man("Ames"), man("Bones", ability="surgeon"), man("Cat", ability="dodger")
            ),
            found(RATS, "dutch", man("Dirk", ability="pyrotechnician"), man("Eck", ability="treasurer")),
            found(CRABS, "english", man("Fry")),
            do("remember", figures=BOOK),
        ]
    )
    return Room(campaign, tmp_path)


def slip(room, inputs, **more):
    return send(room, inputs, sides=(GULLS, RATS), **more)


def fight(room, *out, **more):
    room.campaign.record(do("battle", name="Reef", warbands=[GULLS, RATS], out=list(out), **more))


def refusal(page):
    """The message, and the name of the input that follows it."""
    notice = page.html.find(id="problem")
    return notice.get_text(" "), notice.find_next(["input", "select"])["name"]


def input_of(room, name):
    owner, _dot, field = name.partition(".")
    if not field:
        return name
    return f"{room.id(owner) if owner in (GULLS, RATS) else officer(room.campaign, owner).id}.{field}"


DYING = {"Ames.part": "out", "Ames.injury": "1", "Ames.surgeon": "6"}
SHARE = {"Rats.loot": "5", "Rats.treasurer.1": "2", "Rats.treasurer.2": "2"}


@pytest.mark.parametrize(
    ("inputs", "at", "named"),
    [
        (DYING | {"Bones.part": "benched"}, "Ames.surgeon", "Ames"),
        (DYING | {"Bones.part": "benched", "Ames.injury": "roll"}, "Ames.surgeon", "Ames"),
        (DYING | {"Bones.part": "out", "Ames.surgeon": "roll"}, "Ames.surgeon", "Ames"),
        (DYING | {"Ames.captor": RATS}, "Ames.surgeon", "Ames"),
        (DYING | {"Ames.injury": "6"}, "Ames.surgeon", "Ames"),
        ({"Cat.part": "out", "Cat.injury": "5", "Cat.dodger": "6"}, "Cat.dodger", "Cat"),
        (SHARE | {"Eck.part": "out", "Eck.injury": "2"}, "Rats.treasurer.1", RATS),
        (SHARE | {"Eck.part": "out", "Eck.injury": "6", "Eck.captor": GULLS}, "Rats.treasurer.1", RATS),
        ({"Ames.injury": "3"}, "Ames.part", "Ames"),
        ({"Ames.captor": RATS}, "Ames.part", "Ames"),
        ({"Fry.xp": "2"}, "side", CRABS),
        ({"winner": CRABS}, "side", CRABS),
        ({"Rats.reason": "a duel"}, "Rats.reason", RATS),
        ({"Rats.compensated.Gulls": "on"}, "Rats.surrender", RATS),
        ({"Rats.loot": "-4"}, "Rats.loot", RATS),
        ({"Rats.spend": "40"}, "Rats.spend", RATS),
        ({"Eck.xp": "two"}, "Eck.xp", "Eck"),
        ({"day": "2026-02-31"}, "day", "2026"),
    ],
)
def test_the_slip_is_refused_at_the_input_at_fault(room, inputs, at, named):
    page = slip(room, inputs, phone=room.player(GULLS))
    words, place = refusal(page)
    assert (page.status, place, named in words) == (422, input_of(room, at), True), words
    assert len(room.campaign.log()) == 4


def test_a_surgeon_who_sat_out_treats_where_the_club_rules_so(room):
    room.campaign.record(do("ruling", id="absent-surgeon", reading="treats", reason="agreed"))
    slip(room, DYING | {"Bones.part": "benched"})
    assert officer(room.campaign, "Ames").status == "wounded"


def test_a_slip_for_the_sides_of_a_started_battle_becomes_its_result(room):
    page = room.player(GULLS).open("/aftermath")
    fight(room, open=True)
    gold = room.campaign.sheet(RATS).gold
    page = slip(room, SHARE | {"Ames.part": "out"}, page=page)
    assert ("already started Reef" in page.text, len(room.campaign.log())) == (True, 5)
    page.send("aftermath")
    (battle,) = room.campaign.chronicle().battles
    assert (battle.ended, battle.out, room.campaign.sheet(RATS).gold) == (True, ("Ames",), gold + 9)


def test_the_tab_opens_only_the_readers_own_started_battle(room):
    fight(room, open=True)
    pages = [room.player(side).open("/aftermath") for side in (GULLS, CRABS)]
    assert ["Reef" in page.text for page in pages] == [True, False]
    assert "Who fought" in pages[0].phone.open("/aftermath?new=1").text


def test_what_was_forgotten_is_added_from_the_battles_page(room):
    fight(room, "Ames")
    phone, before = room.player(RATS), room.campaign.sheet(RATS)
    path = f"/b/{room.campaign.chronicle().battles[0].id}/add"
    slip(room, SHARE | {"Ames.captor": RATS, "Rats.gain": "1", "Dirk.xp": "2"}, page=phone.open(path))
    after = room.campaign.sheet(RATS)
    assert (after.gold - before.gold, after.luck - before.luck, after.prisoners[0].name) == (9, 1, "Ames")
    assert [entry.battle for entry in room.campaign.log(after=5)] == ["Reef"] * 5
    assert not room.player(CRABS).open(path).html.select("main form")


def answers(room, given):
    ids = {owed.subject: owed.id for owed in room.campaign.owed()}
    inputs = {f"{ids[name]}:{field}": value for (name, field), value in given.items()}
    return room.player(GULLS).open("/owed").send(f"answers-{room.id(GULLS)}", inputs)


def test_a_warbands_rolls_go_in_one_send_with_the_dice_that_follow_them(room):
    fight(room, "Ames", "Cat")
    given = {("Ames", "die.1"): "1", ("Ames", "surgeon"): "5", ("Cat", "die.1"): "1"}
    answers(room, given | {("Cat", "surgeon"): "decline", ("Cat", "dodger"): "6"})
    assert [officer(room.campaign, name).status for name in ("Ames", "Cat")] == ["wounded", "fit"]
    assert not room.campaign.owed()


def test_an_untouched_roll_stays_owed_and_a_bad_one_stops_them_all(room):
    fight(room, "Ames", "Cat")
    assert answers(room, {}).status == 422
    page = answers(room, {("Ames", "die.1"): "6", ("Cat", "die.1"): "9"})
    assert (refusal(page)[1], len(room.campaign.log())) == (f"{room.campaign.owed()[1].id}:die.1", 5)
    answers(room, {("Ames", "die.1"): "6"})
    assert [owed.subject for owed in room.campaign.owed()] == ["Cat"]


def test_owed_offers_only_the_dice_that_can_count(room):
    fight(room, "Ames", "Cat", benched=["Bones"])
    names = room.referee().open("/owed").fields(f"answers-{room.id(GULLS)}")
    assert [name.rpartition(":")[2] for name in names if ":" in name] == [
        *("die.1", "lasting", "lowers"),
        *("die.1", "dodger", "lasting", "lowers"),
    ]


def test_an_injury_is_not_rolled_unasked(room):
    fight(room, "Dirk")
    form = f"answer-{room.campaign.owed()[0].id}"
    page = room.referee().open("/owed").send(form)
    assert (page.status, refusal(page)[1], len(room.campaign.log())) == (422, "die.1", 5)


def test_a_single_questions_form_is_still_taken_where_several_are_owed(room):
    fight(room, "Ames", "Cat")
    page, first = room.referee().open("/owed"), f"answer-{room.campaign.owed()[0].id}"
    page = page.send(f"answers-{room.id(GULLS)}", {"form": first, "die.1": "9"})
    assert refusal(page)[1] == "die.1"
    page.send(first, {"die.1": "6"})
    assert [owed.subject for owed in room.campaign.owed()] == ["Cat"]


def test_a_man_whose_injury_is_owed_is_not_yet_on_the_table(room):
    fight(room, "Dirk")
    (side,) = room.campaign.briefing([RATS]).sides
    assert (side.fighting, [line.officer for line in side.active]) == (("Eck",), ["Eck"])
    assert "Dirk (injury not settled yet)" in side_as_text(side)
    assert wording.status(room.campaign.pack([RATS]).sheets[0].officers[0]) == "injury not settled yet"
    page = room.referee().open("/table", query_string={"side": [room.id(GULLS), room.id(RATS)]})
    assert ("Not playing: Dirk injury not settled yet" in page.text, page.html.find(id="start")) == (
        True,
        None,
    )
    room.campaign.record(do("injury", officer="Dirk", dice={"injury": 6}))
    assert room.campaign.briefing([RATS]).sides[0].fighting == ("Dirk", "Eck")


def test_supplies_that_the_start_left_out_are_rolled_at_the_table(room):
    fight(room, open=True)
    form = f"muster-{room.id(RATS)}"
    page = room.player(RATS).open("/table").send(form, {"grenades.0": "2"})
    assert [line.left for line in room.campaign.briefing(battle="Reef").sides[1].supplies] == [2]
    assert not page.html.find(id=form)


def test_a_new_melee_brings_new_luck_where_the_club_rules_so(room):
    room.campaign.record(do("ruling", id="rapier-luck", reading="per-melee", reason="agreed"))
    rapier = do("buy", warband=GULLS, item="superior rapier", price=1, officer="Ames", dice={"rarity": 6})
    room.campaign.record(rapier)
    fight(room, open=True, dice={"rapier": 1})
    room.player(GULLS).open("/table").send(f"melee-rapier-{room.id(GULLS)}-1", rapier="3")
    assert [line.left for line in room.campaign.briefing(battle="Reef").sides[0].supplies] == [3]


def test_a_battles_name_that_is_taken_is_refused_at_its_input(room):
    fight(room)
    page = room.referee().open("/table", query_string={"side": [room.id(GULLS), room.id(RATS)]})
    assert refusal(page.send("start", name="Reef"))[1] == "name"


def test_the_wind_outlives_a_visit_to_another_helper(room):
    phone = room.visitor()
    ask(phone.open("/table/wind"), "wind", direction="s", strength="4", action="2")
    ask(phone.open("/table/grenade"), "grenade")
    assert phone.open("/table/wind").html.find(id="next-check").get_text() == "3"
    assert not phone.open("/table/wind?new=1").html.find(id="next-check")
    assert not room.visitor().open("/table/wind").html.find(id="next-check")


@pytest.mark.parametrize(
    ("path", "form", "inputs", "at"),
    [
        ("wind", "wind", {"action": "2"}, "strength"),
        ("fight", "melee", {"first": "7"}, "against"),
        ("fight", "melee", {"die.penetration": "3 9"}, "die.penetration"),
        ("soldiers", "soldiers", {"number": "0"}, "number"),
        ("soldiers", "orders", {"target.1": "3", "target.2": "far"}, "target.2"),
    ],
)
def test_a_helper_without_a_battle_is_refused_at_the_input_at_fault(room, path, form, inputs, at):
    page = ask(room.visitor().open(f"/table/{path}"), form, **inputs)
    assert (page.status, refusal(page)[1]) == (422, at)
    assert all(page.fields(form)[name] == inputs[name] for name in inputs.keys() - {"action", "target.2"})
