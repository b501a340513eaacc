"""Buying, finding, selling, giving and losing items (R6, R9 and the Merchant), and sailors."""

from typing import Annotated

from attrs import frozen

from commands.engine.fields import Amount, Name, NewName, Rarity, Reason, Signed, ask, at_field, between
from commands.engine.parties import EitherSide, Owner, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.market.holdings import pass_items, pick_items, within_reach
from commands.rules.market.prices import DICE, Terms, priced, purchase, terms_for
from commands.rules.warband.abilities import works
from commands.rules.warband.gold import pay
from ledger.errors import InvalidInput, Refused
from ledger.model.gear import ItemGained, ItemLost, SailorsChanged
from ledger.model.holdings import Item, known_name, name_key, shown_name
from ledger.model.vocabulary import Ability, Source
from ledger.model.warband import GoldMoved
from ledger.references import OfficerId, WarbandId
from ledger.streams import ITEM
from ledger.text.language import N_, _
from ledger.text.spelling import quoted

MOST_ITEMS = 5_000
"""In one warband at one time."""

Count = Annotated[int, between(1, 100)]
WARBAND = N_("The warband.")
ITEM_NAME = N_("The item's name.")
COUNT = N_("How many.")
BEARER = N_("The officer who gets it; by default it goes to the hold.")
LISTED = N_("The list price, if another was paid.")
RARITY = N_("Its rarity in your book: common, d3-1 or a roll such as 5+.")


def bearer(run: Run, warband: str, name: str | None) -> str | None:
    """The officer who is to receive something, or None for the hold."""
    if name is None:
        return None
    officer = run.officer(name, [warband])
    if officer.warband != warband:
        raise Refused(_("{name} serves in another warband.", name=officer.name))
    if officer.captor:
        run.forbid("captive", _("{name} is a captive, and nothing can reach him.", name=officer.name))
    return officer.id


def already_there(item: str) -> Refused:
    error = Refused(_("{item} is there already. Choose where it is to go.", item=quoted(shown_name(item))))
    error.path = ("to",)
    return error


def check_room(run: Run, warband: str, count: int) -> None:
    if len(run.world.warband(warband).items) + count > MOST_ITEMS:
        raise Refused(_("A warband can hold at most {n} items.", n=MOST_ITEMS))


def receive(run: Run, warband: str, name: str, count: int, holder: str | None, cause: str) -> None:
    for _copy in range(count):
        run.emit(warband, ItemGained(Item(run.names.mint(ITEM, name), name, holder), cause))


@command(
    "buy",
    N_("Buy an item. A rare one needs its roll, unless the captain is a Merchant."),
    {"warband": "Sea Hounds", "item": "rapier", "officer": "Hale", "dice": {"stock": 2}},
    dice=DICE,
)
class Buy(Command):
    warband: Name = ask(WARBAND)
    item: NewName = ask(ITEM_NAME)
    count: Count = ask(COUNT, 1)
    officer: Name | None = ask(BEARER, None)
    price: Amount | None = ask(N_("The price of one; by default your book's."), None)
    listed: Amount | None = ask(LISTED, None)
    reason: Reason | None = ask(N_("Why the price differs."), None)
    rarity: Rarity | None = ask(RARITY, None)

    def parties(self) -> Parties:
        return Owner(self.warband, self.officer, ((f"items.{name_key(self.item)}.rarity", self.rarity),))

    @at_field(purse="price", rarity="count", captive="officer")
    def carry_out(self, run: Run) -> None:
        warband, name = run.about_warband(self.warband).id, known_name(self.item)
        terms = priced(terms_for(run, "items", name, self.price, self.listed, self.rarity, self.reason), self)
        exempt = terms.rare and works(run, warband, Ability.MERCHANT)
        run.attempt(
            Shopping(warband, terms, self.count, bearer(run, warband, self.officer), exempt), warband, warband
        )


@procedure("shopping", dice=DICE)
class Shopping(Procedure):
    warband: WarbandId
    terms: Terms
    count: int
    holder: OfficerId | None
    exempt: bool

    def carry_out(self, run: Run) -> None:
        check_room(run, self.warband, self.count)
        bought = purchase(run, self.warband, self.terms, self.count, "buy", exempt=self.exempt)
        officer = run.world.officer(self.holder) if self.holder else None
        receive(
            run,
            self.warband,
            self.terms.name,
            bought,
            officer.id if officer and not officer.gone else None,
            "bought",
        )


