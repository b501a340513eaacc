"""No two warbands share a name. A retired one gives its name up to whoever wants it."""

from itertools import count

from commands.engine.fields import LONGEST_NAME
from commands.engine.run import Run
from ledger.errors import Refused
from ledger.model.campaign import WarbandListed
from ledger.model.roster import Renamed
from ledger.model.warband import Warband
from ledger.streams import CAMPAIGN, WARBAND
from ledger.text.language import _
from ledger.text.spelling import fold, quoted


def check_warband_name_is_free(run: Run, name: str) -> None:
    if any(not bearer.retired_in for bearer in _bearers(run, name)):
        raise Refused(_("There is already a warband called {name}.", name=quoted(name)))


def list_warband(run: Run, warband: str, name: str) -> None:
    """A retired namesake gets a number after its name, by which its history is still found."""
    retired = [bearer for bearer in _bearers(run, name) if bearer.id != warband]
    run.emit(CAMPAIGN, WarbandListed(warband, name))
    for each in retired:
        numbered = (f"{each.name[: LONGEST_NAME - len(end)]}{end}" for end in map(" ({})".format, count(1)))
        free = next(new for new in numbered if not _is_borne(run, new))
        run.emit(each.id, Renamed(free, each.name))
        run.emit(CAMPAIGN, WarbandListed(each.id, free))


def _bearers(run: Run, name: str) -> list[Warband]:
    listed = run.world.campaign.warbands
    return [run.world.warband(key) for key, known in listed.items() if fold(known) == fold(name)]


def _is_borne(run: Run, name: str) -> bool:
    """Also by an outsider, which is not listed."""
    ever = run.world.named.get((WARBAND, fold(name)), ())
    return any(fold(run.world.name(each)) == fold(name) for each in ever)
