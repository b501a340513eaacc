"""What is told, and what a reader is spared."""

from datetime import date

import pytest

from keelbook import InvalidInput, speaking
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Nation, Rank, SkillList, Terrain
from ledger.text.language import _, written
from ledger.text.spelling import read_day
from projections.rulebook.rulings import READING_NAMES
from tests.support import do, found, man


@pytest.fixture
def club(campaign):
    crew = (man("Cap"), man("Doc", "novice", ability="surgeon"), man("Eel", ability="dodger"))
    campaign.apply([found("Us", "english", *crew), found("Them", "dutch", man("Piet"))])
    return campaign


def fight(*out, **more):
    return do("battle", name="Cove", warbands=["Us", "Them"], out=list(out), **more)


def said(entries):
    return " ".join(line for each in entries for line in each.lines)


@pytest.mark.parametrize(("language", "words"), [("en", "3 May 2026"), ("ru", "3 мая 2026")])
def test_a_day_is_written_in_the_language_and_can_be_typed_back(language, words):
    with speaking(language):
        assert written(date(2026, 5, 3)) == words
        assert words in _("Played on {day}.", day=date(2026, 5, 3))
    assert read_day(words) == date(2026, 5, 3)


@pytest.mark.parametrize(("language", "counted"), [("en", "Rope ×{n}: "), ("ru", "предмет «Rope» ×{n}")])
def test_like_items_are_told_once_with_their_count_at_the_name(club, language, counted):
    moves = [
        do("find", warband="Us", item="Rope", count=5),
        do("give", warband="Us", item="Rope", count=3, to="Cap"),
        do("lose", warband="Us", item="Rope", count=2, officer="Cap", reason="overboard"),
    ]
    with speaking(language):
        for n, receipt in zip((5, 3, 2), club.apply(moves), strict=True):
            [line] = [line for line in receipt.lines if "Rope" in line]
            assert counted.format(n=n) in line


def test_every_reading_has_a_name_of_its_own():
    assert [len(set(READING_NAMES[each])) for each in Ruling] == [len(each.readings) for each in Ruling]


def test_a_die_that_came_with_the_battle_is_not_told_as_owed(club):
    receipts = club.apply([fight("Eel", "Piet"), do("injury", officer="Piet", dice={"injury": 1})])
    for told in (said(receipts), said(club.log())):
        assert "Owed: Roll on the injury table for Eel." in told
        assert "injury table for Piet" not in told


def test_a_dead_man_is_not_said_to_gain_xp(club):
    death = do("injury", officer="Piet", dice={"injury": 1})
    receipts = club.apply([fight("Piet"), death, do("xp", officer="Piet", gain=2, if_alive=True)])
    assert receipts[-1].lines == ("No XP is awarded to Piet.",)
    assert "No XP" not in club.digest()


@pytest.mark.parametrize(("out", "cited"), [("Doc", False), ("Eel", True)])
def test_the_ruling_on_heirs_is_cited_only_if_the_heir_is_not_fit(club, out, cited):
    club.apply([fight("Cap"), do("capture", officer=out, captor="Them")])
    receipt = club.record(do("injury", officer="Cap", dice={"injury": 1}, decline=["surgeon"]))
    assert club.sheet("Us").captain == "Eel"
    assert ["Who may succeed" in said([each]) for each in (receipt, club.log()[-1])] == [cited, cited]


@pytest.mark.parametrize(("face", "cited"), [(4, False), (1, True)])
def test_the_order_of_surgeon_and_dodger_is_cited_only_for_a_grave_result(club, face, cited):
    club.record(fight("Eel"))
    more = {"outcome": "wounded", "misses": 1} if face == 4 else {}
    dice = {"injury": face, "surgeon": 1, "dodger": 5}
    assert (
        "Surgeon or Dodger" in said([club.record(do("injury", officer="Eel", dice=dice, **more))])
    ) is cited


def test_a_void_entry_says_what_it_was_and_what_struck_it_out(club):
    club.apply([do("xp", officer="Cap", gain=2), do("undo", entry=3)])
    assert club.log()[2].lines == ("Struck out by #4.", "It read: Cap gains 2 XP.")


def test_a_luck_line_tells_its_battle_how_it_went_and_a_waiver(club):
    luck = do("luck", warband="Us", reason="during the game")
    club.apply([fight(), luck | {"lose": 1}, luck | {"spend": 9, "override": "agreed"}])
    assert [(line.tag, line.marks) for line in club.why("Us", "luck").lines[1:]] == [
        ("lost · Cove", []),
        ("spent · Cove", ["Irregular: recorded against a rule."]),
    ]


def test_the_referee_is_one_person_in_both_languages(club):
    club.apply([do("loot", warband="Us", gold=1, by=name) for name in ("Referee", "Судья")])
    assert [(each.by, each.entries) for each in club.audit().authors] == [(None, 2), ("Referee", 2)]


def test_an_entry_that_takes_its_battles_day_is_not_back_dated(club):
    loot = do("loot", warband="Us", gold=1)
    club.apply([fight(date="2020-03-13"), loot, loot | {"date": "2020-03-14"}])
    (author,) = club.audit().authors
    assert [each.entry for each in author.findings if each.kind == "back-dated"] == [3, 5]


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        *(
            ("море", Terrain.SEA),
            ("в море", Terrain.SEA),
            ("суша", Terrain.LAND),
            ("on the sea", Terrain.SEA),
        ),
        *(("Испания", Nation.SPANISH), ("французская", Nation.FRENCH), ("England", Nation.ENGLISH)),
        *(("умелая", Rank.SKILLED), ("пистолет", SkillList.PISTOLS), ("musket", SkillList.MUSKETS)),
    ],
)
def test_a_term_is_read_in_its_natural_forms(typed, term):
    assert type(term).read(typed) is term


def test_another_word_is_still_refused():
    with pytest.raises(InvalidInput, match="is not one of"):
        Terrain.read("морковь")


@pytest.mark.parametrize(
    ("point", "gold"), [("до Cove", 0), ("после Cove", 5), ("before Cove", 0), ("ход 1", 5)]
)
def test_a_point_needs_no_colon(club, point, gold):
    start = club.sheet("Us").gold
    club.apply([fight(), do("loot", warband="Us", gold=5), do("turn"), do("loot", warband="Us", gold=70)])
    assert club.sheet("Us", point).gold == start + gold
