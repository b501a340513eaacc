"""A referee makes each kind of house rule on a phone, by the labels alone. Every figure is made up."""

from playwright.sync_api import expect

from tests.browser.steps import record_aftermath
from tests.commands.scenes import fight, injury, muster
from tests.support import do, found, man, officer


def open_row(page, title):
    with page.expect_navigation():
        page.locator("a.item", has_text=title).tap()
    return page


def record(page, within):
    with page.expect_navigation():
        within.get_by_role("button", name="Record").tap()


def test_each_kind_of_house_rule_is_made_without_a_key_and_read_by_a_player(serve, campaign):
    muster(campaign)
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto("/house-rules")
    for title, label, value in [
        ("House prices", "Novice", "25"),
        ("Rapiers", "Price (supplement: 6)", "8"),
        ("The worst", "The lowest Fight", "1"),
    ]:
        (card := open_row(page, title)).get_by_label(label).fill(value)
        record(page, card)
    (card := open_row(page, "House nations")).get_by_label("The name of one to add").fill("Portuguese")
    card.get_by_label("a line about it").fill("Traders of the south.")
    card.get_by_label("Treasurer").tap()
    record(page, card)
    (card := open_row(page, "House abilities")).get_by_label("The name of one to add").fill("Lookout")
    card.get_by_label("its reminder").fill("Sees far.")
    card.get_by_label("Portuguese").tap()
    record(page, card)
    for ability in ("Zealot", "Dodger", "Zealot"):
        (card := open_row(page, "Banned abilities")).get_by_label(ability).tap()
        record(page, card)

    open_row(page, "The injury table").get_by_role("link", name="serious wound").tap()
    third = page.get_by_role("group", name="further die 3")
    expect(third).to_be_hidden()
    page.get_by_label("What it means").first.select_option(label="further table")
    third.get_by_label("What it means").select_option(label="lasting injury")
    third.get_by_label("What it makes worse").select_option(label="Shooting")
    record(page, page)
    expect(page.get_by_role("alert")).to_contain_text("further die 3: the lasting injury needs a name")
    third.get_by_label("A lasting injury").fill("Lost <b>eye</b>")
    record(page, page)

    assert campaign.book().figures == {
        "hire.price.novice": 25,
        "items.rapier.price": 8,
        "floors.fight": 1,
        "nations.Portuguese.text": "Traders of the south.",
        "nations.Portuguese.abilities": ["treasurer"],
        "abilities.Lookout.text": "Sees far.",
        "abilities.Lookout.nations": ["Portuguese"],
        "abilities.dodger.banned": True,
        "injury.2.outcome": "table",
        "injury.2.table.3.outcome": "lasting",
        "injury.2.table.3.lasting": "Lost <b>eye</b>",
        "injury.2.table.3.lowers": "shooting",
    }
    player = room.phone(room.keyring.add("Ann", room.id("Us")), locale="en-GB")
    for address in ("/house-rules", "/rules"):
        player.goto(address)
        for words in ("Lost <b>eye</b> (Shooting -1)", "A rapier costs 8, not 6.", "Sees far", "Portuguese"):
            expect(player.locator("main")).to_contain_text(words)
        expect(player.locator("form[method=post]")).to_have_count(0)


def test_a_further_die_goes_on_the_after_battle_page_or_stays_owed(serve, campaign):
    muster(campaign, man("Mate"))
    row = {"outcome": "table", "table": {"3": {"outcome": "capture"}, "4": {"outcome": "death"}}}
    campaign.record(do("remember", figures={"injury.2": row}))
    room, sides = serve(campaign), [campaign.sheet(name) for name in ("Us", "Them")]
    page = room.phone(room.keyring.referee, locale="en-GB")
    record_aftermath(page, sides, out={"Thug": {"injury": 2, "further": 3}, "Mate": {"injury": 2}})
    assert officer(campaign, "Thug").captor == "Us"
    page.goto("/owed")
    page.locator('input[name="die.1"][value="4"]').tap()
    page.get_by_role("button", name="Record").click()
    page.locator("[data-preview]").get_by_role("button", name="Record").tap()
    expect(page.locator(".notice.good")).to_contain_text("Mate dies of his wounds.")
    assert officer(campaign, "Mate").status == "dead"


def test_the_captor_among_several_sides_is_chosen_under_owed(serve, campaign):
    muster(campaign)
    campaign.apply(
        [
            found("Third", "dutch", man("Piet")),
            do("remember", figures={"injury.3.outcome": "capture"}),
            fight("Thug") | {"warbands": ["Us", "Them", "Third"]},
            injury("Thug", 3),
        ]
    )
    room = serve(campaign)
    page = room.phone(room.keyring.add("Ann", room.id("Them")), locale="en-GB")
    page.goto("/owed")
    page.get_by_label("Third").tap()
    record(page, page)
    assert officer(campaign, "Thug").captor == "Third"
