"""A refusal names the wrong or missing thing in a player's words."""

import pytest

from commands.engine.field_words import CALLED
from commands.engine.orders import read_order
from keelbook import InvalidInput, speaking
from keelbook.typed import COMMANDS, command_fields
from tests.support import do


def refusal(command):
    with pytest.raises(InvalidInput) as caught:
        read_order(command)
    return caught.value.plain


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (do("loot", warband="Us", gold=-4), "Loot cannot be negative."),
        (do("loot", warband="Us", gold=10**12), "Loot has too many digits."),
        (do("loot", warband="Us", gold="lots"), "Loot must be a whole number."),
        (do("loot", warband="Us"), "Loot is missing."),
        (do("buy", warband="Us", item="axe", price=-1), "The price cannot be negative."),
        (do("buy", warband="Us", item="axe", count=0), "The quantity must be from 1 to 100."),
        (do("dispute", entry=0, claim="no"), "The entry's number cannot be less than 1."),
        (do("buy", warband="Us", item=" "), "The item is missing."),
        (do("adjust", warband="Us", gold=3), "The reason is missing."),
        (do("remember", figures={"caps.reaction": 7}), "The figure must be from 1 to 6."),
    ],
)
def test_the_refusal_names_the_thing(command, said):
    assert refusal(command) == said


def test_it_is_named_in_russian_too():
    with speaking("ru"):
        assert refusal(do("loot", warband="Us", gold=-4)) == "Добыча не может быть меньше нуля."


def test_every_field_that_a_command_needs_has_a_name():
    needed = {field.key for do_ in COMMANDS for field in command_fields(do_).values() if field.required}
    assert needed - set(CALLED) == set()
