"""The front page, the menus, coming in by a link, and what real devices need."""

import mimetypes

import pytest

from keelbook.web.pages.downloads import FILES, SHEET_FORMS, TYPES
from tests.support import do, found, man

PHONE = {"environ_base": {"REMOTE_ADDR": "127.0.0.9"}}


@pytest.fixture
def club(empty_room):
    empty_room.campaign.apply(
        [
            found("Gulls", "dutch", man("Hale"), man("Pike", "novice")),
            found("Larks", "english", man("Joost"), man("Kees", "novice")),
            found("Otters", "spanish", man("Ruiz")),
        ]
    )
    return empty_room


def to_do(phone, where="#to-do"):
    """Each row's words, with its button's. The row must lead to a page."""
    rows = phone.open("/").html.select(f"{where} a.item")
    assert all(phone.open(row["href"]).status == 200 for row in rows)
    return {
        row.select_one(".what > span").text: "".join(b.text for b in row.select(".button")) for row in rows
    }


def offered(phone, path):
    return {each["href"] for each in phone.open(path).html.select("a[href]")}


def test_a_player_is_led_through_his_own_battle_rolls_and_prisoners(club):
    gull, lark, otter = (club.player(name, name) for name in ("Gulls", "Larks", "Otters"))
    assert to_do(gull) == {}
    club.campaign.record(do("battle", name="Reef", warbands=["Gulls", "Larks"], open=True))
    assert to_do(gull) == {"Reef has no result yet.": "Record"}
    club.campaign.apply(
        [do("result", battle="Reef", out=["Kees"]), do("capture", officer="Kees", captor="Gulls")]
    )
    assert to_do(gull) == {
        "Reef has nothing from your side yet.": "Add my side",
        "You hold Kees.": "",
    }
    assert list(to_do(lark).values()) == ["Add my side", "Answer now", ""]
    assert "Kees is held by Gulls." in to_do(lark)
    assert (to_do(otter), to_do(club.referee()), to_do(club.visitor())) == ({}, {}, {})


def test_an_advance_that_is_due_leads_to_its_officer(club):
    club.campaign.record(do("advance", officer="Pike", dice={"advance": 6}))
    phone, pike = club.player("Gulls"), club.campaign.sheet("Gulls").officers[1].id
    assert to_do(phone) == {"Pike has earned an advance": "Take"}
    assert f"/o/{pike}/advance" in offered(phone, "/") & offered(phone, "/owed") & offered(
        phone, f"/o/{pike}"
    )


def test_the_referee_is_led_through_setting_up_and_then_through_the_turn(club):
    laptop = club.referee()

    def next_step():
        return [title for title, button in to_do(laptop, "main").items() if button]

    assert next_step() == ["Players' links"]
    club.player("Gulls")
    assert next_step() == ["Pair the warbands"]
    club.campaign.record(do("publish", games=[{"warbands": ["Gulls", "Larks"]}, {"warbands": ["Otters"]}]))
    assert next_step() == ["Gulls – Larks"]
    club.campaign.record(do("battle", name="Reef", warbands=["Gulls", "Larks"], out=["Kees"]))
    assert (next_step(), to_do(laptop, "#setting-up")) == (["Owed: 1"], {})
    club.campaign.record(do("injury", officer="Kees", dice={"injury": 6}, outcome="recovered"))
    assert next_step() == ["End the turn"]


def test_a_player_who_undoes_his_founding_can_found_or_import_again(club):
    phone = club.player("Otters")
    assert not {"/found", "/import"} & (offered(phone, "/") | offered(phone, "/more"))
    club.campaign.record(do("undo", entry=3))
    assert list(to_do(phone)) == ["Found a warband", "Import a warband"]
    assert phone.open("/").html.h1.text == "club"
    assert {"/found", "/import"} <= offered(phone, "/") & offered(phone, "/more")


