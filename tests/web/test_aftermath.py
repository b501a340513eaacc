import pytest

from tests.support import do, found, man, officer, tortuga_commands
from tests.web.phones import Room

HOUNDS, LIONS, FIELES = "Sea Hounds", "Zeeleeuwen", "Los Fieles"


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(tortuga_commands()[:4])
    return Room(campaign, tmp_path)


def send(room, slip=None, phone=None, sides=(HOUNDS, LIONS), page=None):
    """The slip's inputs and values go by names in place of ids."""
    sheets = [room.campaign.sheet(name) for name in room.campaign.warbands()]
    ids = {s.warband: s.id for s in sheets} | {m.name: m.id for s in sheets for m in s.officers}
    fields = {
        ".".join(ids.get(part, part) for part in key.split(".")): ids.get(value, value)
        for key, value in (slip or {}).items()
    }
    page = page or (phone or room.referee()).open("/aftermath")
    return with_sides(page, [ids[side] for side in sides]).send("aftermath", fields)


def with_sides(page, sides):
    """The page once these are ticked. As slips.js does, it fetches what is missing and sends nothing."""
    if not (slips := page.html.select_one("form:has(#who-fought) #slips")):
        return page
    for chip in page.html.select("#who-fought [name=side]"):
        chip.attrs.pop("checked", None)
        if chip["value"] in sides:
            chip["checked"] = ""
    if not set(sides) <= set(page.fields("aftermath").getlist("row")):
        address = slips["data-url"] + "".join(f"&f.row={side}" for side in sides)
        slips.replace_with(page.phone.open(address).html.find(id="slips"))
    return page


def recorded(room):
    return [entry.do for entry in room.campaign.log(after=4)]


def test_the_slip_is_recorded_in_one_order_however_it_was_typed(room):
    slip = {"Pike.xp": "2", f"{LIONS}.loot": "10"}
    slip |= {"Joost.part": "out", "Joost.injury": "6", "Joost.outcome": "recovered", "Joost.captor": HOUNDS}
    gold = room.campaign.sheet(LIONS).gold
    send(room, slip | {f"{HOUNDS}.spend": "1", f"{HOUNDS}.gain": "0"})
    assert recorded(room) == ["battle", "luck", "capture", "injury", "loot", "xp"]
    assert (room.campaign.sheet(LIONS).gold, room.campaign.sheet(HOUNDS).luck) == (gold + 10, 2)


def test_a_man_who_goes_out_while_unfit_is_refused_at_his_own_row(room):
    room.campaign.record(do("absent", officer="Kees", games=1, reason="fever"))
    page = send(room, {"Reed.part": "out", "Kees.part": "out"})
    after = page.html.select_one("#problem").find_next("input", type="checkbox")
    assert after["name"] == f"{officer(room.campaign, 'Kees').id}.part"


def test_a_roll_can_wait_and_an_optional_one_can_be_declined(room):
    slip = {"Kees.part": "out", "Reed.part": "out", "Reed.injury": "1", "Reed.surgeon": "decline"}
    page = send(room, slip | {f"{LIONS}.loot": "0", f"{LIONS}.treasurer.2": "4"})
    assert page.response.request.path == "/owed"
    assert officer(room.campaign, "Reed").status == "dead"
    assert [owed.need for owed in room.campaign.owed()] == ["injury", "treasurer"]


@pytest.mark.parametrize(("surgeon", "xp"), [("1", 10), ("5", 12)])
def test_only_a_survivor_gets_his_xp(room, surgeon, xp):
    send(room, {"Reed.part": "out", "Reed.injury": "1", "Reed.surgeon": surgeon, "Reed.xp": "2"})
    assert (recorded(room)[:2], officer(room.campaign, "Reed").xp) == (["battle", "injury"], xp)


def test_xp_cannot_get_a_fatal_roll_of_the_program_thrown_again(room, monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 1)
    send(room, {"Kees.part": "out", "Kees.injury": "roll", "Kees.xp": "2"})
    kees = room.campaign.sheet("Zeeleeuwen").officers[2]
    assert (recorded(room), kees.status, kees.xp) == (["battle", "injury", "xp"], "dead", 10)


def test_of_several_surrenders_only_the_uncompensated_one_brings_luck(room):
    slip = {
        f"{LIONS}.surrender": HOUNDS,
        f"{FIELES}.surrender": HOUNDS,
        f"{FIELES}.compensated.{HOUNDS}": "on",
    }
    send(room, slip, sides=(HOUNDS, LIONS, FIELES))
    assert room.campaign.sheet(HOUNDS).luck == 4


