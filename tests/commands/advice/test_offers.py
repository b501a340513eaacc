"""What is offered without a dry run is what a dry run would have allowed."""

from collections import Counter

import pytest

from keelbook import Campaign, KeelbookError, NotAllowed, Player
from tests.commands.scenes import fight, muster
from tests.support import do, man
from tools.generator import generate


def error_of(campaign, command, player):
    try:
        campaign.apply([command], dry_run=True, player=player)
    except KeelbookError as error:
        return error
    return None


def test_undoing_and_answering_are_allowed_as_a_dry_run_allows_them(tmp_path):
    script = [move | {"by": "Ann" if n % 3 else "Bo"} for n, move in enumerate(generate(120, seed=1))]
    met = Counter()
    with Campaign.create(tmp_path / "club.keelbook", script[:10]) as campaign:
        for start in range(10, len(script), 5):
            last = campaign.apply(script[start : start + 5])[-1].entry
            commands = [do("undo", entry=last), *(do("answer", question=each.id) for each in campaign.owed())]
            for player in (Player("Ann", sheet.id) for sheet in campaign.sheets()[:2]):
                for command in commands:
                    allowed = campaign.allows(command, player)
                    assert allowed != isinstance(error_of(campaign, command, player), NotAllowed), command
                    met[command["do"], allowed] += 1
    assert len(met) == 4


def ship(warband, name, **more):
    return do("ship", warband=warband, name=name, model="sloop", price=0, guns=4, **more)


@pytest.mark.parametrize(
    ("since", "for_a_player"), [([], []), ([fight()], ["Gull"]), ([fight(), do("turn")], [])]
)
def test_a_prize_is_offered_if_it_could_be_recorded(campaign, since, for_a_player):
    muster(campaign)
    campaign.apply([ship("Us", "Swift"), *(ship("Them", name) for name in ("Gull", "Swift", "Tern")), *since])
    campaign.record(do("fit", warband="Them", ship="Tern", modification="oars", price=1, rarity="5+"))
    for player, expected in ((None, ["Gull"]), (Player("Ann", campaign.sheet("Us").id), for_a_player)):
        takes = {
            name: do("prize", warband="Us", ship=name, **{"from": "Them"})
            for name in ("Gull", "Swift", "Tern")
        }
        assert [name for _owner, name in campaign.ships_on_offer("Us", player).prizes] == expected
        assert [name for name, take in takes.items() if not error_of(campaign, take, player)] == expected


@pytest.mark.parametrize(
    ("since", "starting"), [([], True), ([fight()], False), ([ship("Us", "Tern")], False)]
)
def test_only_a_first_ship_before_any_battle_is_offered_as_the_starting_one(campaign, since, starting):
    muster(campaign)
    for command in since:
        campaign.record(command)
    assert campaign.ships_on_offer("Us").starting is starting
    assert (error_of(campaign, ship("Us", "Swift", starting=True), None) is None) is starting


@pytest.mark.parametrize(
    ("book", "free"), [({"luck.cap": 9}, ["Cap", "Mate"]), ({"xp.thresholds": [22]}, ["Mate"])]
)
def test_an_advance_is_offered_to_those_for_whom_it_could_be_recorded(campaign, book, free):
    muster(campaign, man("Mate"))
    campaign.apply([do("xp", officer="Mate", gain=5), do("remember", figures=book)])
    men = campaign.sheet("Us").officers
    assert [each.name for each in men if each.id in campaign.may_advance("Us")] == free
    assert [each.name for each in men if not error_of(campaign, do("advance", officer=each.id), None)] == free
