"""The table helpers with no campaign file."""

from itertools import product

import pytest

from keelbook import InvalidInput, MissingField, Refused, at_table, speaking
from tests.support import do


def worked(verb, readings=None, **fields):
    return at_table(do(verb, **fields), readings).result


def words(verb, **fields):
    return " ".join(at_table(do(verb, **fields)).lines)


def at(name, distance, **more):
    return {"name": name, "distance": distance, **more}


def test_a_short_miss_catches_the_friend_and_never_the_target():
    """Rules R1, R3, R4."""
    near = [at("Friend", 0.5), at("Enemy", "1,5"), at("Edge", 1), at("Mark", 1, target=True)]
    scatter = worked("grenade", range="short", near=near, dice={"short-scatter": 1})["scatter"]
    assert (scatter["inches"], scatter["caught"], scatter["clear"]) == (
        1,
        ["Friend", "Edge"],
        ["Enemy", "Mark"],
    )


def test_a_long_miss_takes_a_d6_and_a_misfire_does_not_scatter():
    """Rules R1, R3."""
    assert worked("grenade", range="long", dice={"long-scatter": 5})["scatter"]["inches"] == 5
    misfire = at_table(do("grenade", misfire=True))
    assert (misfire.result, misfire.dice) == ({"scatter": None}, ())


def test_the_direction_is_rolled_only_if_it_is_not_given():
    """Rule R2."""
    given = at_table(do("grenade", range="short", direction="to port"))
    assert [die.purpose for die in given.dice] == ["short-scatter"] and "to port" in given.lines[0]
    assert "11 o'clock" in words("grenade", range="short", dice={"direction": 11})


@pytest.mark.parametrize("distance", [-1, "far", True, None, float("nan"), 1e30, 1000, "1.2345", [1]])
def test_a_bad_distance_is_refused_with_its_place(distance):
    with pytest.raises(InvalidInput, match=r"near\[1\].distance.*not a distance"):
        worked("grenade", range="short", near=[at("Pike", distance)])


@pytest.mark.parametrize(("enemies", "sides", "total"), [(4, 4, 7), (6, 4, 7), (3, 4, 8), (5, 3, 8)])
def test_surrounding_takes_four_enemies_and_all_four_sides(enemies, sides, total):
    """Rule R5."""
    assert worked("melee", totals=8, against=9, enemies=enemies, sides=sides)["totals"] == [total]


def test_a_rapiers_penalty_falls_on_melee_or_on_penetration():
    """Rule R7."""
    bout = {"totals": 8, "against": 6, "dice": {"penetration": 5}}
    results = [worked("melee", rapier=choice, **bout) for choice in ("melee", "penetration")]
    assert [(each["totals"], each["penetration"]) for each in results] == [([7], [5]), ([8], [4])]


@pytest.mark.parametrize(
    ("change", "rolls"),
    [
        ({}, [4, 2]),
        ({"totals": [8, 5]}, [4]),
        ({"sweeping_blow": True}, [4]),
        ({"fencer": False}, [4]),
        ({"rapier": None}, [5]),
        ({"totals": [8, 6], "desperate": True}, [4]),
        ({"totals": [5, 4]}, []),
    ],
)
def test_a_fencer_who_wins_on_both_dice_rolls_penetration_twice(change, rolls):
    """Rules R7, R8."""
    bout = {"totals": [8, 7], "against": 6, "rapier": "penetration", "fencer": True} | change
    assert worked("melee", **bout, dice={"penetration": [5, 3]})["penetration"] == rolls


@pytest.mark.parametrize(
    ("own", "enemy", "outcome", "rolls"),
    [
        (True, False, "tie-won", 1),
        (True, True, "both-strike", 1),
        (False, True, "tie-lost", 0),
        (False, False, "tied", 0),
    ],
)
def test_a_desperate_fighter_wins_a_tie(own, enemy, outcome, rolls):
    result = worked("melee", totals=6, against=6, desperate=own, enemy_desperate=enemy)
    assert (result["outcome"], len(result["penetration"])) == (outcome, rolls)


def test_a_zealot_cancels_battle_damage_on_a_six_alone():
    assert [face for face in range(1, 7) if worked("save", dice={"save": face})["saved"]] == [6]


def test_a_carpenter_adds_one_to_a_repair_only_as_boatswain():
    pairs = product([False, True], repeat=2)
    assert [worked("repair", carpenter=c, boatswain=b, dice={"repair": 4})["result"] for c, b in pairs] == [
        4,
        4,
        4,
        5,
    ]


def wind_after(table, strength=3, direction="S", readings=None):
    dice = {"check": 1, "wind": table, "delay": 1}
    return worked("wind", readings, direction=direction, strength=strength, turn=3, dice=dice)["wind"]


def test_a_cascade_turns_the_wind_and_lifts_the_penalty():
    """Rules R11, R14, R15."""
    assert wind_after([1, 1, 2, 2, 5]) == {
        "direction": "e",
        "strength": 4,
        "next_check": 4,
        "turning_penalty": 0,
    }


