import sqlite3
from contextlib import closing

import pytest

from keelbook import Campaign, KeelbookError
from tests.keelbook.running import complaint, document, printed
from tests.support import do, found, man
from tests.test_docs import ROOT, blocks
from tools.generator import generate

LILY = "Чёрная лилия"
HOSTILE = "x'); DROP TABLE officers;-- <b>=1"


def exported(campaign, at=None):
    """A function that queries the export, whose foreign keys are checked first."""
    path = campaign.path.with_suffix(".db")
    campaign.export(path, "sqlite", at)

    def ask(query, *values):
        with closing(sqlite3.connect(path)) as database:
            return database.execute(query, values).fetchall()

    assert ask("pragma foreign_key_check") == []
    return ask


def search(ask, words):
    return [n for (n,) in ask("select rowid from entries_fts where entries_fts match ? order by 1", words)]


def test_the_documented_queries_give_the_figures_of_the_example(tortuga):
    standings, loot, dead, injuries, named = map(
        exported(tortuga), blocks(ROOT / "docs/reference/database.md", "sql")
    )
    assert standings == [
        (LILY, 5, 210, "Люк"),
        ("Zeeleeuwen", 3, 221, "de Wit"),
        ("Sea Hounds", 3, 200, "Hale"),
        ("Los Fieles", 3, 190, "Íñigo"),
    ]
    assert dict(loot) == {"Los Fieles": 40 + 50, "Zeeleeuwen": 37 + 25 + 14, "Sea Hounds": 65, LILY: 65}
    assert dead == [("Ruiz", "Los Fieles", "2026-03-20"), ("Шевалье д'Арси", LILY, "2026-03-27")]
    assert injuries == [("Los Fieles", 2, 1), ("Sea Hounds", 2, 3), ("Zeeleeuwen", 2, 4), (LILY, 1, 4)]
    assert [row[0] for row in named] == [3, 13, 14, 18, 27]


@pytest.mark.parametrize("at", [None, 150, "turn:1"])
def test_the_totals_are_those_of_the_sheets(campaign, at):
    campaign.apply(generate(300, 4))
    ask = exported(campaign, at)
    warbands = ask("select id, name, gold, luck from warbands")
    assert warbands
    for key, name, gold, luck in warbands:
        sheet = campaign.sheet(name, at)
        assert (gold, luck) == (sheet.gold, sheet.luck)
        assert ask("select total(change) from gold_lines where warband = ?", key) == [(gold,)]
        assert ask("select total(change) from luck_lines where warband = ?", key) == [(luck,)]
        assert ask("select name, status, xp from officers where warband = ? order by rowid", key) == [
            (line.name, line.status, line.xp) for line in sheet.officers
        ]
    assert ask("select count(*) from entries") == [(len(campaign.log(at=at)),)]


def test_a_battle_has_its_sides_and_casualties(tortuga):
    ask = exported(tortuga, "battle:Tortuga")
    sides = "select w.name, t.name from sides join warbands w on w.id = warband"
    sides += " left join warbands t on t.id = surrendered_to join battles b on b.id = battle"
    assert ask(sides + " where b.name = 'Tortuga' order by 1") == [("Sea Hounds", LILY), (LILY, None)]
    fallen = ask("select name from casualties join officers o on o.id = officer order by 1")
    assert fallen == [("Hale",), ("Reed",), ("Íñigo",)]


def test_every_foreign_key_is_declared_and_indexed(tortuga):
    ask = exported(tortuga)
    assert {row[2:5] for row in ask("pragma foreign_key_list(rolls)")} == {
        ("entries", "entry", "id"),
        ("warbands", "warband", "id"),
        ("officers", "officer", "id"),
    }
    assert len(ask("pragma index_list(rolls)")) == 3


def test_hostile_names_stay_text(campaign):
    campaign.record(found(HOSTILE, "english", man(HOSTILE), man("007")))
    ask = exported(campaign)
    assert ask("select name from warbands") == [(HOSTILE,)]
    assert ask("select name from officers order by rowid") == [(HOSTILE,), ("007",)]


