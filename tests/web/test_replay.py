"""The list of battles, the campaign battle by battle, and a past sheet's heading, name and timeline."""

from io import BytesIO
from urllib.parse import unquote

import pytest
from pypdf import PdfReader

from keelbook import render
from tests.commands.scenes import fight, muster
from tests.support import do, found, man
from tests.web.late_club import DAY, forgetful


def loot(gold, warband="Us", **more):
    return do("loot", warband=warband, gold=gold, **more)


def follow(page, text):
    return page.phone.open(page.html.find("a", string=text)["href"])


def test_the_story_has_every_battle_by_turn_with_its_confirmations(empty_room):
    muster(empty_room.campaign)
    empty_room.campaign.apply([fight(), do("confirm", battle="Reef", warband="Us"), do("turn")])
    empty_room.campaign.apply(fight(name=f"Cove {n}") for n in range(6))
    page = empty_room.visitor().open("/battles")
    second, first = page.html.select("main section")
    assert [len(turn.select(".name")) for turn in (first, second)] == [1, 6]
    assert "Reef Us confirmed Them" in " ".join(first.text.split())
    reef = page.phone.open(first.a["href"])
    assert "confirmed it for Us in #4" in reef.text
    assert "Not confirmed by: Them." in reef.text


def test_a_campaign_without_battles_says_so(empty_room):
    assert "No battle has been fought yet." in empty_room.visitor().open("/battles").text
    assert empty_room.visitor().open("/b/b:9.1/replay").status == 404


def test_each_step_has_its_own_aftermath_and_not_the_next_battle(empty_room):
    campaign = empty_room.campaign
    muster(campaign)
    campaign.apply([found("Gulls", "dutch", man("Gull")), found("Larks", "french", man("Lark"))])
    gold = campaign.sheet("Us").gold
    other = do("battle", name="Key", warbands=["Gulls", "Larks"], winner="Larks")
    campaign.apply([fight(winner="Us"), other, loot(30, battle="Reef"), do("turn")])
    campaign.apply([do("adjust", warband="Us", gold=-5, reason="dues"), fight(name="Cove", winner="Them")])

    def wins(page):
        return {
            row.select_one(".name").text: row.select_one(".sub .number").text
            for row in page.html.select(".standings tr:has(td)")
        }

    def step(page, way):
        return page.phone.open(page.html.select_one(f"a[rel={way}]")["href"])

    reef = empty_room.visitor().open("/battles")
    reef = reef.phone.open(reef.html.find("a", title="Step through the campaign")["href"])
    assert wins(reef) == {"Us": "1–0–0", "Them": "0–0–1", "Gulls": "0–0–0", "Larks": "0–0–0"}
    assert "How it went Us beat Them." in reef.text
    assert f"Gold {gold} {gold + 30}" in reef.text
    sheets = [follow(reef, f"Sheet {side}") for side in ("before", "after")]
    assert [int(each.html.select_one(".stats .figure").text) for each in sheets] == [gold, gold + 30]
    key = step(reef, "next")
    assert wins(key)["Larks"] == "1–0–0"
    cove = step(key, "next")
    assert f"Between battles Figure Before After Gold {gold + 30} {gold + 25}" in cove.text
    assert (reef.html.select("a[rel=prev]"), cove.html.select("a[rel=next]")) == ([], [])
    assert step(cove, "prev").text == key.text


@pytest.mark.parametrize(
    ("at", "known", "heading"),
    [
        ("before reef", "", "Before the battle “Reef”"),
        ("battle:Reef", "1", "After the battle “Reef”, as known then"),
        ("turn:1", "", "After the end of turn 1"),
        ("turn:2", "", "Turn 2 so far"),
        ("13.03.2026", "", "At the end of 13 March 2026"),
        ("#4", "1", "After entry 4, as known then"),
    ],
)
def test_a_past_sheet_is_headed_and_named_by_the_point_asked_for(empty_room, at, known, heading):
    forgetful(empty_room.campaign)
    page = empty_room.visitor().open(f"/w/{empty_room.id('Us')}", query_string={"at": at, "known": known})
    assert page.html.select_one("main .masthead p").text.startswith(heading)
    file = follow(page, "HTML")
    assert file.html.select_one(".masthead p").text.startswith(heading)
    name = "".join(letter for letter in heading if letter not in "“”,")
    assert f'filename="Us - {name}.html"' in file.response.headers["Content-Disposition"]


