"""The question behind each ruling, and what its readings mean."""

from ledger.model.rulings import Ruling
from ledger.text.language import N_, _

QUESTIONS: dict[Ruling, tuple[str, ...]] = {
    Ruling.INJURY_ORDER: (
        "A1",
        N_("Whose die comes first for a wounded Dodger?"),
        N_("He is treated, then dodges what remains."),
        N_("He dodges, and is treated if that fails."),
    ),
    Ruling.SECOND_DODGE: (
        "A2",
        N_("He fails to dodge death, and treatment makes it a serious wound. Does he roll again?"),
        N_("An injury gets one roll."),
        N_("The new result gets its own roll."),
    ),
    Ruling.ABSENT_SURGEON: (
        "A3",
        N_("Does a Surgeon treat after a battle that he missed?"),
        N_("He must have been there."),
        N_("Only going out stops him."),
    ),
    Ruling.SPENDING_LUCK: (
        "A5",
        N_("Does an Aristocrat double Luck that is spent?"),
        N_("Spending is not a loss."),
        N_("Spending costs double too."),
    ),
    Ruling.DOUBLING_AFTER_DEATH: (
        "A6",
        N_("Are losses still doubled once the Aristocrat is dead?"),
        N_("Not once his death is final."),
        N_("The warband keeps the burden."),
    ),
    Ruling.LUCK_FLOOR: (
        "A8",
        N_("What if a loss is more than the warband has?"),
        N_("Luck stops at zero (house rule)."),
        N_("Luck goes negative."),
    ),
    Ruling.SUCCESSION_XP: (
        "A12",
        N_("Do the fatal battle's awards count in finding the heir?"),
        N_("XP from the battle's start counts; after a hanging, current XP (house rule)."),
        N_("XP at the moment of succession counts."),
    ),
    Ruling.HEIR: (
        "A13",
        N_("Can the heir be a captive or wounded?"),
        N_("Any serving officer can succeed."),
        N_("Captives are passed over."),
        N_("Only a fit officer can succeed."),
    ),
    Ruling.FEW_ABILITIES: (
        "A15",
        N_("How is an ability picked when six cannot be listed?"),
        N_("List what is left and reroll empty faces; an empty list gives nothing (house rule)."),
        N_("The player picks from what is left."),
    ),
    Ruling.ABILITY_REVEAL: (
        "A17",
        N_("When does a player learn which ability a generated recruit has?"),
        N_("Once he is hired."),
        N_("While he is still a candidate."),
    ),
    Ruling.LOWEST_CHARACTERISTIC: (
        "A21",
        N_("How is Fight compared with the two target numbers?"),
        N_("A target counts as 7 minus its number, so 4+ equals 3."),
        N_("The smallest printed digit is lowest."),
    ),
    Ruling.RAPIER_LUCK: (
        "A25",
        N_("How often does a superior rapier roll its Luck?"),
        N_("Once a battle for each weapon."),
        N_("Anew in every melee."),
    ),
    Ruling.WIND_AT_LIMIT: (
        "A29",
        N_("How do a rise and a fall combine at strength 1 or 6?"),
        N_("Sum them, then apply the limit."),
        N_("Apply the limit after each die."),
    ),
    Ruling.SOLDIERS_RELOAD: (
        "A30",
        N_("Can a soldier reload in the turn in which he fired?"),
        N_("Yes, so he can fire every turn."),
        N_("No, it takes his following turn."),
    ),
    Ruling.RANSOM_BONUS: (
        "A41",
        N_("Does a paid or traded release earn the Aristocrat's Luck?"),
        N_("Only a free release does."),
        N_("Any release with gear does."),
    ),
    Ruling.NAVAL_GUNS: (
        "A35",
        N_("Can a Naval Officer order a ship with more guns than its class carries?"),
        N_("The most guns in your book is a limit for him too."),
        N_("A ship that he orders can have any number."),
    ),
    Ruling.TREASURER_SHARE: (
        "A42",
        N_("A battle's loot is recorded in several entries. Does the Treasurer add his dice to each?"),
        N_("He adds them once for the battle."),
        N_("He adds them to every entry."),
    ),
}
"""The row, the question, then one meaning for each of `Ruling.readings`, in that order."""

READING_NAMES: dict[Ruling, tuple[str, ...]] = {
    Ruling.INJURY_ORDER: (N_("the Surgeon first"), N_("the Dodger first")),
    Ruling.SECOND_DODGE: (N_("one roll only"), N_("a second roll")),
    Ruling.ABSENT_SURGEON: (N_("cannot treat"), N_("treats all the same")),
    Ruling.SPENDING_LUCK: (N_("not doubled"), N_("doubled too")),
    Ruling.DOUBLING_AFTER_DEATH: (N_("no longer doubled"), N_("still doubled")),
    Ruling.LUCK_FLOOR: (N_("stops at zero"), N_("goes into debt")),
    Ruling.SUCCESSION_XP: (N_("before the battle's awards"), N_("with the battle's awards")),
    Ruling.HEIR: (N_("any officer"), N_("anyone but a captive"), N_("only a fit officer")),
    Ruling.FEW_ABILITIES: (N_("empty faces are rerolled"), N_("the player picks")),
    Ruling.ABILITY_REVEAL: (N_("after hiring"), N_("before hiring")),
    Ruling.LOWEST_CHARACTERISTIC: (N_("the worst one"), N_("the smallest digit")),
    Ruling.RAPIER_LUCK: (N_("the whole battle"), N_("one melee")),
    Ruling.WIND_AT_LIMIT: (N_("summed first"), N_("die by die")),
    Ruling.SOLDIERS_RELOAD: (N_("in the same turn"), N_("in the next turn")),
    Ruling.RANSOM_BONUS: (N_("not earned"), N_("earned too")),
    Ruling.NAVAL_GUNS: (N_("as many as the ship carries"), N_("any number")),
    Ruling.TREASURER_SHARE: (N_("once a battle"), N_("to every loot")),
}
"""A few words for each of `Ruling.readings`, which make sense after the ruling's own name."""


def reading_name(ruling: Ruling, reading: str) -> str:
    return _(READING_NAMES[ruling][ruling.readings.index(reading)])
