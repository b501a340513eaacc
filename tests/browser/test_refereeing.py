from playwright.sync_api import expect

from tests.browser import refereeing
from tests.support import do, found, man


def test_a_typo_is_corrected_and_a_quarrel_is_settled_by_a_ruling(serve, campaign):
    campaign.apply(
        [
            found("Чайки", "french", man("Лиль", ability="aristocrat"), luck=5),
            do("loot", warband="Чайки", gold=100),
            do("luck", warband="Чайки", spend=1, reason="переброс"),
        ]
    )
    gold = campaign.sheet("Чайки").gold
    room = serve(campaign)
    referee = room.phone(room.keyring.referee)
    player = room.phone(room.keyring.add("Игрок", room.id("Чайки")))

    preview = refereeing.preview_correction(referee, 2, "gold", 10, "лишний ноль")
    expect(preview.locator("td strong")).to_have_text(str(gold - 90))
    assert campaign.sheet("Чайки").gold == gold
    referee.locator('[name="with.0.gold.0"]').fill("11")
    expect(referee.locator("#preview td, [name=previewed], button[value=save]")).to_have_count(0)
    refereeing.preview_correction(referee, 2, "gold", 10, "лишний ноль")
    refereeing.save_correction(referee)

    refereeing.raise_dispute(player, 3, "Аристократ платит вдвое")
    for phone in (player, referee):
        refereeing.open_what_if(phone, 3, "spending-luck", "doubled")
        expect(phone.locator(".moves td")).to_have_text(["Удача", "4", "3"])
    refereeing.adopt_reading(referee, "так решил клуб")
    refereeing.give_verdict(referee, 3, "вдвое")

    sheet = campaign.sheet("Чайки")
    assert (sheet.gold, sheet.luck) == (gold - 90, 3)
    assert [entry.do for entry in campaign.log(after=3)] == ["correct", "dispute", "ruling", "settle"]
