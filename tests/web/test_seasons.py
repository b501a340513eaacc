"""The page that begins the next season, and the links that go on with it."""

import pytest

from keelbook import Campaign
from keelbook.web.keyring import Keyring
from tests.support import do


def seasons_beside(room):
    return sorted(path.name for path in room.campaign.path.parent.glob("club-*.keelbook"))


def previewed(room, **changes):
    return room.referee().open("/season").send("season", action="preview", **changes)


def test_it_is_the_referees_page(room):
    assert [phone.open("/season").status for phone in (room.visitor(), room.player("Sea Hounds"))] == [
        403
    ] * 2


def test_a_server_that_cannot_switch_names_the_file_and_a_second_tap_makes_no_other(room):
    page = previewed(room)
    assert seasons_beside(room) == []
    assert all("club-2.keelbook" in page.send("season", action="save").text for _tap in range(2))
    assert seasons_beside(room) == ["club-2.keelbook"]


def test_nothing_is_made_that_was_not_shown(room):
    page = previewed(room).send("season", action="save", warband=[room.id("Sea Hounds")])
    assert "Nothing is made yet" in page.text
    room.campaign.record(do("dispute", entry=5, claim="A <b>cocked</b> die"))
    page = page.send("season", action="save")
    assert ("A <b>cocked</b> die" in page.text, seasons_beside(room)) == (True, [])
    page.send("season", action="save")
    with Campaign(room.campaign.path.with_name("club-2.keelbook")) as new:
        assert new.warbands() == ["Sea Hounds"]


@pytest.mark.parametrize(
    "changes", [{"name": "x" * 999}, {"warband": ["w:99.1"]}, {"gold": "-1"}, {"luck": "x"}]
)
def test_bad_input_comes_back_on_the_form(room, changes):
    page = previewed(room, **changes)
    assert (page.status, page.html.find(id="preview")) == (422, None)


def test_links_follow_their_warbands_even_through_a_season_that_was_never_served(tortuga, tmp_path):
    first, *_others, last = tortuga.warbands()
    old = Keyring.of(tortuga)
    stays, goes, revoked = (old.add(name, tortuga.sheet(name).id) for name in (first, last, last))
    with Campaign(tortuga.next_season(tmp_path / "2.keelbook", warbands=[last]).path) as second:
        second.record(do("rename", warband=last, name="Terns"))
        made = second.next_season(tmp_path / "3.keelbook")
    old.revoke(revoked)
    with Campaign(made.path) as third:
        third.record(do("rename", warband="Terns", name="Petrels"))
        new = Keyring.of(third)
        assert third.sheet(new.find(goes.token).warband).warband == "Petrels"
        assert (new.find(stays.token).warband, new.find(revoked.token), new.referee) == (
            None,
            None,
            old.referee,
        )
        new.revoke(new.find(goes.token))
        assert (Keyring.of(third).find(goes.token), Keyring.of(tortuga).find(goes.token)) == (None, goes)


def test_gold_and_luck_are_levelled_only_as_previewed(room):
    own = room.campaign.sheet("Sea Hounds").gold
    page = previewed(room, gold="7", luck="0")
    assert f"Sea Hounds: gold {own} → 7" in page.text
    page = page.send("season", action="save", gold="8")
    assert "Nothing is made yet" in page.text
    page.send("season", action="save")
    with Campaign(room.campaign.path.with_name("club-2.keelbook")) as new:
        assert {(sheet.gold, sheet.luck) for sheet in new.sheets()} == {(8, 0)}
