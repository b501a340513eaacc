import pytest

from keelbook import Campaign
from tests.commands.scenes import fight
from tests.support import do, found, man, officer
from tests.web.late_club import DAY, forgetful
from tests.web.phones import Room


@pytest.fixture
def room(campaign, tmp_path):
    return Room(forgetful(campaign), tmp_path)


@pytest.fixture
def ones(monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 1)


def of(room, name, field):
    return f"{officer(room.campaign, name).id}.{field}"


def on_that_day(room, phone, slip=None):
    return phone.open("/aftermath").send("aftermath", slip, day=DAY, name="Cove", action="day")


def mate_out(room, die):
    return {of(room, "Mate", "part"): "out", of(room, "Mate", "injury"): die}


def turns(room):
    return {battle.name: battle.turn for battle in room.campaign.chronicle().battles}


def in_the_tray(room):
    """The page to which the referee's front page leads."""
    referee = room.referee()
    (link,) = referee.open("/").html.select("#to-do a")
    return referee.open(link["href"])


def test_an_earlier_day_shows_the_rosters_of_then_and_keeps_what_was_typed(room):
    phone, part = room.player("Us"), of(room, "Mate", "part")
    assert phone.open("/aftermath").fields("aftermath")[part] == "away"
    fields = on_that_day(room, phone, {of(room, "Cap", "xp"): "2"}).fields("aftermath")
    assert (fields[part], fields[of(room, "Cap", "xp")], fields["place"]) == ("fought", "2", DAY)
    assert len(room.campaign.log()) == 6


@pytest.mark.parametrize(("choice", "turn"), [({}, 1), ({"place": "end", "rematch": "on"}, 2)])
def test_a_slip_of_an_earlier_day_asks_where_it_belongs(room, choice, turn):
    asked = room.player("Us").open("/aftermath").send("aftermath", day=DAY, name="Cove")
    assert "Turn 1, before Reef" in asked.text and "Cove" not in turns(room)
    asked.send("aftermath", choice)
    assert turns(room)["Cove"] == turn


def test_a_turn_that_ended_since_is_offered_although_nobody_has_fought(room):
    room.campaign.record(do("turn", date="2026-03-25"))
    page = room.player("Us").open("/aftermath").send("aftermath", day="2026-03-22", name="Cove")
    page.send("aftermath", rematch="on").send("aftermath")
    assert turns(room)["Cove"] == 2


def test_a_place_chosen_for_another_day_is_asked_again(room):
    page = on_that_day(room, room.player("Us")).send("aftermath", day="2026-03-16", rematch="on")
    assert "Turn 2, before Reef" in page.text and "Cove" not in turns(room)


def test_a_late_game_is_not_recorded_twice(room):
    on_that_day(room, room.player("Us")).send("aftermath")
    page = on_that_day(room, room.player("Them", "Other")).send("aftermath", name="Cove again")
    assert "already have a battle in this turn" in page.text


def test_a_side_that_was_not_there_is_not_dropped_in_silence(room):
    room.campaign.record(found("New", "dutch", man("Piet"), man("Jan")))
    sides = [room.id(name) for name in ("Us", "Them", "New")]
    page = room.player("Us").open("/aftermath")
    page = page.send("aftermath", {of(room, "Piet", "xp"): "1"}, side=sides, day=DAY, place=DAY)
    assert "left out: New, Piet." in page.text and len(turns(room)) == 1


def test_the_referee_sees_what_a_late_game_changes_before_it_is_recorded(room):
    page = on_that_day(room, room.referee()).send("aftermath", {f"{room.id('Us')}.loot": "30"})
    assert "Figures that move today" in page.text and "Cove" not in turns(room)
    gold = room.campaign.sheet("Us").gold
    page = page.send("aftermath", {f"{room.id('Us')}.loot": "40"}, action="save")
    assert "Cove" not in turns(room)
    page.send("aftermath", action="save")
    assert room.campaign.sheet("Us", "turn:1").gold == gold + 40


def test_a_blocked_players_game_waits_for_the_referee_with_the_face_that_was_rolled(room, ones, tmp_path):
    page = on_that_day(room, room.player("Us", "Olga")).send("aftermath", mate_out(room, "roll"))
    assert "it waits for the referee" in page.text and "Cove" not in turns(room)
    with Campaign(room.campaign.path) as restarted:
        page = in_the_tray(Room(restarted, tmp_path))
        assert "Later entries that would no longer stand" in page.text and "Mate dies" in page.text
        void = {each["name"]: "void" for each in page.html.select('input[value="void"]')}
        page = page.send("take", void, action="preview")
        for _tap in range(2):
            page.send("take", action="save")
    assert (turns(room), officer(room.campaign, "Mate").status) == ({"Cove": 1}, "dead")
    assert [(each.do, each.by) for each in room.campaign.log()[7:]] == [
        ("battle", "Olga"),
        ("injury", "Olga"),
    ]


