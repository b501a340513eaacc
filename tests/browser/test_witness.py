"""Every phone remembers the last checkpoint that it saw, and warns when the history no longer holds it."""

import shutil

import pytest
from playwright.sync_api import expect

from keelbook import Campaign
from tests.ledger.storage.test_archive import reseal
from tests.support import do, found, man


def gain(gold, **more):
    return do("adjust", warband="Чайки", gold=gold, reason="находка", **more)


@pytest.fixture
def room(serve, campaign):
    campaign.apply([found("Чайки", "english", man("Марш")), gain(1)])
    return serve(campaign)


@pytest.fixture
def older(room, tmp_path):
    return shutil.copy(room.campaign.path, tmp_path / "older.keelbook")


def settled(page):
    """The warnings, once the server has answered for every code that the browser held."""
    for _ in range(3_000):
        if page.evaluate("!asking && recall().seen.length === 1"):
            return page.locator("#warnings [role=alert]")
        page.wait_for_timeout(10)
    pytest.fail("The browser never had its checkpoint checked.")


def visit(page, path="/more"):
    page.goto(path)
    return settled(page)


def pocketed(room):
    """A phone that has seen the campaign as it stands, and is then put away, so that it polls no more."""
    page = room.phone()
    settled(page)
    page.goto("about:blank")
    return page


def resealed(room, tmp_path):
    def more_gold(rows):
        (moved,) = (row["state"]["fact"] for row in rows if "change" in row["state"]["fact"])
        moved["change"] = 500

    room.campaign.export(archive := tmp_path / "all.jsonl")
    reseal(archive, 3, more_gold)
    with Campaign.restore(archive, tmp_path / "forged.keelbook") as forged:
        return forged.path


@pytest.mark.parametrize("swap", ["older", "older and played on", "rewritten"])
def test_each_phone_that_saw_the_lost_entry_warns_and_the_others_do_not(room, older, tmp_path, swap):
    early = pocketed(room)
    room.campaign.record(gain(2))
    saw = {room.campaign.checkpoint(): pocketed(room)}
    room.campaign.record(gain(3))
    saw[room.campaign.checkpoint()] = pocketed(room)
    shutil.copyfile(resealed(room, tmp_path) if swap == "rewritten" else older, room.campaign.path)
    if swap == "older and played on":
        room.campaign.apply([gain(7), gain(8), gain(9)])

    for code, phone in saw.items():
        warning = visit(phone)
        expect(warning).to_contain_text("История короче" if swap == "older" else "История не та")
        expect(warning).to_contain_text("резервн")
        expect(warning.locator("textarea")).to_have_value(code)
    assert visit(early).count() == 0


def test_no_phone_warns_after_a_correction_a_late_entry_or_a_merge(room, older, tmp_path):
    phone, club = pocketed(room), room.campaign
    for command in (do("correct", entry=2, with_=[gain(5)], reason="описка"), gain(4, as_of=1), do("undo")):
        club.record(command)
        assert visit(phone).count() == 0
    phone.goto("about:blank")
    # The copy that the phone saw is merged into another, which then takes its place.
    seen = club.checkpoint()
    with Campaign(older) as home:
        home.record(gain(6))
        home.merge(club.path)
    shutil.copyfile(older, club.path)
    assert (club.verify(seen).relation, visit(phone).count()) == ("merged", 0)


def test_a_warning_stays_in_every_tab_until_dismissed_and_the_code_outlives_it(room, older):
    room.campaign.record(gain(2))
    lost, phone = room.campaign.checkpoint(), room.phone(room.keyring.referee)
    # The answer to a form is the one kind of page that Back shows from the browser's own copy.
    phone.goto("/do/adjust")
    with phone.expect_navigation():
        phone.evaluate("document.querySelector('form[method=post]').submit()")
    tab = phone.context.new_page()
    visit(tab)
    visit(phone)
    shutil.copyfile(older, room.campaign.path)

    expect(tab.locator("#warnings [role=alert]")).to_be_visible()  # An open page finds out by itself.
    assert visit(phone, "/log").count() == 1
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.get_by_role("button", name="Скрыть").tap()
    expect(tab.locator("#warnings [role=alert]")).to_have_count(0)
    for _ in range(2):
        phone.go_back()
        assert settled(phone).count() == 0
    assert phone.url.endswith("/do/adjust")
    assert visit(phone, "/verify").count() == 0
    expect(phone.locator("#kept textarea")).to_have_value(lost)
    phone.locator("#kept a").tap()
    expect(phone.locator("[data-relation]")).to_have_attribute("data-relation", "shortened")


def test_a_check_that_gets_no_answer_raises_no_alarm_and_forgets_nothing(room, older):
    room.campaign.record(gain(2))
    phone = pocketed(room)
    shutil.copyfile(older, room.campaign.path)
    phone.route("**/witness?*", lambda route: route.abort())
    with phone.expect_event("requestfailed"):
        phone.goto("/more")
    assert phone.locator("#warnings [role=alert]").count() == 0
    phone.unroute("**/witness?*")
    assert visit(phone).count() == 1


def test_another_campaign_at_the_address_warns_and_the_return_of_the_first_is_told(room, older, tmp_path):
    phone = pocketed(room)
    Campaign.create(other := tmp_path / "other.keelbook").close()
    shutil.copyfile(other, room.campaign.path)
    expect(visit(phone)).to_contain_text("не та кампания")
    shutil.copyfile(older, room.campaign.path)
    expect(visit(phone).last).to_contain_text("снова на месте")
