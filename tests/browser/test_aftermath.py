from playwright.sync_api import expect

from tests.browser.steps import fill_aftermath, record_aftermath
from tests.support import officer, tortuga_commands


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
        xp={man.name: 2 for side in sides for man in side.officers},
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
    assert page.locator("h3:visible").all_inner_texts() == ["Hale", "Reed", "Pike"]
    page.check(f'[name="side"][value="{room.id("Zeeleeuwen")}"]')
    expect(page.locator("h3:visible")).to_have_text(["Hale", "Reed", "Pike", "de Wit", "Joost", "Kees"])


def test_enter_in_a_number_field_does_not_send_the_slip(serve, tortuga):
    room = serve(tortuga)
    page = room.phone(room.keyring.add("Игрок", room.id("Sea Hounds")))
    page.goto("/aftermath")
    page.evaluate("addEventListener('submit', (event) => { event.preventDefault(); window.sent = true; })")
    page.press(f'[name="{room.id("Sea Hounds")}.loot"]', "Enter")
    assert not page.evaluate("window.sent")
