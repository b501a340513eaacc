"""A warband that joins mid-season, as it stands. Nothing is charged and nothing is rolled."""

from typing import Annotated, Any

from commands.engine.fields import Amount, Label, Names, NewName, Signed, ask, list_of
from commands.engine.parties import Newcomer, Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.engine.unused_fields import leave_unused
from commands.rules.aftermath.advancing import Advancing
from commands.rules.market.gear import check_room, receive
from commands.rules.market.holdings import check_ship_name_is_free
from commands.rules.recruiting.ranks import STARTING_XP, Recruit, StartingXp, sign_on
from commands.rules.warband.abilities import check_ability
from commands.rules.warband.bounds import maim
from commands.rules.warband.founding import outsider_called, raise_flag
from commands.rules.warband.opening_parts import TALLIES, Cargo, Goods, OldHand, OldTally, Tallies, Vessel
from commands.rules.warband.plunder import Plunder, mark_as_taken
from commands.rules.warband.still_owed import OWED, ask_again
from commands.rules.warband.succession import Tie
from commands.rules.warband.tallies import bring_tally
from ledger.errors import InvalidInput, Refused
from ledger.model.dice import Unused
from ledger.model.flags import Colour, Emblem, Flag
from ledger.model.fleet import ShipGained
from ledger.model.gear import SailorsChanged
from ledger.model.holdings import Modification, Ship, known_name
from ledger.model.league import FlagRaised, PlayerNamed
from ledger.model.officer import (
    AbilityGained,
    LastingInjury,
    OfficerCaptured,
    OfficerDied,
    StartingXpSet,
)
from ledger.model.roster import (
    AbsenceSet,
    InjuryLasted,
    OfficerDismissed,
    OutsiderNamed,
    PostAssigned,
    WoundCarried,
)
from ledger.model.seasons import CareerCarried
from ledger.model.training import ListGained, SkillLearned
from ledger.model.vocabulary import Nation, Post, Source, Status
from ledger.model.warband import CaptainAppointed, CaptainLost, GoldMoved, LuckMoved, PrisonerTaken
from ledger.streams import SHIP, WARBAND
from ledger.text.language import N_, _
from ledger.text.spelling import fold, quoted
from projections.warband.sheet import flag_of


@command(
    "opening",
    N_("Bring in a warband as it stands mid-season. An import fills this in from a spreadsheet."),
    {
        "warband": "Old Salts",
        "nation": "dutch",
        "gold": 43,
        "luck": 2,
        "officers": [{"name": "Piet", "rank": "veteran", "primary": "melee", "secondary": "speed", "xp": 24}],
    },
)
class Opening(Command):
    warband: NewName = ask(N_("The warband's name."))
    nation: Nation = ask(N_("Its nation, which can never change."))
    gold: Signed = ask(N_("Its gold as it stands."))
    luck: Signed = ask(N_("Its Luck as it stands."))
    officers: Annotated[tuple[OldHand, ...], list_of(OldHand)] = ask(N_("Its officers; one is the captain."))
    sailors: Amount = ask(N_("Its sailors."), 0)
    hold: Cargo = ask(N_("What lies in its hold."), ())
    ships: Annotated[tuple[Vessel, ...], list_of(Vessel)] = ask(N_("Its ships."), ())
    player: Label | None = ask(N_("The player's name."), None)
    colour: Colour | None = ask(N_("The flag's colour."), None)
    emblem: Emblem | None = ask(N_("The emblem on it."), None)
    tallies: Tallies = ask(TALLIES, ())
    heirs: Names | None = ask(
        N_("If it has lost its captain: those who tie to succeed him, or none to go by XP."), None
    )
    plunder: Annotated[tuple[Plunder, ...], list_of(Plunder)] = ask(
        N_("Gear taken from its prisoners or its captive officers, once both warbands are in."), ()
    )
    owed: Annotated[tuple[dict[str, Any], ...], list_of(dict[str, Any])] = ask(OWED, ())

    def parties(self) -> Parties:
        """Plunder and questions lay a claim to what another warband holds."""
        return Referee() if self.plunder or self.owed else Newcomer()

    def carry_out(self, run: Run) -> None:
        if (captains := sum(man.captain for man in self.officers)) > 1 or (
            not self.officers and self.heirs is None
        ):
            raise Refused(_("Mark exactly one officer as the captain; {n} are marked.", n=captains))
        if captains and self.heirs is not None:
            raise InvalidInput(
                _("A warband that has a captain has no heirs to choose from."), path=("heirs",)
            )
        warband = raise_flag(run, self.warband, self.nation)
        run.emit(warband, GoldMoved(self.gold, "opening", Source.ADJUSTMENT))
        run.emit(
            warband, LuckMoved(self.luck, "opening", Source.ADJUSTMENT)
        )  # As it stands: no floor or cap.
        for index, man in enumerate(self.officers):
            try:
                bring_in(run, warband, man)
            except Refused as refusal:
                refusal.message = _("Officer {name}: {message}", name=man.name, message=refusal.message)
                refusal.path = ("officers", index)
                raise
        if self.player:
            run.emit(warband, PlayerNamed(self.player))
        if self.colour or self.emblem:
            usual = flag_of(run.world, warband)
            run.emit(warband, FlagRaised(Flag(self.colour or usual.colour, self.emblem or usual.emblem)))
        count_in(run, warband, self.tallies)
        if self.sailors:
            run.emit(warband, SailorsChanged(self.sailors))
        stow(run, warband, self.hold, None)
        for ship in self.ships:
            moor(run, warband, ship)
        for each in self.plunder:
            mark_as_taken(run, warband, each)
        for question in self.owed:
            ask_again(run, question, rival_called)
        if not captains:
            self._find_captain(run, warband)

    def _find_captain(self, run: Run, warband: str) -> None:
        serving = {fold(officer.name): officer.id for officer in run.world.serving(warband)}
        for name in self.heirs or ():
            if fold(name) not in serving:
                raise InvalidInput(_("{text} is not among the officers.", text=quoted(name)), path=("heirs",))
        named = serving if self.heirs is None else dict.fromkeys(map(fold, self.heirs))
        heirs = tuple(serving[name] for name in named)
        if len(heirs) == 1:
            run.emit(warband, CaptainAppointed(heirs[0], "founding"))
        elif heirs:
            run.attempt(Tie(warband, heirs), warband, warband)
        else:  # Succession fills the place, if need be with the first man whom it hires.
            run.emit(warband, CaptainLost("", None))


