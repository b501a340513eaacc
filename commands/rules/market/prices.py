"""Prices and rarity, for items, ships and modifications alike.

"d3-1" is read as the copies on offer, and "5+" as one copy on offer on that roll. A roll stands for the turn.
"""

from attrs import frozen

from commands.engine.fields import missing
from commands.engine.run import Run
from commands.engine.unused_fields import leave_unused, typed
from commands.rules.warband.gold import check_purse, pay
from ledger.model.dice import Purpose, Unused
from ledger.model.gear import RarityMet
from ledger.model.holdings import shown_name
from ledger.model.mends import Mend
from ledger.model.vocabulary import Source
from ledger.text.language import _
from projections.warband.ranks import SUPPLEMENTS_FIGURES

DICE = (Purpose.RARITY, Purpose.STOCK)


@frozen
class Terms:
    """The terms of one purchase, fixed when it is asked for, so that a die that is owed cannot reprice it."""

    key: str
    name: str
    price: int
    source: Source
    rarity: str | None = None
    listed: int | None = None
    remark: str | None = None

    @property
    def rare(self) -> bool:
        return self.rarity not in (None, "common")


def terms_for(
    run: Run,
    section: str,
    name: str,
    price: int | None,
    listed: int | None,
    rarity: str | None,
    remark: str | None,
) -> Terms | None:
    """None if neither the entry, the book nor the supplement gives a price."""
    key = run.row_of(section, name)
    if usual := SUPPLEMENTS_FIGURES.get(f"{key}.price"):
        if run.mended(Mend.LEAGUE_RULES):
            listed = run.figure(f"{key}.price", price if listed is None and run.common.remember else listed)
            rarity = run.figure(f"{key}.rarity", rarity)
        else:
            listed = None
        listed, rarity = usual if listed is None else listed, rarity or SUPPLEMENTS_FIGURES[f"{key}.rarity"]
        source = Source.SUPPLEMENT if listed == usual else Source.HOUSE
    else:
        # A price other than the book's is what was paid this time, unless the entry says to remember it.
        is_listing = listed is None and (run.common.remember or run.figure(f"{key}.price") is None)
        listed = run.figure(f"{key}.price", price if is_listing else listed)
        source, rarity = Source.BOOK, run.figure(f"{key}.rarity", rarity)
    if listed is None:
        return None
    if price is None or price == listed:
        return Terms(key, name, listed, source, rarity, remark=remark)
    return Terms(key, name, price, Source.ADJUSTMENT, rarity, listed, remark)


def priced(terms: Terms | None, command: object) -> Terms:
    if terms is None:
        raise missing(command, "price")
    return terms


def purchase(
    run: Run, warband: str, terms: Terms, count: int, cause: str, *, exempt: bool, extra: int = 0
) -> int:
    """Pays for as many of `count` as are on offer, and returns how many. `extra` must be affordable too."""
    check_purse(run, warband, terms.price * count + extra)
    if count := _on_offer(run, warband, terms, count, exempt):
        listed = None if terms.listed is None else terms.listed * count
        pay(
            run,
            warband,
            terms.price * count,
            cause,
            terms.source,
            text=terms.name,
            listed=listed,
            remark=terms.remark,
            count=count,
        )
    return count


def check_standing_offer(run: Run, warband: str, terms: Terms, count: int) -> int | None:
    """What this turn's roll leaves on offer, which must be enough. None if there has been no roll."""
    offer = run.world.warband(warband).offers.get(terms.key)
    if not offer or offer.turn != run.world.campaign.turn:
        return None
    if count > offer.left:
        run.forbid(
            "rarity",
            _("This turn's roll leaves {n} of {item} on offer.", n=offer.left, item=shown_name(terms.name)),
        )
    return offer.left


def _on_offer(run: Run, warband: str, terms: Terms, count: int, exempt: bool) -> int:
    if exempt or not (terms.rarity and terms.rare):
        _pass_over(run, Unused.NO_RARITY)
        if terms.rare:
            leave_unused(run, Unused.NO_RARITY, rarity=typed(run, "rarity"))
        return count
    if (offered := check_standing_offer(run, warband, terms, count)) is not None:
        _pass_over(run, Unused.ROLL_STANDS)
        leave_unused(run, Unused.ROLL_STANDS, rarity=typed(run, "rarity"))
    else:
        stocked = terms.rarity == "d3-1"
        face = run.roll(Purpose.STOCK if stocked else Purpose.RARITY, warband)
        offered = face - 1 if stocked else int(face >= int(terms.rarity[0]))
        count = min(count, offered)
    run.emit(warband, RarityMet(terms.key, terms.name, run.world.campaign.turn, offered, count))
    return count


def _pass_over(run: Run, why: Unused) -> None:
    for purpose in DICE:
        run.pass_over(purpose, why)