def test_a_condemned_man_is_rescued(room):
    room.campaign.record(do("capture", officer="Kees", captor=HOUNDS))
    send(room, {"stake": "Kees", "held": "condemned", "rescued": "on", "Pike.part": "benched"})
    assert officer(room.campaign, "Kees").status == "fit"
    assert room.campaign.briefing(battle="Battle 1").sides[0].fighting == ("Hale", "Reed")


def test_an_open_battle_is_offered_and_ended(room):
    room.campaign.record(do("battle", name="Nassau", warbands=[HOUNDS, LIONS], open=True))
    phone = room.player(HOUNDS)
    page, late = phone.open("/aftermath"), phone.open("/aftermath")
    send(room, {"winner": LIONS, f"{HOUNDS}.loot": "5"}, page=page)
    assert "already recorded" in send(room, page=late).text
    assert recorded(room) == ["battle", "result", "loot"]
    assert room.campaign.chronicle().turns[0].battles[0].winners == (LIONS,)


def test_two_tables_that_were_suggested_one_name_both_record(room):
    late = room.referee().open("/aftermath")
    send(room)
    send(room, sides=(FIELES, "Чёрная лилия"), page=late)
    assert [battle.name for battle in room.campaign.chronicle().turns[0].battles] == ["Battle 1", "Battle 2"]


def test_the_book_is_asked_only_for_what_it_lacks(room):
    figures = {f"injury.{result}.outcome": "recovered" for result in range(3, 7)} | {"injury.2.misses": 1}
    asked = '[name$=".outcome"], [name$=".misses"]'
    assert room.player(HOUNDS).open("/aftermath").html.select(asked)
    room.campaign.record(do("remember", figures=figures))
    assert not room.player(HOUNDS).open("/aftermath").html.select(asked)


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "\"'&{{7*7}}"])
def test_hostile_names_and_namesakes_stay_text(room, name):
    room.campaign.record(found(name, "dutch", man("Hale"), man(name + "!")))
    page = send(room, {"name": name + "?", "Hale.part": "out", "Hale.xp": "1"}, sides=(HOUNDS, name))
    assert [room.campaign.sheet(band).officers[0].xp for band in (HOUNDS, name)] == [19, 20]
    page = page.phone.open("/aftermath")
    assert name in page.text
    assert not page.html.main.find("script")


@pytest.mark.parametrize(
    "field", [f"{HOUNDS}.loot", "Kees.xp", "Kees.injury", "Kees.captor", "day", "terrain"]
)
def test_a_bad_value_stores_nothing_and_keeps_the_slip(room, field):
    page = send(room, {"name": "Nassau", "Kees.part": "out", field: "many"})
    assert (page.status, page.fields("aftermath")["name"], recorded(room)) == (422, "Nassau", [])


def test_only_the_referee_and_those_who_fought_may_record(room):
    assert [send(room, phone=phone).status for phone in (room.visitor(), room.player(FIELES))] == [403, 403]
    assert send(room, sides=()).status == 422
    assert recorded(room) == []
    send(room, {f"{HOUNDS}.loot": "5"}, room.player(LIONS, "Rival"))
    assert recorded(room) == ["battle", "loot"]


@pytest.mark.parametrize("opened_first", [True, False])
def test_a_battle_that_the_opponent_has_typed_is_not_recorded_again_unasked(room, opened_first):
    lions = room.player(LIONS, "Boris")
    page = lions.open("/aftermath") if opened_first else None
    send(room, {f"{HOUNDS}.loot": "10"}, room.player(HOUNDS, "Anna"))
    for _press in range(2):
        page = send(room, {f"{HOUNDS}.loot": "10"}, lions, page=page)
        assert ("already have a battle in this turn: Battle 1" in page.text, recorded(room)) == (
            True,
            ["battle", "loot"],
        )
    send(room, {"rematch": "on"}, page=page)
    assert recorded(room) == ["battle", "loot"] * 2


def test_a_player_undoes_a_whole_slip_from_any_of_its_entries(room):
    anna = room.player(HOUNDS, "Anna")
    send(room, {f"{HOUNDS}.loot": "10", "Hale.xp": "2"}, anna)
    link = anna.open("/entry/6").html.find("a", string="Undo #5–7")["href"]
    anna.open(link).send("undo", action="save")
    assert [entry.void for entry in room.campaign.log(after=4)[:3]] == [True] * 3


