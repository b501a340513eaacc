"""What was found in a roster, as an `opening` command. A value is checked where its cell is still known."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import fields_dict

from commands.engine.fields import Text, read_as, read_name
from commands.inputs.roster_file import plausibility
from commands.inputs.roster_file.account import Account
from commands.inputs.roster_file.cells import Cell, amount, target, yes_or_no
from commands.inputs.roster_file.headings import LISTS, Section
from commands.inputs.roster_file.lists import (
    doubts,
    read_injuries,
    read_names,
    read_skills,
    read_stacks,
    read_tallies,
)
from commands.inputs.roster_file.standing import (
    GONE,
    is_titled_captain,
    marked_status,
    read_marks,
    status_word,
)
from commands.inputs.roster_file.table import Cells, Found, Record
from commands.inputs.roster_file.workbook import STRUCK_OUT
from commands.rules.warband.opening import Opening
from commands.rules.warband.opening_parts import OldHand, Vessel
from ledger.model.vocabulary import Term
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.warband.roster_columns import (
    NOTHING,
    Heading,
    OfficerHeading,
    ShipHeading,
    WarbandHeading,
    in_list,
)

_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("gold", "luck", "sailors", "xp", "fight", "misses", "guns"), amount),
    **dict.fromkeys(("shooting", "reaction"), target),
    **dict.fromkeys(("hold", "gear"), read_stacks),
    "captain": yes_or_no,
    "status": status_word,
    "skills": read_skills,
    "tallies": read_tallies,
    "injuries": read_injuries,
    "modifications": read_names,
}
_KEYS: dict[Heading, str] = {
    WarbandHeading.NOTE: "note",
    WarbandHeading.COLOUR: "colour",
    WarbandHeading.EMBLEM: "emblem",
    WarbandHeading.TALLIES: "tallies",
    ShipHeading.NAME: "name",
}
_ANY_TEXT = ("warband", "name", "model", "note", "away_for")
"""Anywhere else a lone dash or "none" stands for an empty cell."""
_ONLY_SHOWN = (WarbandHeading.PRISONERS, WarbandHeading.TURN, WarbandHeading.WHEN, WarbandHeading.CHECKPOINT)
_WARBAND_NEEDS = (WarbandHeading.WARBAND, WarbandHeading.NATION, WarbandHeading.GOLD, WarbandHeading.LUCK)
_OFFICER_NEEDS = (OfficerHeading.NAME, OfficerHeading.RANK, OfficerHeading.PRIMARY, OfficerHeading.SECONDARY)
_SHIP_NEEDS = (ShipHeading.NAME, ShipHeading.MODEL)
Values = dict[str, Any]
Read = list[tuple[Record, Values]]


def opening_of(
    found: Found, account: Account, fields: Mapping[str, Any], book: Mapping[str, Any]
) -> tuple[Values, list[Cell]]:
    """With the cell of each officer's name. The command counts only if the account has no problem."""
    records = [record for record in found.officers if _joins(record, account)]
    if not records:
        needed = ", ".join(heading.label for heading in _OFFICER_NEEDS)
        said = _("The file has no officers under the headings {headings}.", headings=needed)
        account.problem(None, said + _unrecognised(account))
    warband = _warband(found, account, fields, book, complete=bool(records))
    officers = _records(records, account, OldHand, _OFFICER_NEEDS)
    for record, officer in officers:
        _check_status(record, officer, account)
        _remark(account, record.cells, plausibility.of_officer(officer, book))
    _settle_captain(found, officers, account)
    afloat = [record for record in found.ships if not _is_struck(record, ShipHeading.NAME, account)]
    ships = _records(afloat, account, Vessel, _SHIP_NEEDS)
    for record, ship in ships:
        _remark(account, record.cells, plausibility.of_ship(ship, book))
    parts = {"officers": [each for _record, each in officers], "ships": [each for _record, each in ships]}
    names = [record.cells[OfficerHeading.NAME][0] for record, _officer in officers]
    return {"do": "opening", **warband, **parts}, names


def _key(heading: Heading) -> str:
    return _KEYS.get(heading, heading.value)


