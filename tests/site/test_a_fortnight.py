"""A referee and three players, each in a browser of his own, with the site's server stopped."""

import json

from playwright.sync_api import expect

from keelbook import Campaign
from tests.browser.steps import fill_slip
from tests.commands.merging.support import sheets
from tests.support import do, found, man

FOUNDING = [
    found("Gulls", "english", man("Marsh"), man("Tibbs"), gold=300),
    found("Larks", "french", man("Lisle"), man("Remy"), gold=300),
    found("Выдры", "dutch", man("Брам"), gold=300),
]
THE_SAME_STORY = [
    do("battle", name="Kitchen Reef", warbands=["Gulls", "Larks"], winner="Gulls", out=["Remy"]),
    do("injury", officer="Remy", dice={"injury": 2}, misses=1),
    do("loot", warband="Gulls", gold=40),
    do("loot", warband="Larks", gold=15),
    do("xp", officer="Tibbs", gain=2),
    do("buy", warband="Gulls", item="Lantern", price=7),
    do("buy", warband="Larks", item="Rope", price=3),
    do("hire", warband="Выдры", **man("Йорис", "novice", "pistols", "speed"), dice={"joining": 3}),
    do("turn"),
    do("buy", warband="Gulls", item="Parrot", price=11),
]


def hire(phone, warband, name):
    phone.go(f"/w/{warband}/recruit")
    form = phone.frame.locator("form#hire")
    phone.thumb.reach(form.locator("[name=name]")).fill(name)
    for field, value in ("rank", "novice"), ("joining", 3):
        form.locator(f'input[name="{field}"][value="{value}"]').check()
    for field, value in ("primary", "pistols"), ("secondary", "speed"):
        form.locator(f"[name={field}]").select_option(value)
    phone.tap("form#hire button.primary")
    expect(phone.frame.locator("#receipt")).to_be_visible()


def paste(referee, chat):
    referee.go("/waiting")
    referee.frame.fill("[name=chat]", chat)
    referee.tap('button[value="preview"]')


def test_a_fortnight(gadget, host, campaign, tmp_path):
    campaign.apply(FOUNDING)
    gulls, larks, otters = campaign.sheets()
    referee, anna, boris, vera = *map(gadget, ("referee", "anna", "boris")), gadget("vera", locale="ru-RU")
    for each in referee, anna, boris, vera:
        each.quit()
    host.close()

    referee.visit().open_file(campaign.path)
    referee.sit("referee")
    first = referee.send_the_campaign()
    assert first.suffix == ".txt"
    for phone, warband, name in (anna, gulls, "Anna"), (boris, larks, "Boris"), (vera, otters, "Вера"):
        phone.visit().open_file(first)
        phone.sit(warband.id, name)
        assert phone.fetch("/checkpoint") == campaign.checkpoint()

    # Two play at home. One records the game for both, and the other takes it in to spend his loot.
    anna.go(f"/aftermath?side={gulls.id}&side={larks.id}")
    slip = {"winner": "Gulls", "out": {"Remy": {"injury": 2, "misses": 1}}, "xp": {"Tibbs": 2}}
    fill_slip(anna.thumb, [gulls, larks], name="Kitchen Reef", loot={"Gulls": 40, "Larks": 15}, **slip)
    anna.tap("#aftermath .dock .primary")
    anna.buy(gulls.id, "Lantern", 7)
    assert "not yet sent" in anna.text("#unsent-letter")
    annas = anna.copy_the_letter()
    boris.go("/letter/rival")
    boris.frame.fill("[name=chat]", f"Anna, [13.03 21:40]\n{annas}\ngood game!")
    boris.tap('button[value="preview"]')
    boris.tap('button[value="take"]')
    boris.buy(larks.id, "Rope", 3)
    boriss = boris.copy_the_letter()
    hire(vera, otters.id, "Йорис")
    veras = vera.copy_the_letter()
    vera.buy(otters.id, "Золотая пушка", 1)
    veras_second = vera.copy_the_letter()
    anna.buy(gulls.id, "Parrot", 11)
    anna.quit()

    # The letters come out of order, one of them twice, and one is declined.
    for letter in veras, boriss, annas:
        paste(referee, letter)
        if referee.frame.locator(".letter select").count():
            for question in referee.frame.locator(".letter select").all():
                question.select_option("allow")
            referee.tap('button[value^="look"]')
        if referee.frame.locator('button[value^="take"]').count():
            referee.tap('button[value^="take"]')
    paste(referee, annas)
    assert "Nothing in it is left to take." in referee.text()
    paste(referee, veras_second)
    referee.thumb.reach(referee.frame.locator('[name^="reason."]')).fill("No such gun")
    referee.tap('button[value^="decline"]')
    referee.go("/turn")
    referee.tap("form#turn button.primary")
    assert "A turn has ended since you last saved a file." in referee.text("#only-here")
    second = referee.send_the_campaign()
    expect(referee.frame.locator("#only-here")).to_have_count(0)

    # The next file goes out. Anna's parrot was never sent, and stays on top.
    for phone in anna.visit(), boris, vera:
        phone.open_file(second)
    assert "No such gun" in vera.text("#declined") and "Золотая пушка" in vera.text("#declined")
    assert "Still waiting, and on your sheet: 1." in anna.text("#arrival")
    assert boris.fetch("/checkpoint") == vera.fetch("/checkpoint") == referee.fetch("/checkpoint")
    paste(referee, anna.copy_the_letter())
    referee.tap('button[value^="take"]')
    third = referee.send_the_campaign()

    campaign.apply(THE_SAME_STORY)
    with Campaign.restore(third, tmp_path / "on the laptop.keelbook") as club:
        assert sheets(club) == sheets(campaign)
        assert {row.player for row in club.chronicle().standings} == {"Anna", "Boris", "Вера"}
        for phone in anna, boris, vera:
            phone.open_file(third)
            assert phone.fetch("/checkpoint") == club.checkpoint()
            expect(phone.frame.locator("#unsent-letter")).to_have_count(0)
            for sheet in club.sheets():
                shown = json.loads(phone.fetch(f"/w/{sheet.id}/sheet.json"))
                typed = campaign.sheet(sheet.warband)
                assert (shown["gold"], shown["luck"]) == (typed.gold, typed.luck)
                assert [(each["name"], each["xp"], each["status"]) for each in shown["officers"]] == [
                    (each.name, each.xp, each.status) for each in typed.officers
                ]
