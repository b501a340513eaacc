from playwright.sync_api import expect

from tests.browser.steps import found_warband
from tests.support import do, man

NAME = 'St. Elmo\'s <b>"Eye"</b>'


def opened(page, summary):
    folded = page.locator("details", has=page.get_by_text(summary, exact=True)).first
    folded.locator("summary").click()
    return folded


def send(page, folded, button="Record"):
    with page.expect_navigation():
        folded.get_by_role("button", name=button).click()


def test_the_referee_adds_a_nation_and_an_ability_and_a_player_founds_with_them(serve, campaign):
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto("/book/terms")
    form = opened(page, "Add a nation")
    form.get_by_label("Its name").fill("Portuguese")
    form.get_by_label("A line about it").fill("Traders from Goa.")
    form.get_by_label("Merchant").click()
    send(page, form)

    form = opened(page, "Add an ability")
    form.get_by_label("Its name").fill("Surgeon")
    form.get_by_label("Its reminder").fill("Sees in the dark.")
    form.get_by_label("Portuguese").click()
    form.get_by_label("wounded").click()
    send(page, form)
    expect(page.get_by_role("alert")).to_contain_text("the supplement's")
    form.get_by_label("Its name").fill(NAME)
    send(page, form)

    form = opened(page, "Change the bans")
    form.get_by_label("Dodger").click()
    send(page, form)
    assert campaign.book().figures == {
        "nations.Portuguese.text": "Traders from Goa.",
        "nations.Portuguese.abilities": ["merchant"],
        f"abilities.{NAME}.text": "Sees in the dark.",
        f"abilities.{NAME}.nations": ["Portuguese"],
        f"abilities.{NAME}.off": ["wounded"],
        "abilities.dodger.banned": True,
    }

    player = room.phone(room.keyring.add("Ann", None), locale="en-GB")
    found_warband(player, "Gulls", "Portuguese", [man("Hale", ability=NAME)], gold=300, luck=3)
    expect(player.locator("main")).to_contain_text(f"{NAME} [house rule]")
    expect(player.locator("main")).to_contain_text("Sees in the dark.")


def test_an_ability_is_changed_and_struck_out(serve, campaign):
    lookout = {"text": "Sees far.", "captain": True, "off": ["captive"]}
    campaign.record(do("remember", figures={"abilities": {"Lookout": lookout}}))
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto("/book/terms")
    form = opened(page, "Change")
    form.get_by_label("Only for a captain").click()
    send(page, form)
    (ability,) = campaign.house_terms().abilities
    assert (ability.text, ability.captain, ability.off) == ("Sees far.", False, ("captive",))
    send(page, opened(page, "Change"), "Strike it out")
    assert campaign.book().figures == {}
