"""The campaign as a relational database, laid out so that Datasette finds its links and its search."""

from collections import defaultdict
from contextlib import closing

from sqlite_utils import Database

from exports.database.rows import Row, rows_of
from ledger.progress import Progress
from projections.replay.history import Moment

Columns = dict[str, type | str]
"""A column's type or, for a foreign key, the table that it points at."""


def _of(kind: type, names: str) -> Columns:
    return dict.fromkeys(names.split(), kind)


_WARBAND: Columns = {"warband": "warbands"}
_OFFICER: Columns = {"officer": "officers"}
_ENTRY: Columns = {"entry": "entries"}
_BATTLE: Columns = {"battle": "battles"}
_NAMED = _of(str, "id name")
_NUMBERED = _of(int, "id")
_WORDED = _of(str, "english russian")
# restated_in, written_in and ruled_in are no foreign keys: a correction may lie beyond the export's point.
_STATEMENT = (
    _NUMBERED
    | _WARBAND
    | _ENTRY
    | _of(int, "change balance restated_in")
    | _of(str, "day reason grounds source")
)

TABLES: dict[str, Columns] = {
    "campaign": _of(str, "id checkpoint point language") | _of(int, "turn") | _of(str, "name"),
    "warbands": _NAMED
    | _of(str, "nation")
    | {"captain": "officers"}
    | _of(int, "gold luck sailors retired")
    | _of(str, "note player")
    | _of(int, "house_nation")
    | _of(str, "colour emblem"),
    # SQLite keeps a half in an integer column as it is, while a real column would turn 3 into 3.0.
    "standings": _NUMBERED
    | _WARBAND
    | _of(int, "played wins draws losses points rating place byes adjustment"),
    "meetings": _NUMBERED | _WARBAND | {"rival": "warbands"} | _of(int, "played wins draws losses"),
    "tallies": _NUMBERED | _of(str, "name") | _of(int, "count") | _WARBAND | _OFFICER,
    "officers": _NAMED
    | _WARBAND
    | _of(str, "rank status ability post")
    | _of(int, "xp fight shooting reaction misses")
    | {"captor": "warbands", "joined_in": "entries", "gone_in": "entries"}
    | _of(str, "primary_lists secondary_lists injuries note captor_name away_for house_ability"),
    "skills": _NUMBERED | _of(str, "name") | _OFFICER | _of(str, "list") | _of(int, "number"),
    "items": _NUMBERED | _of(str, "name") | _of(int, "count") | _WARBAND | _OFFICER,
    "ships": _NUMBERED
    | _of(str, "name model")
    | _WARBAND
    | {"guns": int, "modifications": str, "taken_from": "warbands"},
    "battles": _NAMED
    | _ENTRY
    | _of(int, "turn ended")
    | _of(str, "day scenario terrain note")
    | _of(int, "draw solo"),
    "sides": _NUMBERED
    | _BATTLE
    | _WARBAND
    | _of(int, "won")
    | Columns(surrendered_to="warbands")
    | _of(int, "compensated")
    | _of(str, "result"),
    "participants": _NUMBERED | _BATTLE | _OFFICER,
    "casualties": _NUMBERED | _BATTLE | _OFFICER,
    "entries": _NUMBERED
    | _of(str, "day kind")
    | _WORDED
    | _BATTLE
    | _of(int, "irregular void")
    | _of(str, "author note recorded commands other_spelling")
    | _of(int, "position late by_link"),
    "entry_warbands": _NUMBERED | _ENTRY | _WARBAND,
    "earlier_versions": _NUMBERED
    | _ENTRY
    | _of(int, "written_in replaced_in")
    | _WORDED
    | _of(str, "author reason recorded commands")
    | _of(int, "by_link"),
    "rolls": _NUMBERED
    | _ENTRY
    | _WARBAND
    | _OFFICER
    | _of(str, "subject purpose source unused")
    | _of(int, "face sides replaces carried"),
    "luck_lines": _STATEMENT,
    "gold_lines": _STATEMENT,
    "disputes": _NUMBERED
    | _ENTRY
    | {"raised_in": "entries", "settled_in": "entries"}
    | _of(str, "claim claimed_by verdict settled_by"),
    "rulings": _NAMED | _of(str, "reading default_reading") | _of(int, "ruled_in"),
}


def database_of(moment: Moment, point: str | None, progress: Progress) -> bytes:
    """The file's content. It is built in memory, so that a full disk is an ordinary failure to write."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for table, row in rows_of(moment, point, progress):
        rows[table].append(row)
    with closing(Database(memory=True, execute_plugins=False)) as database:
        for table, columns in TABLES.items():
            _create(database, table, columns)
            database.table(table).insert_all(rows[table])
        _link(database)
        database.table("entries").enable_fts(
            ["english", "russian", "other_spelling"], tokenize="unicode61 remove_diacritics 2"
        )
        return bytes(database.conn.serialize())


def _create(database: Database, table: str, columns: Columns) -> None:
    types = {name: TABLES[kind]["id"] if isinstance(kind, str) else kind for name, kind in columns.items()}
    database.table(table).create(types, pk="id")


def _link(database: Database) -> None:
    """Last, because warbands and officers point at each other."""
    database.add_foreign_keys(
        [
            (table, column, target, "id")
            for table, columns in TABLES.items()
            for column, target in columns.items()
            if isinstance(target, str)
        ]
    )
    database.index_foreign_keys()
