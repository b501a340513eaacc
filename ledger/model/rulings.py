"""The questions that the supplement leaves open, and the readings between which a club may switch."""

from ledger.model.mends import Mend
from ledger.model.vocabulary import Term
from ledger.text.language import N_


class Ruling(Term):
    """The first reading is the default. Files store the readings they began with, so never reorder them."""

    def __init__(self, value: str, english: str, *readings: str) -> None:
        self.readings = readings

    INJURY_ORDER = "injury-order", N_("Surgeon or Dodger first"), "surgeon-first", "dodger-first"
    SECOND_DODGE = "second-dodge", N_("A second Dodger roll"), "no", "yes"
    ABSENT_SURGEON = "absent-surgeon", N_("A Surgeon who was not there"), "cannot-treat", "treats"
    SPENDING_LUCK = "spending-luck", N_("An Aristocrat spending Luck"), "single", "doubled"
    DOUBLING_AFTER_DEATH = "doubling-after-death", N_("Losses after the Aristocrat"), "ends", "continues"
    LUCK_FLOOR = "luck-floor", N_("Luck below zero"), "zero", "debt"
    SUCCESSION_XP = "succession-xp", N_("The XP that decides a succession"), "before-awards", "as-it-stands"
    HEIR = "heir", N_("Who may succeed"), "anyone", "not-captive", "fit-only"
    FEW_ABILITIES = "few-abilities", N_("Fewer than six abilities left"), "reroll-blanks", "choose"
    ABILITY_REVEAL = "ability-reveal", N_("When a candidate's ability shows"), "after-paying", "before-paying"
    LOWEST_CHARACTERISTIC = "lowest-characteristic", N_("The lowest characteristic"), "by-quality", "by-digit"
    RAPIER_LUCK = "rapier-luck", N_("How long a rapier's Luck lasts"), "per-battle", "per-melee"
    WIND_AT_LIMIT = "wind-at-limit", N_("Wind rising and falling at a limit"), "netted", "in-sequence"
    SOLDIERS_RELOAD = "soldiers-reload", N_("When soldiers reload"), "same-turn", "next-turn"
    RANSOM_BONUS = "ransom-bonus", N_("An Aristocrat's bonus for a ransom or swap"), "no", "yes"
    NAVAL_GUNS = "naval-guns", N_("The guns that a Naval Officer can order"), "capacity", "any-number"
    TREASURER_SHARE = (
        "treasurer-share",
        N_("How often a Treasurer adds to loot"),
        "once-a-battle",
        "each-loot",
    )


FORMER_READINGS = {Ruling.TREASURER_SHARE: (Mend.LEAGUE_RULES, "each-loot")}
"""Where the default is not what Keelbook did before it had the ruling: the mend, and what held until then."""


def default_readings() -> dict[Ruling, str]:
    return {ruling: ruling.readings[0] for ruling in Ruling}
