"""Ships, their guns and their modifications, with the Naval Officer and the Carpenter."""

from attrs import evolve

from commands.engine.fields import (
    Amount,
    Label,
    Labels,
    Name,
    NewName,
    Rarity,
    Reason,
    Signed,
    ask,
    at_field,
    missing,
)
from commands.engine.parties import Owner, Parties, Spoils
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Pause, Procedure, Run
from commands.engine.unused_fields import leave_unused
from commands.rules.market.carpenter import Work, is_free, resembled
from commands.rules.market.gear import LISTED, RARITY, WARBAND
from commands.rules.market.holdings import check_no_work_owed, check_ship_name_is_free, pass_ship, pick_ship
from commands.rules.market.prices import DICE, Terms, check_standing_offer, priced, purchase, terms_for
from commands.rules.warband.abilities import works
from commands.rules.warband.gold import pay
from ledger.errors import InvalidInput, Refused
from ledger.model.dice import Unused
from ledger.model.fleet import ShipAltered, ShipGained, ShipLost
from ledger.model.holdings import Modification, Ship, known_name, name_key, shown_name
from ledger.model.mends import Mend
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Source
from ledger.model.warband import GoldMoved, Warband
from ledger.references import ThingId, WarbandId
from ledger.streams import SHIP
from ledger.text.language import N_, _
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


WHICH = N_("The ship, if the warband has several.")
PRICE = N_("The price; by default your book's.")
GUN_PRICE = N_("The price of one gun; by default your book's.")


def check_guns(run: Run, model: str, guns: int, ordered_by: str | None = None) -> None:
    """`ordered_by` is the warband, for the guns that are ordered with a new ship."""
    if (most := run.figure(f"ships.{name_key(model)}.most_guns")) is None or guns <= most:
        return
    if not (ordered_by and _orders_any_number(run, ordered_by)):
        run.forbid("A35", _("By your book the most guns for {model} is {n}.", model=quoted(model), n=most))


def is_first_ship(buyer: Warband) -> bool:
    return not (buyer.ships or buyer.last_battle)


def _orders_any_number(run: Run, warband: str) -> bool:
    return (
        run.world.holder(warband, Ability.NAVAL_OFFICER) is not None
        and run.reading(Ruling.NAVAL_GUNS) == "any-number"
        and works(run, warband, Ability.NAVAL_OFFICER)
    )


@command(
    "ship",
    N_("Buy a ship. A Naval Officer needs no rarity roll and pays nothing for extra guns."),
    {"warband": "Sea Hounds", "name": "Swift", "model": "sloop", "price": 80, "guns": 4},
    dice=DICE,
)
class BuyShip(Command):
    warband: Name = ask(WARBAND)
    name: NewName = ask(N_("The ship's name."))
    model: Label = ask(N_("Its class in your book."))
    price: Amount | None = ask(PRICE, None)
    guns: Amount | None = ask(N_("The guns that its class comes with."), None)
    extra_guns: Amount = ask(N_("Guns ordered on top of those."), 0)
    gun_price: Amount | None = ask(GUN_PRICE, None)
    modifications: Labels = ask(N_("Modifications ordered with it, at your book's price and rarity."), ())
    built_in: Labels = ask(N_("Modifications that are part of its class, and cost nothing more."), ())
    starting: bool = ask(N_("It is the warband's starting ship, which needs no rarity roll."), False)
    listed: Amount | None = ask(LISTED, None)
    reason: Reason | None = ask(N_("Why the price differs."), None)
    rarity: Rarity | None = ask(RARITY, None)

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field("name", purse="price", A35="extra_guns", rarity="rarity")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband)
        terms = priced(
            terms_for(run, "ships", self.model, self.price, self.listed, self.rarity, self.reason), self
        )
        guns = run.needed_figure(f"{terms.key}.guns", self, "guns") + self.extra_guns
        check_guns(run, self.model, guns, warband.id)
        if self.starting and not is_first_ship(warband):
            run.forbid("rarity", _("Only a first ship, bought before any battle, is a starting ship."))
        at_stake = self.extra_guns > 0 or (terms.rare and not self.starting)
        naval = at_stake and works(run, warband.id, Ability.NAVAL_OFFICER)
        each = run.needed_figure("prices.gun", self, "gun_price") if self.extra_guns and not naval else 0
        if naval or not self.extra_guns:
            why = Unused.FREE_GUNS if self.extra_guns else Unused.NO_EXTRA_GUNS
            leave_unused(run, why, gun_price=self.gun_price)
        ship_id = run.names.mint(SHIP, self.name)
        included, fittings = self._sort_modifications(run, warband.id, ship_id)
        ship = Ship(ship_id, self.name, self.model, guns, included)
        exempt = naval or self.starting
        order = ShipOrder(warband.id, terms, ship, self.extra_guns, each, naval, exempt, fittings)
        run.attempt(order, warband.id, warband.id)

    def _sort_modifications(
        self, run: Run, warband: str, ship: str
    ) -> tuple[tuple[Modification, ...], tuple[Fitting, ...]]:
        """Those that come with the ship, and those for which the book has a price or a rarity."""
        included, fittings, book = [], [], run.world.campaign.book
        of_its_class = set(map(name_key, self.built_in))
        named = {name_key(name): known_name(name) for name in (*self.built_in, *self.modifications)}
        for key, name in named.items():
            is_listed = {f"modifications.{key}.{each}" for each in ("price", "rarity")} & book.keys()
            if key in of_its_class or not (is_listed and run.mended(Mend.NOTHING_UNSEEN)):
                included.append(Modification(name))
                continue
            free = is_free(run, warband, name, Work.EXCEPTED if resembled(name) else Work.ORDINARY)
            terms = terms_for(run, "modifications", name, None, None, None, None)
            if not (terms or free):
                raise Refused(
                    _(
                        "The book has the rarity of {name}, but no price. "
                        "Fit it afterwards, or list it as part of the class.",
                        name=quoted(shown_name(name)),
                    )
                )
            terms = terms if terms and not free else free_terms(run, name, terms, None)
            fittings.append(fitting(run, warband, ship, terms, free))
        return tuple(included), tuple(fittings)


