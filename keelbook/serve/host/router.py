"""Every request to the host comes here, and only one that may read a campaign goes on to its pages.

All others go to the home pages, which are told of no campaign. So a stranger gets the same answer whether the
campaign that he names is private, damaged or not there, and he uses nothing of its quota.
"""

import re
from collections.abc import Iterable
from contextlib import nullcontext
from urllib.parse import unquote_to_bytes, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment
from zoneinfo import ZoneInfo

from flask import Request
from werkzeug import Response
from werkzeug.http import parse_cookie
from werkzeug.utils import redirect

from keelbook import KeelbookError
from keelbook.serve.apps import create_host_app
from keelbook.serve.host.clubs import Club, Clubs, OpenClubs
from keelbook.serve.host.home_pages import UNREADABLE, create_home_app
from keelbook.serve.host.keys import OperatorKey
from keelbook.serve.host.quotas import Quotas, Reader
from keelbook.serve.rate_limits import DEVICE, OverLimit, client_at
from keelbook.web.addresses import as_in_a_link
from keelbook.web.context import SITE
from keelbook.web.guards import ASSETS, TURNED_AWAY
from ledger import clock

_CAMPAIGN = re.compile(r"/c/([^/]+)(/.*)?", re.DOTALL)
_OPERATOR = re.compile(r"/operator/([^/]+)")


class Router:
    def __init__(self, clubs: Clubs, key: OperatorKey, url: str) -> None:
        self.clubs, self.key, self.url = clubs, key, urlsplit(url)
        self._quotas, self._open = Quotas(), OpenClubs()
        hosts = [self.url.hostname or ""]
        self.pages = create_host_app(key.secret, hosts)
        self.home = create_home_app(clubs, key, hosts)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._mount(environ)
        if (found_name := _CAMPAIGN.fullmatch(environ["PATH_INFO"])) and not found_name[2]:
            return _with_a_slash(environ)(environ, start_response)
        if found := self._club_asked_for(environ):
            club, inside = found
            try:
                if reader := self._reader(club, inside):
                    # A style or a script needs nothing of the campaign, so it does not wait behind an export.
                    asset = inside["PATH_INFO"].startswith(ASSETS)
                    with self._open.holding(club), nullcontext() if asset else self._quotas.turn(reader):
                        site = club.site()
                        # Opening the file can show that it holds another campaign, with other links.
                        if reader := self._reader(club, inside):
                            _learn_the_zone(club, reader, environ)
                            with clock.in_zone(club.zone):
                                inside |= {SITE: site, DEVICE: reader.device}
                                return self.pages(inside, start_response)
            except OverLimit as refusal:
                environ[TURNED_AWAY] = refusal
            except KeelbookError:
                environ[UNREADABLE] = True
        with clock.in_zone(_browsers_zone(environ)):
            return self.home(environ, start_response)

    def may_upload(self, environ: WSGIEnvironment) -> bool:
        """Whether the request is the operator's, or has a link that can record in its campaign."""
        self._mount(environ)
        if found := self._club_asked_for(environ):
            return bool((reader := self._reader(*found)) and reader.member)
        return bool((operator := _OPERATOR.match(environ["PATH_INFO"])) and self.key.fits(operator[1]))

    def _mount(self, environ: WSGIEnvironment) -> None:
        """The scheme and the host of a link come from --url, never from a header."""
        base = unquote_to_bytes(self.url.path.rstrip("/")).decode("latin-1")  # As WSGI spells a path.
        environ |= {"wsgi.url_scheme": self.url.scheme, "HTTP_HOST": self.url.netloc}
        environ |= {"SCRIPT_NAME": base, "PATH_INFO": environ["PATH_INFO"].removeprefix(base)}

    def _club_asked_for(self, environ: WSGIEnvironment) -> tuple[Club, WSGIEnvironment] | None:
        """With the request as the club's pages would see it."""
        found = _CAMPAIGN.fullmatch(environ["PATH_INFO"])
        if not found or not (club := self.clubs.called(found[1].encode("latin-1").decode(errors="replace"))):
            return None
        mount = f"{environ['SCRIPT_NAME']}/c/{found[1]}"
        return club, environ | {"SCRIPT_NAME": mount, "PATH_INFO": found[2] or ""}

    def _reader(self, club: Club, environ: WSGIEnvironment) -> Reader | None:
        """None for a stranger."""
        if not (keyring := club.keyring):
            return None
        request = Request(environ, populate_request=False)
        session = self.pages.session_interface.open_session(self.pages, request)
        given = request.path.removeprefix("/in/") if request.path.startswith("/in/") else None
        links = [
            link for link in map(keyring.find, (session.get("link") if session else None, given)) if link
        ]
        if not links and not keyring.public:
            return None
        device = [club.name, links[0].token if links else "", client_at(request.remote_addr)]
        member, referee = any(not link.spectator for link in links), any(link.referee for link in links)
        return Reader(club.name, "/".join(device), member, referee)


def _with_a_slash(environ: WSGIEnvironment) -> Response:
    """A browser sends a club's cookie only below /c/NAME/. Any name is sent on, so nothing is given away."""
    path = as_in_a_link(f"{environ['SCRIPT_NAME']}{environ['PATH_INFO']}/".encode("latin-1"))
    query = environ.get("QUERY_STRING")
    return redirect(f"{path}?{query}" if query else path, 308)


def _browsers_zone(environ: WSGIEnvironment) -> ZoneInfo | None:
    """static/zone.js sets the cookie."""
    return clock.zone_named(parse_cookie(environ).get("zone"))


def _learn_the_zone(club: Club, reader: Reader, environ: WSGIEnvironment) -> None:
    """A club keeps its referee's time. Until his browser has told that, a player's will do."""
    if (reader.referee or (reader.member and not club.zone)) and (zone := _browsers_zone(environ)):
        club.set_zone(zone)
