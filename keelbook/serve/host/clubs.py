"""The folder of campaigns. Each is known by its file's name, opened when needed, and closed when idle."""

import gc
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Lock, RLock
from zoneinfo import ZoneInfo

from flask import url_for

from keelbook import Campaign, StorageError
from keelbook.serve.host.keys import LINKS, HashedKeyring
from keelbook.web.context import Site
from keelbook.web.sizes import size_of
from ledger.clock import zone_named
from ledger.storage.atomic_files import copy_whole, make_folder, put_in_place
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import read_settings, write_privately

EARLIER_SEASONS, ZONE = "earlier-seasons", "zone.json"


class Club:
    """One address. Its next season takes the place of its file, so that its links go on working."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self._links = path.parent / LINKS / path.stem
        self._lock = RLock()
        self._site: Site | None = None
        self.keyring = self._last_keyring()
        """None until the campaign has been opened here, and so nobody has a link."""
        self.zone: ZoneInfo | None = None
        """Where the club plays. Until that is known, it keeps the server's time."""
        with suppress(StorageError):
            self.zone = zone_named(read_settings(self._links / ZONE, str))

    def set_zone(self, zone: ZoneInfo) -> None:
        if zone != self.zone:
            self.zone = zone
            with suppress(StorageError):  # A full disk must not stop a page. A browser will tell it again.
                write_privately(self._links / ZONE, zone.key)

    def _last_keyring(self) -> HashedKeyring | None:
        """Without reading the campaign, which may be damaged."""
        last = max(self._links.glob("links-*.json"), key=lambda each: each.stat().st_mtime_ns, default=None)
        try:
            return HashedKeyring(last.stem.removeprefix("links-"), self._links) if last else None
        except StorageError:  # It must not stop the host. `site` raises it again, for the operator to read.
            return None

    def site(self) -> Site:
        """If the file has come to hold another campaign, `keyring` changes too."""
        with self._lock:
            if self._site is None:
                campaign = Campaign(self.path)
                held = Checkpoint.read(campaign.checkpoint()).campaign
                if not self.keyring or self.keyring.campaign != held:
                    self.keyring = HashedKeyring(held, self._links, campaign.earlier_seasons())
                    self.keyring.path.touch()
                self._site = Site(campaign, self.keyring, None, go_on_in=self._go_on_in, hosted=True)
            return self._site

    def _go_on_in(self, next_season: Path) -> str:
        with self._lock:
            if next_season.exists():  # After a double tap it has already taken its place.
                kept = self.path.parent / EARLIER_SEASONS / f"{self.name}-{self.site().served}.keelbook"
                with self.shut():
                    make_folder(kept.parent)
                    copy_whole(self.path, kept)
                    put_in_place(next_season, self.path)
                self.site()
        return url_for("front.campaign")

    @contextmanager
    def shut(self) -> Iterator[None]:
        """For moving its file. Requests wait until the block ends."""
        with self._lock, self._site.writing if self._site else nullcontext():
            self.close()
            yield

    def close(self) -> None:
        with self._lock:
            if self._site:
                self._site.campaign.close()
            self._site = None


class Clubs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._lock = RLock()
        self._known: dict[str, Club] = {}
        self.look_again()

    def called(self, name: str) -> Club | None:
        """It never touches the disk, since a stranger chooses the name."""
        return self._known.get(name)

    def look_again(self) -> list[Club]:
        """Takes in the files that were put in the folder, and forgets those that are gone."""
        with self._lock:
            paths = {path.stem: path for path in sorted(self.folder.glob("[!.]*.keelbook"))}
            for name in self._known.keys() - paths.keys():
                self._known[name].close()
            self._known = {name: self._known.get(name) or Club(path) for name, path in paths.items()}
            return list(self._known.values())

    def close(self) -> None:
        for club in self._known.values():
            club.close()


MOST_BYTES_OPEN = 20 * 2**20
"""Of campaigns' files. In memory, a campaign takes about eight times as much."""
IDLE_AFTER = 6
"""Seconds. An open page asks for news every four, so its campaign is never closed under it."""


class OpenClubs:
    """Closes the campaigns that nobody is reading, once too many are in memory."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._readers: Counter[Club] = Counter()
        self._open: dict[Club, tuple[float, int]] = {}
        """When each was last read, and its size then. The longest idle is first."""

    @contextmanager
    def holding(self, club: Club) -> Iterator[None]:
        with self._lock:
            self._readers[club] += 1
        try:
            yield
        finally:
            size = size_of(club.path)
            with self._lock:
                self._readers[club] -= 1
                self._open.pop(club, None)
                self._open[club] = time.monotonic(), size
                closed = self._make_room()
            if closed:
                gc.collect()  # The program tells Python to do this very seldom by itself.

    def _make_room(self) -> bool:
        """It frees a quarter at a time, since each collection holds up every request."""
        total = before = sum(size for _read, size in self._open.values())
        if total <= MOST_BYTES_OPEN:
            return False
        for club, (read, size) in list(self._open.items()):
            idle = not self._readers[club] and time.monotonic() - read >= IDLE_AFTER
            if idle and total > MOST_BYTES_OPEN * 3 / 4:
                club.close()
                del self._open[club], self._readers[club]
                total -= size
        return total < before
