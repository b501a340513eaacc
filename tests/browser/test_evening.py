"""A whole club night on phones, in Russian, from founding to the digest."""

import pytest
from playwright.sync_api import expect

from tests.browser import between_games, refereeing
from tests.browser.at_the_table import track_the_wind
from tests.browser.steps import found_warband, record_aftermath
from tests.support import man, officer

GULLS, LARK = "Чайки", "Жаворонок"


def spend_luck(page, warband):
    page.goto("/do/luck")
    for name, value in {"warband": warband, "spend": "1", "reason": "переброс"}.items():
        page.locator(f"[name={name}]").fill(value)
    refereeing.press(page, "Записать")
    refereeing.recorded(page)


def test_a_whole_evening_from_founding_to_the_digest(serve, campaign):
    pytest.importorskip("typst")  # The evening begins with the pack.
    room = serve(campaign)
    referee, visitor = room.phone(room.keyring.referee), room.phone()
    english, french = room.phone(room.keyring.add("Игрок 1")), room.phone(room.keyring.add("Игрок 2"))

    crew = [man("Марш"), man("Квилл", ability="surgeon"), man("Тиббс", "novice")]
    found_warband(english, GULLS, "english", crew, gold=300, luck=3)
    found_warband(
        french, LARK, "french", [man("Виконт", ability="aristocrat"), man("Гаспар")], gold=300, luck=3
    )
    gulls, lark = campaign.sheet(GULLS), campaign.sheet(LARK)
    assert (gulls.gold, lark.gold) == (145, 180)

    referee.goto("/downloads")
    with referee.expect_download() as pack:
        referee.locator('a[href$="/pack.pdf"]').tap()
    assert pack.value.path().read_bytes().startswith(b"%PDF")
    track_the_wind(visitor)
    visitor.goto(f"/w/{gulls.id}")

    out = {
        "Гаспар": {"captor": GULLS, "injury": 5, "outcome": "recovered"},
        "Тиббс": {"injury": 1, "surgeon": 5, "misses": 1},
    }
    record_aftermath(
        english,
        [gulls, lark],
        name="Тортуга",
        winner=GULLS,
        out=out,
        loot={GULLS: 50, LARK: 20},
        xp={"Квилл": 2},
    )
    expect(visitor.locator(".stats .figure").first).to_have_text("195")

    between_games.ransom(english, gulls.id, lark.id, officer(campaign, "Гаспар").id, 25)
    between_games.hire(english, gulls.id, "Финн")
    between_games.buy(english, gulls.id, "Пистолет", officer=officer(campaign, "Марш").id, price=4)
    between_games.advance(english, officer(campaign, "Квилл").id, 2)

    (loot,) = (line.entry for line in campaign.why(GULLS, "gold").lines if line.change == 50)
    refereeing.preview_correction(referee, loot, "gold", 40, "опечатка")
    refereeing.save_correction(referee)

    spend_luck(french, LARK)
    spent = campaign.log()[-1].entry
    refereeing.raise_dispute(english, spent, "Аристократ платит вдвое")
    refereeing.open_what_if(referee, spent, "spending-luck", "doubled")
    refereeing.adopt_reading(referee, "так решил клуб")
    refereeing.give_verdict(referee, spent, "вдвое")

    referee.goto("/turn")
    refereeing.press(referee, "Завершить ход")
    referee.get_by_role("button", name="Скопировать итоги").tap()
    expect(referee.get_by_role("button", name="Скопировано")).to_be_visible()
    digest = referee.locator("#digest").input_value()
    assert ("Тортуга" in digest, len(digest) < 4_096, digest.endswith(campaign.checkpoint())) == (
        True,
        True,
        True,
    )

    gulls, lark = campaign.sheet(GULLS), campaign.sheet(LARK)
    assert (gulls.gold, gulls.luck, lark.gold, lark.luck, gulls.turn) == (
        145 + 40 + 25 - 20 - 4,
        3,
        175,
        1,
        2,
    )
    assert [(each.name, each.status, each.xp, each.profile) for each in gulls.officers] == [
        ("Марш", "fit", 19, "4/3+/3+"),
        ("Квилл", "fit", 21, "5/3+/3+"),
        ("Тиббс", "wounded", 4, "3/5+/5+"),
        ("Финн", "fit", 4, "2/4+/5+"),
    ]
    assert (campaign.owed(), campaign.verify().ok, officer(campaign, "Гаспар").status) == ([], True, "fit")
    authors = {entry.do: entry.by for entry in campaign.log()}
    assert [authors[do] for do in ("battle", "luck", "correct")] == ["Игрок 1", "Игрок 2", "Referee"]
