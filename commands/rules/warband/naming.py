"""The names of a warband and of its player. A player's name gives no right to record: only a link does."""

from itertools import count

from commands.engine.fields import LONGEST_NAME, Label, Name, ask
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.errors import Refused
from ledger.model.campaign import WarbandListed
from ledger.model.flags import Colour, Emblem, Flag
from ledger.model.league import FlagRaised, PlayerNamed
from ledger.model.roster import Renamed
from ledger.model.warband import Warband
from ledger.streams import CAMPAIGN, WARBAND
from ledger.text.language import N_, _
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


@command(
    "player",
    N_("Say who plays a warband, for the standings and its sheet."),
    {"warband": "Sea Hounds", "name": "Anna"},
)
class NamePlayer(Command):
    warband: Name = ask(N_("The warband."))
    name: Label | None = ask(N_("The player's name; leave it out to show none."), None)

    def parties(self) -> Parties:
        return Owner(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.names.warband(self.warband)
        run.about(warband.id, None)
        run.emit(warband.id, PlayerNamed(self.name))


@command(
    "flag", N_("Pick a warband's flag."), {"warband": "Sea Hounds", "colour": "black", "emblem": "skull"}
)
class RaiseFlag(Command):
    warband: Name = ask(N_("The warband."))
    colour: Colour = ask(N_("The flag's colour."))
    emblem: Emblem = ask(N_("The emblem on it."))

    def parties(self) -> Parties:
        return Owner(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.names.warband(self.warband)
        run.about(warband.id, None)
        run.emit(warband.id, FlagRaised(Flag(self.colour, self.emblem)))
