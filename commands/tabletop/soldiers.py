"""The soldiers who belong to no player: their number, arms and deployment (R16-R19)."""

from ledger.model.officer import Profile
from ledger.model.tabletop import Arm, Share, SoldiersMustered

PROFILE = Profile(fight=3, shooting=4, reaction=5)
PER_PLAYER_ON_LAND = 5


def muster(players: int, number: int | None = None, odd_arm: Arm | None = None) -> SoldiersMustered:
    """Players take turns to place one, musketeers first. An odd soldier comes last of all (A32)."""
    number = number or players * PER_PLAYER_ON_LAND
    half, odd = divmod(number, 2)
    placers = [placement % players + 1 for placement in range(number)]
    of_muskets, of_blades = placers[:half], placers[half : 2 * half]
    arm = odd_arm if odd else None
    return SoldiersMustered(
        number,
        PROFILE,
        muskets=half + (arm is Arm.MUSKET),
        blades=half + (arm is Arm.BLADE),
        shares=tuple(Share(n, of_muskets.count(n), of_blades.count(n)) for n in range(1, players + 1)),
        odd_placer=placers[-1] if odd else None,
        odd_arm=arm,
    )
