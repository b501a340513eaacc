"""A chosen file waits in memory between its preview and its confirmation."""

import secrets
from threading import Lock

from attrs import frozen
from flask import current_app, request

from keelbook import InvalidInput
from ledger.text.language import _

MOST_KEPT = 12
_keeping = Lock()


@frozen
class Upload:
    token: str
    name: str
    content: bytes


def upload() -> Upload:
    """The form's `file`, or else the one that its `kept` field names."""
    sent = request.files.get("file")
    with _keeping:
        kept: dict[str, Upload] = current_app.extensions.setdefault("keelbook.uploads", {})
        if sent and sent.filename:
            if len(kept) >= MOST_KEPT:
                del kept[next(iter(kept))]
            token = secrets.token_urlsafe(16)
            kept[token] = Upload(token, sent.filename, sent.read())
        elif (token := request.form.get("kept", "")) not in kept:
            raise InvalidInput(_("Choose a file."))
        return kept[token]
