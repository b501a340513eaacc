"""Movers for rosters, purses, Luck and XP. Their base-book figures are made-up inputs, not rules."""

from ledger.model.campaign import ability_pool, nation_pool
from ledger.model.dice import Purpose
from ledger.model.vocabulary import Ability, Nation, Rank, SkillList
from projections.book.house_terms import house_terms_of, open_to, open_to_joiner
from tools.generator.club import Club, Move, mover

FEWEST_SERVING, MOST_SERVING = 3, 6


def recruit(club: Club) -> Move:
    rank = club.random.choice(list(Rank))
    primary, secondary = (skills.value for skills in club.random.sample(list(SkillList), 2))
    name = club.name("Hale", "Joost", "Íñigo", "Реми", "d'Arcy", "Пётр")
    man = {"name": name, "rank": rank.value, "primary": primary, "secondary": secondary}
    return man | (club.mostly(xp=10) if rank is Rank.SKILLED else {})


def sometimes_overridden(club: Club) -> Move:
    return {"override": "the referee allows it"} if club.chance(0.1) else {}


def house_nation(club: Club) -> Nation | None:
    """One under which nobody plays yet."""
    taken = {warband.nation for warband in club.playing()}
    return club.pick(each for each in nation_pool(club.world.campaign) if each.house and each not in taken)


@mover("found", 0)
def found(club: Club) -> Move:
    """Asked until the club is full, and never after."""
    nations = list(Nation)
    nation = house_nation(club) or nations[len(club.world.campaign.warbands) % len(nations)]
    officers = [recruit(club) for _officer in range(club.random.randint(FEWEST_SERVING, MOST_SERVING))]
    pool = ability_pool(club.world.campaign)
    common = open_to(club.world.campaign.book, pool, nation, captain=False)
    captains_own = [
        ability
        for ability in open_to(club.world.campaign.book, pool, nation, captain=True)
        if ability not in common
    ]
    officers[0] |= {"captain": True, "ability": club.random.choice(captains_own).value}
    # These change what other commands do, so they are worth more to a test than their fair share.
    telling = [each for each in (Ability.TREASURER, Ability.SURGEON, Ability.DODGER) if each in common]
    for officer, ability in zip(officers[1:], telling, strict=False):
        officer["ability"] = (ability if club.chance(0.7) else club.random.choice(common)).value
    return {
        "warband": club.name("Sea Hounds", "Zeeleeuwen", "Los Fieles", "Чёрная лилия"),
        "nation": nation.value,
        "gold": 450,
        "luck": 3,
        "officers": officers,
        "date": club.day.isoformat(),
    }


@mover("hire", 1.5)
def hire(club: Club) -> Move | None:
    warband = club.warband()
    serving = len(club.world.serving(warband.id))
    if serving >= MOST_SERVING:
        return None
    dice, extra = club.throw(Purpose.JOINING), {}
    terms = house_terms_of(club.world.campaign)
    # Left to the dice, the club's own abilities and its bans would hardly ever come up.
    if club.chance(0.5) and (own := club.pick([*terms.banned, *(each.id for each in terms.abilities)])):
        leave = {"override": "the club makes an exception"} if club.chance(0.6) else {}
        options = [own, *(each for each in open_to_joiner(club.world, warband.id) if each != own)][:6]
        rolled = {"dice": {"joining": 6, "ability": 1}, "options": [each.value for each in options]}
        return {"warband": warband.name, **recruit(club), **rolled, **leave}
    if dice["joining"] == 6:
        legal = [ability.value for ability in open_to_joiner(club.world, warband.id)]
        extra = club.mostly(options=club.random.sample(legal, min(6, len(legal))))
        dice |= club.throw(Purpose.ABILITY)
    if serving < FEWEST_SERVING:
        extra["override"] = "too few officers to play"
    return {"warband": warband.name, **recruit(club), **club.mostly(dice=dice), **extra}


@mover("loot", 2)
def loot(club: Club) -> Move:
    warband = club.warband()
    move = {"warband": warband.name, "gold": club.random.randint(5, 50)}
    if club.world.holder(warband.id, Ability.TREASURER):
        return move | club.mostly(dice=club.throw(Purpose.TREASURER, 2))
    return move


@mover("adjust", 0.6)
def adjust(club: Club) -> Move:
    warband = club.warband()
    dues = club.random.randint(5, max(40, warband.gold // 2))
    gold, reason = (-dues, "harbour dues") if club.chance(0.8) else (club.random.randint(1, 20), "a wager")
    return {"warband": warband.name, "gold": gold, "reason": reason, **sometimes_overridden(club)}


@mover("luck", 1)
def luck(club: Club) -> Move:
    how = club.random.choice(["gain", "spend", "lose"])
    move = {"warband": club.warband().name, how: club.random.randint(1, 3), "reason": "fortunes of war"}
    return move | (sometimes_overridden(club) if how == "spend" else {})


@mover("xp", 2.5)
def xp(club: Club) -> Move | None:
    warband = club.warband()
    if not (serving := club.world.serving(warband.id)):
        return None
    heirs = sorted((man for man in serving if man.id != warband.captain), key=lambda man: -(man.xp or 0))
    # Left to chance, heirs would hardly ever tie.
    if len(heirs) > 1 and club.chance(0.6) and (gap := (heirs[0].xp or 0) - (heirs[1].xp or 0)):
        return {"officer": heirs[1].name, "gain": gap}
    return {"officer": club.random.choice(serving).name, "gain": club.random.randint(1, 3)}
