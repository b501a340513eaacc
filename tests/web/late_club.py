"""A club that forgot to record a game of 13 March. Since then a turn has ended, and Reef was fought."""

from tests.commands.scenes import fight, injury
from tests.support import do, found, man

DAY = "2026-03-13"


def forgetful(campaign):
    """Entry 3 ends the turn, 4 is Reef, 5 wounds Mate there, and 6 gives him XP."""
    campaign.apply(
        [
            found("Us", "english", man("Cap"), man("Mate"), date="2026-03-01"),
            found("Them", "spanish", man("Foe"), man("Thug")),
            do("turn", date="2026-03-15"),
            fight("Mate", date="2026-03-20"),
            injury("Mate", 3, outcome="wounded", misses=1),
            do("xp", officer="Mate", gain=1, battle="Reef"),
        ]
    )
    return campaign
