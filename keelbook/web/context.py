"""What every page can ask: the campaign, who is reading, and in which language."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar, cast

from attrs import Factory, define, frozen
from flask import Flask, current_app, g, has_request_context, request, session

from commands.engine.house_names import among
from keelbook import Campaign, InvalidInput, KeelbookError, NextGames, Overview, Player, Sheet, speaking
from keelbook.web.keyring import Keyring, Link
from ledger.model.flags import Flag, default_flag
from ledger.storage.seals import Checkpoint
from ledger.text.language import LANGUAGES, current_language
from ledger.text.spelling import REFEREE, signature

T = TypeVar("T")
SITE = "keelbook.site"
"""The key under which a host puts the campaign in a request's environ."""


@define
class Site:
    campaign: Campaign
    keyring: Keyring
    room: str | None
    writing: Lock = Factory(Lock)
    go_on_in: Callable[[Path], str] | None = None
    """The server's way to show the next season's file. It returns the address at which that is."""
    next_seasons: dict[str, Path] = Factory(dict)
    """The files that were made here, by the preview that each was confirmed from."""
    hosted: bool = False
    """It is one of several campaigns on a server, and not on the referee's laptop."""
    in_browser: bool = False
    """Python runs in the reader's own browser, and the campaign lies in its storage."""
    served: str = Factory(lambda self: Checkpoint.read(self.campaign.checkpoint()).campaign, takes_self=True)
    """The id of the campaign that the file held when it was opened."""


def site() -> Site:
    given = request.environ.get(SITE) if has_request_context() else None
    return cast("Site", given or current_app.extensions["keelbook"])


@define
class RequestState:
    """All that outlasts a call and not the request."""

    opening: bool = False
    """The page needs the campaign's file."""
    checkpoint: str | None = None
    answers: dict[str, object] = Factory(dict)
    on_leaving: ExitStack = Factory(ExitStack)


def request_state() -> RequestState:
    if (state := g.get("state")) is None:
        state = g.state = RequestState()
    return cast("RequestState", state)


def hosted() -> bool:
    return site().hosted


def in_browser() -> bool:
    return site().in_browser


def club() -> Campaign:
    return site().campaign


def checkpoint() -> str:
    """Taken before the request reads any figure, so that a form can only err towards being stale."""
    state = request_state()
    state.checkpoint = state.checkpoint or club().checkpoint()
    return state.checkpoint


def checkpoint_taken() -> str | None:
    """None if this request has not read the file, or could not."""
    return request_state().checkpoint


def once_a_request(key: str, read: Callable[[], T]) -> T:
    """For what is asked again and again."""
    if key not in (answers := request_state().answers):
        answers[key] = read()
    return cast("T", answers[key])


def sheets(retired: bool = False) -> list[Sheet]:
    """Today's sheets of the warbands that still play, or of all."""
    return [sheet for sheet in once_a_request("sheets", club().sheets) if retired or not sheet.retired]


def overview() -> Overview:
    return club().overview()


def next_games() -> NextGames:
    return once_a_request("next games", club().next_games)


def link() -> Link | None:
    """Looked up at every request, so that revoking a link takes effect at once. None for a spectator."""
    held = site().keyring.find(session.get("link"))
    return None if held and held.spectator else held


def is_spectator() -> bool:
    return bool((held := site().keyring.find(session.get("link"))) and held.spectator)


def is_referee() -> bool:
    return bool((held := link()) and held.referee)


def sees_passages() -> bool:
    """The supplement is not the club's to publish, so a host quotes it to those who play."""
    return not hosted() or bool(link())


def at_the_laptop() -> bool:
    return request.remote_addr == "127.0.0.1" and not hosted()


def author() -> str | None:
    """As it is stored. A page shows its `signature`."""
    held = link()
    return (held.name or REFEREE) if held else None


def player() -> Player | None:
    held = link()
    return Player(held.name or "", held.warband) if held and not held.referee else None


def own_sheet() -> Sheet | None:
    """None also while the founding of the link's warband is undone."""
    if not (held := link()) or not (warband := held.warband):
        return None
    try:
        return once_a_request(f"sheet of {warband}", lambda: club().sheet(warband))
    except InvalidInput:
        return None


def own_warband() -> str | None:
    return sheet.id if (sheet := own_sheet()) else None


def may_found() -> bool:
    sheet = own_sheet()
    return is_referee() or bool(link() and (not sheet or sheet.retired))


@frozen
class Masthead:
    campaign: str
    records_battles: bool
    has_a_warband: bool = False


def masthead() -> Masthead:
    """For the header of every page, the one that says that the file cannot be read included."""
    if checkpoint_taken():
        with suppress(KeelbookError):
            plays = bool(own_warband())
            return Masthead(once_a_request("name", club().name), is_referee() or plays, plays)
    return Masthead("Keelbook", is_referee())


def flag_of(warband: str) -> Flag:
    """Today's, by the warband's id. One that is no longer in the campaign has the first default."""
    flags = once_a_request("flags", lambda: {sheet.id: sheet.flag for sheet in sheets(retired=True)})
    return flags.get(warband) or default_flag(0)


def runs(warband: str) -> bool:
    """Whether to offer the reader this warband's controls. What is allowed is the campaign's to say."""
    return is_referee() or own_warband() == warband


GLOBALS = {
    each.__name__: each
    for each in (
        *(link, is_referee, is_spectator, hosted, in_browser, at_the_laptop),
        *(author, signature, own_warband, may_found, runs, masthead, flag_of, checkpoint_taken),
    )
}


def speak_the_readers_language(app: Flask) -> None:
    default = current_language()

    @app.before_request
    def choose_language() -> None:
        chosen = request.cookies.get("lang")
        request_state().on_leaving.enter_context(
            speaking(
                chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES, default)
            )
        )

    @app.teardown_request
    def leave(_error: BaseException | None) -> None:
        request_state().on_leaving.close()


def install(app: Flask) -> None:
    speak_the_readers_language(app)

    @app.before_request
    def know_house_terms() -> None:
        request_state().on_leaving.enter_context(among(lambda: club().house_terms().ever_added))
