"""Founding a warband (R35)."""

from typing import Annotated

from attrs import frozen

from commands.fields import Amount, NewName, ask, list_of
from commands.registry import Command, command
from commands.rules.abilities import check_ability, grant
from commands.rules.gold import pay
from commands.rules.luck import move_luck
from commands.rules.ranks import Recruit, enlist, sole_ability
from commands.run import Run
from ledger.campaign import WarbandListed
from ledger.errors import Refused
from ledger.language import N_, _
from ledger.spelling import fold, quoted
from ledger.streams import CAMPAIGN, WARBAND
from ledger.vocabulary import Nation, Source
from ledger.warband import CaptainAppointed, GoldMoved, WarbandFounded

ABILITY_FEES = (15, 30, 45, 60)
"""For the holders other than the captain, in order. His own is free, and the gift cannot be passed on."""


@frozen(kw_only=True)
class Founder(Recruit):
    captain: bool = ask(N_("He is the captain."), False)


@command(
    "found",
    N_("Found a warband with its first officers."),
    {
        "warband": "Sea Hounds",
        "nation": "english",
        "gold": 300,
        "luck": 3,
        "officers": [
            {"name": "Hale", "rank": "veteran", "primary": "melee", "secondary": "navigator", "captain": True}
        ],
    },
)
class Found(Command):
    warband: NewName = ask(N_("The warband's name."))
    nation: Nation = ask(N_("Its nation, which can never change."))
    gold: Amount | None = ask(N_("Its starting gold before costs, from your book."), None)
    luck: Amount | None = ask(N_("Its starting Luck, from your book."), None)
    officers: Annotated[tuple[Founder, ...], list_of(Founder)] = ask(N_("Its officers; one is the captain."))

    def carry_out(self, run: Run) -> None:
        gold = run.needed_figure("founding.gold", self, "gold")
        luck = run.needed_figure("founding.luck", self, "luck")
        captains = [founder for founder in self.officers if founder.captain or len(self.officers) == 1]
        if len(captains) != 1:
            raise Refused(_("Mark exactly one officer as the captain; {n} are marked.", n=len(captains)))
        warband = raise_flag(run, self.warband, self.nation)
        run.emit(warband, GoldMoved(gold, "founding", Source.BOOK))
        move_luck(run, warband, luck, "founding", Source.BOOK)
        fees = iter(ABILITY_FEES)
        for founder in self.officers:
            officer, captain = enlist(run, warband, founder, "founding"), founder is captains[0]
            if captain:
                run.emit(warband, CaptainAppointed(officer, "founding"))
            if ability := sole_ability(founder):
                check_ability(run, warband, ability, captain=captain)
                grant(run, officer, ability, "founding")
                if captain:
                    continue
                if fee := next(fees, None):
                    pay(run, warband, fee, "ability", Source.SUPPLEMENT, subject=officer)
                else:
                    run.forbid(
                        "R35", _("Besides the captain, at most four officers can be founded with an ability.")
                    )


def check_warband_name_is_free(run: Run, name: str) -> None:
    if fold(name) in map(fold, run.world.campaign.warbands.values()):
        raise Refused(_("There is already a warband called {name}.", name=quoted(name)))


def raise_flag(run: Run, name: str, nation: Nation) -> str:
    check_warband_name_is_free(run, name)
    warband = run.names.mint(WARBAND, name)
    run.about(warband, None)
    run.emit(warband, WarbandFounded(name, nation, run.common.note))
    run.emit(CAMPAIGN, WarbandListed(warband, name))
    return warband
