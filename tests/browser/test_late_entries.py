import pytest
from playwright.sync_api import expect

from tests.browser.steps import Thumb
from tests.support import do, officer
from tests.web.late_club import DAY, forgetful

pytestmark = pytest.mark.parametrize("locale", ["ru-RU", "en-GB"])


@pytest.fixture
def room(serve, campaign):
    return serve(forgetful(campaign))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def pick(page, name, value):
    """A choice that shows the form anew."""
    with page.expect_navigation():
        page.locator(f'input[name="{name}"][value="{value}"]').tap()


def slip_of_that_day(room, locale):
    page = room.phone(room.keyring.add("Игрок", room.id("Us")), locale=locale)
    page.goto("/aftermath")
    Thumb(page).type(f"{room.id('Us')}.loot", 30)
    with page.expect_navigation():
        Thumb(page).reach(page.locator('[name="day"]')).fill(DAY)
    return page


def test_a_player_records_a_game_in_the_turn_when_it_was_played(room, campaign, locale):
    gold, page = campaign.sheet("Us").gold, slip_of_that_day(room, locale)
    fought = page.locator(f'[name="{officer(campaign, "Mate").id}.part"][value="fought"]')
    expect(fought).to_have_count(1)
    pick(page, "place", "end")
    expect(fought).to_have_count(0)
    pick(page, "place", DAY)
    assert fits(page)
    Thumb(page).send("#aftermath .dock .primary")
    assert campaign.sheet("Us", "turn:1").gold == gold + 30


def test_a_blocked_game_reaches_the_referee_in_the_app(room, campaign, locale, monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 1)
    page, mate = slip_of_that_day(room, locale), officer(campaign, "Mate").id
    thumb = Thumb(page)
    thumb.choose(f"{mate}.part", "out")
    thumb.choose(f"{mate}.injury", "roll")
    thumb.send("#aftermath .dock .primary")
    assert fits(page)

    desk = room.phone(room.keyring.referee, locale=locale)
    desk.goto("/")
    thumb = Thumb(desk)
    thumb.send("#to-do a")
    assert fits(desk)
    assert [entry.do for entry in campaign.log()[6:]] == ["request"]
    for fold in desk.locator(".following > summary").all():
        fold.tap()
    for void in desk.locator('input[value="void"]').all():
        void.tap()
    thumb.send('button[value="preview"]')
    thumb.send('button[value="save"]')
    assert officer(campaign, "Mate", "turn:1").status == "dead"


def test_one_choice_keeps_everything_that_was_played(room, campaign, locale):
    spend = do("adjust", warband="Us", gold=-(campaign.sheet("Us").gold + 40), reason="a sloop")
    campaign.apply([do("loot", warband="Us", gold=50), spend])
    desk = room.phone(room.keyring.referee, locale=locale)
    desk.goto("/entry/7/undo")
    expect(desk.locator('button[value="save"]')).to_have_count(0)
    assert fits(desk)
    pick(desk, "keep_all", "yes")
    Thumb(desk).send('button[value="save"]')
    assert [entry.entry for entry in campaign.log() if entry.irregular] == [8]


def test_a_correction_asks_who_is_who(room, campaign, locale):
    desk = room.phone(room.keyring.referee, locale=locale)
    desk.goto("/entry/1/correct")
    desk.locator('input[value="Mate"]').evaluate("(box) => { box.value = 'Finn'; }")
    desk.fill('[name="reason"]', "misheard")
    Thumb(desk).send('button[value="preview"]')
    pick(desk, "who.1.Mate", "is:Finn")
    assert fits(desk)
    Thumb(desk).send('button[value="save"]')
    assert officer(campaign, "Finn").status == "wounded"
