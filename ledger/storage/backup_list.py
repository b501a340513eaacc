"""The backups that a campaign's file has, each with its season. The file itself may be damaged."""

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from attrs import evolve, frozen

from ledger.errors import StorageError
from ledger.model.campaign import Campaign
from ledger.storage.application import Ledger
from ledger.storage.backup_folders import Backup, copies_in, folder_of, folders_for, second_folder
from ledger.storage.damage import campaign_in
from ledger.storage.seals import Checkpoint
from ledger.streams import CAMPAIGN
from ledger.text.language import _


@frozen
class Backups:
    folder: str
    second_folder: str | None
    copies: tuple[Backup, ...]
    """Folder by folder, the last made last."""
    lines: tuple[str, ...]


def survey(path: Path) -> Backups:
    lines, second = [_("Backups are kept in {folder}.", folder=folder_of(path))], None
    try:
        if not (second := second_folder()):
            lines.append(_("No second folder is named, so they share the campaign's disk."))
        elif os.path.isdir(second):  # noqa: PTH112 (Path's own raises for a drive that is not ready)
            lines.append(_("They are also copied to {folder}.", folder=second))
        else:
            lines.append(_("{folder} is missing. It gets its copy at a save when it is back.", folder=second))
    except StorageError as error:
        lines.append(error.message)
    return Backups(str(folder_of(path)), str(second) if second else None, _copies(path), tuple(lines))


def _copies(path: Path) -> tuple[Backup, ...]:
    """On a host, a club's seasons take one name in turn, and so share the folder beside it."""
    live = _first_sound([path])
    own = live.id[:8] if live else campaign_in(path)
    found = copies_in(folder_of(path), None)
    found += [copy for second in folders_for(path)[1:] if own for copy in copies_in(second, own)]
    seasons = {own: live} if live else {}
    for campaign in {copy.campaign for copy in found} - seasons.keys():
        if sound := _first_sound(Path(copy.path) for copy in reversed(found) if copy.campaign == campaign):
            seasons[campaign] = sound
    copies = []
    for copy in found:
        season = seasons.get(copy.campaign)
        if season:
            copy = evolve(copy, season=len(season.follows) + 1, season_name=season.name)
        if not live or (season and _first_season(season) == _first_season(live)):
            copies.append(evolve(copy, other_season=copy.campaign != own))
    return tuple(copies)


def _first_season(campaign: Campaign) -> str:
    return Checkpoint.read(campaign.follows[-1].checkpoint).campaign if campaign.follows else campaign.id[:8]


def _first_sound(paths: Iterable[Path]) -> Campaign | None:
    for path in paths:
        with suppress(StorageError), closing(Ledger(path)) as ledger:
            ledger.check()
            campaign: Campaign = ledger.replay(CAMPAIGN).aggregate
            return campaign
    return None