@procedure("ship-order", dice=DICE)
class ShipOrder(Procedure):
    warband: WarbandId
    terms: Terms
    ship: Ship
    extra_guns: int
    gun_price: int
    naval: bool
    exempt: bool
    fittings: tuple[Fitting, ...] = ()

    def carry_out(self, run: Run) -> None:
        check_ship_name_is_free(run, self.warband, self.ship.name)
        for each in self.fittings:
            if each.terms.rare and not each.exempt:
                check_standing_offer(run, self.warband, each.terms, 1)
        surcharge = self.extra_guns * self.gun_price
        extra = surcharge + sum(each.terms.price for each in self.fittings)
        if purchase(run, self.warband, self.terms, 1, "buy", exempt=self.exempt, extra=extra):
            if self.extra_guns:
                cause, source = ("naval-guns", Source.SUPPLEMENT) if self.naval else ("guns", Source.BOOK)
                pay(run, self.warband, surcharge, cause, source, count=self.extra_guns)
            run.emit(self.warband, ShipGained(self.ship, "bought"))
            self._fit_out(run)

    def _fit_out(self, run: Run) -> None:
        """Each takes the next die that there is. One that finds none becomes a question of its own."""
        waiting = []
        for each in self.fittings:
            try:
                each.carry_out(run)
            except Pause:
                waiting.append(each)
        run.dice.set_aside((), self.warband, waiting=False)  # Those that the ship's question still held.
        for each in waiting:
            run.attempt(each, self.warband, self.warband)


@command("guns", N_("Add guns to a ship, or lose some."), {"warband": "Sea Hounds", "change": 2, "price": 10})
class Guns(Command):
    warband: Name = ask(WARBAND)
    change: Signed = ask(N_("How many are added; negative for losses."))
    ship: Name | None = ask(WHICH, None)
    price: Amount | None = ask(GUN_PRICE, None)

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field("change")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        ship = pick_ship(run, warband, self.ship)
        if self.change == 0 or (self.change < 0 and self.price):
            raise InvalidInput(_("Give a change other than 0, and a price only for what is added."))
        if ship.guns + self.change < 0:
            raise Refused(
                _(
                    "{ship} cannot lose {n}: its guns number {have}.",
                    ship=ship.name,
                    n=-self.change,
                    have=ship.guns,
                )
            )
        run.emit(warband, ShipAltered(ship.id, ship.name, guns=self.change))
        if self.change > 0:
            check_guns(run, ship.model, ship.guns + self.change)
            price = run.needed_figure("prices.gun", self, "price")
            pay(run, warband, price * self.change, "guns", Source.BOOK, count=self.change)


