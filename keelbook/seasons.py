"""Making the next season's file. The old campaign is only read."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from attrs import frozen

from commands.engine.common_fields import Common
from commands.engine.fields import read_as
from commands.seasons.company import Company
from commands.seasons.loose_ends import loose_ends
from commands.seasons.script import first_entries, next_name, seasons_so_far
from keelbook.calls.recording import read_campaign_name
from keelbook.connection import Connection
from keelbook.writing import check_unchanged, rehearse, save
from ledger import clock
from ledger.errors import InvalidInput, Refused
from ledger.model.league import tally_title
from ledger.model.seasons import EarlierSeason
from ledger.storage.new_file import check_name_is_free, new_file, open_campaign
from ledger.text.language import _


@frozen
class CarriedWarband:
    warband: str
    gold: int
    luck: int
    officers: int
    gone: int
    """Its dead and dismissed, who stay in the old season."""

    def __str__(self) -> str:
        said = _(
            "{warband}: gold {gold}, Luck {luck}, officers {n}.",
            warband=self.warband,
            gold=self.gold,
            luck=self.luck,
            n=self.officers,
        )
        return f"{said} {_('Dead and dismissed, not carried: {n}.', n=self.gone)}" if self.gone else said


@frozen
class NextSeason:
    path: str | None
    """The file that was made. None after a dry run."""
    name: str | None
    follows: str
    """The checkpoint of the old season from which it begins."""
    figures: int
    rulings: int
    tallies: tuple[str, ...]
    """Those whose counts are kept."""
    warbands: tuple[CarriedWarband, ...]
    loose_ends: tuple[str, ...]
    """All that is not carried as it is, in words."""

    def carried(self) -> list[str]:
        return [
            _("It goes on from {checkpoint}.", checkpoint=self.follows),
            _("Figures of the club's book: {figures}. Rulings: {n}.", figures=self.figures, n=self.rulings),
            *(map(str, self.warbands) if self.warbands else [_("No warband is carried.")]),
            *(_("The tally “{tally}” is kept.", tally=tally_title(name)) for name in self.tallies),
            _("Standings start empty. Players keep their links."),
        ]


def next_season(
    old: Connection,
    path: Path | None,
    *,
    warbands: Sequence[str] | None,
    keep_tallies: Sequence[str],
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
        company, called = Company(now, warbands, keep_tallies), now.campaign.name
        follows = seasons_so_far(company, called or old.path.stem)
        commands = [command | author for command in first_entries(company)]
        notes, figures = list(loose_ends(company)), len(now.campaign.book)
        carried = tuple(
            CarriedWarband(each.name, each.gold, each.luck, serving, len(each.officers) - serving)
            for each in company.going
            for serving in [len(now.serving(each.id))]
        )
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
    rulings = sum(command["do"] == "ruling" for command in commands)
    made = None if dry_run else str(path)
    kept = tuple(company.kept_tallies)
    return NextSeason(made, name, follows[0].checkpoint, figures, rulings, kept, carried, tuple(notes))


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
