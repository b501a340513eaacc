"""A remembered figure stays with what it was read for, whatever happens to the past."""

import pytest

from tests.commands.scenes import answer, fight, injury, muster, needs
from tests.support import do, found, man, officer, refusal

ROW_3 = {"injury.3.outcome": "wounded", "injury.3.misses": 2}


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="misread", **more)


def wound(face, name="Thug", **more):
    return injury(name, face, **{"outcome": "wounded", "misses": 2, "remember": True} | more)


def buy(item, **more):
    return do("buy", warband="Us", item=item, **more)


def changes(receipt):
    return [(each.key, each.before, each.after) for each in receipt.preview.book]


@pytest.fixture
def wounded(campaign):
    muster(campaign)
    campaign.apply([fight("Thug", "Foe"), wound(3), injury("Foe", 3)])
    return campaign


def test_a_corrected_die_leaves_its_row_in_the_book_and_the_new_one_is_asked(wounded):
    receipt = wounded.record(correct(4, wound(6)))
    assert (wounded.book().figures, changes(receipt)) == (ROW_3, [])
    assert (needs(wounded), officer(wounded, "Foe").misses) == ([("Thug", "outcome")], 2)
    assert receipt.preview.unread == ("injury.6.outcome", "injury.6.misses")
    wounded.record(correct(3, fight("Thug", "Foe", note="rain")))
    wounded.apply([do("undo"), do("undo")])
    assert (wounded.book().figures, needs(wounded), officer(wounded, "Thug").misses) == (ROW_3, [], 2)


@pytest.mark.parametrize("new", [injury("Thug", 6), wound(1)])
def test_the_row_stays_when_the_new_command_gives_no_other(wounded, new):
    wounded.record(correct(4, new))
    assert wounded.book().figures == ROW_3


def test_a_new_outcome_typed_with_the_new_die_counts(wounded):
    receipt = wounded.record(correct(4, wound(6, outcome="recovered")))
    assert changes(receipt) == [("injury.6.outcome", None, "recovered")]
    assert needs(wounded) == []


def test_the_same_figures_count_once_they_are_said_to_be_looked_up(wounded):
    receipt = wounded.record(correct(4, wound(4), looked_up=True))
    assert changes(receipt) == [("injury.4.outcome", None, "wounded"), ("injury.4.misses", None, 2)]


def test_a_figure_that_was_misread_is_corrected_in_its_row(wounded):
    assert changes(wounded.record(correct(4, wound(3, misses=1)))) == [("injury.3.misses", 2, 1)]


def test_figures_that_only_repeated_the_book_do_not_overwrite_another_row(campaign):
    muster(campaign)
    book = ROW_3 | {"injury.6.outcome": "recovered"}
    campaign.apply([do("remember", figures=book), fight("Thug"), wound(3), correct(5, wound(6))])
    assert (campaign.book().figures, officer(campaign, "Thug").status) == (book, "fit")


def test_an_entry_kept_without_its_surgeon_leaves_the_book_as_it_was(campaign):
    muster(campaign, man("Doc", ability="surgeon"))
    campaign.apply([fight("Cap"), wound(3, "Cap", surgeon=5)])
    receipt = campaign.record(correct(3, fight("Cap", "Doc"), keep_all=True))
    assert (changes(receipt), campaign.book().figures["injury.4.misses"]) == ([], 2)


def test_an_answer_about_a_candidates_die_is_not_written_under_another_face(campaign):
    muster(campaign)
    rolled = do("candidate", warband="Us", dice={"rank": 2})
    campaign.record(rolled)
    campaign.record(answer(campaign, rank="veteran", remember=True))
    amended = correct(3, rolled | {"dice": {"rank": 5}})
    assert [(each.entry, each.keepable) for each in refusal(campaign, amended).preview.blocked] == [(4, True)]
    campaign.record(amended | {"keep_all": True})
    assert campaign.book().figures == {"generator.rank.2": "veteran"}


def test_another_item_does_not_learn_the_old_price(campaign):
    muster(campaign)
    campaign.apply([buy("spyglass", price=7, remember=True), correct(3, buy("rope", price=7, remember=True))])
    assert campaign.book().figures == {"items.spyglass.price": 7}


def test_another_rank_does_not_learn_the_old_price_and_the_other_figures_stay(campaign):
    campaign.record(found("Us", "english", man("Cap", price=50), remember=True))
    amended = found("Us", "english", man("Cap", "novice", price=50), gold=900, remember=True)
    assert changes(campaign.record(correct(1, amended))) == [("founding.gold", 1000, 900)]


@pytest.mark.parametrize("taking", [do("undo", entry=3), do("move", entry=3, as_of=4, reason="later")])
def test_entries_that_would_lack_a_figure_are_named_with_a_way_to_keep_it(campaign, taking):
    muster(campaign)
    campaign.apply([buy("rope", price=7, remember=True), buy("rope")])
    (warning,) = refusal(campaign, taking).preview.warnings
    assert warning.startswith("#4 took a figure that entry 3 wrote") and "after entry 3" in warning
    campaign.apply([do("remember", figures={"items.rope.price": 7}, as_of=3), taking])
    assert campaign.book().figures == {"items.rope.price": 7}
