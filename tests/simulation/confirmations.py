"""Which confirmations should stand, by the model's own tally of each battle.

The result is read off the battle as it stands. Loot, XP and captures are what the players typed.
Only what the rules work out, such as an injury or a Treasurer's share, comes from playing their commands.
"""

from collections import Counter, defaultdict

from ledger.model.fleet import ShipGained
from ledger.model.officer import InjuryResolved, OfficerDied, OfficerFreed
from ledger.model.roster import InjuryLasted
from ledger.model.warband import GoldMoved, LuckMoved

LUCK_OF_A_BATTLE = {"gain", "spend", "lose", "surrender"}


def tallies(model, reading):
    """By the battle's name. Ids differ between campaigns, so everybody goes by his first name."""
    world, found = reading.world(model), defaultdict(Counter)

    def name(stream):
        return model.by_first_names(world.name(stream))

    for line in reading.lines(model):
        if line.began:
            battle = world.battle(line.began.originator_id)
            found[battle.name].update(_result(battle, name))
        for battle in filter(None, line.battles):
            found[world.battle(battle).name].update(_typed(line.command))
        for event in line.played.events:
            if event.stamp.battle:
                found[world.battle(event.stamp.battle).name].update(_worked_out(event, name))
    return found


def _result(battle, name):
    for part in ("warbands", "named_winners", "out"):
        yield from ((part, name(each)) for each in getattr(battle, part))
    yield from ((part,) for part in ("draw", "soldiers_won") if getattr(battle, part))
    yield from (("surrender", name(each.by), name(each.to), each.compensated) for each in battle.surrenders)


def _typed(command):
    match command:
        case {"do": "loot", "warband": warband, "gold": gold}:
            return {("loot", warband): gold}
        case {"do": "xp", "officer": officer, "gain": gain}:
            return {("xp", officer): gain}
        case {"do": "pay", "compensation": True, "warband": warband, "to": to, "gold": gold}:
            return {("compensation", warband, to): gold}
        case {"do": "sailors", "warband": warband, "change": change} if change < 0:
            return {("sailors", warband): -change}
        case {"do": "capture", "officer": officer, "captor": captor}:
            return {("capture", officer, captor): 1}
    return {}


def _worked_out(event, name):
    match fact := event.fact:
        case GoldMoved(cause="treasurer"):
            return {("treasurer", name(event.originator_id)): fact.change}
        case LuckMoved() if (cause := fact.cause.removesuffix("-bonus")) in LUCK_OF_A_BATTLE:
            return {("luck", name(event.originator_id), cause): fact.change}
        case ShipGained(cause="prize"):
            return {("prize", name(event.originator_id), name(fact.other), fact.ship.name): 1}
        case InjuryResolved():
            return {("injury", name(event.originator_id), fact.result, fact.outcome, fact.misses or 0): 1}
        case InjuryLasted():
            return {("scar", name(event.originator_id), fact.injury): 1}
        case OfficerDied(cause="wounds") | OfficerFreed(cause="rescued"):
            return {(fact.cause, name(event.originator_id)): 1}
    return {}


def standing(model, reading):
    """For each confirmation that has not been struck out, whether the figures that it covered stand."""
    given = {entry: command for entry, command in model.script() if command["do"] == "confirm"}
    now = tallies(model, reading) if given else {}
    return {entry: model.covered[entry] == now.get(each["battle"]) for entry, each in given.items()}


def check_confirmations(campaign, model, stands):
    meant = (model.commands[entry][0] for entry in stands if stands[entry])
    assert {(each.name, side) for each in campaign.battles() for side in each.confirmed_by} == {
        (command["battle"], command["warband"]) for command in meant
    }