@command("find", N_("Gain an item without paying for it."), {"warband": "Sea Hounds", "item": "spyglass"})
class Find(Command):
    warband: Name = ask(WARBAND)
    item: NewName = ask(ITEM_NAME)
    count: Count = ask(COUNT, 1)
    officer: Name | None = ask(BEARER, None)

    def parties(self) -> Parties:
        return Owner(self.warband, self.officer)

    @at_field("count", captive="officer")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        check_room(run, warband, self.count)
        receive(run, warband, known_name(self.item), self.count, bearer(run, warband, self.officer), "found")


@frozen(kw_only=True)
class Parting:
    """The fields that say which items a warband parts with."""

    warband: Name = ask(WARBAND)
    item: Name = ask(ITEM_NAME)
    count: Count = ask(COUNT, 1)
    officer: Name | None = ask(N_("The officer who has it, if several do."), None)

    @at_field("count", captive="officer")
    def picked(self, run: Run, skipping: str | None = "") -> tuple[str, list[Item]]:
        """The warband's id and the items, but for those that `skipping` already holds."""
        warband = run.world.warband(run.subject)
        holder = bearer(run, warband.id, self.officer)
        among = [item for item in within_reach(run, warband.id) if holder in (None, item.holder)]
        holders = {item.holder for item in among if name_key(self.item) in (name_key(item.name), item.id)}
        if holders == {skipping}:
            raise already_there(self.item)
        among = [item for item in among if item.holder != skipping]
        return warband.id, pick_items(run, among, run.world.name(holder or warband.id), self.item, self.count)


@command("sell", N_("Sell an item."), {"warband": "Sea Hounds", "item": "spyglass", "price": 4})
class Sell(Parting, Command):
    price: Amount | None = ask(N_("What one fetches, by your book."), None)

    def parties(self) -> Parties:
        return Owner(self.warband, self.officer)

    def carry_out(self, run: Run) -> None:
        run.about_warband(self.warband)
        warband, items = self.picked(run)
        price = run.needed_figure(f"{run.row_of('items', items[0].name)}.resale", self, "price")
        for item in items:
            run.emit(warband, ItemLost(item, "sold"))
        run.emit(
            warband, GoldMoved(price * self.count, "sell", Source.BOOK, text=items[0].name, count=self.count)
        )


@command("lose", N_("An item is lost, broken or used up."), {"warband": "Sea Hounds", "item": "spyglass"})
class Lose(Parting, Command):
    reason: Reason | None = ask(N_("Why."), None)

    def parties(self) -> Parties:
        return Owner(self.warband, self.officer)

    def carry_out(self, run: Run) -> None:
        run.about_warband(self.warband)
        warband, items = self.picked(run)
        for item in items:
            run.emit(warband, ItemLost(item, "lost", self.reason))


@command(
    "give",
    N_("Hand an item to an officer, put it in the hold, or give it to another warband."),
    {"warband": "Sea Hounds", "item": "rapier", "to": "Reed"},
)
class Give(Parting, Command):
    to: Name | None = ask(BEARER, None)
    to_warband: Name | None = ask(N_("The warband that gets it, if another."), None)

    def parties(self) -> Parties:
        return Owner(self.warband, self.officer)

    def carry_out(self, run: Run) -> None:
        giver = run.about_warband(self.warband).id
        taker = run.warband(self.to_warband).id if self.to_warband else giver
        with at_field("to"):
            holder = bearer(run, taker, self.to)
        check_room(run, taker, 0 if taker == giver else self.count)
        pass_items(run, self.picked(run, holder if taker == giver else "")[1], giver, taker, holder, "given")


@command("sailors", N_("Take on sailors, or lose some."), {"warband": "Sea Hounds", "change": 4, "price": 5})
class Sailors(Command):
    warband: Name = ask(WARBAND)
    change: Signed = ask(N_("How many join; negative for losses."))
    price: Amount | None = ask(N_("The price of one; by default your book's."), None)
    reason: Reason | None = ask(N_("Why."), None)

    def parties(self) -> Parties:
        return EitherSide(self.warband) if self.change < 0 else Owner(self.warband)

    @at_field("change")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband)
        if self.change == 0 or (self.change < 0 and self.price):
            raise InvalidInput(_("Give a change other than 0, and a price only for what is added."))
        if warband.sailors + self.change < 0:
            raise Refused(
                _(
                    "{warband} cannot lose {n}: its sailors number {have}.",
                    warband=warband.name,
                    n=-self.change,
                    have=warband.sailors,
                )
            )
        run.emit(warband.id, SailorsChanged(self.change, self.reason))
        if self.change > 0:
            price = run.needed_figure("prices.sailor", self, "price")
            pay(run, warband.id, price * self.change, "sailors", Source.BOOK, count=self.change)
