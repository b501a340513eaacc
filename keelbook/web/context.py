"""What every page can ask: the campaign, who is reading, and in which language."""

from collections.abc import Callable, Hashable
from contextlib import ExitStack
from threading import Lock
from typing import Any, TypeVar, cast

from attrs import Factory, define
from flask import Flask, current_app, g, request, session

from keelbook import Campaign, Chronicle, Player, Sheet, speaking
from keelbook.web.keyring import Keyring, Link
from ledger.text.language import LANGUAGES, _, current_language

T = TypeVar("T")
MOST_REMEMBERED = 200


@define
class Site:
    campaign: Campaign
    keyring: Keyring
    room: str | None
    writing: Lock = Factory(Lock)
    remembered: dict[Hashable, Any] = Factory(dict)


def site() -> Site:
    return cast("Site", current_app.extensions["keelbook"])


def club() -> Campaign:
    return site().campaign


def checkpoint() -> str:
    """Taken before the request reads any figure, so that a form can only err towards being stale."""
    if "checkpoint" not in g:
        g.checkpoint = club().checkpoint()
    return cast("str", g.checkpoint)


def remembered(key: Hashable, read: Callable[[], T]) -> T:
    """`read()`, kept for as long as the campaign stays at its checkpoint."""
    store, full_key = site().remembered, (key, checkpoint(), current_language())
    if (value := store.get(full_key)) is None:
        if len(store) >= MOST_REMEMBERED:
            store.clear()
        value = store[full_key] = read()
    return cast("T", value)


def sheets(retired: bool = False) -> list[Sheet]:
    """Today's sheets of the warbands that still play, or of all."""
    every = remembered("sheets", lambda: [club().sheet(name) for name in club().warbands()])
    return [sheet for sheet in every if retired or not sheet.retired]


def chronicle() -> Chronicle:
    return remembered("chronicle", club().chronicle)


def link() -> Link | None:
    """Looked up at every request, so that revoking a link takes effect at once."""
    return site().keyring.find(session.get("link"))


def is_referee() -> bool:
    return bool((held := link()) and held.referee)


def author() -> str | None:
    held = link()
    return (held.name or _("Referee")) if held else None


def player() -> Player | None:
    held = link()
    return Player(held.name or "", held.warband) if held and not held.referee else None


def own_warband() -> str | None:
    return held.warband if (held := link()) else None


def runs(warband: str) -> bool:
    """Whether to offer the reader this warband's controls. What is allowed is the campaign's to say."""
    return is_referee() or own_warband() == warband


GLOBALS = {"link": link, "is_referee": is_referee, "author": author, "own_warband": own_warband, "runs": runs}


def install(app: Flask) -> None:
    default = current_language()

    @app.before_request
    def choose_language() -> None:
        chosen = request.cookies.get("lang")
        g.language = ExitStack()
        g.language.enter_context(
            speaking(
                chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES, default)
            )
        )

    @app.teardown_request
    def leave_language(_error: BaseException | None) -> None:
        g.pop("language", ExitStack()).close()