def test_a_waiting_game_whose_name_has_gone_to_another_gets_a_number(room):
    on_that_day(room, room.player("Us")).send("aftermath", mate_out(room, "later"))
    room.campaign.record(do("battle", name="Cove", warbands=["Us"], solo=True, date="2026-03-02"))
    page = in_the_tray(room).send("take", keep_all="yes", action="preview")
    page.send("take", action="save")
    assert list(turns(room)) == ["Cove", "Cove (2)", "Reef"]


def test_a_second_account_of_a_waiting_game_is_taken_as_the_same_game(room):
    us, them = (room.campaign.sheet(name) for name in ("Us", "Them"))
    slip = mate_out(room, "later") | {f"{us.id}.loot": "20"}
    on_that_day(room, room.player("Us")).send("aftermath", slip)
    other = slip | {f"{us.id}.loot": "2", f"{them.id}.loot": "7"}
    on_that_day(room, room.player("Them")).send("aftermath", other, name="The cove")
    first, second = (f"/waiting/{each.entry}" for each in room.campaign.waiting())
    room.referee().open(first).send("take", keep_all="yes", action="preview").send("take", action="save")
    assert "The cove" in room.referee().open(f"{second}?rematch=1").html.find(id="asked").text
    page = room.referee().open(second)
    assert "as the same game" in page.text
    for _tap in range(2):
        page.send("take", action="save")
    assert (list(turns(room)), room.campaign.waiting()) == (["Cove", "Reef"], [])
    assert [room.campaign.sheet(name).gold for name in ("Us", "Them")] == [us.gold + 20, them.gold + 7]
    assert [each.do for each in room.campaign.log()].count("dispute") == 1


def test_the_player_learns_that_his_game_was_declined(room, ones):
    phone = room.player("Us")
    on_that_day(room, phone).send("aftermath", mate_out(room, "roll"))
    assert "Waiting for the referee" in phone.open("/").text
    in_the_tray(room).send("decline", reason="Mate was not there")
    front = phone.open("/").text
    assert "Mate was not there" in front and "Waiting for the referee" not in front


def test_on_club_night_the_turn_that_has_just_ended_is_offered_first(room):
    room.campaign.record(do("turn", date="2026-03-25"))
    room.campaign.record(do("turn"))
    page = room.player("Us").open("/aftermath")
    assert [each.get_text() for each in page.html.select("#place span")] == [
        "Turn 3, which has ended",
        "Turn 4, after everything else",
    ]
    page.send("aftermath", name="Cove")
    assert turns(room)["Cove"] == 3


def test_a_form_that_was_opened_before_the_turn_ended_asks(room):
    room.campaign.record(do("turn", date="2026-03-25"))
    page = room.player("Us").open("/aftermath")
    room.campaign.record(do("turn"))
    page = page.send("aftermath", name="Cove")
    assert "Choose where it belongs" in page.text and "Cove" not in turns(room)
    page.send("aftermath")
    assert turns(room)["Cove"] == 3


def test_last_turns_published_game_is_on_the_front_page_and_lands_in_that_turn(room):
    third = found("Others", "dutch", man("Piet"), date="2026-03-21")
    games = do("publish", games=[["Us", "Others"], ["Them"]])
    room.campaign.apply([third, games, do("turn", date="2026-03-25")])
    phone = room.player("Others")
    assert "Last turn's game is not recorded: Us – Others." in phone.open("/").text
    phone.open("/aftermath").send("aftermath", name="Cove")
    assert turns(room)["Cove"] == 2 and "Last turn's game" not in phone.open("/").text


def test_a_day_that_has_not_come_is_shown_before_it_is_recorded(room):
    page = room.player("Us").open("/aftermath").send("aftermath", day="2999-01-01", name="Cove", rematch="on")
    assert "which has not come yet" in page.text and "Cove" not in turns(room)
    page.send("aftermath")
    assert "Cove" in turns(room)


def test_the_referees_own_roll_is_shown_if_it_blocks(room, ones):
    page = on_that_day(room, room.referee()).send("aftermath", mate_out(room, "roll"))
    assert "rolls only when you record" in page.text and "no longer stand" not in page.text
    page = page.send("aftermath", action="save")
    assert page.fields("aftermath")[of(room, "Mate", "injury")] == "1"
    assert "Blocked only because of #4: #5, #6" in page.text
    void = {f"also.2.{entry}": "void" for entry in (4, 5, 6)}
    page.send("aftermath", void, action="review").send("aftermath", action="save")
    assert (turns(room), officer(room.campaign, "Mate").status) == ({"Cove": 1}, "dead")