def test_menus_offer_only_what_the_reader_may_do(club):
    referees = {"/turn", "/links", "/name"}
    acts = {"/found", "/import", "/aftermath", *referees}
    for phone, expected in [
        (club.visitor(), set()),
        (club.player(None, "New"), {"/found", "/import"}),
        (club.player("Gulls"), {"/aftermath"}),
        (club.referee(), acts),
    ]:
        assert (offered(phone, "/") | offered(phone, "/more")) & acts == expected


def test_the_referee_names_the_campaign_and_every_page_says_it(club):
    assert club.visitor().open("/").html.h1.text == "club"
    assert club.referee().open("/name").send("title", name=" ").status == 422
    assert club.referee().open("/name").send("title", name="<b>Карибы</b>").html.h1.text == "<b>Карибы</b>"
    page = club.visitor().open("/log").html
    assert (page.title.text, page.select_one(".brand").text) == (
        "Every entry · <b>Карибы</b>",
        "<b>Карибы</b>",
    )
    assert club.player("Gulls").open("/name").status == 403


def test_a_players_link_asks_before_it_takes_the_referees_browser(club):
    laptop, link = club.referee(), club.keyring.add("Оля")
    asked = laptop.open(f"/in/{link.token}")
    assert ("Go on as Оля" in asked.text, laptop.open("/links").status) == (True, 200)
    assert asked.send("change").html.select_one(".who").text == "Оля"
    assert laptop.open(f"/in/{club.keyring.referee.token}").html.select_one(".who").text == "Referee"


def test_the_address_that_a_link_opens_carries_the_player_into_another_browser(club):
    link = club.keyring.add("Оля", club.id("Gulls"))
    scanner = club.visitor().open(f"/in/{link.token}", **PHONE)
    safari = club.visitor().open(scanner.response.request.path, **PHONE)
    assert safari.html.select_one(".who").text == "Оля"
    assert safari.response.headers["Referrer-Policy"] == "no-referrer"
    assert link.token not in str(safari.html.main) + safari.phone.open("/").response.text


def test_the_referees_link_does_not_stay_on_the_laptops_screen(club):
    assert club.visitor().open(f"/in/{club.keyring.referee.token}").response.request.path == "/"


def test_a_download_has_its_own_type_whatever_the_system_says(club, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_a, **_k: ("application/vnd.ms-excel", None))
    assert club.visitor().client.get("/download/template.csv").mimetype == "text/csv"
    assert {*SHEET_FORMS, *(name.partition(".")[2] for name in FILES)} == set(TYPES)


def test_only_a_phone_is_told_of_androids_warning(club):
    for path in ("/downloads", f"/w/{club.id('Gulls')}"):
        assert club.visitor().open(path, **PHONE).html.find(id="download-note")
        assert not club.visitor().open(path).html.find(id="download-note")


@pytest.mark.parametrize("path", ["/book", "/import", "/merge"])
def test_a_file_input_greys_out_no_file(club, path):
    (picker,) = club.referee().open(path).html.select("input[type=file]")
    assert not picker.has_attr("accept")


def test_the_referee_is_told_of_onedrive_and_of_a_conflicted_copy(club, tmp_path, monkeypatch):
    monkeypatch.setenv("OneDrive", str(tmp_path.resolve()))
    assert "OneDrive" in club.referee().open("/links").text
    for other in ("club-2", "club-salvaged-1"):
        (tmp_path / f"{other}.keelbook").touch()
    assert not club.referee().open("/").html.find(id="copies")
    (tmp_path / "club-DESKTOP-4F2.keelbook").touch()
    notice = club.referee().open("/").html.find(id="copies")
    assert ("club-DESKTOP-4F2.keelbook" in notice.text, notice.a["href"]) == (True, "/merge")
    assert not club.player("Gulls").open("/").html.find(id="copies")


def test_a_half_is_asked_for_until_the_next_turn_has_ended(club):
    gulls, asked = club.player("Gulls"), []
    club.campaign.record(do("battle", name="Reef", warbands=["Gulls", "Larks"]))
    for _turn in range(3):
        asked.append("Add my side" in to_do(gulls).values())
        club.campaign.record(do("turn"))
    assert asked == [True, True, False]
