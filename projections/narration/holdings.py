"""Items, sailors and ships in words."""

from ledger.events import Event
from ledger.model.fleet import ShipAltered, ShipGained, ShipLost
from ledger.model.gear import ItemGained, ItemLost, RarityMet, SailorsChanged
from ledger.model.holdings import shown_name
from ledger.text.language import N_, _, ngettext
from projections.narration.narrator import Narrator, tells


def _place(holder: str | None, warband: str, narrator: Narrator) -> str:
    return narrator.name(holder) if holder else _("the hold of {warband}", warband=narrator.name(warband))


def with_reason(sentence: str, text: str | None) -> list[str]:
    return [sentence, *([_("Reason: {reason}", reason=text)] if text else [])]


@tells(ItemGained)
def item_gained(fact: ItemGained, event: Event, narrator: Narrator) -> str:
    item, to = shown_name(fact.item.name), _place(fact.item.holder, event.originator_id, narrator)
    if fact.cause in ("bought", "found"):
        return _("{item}: goes to {to}.", item=item, to=to)
    origin = narrator.name(fact.other) if fact.other else _place(None, event.originator_id, narrator)
    return _("{item}: passes from {origin} to {to}.", item=item, origin=origin, to=to)


@tells(ItemLost)
def item_lost(fact: ItemLost, event: Event, narrator: Narrator) -> list[str]:
    if fact.cause == "passed":
        return []
    sentence = (
        N_("{item}: sold from {origin}.") if fact.cause == "sold" else N_("{item}: lost from {origin}.")
    )
    origin = _place(fact.item.holder, event.originator_id, narrator)
    return with_reason(_(sentence, item=shown_name(fact.item.name), origin=origin), fact.text)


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
def ship_gained(fact: ShipGained, event: Event, narrator: Narrator) -> str:
    sentence = {
        "prize": N_("{warband} takes the ship {ship} from {other}."),
        "returned": N_("{other} gives the ship {ship} back to {warband}."),
    }.get(fact.cause, N_("{warband} has a new ship, {ship} ({model})."))
    other = narrator.name(fact.other) if fact.other else ""
    return _(
        sentence, warband=narrator.subject(event), ship=fact.ship.name, model=fact.ship.model, other=other
    )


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
    return with_reason(_(sentence, warband=narrator.subject(event), ship=fact.called), fact.text)