def test_a_blocked_answer_goes_to_the_referee(room, ones):
    room.campaign.record(do("xp", officer="Thug", gain=1))
    room.campaign.record(fight("Thug", name="Cove", date=DAY, as_of=DAY, keep_all=True))
    form = f"answer-{room.campaign.owed()[0].id}"
    page = room.player("Us").open("/owed?warband=all").send(form, {"die.1": "roll"})
    assert "it waits for the referee" in page.text
    page = in_the_tray(room)
    void = {each["name"]: "void" for each in page.html.select('input[value="void"]')}
    page.send("take", void, action="preview").send("take", action="save")
    assert officer(room.campaign, "Thug", "turn:1").status == "dead"


def test_a_plain_form_asks_about_an_earlier_day_and_has_no_raw_boxes(room):
    page, gold = room.player("Us").open("/do/loot"), room.campaign.sheet("Us").gold
    assert not {"also", "who", "keep_all"} & {each.get("name") for each in page.html.select("[name]")}
    page = page.send("command", warband="Us", gold="5", date=DAY)
    assert len(room.campaign.log()) == 6
    page.send("command")
    assert room.campaign.sheet("Us", "turn:1").gold == gold + 5


def test_a_plain_form_with_as_of_is_previewed(room):
    gold = room.campaign.sheet("Us").gold
    page = room.referee().open("/do/loot").send("command", warband="Us", gold="5", as_of="turn:1")
    assert len(room.campaign.log()) == 6
    page.send("command", action="save")
    assert room.campaign.sheet("Us", "turn:1").gold == gold + 5


def test_the_referee_moves_a_battle_to_a_place_named_in_words(room):
    referee = room.referee()
    assert "Move it" in referee.open("/entry/4").text
    assert "Move it" not in referee.open("/entry/3").text + room.player("Us").open("/entry/4").text
    page = referee.open("/entry/4/move").send("move", reason="wrong turn", action="preview")
    assert "Choose its new place" in page.text
    page.send("move", as_of="turn:1", action="preview").send("move", action="save")
    assert turns(room) == {"Reef": 1}
    assert "itself a correction" in referee.open("/entry/7/correct").text
    referee.open("/entry/7/undo").send("undo", action="save")
    assert turns(room) == {"Reef": 2}


LOOT = do("loot", warband="Us", gold=5)


@pytest.mark.parametrize(
    "commands",
    [
        [LOOT | {"as_of": "turn:1"}],
        [do("correct", entry=3, insert="before", with_=[LOOT], reason="forgotten")],
        [LOOT, do("move", entry=7, as_of="turn:1", reason="earlier")],
    ],
    ids=["late", "inserted", "moved"],
)
def test_an_entry_out_of_order_is_corrected_and_undone_from_its_page(room, commands):
    gold, referee = room.campaign.sheet("Us").gold, room.referee()
    room.campaign.apply(commands)
    assert all(word in referee.open("/entry/7").text for word in ("Undo", "Correct it", "Move it"))
    page = referee.open("/entry/7/correct")
    page = page.send("correct", {"with.0.gold.0": "9"}, reason="misread", action="preview")
    page.send("correct", action="save")
    assert room.campaign.sheet("Us", "turn:1").gold == gold + 9
    referee.open("/entry/7/undo").send("undo", action="save")
    assert room.campaign.sheet("Us").gold == gold


def test_a_player_undoes_his_whole_late_game(room):
    before, phone = room.campaign.sheet("Them").officers, room.player("Us")
    slip = {of(room, "Thug", "part"): "out", of(room, "Thug", "injury"): "6"}
    on_that_day(room, phone).send("aftermath", slip | {of(room, "Thug", "outcome"): "recovered"})
    assert "Cove" in turns(room)
    page = phone.open("/entry/7/undo?through=8")
    assert "no longer stand" not in page.text
    page.send("undo", action="save")
    assert (turns(room), room.campaign.sheet("Them").officers) == ({"Reef": 2}, before)


@pytest.mark.parametrize("entry", [6, 99])
def test_a_player_cannot_take_anothers_entry_along_with_his_own(room, entry):
    room.campaign.record(LOOT | {"as_of": "turn:1", "by": "Player"})
    page = room.player("Us").open("/do/undo")
    page = page.send("command", entry="7", also=f'[{{"entry": {entry}, "with": []}}]')
    assert (page.status, len(room.campaign.log())) == (403 if entry == 6 else 422, 7)
