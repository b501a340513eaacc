"""Freeing prisoners and ships: one at a time, or as a deal between two warbands (A7, A10, A41)."""

from commands.engine.fields import Amount, Name, Names, Signed, ask, at_field
from commands.engine.parties import Captor, Dealers, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.engine.unused_fields import leave_unused
from commands.rules.aftermath.captivity import captor_of, set_free
from commands.rules.market.holdings import carried_by, pass_items, pass_ship, pick_ship
from commands.rules.warband.abilities import works
from commands.rules.warband.gold import pay
from commands.rules.warband.luck import move_luck
from ledger.errors import InvalidInput, Refused
from ledger.model.dice import Unused
from ledger.model.officer import Officer
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, GearFate, Source
from ledger.model.warband import GoldMoved
from ledger.references import OfficerId, ThingId, WarbandId
from ledger.text.language import N_, _
from ledger.text.spelling import fold
from projections.warband.luck import ARISTOCRATS_BONUS, award_for
from projections.warband.prisoners import can_return_all, still_held
from projections.warband.readiness import hindrance

GEAR = N_("Whether he gets all his gear back, or the captor keeps it.")
LUCK = N_("The Luck that your book awards to the captor, without the Aristocrat's bonus.")
SHIP_LUCK = N_("The Luck that your book awards for a freed ship, without the Aristocrat's bonus.")
CAUSES = {"prisoner": "released", "ransom": "ransomed", "swap": "swapped"}


@command("release", N_("The captor frees a prisoner."), {"officer": "Kees", "gear": "returned", "luck": 1})
class Release(Command):
    officer: Name = ask(N_("The prisoner."))
    gear: GearFate | None = ask(GEAR, None)
    luck: Amount | None = ask(LUCK, None)

    def parties(self) -> Parties:
        return Captor(self.officer)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor = captor_of(run, officer)
        noble = self.gear is not GearFate.KEPT and works(run, captor, Ability.ARISTOCRAT)
        let_go(run, officer, "prisoner", noble, self.gear, self.luck)


def earns_bonus(run: Run, warband: str, terms: str) -> bool:
    if hindrance(run.world.holder(warband, Ability.ARISTOCRAT)):
        return False
    counts = terms == "prisoner" or run.reading(Ruling.RANSOM_BONUS) != "no"
    return counts and works(run, warband, Ability.ARISTOCRAT)


def let_go(
    run: Run, officer: Officer, terms: str, noble: bool, gear: GearFate | None, luck: int | None
) -> None:
    captor = captor_of(run, officer)
    set_free(run, officer, CAUSES[terms])
    if captor not in run.world.campaign.warbands:  # An outsider earns nothing here, and can be asked nothing.
        gear = gear or GearFate.RETURNED
        leave_unused(run, Unused.OUTSIDER, luck=luck)
    else:
        run.attempt(ReleaseLuck(officer.id, captor, terms, luck), officer.id, captor)
    carried = tuple(item.id for item in carried_by(run, officer))
    run.attempt(ReleaseGear(officer.id, captor, noble, carried, officer.stripped, gear), officer.id, captor)


@procedure("release-luck")
class ReleaseLuck(Procedure):
    officer: OfficerId
    captor: WarbandId
    terms: str
    luck: Amount | None = ask(LUCK, None)

    def carry_out(self, run: Run) -> None:
        if (luck := run.figure(award_for(self.terms), self.luck)) is None:
            run.ask("luck")
        move_luck(run, self.captor, luck, "release", Source.BOOK, subject=self.officer)


@procedure("release-gear")
class ReleaseGear(Procedure):
    officer: OfficerId
    captor: WarbandId
    noble: bool
    """The captor's Aristocrat could earn his bonus when the prisoner was freed."""
    carried: tuple[ThingId, ...]
    stripped: tuple[ThingId, ...]
    gear: GearFate | None = ask(GEAR, None)

    def carry_out(self, run: Run) -> None:
        if self.gear is None and (self.noble or self.carried or self.stripped):
            run.ask("gear", list(GearFate))
        officer = run.world.officer(self.officer)
        if self.gear is GearFate.KEPT:
            pass_items(
                run,
                still_held(run.world, officer.warband, self.carried),
                officer.warband,
                self.captor,
                None,
                "taken",
            )
            return
        back = still_held(run.world, self.captor, self.stripped)
        pass_items(run, back, self.captor, officer.warband, None if officer.gone else officer.id, "returned")
        if self.noble and can_return_all(run.world, self.captor, officer.warband, self.stripped):
            move_luck(
                run, self.captor, ARISTOCRATS_BONUS, "release-bonus", Source.SUPPLEMENT, subject=self.officer
            )


