"""Finding a warband's items and ships, and passing them on. Every move keeps the id, so nothing is copied."""

from collections.abc import Iterable
from functools import partial

from attrs import evolve

from commands.engine.run import Run
from ledger.errors import InvalidInput, Refused
from ledger.model.fleet import ShipGained, ShipLost
from ledger.model.gear import ItemGained, ItemLost
from ledger.model.holdings import Item, Ship, name_key, shown_name
from ledger.model.officer import Officer
from ledger.streams import is_id
from ledger.text.language import _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.warband.prisoners import gear_of


def carried_by(run: Run, officer: Officer) -> list[Item]:
    return gear_of(run.world, officer)


def within_reach(run: Run, warband: str) -> list[Item]:
    """What a captive carries is out of his warband's reach."""
    items = run.world.warband(warband).items.values()
    return [item for item in items if not (item.holder and run.world.officer(item.holder).captor)]


def pick_items(run: Run, among: list[Item], owner: str, name: str, count: int) -> list[Item]:
    """`count` of the items so called. The hold's go first; between officers it never guesses."""
    key = name_key(name)
    left = {item.id: item for item in among if key in (name_key(item.name), item.id)}
    if len(left) < count:
        if is_id(name) and not left:
            raise Refused(_("{owner} no longer has that item.", owner=owner))
        hint = "" if left else did_you_mean(name, (shown_name(item.name) for item in among))
        message = _(
            "{owner} has {n} of {item}, not {count}.",
            owner=owner,
            n=len(left),
            item=quoted(shown_name(left[name].name if name in left else name)),
            count=count,
        )
        raise Refused(message + hint)

    def first(still_wanted: int) -> str:
        in_order = sorted(left.values(), key=lambda item: item.holder is not None)
        holders = dict.fromkeys(item.holder for item in in_order if item.holder)
        if in_order[0].holder and len(holders) > 1 and len(in_order) > still_wanted:
            names = ", ".join(map(run.world.name, holders))
            raise InvalidInput(
                _(
                    "Several officers have {item}: {names}. Name one.",
                    item=quoted(shown_name(name)),
                    names=names,
                )
            )
        return in_order[0].id

    return [
        left.pop(run.names.bind(f"i/{key}/{n}", left.get, partial(first, count - n))) for n in range(count)
    ]


def pass_items(
    run: Run, items: Iterable[Item], giver: str, taker: str, holder: str | None, cause: str
) -> None:
    """From the warband `giver` to `holder`, or to the hold, of the warband `taker`, which may be the same."""
    for item in items:
        if giver != taker:
            run.emit(giver, ItemLost(item, "passed"))
        origin = item.holder or (giver if giver != taker else None)
        run.emit(taker, ItemGained(evolve(item, holder=holder), cause if giver != taker else "moved", origin))


def pick_ship(run: Run, warband: str, name: str | None) -> Ship:
    """A warband with one ship need not name it."""
    owner = run.world.warband(warband)

    def find() -> str:
        found = [
            ship for ship in owner.ships.values() if name is None or fold(name) in (fold(ship.name), ship.id)
        ]
        if len(found) == 1:
            return found[0].id
        names = ", ".join(ship.name for ship in owner.ships.values()) or "-"
        raise Refused(_("Name one of the ships of {warband}: {names}.", warband=owner.name, names=names))

    return owner.ships[run.names.bind(f"s/{fold(name or '')}", owner.ships.get, find)]


def check_ship_name_is_free(run: Run, warband: str, name: str) -> None:
    if any(fold(ship.name) == fold(name) for ship in run.world.warband(warband).ships.values()):
        raise Refused(
            _(
                "{warband} already has a ship called {name}.",
                warband=run.world.name(warband),
                name=quoted(name),
            )
        )


def check_no_work_owed(run: Run, warband: str, ship: Ship) -> None:
    for question in run.questions(warband, None, "fitting"):
        if question.state["ship"] == ship.id:
            raise Refused(
                _(
                    "Work on {ship} waits for a roll ({id}). Answer that first.",
                    ship=ship.name,
                    id=question.id,
                ),
                plain=_("Work on {ship} waits for a roll. Answer that first.", ship=ship.name),
            )


def check_ship_can_pass(run: Run, ship: Ship, giver: str, taker: str) -> None:
    check_ship_name_is_free(run, taker, ship.name)
    check_no_work_owed(run, giver, ship)


def pass_ship(run: Run, ship: Ship, giver: str, taker: str, cause: str) -> None:
    check_ship_can_pass(run, ship, giver, taker)
    run.emit(giver, ShipLost(ship.id, ship.name, "passed"))
    is_prize = cause == "prize" and ship.taken_from != taker
    run.emit(taker, ShipGained(evolve(ship, taken_from=giver if is_prize else None), cause, giver))