def moor(run: Run, warband: str, ship: Vessel) -> None:
    check_ship_name_is_free(run, warband, ship.name)
    fitted = tuple(Modification(known_name(name)) for name in ship.modifications)
    if (owner := rival_called(run, ship.taken_from) if ship.taken_from else None) == warband:
        raise Refused(_("{ship} cannot be a prize taken from its own warband.", ship=ship.name))
    made = Ship(run.names.mint(SHIP, ship.name), ship.name, ship.model, ship.guns, fitted, owner)
    run.emit(warband, ShipGained(made, "bought"))


def count_in(run: Run, holder: str, tallies: tuple[OldTally, ...]) -> None:
    for tally in tallies:
        bring_tally(run, holder, tally.name, tally.count)


def stow(run: Run, warband: str, cargo: tuple[Goods, ...], holder: str | None) -> None:
    for goods in cargo:
        check_room(run, warband, goods.count)
        receive(run, warband, known_name(goods.name), goods.count, holder, "found")


def bring_in(run: Run, warband: str, man: OldHand) -> None:
    man.check()
    recruit = Recruit(
        name=man.name, rank=man.rank, primary=man.primary, secondary=man.secondary, note=man.note
    )
    officer = sign_on(run, warband, recruit, man.unhurt_profile())
    if man.xp is not None:
        run.emit(officer, StartingXpSet(man.xp - man.earned_xp, Source.ADJUSTMENT))
    elif man.rank in STARTING_XP or not man.gone:
        run.attempt(StartingXp(officer), officer, warband)
    if man.ability:
        if not man.gone:
            check_ability(run, warband, man.ability, captain=man.captain)
        run.emit(officer, AbilityGained(man.ability, "opening"))
    if man.captain:
        run.emit(warband, CaptainAppointed(officer, "founding"))
    career = [
        *([ListGained(man.extra)] if man.extra else []),
        *(SkillLearned(known.skill, "award") for known in man.skills),
    ]
    for fact in career:
        run.emit(officer, fact)
    for old in man.injuries:
        injury = LastingInjury(old.name, old.lowers)
        if old.lowers and getattr(man, old.lowers) is not None:  # The score given stands, whatever the floor.
            run.emit(officer, InjuryLasted(injury))
        else:
            maim(run, officer, injury)
    if man.post:
        run.emit(officer, PostAssigned(str(Post.named(man.post) or man.post)))
    learned = tuple(known.skill for known in man.skills if known.learned)
    if man.earned_xp or man.advances or learned:
        run.emit(officer, CareerCarried(man.earned_xp, man.advances, man.skills_by_advance, learned))
    count_in(run, officer, man.tallies)
    stow(run, warband, man.gear, officer)
    set_status(run, warband, officer, man)
    for _owed in range(man.advances_owed):
        run.attempt(Advancing(officer, announcing=True), officer, warband)


def set_status(run: Run, warband: str, officer: str, man: OldHand) -> None:
    if man.gone:
        run.emit(officer, OfficerDied("earlier") if man.status is Status.DEAD else OfficerDismissed())
    elif man.away:
        run.emit(officer, AbsenceSet(man.away, man.away_for))
        if man.misses:
            run.emit(officer, WoundCarried(man.misses))
    elif man.misses and (man.status is Status.ABSENT or (man.away_for and man.status is not Status.WOUNDED)):
        run.emit(officer, AbsenceSet(man.misses, man.away_for))
    elif man.misses:
        run.emit(officer, WoundCarried(man.misses))
    if not run.world.officer(officer).away:
        leave_unused(run, Unused.NOT_AWAY, away_for=man.away_for or None)
    if man.captor:
        if (captor := rival_called(run, man.captor)) == warband:
            raise Refused(_("{name} cannot be captured by his own warband.", name=man.name))
        run.emit(officer, OfficerCaptured(captor))
        run.emit(captor, PrisonerTaken(officer))


def rival_called(run: Run, name: str) -> str:
    """Two warbands may hold each other's men or ships, so one can name the other before it joins."""
    if fold(name) in map(fold, run.world.campaign.warbands.values()):
        return run.names.warband(name).id
    if not (outsider := outsider_called(run, name)):
        outsider = run.names.mint(WARBAND, name)
        run.emit(outsider, OutsiderNamed(name))
    return outsider
