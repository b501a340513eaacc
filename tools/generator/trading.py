"""Movers for gear, ships and deals. Their prices are made-up inputs, not rules."""

from ledger.model.dice import Purpose
from ledger.model.holdings import Item
from ledger.model.warband import Warband
from projections.warband.ranks import SUPPLEMENTS_FIGURES
from tools.generator.club import Club, Move, mover

WARES = ("pistol", "Сабля", "musket", "spyglass", "rapier", "superior-rapier")
MOST_KEPT = 12


def some_item(club: Club, warband: Warband) -> Item | None:
    return club.pick(warband.items.values())


def parting(club: Club) -> Move | None:
    warband = club.warband()
    if not (item := some_item(club, warband)):
        return None
    holder = {"officer": club.world.name(item.holder)} if item.holder else {}
    in_hold = any(each.name == item.name and not each.holder for each in warband.items.values())
    return {"warband": warband.name, "item": item.name} | ({} if in_hold else holder)


def someone(club: Club, warband: Warband, key: str) -> Move:
    officer = club.pick(club.world.serving(warband.id))
    return {key: officer.name} if officer and club.chance(0.8) else {}


@mover("buy", 1.5)
def buy(club: Club) -> Move | None:
    warband, ware = club.warband(), club.random.choice(WARES)
    if len(warband.items) >= MOST_KEPT:
        return None
    move = {"warband": warband.name, "item": ware, "count": club.random.randint(1, 2)} | someone(
        club, warband, "officer"
    )
    if f"items.{ware}.price" in SUPPLEMENTS_FIGURES:
        return move | club.mostly(dice=club.throw(Purpose.STOCK if ware == "rapier" else Purpose.RARITY))
    return move | {"price": club.random.randint(2, 9)}


@mover("find", 0.3)
def find(club: Club) -> Move | None:
    warband = club.warband()
    ware = club.random.choice(WARES) if "rapier" in club.played else "superior-rapier"
    move = {"warband": warband.name, "item": ware} | someone(club, warband, "officer")
    return move if len(warband.items) < MOST_KEPT else None


@mover("sell", 0.7)
def sell(club: Club) -> Move | None:
    return (move := parting(club)) and move | {"price": 2}


@mover("lose", 0.5)
def lose(club: Club) -> Move | None:
    return parting(club)


@mover("give", 0.7)
def give(club: Club) -> Move | None:
    if not (move := parting(club)):
        return None
    giver, taker = (
        next(each for each in club.world.warbands() if each.name == move["warband"]),
        club.warband(),
    )
    if taker.id != giver.id:
        return move | {"to_warband": taker.name}
    return move | someone(club, giver, "to") if "officer" in move else None


@mover("take", 1, after=("find", "capture"))
def take(club: Club) -> Move | None:
    return {"officer": prisoner.name} if (prisoner := club.prisoner()) else None


@mover("sailors", 0.3)
def sailors(club: Club) -> Move:
    change = club.random.choice((-2, -1, 1, 3))
    return {"warband": club.warband().name, "change": change} | ({"price": 2} if change > 0 else {})


@mover("ship", 0.4)
def ship(club: Club) -> Move | None:
    warband = club.warband()
    order = {"name": club.name("Swift", "Чайка"), "model": "sloop", "price": 30, "guns": 4}
    fitted = {"built_in": ["вёсла"], "modifications": ["сети"]}
    order |= fitted if warband.gold % 2 else {}
    extra = {"extra_guns": 1, "gun_price": 5, "rarity": "3+", **club.mostly(dice=club.throw(Purpose.RARITY))}
    return (
        None if warband.ships else {"warband": warband.name, **order, **(extra if club.chance(0.5) else {})}
    )


def aboard(club: Club, **fields: object) -> Move | None:
    warband = club.warband()
    ship = club.pick(warband.ships.values())
    return {"warband": warband.name, "ship": ship.name, **fields} if ship else None


@mover("guns", 0.3)
def guns(club: Club) -> Move | None:
    return aboard(club, change=1, price=5) if club.chance(0.5) else aboard(club, change=-1)


@mover("fit", 0.4)
def fit(club: Club) -> Move | None:
    return aboard(
        club, modification=club.random.choice(("roomy hold", "nets")), price=6, remove=club.chance(0.4)
    )


@mover("scrap", 0.2)
def scrap(club: Club) -> Move | None:
    return aboard(club, price=10)


@mover("prize", 0.2)
def prize(club: Club) -> Move | None:
    taker, loser = club.random.sample(club.at_table(), 2)
    ship = club.pick(loser.ships.values())
    return {"warband": taker.name, "from": loser.name, "ship": ship.name} if ship else None


@mover("deal", 0.8, after=("capture",))
def deal(club: Club) -> Move | None:
    ours, theirs = club.random.sample(club.at_table(), 2)
    held = [club.world.officer(each) for each in (*ours.prisoners, *theirs.prisoners)]
    free = [man.name for man in held if man.warband in (ours.id, theirs.id)]
    ships = [ship.name for ship in ours.ships.values() if ship.taken_from == theirs.id]
    if not (free or ships):
        return None
    terms = {"ransom": club.random.choice((0, 10)), "keep_gear": free[: club.random.randint(0, 1)]}
    return {
        "warband": ours.name,
        "other": theirs.name,
        "free": free,
        "ships": ships,
        "luck": 1,
        "ship_luck": 1,
    } | terms
