"""What a warband has to do now. The items come from the functions under `@source`."""

from collections.abc import Callable, Iterable, Iterator

from attrs import frozen
from flask import url_for

from exports.sheet.wording import listed
from keelbook import Sheet, Waiting
from keelbook.web.context import author, club, next_games, own_sheet, own_warband, sheets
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
    """A row that leads to where the thing is done."""

    sign: str
    """An icon's name."""
    title: str
    address: str
    label: str | None = None
    """Of its button. One without a button is only a reminder."""
    sub: str | None = None
    warband: str | None = None
    """The id of one whose flag stands in place of the icon."""
    done: bool = False
    beside: tuple[str, str] | None = None
    """The label and address of a button that leads elsewhere than the row."""


Source = Callable[[Sheet], Iterable[Task]]
SOURCES: list[Source] = []
"""In the order shown."""


def source(find: Source) -> Source:
    SOURCES.append(find)
    return find


def tasks(sheet: Sheet) -> list[Task]:
    return [] if sheet.retired else [task for find in SOURCES for task in find(sheet)]


def result_awaited(battle: BattleRecord) -> Task:
    said = _("{battle} has no result yet.", battle=battle.name)
    return Task("swords", said, url_for("aftermath.aftermath", battle=battle.id), _("Record"))


def in_the_tray(asked: Waiting, title: str, label: str | None = None) -> Task:
    return Task("inbox", title, url_for("waiting.waiting", n=asked.entry), label, " ".join(asked.lines))


def advances(sheet: Sheet) -> Iterator[Task]:
    for man in (each for each in sheet.officers if each.advances_due):
        title = _("{name} has earned an advance", name=man.name)
        more = _("And more after it: {n}", n=man.advances_due - 1) if man.advances_due > 1 else None
        yield Task("dice-6", title, url_for("advancing.advance", officer=man.id), _("Take"), more)


@source
def open_battles(sheet: Sheet) -> Iterator[Task]:
    return (
        result_awaited(each) for each in club().battles() if not each.ended and sheet.id in each.warband_ids
    )


@source
def games_overdue(sheet: Sheet) -> Iterator[Task]:
    if any(each.warband_id == sheet.id for each in club().waiting()):
        return
    for sides in (each for each in club().games_overdue() if sheet.id in each):
        game = " – ".join(each.warband for each in sheets(retired=True) if each.id in sides)
        said = _("Last turn's game is not recorded: {game}.", game=game)
        yield Task("swords", said, url_for("aftermath.aftermath", side=sides), _("Record"))


@source
def left_for_the_referee(sheet: Sheet) -> Iterator[Task]:
    own = (each for each in club().waiting() if each.warband_id == sheet.id)
    return (in_the_tray(each, _("Waiting for the referee")) for each in own)


@source
def halves_awaited(sheet: Sheet) -> Iterator[Task]:
    for battle in awaited_halves() if sheet.id == own_warband() else ():
        said = _("{battle} has nothing from your side yet.", battle=battle.name)
        yield Task("swords", said, url_for("add_side.add", battle=battle.id), _("Add my side"))


@source
def rolls_owed(sheet: Sheet) -> Iterator[Task]:
    if owed := [each for each in sheet.owed if each.procedure != "advance"]:
        title = f"{_('Owed')}: {len(owed)}" if owed[1:] else owed[0].prompt
        about = listed(dict.fromkeys(each.subject for each in owed)) if owed[1:] else None
        address = url_for("owed.owed", warband=None if sheet.id == own_warband() else sheet.id)
        yield Task("dices", title, address, _("Answer now"), about)


source(advances)


@source
def prisoners(sheet: Sheet) -> Iterator[Task]:
    held = listed(each.name for each in sheet.prisoners)
    said = [_("You hold {names}.", names=held)] if held else []
    said += [
        _("{name} is held by {captor}.", name=man.name, captor=man.captor)
        for man in sheet.officers
        if man.captor and man.serving
    ]
    if said and sheet.id == own_warband():
        address = url_for("prisoners.prisoners", warband=sheet.id)
        yield Task("lock", said[0], address, sub=" ".join(said[1:]))


@source
def next_game(sheet: Sheet) -> Iterator[Task]:
    if sheet.id != own_warband() or not (game := next_games().next_for(sheet.id)):
        return
    if game.state != "due":
        yield Task(
            "coffee", _("You have no game in this turn"), url_for("turns.pairings"), sub=" ".join(game.notes)
        )
        return
    rivals = {key: name for key, name in zip(game.warband_ids, game.warbands, strict=True) if key != sheet.id}
    briefing = url_for("table.table", side=list(game.warband_ids), _anchor="coming")
    said = _("Next game: {rivals}", rivals=listed(rivals.values()))
    played = _("After battle"), url_for("aftermath.aftermath", side=list(game.warband_ids))
    yield Task("swords", said, briefing, warband=next(iter(rivals)), beside=played)
