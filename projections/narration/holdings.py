"""Items, sailors and ships in words."""

from ledger.events import Event
from ledger.model.fleet import ShipAltered, ShipGained, ShipLost
from ledger.model.gear import ItemGained, ItemLost, RarityMet, SailorsChanged
from ledger.model.holdings import shown_name
from ledger.text.language import N_, _, ngettext
from projections.narration.narrator import Narrator, tells

LOSSES = {
    (True, True): N_("{item}{times}: sold from {origin}."),
    (True, False): N_("{item}{times}: sold from the hold of {origin}."),
    (False, True): N_("{item}{times}: lost from {origin}."),
    (False, False): N_("{item}{times}: lost from the hold of {origin}."),
}
"""By whether the item was sold, and whether an officer carried it."""


def with_reason(sentence: str, text: str | None) -> list[str]:
    return [sentence, *([_("Reason: {reason}", reason=text)] if text else [])]


def _items(stored: str, count: int) -> dict[str, str]:
    """The count is apart from the name, which Russian puts in quotes."""
    return {"item": shown_name(stored), "times": f" ×{count}" if count > 1 else ""}


@tells(ItemGained, counted=True)
def item_gained(fact: ItemGained, event: Event, narrator: Narrator, count: int = 1) -> str:
    items, warband = _items(fact.item.name, count), narrator.name(event.originator_id)
    origin = narrator.name(fact.other) if fact.other else None
    is_new = fact.cause in ("bought", "found")
    if not fact.item.holder:
        if is_new or not origin:
            return _("{item}{times}: goes to the hold of {warband}.", warband=warband, **items)
        sentence = N_("{item}{times}: passes from {origin} to the hold of {warband}.")
        return _(sentence, origin=origin, warband=warband, **items)
    to = narrator.name(fact.item.holder)
    if is_new:
        return _("{item}{times}: goes to {to}.", to=to, **items)
    if not origin:
        return _("{item}{times}: passes from the hold of {warband} to {to}.", warband=warband, to=to, **items)
    return _("{item}{times}: passes from {origin} to {to}.", origin=origin, to=to, **items)


@tells(ItemLost, counted=True)
def item_lost(fact: ItemLost, event: Event, narrator: Narrator, count: int = 1) -> list[str]:
    if fact.cause == "passed":
        return []
    sentence = LOSSES[fact.cause == "sold", bool(fact.item.holder)]
    origin = narrator.name(fact.item.holder or event.originator_id)
    return with_reason(_(sentence, origin=origin, **_items(fact.item.name, count)), fact.text)


@tells(RarityMet)
def rarity_met(fact: RarityMet, event: Event, narrator: Narrator) -> str:
    if not fact.offered:
        return _(
            "{item}: none on offer for {warband} this turn.",
            item=shown_name(fact.name),
            warband=narrator.subject(event),
        )
    return _("{item}: {n} on offer this turn.", item=shown_name(fact.name), n=fact.offered)


@tells(SailorsChanged)
def sailors_changed(fact: SailorsChanged, event: Event, narrator: Narrator) -> list[str]:
    n, warband = abs(fact.change), narrator.subject(event)
    if fact.change > 0:
        said = ngettext(
            "{warband} takes on {n} sailor.", "{warband} takes on {n} sailors.", n, warband=warband
        )
    else:
        said = ngettext("{warband} loses {n} sailor.", "{warband} loses {n} sailors.", n, warband=warband)
    return with_reason(said, fact.text)


@tells(ShipGained)
def ship_gained(fact: ShipGained, event: Event, narrator: Narrator) -> list[str]:
    sentence = {
        "prize": N_("{warband} takes the ship {ship} from {other}."),
        "returned": N_("{other} gives the ship {ship} back to {warband}."),
    }.get(fact.cause, N_("{warband} has a new ship, {ship} ({model})."))
    other = narrator.name(fact.other) if fact.other else ""
    ship = fact.ship
    lines = [_(sentence, warband=narrator.subject(event), ship=ship.name, model=ship.model, other=other)]
    if fact.cause == "bought" and ship.modifications:
        names = ", ".join(shown_name(each.name) for each in ship.modifications)
        lines.append(_("Included in its price: {modifications}.", modifications=names))
    return lines


@tells(ShipAltered)
def ship_altered(fact: ShipAltered, event: Event, narrator: Narrator) -> str:
    if fact.name:
        return _("{was} is now called {name}.", was=fact.called, name=fact.name)
    if fact.fitted:
        return _("Fitted to {ship}: {name}.", ship=fact.called, name=shown_name(fact.fitted.name))
    if fact.removed:
        return _("Removed from {ship}: {name}.", ship=fact.called, name=shown_name(fact.removed))
    return _("Guns of {ship}: {change:+}.", ship=fact.called, change=fact.guns)


@tells(ShipLost)
def ship_lost(fact: ShipLost, event: Event, narrator: Narrator) -> list[str]:
    if fact.cause == "passed":
        return []
    sentence = (
        N_("{warband} sells the ship {ship}.")
        if fact.cause == "sold"
        else N_("{warband} loses the ship {ship}.")
    )
    said = with_reason(_(sentence, warband=narrator.subject(event), ship=fact.called), fact.text)
    if fact.free_work:
        work = ", ".join(map(shown_name, fact.free_work))
        said.append(_("It goes with work that the Carpenter did free: {work}.", work=work))
    return said
