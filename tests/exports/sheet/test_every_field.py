"""Every field of a sheet reaches the spreadsheet and the database, or is listed here with the reason why not.

Both outputs name their columns one by one, so a new field would otherwise miss them in silence.
"""

import sqlite3
from contextlib import closing
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints
from unittest.mock import patch

import pytest
from attrs import evolve, fields, has

from exports.database import rows
from exports.database.schema import TABLES
from keelbook import Campaign, Sheet, render
from tests.support import do, found, man

LEFT_OUT = {
    "csv": {
        "captain": "His own row marks him.",
        "retired": "Import, which reads the file back, starts a warband that plays.",
        "owed": "A question belongs to an entry of this campaign, so import could not carry it over.",
        "campaign": "A roster is brought into another campaign, which has its own name.",
        "checkpoint_then": "It is for a reader to compare, and import has no use for it.",
        "entry": "The point in time gives it in words.",
        "point": "The point in time begins with it.",
        "id": "Ids mean nothing in another campaign.",
        "officers.id": "Ids mean nothing in another campaign.",
        "officers.ability_off": "It follows from his ability and status, which have columns.",
        "officers.skills_due": "It follows from his skills and the book.",
        "officers.next_advance_at": "It follows from his XP and the book.",
        "officers.advances_due": "It follows from what is owed.",
        "officers.house_ability": "It follows the name in the cell of a house ability, and of no other.",
        "house_nation": "The nation's cell carries the mark.",
        "officers.owes_injury": "An open question does not travel with a roster.",
    },
    "sqlite": {
        "captain": "warbands.captain is the id of the officer who is marked as captain.",
        "prisoners": "They are the officers whose captor is this warband.",
        "owed": "The database holds what has been settled, not the questions that are still open.",
        "turn": "The campaign table has it once, for all warbands.",
        "checkpoint": "The campaign table has it once, for all warbands.",
        "campaign": "The campaign table has it once, for all warbands.",
        "checkpoint_then": "The campaign table has the export's point and checkpoint.",
        "entry": "The campaign table has the export's point.",
        "when": "The campaign table has the export's point.",
        "point": "The campaign table has the export's point.",
        "officers.ability_off": "It follows from his ability and status, which have columns.",
        "officers.skills_due": "It follows from his skills and the book.",
        "officers.next_advance_at": "It follows from his XP and the book.",
        "officers.advances_due": "It follows from what is owed.",
        "officers.owes_injury": "It follows from what is owed.",
    },
}

SAMPLE, RIVAL = "Storm Gulls", "Crimson Lark"
REFERENCES = {"officers.id": "o:2.1", "ships.taken_from": RIVAL}
"""Other values for the fields that have to name something that exists."""


def bare(kind):
    """`tuple[X, ...]` and `X | None` as X."""
    while get_origin(kind) in (tuple, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    return kind


def paths(record, output, prefix=""):
    """Such as "officers.skills.name", with its type. What is left out whole is not looked into."""
    kinds = get_type_hints(record)
    for field in fields(record):
        path, kind = prefix + field.name, bare(kinds[field.name])
        if has(kind) and path not in LEFT_OUT[output]:
            yield from paths(kind, output, f"{path}.")
        else:
            yield path, kind


def another(value, kind, path):
    if path in REFERENCES:
        return REFERENCES[path]
    if isinstance(value, tuple):
        return value[1:] if value else (another(None, kind, path),)
    if issubclass(kind, Enum):
        return next(member for member in kind if member != value)
    if kind is bool:
        return not value
    assert kind in (int, str), f"Teach this function to change a {kind.__name__}."
    return (value or 0) + 1 if kind is int else f"{value} changed"


def changed(record, names, change):
    """With `change` made to the field that `names` lead to. In a list, it is made to the first record."""
    if not names:
        return change(record)
    assert record, f"Give the sample sheet something that has a {names[0]}."
    if isinstance(record, tuple):
        return (changed(record[0], names, change), *record[1:])
    return evolve(record, **{names[0]: changed(getattr(record, names[0]), names[1:], change)})


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """The sample has a record in every list of its sheet, so that there is one to change."""
    things = [{"name": "Cutlass"}]
    captain = man("Marsh", captain=True, skills=[{"name": "Feint"}], gear=things, injuries=[{"name": "Limp"}])
    sample = {"warband": SAMPLE, "nation": "english", "gold": 5, "luck": 5, "officers": [captain]}
    tallies = [{"name": "kills", "count": 1}]
    captain["tallies"] = sample["tallies"] = tallies
    script = [
        do("opening", **sample, hold=things, ships=[{"name": "Petrel", "model": "sloop"}]),
        found(RIVAL, "french", man("Lisle"), man("Luc")),
        do("capture", officer="Luc", captor=SAMPLE),
        do("advance", officer="Marsh"),
    ]
    with Campaign.create(tmp_path_factory.mktemp("fields") / "club.keelbook", script) as created:
        yield created


def as_csv(_club, sheet):
    return render(sheet, "csv")


def as_sqlite(club, sheet):
    """The tables of the club's database, with `sheet` in place of the sample's own."""
    # Without his own row, the rival's captain can lend his id to the sample's.
    sheets = {"w:1.1": sheet, "w:2.1": evolve(club.sheet(RIVAL), officers=())}
    out = club.path.with_name("club.db")
    with (
        patch.object(rows, "sheet_of", lambda _moment, warband: sheets[warband]),
        patch("exports.database.schema._link"),  # Foreign keys change no row, and take most of the time.
    ):
        club.export(out, "sqlite")
    with closing(sqlite3.connect(out)) as database:
        return [database.execute(f"select * from {table}").fetchall() for table in TABLES]


@pytest.mark.parametrize(("output", "write"), [("csv", as_csv), ("sqlite", as_sqlite)])
def test_changing_a_field_changes_the_output_unless_the_field_is_listed(club, output, write):
    sheet = club.sheet(SAMPLE)
    before = write(club, sheet)
    assert write(club, sheet) == before
    missing = set()
    for path, kind in paths(Sheet, output):
        other = changed(sheet, path.split("."), partial(another, kind=kind, path=path))
        if write(club, other) == before:
            missing.add(path)
    assert missing == set(LEFT_OUT[output]), f"Write the field to {output}, or give its reason in LEFT_OUT."
