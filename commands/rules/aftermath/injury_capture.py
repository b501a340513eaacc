"""Who takes an officer prisoner when the club's injury table says that he is captured."""

from collections.abc import Sequence

from commands.engine.fields import at_field
from commands.engine.run import Run
from ledger.errors import Refused
from ledger.model.battle import Battle
from ledger.model.officer import CaptureSpared, Officer, OfficerCaptured
from ledger.model.warband import PrisonerTaken
from ledger.text.language import _


@at_field("captor")
def named_captor(run: Run, patient: Officer, battle: Battle | None, name: str) -> str:
    captor = run.warband(name)
    if captor.id == patient.warband:
        raise Refused(_("{name} cannot be captured by his own warband.", name=patient.name))
    if battle and captor.id not in battle.warbands:
        run.forbid(
            "capture", _("{captor} did not fight in {battle}.", captor=captor.name, battle=battle.name)
        )
    return captor.id


def captor_for(run: Run, patient: Officer, sides: Sequence[str], named: str | None) -> str | None:
    """The one named, else the only other side. None if he is held already, or there is nobody to hold him."""
    if patient.captor:
        return None
    rivals = [each for each in sides if each != patient.warband and not run.world.warband(each).retired_in]
    if not named and len(rivals) > 1:
        run.ask("captor", rivals)
    return named or next(iter(rivals), None)


def seize(run: Run, patient: Officer, captor: str | None) -> None:
    if captor:
        run.emit(patient.id, OfficerCaptured(captor))
        run.emit(captor, PrisonerTaken(patient.id))
    else:
        run.emit(patient.id, CaptureSpared(patient.captor))
