"""The rules' index and pages. Passages are made up. Entry 38 spends an Aristocrat's Luck."""

from tests.serve.host.server import Server
from tests.support import do

WORDS = "A <b>count</b> pays twice.\r\nHe never haggles."


def links(page, start="/rules"):
    return [each["href"] for each in page.html.main.select(f'.list a[href^="{start}"]')]


def test_a_short_index_leads_to_a_page_for_everything(room):
    phone, book = room.visitor(), room.campaign.rules()
    parts = links(phone.open("/rules"))
    assert len(parts) < 15
    pages = [each for part in parts for each in links(phone.open(part))]
    every = (*book.rules, *book.abilities, *book.rulings, *book.readings)
    assert sorted(pages) == sorted(f"/rules/{each.id}" for each in every)
    assert [each for each in pages if "Supplement: " not in phone.open(each).text] == ["/rules/gear"]
    assert links(phone.open("/rules?search=окружение")) == ["/rules/R5", "/rules/A39"]
    assert phone.open("/rules/R45").status == phone.open("/rules?part=rum").status == 404


def test_the_referee_pastes_from_a_card_and_comes_back_to_it(room):
    referee = room.referee()
    assert "/rules/aristocrat?entry=38" not in links(room.player("Чёрная лилия").open("/entry/38"))
    assert "/rules/aristocrat?entry=38" in links(referee.open("/entry/38"))
    card = referee.open("/rules/aristocrat?entry=38").send("passage", passage=WORDS)
    assert card.response.request.path == "/entry/38"
    assert [each.text for each in card.html.select(".passage p")] == WORDS.split("\r\n")
    assert "haggles" in room.visitor().open("/rules/spending-luck").text
    assert referee.open("/entry/38/card.png").response.data.startswith(b"\x89PNG")
    assert not referee.open("/rules/aristocrat").send("remove").html.select(".passage")


def test_a_passage_that_is_too_long_comes_back_in_its_box(room):
    page = room.referee().open("/rules/R34").send("passage", passage="я" * 3_001)
    assert (page.status, page.fields("passage")["passage"]) == (422, "я" * 3_001)
    assert "The limit is 3000 characters; this has 3001." in page.text


def test_a_second_phone_is_told_before_it_replaces_a_passage(room):
    first, second = (room.referee().open("/rules/R34") for _phone in range(2))
    first.send("passage", passage="The eldest leads.")
    told = second.send("passage", passage="The tallest leads.")
    assert "Not recorded" in told.text
    assert room.campaign.book().figures == {"passages.R34": "The eldest leads."}
    told.send("passage")
    assert room.campaign.book().figures == {"passages.R34": "The tallest leads."}


def test_a_host_shows_a_passage_to_players_alone(tortuga, tmp_path):
    tortuga.record(do("remember", figures={"passages.aristocrat": "He never haggled."}))
    tortuga.record(
        do(
            "correct",
            entry=44,
            reason="typo",
            **{"with": [do("remember", figures={"passages.aristocrat": WORDS})]},
        )
    )
    quoting = [
        "/entry/38",
        "/rules/aristocrat",
        "/rules/A7",
        "/download/book.toml",
        "/download/archive.jsonl",
    ]
    others = [f"/entry/{n}{end}" for n in (44, 45) for end in ("", "/undo", "/correct", "/move")]
    others += ["/", "/log", "/audit", "/book", "/news", "/house-rules", "/rules?search=aristocrat"]
    others += [
        "/rulings/spending-luck/doubled?since=1",
        "/download/campaign.keelbook",
        "/download/database.sqlite",
    ]
    with Server(tmp_path / "hosted", tortuga) as server:

        def shown_to(phone, paths):
            return [path for path in paths if b"haggle" in phone.open(f"/c/tortuga{path}").response.data]

        assert shown_to(server.player("Чёрная лилия"), quoting) == quoting
        spectator = server.spectator()
        assert shown_to(spectator, quoting + others) == []
        assert "Аристократ" in spectator.open("/c/tortuga/entry/38").text
        for packed in ("campaign.keelbook", "club.txt"):
            assert "only the club's players" in spectator.open(f"/c/tortuga/download/{packed}").text
