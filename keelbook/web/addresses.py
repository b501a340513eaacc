"""The app may be mounted under a path prefix, so addresses come from `url_for`, or from here."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote, unquote, urlencode

from flask import Flask, Request, request, url_for
from flask.sessions import SecureCookieSessionInterface
from werkzeug.routing import MapAdapter


def as_in_a_link(path: str | bytes) -> str:
    """Quoted no more than a browser would quote it, since a cookie's path is matched letter by letter."""
    return quote(path, safe="/!$&'()*+,:=@")


def mount() -> str:
    return as_in_a_link(request.script_root)


class MountedFlask(Flask):
    """Werkzeug quotes each part of an address that it builds, except the mount."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if adapter := super().create_url_adapter(request):
            adapter.script_name = as_in_a_link(adapter.script_name)
        return adapter


def this_page(query: Mapping[str, object] | Sequence[tuple[str, str]] = ()) -> str:
    """With another query, or none. It may hold a reader's keys, which `url_for` would take for options."""
    if request.endpoint:
        path = url_for(request.endpoint, **request.view_args or {})
    else:  # The page that says there is no such page.
        path = mount() + as_in_a_link(request.path)
    return f"{path}?{urlencode(query)}" if query else path


def this_address() -> str:
    """This page with the query that it was asked for by."""
    return this_page(list(request.args.items(multi=True)))


def is_ours(address: str) -> bool:
    """Whether a browser that is sent there stays within the app."""
    path = unquote(address.partition("?")[0].partition("#")[0]).replace("\\", "/")
    return (
        address.isprintable()
        and address.startswith(mount() + "/")
        and not path.startswith("//")
        and ".." not in path.rstrip().split("/")
    )


def cookie_path() -> str:
    return mount() + "/"


class MountedSessions(SecureCookieSessionInterface):
    """Flask takes the cookie's path from its config, which does not know where the app is mounted."""

    def get_cookie_path(self, app: Flask) -> str:
        return cookie_path()


GLOBALS = {"this_page": this_page, "this_address": this_address}
