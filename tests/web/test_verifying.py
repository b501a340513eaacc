"""The page that checks a checkpoint, and the corrections that an extension lists."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from exports.as_json import to_json
from keelbook import Campaign, render
from ledger.storage.application import Ledger
from tests.support import do, found, man
from tests.web.phones import Room
from tests.web.russian_club import foreign_words

LOOT = do("loot", warband="Чайки", gold=30)


@pytest.fixture
def club(campaign):
    campaign.apply(
        [
            found("Чайки", "english", man("Марш")),
            found("Львы", "dutch", man("Ян")),
            do("battle", name="Риф", warbands=["Чайки", "Львы"]),
            LOOT,
            do("luck", warband="Чайки", spend=1, reason="переброс"),
            do("buy", warband="Чайки", item="сеть", price=5),
        ]
    )
    return campaign


@pytest.fixture
def check(club, tmp_path):
    phone = Room(club, tmp_path).visitor()
    return lambda text, **more: phone.open("/verify", query_string={"checkpoint": text}, **more)


def relations(page):
    return [each["data-relation"] for each in page.html.select("[data-relation]")]


def gain(gold, **more):
    return do("adjust", warband="Чайки", gold=gold, reason="находка", **more)


def correct(entry, command, **more):
    return do("correct", entry=entry, with_=[command], reason="описка", **more)


def listed(club, *commands):
    kept = club.checkpoint()
    for command in commands:
        club.record(command)
    return club.verify(kept).corrections


def test_a_visitor_gets_the_relation_that_verify_gives_for_each_code_in_russian(club, check, tmp_path):
    def copy(name, *commands):
        with Campaign(shutil.copy(club.path, tmp_path / name)) as other:
            other.apply(list(commands))
            return other.checkpoint()

    codes = {"extension": club.checkpoint(), "fork": copy("a", gain(1)), "merged": copy("b", gain(2))}
    club.record(correct(4, LOOT | {"gold": 3}))
    club.merge(tmp_path / "b")
    with Campaign.create(tmp_path / "other") as other:
        codes |= {"same": club.checkpoint(), "shortened": copy("c", gain(3))}
        codes["other-campaign"] = other.checkpoint()
    for relation, code in codes.items():
        assert relations(check(code)) == [club.verify(code).relation] == [relation]
    page = check("\n".join(codes.values()), headers={"Accept-Language": "ru"})
    assert relations(page) == list(codes)
    assert "Из них не сходится: 3" in page.text and not foreign_words(page.text)


@pytest.mark.parametrize(
    "paste",
    [
        "Итоги:\r\n> «{code}».\r\nи ещё раз `{code}`",
        "_{upper}_",
        "точка{code}вот",
        "> {start}\r\n> {end}",
        "{start}\u200b{end}",
        "{dashed}",
    ],
)
def test_a_code_is_found_however_a_chat_has_dressed_it(club, check, paste):
    code = club.checkpoint()
    forms = {
        "upper": code.upper(),
        "start": code[:30],
        "end": code[30:],
        "dashed": code.replace("-", "\u2011"),
    }
    text = paste.format(code=code, **forms)
    assert relations(check(text)) == [club.verify(text).relation] == ["same"]


def test_what_was_not_checked_is_said_and_the_text_is_kept(club, check):
    code = club.checkpoint()
    many = [code.replace("-6-", f"-{n}-") for n in range(21)]
    for text, said in [
        ("<b>привет</b>", "no checkpoint in this text"),
        (code[:-1], "cut short or mistyped"),
        (code + "0", "cut short or mistyped"),
        ("я" * 10_000 + code, "Paste only the part"),
        (" ".join(many), "Paste fewer"),
    ]:
        page = check(text)
        assert (page.status, relations(page), page.fields("verify")["checkpoint"]) == (400, [], text)
        assert said in page.text
    assert "cut short or mistyped: 1 more" in check(f"{code[:-1]} {code}").text
    assert "only the first was checked" in club.verify(" ".join(many)).message
    assert check("").status == 200


def test_the_page_replays_no_stream_once_the_campaign_is_in_memory(club, check, monkeypatch):
    kept = club.checkpoint()
    club.record(correct(4, LOOT | {"gold": 3}))
    monkeypatch.setattr(Ledger, "replay", lambda *_args, **_more: pytest.fail("A stream was replayed."))
    page = check(kept)
    assert "1 correction since then changed figures" in page.text and "Corrects #4" in page.text


def test_a_damaged_file_gives_no_verdict_and_says_to_keep_the_code(club, check):
    kept = club.checkpoint()
    with closing(sqlite3.connect(club.path)) as database, database:
        database.execute("DELETE FROM stored_events WHERE rowid = 9")
    page = check(kept)
    assert (page.status, relations(page), page.fields("verify")["checkpoint"]) == (503, [], kept)
    assert "Keep your checkpoint" in page.text
    assert page.phone.open(f"/witness?checkpoint={kept}").status == 503


@pytest.mark.parametrize(
    ("command", "changed"),
    [
        (correct(4, LOOT | {"gold": 3}), 4),
        (correct(6, do("buy", warband="Чайки", item="верёвка", price=5)), 6),
        (correct(3, do("battle", name="Риф", warbands=["Чайки", "Львы"], winner="Львы")), 3),
        (correct(4, gain(5), insert="after"), 7),
        (do("undo", entry=4), 4),
        (do("move", entry=6, as_of="before:Риф", reason="раньше"), 6),
    ],
)
def test_a_correction_of_a_figure_is_listed(club, command, changed):
    (correction,) = listed(club, command)
    assert (correction.entry, correction.changed[0].entry) == (7, changed)


@pytest.mark.parametrize(
    "command",
    [
        gain(5),
        gain(5, as_of="before:Риф"),
        correct(4, LOOT | {"note": "с галеона"}),
        correct(5, do("luck", warband="Чайки", spend=1, reason="другой переброс")),
        correct(3, do("battle", name="Большой риф", warbands=["Чайки", "Львы"])),
        correct(2, found("Львы", "dutch", man("Йан"))),
        do("ruling", id="heir", reading="anyone", since=1, reason="решили"),
    ],
)
def test_what_changed_no_earlier_figure_is_not_listed(club, command):
    assert listed(club, command) == ()


def test_a_backdated_ruling_and_a_late_entry_are_listed_for_what_they_did_to_others(tortuga):
    ruling = do("ruling", id="spending-luck", reading="doubled", since=1, reason="agreed")
    assert [each.entry for each in listed(tortuga, ruling)[0].changed] == [38]
    game = do("battle", name="Cove", warbands=["Sea Hounds", "Los Fieles"], as_of="before:Port Royal")
    (late,) = listed(tortuga, game)
    assert late.entry == 45 and 45 not in [each.entry for each in late.changed]


def test_a_correction_that_came_by_a_merge_is_listed_with_both_figures(club, tmp_path):
    with Campaign(shutil.copy(club.path, tmp_path / "home")) as home:
        home.record(correct(4, LOOT | {"gold": 3}))
    club.record(gain(1))
    kept = club.checkpoint()
    club.merge(home.path)
    (correction,) = json.loads(to_json(club.verify(kept)))["corrections"]
    (changed,) = correction["changed"]
    assert changed["entry"] == 4 and "30" in changed["was"][0] and "30" not in changed["now"][0]


@pytest.mark.parametrize("form", ["text", "md", "html"])
def test_a_past_sheet_gives_the_code_that_was_kept_at_its_entry_beside_its_own(club, form):
    kept = club.checkpoint()
    club.record(gain(1))
    late = club.checkpoint()
    club.apply([gain(2, as_of="before:Риф"), gain(3)])
    past = club.sheet("Чайки", at=6)
    assert past.checkpoint == club.checkpoint()
    assert f"Checkpoint at entry 6: {kept}" in render(past, form)
    assert club.sheet("Чайки", at=7).checkpoint_then == late
    assert club.sheet("Чайки", at=8).checkpoint_then.split("-")[2] == "8"
    assert "Checkpoint at entry" not in render(club.sheet("Чайки"), form)
