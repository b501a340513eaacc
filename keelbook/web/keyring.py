"""One campaign's secret links. They live in the user's config folder, never in the campaign's file."""

import json
import os
import secrets
import threading
from pathlib import Path
from typing import Self

from attrs import evolve, frozen
from cattrs import BaseValidationError, structure, unstructure
from platformdirs import user_config_path

from keelbook import Campaign, StorageError
from ledger.language import _
from ledger.seals import Checkpoint


def config_folder() -> Path:
    return Path(os.environ.get("KEELBOOK_CONFIG") or user_config_path("keelbook", appauthor=False))


@frozen
class Link:
    token: str
    name: str | None = None
    """The author of whatever is recorded through it."""
    warband: str | None = None
    referee: bool = False


@frozen
class _Stored:
    secret: str
    links: list[Link]


def _token() -> str:
    return secrets.token_urlsafe(16)


class Keyring:
    def __init__(self, campaign: str, folder: Path) -> None:
        self.campaign = campaign
        self._path = folder / f"links-{campaign}.json"
        self._lock = threading.Lock()
        try:
            stored = structure(json.loads(self._path.read_bytes()), _Stored)
        except FileNotFoundError:
            stored = _Stored(secrets.token_hex(32), [])
        except (OSError, ValueError, BaseValidationError) as error:
            message = _(
                "The links in {path} cannot be read. Delete that file to make new ones.", path=self._path
            )
            raise StorageError(message) from error
        self.secret, self.links = stored.secret, stored.links
        if not any(link.referee for link in self.links):
            self._save([Link(_token(), referee=True), *self.links])

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(Checkpoint.read(campaign.checkpoint()).campaign, config_folder())

    @property
    def referee(self) -> Link:
        return next(link for link in self.links if link.referee)

    def find(self, token: str | None) -> Link | None:
        given = (token or "").encode(errors="replace")
        return next((link for link in self.links if secrets.compare_digest(link.token.encode(), given)), None)

    def add(self, name: str, warband: str | None = None) -> Link:
        with self._lock:
            self._save([*self.links, link := Link(_token(), name, warband)])
        return link

    def bind(self, link: Link, warband: str | None) -> None:
        with self._lock:
            self._save(
                [evolve(each, warband=warband) if each.token == link.token else each for each in self.links]
            )

    def revoke(self, link: Link) -> None:
        """The referee's own link is replaced, since a campaign cannot be without one."""
        with self._lock:
            kept = [each for each in self.links if each.token != link.token]
            self._save([evolve(link, token=_token()), *kept] if link.referee else kept)

    def _save(self, links: list[Link]) -> None:
        draft = self._path.with_suffix(f".{os.getpid()}.draft")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(unstructure(_Stored(self.secret, links))), "utf-8")
            draft.replace(self._path)
        except OSError as error:
            raise StorageError(
                _("{path} cannot be written: {cause}.", path=self._path, cause=error.strerror)
            ) from error
        self.links = links
