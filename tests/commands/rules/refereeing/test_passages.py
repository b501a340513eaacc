"""The club's pasted passages, which are all made up here. Entry 38 spends an Aristocrat's Luck."""

import struct

import pytest
from bs4 import BeautifulSoup

from exports.chat.card import card_as_text
from keelbook import Campaign, render
from tests.keelbook.running import complaint, printed
from tests.support import do, figures, found, man, refusal

WORDS = "A <b>count</b> #pays *twice*.\n\nHe never haggles."


def paste(rule="aristocrat", words=WORDS):
    return do("remember", figures={f"passages.{rule}": words})


def quoted(campaign, entry=38):
    return [each.passage for each in campaign.card(entry).cited]


def test_every_rule_ability_and_reading_names_a_section(campaign):
    book = campaign.rules()
    sources = {each.id: each.source for each in (*book.rules, *book.abilities, *book.rulings, *book.readings)}
    assert [id for id, source in sources.items() if "“" not in source] == ["gear"]
    assert sources["R34"] == sources["heir"] == "supplement: “Способности › Общие положения”, point 6"
    assert sources["R43"] == "supplement: “Новая таблица набора опыта”, row 4–5"


def test_an_older_card_quotes_a_passage_which_changes_no_figure(tortuga):
    before = [figures(each) for each in tortuga.sheets()]
    assert "Supplement: “Способности › Аристократ”\n\n" in card_as_text(tortuga.card(38))
    assert tortuga.record(paste()).lines == ("The supplement's passage is pasted: Aristocrat.",)
    assert "”\n> A <b>count</b> #pays *twice*.\n> He never haggles.\n" in card_as_text(tortuga.card(38))
    notes = BeautifulSoup(render(tortuga.card(38), "html"), "html.parser").find_all("blockquote")
    assert [each.text for each in notes] == WORDS.split("\n\n")
    assert [figures(each) for each in tortuga.sheets()] == before
    assert tortuga.rules().house_rules == ()


def test_it_is_replaced_removed_and_brought_back_by_an_undo(tortuga):
    tortuga.apply([paste(), paste("Аристократ", "Anew.")])
    assert quoted(tortuga) == ["Anew."]
    tortuga.record(do("remember", forget=["passages.aristocrat"]))
    assert quoted(tortuga) == [None]
    tortuga.record(do("undo"))
    assert quoted(tortuga) == ["Anew."]
    assert "passages.aristocrat" in str(refusal(tortuga, paste("aristokrat")))


def test_it_comes_through_a_merge_and_into_the_next_season(tortuga, tmp_path):
    tortuga.copy_to(tmp_path / "away.keelbook")
    with Campaign(tmp_path / "away.keelbook") as away:
        away.record(paste())
    tortuga.record(paste("r34", "The eldest leads."))
    tortuga.merge(tmp_path / "away.keelbook")
    tortuga.next_season(tmp_path / "next.keelbook")
    with Campaign(tmp_path / "next.keelbook") as second:
        assert second.book().figures == {"passages.aristocrat": WORDS, "passages.R34": "The eldest leads."}


@pytest.mark.parametrize("words", ["🏴" * 3_000, "Yo ho.\n\n" * 375], ids=["emoji", "paragraphs"])
def test_a_long_passage_gives_way_to_the_verdict(tortuga, words):
    verdict = "It stands. " * 200 + "So be it."
    tortuga.apply([do("dispute", entry=38, claim="two"), do("settle", dispute=44, verdict=verdict)])
    tortuga.record(paste(words=words))
    text = card_as_text(tortuga.card(38))
    assert 3_900 < len(text.encode("utf-16-le")) // 2 < 4_096
    assert verdict in text
    assert f"> {words[:6]}" in text
    assert text.endswith(tortuga.checkpoint())


def test_the_pocket_copy_and_the_chronicle_hold_none(tortuga, tmp_path):
    tortuga.record(paste())
    tortuga.export(tmp_path / "pocket.html", "html", notes=True)
    assert "haggles" not in (tmp_path / "pocket.html").read_text("utf-8")
    assert "haggles" not in render(tortuga.chronicle(), "md") + tortuga.digest()


def test_the_terminal_pastes_a_file_and_draws_the_card(tortuga, tmp_path, monkeypatch):
    def height():
        printed("card 38 -o card.png", tortuga.path)
        return struct.unpack(">I", (tmp_path / "card.png").read_bytes()[20:24])[0]

    monkeypatch.chdir(tmp_path)
    bare = height()
    (tmp_path / "words.txt").write_bytes("Граф платит\r\nдважды и не торгуется.".encode("cp1251"))
    printed("--lang ru quote Аристократ words.txt", tortuga.path)
    assert "> Граф платит дважды и не торгуется." in printed("rules aristocrat", tortuga.path)
    assert height() > bare
    assert "--remove" in complaint("quote aristocrat", tortuga.path, code=2)
    printed("quote aristocrat --remove", tortuga.path)
    assert quoted(tortuga) == [None]


def test_a_corrections_card_leads_with_what_changed(campaign):
    campaign.apply([found("Us", "english", man("Cap")), do("loot", warband="Us", gold=50)])
    campaign.record(
        do("correct", entry=2, reason="recounted", **{"with": [do("loot", warband="Us", gold=5)]})
    )
    assert card_as_text(campaign.card(3)).splitlines()[1].endswith("50 → 5.")


def test_a_wind_roll_cites_its_rule(campaign):
    campaign.apply([found("Us", "english", man("Cap")), found("Them", "dutch", man("Foe"))])
    campaign.record(do("battle", name="Reef", warbands=["Us", "Them"], open=True))
    campaign.record(do("wind", battle="Reef", direction="s", strength=3, dice={"opening": 2}))
    assert [each.id for each in campaign.card(4).cited] == ["R12"]
