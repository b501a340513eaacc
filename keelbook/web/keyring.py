"""One campaign's secret links, and how far each player has read. None of it is in the campaign's file."""

import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Lock, RLock
from typing import Self, TypeVar

from attrs import evolve, frozen

from keelbook import Campaign, InvalidInput, Season, StorageError
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import config_folder, converter, read_settings, write_privately
from ledger.text.language import _
from ledger.text.spelling import fold, is_the_referee, quoted

T = TypeVar("T")
LONGEST_NAME = 40


class ReadMarks:
    """How far each player has read his news. Kept beside the links, so that his devices share it."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        try:
            stored = read_settings(path, dict[str, str]) or {}
            self._marks = {key: str(Checkpoint.read(code)) for key, code in stored.items()}
        except (StorageError, InvalidInput):  # Then news is only shown once more.
            self._marks = {}

    def of(self, player: str, warband: str) -> str | None:
        return self._marks.get(f"{warband} {player}")

    def put(self, player: str, warband: str, checkpoint: str) -> None:
        with self._lock:
            marks = self._marks | {f"{warband} {player}": checkpoint}
            write_privately(self._path, marks)
            self._marks = marks


@frozen
class Link:
    token: str
    name: str | None = None
    """The author of whatever is recorded through it."""
    warband: str | None = None
    referee: bool = False
    spectator: bool = False
    """It only lets its holder read a hosted campaign."""
    mislaid: tuple[str, ...] = ()
    """The foundings of its warbands that went when a backup was put back, the latest first."""


@frozen
class _Stored:
    secret: str
    links: list[Link]
    public: bool = False


def new_token() -> str:
    return secrets.token_urlsafe(16)


def _file(folder: Path, campaign: str) -> Path:
    return folder / f"links-{campaign}.json"


def read_links(path: Path, kind: type[T]) -> T | None:
    try:
        return read_settings(path, kind)
    except StorageError as error:
        message = _("The links in {path} cannot be read. Delete that file to make new ones.", path=path)
        raise StorageError(message) from error


def _inherited(folder: Path, earlier: Sequence[Season]) -> _Stored | None:
    """The same links, each for its warband's new id. One whose warband stayed behind has none."""
    for season in earlier:
        if old := read_links(_file(folder, Checkpoint.read(season.checkpoint).campaign), _Stored):
            links = [evolve(link, warband=season.warbands.get(link.warband or "")) for link in old.links]
            return evolve(old, links=links)
    return None


class Keyring:
    def __init__(self, campaign: str, folder: Path, earlier: Sequence[Season] = ()) -> None:
        """A campaign that has no links yet takes over those of the latest `earlier` season that has."""
        self.campaign = campaign
        self.path = _file(folder, campaign)
        self._lock = RLock()
        self.read_marks = ReadMarks(folder / f"read-{campaign}.json")
        own = read_links(self.path, _Stored)
        stored = own or _inherited(folder, earlier) or _Stored(secrets.token_hex(32), [])
        self.secret, self.links = stored.secret, stored.links
        self.public = stored.public
        """Whether a hosted campaign can be read without a link."""
        if not any(link.referee for link in self.links):
            self._save([Link(self.as_kept(new_token()), referee=True), *self.links])
        elif not own:
            self._save(self.links)

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(
            Checkpoint.read(campaign.checkpoint()).campaign, config_folder(), campaign.earlier_seasons()
        )

    @property
    def referee(self) -> Link:
        return next(link for link in self.links if link.referee)

    def as_kept(self, token: str) -> str:
        """What stands for a token in `links`. On the laptop that is the token itself."""
        return token

    def find(self, token: str | None) -> Link | None:
        given = self.as_kept(token or "").encode(errors="replace")
        return next((link for link in self.links if secrets.compare_digest(link.token.encode(), given)), None)

    def named(self, name: str) -> Link | None:
        return next((link for link in self.links if link.name and fold(link.name) == fold(name)), None)

    def invite(self, name: str, warband: str | None = None) -> Link:
        """`add`, for a name that was typed. It will sign entries, so it must be nobody else's."""
        name = unicodedata.normalize("NFC", " ".join(name.split()))
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise InvalidInput(_("A player's name has 1 to {most} visible characters.", most=LONGEST_NAME))
        with self._lock:
            if self.named(name) or is_the_referee(name):
                raise InvalidInput(
                    _("Somebody already signs as {name}. Choose another name.", name=quoted(name))
                )
            return self.add(name, warband)

    def add(
        self, name: str | None, warband: str | None = None, *, referee: bool = False, spectator: bool = False
    ) -> Link:
        """The link that it returns has the token to hand out."""
        link = Link(new_token(), name, warband, referee, spectator)
        with self._lock:
            self._save([*self.links, evolve(link, token=self.as_kept(link.token))])
        return link

    def renew(self, link: Link) -> Link:
        """Shuts out whoever holds it. The link that it returns has the new token to hand out."""
        token = new_token()
        kept = self.as_kept(token)
        with self._lock:
            self._save(
                [evolve(each, token=kept) if each.token == link.token else each for each in self.links]
            )
        return evolve(link, token=token)

    def keep_one_referee(self, link: Link) -> None:
        with self._lock:
            if link in self.links:
                self._save([each for each in self.links if each == link or not each.referee])

    def bind(self, link: Link, warband: str | None) -> None:
        with self._lock:
            self._save(
                [
                    evolve(each, warband=warband, mislaid=each.mislaid if warband else ())
                    if each.token == link.token
                    else each
                    for each in self.links
                ]
            )

    def follow(self, before: Mapping[str, str], after: Mapping[str, str]) -> None:
        """Keeps each link with its own warband when the file is replaced. Both give foundings by ids.

        The id of a warband that is gone will be given to another, so its link has none until it is back.
        """
        ids = {f"{founding} {warband}": warband for warband, founding in after.items()}

        def followed(link: Link) -> Link:
            had = (
                [f"{before[link.warband]} {link.warband}"] if link.warband and link.warband in before else []
            )
            had += link.mislaid
            found = next((each for each in had if each in ids), None)
            mislaid = tuple(each for each in had if each != found)
            return evolve(link, warband=ids[found] if found else None, mislaid=mislaid)

        with self._lock:
            self._save([followed(link) for link in self.links])

    def take_over(self, other: "Keyring") -> None:
        """The links of another season, each with the warband that its holder had in this one."""
        with self._lock:
            own = [self.named(link.name or "") or Link("") for link in other.links]
            pairs = zip(other.links, own, strict=True)
            links = [evolve(link, warband=was.warband, mislaid=was.mislaid) for link, was in pairs]
            self._save(links, other.public)

    def revoke(self, link: Link) -> None:
        """The referee's own link is replaced, since a campaign cannot be without one."""
        with self._lock:
            if link.referee:
                self.renew(link)
            else:
                self._save([each for each in self.links if each.token != link.token])

    def set_public(self, public: bool) -> None:
        with self._lock:
            self._save(self.links, public)

    def _save(self, links: list[Link], public: bool | None = None) -> None:
        stored = _Stored(self.secret, links, self.public if public is None else public)
        write_privately(self.path, converter.unstructure(stored))
        self.links, self.public = stored.links, stored.public