def _unrecognised(account: Account) -> str:
    told = ", ".join(f"{each.key} {quoted(each.text)}" for each in account.unrecognised()[:12] if each.text)
    return " " + _("Not recognised: {headings}.", headings=told) if told else ""


def _remark(account: Account, cells: Cells, remarks: plausibility.Remarks) -> None:
    by_key = {_key(heading): each[0] for heading, each in cells.items()}
    for key, message in remarks:
        account.remark(by_key.get(key), message)


def _is_struck(record: Record, name: Heading, account: Account) -> bool:
    if struck := bool((cell := record.first(name)) and cell.struck):
        account.skip(record.all, _(STRUCK_OUT))
    return struck


def _joins(record: Record, account: Account) -> bool:
    if record.section is Section.PRISONERS:
        account.skip(record.all, _("Prisoners come in with their own warband."))
        return False
    if marked_status(record) not in GONE:
        return not _is_struck(record, OfficerHeading.NAME, account)
    if not all(heading in record.cells for heading in _OFFICER_NEEDS):
        account.skip(record.all, _("A man who is gone is recorded only with his rank and both skill lists."))
        return False
    for heading in (OfficerHeading.GEAR, OfficerHeading.CAPTAIN):
        account.skip(record.cells.pop(heading, ()), _("A man who is gone holds nothing."))
    # His line may be struck out because he is gone.
    record.cells = {key: [cell._replace(struck=False) for cell in each] for key, each in record.cells.items()}
    return True


def _value(kind: type, heading: Heading, cells: Sequence[Cell], account: Account, owner: str | None) -> Any:
    """As the command's own field takes it, so that the two cannot differ in their limits."""
    key = _key(heading)
    field_type: Any = Text if key == "note" else fields_dict(kind)[key].type
    value, source = None, cells[0]

    def read(cell: Cell, text: str) -> Any:
        if cell.tally and text.isdigit():
            text = f"{in_list(cell.tally)}: {text}"
        new = _READERS.get(key, str)(text)
        if value and heading in LISTS:
            new = value + new if key != "note" else value if new == value else f"{value}\n{new}"
        checked = read_as(field_type, new)
        return checked.value if isinstance(checked, Term) else new

    for cell in dict.fromkeys(cells):
        if cell.struck:
            account.skip([cell], _(STRUCK_OUT))
        elif cell.text.casefold() in NOTHING and key not in _ANY_TEXT:
            account.take(cell, heading, owner)
        elif (new := account.attempt(cell, partial(read, cell))) is None:
            continue
        elif value is not None and heading not in LISTS and fold(str(value)) != fold(str(new)):
            said = _(
                "{text} disagrees with {other} in {cell}.",
                text=quoted(cell.text),
                other=quoted(source.text),
                cell=source.address,
            )
            account.problem(cell, said)
        else:
            value, source = (new, cell) if value is None or heading in LISTS else (value, source)
            account.take(cell, heading, owner)
            for doubt in doubts(key, cell.text) if isinstance(new, list) else ():
                account.remark(cell, doubt)
    return value


def _warband(
    found: Found, account: Account, fields: Mapping[str, Any], book: Mapping[str, Any], complete: bool
) -> Values:
    given = {key: value for key, value in fields.items() if value is not None}
    cells: Cells = {}
    for heading, cell in found.warband:
        if _key(heading) in given:
            account.skip([cell], _("Another value was given in its place."), doubtful=False)
        elif heading is WarbandHeading.PRISONERS:
            account.skip([cell], _("Prisoners come in with their own warband."))
        elif heading in _ONLY_SHOWN:
            account.skip([cell], _("It says when the sheet was made."), doubtful=False)
        elif heading is not OfficerHeading.CAPTAIN:
            cells.setdefault(heading, []).append(cell)
    if len(hold := cells.get(WarbandHeading.HOLD, [])) > 1 and _repeats_on_each_row(hold, found):
        account.skip(hold[1:], _("It repeats the row above."), doubtful=False)
        del hold[1:]
    read = {_key(heading): _value(Opening, heading, each, account, None) for heading, each in cells.items()}
    values = {key: value for key, value in read.items() if value is not None} | given
    for heading in _WARBAND_NEEDS:
        if complete and heading.value not in values and not _says_something(cells.get(heading, ())):
            said = _(
                "The file has no {heading}. Add it to the file, or give {flag} separately.",
                heading=quoted(heading.label),
                flag=heading.value,
            )
            account.problem(None, said)
    _remark(account, cells, plausibility.of_warband(values, book))
    return values