def test_the_compass_wraps_and_a_six_cancels_all_but_the_delay():
    """Rule R14."""
    assert (wind_after(3, direction="nw")["direction"], wind_after(2, direction="n")["direction"]) == (
        "n",
        "nw",
    )
    assert wind_after([1, 1, 2, 5, 6]) == {
        "direction": "s",
        "strength": 3,
        "next_check": 4,
        "turning_penalty": 10,
    }


def test_wind_at_its_limit_is_netted_or_taken_in_sequence_as_ruled():
    """Rule R14."""
    assert (wind_after(4, 1)["strength"], wind_after(4, 1)["turning_penalty"]) == (1, 10)
    assert wind_after(5, 6)["strength"] == wind_after([1, 5, 4], 6)["strength"] == 6
    in_sequence = {"wind-at-limit": "in-sequence"}
    assert [wind_after(t, 6, readings=in_sequence)["strength"] for t in ([1, 5, 4], [1, 4, 5])] == [5, 6]


def test_a_cascade_of_ones_is_bounded(monkeypatch):
    """Rule R14."""
    monkeypatch.setattr("keelbook.tabletop.roll_die", lambda sides: 1)
    with pytest.raises(Refused, match="do not end"):
        worked("wind", direction="s", strength=3, turn=2)


def test_five_soldiers_a_player_with_the_odd_one_last():
    """Rules R16, R17, R18, R19."""
    three, four = worked("soldiers", players=3), worked("soldiers", players=4, odd="blade")
    assert [(m["number"], m["muskets"], m["blades"], m["odd_placer"]) for m in (three, four)] == [
        (15, 7, 7, 3),
        (20, 10, 10, None),
    ]
    assert [(share["muskets"], share["blades"]) for share in three["shares"]] == [(3, 2), (2, 3), (2, 2)]
    assert worked("soldiers", players=3, odd="musket")["muskets"] == 8
    assert "3/4+/5+" in words("soldiers", players=3)


def test_both_musketeers_choose_by_range_cover_and_distance():
    """Rules R21, R22, R23."""
    targets = [
        at("P", 2, range="short", prone=True),
        at("Q", 3, range="short", engaged=True),
        at("R", 4, range="short", cover=4),
        at("S", 5, range="short", cover=6),
        at("T", 20, range="long"),
    ]
    shot = []
    while volley := worked("orders", loaded=2, targets=targets)["volley"]:
        shot.append((volley["target"], volley["shots"]))
        targets = [target for target in targets if target["name"] != volley["target"]]
    assert shot == [("S", 2), ("R", 2), ("T", 2), ("P", 2)]


def test_the_nearest_are_found_by_number_and_equals_roll_off():
    """Rule R21."""
    targets = [at("Far", 10, range="short"), at("A", 9.5, range="short"), at("B", "9,50", range="short")]
    assert worked("orders", targets=targets, dice={"roll-off": [3, 3, 2, 5]})["volley"]["target"] == "B"


@pytest.mark.parametrize(("reading", "expected"), [("same-turn", (3, 0)), ("next-turn", (1, 2))])
def test_soldiers_reload_in_the_same_turn_or_the_next_as_ruled(reading, expected):
    """Rules R20, R24."""
    targets = [at("A", 3, range="short")]
    result = worked("orders", {"soldiers-reload": reading}, loaded=2, unloaded=1, targets=targets)
    assert (result["reloading"], result["left_unloaded"]) == expected


@pytest.mark.parametrize(
    ("ways", "way"), [(["climb", "walk"], "walk"), (["jump", "climb"], "climb"), (["jump"], "jump")]
)
def test_swordsmen_go_for_the_nearest_enemy_by_the_objective(ways, way):
    """Rules R25, R26."""
    enemies = [
        at("Outside", 1, objective=6.1),
        at("Near", 4, objective=6, ways=ways),
        at("Far", 5, objective=1),
    ]
    assert worked("orders", intruders=enemies)["charge"] == {"target": "Near", "way": way}
    assert ("stop short" in words("orders", intruders=enemies)) == (way == "jump")
    assert worked("orders", intruders=enemies[:1])["charge"] is None


@pytest.mark.parametrize(
    ("command", "field"),
    [
        (do("grenade"), "range"),
        (do("melee", totals=7), "against"),
        (do("melee", against=7), "totals"),
        (do("wind", strength=3), "direction"),
        (do("wind", direction="s", strength=3, dice={"check": 2}), "turn"),
        (do("soldiers"), "players"),
    ],
)
def test_a_missing_figure_is_named(command, field):
    with pytest.raises(MissingField) as caught:
        at_table(command)
    assert caught.value.field == field


@pytest.mark.parametrize(
    ("command", "readings"),
    [(do("turn"), None), (do("save", battle="X"), None), (do("save"), {"heir": "me"})],
)
def test_at_table_takes_only_a_helper_with_no_battle_and_real_readings(command, readings):
    with pytest.raises(InvalidInput):
        at_table(command, readings)


def test_a_helper_speaks_russian():
    with speaking("ru"):
        assert "Ветер: юго-восток, сила 3" in words("wind", direction="юго-восток", strength=3)
