"""Gear that was taken from a prisoner before the campaign began, and that goes back with him."""

from attrs import frozen

from commands.engine.fields import Name, ask
from commands.engine.run import Run
from ledger.errors import Refused
from ledger.model.holdings import name_key, shown_name
from ledger.model.officer import Officer
from ledger.model.roster import PrisonerStripped
from ledger.streams import ITEM
from ledger.text.language import N_, _
from ledger.text.spelling import fold, quoted


@frozen(kw_only=True)
class Plunder:
    prisoner: Name = ask(N_("The prisoner."))
    warband: Name = ask(N_("His own warband."))
    item: Name | None = ask(N_("The item. Leave it out if it has since been sold or lost."), None)
    holder: Name | None = ask(N_("The officer who has it now; by default it lies in the hold."), None)
    returned: bool = ask(N_("His own warband has it back already."), False)


def mark_as_taken(run: Run, joining: str, plunder: Plunder) -> None:
    """The prisoner is an officer of the warband `joining`, or is held by it."""
    prisoner = _prisoner(run, joining, plunder)
    # What is gone gets an id that nobody holds, so he can never have all his gear back.
    item = _item(run, prisoner, plunder, plunder.item) if plunder.item else run.names.mint(ITEM, "")
    run.emit(prisoner.id, PrisonerStripped((item,)))


def _prisoner(run: Run, joining: str, plunder: Plunder) -> Officer:
    ours = run.world.warband(joining)
    wanted = fold(plunder.prisoner), fold(plunder.warband)
    for man in map(run.world.officer, (*ours.officers, *ours.prisoners)):
        if man.captor and (fold(man.name), fold(run.world.name(man.warband))) == wanted:
            return man
    raise Refused(_("{name} is not a captive.", name=plunder.prisoner))


def _item(run: Run, prisoner: Officer, plunder: Plunder, name: str) -> str:
    assert prisoner.captor
    owner = run.world.warband(prisoner.warband if plunder.returned else prisoner.captor)
    held = run.world.warband(prisoner.captor).prisoners
    marked = {item for each in held for item in run.world.officer(each).stripped}
    wanted = name_key(name), fold(plunder.holder or "")
    for item in owner.items.values():
        holder = run.world.name(item.holder) if item.holder else ""
        if item.id not in marked and (name_key(item.name), fold(holder)) == wanted:
            return item.id
    raise Refused(
        _(
            "{owner} has no {item} that could have been taken from {name}.",
            owner=plunder.holder or owner.name,
            item=quoted(shown_name(name)),
            name=prisoner.name,
        )
    )