def test_a_player_learns_that_the_referee_can_waive_a_rule_and_he_gives_his_reason_once(room):
    slip = {f"{HOUNDS}.spend": "9", f"{LIONS}.spend": "9"}
    assert "the referee can record it anyway" in send(room, slip, room.player(HOUNDS)).text
    page = send(room, page=send(room, slip), slip={"extra.2.override": "played so"})
    send(room, page=page)
    assert [entry.commands[0].get("override") for entry in room.campaign.log(after=5)] == ["played so"] * 2


def test_the_battles_page_leads_to_the_opponents_forgotten_xp(room):
    boris = room.player(LIONS)
    link = send(room, phone=boris).html.select_one('main a[href$="/add"]')["href"]
    send(room, {"Hale.xp": "3"}, page=boris.open(link))
    assert (officer(room.campaign, "Hale").xp, room.campaign.log()[-1].battle) == (22, "Battle 1")


def test_a_result_that_the_opponent_has_typed_leads_to_the_battle(room):
    room.campaign.record(do("battle", name="Reef", warbands=[HOUNDS, LIONS], open=True))
    first, second = (room.player(side, side).open("/aftermath?battle=b:5.1") for side in (HOUNDS, LIONS))
    send(room, page=first)
    page = send(room, page=second)
    assert "The result of Reef is already recorded" in page.text
    assert page.html.select_one("#aftermath a.item")["href"] == "/b/b:5.1"
    assert ("already have a battle" in send(room, page=page).text, recorded(room)) == (
        True,
        ["battle", "result"],
    )


def test_the_preview_of_a_blocked_undo_has_what_its_other_entries_move(room):
    send(room, {"Kees.part": "out", f"{HOUNDS}.loot": "15"})
    room.campaign.record(do("injury", officer="Kees", dice={"injury": 6}, outcome="recovered"))
    gold, page = room.campaign.sheet(HOUNDS).gold, room.referee().open("/entry/5/undo?through=6")
    assert ("would no longer stand" in page.text, f"Gold {gold} {gold - 15}" in page.text) == (True, True)


def test_a_day_that_the_calendar_lacks_keeps_the_slip(room):
    page = send(room, {"day": "2026-02-31", f"{HOUNDS}.loot": "10"})
    assert (page.status, "no day “2026-02-31”" in page.text, recorded(room)) == (422, True, [])
    assert page.fields("aftermath")[f"{room.id(HOUNDS)}.loot"] == "10"


def test_a_preview_tells_each_fate_and_neither_rolls_nor_records(room):
    before, slip = room.campaign.checkpoint(), {"Kees.part": "out", "Kees.injury": "1"}
    slip |= {"Reed.part": "out", "Reed.injury": "roll", "Reed.xp": "1", f"{HOUNDS}.loot": "15"}
    gold, page = room.campaign.sheet(HOUNDS).gold, send(room, slip | {"action": "preview"})
    fates = [page.html.find(id=f"fate-{officer(room.campaign, name).id}").text for name in ("Kees", "Reed")]
    assert fates == ["Kees died.", "The program rolls when you record."]
    assert f"{gold} → {gold + 15}" in page.html.find(id="summary").text
    assert room.campaign.checkpoint() == before
    page.send("aftermath")
    assert recorded(room).count("injury") == 2


def test_a_preview_says_what_stands_in_the_way(room):
    slip = {"Reed.part": "out", "Reed.injury": "roll", f"{HOUNDS}.loot": "many", "action": "preview"}
    page = send(room, slip)
    assert page.html.find(id="summary").text.strip() in page.html.find(id="problem").text
    assert page.html.select_one("[aria-invalid]")["name"] == f"{room.id(HOUNDS)}.loot"


def test_a_man_cannot_both_sit_out_and_go_out(room):
    page = with_sides(room.referee().open("/aftermath"), [room.id(HOUNDS), room.id("Zeeleeuwen")])
    page = page.send("aftermath", {f"{officer(room.campaign, 'Reed').id}.part": ["out", "benched"]})
    assert "Untick one" in page.text
    assert recorded(room) == []


@pytest.mark.parametrize(("last", "said"), [("1", "+1 XP each to 4 officers."), ("2", "Kees +2")])
def test_the_same_xp_for_many_is_said_once(room, last, said):
    slip = {"Hale.xp": "1", "Reed.xp": "1", "Pike.xp": "1", "Kees.xp": last, "action": "preview"}
    assert said in send(room, slip).html.find(id="summary").text
