"""The profile with which an officer of each rank starts."""

from ledger.model.officer import Profile
from ledger.model.vocabulary import Characteristic, Rank, SkillList

PROFILES = {Rank.NOVICE: Profile(2, 5, 5), Rank.SKILLED: Profile(3, 4, 4), Rank.VETERAN: Profile(4, 3, 3)}
MATCHING = {
    SkillList.MELEE: Characteristic.FIGHT,
    SkillList.STRENGTH: Characteristic.FIGHT,
    SkillList.BOATSWAIN: Characteristic.FIGHT,
    SkillList.MUSKETS: Characteristic.SHOOTING,
    SkillList.PISTOLS: Characteristic.SHOOTING,
    SkillList.GUNNER: Characteristic.SHOOTING,
    SkillList.AGILITY: Characteristic.REACTION,
    SkillList.SPEED: Characteristic.REACTION,
    SkillList.NAVIGATOR: Characteristic.REACTION,
}


def starting_profile(rank: Rank, primary: SkillList) -> Profile:
    return PROFILES[rank].improved(MATCHING[primary]) if rank is Rank.NOVICE else PROFILES[rank]
