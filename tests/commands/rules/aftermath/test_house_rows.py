"""Injury rows with the club's own outcomes. Every figure here is made up."""

import pytest

from tests.commands.scenes import answer, capture, fight, injury, muster, needs, unused
from tests.support import do, found, man, officer, refusal

HOUSE = "That row of the table is the club's own: a house rule."
EYE = {"outcome": "lasting", "lasting": "Lost eye", "lowers": "shooting"}
TABLE = {"outcome": "table", "table": {"1": {"outcome": "death"}, "2": EYE, "3": {"outcome": "capture"}}}


@pytest.fixture
def crew(campaign):
    muster(campaign, man("Doc", ability="surgeon"), man("Eel", ability="dodger"))
    return campaign


def rows(**by_result):
    return do("remember", figures={"injury": {key[1:]: row for key, row in by_result.items()}})


def rolls(name, **dice):
    return do("injury", officer=name, dice=dice)


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("row", "status", "profile"),
    [
        ({"outcome": "death"}, "dead", "4/3+/3+"),
        ({"outcome": "capture"}, "captive", "4/3+/3+"),
        ({"outcome": "recovered"}, "fit", "4/3+/3+"),
        (EYE, "fit", "4/4+/3+"),
        (EYE | {"outcome": "serious", "misses": 2}, "wounded", "4/4+/3+"),
    ],
)
def test_any_row_can_have_any_outcome(crew, face, row, status, profile):
    crew.apply([rows(**{f"r{face}": row}), fight("Thug"), injury("Thug", face)])
    assert (officer(crew, "Thug").status, officer(crew, "Thug").profile, needs(crew)) == (status, profile, [])


@pytest.mark.parametrize(
    ("face", "outcome", "marked"),
    [(1, "death", False), (1, "recovered", True), (4, "recovered", False), (4, "death", True)],
)
def test_only_what_departs_from_the_supplement_is_marked(crew, face, outcome, marked):
    told = crew.apply([rows(**{f"r{face}": {"outcome": outcome}}), fight("Thug"), injury("Thug", face)])
    assert (HOUSE in told[-1].lines, bool(crew.rules().house_rules)) == (marked, marked)


def test_a_further_die_is_owed_and_its_blank_row_is_asked_for_and_remembered(crew):
    crew.apply([rows(r2=TABLE), fight("Thug"), injury("Thug", 2)])
    assert [(each.need, each.sides) for each in crew.owed()] == [("further", 6)]
    crew.record(answer(crew, dice={"further": 5}))
    assert "result 2/5" in crew.owed()[0].prompt
    crew.record(answer(crew, outcome="wounded", misses=3, remember=True))
    assert officer(crew, "Thug").misses == 3
    assert crew.book().figures["injury.2.table.5.misses"] == 3


def test_figures_beside_the_further_die_are_for_its_row(crew):
    typed = rolls("Thug", injury=2, further=6) | {"outcome": "wounded", "misses": 1, "remember": True}
    crew.apply([rows(r2=TABLE), fight("Thug"), typed])
    figures = crew.book().figures
    assert (figures["injury.2.outcome"], figures["injury.2.table.6.outcome"]) == ("table", "wounded")


def test_figures_given_before_the_program_rolls_are_for_the_further_row_even_after_a_correction(
    crew, monkeypatch
):
    faces = iter([4, 5])
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: next(faces))
    loot = do("loot", warband="Us", gold=5)
    first, *_rest = crew.apply([loot, rows(r4=TABLE), fight("Thug")])
    crew.record(do("injury", officer="Thug", outcome="wounded", misses=2, roll=True))
    assert (officer(crew, "Thug").misses, needs(crew)) == (2, [])
    crew.record(do("correct", entry=first.entry, with_=[loot | {"gold": 6}], reason="miscounted"))
    assert (officer(crew, "Thug").misses, needs(crew)) == (2, [])


def test_the_surgeon_raises_the_result_before_any_further_die(crew):
    crew.apply([rows(r1=TABLE, r2={"outcome": "recovered"}), fight("Cap")])
    told = crew.record(rolls("Cap", injury=1, surgeon=5, further=1))
    assert (officer(crew, "Cap").status, unused(told)) == ("fit", [("further", "not-needed")])


def test_the_surgeon_cannot_treat_a_capture(crew):
    told = crew.apply([rows(r3={"outcome": "capture"}), fight("Cap"), injury("Cap", 3, surgeon=6)])[-1]
    assert (officer(crew, "Cap").captor, unused(told)) == ("Them", [("surgeon", "patient-captive")])


