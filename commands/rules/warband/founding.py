"""Founding a warband (R35)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from commands.engine.fields import Amount, NewName, ask, at_field, inside, list_of
from commands.engine.parties import Newcomer, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.recruiting.ranks import Recruit, enlist, sole_ability
from commands.rules.recruiting.skill_lists import SecondList
from commands.rules.recruiting.skills import STARTING_DICE, roll_starting_skills, starting_count
from commands.rules.warband.abilities import check_ability, grant
from commands.rules.warband.gold import pay
from commands.rules.warband.luck import move_luck
from commands.rules.warband.naming import check_warband_name_is_free, list_warband
from ledger.errors import InvalidInput, Refused
from ledger.model.campaign import nation_pool
from ledger.model.mends import Mend
from ledger.model.vocabulary import Ability, Nation, Rank, SkillList, Source
from ledger.model.warband import CaptainAppointed, FoundingDiffered, GoldMoved, WarbandFounded
from ledger.streams import WARBAND
from ledger.text.language import N_, _
from ledger.text.spelling import fold

ABILITY_FEES = (15, 30, 45, 60)
"""For the holders other than the captain, in order. His own is free, and the gift cannot be passed on."""


@frozen(kw_only=True)
class Founder(Recruit):
    captain: bool = ask(N_("He is the captain."), False)
    list: SkillList | None = ask(N_("His second secondary list, if he is Talented."), None)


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
    dice=STARTING_DICE,
)
class Found(Command):
    warband: NewName = ask(N_("The warband's name."))
    nation: Nation = ask(N_("Its nation, which can never change."))
    gold: Amount | None = ask(N_("Its starting gold before costs, from your book."), None)
    luck: Amount | None = ask(N_("Its starting Luck, from your book."), None)
    officers: Annotated[tuple[Founder, ...], list_of(Founder)] = ask(N_("Its officers; one is the captain."))

    def parties(self) -> Parties:
        return Newcomer()

    @at_field(purse="gold")
    def carry_out(self, run: Run) -> None:
        gold = run.needed_figure("founding.gold", self, "gold")
        luck = run.needed_figure("founding.luck", self, "luck")
        captains = [founder for founder in self.officers if founder.captain or len(self.officers) == 1]
        if len(captains) != 1:
            raise Refused(_("Mark exactly one officer as the captain; {n} are marked.", n=len(captains)))
        with at_field("warband"):
            warband = raise_flag(run, self.warband, self.nation)
        run.emit(warband, GoldMoved(gold, "founding", Source.BOOK))
        move_luck(run, warband, luck, "founding", Source.BOOK)
        fees = iter(ABILITY_FEES)
        officers = []
        for place, each in enumerate(self.officers):
            with inside("officers", place):
                officers.append(take_on(run, warband, each, fees, captain=each is captains[0]))
        if run.mended(Mend.FOUNDING_AGAINST_THE_BOOK) and not run.common.remember:
            self._note_differences(run, warband)
        # Without the book's counts, nothing says where one officer's dice end and the next one's begin.
        if len(officers) == 1 or all(starting_count(run, each.rank) is not None for each in self.officers):
            for officer in officers:
                roll_starting_skills(run, officer)
        elif run.common.dice:
            raise InvalidInput(
                _("Your book does not say how many skills each rank starts with. Roll them with 'skill'."),
                plain=_(
                    "Your book does not say how many skills each rank starts with. "
                    "Add the skills after founding."
                ),
            )

    def _note_differences(self, run: Run, warband: str) -> None:
        figures = [("founding.gold", self.gold), ("founding.luck", self.luck)]
        figures += [(f"founding.price.{each.rank}", each.price) for each in self.officers]
        figures += [("xp.skilled", each.xp) for each in self.officers if each.rank is Rank.SKILLED]
        for key, given in dict.fromkeys(figures):
            usual = run.world.campaign.book.get(key)
            if given is not None and usual is not None and given != usual:
                run.emit(warband, FoundingDiffered(key, given, usual))


@at_field(R35="ability", talented="list")
def take_on(run: Run, warband: str, founder: Founder, fees: Iterator[int], *, captain: bool) -> str:
    officer = enlist(run, warband, founder, "founding")
    if captain:
        run.emit(warband, CaptainAppointed(officer, "founding"))
    if ability := sole_ability(founder):
        with at_field("ability"):
            check_ability(run, warband, ability, captain=captain)
        grant(run, officer, ability, "founding")
    if ability and not captain:
        if fee := next(fees, None):
            pay(run, warband, fee, "ability", Source.SUPPLEMENT, subject=officer)
        else:
            run.forbid("R35", _("Besides the captain, at most four officers can be founded with an ability."))
    if founder.list and ability is not Ability.TALENTED:
        run.forbid("talented", _("Only a Talented officer has a second secondary list."))
    if founder.list or ability is Ability.TALENTED:
        run.attempt(SecondList(officer, founder.list), officer, warband)
    return officer


def outsider_called(run: Run, name: str) -> str | None:
    """A captor that an imported roster named, and that has not joined the campaign."""
    bearers = run.world.named.get((WARBAND, fold(name)), ())
    return next(
        (each for each in bearers if run.world.get(each) and each not in run.world.campaign.warbands), None
    )


def raise_flag(run: Run, name: str, nation: Nation) -> str:
    check_warband_name_is_free(run, name)
    if nation not in nation_pool(run.world.campaign):
        run.forbid("nation", _("The club's book no longer has {nation}.", nation=nation.label))
    warband = outsider_called(run, name) or run.names.mint(WARBAND, name)
    run.about(warband, None)
    run.emit(warband, WarbandFounded(name, nation, run.common.note))
    list_warband(run, warband, name)
    return warband
