import pytest
from selenium.webdriver import Keys

from tests.support import do, found, man, officer, tortuga_commands

RECORD_BATTLE = "#aftermath .dock .primary"


def test_a_player_comes_in_by_a_link_and_founds_a_warband(come_in, campaign):
    phone = come_in(campaign)
    assert phone.script("return [innerWidth, document.documentElement.lang]") == [360, "ru"]
    phone.send('main a[href="/found"]')
    phone.type("warband", "Чайки")
    phone.choose("nation", "english")
    for name, value in {"gold": 300, "luck": 3, "xp": 0, "1.name": "Марш"}.items():
        phone.type(name, value)
    for field in ("rank", "primary", "secondary"):
        phone.select(f"1.{field}", man("Марш")[field])
    phone.until(lambda: "240" in phone.one("#cost").text)
    phone.send('button[value="found"]')
    sheet = campaign.sheet("Чайки")
    assert (sheet.captain, sheet.gold, sheet.luck) == ("Марш", 240, 3)
    assert phone.one(".masthead a").text == "Чайки"


@pytest.fixture
def slip(come_in, campaign):
    """Sea Hounds' phone, with Reed out and wounded for 2 games, and 40 gold of loot."""
    campaign.apply(tortuga_commands()[:4])
    hounds, lions = campaign.sheet("Sea Hounds").id, campaign.sheet("Zeeleeuwen").id
    reed = officer(campaign, "Reed").id
    phone = come_in(campaign, "Sea Hounds")
    phone.send('nav a[href="/aftermath"]')
    phone.type(f"{hounds}.loot", 40)
    phone.choose("side", lions)
    phone.until(lambda: phone.all(f'[name="{lions}.loot"]'))
    phone.choose("winner", lions)
    for field, value in {"part": "out", "injury": 2, "surgeon": 1}.items():
        phone.choose(f"{reed}.{field}", value)
    phone.type(f"{reed}.misses", 2)
    return phone


def record_the_whole_slip(phone, campaign):
    gold = campaign.sheet("Sea Hounds").gold
    phone.send(RECORD_BATTLE)
    assert (campaign.sheet("Sea Hounds").gold, officer(campaign, "Reed").misses) == (gold + 40, 2)
    assert campaign.chronicle().turns[0].battles[0].winners == ("Zeeleeuwen",)


def test_a_refusal_is_scrolled_into_view_and_the_slip_is_then_recorded(slip, campaign):
    before, spent = campaign.checkpoint(), f"{campaign.sheet('Zeeleeuwen').id}.spend"
    slip.type(spent, 9)
    slip.send(RECORD_BATTLE)
    slip.until(lambda: slip.in_sight("#problem"))
    assert slip.script("return scrollY > innerHeight")
    assert campaign.checkpoint() == before
    slip.type(spent, "")
    record_the_whole_slip(slip, campaign)


def test_a_draft_outlives_a_reload(slip, campaign):
    slip.reload()
    assert slip.value(f"{campaign.sheet('Sea Hounds').id}.loot") == "40"
    record_the_whole_slip(slip, campaign)


def test_the_shops_preview_and_price_lapse_when_the_item_changes(come_in, campaign):
    campaign.apply([found("Чайки", "english", man("Марш", price=50), gold=200)])
    phone = come_in(campaign, "Чайки")
    phone.open(f"/w/{campaign.sheet('Чайки').id}/shop")
    phone.type("other_item", "мушкет")
    phone.type("price", 70)
    phone.until(lambda: "150 → 80" in phone.one("#buy-outcome").text)

    phone.type("other_item", "фонарь")
    assert (phone.all("[data-preview]"), phone.value("price")) == ([], "")
    phone.type("price", 5)
    phone.send("#buy button.primary")
    sheet = campaign.sheet("Чайки")
    assert (sheet.gold, [stack.name for stack in sheet.hold]) == (145, ["фонарь"])


def test_the_timeline_shows_the_sheet_as_it_stood(come_in, campaign):
    loot = [do("loot", warband="Чайки", gold=gold) for gold in (10, 5)]
    campaign.apply([found("Чайки", "english", man("Марш", price=50), gold=200), *loot])
    phone = come_in(campaign, "Чайки")
    phone.open(f"/w/{campaign.sheet('Чайки').id}/past")
    phone.send("#points a:first-of-type")
    gold = [phone.one(".stats .figure").text]
    phone.send(".timeline a:first-of-type")
    gold.append(phone.one(".stats .figure").text)
    with phone.next_page():
        phone.reach('[name="step"]').send_keys(Keys.LEFT)
    gold.append(phone.one(".stats .figure").text)
    assert gold == ["165", "160", "150"]


def test_the_copied_digest_can_be_pasted(come_in, tortuga):
    phone = come_in(tortuga, "Sea Hounds")
    phone.open("/downloads")
    digest = phone.one("#digest").get_property("value")
    phone.tap('[data-copy="digest"]')
    phone.browser.get("data:text/html,<textarea></textarea>")
    phone.one("textarea").send_keys(Keys.CONTROL, "v")
    assert "Sea Hounds" in digest
    phone.until(lambda: phone.one("textarea").get_property("value") == digest)
    phone.open("/")
