"""A hosted campaign's links. Only their hashes are kept, so each can be shown once."""

from hashlib import sha256

from keelbook import Refused
from keelbook.web.keyring import Keyring, Link
from ledger.text.language import _

MOST_LINKS = 200


def hashed(token: str) -> str:
    """A token is 128 random bits, so it needs neither salt nor a slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()


class HashedKeyring(Keyring):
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
