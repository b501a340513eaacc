from playwright.sync_api import expect

from ledger.model.holdings import Rapier
from ledger.text.language import speaking
from tests.browser.between_games import advance, buy, hire, ransom
from tests.browser.steps import Thumb
from tests.support import do, found, man, officer


def test_a_hire_a_purchase_an_advance_and_a_ransom(serve, campaign):
    campaign.apply(
        [
            found("Псы", "english", man("Хейл")),
            found("Львы", "dutch", man("Вит"), man("Кес")),
            do("capture", officer="Кес", captor="Псы"),
        ]
    )
    room = serve(campaign)
    ours, theirs = room.id("Псы"), room.id("Львы")
    page = room.phone(room.keyring.add("Игрок", ours))
    with speaking("ru"):
        rapier = Rapier.PLAIN.label

    hire(page, ours, "Том")
    buy(page, ours, rapier, officer=officer(campaign, "Том").id, die=2)
    buy(page, ours, "фонарь", price=4)
    advance(page, officer(campaign, "Том").id, 4, "primary", skill="Меткий глаз")
    stakes = ransom(page, ours, theirs, officer(campaign, "Кес").id, 25, luck=1)

    sheet, tom = campaign.sheet("Псы"), officer(campaign, "Том")
    assert "удач" in stakes.lower()
    assert (sheet.gold, sheet.luck, sheet.prisoners, sheet.owed) == (940 - 20 - 6 - 4 + 25, 4, (), ())
    assert (tom.gear[0].name, tom.skills[0].name) == ("rapier", "Меткий глаз")


def test_things_are_their_own_buttons(serve, campaign):
    book = {"items.pistol.price": 4, "items.pistol.resale": 1, "skills.melee.2": "Parry"}
    campaign.apply([found("Gulls", "english", man("Hale")), do("remember", figures=book)])
    room = serve(campaign)
    page = room.phone(room.keyring.add("Ann", room.id("Gulls")), locale="en-GB", width=390)
    hale = officer(campaign, "Hale").id

    page.goto("/")
    thumb = Thumb(page)
    thumb.send('main a[href$="/shop"]')
    thumb.choose("item", "Pistol")
    expect(page.locator(".dock")).to_contain_text("940 → 936")
    thumb.send("#buy button.primary")
    assert (thumb.taps, campaign.sheet("Gulls").gold) == (3, 936)

    thumb = Thumb(page)
    thumb.send('a[href$="view=sell"]')
    thumb.send('a[href*="item="]')
    thumb.choose("to", hale)
    thumb.send("#part button.primary")
    assert (thumb.taps, len(officer(campaign, "Hale").gear)) == (4, 1)

    page.goto(f"/o/{hale}/advance")
    thumb, entries = Thumb(page), len(campaign.log())
    for value in ("5", "primary", "Parry"):
        thumb.send(f'#advance [value="{value}"]')
    expect(page.locator("[data-preview]")).to_contain_text("Parry")
    thumb.send("#advance button.primary")
    assert (thumb.taps, len(campaign.log())) == (4, entries + 1)
