"""A program written against a release keeps working."""

import pytest

import keelbook
from commands.engine.registry import COMMANDS
from commands.tabletop.helper import Helper
from tools.surface import breaks, parameters, snapshot, surface


@pytest.fixture(scope="module")
def today():
    return surface()


def test_nothing_in_the_snapshot_is_gone_or_newly_required(today):
    assert breaks(snapshot(), today) == []


def test_every_kind_of_json_output_is_watched(today):
    printing = {thing.removeprefix("cli ") for thing, parts in today.items() if "--format=json" in parts}
    receipts = {do for do, kind in COMMANDS.items() if not issubclass(kind, Helper)} - {"hire"}
    assert [name for name in sorted(printing - receipts) if not today.get(f"json {name}")] == []


@pytest.mark.parametrize(
    ("thing", "part"),
    [
        ("python Sheet", "gold"),
        ("python Refused", "waivable"),
        ("python Campaign.sheet()", "as_known"),
        ("cli sheet", "--at"),
        ("cli sheet", "--format=pdf"),
        ("script found.officers", "rank=veteran"),
        ("script injury", "dice.surgeon"),
        ("json sheet", ".officers[].xp"),
        ("route /aftermath", "POST"),
    ],
)
def test_a_loss_or_a_new_demand_is_caught_and_an_addition_passes(thing, part):
    promised = snapshot()
    parts = promised.pop(thing)
    others = [each for each in parts if each != part]

    def breaks_with(changed):
        return breaks(snapshot(), promised | {thing: changed})

    assert breaks(snapshot(), promised) == [f"{thing} is gone"]
    assert breaks_with(others) == [f"{thing}: {part} is gone"]
    assert breaks_with([*others, f"{part}!"]) == [f"{thing}: {part} is newly required"]
    assert breaks_with([*parts, "extra!"]) == [f"{thing}: extra is newly required"]
    assert breaks_with([*(each.removesuffix("!") for each in parts), "extra"]) == []


def test_swapping_two_positional_parameters_is_caught():
    before, after = parameters(lambda first, second: 0), parameters(lambda second, first: 0)
    assert breaks({"f": before}, {"f": after}) == ["f: first at 1 is gone", "f: second at 2 is gone"]


def test_a_real_change_to_the_product_is_caught(monkeypatch, today):
    monkeypatch.setattr(keelbook.Campaign, "entry_with_key", lambda self, token: None)
    assert "python Campaign.entry_with_key(): token is newly required" in breaks(today, surface())
