"""The host's secrets: its clubs' links, the operator's link, and the key that signs every cookie."""

import secrets
from hashlib import sha256
from pathlib import Path

from attrs import asdict, evolve, frozen

from keelbook import Refused
from keelbook.web.keyring import Keyring, Link, new_token, read_links
from ledger.storage.settings import write_privately
from ledger.text.language import _

LINKS = ".links"
MOST_LINKS = 200


def hashed(token: str) -> str:
    """A token is 128 random bits, so it needs neither salt nor a slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()


class HashedKeyring(Keyring):
    """Only the hashes of links are kept, so each can be shown once."""

    def as_kept(self, token: str) -> str:
        return hashed(token)

    def add(
        self, name: str | None, warband: str | None = None, *, referee: bool = False, spectator: bool = False
    ) -> Link:
        with self._lock:
            if len(self.links) >= MOST_LINKS:
                raise Refused(
                    _(
                        "A campaign on this server can have at most {most} links. "
                        "Revoke one that is no longer used.",
                        most=MOST_LINKS,
                    )
                )
            return super().add(name, warband, referee=referee, spectator=spectator)


@frozen
class _Stored:
    secret: str
    operator: str | None = None


class OperatorKey:
    """The file is read at every use, so a link that is made in another process holds at once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LINKS / ".host.json"
        self.secret: str = secrets.token_hex(32)
        if not self._path.exists():
            write_privately(self._path, asdict(_Stored(self.secret)))
        self.secret = self._read().secret

    @property
    def has_link(self) -> bool:
        return self._read().operator is not None

    def fits(self, token: str | None) -> bool:
        return secrets.compare_digest(self._read().operator or "", hashed(token or ""))

    def renew(self) -> str:
        """The token of a new link, in place of any earlier one."""
        token = new_token()
        write_privately(self._path, asdict(evolve(self._read(), operator=hashed(token))))
        return token

    def _read(self) -> _Stored:
        return read_links(self._path, _Stored) or _Stored(self.secret)