@pytest.mark.parametrize("form", ["text", "md", "csv", "pdf"])
def test_every_format_for_people_names_the_point(campaign, form):
    made = render(forgetful(campaign).sheet("Us", "before:Reef"), form)
    if form == "pdf":
        made = PdfReader(BytesIO(made)).pages[0].extract_text()
    assert "Before the battle “Reef”" in (made if isinstance(made, str) else made.decode())


def test_a_battles_name_is_safe_in_a_file_name(empty_room):
    muster(empty_room.campaign)
    name = '../Риф"; x=<b>\\' + "я" * 40
    empty_room.campaign.record(fight(name=name))
    asked = {"at": f"before:{name}", "known": 1}
    sent = empty_room.visitor().open(f"/w/{empty_room.id('Us')}/sheet.md", query_string=asked).response
    file = unquote(sent.headers["Content-Disposition"].partition("UTF-8''")[2])
    assert file.startswith("Us - Before the battle _Риф_ x_b_")
    assert file.endswith("as known then.md")


def test_the_timeline_steps_through_late_and_moved_entries_in_the_order_played(empty_room):
    campaign = forgetful(empty_room.campaign)
    gold = campaign.sheet("Us").gold
    campaign.apply([fight(name="Cove", date=DAY, as_of="turn:1"), loot(10, battle="Cove")])
    campaign.record(do("adjust", warband="Us", gold=1, reason="found"))
    campaign.record(do("move", entry=9, as_of="before:Reef", reason="it came first"))
    page, seen = empty_room.visitor().open(f"/w/{empty_room.id('Us')}?step=0"), []
    for place in range(7):
        assert page.html.select_one("[name=step]")["value"] == str(place)
        now = int(page.html.select_one(".stats .figure").text) - gold
        seen.append(
            (
                page.html.select_one("#past p a")["href"].replace("/entry/", "#"),
                now,
                "After Gold" in page.text,
            )
        )
        page = page.phone.open(page.html.select(".timeline a")[1]["href"])
    assert seen == [
        *(("#1", 0, False), ("#7", 0, False), ("#8", 10, True), ("#9", 11, True)),
        *(("#4", 11, False), ("#5", 11, False), ("#6", 11, False)),
    ]
    assert campaign.sheet("Us", "place:8", as_known=True).gold == gold + 10
    assert campaign.sheet("Us", "place:8", as_known=True).turn == 1


def test_a_late_entry_can_be_placed_just_after_another(campaign):
    forgetful(campaign).apply([fight(name="Cove", date=DAY, as_of="turn:1"), loot(10, battle="Cove")])
    campaign.record(do("adjust", warband="Us", gold=1, reason="found", date=DAY, as_of="place:7"))
    assert campaign.timeline("Us").points[:4] == ("1", "place:7", "place:9", "place:8")


def test_the_sheet_after_has_an_injury_that_was_rolled_once_the_turn_had_ended(empty_room):
    founding = [found("Us", "english", man("Hale"), man("Reed")), found("Them", "dutch", man("Joost"))]
    battle = do("battle", name="Reef", warbands=["Us", "Them"], out=["Reed"])
    empty_room.campaign.apply(
        [*founding, battle, do("turn"), do("injury", officer="Reed", dice={"injury": 1})]
    )
    page = empty_room.visitor().open("/b/b:3.1/replay")
    after = follow(page, "Sheet after").text
    assert ("Reed (Us) died." in page.text, "not settled" in after, "dead" in after.lower()) == (
        True,
        False,
        True,
    )
