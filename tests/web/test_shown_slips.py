"""After battle carries the slips of the ticked sides, and no others. Here the phone runs no scripts."""

import pytest

from tests.support import do, found, man, officer
from tests.web.phones import Room

NAMES = ("Gulls", "Rats", "Crabs", "Terns")


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply([found(name, "dutch", man(f"{name} captain"), man(f"{name} mate")) for name in NAMES])
    return Room(campaign, tmp_path)


def slips(page):
    return [heading.text.strip() for heading in page.html.select("#slips h2")]


def ids(room, *names):
    return [room.id(name) for name in names]


def test_a_player_starts_with_his_own_slip_and_the_referee_with_none(room):
    assert [slips(phone.open("/aftermath")) for phone in (room.player("Rats"), room.referee())] == [
        ["Rats"],
        [],
    ]


def test_a_published_rival_is_ticked_from_the_start(room):
    room.campaign.record(do("publish", games=[["Gulls", "Crabs"], ["Rats", "Terns"]]))
    page = room.player("Rats").open("/aftermath")
    assert slips(page) == ["Rats", "Terns"]
    assert page.fields("aftermath").getlist("side") == ids(room, "Rats", "Terns")


def test_a_warband_that_is_not_ticked_adds_only_its_own_chip(room):
    page = room.referee().open("/aftermath", query_string={"side": ids(room, "Gulls", "Rats")})
    assert page.response.text.count(f'"{room.id("Crabs")}') == 1


def test_the_button_adds_a_slip_as_it_would_have_begun_and_keeps_what_was_typed(room):
    phone, sides, loot = room.player("Gulls"), ids(room, "Gulls", "Rats"), f"{room.id('Gulls')}.loot"
    page = phone.open("/aftermath").send("aftermath", {loot: "7"}, side=sides, action="sides")
    fields, blank = (
        page.fields("aftermath"),
        phone.open("/aftermath", query_string={"side": sides}).fields("aftermath"),
    )
    assert {name for name in {*fields, *blank} if fields.getlist(name) != blank.getlist(name)} <= {
        loot,
        "once",
        "csrf_token",
    }
    assert (page.status, fields[loot], len(room.campaign.log())) == (200, "7", 4)


def test_a_side_whose_slip_was_not_shown_is_not_recorded_until_it_is(room):
    page = room.referee().open("/aftermath").send("aftermath", side=ids(room, "Gulls", "Rats"))
    assert (page.status, slips(page), len(room.campaign.log())) == (422, ["Gulls", "Rats"], 4)
    assert "now has a part for Gulls, Rats" in page.text
    page.send("aftermath")
    assert room.campaign.chronicle().battles[0].sides == ("Gulls", "Rats")


def test_a_sender_that_names_no_slips_still_records(room):
    room.referee().open("/aftermath").send("aftermath", side=ids(room, "Gulls", "Rats"), row=[])
    assert room.campaign.chronicle().battles[0].sides == ("Gulls", "Rats")


def test_an_unticked_side_keeps_its_slip_only_while_something_is_filled_in(room):
    xp, sides = f"{officer(room.campaign, 'Crabs mate').id}.xp", ids(room, "Gulls", "Rats")
    page = room.referee().open("/aftermath", query_string={"side": ids(room, *NAMES)})
    page = page.send("aftermath", {xp: "2"}, side=sides, action="sides")
    assert (slips(page), page.fields("aftermath")[xp]) == (["Gulls", "Rats", "Crabs"], "2")
    assert len(page.html.select("#slips .notice.bad:not([hidden])")) == 1
    page = page.send("aftermath")
    assert (page.status, len(room.campaign.log())) == (422, 4)
    page.send("aftermath", {xp: ""})
    assert room.campaign.chronicle().battles[0].sides == ("Gulls", "Rats")
