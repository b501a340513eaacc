"""Making the next season's file. The old campaign is only read."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from commands.engine.common_fields import Common
from commands.engine.fields import read_as
from commands.seasons.company import Company
from commands.seasons.loose_ends import loose_ends
from commands.seasons.script import first_entries, next_name, seasons_so_far
from keelbook.calls.recording import read_campaign_name
from keelbook.connection import Connection
from keelbook.season_preview import NextSeason, carried_warband, rules_in_words
from keelbook.writing import check_unchanged, rehearse, save
from ledger import clock
from ledger.errors import InvalidInput, Refused
from ledger.model.seasons import EarlierSeason
from ledger.storage.new_file import check_name_is_free, new_file, open_campaign
from ledger.text.language import _


def next_season(
    old: Connection,
    path: Path | None,
    *,
    warbands: Sequence[str] | None,
    keep_tallies: Sequence[str],
    gold: int | None,
    luck: int | None,
    name: str | None,
    dry_run: bool,
    expect: str | None,
    by: str | None,
) -> NextSeason:
    if path:
        check_name_is_free(path)
    elif not dry_run:
        raise InvalidInput(_("Name the file for the next season."))
    author = {} if by is None else {"by": read_as(Common, {"by": by}).by}
    with old.history() as history:
        if expect is not None:
            check_unchanged(history, expect)
        now = history.now()
        company, called = Company(now, warbands, keep_tallies, gold, luck), now.campaign.name
        follows = seasons_so_far(company, called or old.path.stem)
        commands = [command | author for command in first_entries(company)]
        notes, figures = list(loose_ends(company)), len(now.campaign.book)
        carried = tuple(carried_warband(company, each) for each in company.going)
        rules = tuple(rules_in_words(company))
    if name is not None or called:
        name = read_campaign_name(next_name(str(called)) if name is None else name)
    with (
        TemporaryDirectory(prefix="keelbook-season-") as folder,
        _opened(Path(folder, "trial"), name) as trial,
    ):
        notes += _waive_old_breaches(trial, commands)
    if path and not dry_run:
        with _opened(path, name, follows) as new:
            save(new, [(None, command) for command in commands])
    return NextSeason(
        path=None if dry_run else str(path),
        name=name,
        follows=follows[0].checkpoint,
        figures=figures,
        rulings=sum(command["do"] == "ruling" for command in commands),
        tallies=tuple(company.kept_tallies),
        warbands=carried,
        loose_ends=tuple(notes),
        champions=follows[0].champions,
        rules=rules,
    )


@contextmanager
def _opened(path: Path, name: str | None, follows: tuple[EarlierSeason, ...] = ()) -> Iterator[Connection]:
    """A campaign that takes the name `path` only if the block succeeds."""
    with new_file(path) as ledger:
        open_campaign(ledger, os.urandom(16).hex(), clock.today(), name, follows)
        with closing(Connection(ledger.location)) as connection:
            yield connection


def _waive_old_breaches(trial: Connection, commands: list[dict[str, Any]]) -> list[str]:
    """Gives an override to each opening that needs one, as for an ability that has since been banned."""
    notes = []
    while error := rehearse(trial, list(enumerate(commands, 1))).refusal:
        command = commands[(error.line or 1) - 1]
        subject = command.get("warband") or _("The club's book")
        if not (isinstance(error, Refused) and error.waivable) or "override" in command:
            message, plain = (
                _("{subject} cannot be carried. {cause}", subject=subject, cause=cause)
                for cause in (error.message, error.plain)
            )
            raise Refused(message, plain=plain) from error
        command["override"] = _("as in the last season")
        notes.append(f"{subject}: {_('It is carried as it is, and marked irregular.')} {error.message}")
    return notes
