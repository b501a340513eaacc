"""A chosen file waits in memory between its preview and its confirmation."""

import secrets
from collections import Counter
from pathlib import Path
from threading import Lock

from attrs import frozen
from flask import current_app, request

from keelbook import InvalidInput
from keelbook.web.context import site
from keelbook.web.forms.submission import form_inputs
from ledger.text.language import _

MOST_KEPT = 12
"""For each campaign."""
MOST_BYTES_KEPT = 96 * 2**20
"""For all campaigns together."""
_keeping = Lock()


@frozen
class Upload:
    token: str
    name: str
    content: bytes
    campaign: Path


def upload() -> Upload:
    """The form's `file`, or else the one that its `kept` field names."""
    sent, campaign = request.files.get("file"), site().campaign.path
    new = (
        Upload(secrets.token_urlsafe(16), sent.filename, sent.read(), campaign)
        if sent and sent.filename
        else None
    )
    with _keeping:
        kept: dict[str, Upload] = current_app.extensions.setdefault("keelbook.uploads", {})
        if new:
            kept[new.token] = new
            _make_room(kept, campaign)
            return new
        if not (old := kept.get(form_inputs().get("kept", ""))) or old.campaign != campaign:
            raise InvalidInput(_("Choose a file."))
        return old


def _make_room(kept: dict[str, Upload], campaign: Path) -> None:
    """The campaign that keeps the most loses its oldest, so that one club cannot push out another's file."""

    def of(whose: Path) -> list[Upload]:
        return [each for each in kept.values() if each.campaign == whose]

    for each in of(campaign)[:-MOST_KEPT]:
        del kept[each.token]
    sizes: Counter[Path] = Counter()
    for each in kept.values():
        sizes[each.campaign] += len(each.content)
    while sizes.total() > MOST_BYTES_KEPT:
        oldest = kept.pop(of(sizes.most_common(1)[0][0])[0].token)
        sizes[oldest.campaign] -= len(oldest.content)
