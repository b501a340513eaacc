"""A half-filled slip outlives whatever a phone does to the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.between_games import record, tap
from tests.browser.steps import Thumb, draft_warband, fill_aftermath
from tests.support import do, man, officer, tortuga_commands

SEND = "#aftermath .dock .primary"


@pytest.fixture
def page(serve, campaign):
    """Sea Hounds' phone, with Reed out and wounded for 2 games, and 40 gold of loot."""
    campaign.apply(tortuga_commands()[:4])
    room = serve(campaign)
    sides = [campaign.sheet("Sea Hounds"), campaign.sheet("Zeeleeuwen")]
    page = room.phone(room.keyring.add("Игрок", sides[0].id))
    out = {"Reed": {"injury": 2, "surgeon": 1, "misses": 2}}
    fill_aftermath(page, sides, winner="Zeeleeuwen", out=out, loot={"Sea Hounds": 40})
    return page


def go_and_come_back(page, campaign):
    Thumb(page).send("nav a[href='/more']")
    page.go_back()


def come_back_by_the_tab(page, campaign):
    for tab in ("/more", "/aftermath"):
        Thumb(page).send(f"nav a[href='{tab}']")


def be_refused_and_go_and_come_back(page, campaign):
    spent = f"{campaign.sheet('Sea Hounds').id}.spend"
    Thumb(page).type(spent, 9)
    Thumb(page).send(SEND)
    Thumb(page).type(spent, "")
    go_and_come_back(page, campaign)


def follow_the_news(page, campaign):
    campaign.record(do("loot", warband="Los Fieles", gold=1))
    Thumb(page).send("#moved a")


@pytest.mark.parametrize(
    "mishap", [go_and_come_back, come_back_by_the_tab, be_refused_and_go_and_come_back, follow_the_news]
)
def test_the_slip_is_whole_after_a_mishap(page, campaign, mishap):
    gold = campaign.sheet("Sea Hounds").gold
    mishap(page, campaign)
    expect(page.get_by_role("heading", name="Zeeleeuwen")).to_be_visible()
    Thumb(page).send(SEND)
    assert (campaign.sheet("Sea Hounds").gold, officer(campaign, "Reed").misses) == (gold + 40, 2)
    assert campaign.chronicle().turns[0].battles[0].winners == ("Zeeleeuwen",)


def test_back_from_a_recorded_slip_gives_a_clean_one(page, campaign):
    Thumb(page).send(SEND)
    page.go_back()
    expect(page.locator(f'[name="{campaign.sheet("Sea Hounds").id}.loot"]')).to_have_value("")


def test_back_past_a_refusal_gives_a_clean_slip_and_no_error_page(page, campaign):
    spent = f"{campaign.sheet('Sea Hounds').id}.spend"
    for points in (9, 1):
        Thumb(page).type(spent, points)
        Thumb(page).send(SEND)
    recorded = len(campaign.log())
    for _page in range(2):
        page.go_back()
        expect(page.locator(f'[name="{spent}"]')).to_have_value("")
    assert len(campaign.log()) == recorded


def test_the_book_is_not_asked_about_a_result_that_the_program_may_yet_raise(page, campaign):
    reed = officer(campaign, "Reed").id
    Thumb(page).choose(f"{reed}.surgeon", "roll")
    expect(page.locator(f'[name="{reed}.misses"]')).to_be_hidden()


def test_a_draft_can_be_cleared(page, campaign):
    come_back_by_the_tab(page, campaign)
    Thumb(page).send("#aftermath > .notice button")
    expect(page.locator(f'[name="{campaign.sheet("Sea Hounds").id}.loot"]')).to_have_value("")


def test_a_die_picked_for_one_question_stays_while_another_is_answered(serve, tortuga):
    tortuga.record(do("battle", name="Nassau", warbands=["Sea Hounds", "Zeeleeuwen"], out=["Pike", "Joost"]))
    room = serve(tortuga)
    page = room.phone(room.keyring.referee)
    page.goto("/owed")
    forms = [page.locator(f'form[id="answer-{owed.id}"]') for owed in tortuga.owed()]
    for form in forms:
        tap(form, "die.1", 2)
    for form in forms:
        record(form)
    assert [(die.face, die.source) for entry in tortuga.log(after=44) for die in entry.dice] == [
        (2, "table")
    ] * 2


@pytest.mark.parametrize("officers", [1, 2])
def test_a_founding_keeps_its_national_ability_and_its_last_officer(serve, campaign, officers):
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    crew = [man("Лиль", ability="aristocrat"), man("Реми", "novice")][:officers]
    thumb = draft_warband(page, "Жаворонок", "french", crew, gold=300, luck=3)
    go_and_come_back(page, campaign)
    expect(page.locator('[name="1.ability"]:checked')).to_have_value("aristocrat")
    thumb.send('button[value="found"]')
    founded = [(each.name, each.ability) for each in campaign.sheet("Жаворонок").officers]
    assert founded == [("Лиль", "aristocrat"), ("Реми", None)][:officers]
