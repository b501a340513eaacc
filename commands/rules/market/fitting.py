"""Fitting one modification to a ship, whether it is ordered with the ship or later (A35)."""

from attrs import evolve

from commands.engine.registry import procedure
from commands.engine.run import Procedure, Run
from commands.rules.market.prices import DICE, Terms, purchase
from commands.rules.warband.abilities import works
from ledger.errors import Refused
from ledger.model.fleet import ShipAltered
from ledger.model.holdings import Modification, Ship, name_key, shown_name
from ledger.model.vocabulary import Ability, Source
from ledger.references import ThingId, WarbandId
from ledger.text.language import _
from ledger.text.spelling import quoted


def fitted_to(ship: Ship, name: str) -> Modification | None:
    return next((each for each in ship.modifications if name_key(each.name) == name_key(name)), None)


@procedure("fitting", dice=DICE)
class Fitting(Procedure):
    warband: WarbandId
    ship: ThingId
    terms: Terms
    free: bool
    exempt: bool

    def carry_out(self, run: Run) -> None:
        ship, name = run.world.warband(self.warband).ships[self.ship], self.terms.name
        if fitted_to(ship, name):
            raise Refused(_("{ship} already has {name}.", ship=ship.name, name=quoted(shown_name(name))))
        if purchase(
            run, self.warband, self.terms, 1, "carpenter" if self.free else "refit", exempt=self.exempt
        ):
            run.emit(self.warband, ShipAltered(ship.id, ship.name, fitted=Modification(name, self.free)))


def fitting(run: Run, warband: str, ship: str, terms: Terms, free: bool) -> Fitting:
    """A Naval Officer needs no rarity roll, but he pays."""
    return Fitting(warband, ship, terms, free, terms.rare and works(run, warband, Ability.NAVAL_OFFICER))


def free_terms(run: Run, name: str, listed: Terms | None, rarity: str | None) -> Terms:
    """A Carpenter waives the price, not the rarity roll."""
    key = f"modifications.{name_key(name)}"
    terms = listed or Terms(key, name, 0, Source.SUPPLEMENT, run.figure(f"{key}.rarity", rarity))
    return evolve(terms, price=0, source=Source.SUPPLEMENT)
