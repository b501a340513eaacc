"""Every request to the host comes here, and only one that may read a campaign goes on to its pages.

All others go to the lobby, which is told of no campaign. So a stranger gets the same answer whether the
campaign that he names is private, damaged or not there.
"""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Request

from keelbook import KeelbookError
from keelbook.web import create_shared_app
from keelbook.web.context import SITE
from keelbook.web.hosting.clubs import Club, Clubs
from keelbook.web.hosting.lobby import UNREADABLE, create_lobby
from keelbook.web.hosting.operator_key import OperatorKey

_CAMPAIGN = re.compile(r"/c/([^/]+)(/.*)?", re.DOTALL)


class Door:
    def __init__(self, clubs: Clubs, key: OperatorKey, url: str) -> None:
        self.clubs, self.url = clubs, urlsplit(url)
        hosts = [self.url.hostname or ""]
        self.pages = create_shared_app(key.secret, hosts)
        self.lobby = create_lobby(clubs, key, hosts)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        base = self.url.path.rstrip("/")
        path = environ["PATH_INFO"].removeprefix(base)
        # The scheme and the host of a link come from --url, never from a header.
        environ |= {"wsgi.url_scheme": self.url.scheme, "HTTP_HOST": self.url.netloc}
        environ |= {"SCRIPT_NAME": base, "PATH_INFO": path}
        found = _CAMPAIGN.fullmatch(path)
        club = found and self.clubs.called(found[1].encode("latin-1").decode(errors="replace"))
        if found and club:
            inside = environ | {"SCRIPT_NAME": f"{base}/c/{found[1]}", "PATH_INFO": found[2] or ""}
            try:
                # Opening the file can show that it holds another campaign, with other links.
                if self._admits(club, inside) and (site := club.site()) and self._admits(club, inside):
                    return self.pages(inside | {SITE: site}, start_response)
            except KeelbookError:
                environ[UNREADABLE] = True
        return self.lobby(environ, start_response)

    def _admits(self, club: Club, environ: WSGIEnvironment) -> bool:
        if not (keyring := club.keyring):
            return False
        request = Request(environ, populate_request=False)
        session = self.pages.session_interface.open_session(self.pages, request)
        given = request.path.removeprefix("/in/") if request.path.startswith("/in/") else None
        return bool(keyring.public or (session and keyring.find(session.get("link"))) or keyring.find(given))