@command(
    "deal",
    N_("Free, ransom or swap prisoners, or free a ship, in one entry over both warbands."),
    {"warband": "Sea Hounds", "other": "Zeeleeuwen", "free": ["Kees"], "ransom": 25, "luck": 0},
)
class Deal(Command):
    warband: Name = ask(N_("The warband that frees, or either side of a swap."))
    other: Name = ask(N_("The other warband."))
    free: Names = ask(N_("The prisoners who go home, on either side."), ())
    keep_gear: Names = ask(N_("Those of them whose gear the captor keeps."), ())
    ships: Names = ask(N_("Prizes that go back to the other warband."), ())
    spare_ship: bool = ask(N_("The other's ship is let go on the spot, without being taken."), False)
    ransom: Signed = ask(N_("Gold that the other warband pays; negative if it receives it."), 0)
    luck: Amount | None = ask(LUCK, None)
    ship_luck: Amount | None = ask(SHIP_LUCK, None)

    def parties(self) -> Parties:
        """Either side may write down a deal over prisoners. A ship is its holder's to free."""
        return Dealers(
            self.warband,
            self.other,
            warband_may=bool(self.free or self.ships or self.ransom <= 0),
            other_may=not (self.ships or self.spare_ship),
            payee=None if not self.ransom else self.warband if self.ransom > 0 else self.other,
            prisoners=self.free,
            frees_a_ship=bool(self.ships or self.spare_ship),
        )

    @at_field("free", purse="ransom")
    def carry_out(self, run: Run) -> None:
        ours, theirs = run.about_warband(self.warband).id, run.warband(self.other).id
        if ours == theirs:
            raise InvalidInput(_("Name two different warbands."))
        freed, stripped = self._prisoners(run, ours, theirs)
        ship_giver = {ours} if self.ships or self.spare_ship else set()
        givers = {officer.captor for officer in freed} | ship_giver
        if not givers:
            raise InvalidInput(_("A deal must free a prisoner or a ship."))
        terms = "swap" if len(givers) > 1 else "ransom" if self.ransom else "prisoner"
        generous = {man.captor for man in freed if man.id not in stripped} | ship_giver
        # Judged before anyone goes free: an Aristocrat earns nothing from the swap that frees him.
        noble = {side for side in (ours, theirs) if side in generous and earns_bonus(run, side, terms)}
        if self.ransom:
            payer, payee = (theirs, ours) if self.ransom > 0 else (ours, theirs)
            pay(run, payer, abs(self.ransom), "ransom", Source.ADJUSTMENT, subject=payee)
            run.emit(payee, GoldMoved(abs(self.ransom), "ransom", Source.ADJUSTMENT, payer))
        for officer in freed:
            gear = GearFate.KEPT if officer.id in stripped else GearFate.RETURNED
            let_go(run, officer, terms, officer.captor in noble, gear, self.luck)
        self._free_ships(run, ours, theirs, terms, ours in noble)
        if not freed:
            leave_unused(run, Unused.NO_PRISONER, luck=self.luck)
        if not ship_giver:
            leave_unused(run, Unused.NO_SHIP, ship_luck=self.ship_luck)

    def _prisoners(self, run: Run, ours: str, theirs: str) -> tuple[list[Officer], set[str]]:
        freed = {officer.id: officer for officer in (run.officer(name, [ours, theirs]) for name in self.free)}
        for officer in freed.values():
            if {officer.warband, captor_of(run, officer)} != {ours, theirs}:
                raise Refused(_("{name} is not a prisoner between these two warbands.", name=officer.name))
        stripped = {run.officer(name, [ours, theirs]).id for name in self.keep_gear}
        if not stripped <= freed.keys():
            raise InvalidInput(_("A prisoner's gear can be kept only if this deal frees him."))
        return list(freed.values()), stripped

    def _free_ships(self, run: Run, ours: str, theirs: str, terms: str, noble: bool) -> None:
        names = dict.fromkeys(map(fold, self.ships))
        for ship in [pick_ship(run, ours, name) for name in names]:
            if ship.taken_from != theirs:
                raise Refused(
                    _(
                        "{ship} is not a prize taken from {warband}.",
                        ship=ship.name,
                        warband=run.world.name(theirs),
                    )
                )
            pass_ship(run, ship, ours, theirs, "returned")
        for _ship in range(len(names) + self.spare_ship):
            run.attempt(ShipLuck(theirs, ours, terms == "prisoner", self.ship_luck), theirs, ours)
            if noble:
                move_luck(run, ours, ARISTOCRATS_BONUS, "free-ship-bonus", Source.SUPPLEMENT, subject=theirs)


@procedure("ship-luck")
class ShipLuck(Procedure):
    owner: WarbandId
    captor: WarbandId
    gratis: bool
    """The book's figure is for a ship freed for nothing. For any other the deal must give it."""
    ship_luck: Amount | None = ask(SHIP_LUCK, None)

    def carry_out(self, run: Run) -> None:
        if (luck := run.figure("luck.ship", self.ship_luck) if self.gratis else self.ship_luck) is None:
            run.ask("ship_luck")
        move_luck(run, self.captor, luck, "free-ship", Source.BOOK, subject=self.owner)
