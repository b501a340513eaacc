from ledger.model.holdings import Rapier
from ledger.text.language import speaking
from tests.browser.between_games import advance, buy, hire, ransom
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
