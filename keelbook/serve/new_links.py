"""A new link waits in memory, between its form and one showing. A host keeps only its hash after that."""

import time
from collections.abc import Callable
from threading import RLock

import segno
from attrs import Factory, define
from flask import current_app, request

from keelbook import Stale
from keelbook.web.forms.repeats import ONCE
from keelbook.web.keyring import Link
from ledger.text.language import _

WAITS_SECONDS = 600
MOST_WAITING = 200


@define
class _Waiting:
    link: Link | None
    """None once it has been shown."""
    since: float = Factory(time.monotonic)


class NewLinks:
    """The links of one campaign, by the key of the form that made each."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._waiting: dict[str, _Waiting] = {}

    def make(self, key: str, new_link: Callable[[], Link]) -> Link | None:
        """A form that is sent twice makes one link."""
        with self._lock:
            self._forget_the_old()
            if key not in self._waiting:
                self._waiting[key] = _Waiting(new_link())
            return self._waiting[key].link

    def take(self, key: str) -> Link | None:
        with self._lock:
            self._forget_the_old()
            if request.method != "GET" or not (waiting := self._waiting.get(key)):
                return None
            link, waiting.link = waiting.link, None
            return link

    def _forget_the_old(self) -> None:
        latest = list(self._waiting.items())[-MOST_WAITING:]
        self._waiting = {key: each for key, each in latest if time.monotonic() - each.since < WAITS_SECONDS}


def new_links(campaign: str) -> NewLinks:
    every: dict[str, NewLinks] = current_app.extensions.setdefault("keelbook.new_links", {})
    return every.setdefault(campaign, NewLinks())


def form_key() -> str:
    if not ONCE.fullmatch(once := request.form.get("once", "")):
        raise Stale(_("This form is incomplete. Check it and send it again."))
    return once


def qr(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(scale=7, light="white")
