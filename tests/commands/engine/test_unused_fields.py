"""What the receipt and the log say of a field that had no effect. tests/silence tries every field."""

import pytest

from tests.commands.rules.market.test_ships import fit, ship
from tests.commands.scenes import answer, hire, muster
from tests.silence.scenes import SIX_LISTS
from tests.support import do, man


def remarks(lines):
    return [line for line in lines if line.startswith("Not used")]


@pytest.fixture
def yard(campaign):
    muster(campaign, man("Chips", ability="carpenter"))
    campaign.record(ship())
    return campaign


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (fit("nets"), "the price, as the Carpenter does this free"),
        (do("xp", officer="Cap", gain=1, override="why not"), "the reason to record it anyway, as no rule"),
        (do("xp", officer="Cap", gain=1, warband="Them"), "the warband that was named"),
        (do("loot", warband="Us", gold=5, remember=True), "the request to remember"),
    ],
)
def test_the_receipt_and_the_log_say_what_was_not_used(yard, command, said):
    (remark,) = remarks(yard.record(command).lines)
    assert said in remark
    assert remarks(yard.log()[-1].lines) == [remark]


def test_fields_that_do_their_work_get_no_remark(yard):
    script = [
        fit("roomy hold", remember=True),
        do("xp", officer="Cap", gain=1, warband="Us"),
        do("adjust", warband="Us", gold=-5000, reason="a debt", override="agreed"),
    ]
    assert [remarks(receipt.lines) for receipt in yard.apply(script)] == [[], [], []]


def test_a_field_that_a_question_held_is_remarked_on_when_the_answer_leaves_it_idle(yard):
    assert remarks(yard.record(hire(lists=SIX_LISTS)).lines) == []
    assert remarks(yard.record(answer(yard, dice={"joining": 2})).lines) == [
        "Not used: the six skill lists, as he is not Talented."
    ]