@pytest.mark.parametrize(
    ("face", "further", "asked"),
    [(2, None, "dodger"), (4, None, "further"), (4, 1, "dodger"), (4, 2, None), (4, 3, None)],
)
def test_a_dodger_rolls_before_the_table_of_a_2_and_after_any_other(crew, face, further, asked):
    dice = {"further": further} if further else {}
    crew.apply([rows(r2=TABLE, r4=TABLE), fight("Eel", "Doc"), rolls("Eel", injury=face, **dice)])
    assert dict(needs(crew)).get("Eel") == asked


def test_a_dodger_shrugs_off_a_house_death_and_has_nothing_to_dodge_on_a_harmless_1(crew):
    crew.apply([rows(r1={"outcome": "recovered"}, r5={"outcome": "death"}), fight("Eel", "Doc")])
    assert unused(crew.apply([injury("Eel", 1, dodger=5)], dry_run=True)[0]) == [("dodger", "not-grave")]
    crew.record(injury("Eel", 5, dodger=5))
    assert officer(crew, "Eel").status == "fit"


def test_with_several_sides_the_captor_is_owed(crew):
    others = [found("Third", "dutch", man("Piet")), found("Fourth", "french", man("Luc"))]
    melee = fight("Thug") | {"warbands": ["Us", "Them", "Third"]}
    crew.apply([*others, rows(r3={"outcome": "capture"}), melee, injury("Thug", 3)])
    assert [each.options for each in crew.owed()] == [("Us", "Third")]
    assert "did not fight" in str(refusal(crew, answer(crew, captor="Fourth")))
    assert "his own warband" in str(refusal(crew, answer(crew, captor="Them")))
    crew.record(answer(crew, captor="Third"))
    assert officer(crew, "Thug").captor == "Third"


def test_with_no_other_side_he_gets_away(crew):
    told = crew.apply([rows(r3={"outcome": "capture"}), injury("Thug", 3, override="a brawl")])[-1]
    assert "Thug gets away: there is no other warband to hold him." in told.lines
    assert officer(crew, "Thug").status == "fit"


def test_a_captive_stays_with_his_captor(crew):
    crew.apply([rows(r3={"outcome": "capture"}), fight("Cap"), capture("Cap"), injury("Cap", 3)])
    assert len(crew.sheet("Them").prisoners) == 1


def test_no_heir_is_found_while_a_further_die_may_kill_him(crew):
    crew.apply([rows(r2=TABLE), fight("Foe", "Thug"), injury("Thug", 2), injury("Foe", 1)])
    assert not officer(crew, "Thug").captain
    crew.record(answer(crew, dice={"further": 2}))
    assert officer(crew, "Thug").captain


def test_a_corrected_further_die_takes_the_row_as_it_stood_then(crew):
    crew.apply([rows(r2=TABLE), fight("Thug"), rolls("Thug", injury=2, further=3)])
    crew.record(do("remember", figures={"injury.2.table.2.lasting": "Limp"}))
    crew.record(do("correct", entry=5, with_=[rolls("Thug", injury=2, further=2)], reason="misread"))
    thug = officer(crew, "Thug")
    assert (thug.captor, [each.name for each in thug.injuries]) == (None, ["Lost eye"])


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (injury("Thug", 1, outcome="serious"), ["outcome"]),
        (injury("Thug", 2, outcome="wounded", misses=1), ["outcome"]),
        (injury("Thug", 4, outcome="recovered", misses=2, lasting="Limp"), ["games to miss", "lasting"]),
        (injury("Thug", 5, outcome="wounded", remember=True), ["outcome"]),
        (injury("Thug", 4, outcome="recovered", captor="Us"), ["captor"]),
        (injury("Cap", 1, outcome="serious", decline=["surgeon"]), ["outcome"]),
    ],
)
def test_the_receipt_names_a_figure_that_was_not_used(crew, typed, said):
    told = crew.apply([rows(r5={"outcome": "death"}), fight("Thug", "Cap"), typed])[-1]
    unused = [line for line in told.lines if line.endswith(("ended otherwise.", "than the final one."))]
    assert all(line.startswith(f"Not used: the {what}") for line, what in zip(unused, said, strict=True))
    assert crew.book().figures == {"injury.5.outcome": "death"}


def test_figures_that_were_all_used_get_no_remark(crew):
    typed = injury("Cap", 1, surgeon=5, outcome="serious", misses=2, lasting="Limp")
    assert "Not used" not in " ".join(crew.apply([fight("Cap"), typed])[-1].lines)
