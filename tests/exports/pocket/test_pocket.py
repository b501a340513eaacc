"""The pocket copy, read back from the file."""

import re
import subprocess
import sys
from datetime import date

import pytest

from keelbook import Campaign, InvalidInput, render
from ledger.text.language import speaking, written
from tests.exports.pocket.seasons import (
    MARKUP,
    busy_season,
    parsed,
    share_of_battles,
    small_club,
    written_copy,
)
from tests.support import do, found, man


@pytest.fixture
def read(tmp_path):
    return lambda campaign, **options: parsed(written_copy(campaign, tmp_path, **options).read_text("utf-8"))


@pytest.fixture
def club(campaign):
    campaign.apply(small_club())
    return campaign


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("season") / "club.keelbook") as campaign:
        campaign.apply(busy_season(1000, 8))
        yield campaign


def folders(page):
    return {each.one("b").text: each for each in page.all("warband")}


def pairs(node):
    return [(term.text, value.text) for term, value in zip(node.all("dt"), node.all("dd"), strict=True)]


def card_as_a_line(card):
    """An officer's card on the ordinary sheet, in the words of his line on a past one."""
    fight, shooting, reaction, xp = (value for _label, value in pairs(card.one("small")))
    rank, status = (span.text for span in card.one("header").all("span"))
    details = "".join(f" {label}: {text}" for label, text in pairs(card.one("details")))
    return f"{card.one('h3').text} {rank} · {status} · {fight}/{shooting}/{reaction} · XP {xp}{details}"


def lists(node):
    return [(each.one("h2").text, [line.text for line in each.all("li")]) for each in node.all("section")]


def check_past_sheets(campaign, page):
    shown, battles = folders(page), campaign.battles()
    for warband in campaign.warbands():
        fought = [battle.name for battle in reversed(battles) if warband in battle.warbands]
        for name, past in zip(fought, shown[warband].all("past"), strict=True):
            sheet = parsed(render(campaign.sheet(warband, f"before:{name}"), "html"))
            assert past.one("summary").children[0] == name
            assert pairs(past.one("figures")) == pairs(sheet.one("figures"))
            assert [line.text for line in past.one("brief").all("li")] == [
                card_as_a_line(card) for card in sheet.all("officer")
            ]
            assert lists(past) == lists(sheet)
    assert len(page.all("past")) == sum(len(battle.warbands) for battle in battles) > 0


def test_every_past_sheet_of_a_season_equals_the_sheet_before_that_battle(season, read):
    check_past_sheets(season, read(season, notes=True))


def test_past_sheets_follow_a_correction_a_late_game_and_a_rename(club, read):
    club.record(do("battle", name="Cove", warbands=["Gulls", "Otters"], winner="Otters"))
    club.record(do("correct", entry=8, with_=[do("loot", warband="Gulls", gold=45)], reason="recounted"))
    club.record(do("battle", name="Bar", warbands=["Otters", "Crabs"], winner="Crabs", as_of="before:Reef"))
    club.record(do("rename", warband="Gulls", name="Terns"))
    page = read(club)
    check_past_sheets(club, page)
    cove, reef = (int(each.one("dd").text) for each in folders(page)["Terns"].all("past"))
    assert cove == reef + 45


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_season_of_a_thousand_entries_and_eight_warbands_is_under_two_megabytes(season, tmp_path, language):
    assert len(season.battles()) >= 1000 * share_of_battles()
    with speaking(language):
        assert written_copy(season, tmp_path, notes=True).stat().st_size < 2_000_000


def test_todays_sheet_and_its_why_are_those_of_the_campaign(tortuga, read):
    for warband, folder in folders(read(tortuga, notes=True)).items():
        # Only a sheet that is for printing has boxes to tick.
        sheet = parsed(re.sub('<p class="ticks">.*?</p>', "", render(tortuga.sheet(warband), "html")))
        assert pairs(folder.one("figures")) == pairs(sheet.one("figures"))
        assert [card.text for card in folder.all("officer")] == [card.text for card in sheet.all("officer")]
        for figure, table in zip(("gold", "luck"), folder.all("why"), strict=True):
            rows = [[cell.children[0] for cell in row.all("td")] for row in table.all("tr")[1:]]
            lines = reversed(tortuga.why(warband, figure).lines)
            assert rows == [[str(x.entry), x.reason, f"{x.change:+}", str(x.balance)] for x in lines]


def test_it_gives_its_age_the_next_game_the_standings_and_who_confirmed(club, read):
    page = read(club)
    assert written(date.today()) in page.one("age").text
    assert "last entry #13" in page.one("masthead").text
    assert folders(page)["Gulls"].one("summary").text == "Gulls Ann Next game: Gulls – Otters"
    first = [row.text for row in page.one("standings").all("tr")[1:3]]
    assert first == ["1. Gulls 1 1 0 0", f"Luck {3 - 1} · Gold {club.sheet('Gulls').gold}"]
    assert "The referee confirmed it for Gulls in #10." in page.one("battle").text
    assert "Not confirmed by: Otters." in page.one("battle").text
    assert page.one("code").text == str(club.checkpoint())


