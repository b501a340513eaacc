"""Movers for scenarios, stakes, open battles and their supplies."""

from commands.rules.battle.supplies import SUPPLY_DICE
from ledger.model.battle import Battle
from ledger.model.dice import Purpose
from ledger.model.holdings import Rapier
from ledger.model.vocabulary import Ability, Terrain
from tools.generator import fighting
from tools.generator.club import WEIGHTS, Club, Move, mover


@mover("battle", WEIGHTS["battle"])
def battle_in_full(club: Club) -> Move | None:
    """Takes the place of the plain battle's mover, and adds to what that proposes."""
    if not (move := fighting.battle(club)):
        return None
    if club.chance(0.07):
        move = _solo(club, move)
    sides = [warband for warband in club.world.warbands() if warband.name in move["warbands"]]
    if club.chance(0.5):
        move |= {
            "scenario": club.pick(["Ambush", "Засада"]),
            "terrain": club.random.choice(list(Terrain)).value,
        }
    ids = [side.id for side in sides]
    captives = [man for side in ids for man in club.world.serving(side) if man.captor in ids]
    if staked := club.pick(captives if club.chance(0.9) else []):
        move[club.random.choice(["prisoner", "condemned"])] = staked.name
    if club.chance(0.3):
        move["dice"] = club.throw(club.random.choice(SUPPLY_DICE))
    armed = any(
        item.name == Rapier.SUPERIOR and item.holder for side in sides for item in side.items.values()
    )
    if club.chance(0.8 if armed or "muster" not in club.played else 0.2):
        return {key: value for key, value in move.items() if key not in ("out", "surrender")} | {"open": True}
    return move | ending(club, move, move["warbands"], bool(staked))


def _solo(club: Club, move: Move) -> Move:
    """The first side plays the soldiers instead."""
    warband = next(each for each in club.world.warbands() if each.name == move["warbands"][0])
    own = {man.name for man in club.world.serving(warband.id)}
    out = [name for name in move["out"] if name in own]
    return {"name": move["name"], "date": move["date"], "warbands": [warband.name], "solo": True, "out": out}


def ending(club: Club, move: Move, warbands: list[str], staked: bool) -> Move:
    drawn = "surrender" not in move and club.chance(0.2)
    result = {"draw": True} if drawn else club.mostly(winner=club.pick(warbands))
    return result | ({"rescued": True} if staked and club.chance(0.5) else {})


def open_battle(club: Club) -> Battle | None:
    last = (club.world.battle(band.last_battle) for band in club.world.warbands() if band.last_battle)
    return club.pick(battle for battle in last if not battle.ended)


@mover("result", 4)
def result(club: Club) -> Move | None:
    if not (battle := open_battle(club)):
        return None
    names = [club.world.name(warband) for warband in battle.warbands]
    # The first of each side comes through, so no warband dies out.
    exposed = [man for side in battle.sides for man in side.fought[1:]]
    exposed += [battle.stake.officer] if battle.stake else []
    move: Move = {"battle": battle.name, "out": [club.world.name(man) for man in exposed if club.chance(0.3)]}
    if club.chance(0.3) and not battle.solo:
        move["surrender"] = {"by": names[0], "to": names[1]}
    return move | ending(club, move, names, battle.stake is not None)


@mover("muster", 3)
def muster(club: Club) -> Move | None:
    if not (battle := open_battle(club)):
        return None
    warband = club.world.name(club.random.choice(battle.warbands))
    return {"warband": warband, "dice": club.throw(club.random.choice(SUPPLY_DICE))}


@mover("rapier", 10, after=("find", "battle", "result", "turn"))
def rapier(club: Club) -> Move | None:
    battle = open_battle(club)
    weapon = battle and club.pick(item for side in battle.sides for item in side.rapiers)
    if not weapon or not weapon.holder:
        return None
    on = club.pick(["melee", "penetration"])
    move = {"officer": club.world.name(weapon.holder), "spend": 1, "on": on, "new_melee": club.chance(0.3)}
    return move | {"dice": club.throw(Purpose.RAPIER)}


@mover("scenario", 0.5)
def scenario(club: Club) -> Move | None:
    if len(waiting := club.waiting()) < 2:
        return None
    sides = club.random.sample(waiting, 2)
    reroll = [
        side.name for side in sides if club.world.holder(side.id, Ability.SEASONED) and club.chance(0.7)
    ]
    dice = club.throw(Purpose.SCENARIO, 1 + len(reroll))
    return {"warbands": [side.name for side in sides], "reroll": reroll, "dice": dice}


def _last_ended(club: Club) -> Battle | None:
    fought = (club.world.battle(each.last_battle) for each in club.world.warbands() if each.last_battle)
    return club.pick(battle for battle in fought if battle.ended and battle.turn == club.world.campaign.turn)


@mover("pay", 0.6)
def pay(club: Club) -> Move | None:
    battle, gold = _last_ended(club), club.random.randint(1, 20)
    if battle and (terms := club.pick(each for each in battle.surrenders if each.compensated)):
        payer, payee = club.world.name(terms.by), club.world.name(terms.to)
        return {"warband": payer, "to": payee, "gold": gold, "compensation": True, "battle": battle.name}
    payer, payee = club.warband().name, club.warband().name
    return {"warband": payer, "to": payee, "gold": gold, "reason": "a wager"} if payer != payee else None


@mover("confirm", 0.5)
def confirm(club: Club) -> Move | None:
    if not (battle := _last_ended(club)):
        return None
    return {"battle": battle.name, "warband": club.world.name(club.random.choice(battle.warbands))}
