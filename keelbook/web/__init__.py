"""The web pages. Each module of `pages` has a blueprint called `page`, and is found by itself."""

from collections.abc import Callable, Collection
from datetime import timedelta
from importlib import import_module
from pkgutil import iter_modules

from flask import Flask, Response
from flask_wtf import CSRFProtect
from jinja2 import ChoiceLoader, FileSystemLoader, StrictUndefined

from exports import html
from keelbook import Campaign
from keelbook.web import addresses, context, forms, guards, pages
from keelbook.web.keyring import Keyring
from keelbook.web.pages import basics
from ledger.storage.seals import Checkpoint


def create_app(
    campaign: Campaign, keyring: Keyring, hosts: Collection[str] = (), room: str | None = None
) -> Flask:
    """For one campaign. It answers to `hosts` as well as to loopback. `room` is its LAN address, if any."""
    seasons = campaign.earlier_seasons()
    first = Checkpoint.read(seasons[-1].checkpoint).campaign if seasons else keyring.campaign
    app = _create(
        hosts,
        SECRET_KEY=keyring.secret,
        # Cookies are shared between ports, so two campaigns served at once need two names.
        # A club's seasons share one, so that a phone stays signed in.
        SESSION_COOKIE_NAME=f"keelbook-{first}",
        # A form that was opened last season names things by ids that now mean others.
        WTF_CSRF_SECRET_KEY=keyring.secret + (keyring.campaign if seasons else ""),
    )
    app.extensions["keelbook"] = context.Site(campaign, keyring, room)
    return app


def create_shared_app(secret: str, hosts: Collection[str]) -> Flask:
    """For a host, which gives each request its campaign. Their cookies differ by path."""
    return _create(
        hosts,
        SECRET_KEY=secret,
        SESSION_COOKIE_NAME="__Secure-keelbook",
        SESSION_COOKIE_SECURE=True,
        WTF_CSRF_SSL_STRICT=False,  # It asks for a Referer, which pages never send: it could hold a link.
    )


def create_bare_app(hosts: Collection[str], show: Callable[[str], Response | str]) -> Flask:
    """For pages that belong to no campaign. `show` makes a page of a message."""
    app = addresses.MountedFlask(__name__)
    app.jinja_env.globals.update(html.GLOBALS)
    context.speak_the_readers_language(app)
    guards.protect(app, hosts, show)
    app.add_url_rule("/paper.css", view_func=basics.style)
    return app


def _create(hosts: Collection[str], **config: object) -> Flask:
    app = addresses.MountedFlask(__name__)
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        WTF_CSRF_TIME_LIMIT=None,  # A form may lie open through a whole game.
        **config,
    )
    app.session_interface = addresses.MountedSessions()
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_loader = ChoiceLoader(
        [FileSystemLoader(f"{app.root_path}/templates"), FileSystemLoader(html.TEMPLATES)]
    )
    app.jinja_env.globals.update(html.GLOBALS | addresses.GLOBALS | context.GLOBALS | forms.GLOBALS)

    context.install(app)
    guards.install(app, hosts)
    CSRFProtect(app)
    app.before_request(forms.answer_a_repeat)
    for module in iter_modules(pages.__path__):
        app.register_blueprint(import_module(f"{pages.__name__}.{module.name}").page)
    return app
