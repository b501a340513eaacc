"""Movers for the table helpers. Each gives more dice than it can need, since none is ever owed."""

from collections.abc import Callable

from ledger.model.battle import Battle
from ledger.model.dice import Purpose
from ledger.model.tabletop import Arm, Compass, Range, RapierPenalty, Way
from tools.generator.club import Club, Move, mover

Proposer = Callable[[Club, Battle], Move]


def in_battle(do: str) -> Callable[[Proposer], Proposer]:
    def register(propose: Proposer) -> Proposer:
        @mover(do, 0.1)
        def move(club: Club) -> Move | None:
            if not (last := club.warband().last_battle):
                return None
            battle = club.world.battle(last)
            return {"battle": battle.name, **propose(club, battle)}

        return propose

    return register


def _measured(club: Club, count: int) -> list[Move]:
    """At distances that all differ, so that no roll-off is needed."""
    halves = club.random.sample(range(1, 12), count)
    return [{"name": f"Sailor {half}", "distance": str(half / 2)} for half in halves]


@in_battle("grenade")
def grenade(club: Club, battle: Battle) -> Move:
    thrown_at = club.random.choice(list(Range)).value
    dice = club.throw(Purpose.DIRECTION) | club.throw(Purpose(f"{thrown_at}-scatter"))
    return {"range": thrown_at, "misfire": club.chance(0.2), "near": _measured(club, 2), "dice": dice}


@in_battle("melee")
def melee(club: Club, battle: Battle) -> Move:
    return {
        "totals": [club.random.randint(5, 9) for _die in range(2)],
        "against": club.random.randint(4, 8),
        "enemies": club.random.randint(3, 5),
        "sides": club.random.randint(3, 4),
        "rapier": club.random.choice(list(RapierPenalty)).value,
        **{flag: club.chance(0.5) for flag in ("fencer", "sweeping_blow", "desperate", "enemy_desperate")},
        "dice": club.throw(Purpose.PENETRATION, 2),
    }


@in_battle("save")
def save(club: Club, battle: Battle) -> Move:
    return {"dice": club.throw(Purpose.SAVE)}


@in_battle("repair")
def repair(club: Club, battle: Battle) -> Move:
    return {"carpenter": club.chance(0.7), "boatswain": club.chance(0.7), "dice": club.throw(Purpose.REPAIR)}


@in_battle("wind")
def wind(club: Club, battle: Battle) -> Move:
    if battle.wind:
        check = {"check": club.random.randint(1, 2)}
        return {"dice": check | club.throw(Purpose.WIND, 5) | club.throw(Purpose.DELAY)}
    direction = club.random.choice(list(Compass)).value
    return {
        "direction": direction,
        "strength": club.random.randint(1, 6),
        "dice": club.throw(Purpose.OPENING),
    }


@in_battle("soldiers")
def soldiers(club: Club, battle: Battle) -> Move:
    return {"number": club.random.randint(5, 20), "odd": club.random.choice(list(Arm)).value}


@in_battle("orders")
def orders(club: Club, battle: Battle) -> Move:
    targets = [
        man | {"range": club.random.choice(list(Range)).value, "prone": club.chance(0.3)}
        for man in _measured(club, 3)
    ]
    intruders = [
        man | {"objective": club.random.randint(1, 9), "ways": [club.random.choice(list(Way)).value]}
        for man in _measured(club, 2)
    ]
    return {"loaded": club.random.randint(0, 3), "targets": targets, "intruders": intruders}