def test_search_works_in_both_languages_and_either_spelling(tortuga):
    tortuga.record(found("Ёжик", "english", man("Tom")))
    ask = exported(tortuga)
    assert search(ask, "ежик") == search(ask, "ЁЖИК") == [44]
    assert search(ask, '"черная лилия"') == search(ask, '"Чёрная лилия"') != []
    assert 7 in set(search(ask, "surgeon")) & set(search(ask, "судовой врач"))


def test_a_correction_keeps_the_earlier_version_even_beyond_the_point(tortuga):
    tortuga.record(do("correct", entry=10, with_=[do("loot", warband="Sea Hounds", gold=25)], reason="typo"))
    for at in (None, 10):
        ask = exported(tortuga, at)
        assert ask("select change, restated_in from gold_lines where entry = 10") == [(25, 44)]
        ((entry, replaced_in, english),) = ask("select entry, replaced_in, english from earlier_versions")
        assert (entry, replaced_in, "20" in english) == (10, 44, True)


def test_a_void_founding_leaves_no_warband(campaign):
    campaign.apply([found("Ghosts", "english", man("Tom")), do("correct", entry=1, with_=[], reason="slip")])
    ask = exported(campaign)
    assert (ask("select * from warbands"), ask("select void from entries")) == ([], [(1,), (0,)])


def test_a_verdict_after_the_point_is_left_out(tortuga):
    tortuga.apply([do("dispute", entry=7, claim="cocked"), do("settle", dispute=44, verdict="stands")])
    verdicts = [exported(tortuga, at)("select verdict from disputes") for at in (43, 44, 45)]
    assert verdicts == [[], [(None,)], [("stands",)]]


def test_an_empty_campaign_has_its_tables_and_checkpoint(campaign):
    ask = exported(campaign)
    assert ask("select checkpoint from campaign") == [(campaign.checkpoint(),)]
    assert ask("select * from entries") == search(ask, "gold") == []


def test_the_export_is_not_taken_for_a_campaign(tortuga, tmp_path):
    printed(f"export -o '{tmp_path / 'club.db'}'", tortuga.path)
    with pytest.raises(KeelbookError):
        Campaign(tmp_path / "club.db")
    assert "campaign" in complaint(f"export --format sqlite -o '{tortuga.path}'", tortuga.path)


def test_a_refused_point_writes_nothing(tortuga, tmp_path):
    assert "--at" in complaint(f"export --at 3 -o '{tmp_path / 'club.jsonl'}'", tortuga.path)
    assert "future" in complaint(f"export --at 99 -o '{tmp_path / 'club.db'}'", tortuga.path)


def test_an_interrupted_export_leaves_the_old_file(tortuga, tmp_path):
    def interrupt(steps):
        yield from steps[:5]
        raise KeyboardInterrupt

    (out := tmp_path / "club.db").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        tortuga.export(out, "sqlite", progress=interrupt)
    assert (out.read_text(), list(tmp_path.glob(".*draft"))) == ("old", [])


def test_log_search_wants_every_word_in_any_case_and_with_е_for_ё(tortuga):
    def entries(words):
        return [entry["entry"] for entry in document(f"log --search '{words}'", tortuga.path)]

    assert entries("DUES harbour") == [43]
    assert entries("черная fled") == [29]
    assert entries("harbour fled") == []


def test_a_captor_outside_the_campaign_is_named_and_leaves_no_dangling_link(campaign):
    crew = [man("Cap", captain=True, misses=1, away_for="ashore"), man("Mate", captor="Strangers")]
    campaign.record(do("opening", warband="Us", nation="dutch", gold=0, luck=0, officers=crew))
    assert exported(campaign)("select name, captor, captor_name, away_for from officers order by 1") == [
        ("Cap", None, None, "ashore"),
        ("Mate", None, "Strangers", None),
    ]
