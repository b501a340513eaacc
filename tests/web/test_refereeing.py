import pytest

from commands.engine.registry import COMMANDS
from keelbook import InvalidInput
from keelbook.web.forms.commands import bare
from keelbook.web.forms.editor import editor_of
from tests.support import do, found, man
from tests.web.phones import Page

HOSTILE = "<script>alert(1)</script>\"'&{{7*7}}"
LILY = "Чёрная лилия"
GOLD = "with.0.gold.0"


def previewed(room, path, changes=None):
    page = room.referee().open(path)
    return page.send("correct", changes, reason="a typo", action="preview")


@pytest.fixture
def larks(empty_room):
    """Entry 3 spends what entry 2 brought."""
    empty_room.campaign.apply(
        [
            found("Larks", "french", man("Lisle", ability="aristocrat"), luck=9),
            do("loot", warband="Larks", gold=5000),
            do("adjust", warband="Larks", gold=-5000, reason="a mast"),
            do("luck", warband="Larks", gain=3, reason="a win"),
        ]
    )
    return empty_room


def test_a_correction_is_previewed_and_then_saved(room):
    before = room.campaign.sheet(LILY).gold
    page = previewed(room, "/entry/11/correct", {GOLD: "35"})
    assert f"Gold {before} {before - 15}" in page.text
    assert room.campaign.sheet(LILY).gold == before
    page.send("correct", action="save")
    assert room.campaign.sheet(LILY).gold == before - 15


def test_what_was_not_previewed_is_not_saved(room):
    page = previewed(room, "/entry/11/correct", {GOLD: "35"}).send("correct", {GOLD: "36"}, action="save")
    assert "changed after its preview" in page.text
    room.campaign.record(do("loot", warband="Sea Hounds", gold=1))
    assert page.send("correct", action="save").status == 409
    assert len(room.campaign.log()) == 44


def test_every_entry_has_a_card_and_an_untouched_form_gives_its_commands_back(room):
    referee = room.referee()
    for entry in room.campaign.log():
        assert referee.open(f"/entry/{entry.entry}").status == 200
        sent = referee.open(f"/entry/{entry.entry}/correct").fields("correct")
        with room.app.test_request_context(method="POST", data=sent):
            assert bare(editor_of("with", entry).read()) == list(entry.commands)


def test_every_plain_command_can_be_inserted(room):
    referee = room.referee()
    for verb in set(COMMANDS) - {"confirm", "correct", "move", "undo", "ruling"}:
        page = referee.open(f"/entry/43/correct?how=after&do={verb}")
        assert page.send("correct", reason="left out", action="preview").status in (200, 422)
    page = previewed(room, "/entry/43/correct?how=after&do=loot", {"with.0.warband.0": LILY, GOLD: "7"})
    page.send("correct", action="save")
    assert [entry.do for entry in room.campaign.log()[42:]] == ["adjust", "loot"]


def test_ids_are_shown_as_names_and_a_die_and_a_founder_can_be_changed(room):
    hale = room.campaign.sheet("Sea Hounds").officers[0]
    room.campaign.record(do("note", text="brave", officer=hale.id, battle="b:5.1"))
    shown = room.referee().open("/entry/44/correct").fields("correct")
    assert (shown["with.0.officer.0"], shown["with.0.battle.0"]) == ("Hale", "Tortuga")
    previewed(room, "/entry/15/correct", {"with.0.dice.treasurer.1": "6"}).send("correct", action="save")
    assert [die.face for die in room.campaign.log()[14].dice] == [3, 6]
    page = previewed(room, "/entry/1/correct", {"with.0.officers.0.secondary.0": "pistols"})
    page.send("correct", action="save")
    assert room.campaign.sheet("Sea Hounds").officers[0].secondary == ("pistols",)


@pytest.mark.parametrize(("choice", "change"), [("keep", -4500), ("void", 500), ("amend", 100)])
def test_a_blocked_entry_is_kept_voided_or_amended(larks, choice, change):
    before = larks.campaign.sheet("Larks").gold
    page = previewed(larks, "/entry/2/correct", {GOLD: "500"})
    assert not page.html.find("button", value="save")
    assert page.fields("correct")["amend.1.3.0.gold.0"] == "-5000"
    page = page.send("correct", {"also.1.3": choice, "amend.1.3.0.gold.0": "-400"}, action="preview")
    page.send("correct", action="save")
    assert larks.campaign.sheet("Larks").gold == before + change


