"""The prisoners on both sides: which fates are open to each, and what they would bring.

The rules of captivity decide by the functions here, so that the view cannot promise anything else.
"""

from collections.abc import Collection, Iterable, Iterator

from ledger.model.holdings import Item
from ledger.model.officer import Officer
from ledger.model.questions import Question
from ledger.model.vocabulary import Ability
from ledger.value import frozen_value
from projections.replay.world import Reader
from projections.warband.luck import ARISTOCRATS_BONUS, RulesInForce, award_for, bounded
from projections.warband.readiness import hindrance, undecided_newcomers, unread_injuries
from projections.warband.sheet import Stack, stacks_by_holder


@frozen_value
class Fate:
    id: str
    """He is freed with his gear `returned` or `kept`, or the captor does `take` it, or does `hang` him."""
    award: int | None = 0
    """The captor's Luck by the book. None if the book has no figure, so that it will be asked for."""
    bonus: int = 0
    """What the captor's Aristocrat adds."""
    luck: int = 0
    """What the captor gains by the two, under the cap. No fate moves the Luck of the prisoner's side."""
    to_captor: tuple[Stack, ...] = ()
    to_owner: tuple[Stack, ...] = ()
    """What was taken from him earlier, and goes back with him."""
    may_dodge: bool = False
    """The Dodger's die comes first, and nothing else happens until it is settled."""

    @property
    def over_cap(self) -> int:
        return (self.award or 0) + self.bonus - self.luck


@frozen_value
class Captive:
    id: str
    name: str
    warband: str
    captor: str
    gear: tuple[Stack, ...]
    fates: tuple[Fate, ...]
    """Those that can be recorded now, with no override."""


@frozen_value
class Prisoners:
    held: tuple[Captive, ...]
    lost: tuple[Captive, ...]
    opponents: tuple[str, ...]
    """The ids of the other sides in the warband's latest battle, if that was in this turn."""


def prisoners_of(reader: Reader, warband: str) -> Prisoners:
    band = reader.warband(warband)
    battle = reader.battle(band.last_battle) if band.last_battle else None
    sides = battle.warbands if battle and battle.turn == reader.campaign.turn else ()
    return Prisoners(
        held=tuple(_captive(reader, reader.officer(man)) for man in band.prisoners),
        lost=tuple(_captive(reader, man) for man in reader.serving(warband) if man.captor),
        opponents=tuple(side for side in sides if side != warband),
    )


def gear_of(reader: Reader, officer: Officer) -> list[Item]:
    return [item for item in reader.warband(officer.warband).items.values() if item.holder == officer.id]


def still_held(reader: Reader, warband: str, wanted: Collection[str]) -> list[Item]:
    return [item for item in reader.warband(warband).items.values() if item.id in wanted]


def can_return_all(reader: Reader, captor: str, owner: str, stripped: Collection[str]) -> bool:
    """The Aristocrat's bonus needs it: nothing that was taken from the prisoner has been sold or lost."""
    return sum(len(still_held(reader, side, stripped)) for side in (captor, owner)) == len(stripped)


def dice_for_his_life(reader: Reader, officer: Officer) -> list[Question]:
    """An escape or a hanging that is under way. Nothing else can be done with him meanwhile."""
    owed = reader.warband(officer.warband).owed.values()
    return [each for each in owed if each.subject == officer.id and each.procedure in ("escape", "hanging")]


def _captive(reader: Reader, officer: Officer) -> Captive:
    assert officer.captor
    return Captive(
        officer.id,
        officer.name,
        reader.warband_name(officer.warband),
        reader.warband_name(officer.captor),
        gear := _stacked(gear_of(reader, officer)),
        tuple(_fates(reader, officer, officer.captor, gear)),
    )


def _fates(reader: Reader, officer: Officer, captor: str, gear: tuple[Stack, ...]) -> Iterator[Fate]:
    plays = officer.warband in reader.campaign.warbands and not reader.warband(officer.warband).retired_in
    if not plays or dice_for_his_life(reader, officer):
        return
    rules, aristocrat = RulesInForce(reader), reader.holder(captor, Ability.ARISTOCRAT)
    award = rules.figure(award_for("prisoner")) if captor in reader.campaign.warbands else 0

    def gain(bonus: int) -> int:
        return bounded(rules, reader.warband(captor).luck, (award or 0) + bonus).change

    if not unread_injuries(reader, aristocrat):
        noble = not hindrance(aristocrat) and can_return_all(
            reader, captor, officer.warband, officer.stripped
        )
        bonus, back = ARISTOCRATS_BONUS if noble else 0, still_held(reader, captor, officer.stripped)
        yield Fate("returned", award, bonus, gain(bonus), to_owner=_stacked(back))
    yield Fate("kept", award, luck=gain(0), to_captor=gear)
    if gear:
        yield Fate("take", to_captor=gear)
    if not undecided_newcomers(reader, officer.warband, Ability.DODGER, counts=lambda man: man == officer.id):
        dodger = officer.ability is Ability.DODGER
        yield Fate("hang", to_captor=() if dodger else gear, may_dodge=dodger)


def _stacked(items: Iterable[Item]) -> tuple[Stack, ...]:
    return tuple(stack for stacks in stacks_by_holder(items).values() for stack in stacks)
