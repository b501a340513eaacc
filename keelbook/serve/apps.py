"""The Flask apps that a server runs. Each gets its rate limits here."""

from collections.abc import Callable, Collection

from flask import Blueprint, Flask, Response

from exports import html
from keelbook import Campaign
from keelbook.serve import links_page
from keelbook.serve.rate_limits import RateLimited
from keelbook.web import context, create_app, create_shared_app, guards
from keelbook.web.addresses import MountedFlask
from keelbook.web.keyring import Keyring
from keelbook.web.pages import basics


def create_laptop_app(campaign: Campaign, keyring: Keyring) -> Flask:
    return _with_links(create_app(campaign, keyring))


def create_host_app(secret: str, hosts: Collection[str]) -> Flask:
    return _with_links(create_shared_app(secret, hosts))


def create_bare_app(hosts: Collection[str], show: Callable[[str], Response | str]) -> Flask:
    """For pages that belong to no campaign. `show` makes a page of a message."""
    app = MountedFlask("keelbook.web")
    app.jinja_env.globals.update(html.GLOBALS)
    context.speak_the_readers_language(app)
    guards.protect(app, hosts, show)
    app.add_url_rule("/paper.css", view_func=basics.style)
    return _served(app)


def _with_links(app: Flask) -> Flask:
    app.register_blueprint(links_page.page)
    app.config["HAS_LINKS_PAGE"] = True
    return _served(app)


def _served(app: Flask) -> Flask:
    app.register_blueprint(Blueprint("serve", __name__, template_folder="templates"))
    app.wsgi_app = RateLimited(app.wsgi_app)  # type: ignore[method-assign]  # Flask's own way to wrap an app.
    return app
