"""Movers for candidates, skills and advances. Their base-book figures are made-up inputs, not rules."""

from commands.rules.recruiting.generator import PATTERNS, kind_of_list, kinds
from ledger.model.candidate import Candidate, GeneratorDie
from ledger.model.dice import Purpose
from ledger.model.vocabulary import Ability, Rank, SkillList
from ledger.model.warband import Warband
from projections.warband.candidates import pool_of
from tools.generator.club import Club, Move, mover
from tools.generator.upkeep import MOST_SERVING


def on_offer(club: Club, warband: Warband) -> Candidate | None:
    return club.pick(each for each in pool_of(club.world, warband.id) if not each.hired_as)


def with_recruiter(club: Club) -> Warband | None:
    return club.pick(band for band in club.world.warbands() if club.world.holder(band.id, Ability.RECRUITER))


@mover("candidate", 0.8)
def candidate(club: Club) -> Move:
    warband = (with_recruiter(club) if club.chance(0.4) else None) or club.warband()
    face = club.random.choice(list(PATTERNS))
    lists: Move = {}
    for die, kind in kinds(PATTERNS[face]).items():
        legal = [
            each.value for each in SkillList if kind_of_list(each) == kind and each not in lists.values()
        ]
        lists[die.value] = club.random.choice(legal)
    dice = club.throw(Purpose.RANK) | {"pattern": [6, face] if club.chance(0.2) else face}
    return {
        "warband": warband.name,
        "dice": dice,
        **club.mostly(rank=club.random.choice(list(Rank)).value, **lists),
    }


@mover("reroll", 0.8)
def reroll(club: Club) -> Move | None:
    recruiting = with_recruiter(club)
    warband = recruiting or club.warband()
    if not (man := on_offer(club, warband)):
        return None
    die = club.random.choice([each.value for each in GeneratorDie if each is not GeneratorDie.AFTER_SIX])
    dice = club.throw(Purpose(die)) | club.throw(Purpose.RECRUITER)
    move = {"warband": warband.name, "candidate": man.number, "die": die, "dice": dice}
    return move if recruiting else move | {"override": "the die was cocked"}


@mover("recruit", 1.5)
def recruit(club: Club) -> Move | None:
    warband = club.random.choice(club.world.warbands())
    man = on_offer(club, warband)
    if not man or len(club.world.serving(warband.id)) > MOST_SERVING:
        return None
    move = {"warband": warband.name, "candidate": man.number, "name": club.name("Tom", "Жак")}
    return move | club.mostly(dice=club.throw(Purpose.SKILLS))


@mover("skill", 0.3)
def skill(club: Club) -> Move | None:
    if not (officer := club.pick(club.world.serving(club.warband().id))):
        return None
    if officer.skills:
        return {"officer": officer.name, "skill": club.name("Old Salt")}
    return {"officer": officer.name, "dice": club.throw(Purpose.SKILLS, 2)}


@mover("advance", 0.6)
def advance(club: Club) -> Move | None:
    if not (officer := club.pick(club.world.serving(club.warband().id))):
        return None
    dice = club.throw(Purpose.ADVANCE, 2)
    if dice["advance"][0] != 6:
        dice["advance"].pop()
    if club.chance(0.5):
        return {"officer": officer.name, "dice": dice, **club.mostly(skill=club.name("Fencer", "Глазомер"))}
    option = club.random.choice(["secondary", "other"])
    return {"officer": officer.name, "dice": dice | club.throw(Purpose.SKILL), "option": option}
