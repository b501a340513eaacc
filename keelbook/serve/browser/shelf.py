"""The campaigns that one device keeps, and what its owner is in each."""

import re
from itertools import count
from pathlib import Path

from attrs import Factory, evolve, frozen

from keelbook import Campaign
from keelbook.phone import PlayersCopy
from keelbook.web.keyring import Keyring, Link
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import converter, read_settings, write_privately


@frozen
class Held:
    file: str
    campaign: str
    """Its id."""
    name: str
    referee: bool = False
    player: str | None = None
    """The name on his link. With neither, the device only reads."""
    saved: int = 0
    """The last entry that is also in a file outside the browser."""
    saved_turn: int = 1
    rolls: dict[str, list[list[int]]] = Factory(dict)
    """What the program threw for entries that were then blocked. A reload must not throw them again."""

    def link(self, keyring: Keyring) -> Link | None:
        return keyring.referee if self.referee else keyring.named(self.player or "")

    def only_here(self, campaign: Campaign) -> int:
        """How many entries would be lost with this browser's storage, as far as the device knows."""
        if self.referee:
            return max(Checkpoint.read(campaign.checkpoint()).entry - self.saved, 0)
        return sum(PlayersCopy(campaign).count())


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder, self._list = folder, folder / "shelf.json"
        self.held = read_settings(self._list, list[Held]) or []
        """The one that was shown last comes first."""

    def path_of(self, held: Held) -> Path:
        return self.folder / held.file

    def with_id(self, campaign: str) -> Held | None:
        return next((each for each in self.held if each.campaign == campaign), None)

    def free_path(self, name: str) -> Path:
        """A campaign with no name of its own goes by its file's."""
        stem = re.sub(r"[^\w -]+", "_", Path(name).stem).strip(" _-")[:40] or "campaign"
        paths = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.keelbook" for n in count(1))
        return next(each for each in paths if not each.exists())

    def add(self, campaign: Campaign, *, referee: bool = False, player: str | None = None) -> Held:
        code = Checkpoint.read(campaign.checkpoint())
        return self.put(Held(campaign.path.name, code.campaign, campaign.name(), referee, player))

    def note_saved(self, held: Held, campaign: Campaign) -> Held:
        """All that it holds now is in a file elsewhere too."""
        entry = Checkpoint.read(campaign.checkpoint()).entry
        return self.put(evolve(held, saved=entry, saved_turn=campaign.next_games().turn))

    def put(self, held: Held) -> Held:
        self._keep([held, *(each for each in self.held if each.file != held.file)])
        return held

    def remove(self, held: Held) -> None:
        stem = Path(held.file).stem
        for path in (*self.folder.glob(f"{stem}.backups/*"), *self.folder.glob(f"{stem}.*")):
            if path.is_file():
                path.unlink()
        self._keep([each for each in self.held if each.file != held.file])

    def _keep(self, held: list[Held]) -> None:
        if held != self.held:
            write_privately(self._list, converter.unstructure(held))
            self.held = held
