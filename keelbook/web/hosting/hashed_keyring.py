"""A hosted campaign's links. Only their hashes are kept, so each can be shown once."""

from hashlib import sha256

from keelbook.web.keyring import Keyring


def hashed(token: str) -> str:
    """A token is 128 random bits, so it needs neither salt nor a slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()


class HashedKeyring(Keyring):
    def as_kept(self, token: str) -> str:
        return hashed(token)