def test_it_gives_prices_advances_house_rules_and_rulings(club, read):
    figures = {"xp.thresholds": [5, 12], "hire.price.novice": 25, "ships.Sloop.guns": 4, "prices.gun": 9}
    club.apply(
        [do("remember", figures=figures), do("ruling", id="spending-luck", reading="doubled", reason="voted")]
    )
    page = read(club)
    rows = {row.text for row in page.one("prices").all("tr")}
    assert {"Novice 25", "Veteran 60", "Spyglass 7", "One gun 9", "Sloop 4 guns ?"} <= rows
    assert "XP totals: 5, 12." in page.one("prices").text
    assert "A Novice costs 25, not 20." in page.one("house-rules").text
    ruling = next(each for each in club.rules().rulings if each.entry)
    meaning = next(each.meaning for each in ruling.readings if each.id == "doubled")
    assert page.one("rulings").all("p")[1].text == f"{meaning} (in force by entry #15)"


def test_a_retired_warband_is_kept_apart(club, read):
    page = read(club)
    assert list(folders(page.one("warbands"))) == ["Gulls", "Otters"]
    assert "Crabs" not in page.one("standings").text
    assert list(folders(page.one("retired"))) == ["Crabs"]


def test_notes_of_every_kind_are_left_out_unless_asked_for(campaign, tmp_path):
    campaign.apply(
        [
            found("Gulls", "english", man("Marsh", note="MARK-founder"), note="MARK-founding"),
            found("Otters", "french", man("Luc")),
            do("hire", warband="Gulls", **man("Finn"), note="MARK-hire"),
            do("battle", name="Reef", warbands=["Gulls", "Otters"], winner="Gulls", note="MARK-battle"),
            do("loot", warband="Gulls", gold=5, note="MARK-loot"),
            do("luck", warband="Gulls", lose=1, reason="fled", note="MARK-luck"),
            do("note", officer="Marsh", text="MARK-officer"),
            do("note", warband="Gulls", text="MARK-replaced"),
            do("note", warband="Gulls", text="MARK-warband"),
            do("note", battle="Reef", text="MARK-afterword"),
            do("confirm", battle="Reef", warband="Gulls", note="MARK-confirm"),
            do("ruling", id="spending-luck", reading="doubled", reason="voted", note="MARK-ruling"),
            do("turn", note="MARK-turn"),
            do("publish", games=[["Gulls", "Otters"]], note="MARK-pairings"),
        ]
    )
    again = do("loot", warband="Gulls", gold=6, note="MARK-loot")
    campaign.record(do("correct", entry=5, with_=[again], reason="recounted", note="MARK-correction"))
    campaign.export(archive := tmp_path / "all.jsonl")
    planted = set(re.findall(r"MARK-\w+", archive.read_text("utf-8")))
    assert len(planted) == 15
    assert "MARK" not in written_copy(campaign, tmp_path).read_text("utf-8")
    asked = written_copy(campaign, tmp_path, notes=True).read_text("utf-8")
    assert set(re.findall(r"MARK-\w+", asked)) == planted


def test_peoples_text_stays_text_and_nothing_points_anywhere(campaign, read):
    campaign.apply([*small_club(MARKUP), do("note", warband="Gulls" + MARKUP, text="Aye" + MARKUP)])
    page = read(campaign, notes=True)
    for typed in ("Main", "Gulls", "Marsh", "Ann", "Spyglass", "Reef", "Raid", "fled", "Aye"):
        assert typed + MARKUP in page.one("body").text
    assert not {node.tag for node in page.walk()} & {"a", "img", "script", "link", "form", "iframe"}
    assert not {name for node in page.walk() for name in node.attributes} & {"href", "src", "style"}
    assert not re.search(r"url\(|@import", page.one("style").text)


def test_a_copy_at_a_point_says_so_and_holds_nothing_later(club, read):
    page = read(club, at="before:Reef")
    assert "Before the battle “Reef”" in page.one("masthead").text
    assert not page.all("battle") + page.all("past") + page.all("retired")
    assert folders(page)["Gulls"].one("dd").text == str(club.sheet("Gulls").gold - 30)


def test_a_point_that_does_not_exist_is_refused_and_writes_nothing(club, tmp_path):
    with pytest.raises(InvalidInput, match="There is no turn 9"):
        written_copy(club, tmp_path, at="turn:9")
    assert not (tmp_path / "pocket.html").exists()


def test_an_empty_campaign_has_a_copy_under_its_files_name(campaign, read):
    page = read(campaign)
    assert page.one("h1").text == "club"
    assert "No warband has joined yet." in page.text


def test_the_terminal_tells_the_format_by_the_extension_and_takes_a_flag_for_notes(club, tmp_path):
    club.record(do("note", warband="Gulls", text="MARK"))
    for flags in ([], ["--notes"]):
        words = [
            "-f",
            tmp_path / "club.keelbook",
            "--lang",
            "ru",
            "export",
            "-o",
            tmp_path / "c.html",
            *flags,
        ]
        subprocess.run([sys.executable, "-m", "keelbook", *words], check=True, capture_output=True)
        copy = (tmp_path / "c.html").read_text("utf-8")
        assert "Следующая игра: Gulls – Otters" in copy
        assert ("MARK" in copy) is bool(flags)
