"""The host's own secrets: the hash of the operator's link, and the key that signs every cookie."""

import json
import secrets
from pathlib import Path

from attrs import asdict, evolve, frozen
from cattrs import BaseValidationError, structure

from keelbook import StorageError
from keelbook.serve.host.clubs import LINKS
from keelbook.serve.host.hashed_keyring import hashed
from keelbook.web.keyring import new_token
from ledger.storage.settings import write_privately
from ledger.text.language import _


@frozen
class _Stored:
    secret: str
    operator: str | None = None


class OperatorKey:
    """The file is read at every use, so a link that is made in another process holds at once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LINKS / ".host.json"
        if not self._path.exists():
            write_privately(self._path, asdict(_Stored(secrets.token_hex(32))))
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
        try:
            return structure(json.loads(self._path.read_bytes()), _Stored)
        except (OSError, ValueError, TypeError, BaseValidationError) as error:
            message = _(
                "The links in {path} cannot be read. Delete that file to make new ones.", path=self._path
            )
            raise StorageError(message) from error