def _repeats_on_each_row(cells: Sequence[Cell], found: Found) -> bool:
    rows = {cell.row for record in found.officers for cell in record.all}
    return len({cell.text for cell in cells}) == 1 and {cell.row for cell in cells} == rows


def _says_something(cells: Sequence[Cell]) -> bool:
    """Then a value that is missing has had its problem told."""
    return any(not cell.struck and cell.text.casefold() not in NOTHING for cell in cells)


def _records(records: Sequence[Record], account: Account, kind: type, needs: Sequence[Heading]) -> Read:
    """Those that have all that is needed."""
    whole = []
    named: dict[str, Cell] = {}
    for record in records:
        cell = record.first(needs[0]) or record.all[0]
        owner = quoted(cell.text)
        read = {_key(key): _value(kind, key, each, account, owner) for key, each in record.cells.items()}
        values = {key: value for key, value in read.items() if value is not None}
        if missing := [heading for heading in needs if _key(heading) not in values]:
            _tell_missing(record, missing, account)
            continue
        if kind is OldHand:
            read_marks(record, values, account)
        if cell.hidden:
            account.remark(cell, _("Its row is hidden, and is read all the same."))
        gone = values.get("status") in GONE  # A later officer may bear his name.
        if not gone and (earlier := named.setdefault(fold(values["name"]), cell)) is not cell:
            account.problem(cell, _("{text} is already in {cell}.", text=owner, cell=earlier.address))
        whole.append((record, values))
    return whole


def _tell_missing(record: Record, missing: Sequence[Heading], account: Account) -> None:
    for heading in missing:
        if not record.table.has(heading):
            said = _("This table has no heading {heading}.", heading=quoted(heading.label))
            account.problem(record.table.start, said + _unrecognised(account))
        elif not _says_something(record.cells.get(heading, ())):
            account.problem(record.all[0], _("This row has no {heading}.", heading=quoted(heading.label)))


def _check_status(record: Record, officer: Values, account: Account) -> None:
    cell = record.first(OfficerHeading.STATUS) or record.cells[OfficerHeading.NAME][0]
    account.attempt(cell, lambda _text: read_as(OldHand, officer).check())


def _settle_captain(found: Found, officers: Read, account: Account) -> None:
    """He may be marked in his row, or named among the warband's values."""
    claims = [
        (record.first(OfficerHeading.CAPTAIN) or record.all[0], officer)
        for record, officer in officers
        if officer.get("captain")
    ]
    by_name = {fold(officer["name"]): officer for _record, officer in officers}
    written = {fold(cell.text) for each in found.officers for cell in each.cells.get(OfficerHeading.NAME, ())}
    for heading, cell in found.warband:
        if heading is not OfficerHeading.CAPTAIN:
            continue
        if cell.struck:
            account.skip([cell], _(STRUCK_OUT))
        elif (name := account.attempt(cell, read_name)) and fold(name) in by_name:
            claims.append((cell, by_name[fold(name)]))
            account.take(cell, heading)
        elif name and fold(name) not in written:
            account.problem(cell, _("{text} is not among the officers.", text=quoted(cell.text)))
    if not claims:
        claims = _by_title(officers, account)
    for cell, officer in claims:
        if officer is not claims[0][1]:
            said = _("A warband has one captain, and {cell} gives another.", cell=claims[0][0].address)
            account.problem(cell, said)
        officer["captain"] = True


def _by_title(officers: Read, account: Account) -> list[tuple[Cell, Values]]:
    """Where nothing else names a captain, "Capt. Hale" is he. The title stays part of his name."""
    titled = [
        (record.cells[OfficerHeading.NAME][0], officer)
        for record, officer in officers
        if is_titled_captain(officer["name"])
        and officer.get("status") not in GONE
        and "captain" not in officer
    ]
    for cell, officer in titled:
        account.remark(cell, _("{name} is read as the captain, by his title.", name=quoted(officer["name"])))
    return titled
