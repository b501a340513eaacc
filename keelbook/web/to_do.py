"""What is the reader's to do now. A player's items come from the functions under `@source`."""

from collections.abc import Callable, Iterable, Iterator

from attrs import frozen
from flask import url_for

from keelbook import Sheet, Waiting
from keelbook.web.context import author, club, is_referee, overview, own_sheet, player, sheets
from ledger.text.language import _
from projections.battle.battles import BattleRecord

_HIS_TO_GIVE = ("loot", "xp", "luck-gain", "luck-spend", "luck-lose")
"""An opponent may well record who went out, or was captured, without typing that side."""


def awaited_halves() -> list[BattleRecord]:
    """Of this turn and the last, oldest first. One that he has confirmed or added to awaits nothing."""
    if not (sheet := own_sheet()):
        return []
    silent = [
        battle
        for battle in club().battles()
        if battle.ended
        and battle.turn >= sheet.turn - 1
        and sheet.id in battle.warband_ids
        and not any(each.warband_id == sheet.id for each in battle.confirmations)
        and not any(each.warband == sheet.warband and each.kind in _HIS_TO_GIVE for each in battle.figures)
    ]
    since = club().log(after=min(battle.entry for battle in silent) - 1) if silent else []
    told = {
        e.battle for e in since if e.by == author() and e.do in ("battle", "result", "side") and not e.void
    }
    return [battle for battle in silent if battle.name not in told]


@frozen
class Task:
    lines: tuple[str, ...]
    label: str
    """Of the button that leads to `address`."""
    address: str


Source = Callable[[Sheet], Iterable[Task]]
SOURCES: list[Source] = []
"""In the order shown."""


def source(find: Source) -> Source:
    SOURCES.append(find)
    return find


def tasks() -> list[Task]:
    """The reader's. Visitors have none."""
    if is_referee():
        return [_waiting(each, _("Look at it")) for each in club().waiting()]
    if sheet := own_sheet():
        return [] if sheet.retired else [task for find in SOURCES for task in find(sheet)]
    if player():
        return [Task((_("You have no warband yet."),), _("Found a warband"), url_for("founding.found"))]
    return []


@source
def open_battles(sheet: Sheet) -> Iterator[Task]:
    for battle in overview().battles:
        if not battle.ended and sheet.id in battle.side_ids:
            yield Task(
                (_("{battle} has no result yet.", battle=battle.name),),
                _("Record the result"),
                url_for("aftermath.aftermath", battle=battle.id),
            )


def _waiting(asked: Waiting, label: str) -> Task:
    return Task(asked.lines, label, url_for("waiting.waiting", n=asked.entry))


@source
def games_overdue(sheet: Sheet) -> Iterator[Task]:
    if any(each.warband_id == sheet.id for each in club().waiting()):
        return
    for sides in (each for each in club().games_overdue() if sheet.id in each):
        game = " – ".join(each.warband for each in sheets(retired=True) if each.id in sides)
        yield Task(
            (_("Last turn's game is not recorded: {game}.", game=game),),
            _("Record a battle"),
            url_for("aftermath.aftermath", side=sides),
        )


@source
def left_for_the_referee(sheet: Sheet) -> Iterator[Task]:
    for asked in (each for each in club().waiting() if each.warband_id == sheet.id):
        yield _waiting(asked, _("Waiting for the referee"))


@source
def halves_awaited(_sheet: Sheet) -> Iterator[Task]:
    for battle in awaited_halves():
        yield Task(
            (_("{battle} has nothing from your side yet.", battle=battle.name),),
            _("Add my side"),
            url_for("add_side.add", battle=battle.id),
        )


@source
def rolls_owed(sheet: Sheet) -> Iterator[Task]:
    if prompts := tuple(each.prompt for each in sheet.owed if each.procedure != "advance"):
        yield Task(prompts, _("Answer now"), url_for("owed.owed"))


@source
def advances_due(sheet: Sheet) -> Iterator[Task]:
    due = {each.subject_id: each for each in reversed(sheet.owed) if each.procedure == "advance"}
    for officer, owed in reversed(due.items()):
        yield Task((owed.prompt,), _("Take the advance"), url_for("advancing.advance", officer=officer))


@source
def prisoners(sheet: Sheet) -> Iterator[Task]:
    held = [_("You hold a prisoner: {name}.", name=each) for each in sheet.prisoners]
    taken = [
        _("{name} is held by {captor}.", name=man.name, captor=man.captor)
        for man in sheet.officers
        if man.captor and man.serving
    ]
    if held or taken:
        yield Task((*held, *taken), _("Prisoners"), url_for("prisoners.prisoners", warband=sheet.id))
