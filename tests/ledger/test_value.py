"""A class that is built on first use behaves as one that attrs built at once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from attrs import Factory, evolve, fields
from attrs.exceptions import FrozenInstanceError
from cattrs import structure

from ledger.value import frozen_value


def declare():
    @frozen_value
    class Purse:
        gold: int
        coins: list[str] = Factory(list)

    return Purse


def test_the_first_instance_has_its_defaults_and_is_frozen():
    purse = declare()(3)
    assert (repr(purse), evolve(purse)) == ("Purse(gold=3, coins=[])", purse)
    with pytest.raises(FrozenInstanceError):
        purse.gold = 4


def test_attrs_and_cattrs_see_the_fields_before_there_is_an_instance():
    assert [each.name for each in fields(declare())] == ["gold", "coins"]
    assert structure({"gold": 2}, declare()).gold == 2


def test_a_subclass_inherits_the_fields():
    @frozen_value
    class Chest(declare()):
        locked: bool = True

    assert repr(Chest(1)) == "Chest(gold=1, coins=[], locked=True)"


def test_threads_may_all_be_the_first_to_use_it():
    kinds, start, interval = [declare() for _each in range(30)], Barrier(4), sys.getswitchinterval()

    def use(gold):
        start.wait()
        return {(purse.gold, *purse.coins) for purse in (kind(gold) for kind in kinds)}

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(use, range(4))) == [{(gold,)} for gold in range(4)]
    finally:
        sys.setswitchinterval(interval)
