"""The laptop goes on in the next season, and the phones with it."""

from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from keelbook.serve.laptop.server import Laptop
from tests.browser.every_page import FAULTS
from tests.browser.test_witness import settled, visit
from tests.support import do, found, man


@pytest.fixture
def host(campaign, tmp_path, monkeypatch):
    monkeypatch.setenv("KEELBOOK_CONFIG", str(tmp_path / "config"))
    campaign.apply([found("Выдры", "dutch", man("Брам")), found("Чайки", "english", man("Марш"))])
    with closing(Laptop(0, lambda host: host.open(campaign.path))) as running:
        yield running


@pytest.fixture
def phone(browser, host):
    contexts = []

    def come_in(link):
        size = {"width": 360, "height": 740}
        contexts.append(browser.new_context(viewport=size, locale="ru-RU", base_url=host.url))
        visit(page := contexts[-1].new_page(), f"/in/{link.token}")
        return page

    yield come_in
    for context in contexts:
        context.close()


def test_a_player_finds_his_warband_in_the_new_season_and_no_alarm(campaign, host, phone):
    player = phone(host.site.keyring.add("Аня", campaign.sheet("Чайки").id))
    seen = campaign.checkpoint()
    player.goto("/do/adjust")
    stale = player.locator("#command [name=csrf_token]").input_value()
    player.goto("about:blank")
    campaign.record(do("dispute", entry=2, claim="Лишнее золото"))

    referee = phone(host.site.keyring.referee)
    referee.goto("/more")
    referee.get_by_role("link", name="Следующий сезон").click()
    referee.get_by_label("Выдры").uncheck()
    referee.get_by_role("button", name="Предпросмотр").click()
    expect(referee.locator("#loose-ends")).to_contain_text("Лишнее золото")
    referee.get_by_role("button", name="Начать следующий сезон").click()
    expect(referee.locator("#last-season")).to_contain_text(campaign.checkpoint())
    expect(referee.locator(".who")).to_have_text("Судья")
    expect(settled(referee)).to_have_count(0)
    assert host.site.campaign.warbands() == ["Чайки"]

    expect(visit(player, "/")).to_have_count(0)
    expect(player.locator("h1")).to_contain_text("Чайки")
    player.goto("/verify")
    expect(player.locator("#kept textarea")).to_have_value(seen)
    assert player.request.post("/do/adjust", form={"csrf_token": stale}).status == 400


def test_a_phone_warns_if_the_season_was_begun_without_entries_that_it_saw(campaign, host, phone, tmp_path):
    made = campaign.next_season(tmp_path / "next.keelbook")
    campaign.record(do("turn"))
    player = phone(host.site.keyring.add("Аня"))
    player.goto("about:blank")
    host.open(Path(made.path))
    expect(visit(player)).to_contain_text("короче")


def test_the_finale_is_shared_and_its_champion_shows_in_the_next_season(campaign, host, phone):
    campaign.record(do("battle", name="Риф", warbands=["Выдры", "Чайки"], winner=["Чайки"]))
    referee = phone(host.site.keyring.referee)
    referee.goto("/standings")
    referee.get_by_role("link", name="Итоги сезона").click()
    expect(referee.locator(".banner strong")).to_have_text("Чайки")
    with referee.expect_download() as picture:
        referee.get_by_role("link", name="Картинка").first.click()
    assert Path(picture.value.path()).read_bytes()[1:4] == b"PNG"
    referee.get_by_role("link", name="Следующий сезон").click()
    referee.get_by_label("Удача для всех").fill("1")
    referee.get_by_role("button", name="Предпросмотр").click()
    expect(referee.locator("#preview")).to_contain_text("3 → 1")
    referee.get_by_role("button", name="Начать следующий сезон").click()
    expect(referee.locator("#last-season")).to_be_visible()
    referee.goto("/standings")
    expect(referee.locator("#champions")).to_contain_text("Чайки")


def test_a_finale_with_long_names_and_every_tie_break_fits_a_narrow_phone(serve, campaign):
    names = [letter * 60 for letter in "ЖЩ"]
    campaign.apply([found(name, "dutch", man(f"Брам {n}")) for n, name in enumerate(names)])
    campaign.apply(
        [do("remember", figures={"points.draw": 1}), do("battle", name="Риф", warbands=names, draw=True)]
    )
    room = serve(campaign)
    page = room.phone(room.keyring.referee, width=320, locale="ru-RU")
    page.goto("/finale")
    expect(page.locator(".banner strong")).to_have_text(names)
    assert page.evaluate(FAULTS) == []
