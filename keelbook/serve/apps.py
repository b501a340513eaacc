"""The Flask apps that a server runs. Each gets its rate limits here."""

from collections.abc import Callable, Collection

from flask import Blueprint, Flask, Response

from keelbook import Campaign
from keelbook.serve import links_page
from keelbook.serve.rate_limits import RateLimited
from keelbook.web import create_app, create_bare_app, create_shared_app
from keelbook.web.keyring import Keyring


def create_laptop_app(campaign: Campaign, keyring: Keyring) -> Flask:
    return _with_links(create_app(campaign, keyring))


def create_host_app(secret: str, hosts: Collection[str]) -> Flask:
    return _with_links(create_shared_app(secret, hosts))


def create_served_bare_app(hosts: Collection[str], show: Callable[[str], Response | str]) -> Flask:
    return _served(create_bare_app(hosts, show))


def _with_links(app: Flask) -> Flask:
    app.register_blueprint(links_page.page)
    app.config["HAS_LINKS_PAGE"] = True
    return _served(app)


def _served(app: Flask) -> Flask:
    app.register_blueprint(Blueprint("serve", __name__, template_folder="templates"))
    app.wsgi_app = RateLimited(app.wsgi_app)  # type: ignore[method-assign]  # Flask's own way to wrap an app.
    return app