@pytest.mark.parametrize(
    ("path", "changes", "luck"), [("", {"with.0.gain.0": "1"}, 10), ("?how=void", {}, 9)]
)
def test_compensating_today_lands_on_the_figure_despite_an_aristocrat(larks, path, changes, luck):
    previewed(larks, f"/entry/4/correct{path}", changes).send("correct", action="compensate")
    assert larks.campaign.sheet("Larks").luck == luck
    assert not any(entry.versions for entry in larks.campaign.log())


def test_a_compensation_shows_on_the_entry_that_it_makes_up_for_until_it_is_undone(room):
    def marked():
        pages = ("/entry/11", "/entry/11/correct", "/entry/1")
        return ["already been made up for" in room.referee().open(path).text for path in pages]

    previewed(room, "/entry/11/correct", {GOLD: "35"}).send("correct", action="compensate")
    assert marked() == [True, True, False]
    again = previewed(room, "/entry/11/correct", {GOLD: "35"}).text
    assert ("Compensate today" in again, "will count twice" in again) == (False, True)
    room.campaign.record(do("undo"))
    assert marked() == [False] * 3


def made_up_for(room):
    return [n for n in (1, 10, 11) if "already been made up for" in room.referee().open(f"/entry/{n}").text]


def test_a_compensation_is_known_by_its_stored_number_whatever_its_reason_says(room):
    previewed(room, "/entry/11/correct", {GOLD: "35"}).send("correct", action="compensate")
    assert room.campaign.log()[-1].commands[0]["makes_up_for"] == 11
    reworded = {"with.0.reason.0": "to make up for #10: other words"}
    previewed(room, "/entry/44/correct", reworded).send("correct", reworded, action="save")
    assert room.campaign.log()[43].commands[0]["reason"] == "to make up for #10: other words"
    assert made_up_for(room) == [11]


@pytest.mark.parametrize("change", [do("adjust", gold=5), do("luck", gain=1)])
@pytest.mark.parametrize("reason", ["to make up for #11: a typo", "возмещение за #11: опечатка"])
def test_a_compensation_without_the_number_is_known_by_the_released_wording(room, change, reason):
    room.campaign.record(change | {"warband": LILY, "reason": reason})
    assert "makes_up_for" not in room.campaign.log()[-1].commands[0]
    assert made_up_for(room) == [11]


@pytest.mark.parametrize("change", [do("adjust", gold=5), do("luck", gain=1)])
def test_only_a_recorded_entry_can_be_made_up_for(tortuga, change):
    with pytest.raises(InvalidInput, match="Entry 44 lies in the future: the last one is 43"):
        tortuga.record(change | {"warband": LILY, "reason": "a typo", "makes_up_for": 44})


def test_an_open_dispute_is_on_the_front_page_and_at_the_turns_end(room):
    def shown():
        return [
            any(
                "too much" in row.text for row in room.referee().open(path).html.select("a[href='/entry/11']")
            )
            for path in ("/", "/turn")
        ]

    room.campaign.record(do("dispute", entry=11, claim="too much"))
    assert shown() == [True, True]
    room.campaign.record(do("settle", dispute=44, verdict="it stands"))
    assert shown() == [False, False]


def test_compensation_is_offered_only_for_gold_and_luck(room):
    assert "Compensate" in previewed(room, "/entry/11/correct", {GOLD: "35"}).text
    assert "Compensate" not in previewed(room, "/entry/40/correct", {"with.0.gain.0": "4"}).text


def test_a_correction_of_both_name_and_gold_is_previewed_and_saved(empty_room):
    empty_room.campaign.record(found("Larks", "dutch", man("Wren")))
    page = previewed(empty_room, "/entry/1/correct", {"with.0.warband.0": "Gulls", GOLD: "777"})
    assert page.status == 200
    assert "Compensate" not in page.text
    page.send("correct", action="save")
    assert empty_room.campaign.warbands() == ["Gulls"]


