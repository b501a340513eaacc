import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import Thumb, fill_aftermath, record_aftermath
from tests.support import do, found, man, officer, tortuga_commands


def test_the_surgeons_die_goes_when_he_sits_out(serve, campaign):
    campaign.apply(tortuga_commands()[:4])
    room, sides = serve(campaign), [campaign.sheet(name) for name in ("Sea Hounds", "Zeeleeuwen")]
    page = room.phone(room.keyring.referee)
    thumb = fill_aftermath(page, sides, out={"Hale": {"injury": 1}})
    men = {each.name: each for each in sides[0].officers}
    surgeon = next(each for each in men.values() if each.ability == "surgeon")
    die = page.locator(f'[name="{men["Hale"].id}.surgeon"]').first
    expect(die).to_be_enabled()
    thumb.choose(f"{surgeon.id}.part", "benched")
    expect(die).to_be_disabled()


def test_a_two_player_aftermath_takes_one_page_and_at_most_30_taps(serve, campaign):
    campaign.apply(tortuga_commands()[:4])
    room = serve(campaign)
    hounds, lions = sides = [campaign.sheet("Sea Hounds"), campaign.sheet("Zeeleeuwen")]
    page = room.phone(room.keyring.add("Игрок", hounds.id))
    visited = []
    page.on("framenavigated", lambda frame: visited.append(frame.url.removeprefix(room.url).split("?")[0]))

    taps = record_aftermath(
        page,
        sides,
        terrain="land",
        winner="Sea Hounds",
        out={
            "Hale": {"injury": 1, "surgeon": 5, "misses": 1},
            "Reed": {"injury": 6, "outcome": "recovered"},
            "Kees": {"captor": "Sea Hounds", "injury": 4, "outcome": "wounded", "misses": 2},
        },
        loot={"Sea Hounds": 40, "Zeeleeuwen": 20},
        treasurer={"Zeeleeuwen": (3, 4)},
        xp={each.name: 2 for side in sides for each in side.officers},
    )

    assert taps <= 30
    assert visited == ["/aftermath", f"/b/{campaign.chronicle().turns[0].battles[0].id}"]
    assert page.locator("html").get_attribute("lang") == "ru"
    done = [entry.do for entry in campaign.log(after=4)]
    assert done == ["battle", "capture", *["injury"] * 3, *["loot"] * 2, *["xp"] * 6]
    assert [campaign.sheet(side.id).gold for side in sides] == [hounds.gold + 40, lions.gold + 27]
    hale, reed, kees = (officer(campaign, name) for name in ("Hale", "Reed", "Kees"))
    assert (hale.status, hale.misses, hale.xp) == ("wounded", 1, 21)
    assert (reed.status, kees.captor, kees.misses) == ("fit", "Sea Hounds", 2)
    assert campaign.book().figures["injury.4.outcome"] == "wounded"
    assert campaign.owed() == []


def test_only_the_ticked_sides_officers_are_shown(serve, tortuga):
    room = serve(tortuga)
    page = room.phone(room.keyring.add("Игрок", room.id("Sea Hounds")))
    page.goto("/aftermath")
    assert page.locator(".man .name:visible").all_inner_texts() == ["Hale", "Reed", "Pike"]
    page.check(f'[name="side"][value="{room.id("Zeeleeuwen")}"]')
    expect(page.locator(".man .name:visible")).to_have_text(
        ["Hale", "Reed", "Pike", "de Wit", "Joost", "Kees"]
    )


def test_enter_in_a_number_field_does_not_send_the_slip(serve, tortuga):
    room = serve(tortuga)
    page = room.phone(room.keyring.add("Игрок", room.id("Sea Hounds")))
    page.goto("/aftermath")
    page.evaluate("addEventListener('submit', (event) => { event.preventDefault(); window.sent = true; })")
    page.press(f'[name="{room.id("Sea Hounds")}.loot"]', "Enter")
    assert not page.evaluate("window.sent")