@command(
    "fit",
    N_("Fit a modification to a ship, or remove one. A Carpenter does most of them free."),
    {"warband": "Sea Hounds", "modification": "copper sheathing", "price": 15},
    dice=DICE,
)
class Fit(Command):
    warband: Name = ask(WARBAND)
    modification: NewName = ask(N_("The modification's name."))
    ship: Name | None = ask(WHICH, None)
    remove: bool = ask(N_("Remove it. The price is then that of the work, and nothing is refunded."), False)
    price: Amount | None = ask(PRICE, None)
    rarity: Rarity | None = ask(RARITY, None)
    work: Work | None = ask(
        N_("Whether it is the reinforced armament, reinforced hull or roomy hold, which are never free."),
        None,
    )

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field("modification", purse="price")
    def carry_out(self, run: Run) -> None:
        warband, name = run.about_warband(self.warband).id, known_name(self.modification)
        ship = pick_ship(run, warband, self.ship)
        free = is_free(run, warband, name, self.work)
        is_known = fitted_to(ship, name) or f"modifications.{name_key(name)}.price" in run.world.campaign.book
        if self.work is Work.EXCEPTED and not is_known:
            name = str(resembled(name) or name)
        if free:
            leave_unused(run, Unused.FREE_WORK, price=self.price or None)
        elif self.work is Work.ORDINARY:
            leave_unused(run, Unused.SAME_PRICE, work=self.work)
        if self.remove:
            leave_unused(run, Unused.NO_RARITY, rarity=self.rarity)
            self._remove(run, warband, ship, name, free)
            return
        terms = terms_for(run, "modifications", name, self.price, None, self.rarity, None)
        terms = free_terms(run, name, terms, self.rarity) if free else priced(terms, self)
        run.attempt(fitting(run, warband, ship.id, terms, free), warband, warband)

    def _remove(self, run: Run, warband: str, ship: Ship, name: str, free: bool) -> None:
        if not (fitted := fitted_to(ship, name)):
            raise Refused(
                _("{ship} has no modification {name}.", ship=ship.name, name=quoted(shown_name(name)))
            )
        price = 0 if free else self.price
        if price is None:
            raise missing(self, "price")
        run.emit(warband, ShipAltered(ship.id, ship.name, removed=fitted.name))
        pay(
            run,
            warband,
            price,
            "carpenter" if free else "refit",
            Source.SUPPLEMENT if free else Source.BOOK,
            text=fitted.name,
        )


@command("prize", N_("Take another warband's ship."), {"warband": "Sea Hounds", "from": "Zeeleeuwen"})
class Prize(Command):
    warband: Name = ask(N_("The warband that takes the ship."))
    from_: Name = ask(N_("The warband that loses it."))
    ship: Name | None = ask(WHICH, None)

    def parties(self) -> Parties:
        return Spoils(warband=self.warband, rival=self.from_)

    @at_field("ship")
    def carry_out(self, run: Run) -> None:
        taker, loser = run.about_warband(self.warband).id, run.names.warband(self.from_).id
        if taker == loser:
            raise InvalidInput(_("Name two different warbands."))
        pass_ship(run, pick_ship(run, loser, self.ship), loser, taker, "prize")


@command("scrap", N_("Sell a ship, or record its loss."), {"warband": "Sea Hounds", "price": 40})
class Scrap(Command):
    warband: Name = ask(WARBAND)
    ship: Name | None = ask(WHICH, None)
    price: Amount | None = ask(N_("What it fetches, if it is sold."), None)
    reason: Reason | None = ask(N_("Why."), None)

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field(A35="price")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        ship = pick_ship(run, warband, self.ship)
        free = tuple(each.name for each in ship.modifications if each.free and self.price)
        if free and not run.mended(Mend.LEAGUE_RULES):
            free = ()
            run.forbid(
                "A35",
                _("The Carpenter's free work cannot be sold. Remove it from {ship} first.", ship=ship.name),
            )
        check_no_work_owed(run, warband, ship)
        cause = "lost" if self.price is None else "sold"
        run.emit(warband, ShipLost(ship.id, ship.name, cause, self.reason, free))
        if self.price is not None:
            run.emit(warband, GoldMoved(self.price, "sell", Source.BOOK, text=ship.name))