def test_the_entries_of_one_form_are_undone_together(room):
    before = room.campaign.sheet(LILY).gold
    room.campaign.apply([do("loot", warband=LILY, gold=5, by="Player", key=f"form/{n}") for n in (1, 2)])
    assert room.referee().open("/entry/43/undo?through=45").status == 404
    page = room.player(LILY).open("/entry/44/undo?through=45")
    assert f"Gold {before + 10} {before}" in page.text
    page.send("undo", action="save")
    assert room.campaign.sheet(LILY).gold == before


def test_a_blocked_undo_waits_for_the_referees_decision(larks):
    page = larks.referee().open("/entry/2/undo").send("undo", {"also.1.3": "void"}, action="preview")
    page.send("undo", action="save")
    assert [entry.entry for entry in larks.campaign.log() if entry.void] == [2, 3]


def test_a_dispute_and_its_verdict_stay_text(room):
    room.player("Zeeleeuwen").open("/entry/38").send("dispute", claim=HOSTILE)
    page = room.referee().open("/entry/38").send("verdict-44", verdict=HOSTILE)
    (quarrel,) = room.campaign.card(38).disputes
    assert (quarrel.claim, quarrel.verdict) == (HOSTILE, HOSTILE)
    assert HOSTILE in page.text
    assert not page.html.main.find("script")


@pytest.mark.parametrize(("since", "restated"), [("", False), ("1", True), ("38", True), ("39", False)])
def test_anybody_sees_a_what_if_and_the_referee_adopts_it(room, since, restated):
    path = f"/rulings/spending-luck/doubled?since={since}"
    for phone in (room.visitor(), room.player(LILY)):
        assert ("Entries that change #38" in phone.open(path).text) == restated
    room.referee().open(path).send("ruling", reason="agreed", action="save")
    assert {each.id: each.reading for each in room.campaign.rules().rulings}["spending-luck"] == "doubled"
    assert bool(room.campaign.log()[37].versions) == restated


@pytest.mark.parametrize("role", ["owner", "rival", "visitor"])
@pytest.mark.parametrize(
    ("path", "form", "fields"),
    [
        ("/entry/11/correct?how=void", "correct", {"reason": "mine"}),
        ("/entry/42/undo", "undo", {}),
        ("/entry/38", "verdict-44", {"verdict": "mine"}),
        ("/rulings/spending-luck/doubled?since=1", "ruling", {"reason": "mine"}),
        ("/book?part=items", "items", {"name": "rum"}),
    ],
)
def test_the_referees_forms_are_refused_to_others(room, role, path, form, fields):
    room.campaign.record(do("dispute", entry=38, claim="double"))
    phone = room.visitor() if role == "visitor" else room.player(LILY if role == "owner" else "Zeeleeuwen")
    page = room.referee().open(path)
    sent = page.fields(form).to_dict() | fields | {"action": "save"}
    if price := page.html.select_one("#items [inputmode=numeric]"):
        sent[price["name"]] = "5"
    sent["csrf_token"] = phone.open("/entry/1/undo").fields("undo")["csrf_token"]
    assert Page(phone, phone.client.post(path, data=sent)).status == 403
    assert len(room.campaign.log()) == 44


@pytest.mark.parametrize(
    "path",
    [
        "/entry/0",
        "/entry/99/correct",
        "/entry/0/undo",
        "/entry/5/undo?through=x",
        "/entry/5/undo?through=99999999",
        "/entry/5/correct?how=x",
        "/rulings/heir/x",
    ],
)
def test_a_bad_address_gets_a_message(room, path):
    assert room.referee().open(path).status == 404


def test_a_start_typed_into_a_ruling_is_previewed_and_then_adopted(room):
    page = room.referee().open("/rulings/spending-luck/doubled")
    page = page.send("ruling", since="1", reason="agreed", action="save")
    assert ("Nothing is recorded yet" in page.text, len(room.campaign.log())) == (True, 43)
    page.send("ruling", action="save")
    assert room.campaign.sheet(LILY).luck == 4
