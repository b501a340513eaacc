"""What a battle may call for before its outcome is known, so that one form can ask for all of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from ledger.model.vocabulary import Ability, Fate
from projections.battle.injury_table import (
    SUPPLEMENTS_ROWS,
    BookGaps,
    book_gaps,
    faces_leading_to,
    grave_faces,
    results_meaning,
)
from projections.warband.luck import ARISTOCRATS_BONUS, SURRENDER_LUCK
from projections.warband.sheet import OfficerLine, Sheet


@frozen
class InjuryDice:
    """What may follow an officer's injury die, should he go out."""

    surgeon: str | None
    """Who can treat him, if that man fights and stays in, and the patient is not captured."""
    dodger: tuple[int, ...]
    """The faces after which he may dodge."""
    gaps: BookGaps
    further: tuple[int, ...] = ()
    """The faces that may lead to a further table."""
    laid_up: tuple[int, ...] = ()
    """The supplement's two faces, as far as they still mean death or a serious wound."""
    fatal: tuple[int, ...] = ()
    """The faces that mean death, unless another die saves him."""


@frozen
class AftermathDice:
    injuries: dict[str, InjuryDice]
    """By the id of each serving officer."""
    treasurer: OfficerLine | None
    """Unless he has to miss the battle after this one too."""


@frozen
class PossibleStake:
    officer: OfficerLine
    warband: Sheet
    captor: Sheet


def injury_dice(book: Mapping[str, Any], surgeon: str | None, *, dodger: bool) -> InjuryDice:
    treatable = surgeon is not None
    grave = grave_faces(book, treatable=treatable) if dodger else ()
    further = faces_leading_to(results_meaning(book, Fate.TABLE), treatable=treatable)
    laid_up = tuple(sorted(results_meaning(book, Fate.DEATH, Fate.SERIOUS) & SUPPLEMENTS_ROWS.keys()))
    fatal = tuple(sorted(results_meaning(book, Fate.DEATH)))
    return InjuryDice(surgeon, grave, book_gaps(book, treatable=treatable), further, laid_up, fatal)


def aftermath_dice(sheet: Sheet, book: Mapping[str, Any]) -> AftermathDice:
    serving = [man for man in sheet.officers if man.serving]
    surgeon = next((man.id for man in serving if man.ability is Ability.SURGEON), None)
    injuries = {
        man.id: injury_dice(
            book, None if man.id == surgeon else surgeon, dodger=man.ability is Ability.DODGER
        )
        for man in serving
    }
    treasurer = next((man for man in serving if man.ability is Ability.TREASURER and man.misses <= 1), None)
    return AftermathDice(injuries, treasurer)


def luck_for_a_surrender(sheet: Sheet) -> int:
    """What the side gets for accepting one without compensation, as it goes into the game."""
    able = [man for man in sheet.officers if man.serving and not (man.captor or man.misses)]
    return SURRENDER_LUCK + ARISTOCRATS_BONUS * any(man.ability is Ability.ARISTOCRAT for man in able)


def possible_stakes(sides: Sequence[Sheet]) -> list[PossibleStake]:
    """The men of these warbands whom another of them holds."""
    return [
        PossibleStake(man, side, captor)
        for side in sides
        for man in side.officers
        for captor in sides
        if man.serving and man.captor == captor.warband
    ]