@pytest.fixture
def fours(serve, campaign):
    """Two sides of four who have met before, so that the club's book knows its injury table."""
    for name, men in {"Storm Gulls": "Ames Bones Cat Dirk", "Crimson Lark": "Eck Fry Gus Hob"}.items():
        captain, *others = men.split()
        crew = [man(captain, rank="veteran"), *(man(each, rank="novice") for each in others)]
        campaign.record(found(name, "english", *crew, gold=300))
    campaign.record(do("remember", figures={"injury.6.outcome": "recovered"}))
    return serve(campaign)


def test_an_ordinary_game_takes_two_screens_and_16_taps_and_digits(fours, campaign):
    gulls, lark = campaign.sheet("Storm Gulls"), campaign.sheet("Crimson Lark")
    page, before = fours.phone(fours.keyring.add("Anna", gulls.id), locale="en"), campaign.checkpoint()
    page.set_viewport_size({"width": 390, "height": 844})
    thumb = Thumb(page)
    thumb.send('nav a[href="/aftermath"]')
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 844
    thumb.choose("winner", gulls.id)
    for name, face, fate in (("Bones", 6, "Bones recovers."), ("Fry", 1, "Fry died.")):
        fallen = officer(campaign, name).id
        expect(page.locator(f'[name="{fallen}.injury"]').first).to_be_hidden()
        thumb.choose(f"{fallen}.part", "out")
        thumb.choose(f"{fallen}.injury", face)
        expect(page.locator(f'[id="fate-{fallen}"]')).to_have_text(fate)
    thumb.type(f"{gulls.id}.loot", 40)
    thumb.type(f"{lark.id}.loot", 15)
    thumb.tap(page.locator('[data-all="xp"][data-by="1"]'))
    summary = page.locator("#summary")
    expect(summary).to_contain_text(f"Gold {gulls.gold} → {gulls.gold + 40}.")
    expect(summary).to_contain_text("Fry died.")
    expect(summary).to_be_in_viewport(ratio=1)
    assert campaign.checkpoint() == before
    found = Axe().run(page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    thumb.send("#aftermath .dock .primary")

    assert thumb.taps + len("40") + len("15") <= 16
    assert [campaign.sheet(side.id).gold for side in (gulls, lark)] == [gulls.gold + 40, lark.gold + 15]
    gains = {
        each.name: officer(campaign, each.name).xp - each.xp for each in (*gulls.officers, *lark.officers)
    }
    assert gains == dict.fromkeys(gains, 1) | {"Fry": 0}


def test_xp_for_all_passes_over_a_man_who_sat_out_and_a_second_tap_puts_a_man_back(fours, campaign):
    page, was = fours.phone(fours.keyring.referee), campaign.sheet("Storm Gulls").officers
    page.goto("/aftermath")
    thumb = Thumb(page)
    thumb.choose(f"{was[1].id}.part", "benched")
    for _twice in range(2):
        thumb.tap(page.locator(f'[name="{was[2].id}.part"][value="out"]'))
    for step in (1, 1, -1):
        thumb.tap(page.locator(f'[data-all="xp"][data-by="{step}"]'))
    thumb.send("#aftermath .dock .primary")
    assert [officer(campaign, each.name).xp - each.xp for each in was] == [1, 0, 1, 1]
    assert [each for each in campaign.owed() if each.procedure == "injury"] == []


def test_the_summary_does_not_outlive_its_figures_while_the_laptop_is_away(fours):
    page = fours.phone(fours.keyring.referee, locale="en")
    page.goto("/aftermath")
    Thumb(page).type(loot := f"{fours.id('Storm Gulls')}.loot", 4)
    expect(page.locator("#summary")).to_contain_text("→")
    page.context.set_offline(True)
    Thumb(page).type(loot, 45)
    expect(page.locator("#summary")).to_have_text("The outcome cannot be shown just now.")
