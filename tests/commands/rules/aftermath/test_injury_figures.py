"""A figure read off the book's injury table describes one result, and never slides to another."""

import pytest

from commands.engine.receipts import Blocked
from tests.commands.scenes import answer, fight, injury, muster, needs
from tests.support import do, man, officer, refusal

DODGER_FIRST = do("ruling", id="injury-order", reading="dodger-first", reason="agreed")
DOC_OUT = do("correct", entry=4, with_=[fight("Cap", "Doc")], reason="Doc went out too")


@pytest.fixture
def crew(campaign):
    muster(campaign, man("Doc", ability="surgeon"), man("Eel", ability="dodger"))
    return campaign


def book(**rows):
    figures = {f"injury.{key[1:].replace('_', '.')}": value for key, value in rows.items()}
    return do("remember", figures=figures or {"founding.luck": 3})


def hurt(campaign, name):
    return officer(campaign, name).status, officer(campaign, name).misses


@pytest.mark.parametrize(("surgeon", "asked", "misses"), [(4, [], 2), (5, [("Cap", "outcome")], 0)])
def test_figures_given_before_the_surgeons_die_are_for_the_result_as_rolled(crew, surgeon, asked, misses):
    crew.apply([fight("Cap"), injury("Cap", 4, outcome="wounded", misses=2, remember=True)])
    crew.record(answer(crew, dice={"surgeon": surgeon}))
    assert (needs(crew), officer(crew, "Cap").misses) == (asked, misses)
    assert crew.book().figures == {"injury.4.outcome": "wounded", "injury.4.misses": 2}


@pytest.mark.parametrize(("surgeon", "misses"), [(4, 3), (5, 1)])
def test_the_games_for_a_serious_wound_are_not_those_for_the_result_above_it(crew, surgeon, misses):
    crew.apply([book(r3_outcome="wounded", r3_misses=1), fight("Cap"), injury("Cap", 2, misses=3)])
    crew.record(answer(crew, dice={"surgeon": surgeon}))
    assert hurt(crew, "Cap") == ("wounded", misses)


def test_what_a_dodger_was_asked_of_his_own_roll_is_not_said_of_the_raised_one(crew):
    """Reading A1."""
    crew.apply([DODGER_FIRST, book(r4_outcome="recovered"), fight("Eel"), injury("Eel", 3)])
    for given in ({"outcome": "serious"}, {"dice": {"dodger": 2}}, {"dice": {"surgeon": 5}}):
        crew.record(answer(crew, **given))
    assert (hurt(crew, "Eel"), needs(crew)) == (("fit", 0), [])


def test_a_dodger_who_goes_first_reads_his_own_roll_in_the_book(crew):
    """Reading A1."""
    rolls = injury("Eel", 3, surgeon=5, dodger=5, outcome="wounded", misses=1)
    crew.apply([DODGER_FIRST, book(r3_outcome="serious"), fight("Eel"), rolls])
    assert (hurt(crew, "Eel"), needs(crew)) == (("fit", 0), [])


def test_with_a_failed_treatment_the_entrys_outcome_serves_the_dodger_too(crew):
    """Reading A1."""
    crew.apply(
        [DODGER_FIRST, fight("Eel"), injury("Eel", 3, surgeon=2, dodger=4, outcome="serious", misses=2)]
    )
    assert (hurt(crew, "Eel"), needs(crew)) == (("wounded", 2), [])


@pytest.mark.parametrize(
    ("known", "rolls"),
    [
        (book(), injury("Cap", 3, 5, outcome="recovered")),
        (book(r3_outcome="serious"), injury("Cap", 3, 5, outcome="recovered")),
        (book(r2_misses=3), injury("Cap", 2, 5, outcome="wounded", misses=1)),
        (book(), injury("Cap", 2, 5, outcome="wounded", misses=1, remember=True)),
    ],
    ids=["another outcome", "against the book", "other games", "into the book"],
)
def test_a_correction_that_moves_the_result_from_under_its_figures_is_blocked(crew, known, rolls):
    crew.apply([known, fight("Cap"), rolls])
    blocked = refusal(crew, DOC_OUT)
    assert isinstance(blocked, Blocked)
    assert [(each.entry, each.keepable) for each in blocked.preview.blocked] == [(5, True)]


