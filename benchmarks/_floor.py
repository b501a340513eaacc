"""The least that a checked read can cost: import our libraries, read every row, recompute every seal."""

import sqlite3
import sys
from hashlib import sha256

import attrs  # noqa: F401
import cattrs  # noqa: F401
import click  # noqa: F401
import eventsourcing.application
import eventsourcing.sqlite  # noqa: F401

QUERY = "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY rowid"


def main(path: str) -> None:
    digest = sha256()
    for stream, version, topic, state in sqlite3.connect(path).execute(QUERY):
        if stream != "journal":
            digest.update(
                f"{len(stream)}:{stream},{version},{len(topic)}:{topic},{len(state)}:".encode() + state
            )
            continue
        seal = digest.hexdigest().encode()
        if seal not in state:
            sys.exit(f"The seal of entry {version} fails.")
        digest = sha256(seal)


main(sys.argv[1])
