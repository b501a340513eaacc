"""Nothing that was shown as recorded is lost, and what could not be stored is said."""

import pytest
from playwright.sync_api import expect

from keelbook import Campaign
from tests.support import found, man
from tools.site.__main__ import list_files

US = "w:1.1"


@pytest.fixture
def player(gadget, campaign):
    campaign.record(found("Gulls", "english", man("Marsh"), gold=160))
    phone = gadget()
    phone.open_file(campaign.path)
    phone.sit(US, "Anna")
    return phone


def gold(phone):
    phone.go("/")
    return int(phone.frame.inner_text(".stats .figure"))


def storage(phone, command, **more):
    origin = phone.page.evaluate("location.origin")
    return phone.context.new_cdp_session(phone.page).send(f"Storage.{command}", {"origin": origin, **more})


def test_a_tab_that_is_killed_at_the_receipt_has_lost_nothing(player, host):
    player.buy(US, "Rope", 3)
    with player.page.expect_event("crash"), pytest.raises(Exception, match=r"crash|closed"):
        player.page.goto("chrome://crash")
    host.close()
    player.quit()
    assert gold(player.visit()) == 97
    assert "not yet sent, and only on this device: 1." in player.text("#unsent-letter")


def test_a_second_tab_asks_first_and_then_has_the_campaign_alone(player):
    first = player.page
    player.buy(US, "Rope", 3)
    player.new_tab().goto(player.url)
    expect(player.page.locator("[data-in=elsewhere]")).to_be_visible()
    player.page.tap("#take-over")
    expect(first.locator("[data-in=elsewhere]")).to_be_visible()
    player.ready().buy(US, "Tar", 4)
    player.page = first
    first.bring_to_front()
    first.tap("#take-over")
    player.running()
    assert gold(player) == 93


def test_a_tab_cannot_write_over_a_save_that_it_has_not_seen(player):
    player.page.evaluate(
        """async () => {
          const { database } = await (await import("./store.js")).Store.open(MOUNT);
          database.transaction("saves", "readwrite").objectStore("saves").put(1000, "count");
        }"""
    )
    player.buy(US, "Rope", 3, recorded=False)
    assert "Not recorded. The browser would not store it." in player.text()
    assert gold(player) == 100


def test_a_full_store_says_so_and_keeps_what_was_typed(player):
    player.buy(US, "Rope", 3)
    player.quit()  # Chromium remembers for a while that there was room.
    player.new_tab().goto(player.url + "licences.txt")
    storage(player, "overrideQuotaForOrigin", quotaSize=1)
    kept_open = player.page
    player.visit().buy(US, "Tar", 4, recorded=False)
    assert "Not recorded. The browser has no room left" in player.text()
    player.tap("a.primary")
    expect(player.frame.locator("[name=other_item]")).to_have_value("Tar")
    assert '"gold": 97' in player.fetch(f"/w/{US}/sheet.json")
    storage(player, "overrideQuotaForOrigin", quotaSize=2**30)
    kept_open.close()
    player.tap("#buy button.primary")
    player.quit()
    assert gold(player.visit()) == 93


def test_an_upgrade_waits_for_the_reader_and_keeps_his_entries(player, site, host):
    player.buy(US, "Rope", 3)
    with (site / "shell.css").open("a") as style:
        style.write("body { --version: second; }")
    list_files(site)
    player.page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
    expect(player.page.locator("#upgrade")).to_be_visible()
    player.buy(US, "Tar", 4)
    host.close()
    with player.page.expect_navigation():
        player.page.tap("#upgrade button")
    assert gold(player.ready()) == 93
    assert player.page.evaluate("getComputedStyle(document.body).getPropertyValue('--version')") == "second"
    assert len(player.page.evaluate("caches.keys()")) == 1


def test_a_half_published_upgrade_is_not_taken(player, site):
    (site / "shell.js").write_text("throw new Error('new')")
    list_files(site)
    (site / "shell.js").write_text("throw new Error('neither old nor new')")
    player.page.evaluate(
        """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          while (installing?.state === "installing") await new Promise((go) => setTimeout(go, 50));
        }"""
    )
    player.quit()
    assert gold(player.visit()) == 100


def test_the_last_sheet_shows_before_python_and_is_never_an_outdated_one(player):
    player.buy(US, "Rope", 3)
    player.page.wait_for_function("() => kept().sheet?.html.includes('97')")
    player.page.close()
    player.new_tab().goto(player.url)
    assert player.page.inner_text("#last-sheet .stats .figure") == "97"
    assert player.page.is_visible("#progress") and not player.page.locator("body[data-ready]").count()
    player.page.tap('#last-sheet a[href$="/shop"]')
    assert player.ready().frame.url.endswith("/shop")


def test_a_cleared_store_is_told(player):
    player.page.wait_for_function("() => kept().sheet?.html")
    player.page.goto(player.url + "licences.txt")
    storage(player, "clearDataForOrigin", storageTypes="indexeddb")
    expect(player.visit().page.locator("#lost")).to_be_visible()


def test_a_backup_comes_back_from_the_store_after_a_restart(gadget):
    referee = gadget()
    referee.page.tap("#demo button")
    referee.running()
    before = referee.fetch("/checkpoint")
    referee.go("/turn")
    referee.tap("form#turn button.primary")
    ended = referee.fetch("/checkpoint")
    referee.buy("w:2.1" if "w:2.1" in referee.fetch("/") else US, "Rope", 3)
    referee.quit()
    referee.visit().go("/backups")
    referee.tap("#copies a:text('Put it back')")
    referee.tap("#put-back button")
    referee.quit()
    assert before != ended == referee.visit().fetch("/checkpoint")


def test_a_campaign_can_be_saved_even_if_python_no_longer_starts(player, site, tmp_path):
    player.buy(US, "Rope", 3)
    (site / "worker.js").write_text("postMessage({ stage: 'failed', why: 'A bad release' })")
    list_files(site)
    player.page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
    player.page.tap("#upgrade button")
    with player.saving() as saved:
        player.page.tap("#rescue button")
    with Campaign(saved[0]) as rescued:
        assert rescued.sheet("Gulls").gold == 97
