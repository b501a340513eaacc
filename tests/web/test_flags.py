"""A warband's flag, from the picker to everything that carries it."""

import pytest
from bs4 import BeautifulSoup

from keelbook import Campaign, render, speaking
from keelbook.demo import create_demo
from ledger.model.flags import Colour, Emblem, Flag
from tests.commands.letters.post import phone_of
from tests.support import do, found, man

JOLLY_ROGER = Flag(Colour.BLACK, Emblem.SKULL)
RAISED = do("flag", warband="Larks", colour="black", emblem="skull")


@pytest.fixture
def club(empty_room):
    empty_room.campaign.apply([found("Gulls", "dutch", man("Hale")), found("Larks", "french", man("Luc"))])
    return empty_room.campaign


def test_the_picker_starts_on_todays_flag_and_raises_another(club, empty_room):
    page = empty_room.referee().open("/w/w:2.1/flag")
    assert (page.fields("flag")["colour"], page.fields("flag")["emblem"]) == ("red", "bird")
    assert "anchor, blue" in page.text
    page.send("flag", colour="black", emblem="skull")
    assert club.sheet("Larks").flag == JOLLY_ROGER


def test_a_new_flag_is_a_difference_between_two_sheets(club):
    (change,) = club.rehearse([RAISED]).changes
    told = change.label, change.shown(change.before), change.shown(change.after)
    assert told == ("Flag", "bird, red", "skull, black")


def test_a_default_flag_outlasts_the_warbands_founded_before_it(club, tmp_path):
    with Campaign(club.next_season(tmp_path / "next.keelbook", warbands=["Larks"]).path) as later:
        assert later.sheet("Larks").flag == Flag(Colour.RED, Emblem.BIRD)


def test_a_merge_asks_only_when_the_copies_raised_different_flags(club):
    with phone_of(club, "same") as same, phone_of(club, "other") as other:
        club.record(RAISED)
        same.record(RAISED)
        other.record(RAISED | {"colour": "green"})
        asked = [len(club.merge(each.path, dry_run=True).questions) for each in (same, other)]
    assert asked == [0, 1]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_spreadsheet_brings_the_flag_into_another_campaign(club, tmp_path, language):
    club.record(RAISED)
    with speaking(language):
        roster = render(club.sheet("Larks"), "csv")
    with Campaign.create(tmp_path / "elsewhere.keelbook") as elsewhere:
        elsewhere.import_roster(roster, "csv")
        assert elsewhere.sheet("Larks").flag == JOLLY_ROGER


def test_every_file_that_stands_alone_draws_it_beside_the_name(club, tmp_path):
    before = render(club.sheet("Larks"), "html")
    club.record(RAISED)
    club.export(pocket := tmp_path / "pocket.html", "html")
    files = render(club.sheet("Larks"), "html"), render(club.chronicle(), "html"), pocket.read_text("utf-8")
    assert JOLLY_ROGER.paint not in before
    for html in files:
        drawn = BeautifulSoup(html, "html.parser").find_all("path", fill=JOLLY_ROGER.paint)
        assert drawn and all("Larks" in each.parent.parent.get_text() for each in drawn)


@pytest.mark.parametrize(("language", "name"), [("en", "Tortuga"), ("ru", "Тортуга")])
def test_the_demo_has_a_name_and_three_flags(tmp_path, language, name):
    with speaking(language), create_demo(tmp_path / "demo.keelbook") as demo:
        assert demo.name() == name
        assert [each.flag.emblem for each in demo.sheets()] == [Emblem.ANCHOR, Emblem.BIRD, Emblem.WHEEL]
