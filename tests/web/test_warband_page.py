"""A warband's page at any point, its officers' pages, and what it owes."""

import pytest

from exports.sheet import wording
from keelbook import Campaign
from keelbook.demo import demo_commands
from tests.support import do, found, man
from tests.web.phones import Room


@pytest.fixture
def club(empty_room):
    """The Gulls have 10 gold more after each battle."""
    empty_room.campaign.apply(
        [
            found("Gulls", "dutch", man("Hale"), man("Pike", "novice")),
            found("Larks", "english", man("Joost"), man("Kees", "novice")),
            do("battle", name="Salt Key", warbands=["Gulls", "Larks"]),
            do("loot", warband="Gulls", gold=10),
            do("turn"),
            do("battle", name="Battle of Reef: the return", warbands=["Gulls", "Larks"]),
            do("loot", warband="Gulls", gold=10),
        ]
    )
    return empty_room


def gained(club, page):
    return int(page.html.select_one(".stats .figure").text) - club.campaign.sheet("Gulls", 1).gold


def test_a_past_sheet_is_picked_from_the_battles_and_turns(club):
    phone = club.visitor()
    links = phone.open(f"/w/{club.id('Gulls')}/past").html.select("#points a")
    assert [(each.text.strip(), gained(club, phone.open(each["href"]))) for each in links] == [
        ("Today, entry by entry", 20),
        ("Before it", 10),
        ("After it", 20),
        ("At the turn's end", 10),
        ("Before it", 0),
        ("After it", 10),
        ("As it was founded", 0),
    ]
    assert "turn:1" not in phone.open(links[3]["href"]).text


@pytest.mark.parametrize(
    ("typed", "gold"),
    [
        ("до боя Salt Key", 0),
        ("Перед боем «Salt Key»", 0),
        ("после боя salt key", 10),
        ("After the battle “Salt Key”", 10),
        ("before Battle of Reef: the return", 10),
        ("до боя Battle of Reef: the return", 10),
        ("battle: Battle of Reef: the return", 20),
        ("ход : 1", 10),
    ],
)
def test_the_box_takes_a_point_as_people_say_it(club, typed, gold):
    page = club.visitor().open(f"/w/{club.id('Gulls')}", query_string={"at": typed})
    assert (page.status, gained(club, page)) == (200, gold)


def test_a_mistyped_point_comes_back_in_its_box_beside_the_list(club):
    page = club.visitor().open(f"/w/{club.id('Gulls')}", query_string={"at": "до боя Salt Kay"})
    assert (page.status, page.fields("moment")["at"]) == (422, "до боя Salt Kay")
    assert "Salt Key" in page.html.select_one("[role=alert]").text


def test_an_officer_with_an_advance_due_is_not_told_to_wait_for_the_next(club):
    def pike():
        return club.campaign.sheet("Gulls").officers[1]

    club.campaign.record(do("remember", figures={"xp.thresholds": [pike().xp + 2, pike().xp + 8]}))
    assert "To the next advance: 2 XP" in club.visitor().open(f"/o/{pike().id}").text
    club.campaign.record(do("xp", officer="Pike", gain=2))
    shown = club.visitor().open(f"/o/{pike().id}").text
    assert ("An advance is due" in shown, "To the next advance" in shown) == (True, False)
    assert wording.next_advance(pike()) == "earned, and still to be taken"


def test_owed_shows_a_player_his_own_questions_only(club):
    club.campaign.record(do("battle", name="Bar", warbands=["Gulls", "Larks"], out=["Pike", "Kees"]))
    phone = club.player("Larks")
    own = phone.open("/owed")
    assert ("Kees" in own.text, "Pike" in own.text) == (True, False)
    everybodys = phone.open(own.html.select("main a.item")[-1]["href"]).text
    assert everybodys.index("Kees") < everybodys.index("Pike")
    assert all(name in club.referee().open("/owed").text for name in ("Kees", "Pike"))


def test_only_its_player_and_the_referee_are_offered_a_warbands_controls_and_only_today(club):
    def may_shop(phone, query=""):
        return bool(phone.open(f"/w/{club.id('Gulls')}{query}").html.select("main a[href*='/shop']"))

    readers = (club.player("Gulls"), club.referee(), club.player("Larks", "Rival"), club.visitor())
    assert [may_shop(each) for each in readers] == [True, True, False, False]
    assert not may_shop(readers[0], "?at=turn:1")


def test_why_tells_a_deed_and_the_aristocrats_bonus_for_it_in_one_row(tmp_path):
    campaign = Campaign.create(tmp_path / "demo.keelbook", demo_commands())
    lark = campaign.sheet("Crimson Lark")
    rows = Room(campaign, tmp_path).visitor().open(f"/w/{lark.id}/why/luck").html.select("#reasons a.item")
    changes = [int(row.select_one(".change").text.replace("−", "-")) for row in rows]
    assert (changes, sum(changes)) == ([-1, -2, 2, 2, 2, 2], lark.luck)
    assert "1, and 1 more for the Aristocrat" in rows[2].text