def test_figures_that_the_book_bears_out_for_the_new_result_block_nothing(crew):
    crew.apply([book(r3_outcome="wounded"), fight("Cap"), injury("Cap", 3, 5, outcome="wounded", misses=1)])
    crew.record(DOC_OUT)
    assert hurt(crew, "Cap") == ("wounded", 1)


def test_a_corrected_die_does_not_write_a_late_answer_into_another_row_of_the_book(crew):
    crew.apply([fight("Thug"), injury("Thug", 5)])
    crew.record(answer(crew, outcome="recovered", remember=True))
    assert "#5" in str(refusal(crew, do("correct", entry=4, with_=[injury("Thug", 3)], reason="misread")))
    assert crew.book().figures == {"injury.5.outcome": "recovered"}


def test_a_serious_wound_spelled_out_is_not_carried_to_the_result_above_it(crew):
    hurt_badly = injury("Cap", 2, outcome="serious", misses=3, lasting="lost eye", lowers="shooting")
    crew.apply([book(r3_outcome="wounded", r3_misses=1), fight("Cap"), hurt_badly])
    crew.record(answer(crew, dice={"surgeon": 5}))
    assert (hurt(crew, "Cap"), officer(crew, "Cap").profile) == (("wounded", 1), "4/3+/3+")


def test_figures_for_the_result_above_are_not_those_of_an_untreated_serious_wound(crew):
    crew.apply([book(r2_misses=3), fight("Cap"), injury("Cap", 2, outcome="wounded", misses=1)])
    crew.record(answer(crew, dice={"surgeon": 2}))
    assert hurt(crew, "Cap") == ("wounded", 3)


def test_figures_typed_before_the_program_throws_the_surgeons_die_are_for_the_roll_in_sight(
    crew, monkeypatch
):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 5)
    typed = injury("Cap", 4, outcome="wounded", misses=2, roll=True, remember=True)
    crew.apply([book(r5_outcome="recovered"), fight("Cap"), typed])
    assert hurt(crew, "Cap") == ("fit", 0)
    assert crew.book().figures == {
        "injury.4.outcome": "wounded",
        "injury.4.misses": 2,
        "injury.5.outcome": "recovered",
    }
    same_again = crew.record(do("correct", entry=4, with_=[fight("Cap")], reason="the same again"))
    assert same_again.preview.changes == ()


@pytest.mark.parametrize("answers", [[{"dodger": 1, "surgeon": 5}], [{"dodger": 1}, {"surgeon": 5}]])
def test_dice_give_the_same_sheet_in_one_answer_or_two(crew, answers):
    """Reading A1."""
    known = book(r3_outcome="wounded", r3_misses=1)
    crew.apply([DODGER_FIRST, known, fight("Eel"), injury("Eel", 2, misses=3)])
    for dice in answers:
        crew.record(answer(crew, dice=dice))
    assert hurt(crew, "Eel") == ("wounded", 1)


def test_figures_given_in_two_goes_add_up_to_one_row(crew):
    known = book(r3_outcome="wounded", r3_misses=1)
    crew.apply(
        [known, fight("Cap"), injury("Cap", 3, misses=2), do("injury", officer="Cap", outcome="wounded")]
    )
    crew.record(answer(crew, dice={"surgeon": 1}))
    assert hurt(crew, "Cap") == ("wounded", 2)


def test_asking_about_the_dodgers_own_roll_keeps_the_figures_for_the_raised_one(crew):
    """Reading A1."""
    typed = injury("Eel", 3, surgeon=5, outcome="wounded", misses=1)
    crew.apply([DODGER_FIRST, book(r4_outcome="recovered"), fight("Eel"), typed])
    crew.record(answer(crew, outcome="wounded"))
    assert hurt(crew, "Eel") == ("wounded", 1)


@pytest.mark.parametrize(
    ("out", "rolls", "corrected"),
    [
        (["Cap", "Doc"], injury("Cap", 2, 5, outcome="serious", misses=3), ["Cap"]),
        (["Eel"], injury("Eel", 3, 5, 5, outcome="serious"), ["Eel", "Doc"]),
    ],
    ids=["raised", "dodged"],
)
def test_a_serious_outcome_does_not_follow_a_corrected_result(crew, out, rolls, corrected):
    crew.apply([book(r3_outcome="wounded"), fight(*out), rolls])
    assert "#5" in str(refusal(crew, do("correct", entry=4, with_=[fight(*corrected)], reason="misread")))
