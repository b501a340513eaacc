"""The league table and a tally, on a phone."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import Thumb
from tests.projections.league.scenes import CLUB, book, game
from tests.support import do, found, man

LEAGUE = [
    *CLUB,
    *(found(name, "french", man(f"{name} I")) for name in ("Непотопляемые каперы Тортуги", "Terns", "Auks")),
    book(
        points={"win": 3, "draw": 1},
        rating={"officer": 5, "xp": 1},
        underdog={"luck": 1},
        tallies={
            name: {"of": of, "column": True} for name, of in [("убийства", "officer"), ("порты", "warband")]
        },
    ),
    do("player", warband="Gulls", name="Анна"),
    game("Reef", "Gulls", "Larks", winner="Gulls"),
    game("Key", "Otters", "Terns", draw=True),
    do("turn"),
    game("Cove", "Auks", "Gulls", winner="Auks"),
    do("retire", warband="Auks"),
    game("Bar", "Gulls", "Otters", open=True),
]


def fits(page, name):
    if folder := os.environ.get("KEELBOOK_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"league-{name}.png"), full_page=True)
    return page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.fixture
def room(serve, campaign):
    campaign.apply(LEAGUE)
    return serve(campaign)


def test_a_visitor_reads_the_table_opens_a_rating_and_goes_back_a_turn(room):
    page = room.phone()
    assert fits(page, "front")
    page.locator(".tabs").get_by_role("link", name="Сезон").tap()
    first = page.locator(".standings tr:has(td)").first
    expect(first.locator("td")).to_have_text(["1 Gulls Анна · 1–0–1", "3", "33"])
    expect(page.locator("#tallies a").first.locator(".tag")).to_have_text(["Порты 0", "Убийства 0"])
    expect(page.locator(".standings").get_by_role("link", name="Auks")).to_be_hidden()
    assert fits(page, "table")
    first.get_by_role("link", name="33").tap()
    expect(page.locator("#rating .figure")).to_have_text([str(2 * 5), str(19 + 4)])
    assert fits(page, "why")
    page.go_back()
    page.get_by_text("На другой момент").tap()
    page.get_by_role("link", name="Ход 1").tap()
    expect(first.locator(".sub")).to_contain_text("1–0–0")
    assert page.goto("/standings?at=turn:9").status == 422
    page.goto("/table")
    expect(page.locator(".odds")).to_contain_text("Otters: отставание 9. Фора: Удача +1.")
    assert fits(page, "briefing")


def test_a_referee_gives_half_points_docks_a_no_show_and_anyone_sees_why(room, campaign):
    page = room.phone(room.keyring.referee)
    page.goto("/standings/settings")
    page.get_by_label("за ничью").fill("½")
    page.get_by_label("за поражение").fill("−1")
    page.get_by_label("за объявленный пропуск").fill("0,25")
    thumb = Thumb(page)
    thumb.send("#points button")
    expect(page.locator("#problem")).to_contain_text("целыми или с половиной")
    page.get_by_label("за объявленный пропуск").fill("1,5")
    thumb.send("#points button")
    expect(page.get_by_label("за ничью")).to_have_value("0,5")
    page.get_by_text("Штрафы и поощрения").tap()
    assert fits(page, "settings")
    thumb.send('#adjustments a:has-text("Gulls")')
    page.locator("#adjustment [name=change]").fill("0,5")
    page.locator("#adjustment [name=reason]").fill("неявка")
    thumb.send("#adjustment button.primary")
    expect(page.locator("#points .figure")).to_have_text(["+3", "−1", "−0,5"])
    assert fits(page, "points")
    visitor = room.phone()
    visitor.goto("/standings")
    first = visitor.locator(".standings tr:has(td)").first
    expect(first.locator("td")).to_have_text(["1 Gulls Анна · 1–0–1 · штраф −0,5", "1,5", "33"])
    assert fits(visitor, "halves")
    first.get_by_role("link", name="1,5").tap()
    expect(visitor.locator("#points")).to_contain_text("неявка")
    expect(visitor.locator("#adjustment")).to_have_count(0)


def test_a_player_records_a_kill_in_three_taps_from_the_league(room, campaign):
    page = room.phone(room.keyring.add("Анна", room.id("Gulls")))
    page.goto("/standings")
    thumb = Thumb(page)
    thumb.send('#tallies a:has-text("Gulls")')
    thumb.choose("officer", campaign.sheet("Gulls").officers[1].id)
    thumb.send("#tally-2 .primary")
    expect(page.locator(".notice.good")).to_contain_text("Reed: счётчик «Убийства» +1.")
    assert thumb.taps == 3
    assert fits(page, "tally")
    thumb.send("#tally-2 .primary")
    expect(page.locator("#tally-2 #problem")).to_be_visible()
    assert fits(page, "tally-refused")
    assert campaign.standings()[0].tallies == {"порты": 0, "убийства": 1}


def test_the_referee_records_the_names_on_the_links(room, campaign):
    room.keyring.add("Оля", room.id("Larks"))
    page = room.phone(room.keyring.referee)
    page.goto("/players")
    expect(page.get_by_label("Larks")).to_have_value("Оля")
    assert campaign.sheet("Larks").player is None
    assert fits(page, "players")
    page.get_by_label("Gulls").fill("")
    Thumb(page).send("#players button")
    assert {row.warband: row.player for row in campaign.standings() if row.player} == {"Larks": "Оля"}


def test_a_referee_sets_the_points_and_pairs_the_turn_in_a_few_taps(serve, campaign):
    campaign.apply(CLUB)
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale="en-GB")
    thumb = Thumb(page)
    thumb.send('.tabs a[href$="/standings"]')
    thumb.send('#referee a:has-text("Scoring")')
    thumb.type(page.get_by_label("League points for a win").get_attribute("name"), 3)
    thumb.send("#points button")
    assert ({row.points for row in campaign.standings()}, thumb.taps) == ({0}, 4)
    thumb = Thumb(page)
    thumb.send('.tabs a[href$="/standings"]')
    thumb.send('#referee a:has-text("Pair the warbands")')
    thumb.send('#pairings button:has-text("Publish")')
    expect(page.locator("#games").get_by_role("link", name="Briefing")).to_be_visible()
    assert thumb.taps == 3
