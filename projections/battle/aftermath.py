"""What a battle may call for before its outcome is known, so that one form can ask for all of it.

A die that is offered here and turns out not to be needed is recorded as unused, with the reason.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from attrs import frozen

from ledger.model.vocabulary import Ability
from projections.battle.injury_table import BookGaps, book_gaps
from projections.warband.sheet import OfficerLine, Sheet

if TYPE_CHECKING:
    from projections.chronicle.turns import BattleSummary
    from projections.chronicle.view import Chronicle


@frozen
class InjuryDice:
    """What may follow an officer's injury die, should he go out."""

    surgeon: str | None
    """The id of the man who can treat him, unless that man goes out too or the patient is captured."""
    dodger: bool
    gaps: BookGaps


@frozen
class AftermathDice:
    injuries: dict[str, InjuryDice]
    """By the id of each serving officer."""
    treasurer: bool


@frozen
class PossibleStake:
    officer: OfficerLine
    warband: Sheet
    captor: Sheet


def aftermath_dice(sheet: Sheet, book: Mapping[str, Any]) -> AftermathDice:
    serving = [man for man in sheet.officers if man.serving]
    surgeons = [man.id for man in serving if man.ability is Ability.SURGEON]

    def injury(patient: OfficerLine) -> InjuryDice:
        surgeon = surgeons[0] if surgeons and surgeons[0] != patient.id else None
        gaps = book_gaps(book, treatable=surgeon is not None)
        return InjuryDice(surgeon, patient.ability is Ability.DODGER, gaps)

    treasurer = any(man.ability is Ability.TREASURER for man in serving)
    return AftermathDice({man.id: injury(man) for man in serving}, treasurer)


def possible_stakes(sides: Sequence[Sheet]) -> list[PossibleStake]:
    """The men of these warbands whom another of them holds."""
    return [
        PossibleStake(man, side, captor)
        for side in sides
        for man in side.officers
        for captor in sides
        if man.serving and man.captor == captor.warband
    ]


def twin_battle(season: "Chronicle", day: date, sides: Collection[str]) -> "BattleSummary | None":
    """This turn's battle between the same warbands, by id, on the same day: most likely the same game."""
    same = (season.turn, day, set(sides))
    return next((each for each in season.battles if (each.turn, each.day, set(each.side_ids)) == same), None)
