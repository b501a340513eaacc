"""A roster's tables as an `opening` command. Each value is checked here, where its cell is still known."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import fields_dict

from commands.engine.fields import Text, read_as, read_name
from commands.inputs.roster_file.cells import Cell, target, whole, yes_or_no
from commands.inputs.roster_file.lists import read_injuries, read_names, read_skills, read_stacks
from commands.inputs.roster_file.tables import Record, Tables
from commands.rules.warband.opening import OldHand, Opening, Vessel
from ledger.errors import InvalidInput
from ledger.model.vocabulary import Term
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.warband.roster_columns import NOTHING, Heading, OfficerHeading, ShipHeading, WarbandHeading

_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("gold", "luck", "sailors", "xp", "fight", "misses", "guns"), whole),
    **dict.fromkeys(("shooting", "reaction"), target),
    **dict.fromkeys(("hold", "gear"), read_stacks),
    "captain": yes_or_no,
    "skills": read_skills,
    "injuries": read_injuries,
    "modifications": read_names,
}
_KEYS: dict[Heading, str] = {WarbandHeading.NOTE: "note", ShipHeading.NAME: "name"}
_ANY_TEXT = ("warband", "name", "model", "note", "away_for")
"""Anywhere else a lone dash or "none" stands for an empty cell."""
_ONLY_SHOWN = (WarbandHeading.PRISONERS, WarbandHeading.TURN, WarbandHeading.WHEN, WarbandHeading.CHECKPOINT)
_WARBAND_NEEDS = (WarbandHeading.WARBAND, WarbandHeading.NATION, WarbandHeading.GOLD, WarbandHeading.LUCK)
_OFFICER_NEEDS = (OfficerHeading.NAME, OfficerHeading.RANK, OfficerHeading.PRIMARY, OfficerHeading.SECONDARY)
_SHIP_NEEDS = (ShipHeading.NAME, ShipHeading.MODEL)


def opening_of(tables: Tables, fields: Mapping[str, Any]) -> dict[str, Any]:
    if not tables.officers:
        needed = ", ".join(heading.label for heading in _OFFICER_NEEDS)
        raise InvalidInput(_("The file has no officers under the headings {headings}.", headings=needed))
    officers = _records(tables.officers, OldHand, _OFFICER_NEEDS)
    for record, officer in zip(tables.officers, officers, strict=True):
        _check_status(record, officer)
    _settle_captain(tables, officers)
    ships = _records(tables.ships, Vessel, _SHIP_NEEDS)
    return {"do": "opening", **_warband(tables, fields), "officers": officers, "ships": ships}


def _key(heading: Heading) -> str:
    return _KEYS.get(heading, heading.value)


def _value(kind: type, key: str, cell: Cell) -> Any:
    """As the command's own field takes it, so that the two cannot differ in their limits."""

    def read(text: str) -> Any:
        value = _READERS.get(key, str)(text)
        checked = read_as(field_type, value)
        return checked.value if isinstance(checked, Term) else value

    field_type: Any = Text if key == "note" else fields_dict(kind)[key].type
    return None if cell.text.casefold() in NOTHING and key not in _ANY_TEXT else cell.read(read)


def _warband(tables: Tables, fields: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in fields.items() if value is not None}
    values: dict[str, Any] = {}
    first: dict[str, Cell] = {}
    for heading, cell in tables.warband:
        if (key := _key(heading)) in given or heading in (*_ONLY_SHOWN, OfficerHeading.CAPTAIN):
            continue
        if (value := _value(Opening, key, cell)) is not None:
            earlier = first.setdefault(key, cell)
            if fold(str(values.setdefault(key, value))) != fold(str(value)):
                raise _conflict(cell, earlier)
    for heading in _WARBAND_NEEDS:
        if heading.value not in values | given:
            raise InvalidInput(
                _(
                    "The file has no {heading}. Add it to the file, or give {flag} separately.",
                    heading=quoted(heading.label),
                    flag=heading.value,
                )
            )
    return values | given


def _records(records: Sequence[Record], kind: type, needs: Sequence[Heading]) -> list[dict[str, Any]]:
    read = []
    named: dict[str, Cell] = {}
    for record in records:
        values = {_key(heading): _value(kind, _key(heading), cell) for heading, cell in record.items()}
        for heading in needs:
            if values.get(_key(heading)) is None:
                raise next(iter(record.values())).wrong(
                    _("This row has no {heading}.", heading=quoted(heading.label))
                )
        cell = record[needs[0]]
        gone = values.get("status") in ("dead", "dismissed")  # A later officer may bear his name.
        if (earlier := (named.get if gone else named.setdefault)(fold(cell.text), cell)) is not cell:
            raise cell.wrong(_("{text} is already in {cell}.", text=quoted(cell.text), cell=earlier.address))
        read.append({key: value for key, value in values.items() if value is not None})
    return read


def _check_status(record: Record, officer: Mapping[str, Any]) -> None:
    cell = record.get(OfficerHeading.STATUS, record[OfficerHeading.NAME])
    cell.read(lambda _text: read_as(OldHand, officer).check())


def _settle_captain(tables: Tables, officers: list[dict[str, Any]]) -> None:
    """He may be marked in his row, or named among the warband's values."""
    claims = [
        (record[OfficerHeading.CAPTAIN], officer)
        for record, officer in zip(tables.officers, officers, strict=True)
        if officer.get("captain")
    ]
    by_name = {fold(officer["name"]): officer for officer in officers}
    for heading, cell in tables.warband:
        if heading is OfficerHeading.CAPTAIN:
            if not (officer := by_name.get(fold(cell.read(read_name)))):
                raise cell.wrong(_("{text} is not among the officers.", text=quoted(cell.text)))
            claims.append((cell, officer))
    for cell, officer in claims:
        if officer is not claims[0][1]:
            raise cell.wrong(
                _("A warband has one captain, and {cell} gives another.", cell=claims[0][0].address)
            )
        officer["captain"] = True


def _conflict(cell: Cell, other: Cell) -> InvalidInput:
    return cell.wrong(
        _(
            "{text} disagrees with {other} in {cell}.",
            text=quoted(cell.text),
            other=quoted(other.text),
            cell=other.address,
        )
    )
