"""One device: the campaign that it shows, with its pages, and the file that waits for an answer."""

from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import Factory, define, evolve
from flask import Blueprint, Flask, redirect, session
from jinja2 import FileSystemBytecodeCache
from werkzeug import Response

from keelbook import Campaign, KeelbookError
from keelbook.serve.browser import device_pages
from keelbook.serve.browser.shelf import Held, Shelf
from keelbook.web import create_app
from keelbook.web.context import Site, site
from keelbook.web.keyring import Keyring
from ledger.storage.seals import Checkpoint

COMPILED = Path(__file__).with_name("compiled")
"""The templates' bytecode. Only a built site has it."""


@define
class Incoming:
    """A checked file that waits for its owner's answer. It is not stored."""

    name: str
    title: str = ""
    checkpoint: str = ""
    folder: "TemporaryDirectory[str]" = Factory(TemporaryDirectory)

    @property
    def path(self) -> Path:
        return Path(self.folder.name, "incoming.keelbook")

    @property
    def campaign(self) -> str:
        return Checkpoint.read(self.checkpoint).campaign


class Device:
    def __init__(self, folder: Path, mount: str) -> None:
        """`mount` is the path under which the pages lie, as a browser spells it."""
        self.mount, self.shelf = mount, Shelf(folder)
        self.app: Flask | None = None
        self.trouble: KeelbookError | None = None
        """Why the campaign that was chosen last does not open."""
        self.incoming: Incoming | None = None
        self.not_stored_at = mount, False
        """The address of a request whose changes could not be stored, and whether for want of room."""
        if self.shelf.held:
            self.show(self.held)

    @property
    def held(self) -> Held:
        return self.shelf.held[0]

    @property
    def site(self) -> Site | None:
        return self.app.extensions["keelbook"] if self.app else None

    def show(self, held: Held, campaign: Campaign | None = None) -> None:
        """From now on the pages are those of this campaign, which may be open already."""
        self.close()
        self.shelf.put(held)
        try:
            campaign = campaign or Campaign(self.shelf.path_of(held))
            app = for_a_browser(create_app(campaign, Keyring.of(campaign)))
        except KeelbookError as error:
            self.trouble = error
            return
        campaign.unsaved_rolls.update({key: [(n, face) for n, face in it] for key, it in held.rolls.items()})
        app.register_blueprint(device_pages.page)
        app.before_request_funcs[None].insert(0, self._sign_in)
        app.extensions["device"] = self
        app.extensions["keelbook"].in_browser, app.extensions["keelbook"].go_on_in = True, self._go_on_in
        self.app = app

    def _sign_in(self) -> None:
        """The device is its owner's, so no link is asked for."""
        link = self.held.link(site().keyring)
        if not link:
            session.pop("link", None)
        elif session.get("link") != link.token:
            session["link"] = link.token

    def _go_on_in(self, path: Path) -> str:
        campaign = Campaign(path)
        self.show(self.shelf.add(campaign, referee=True), campaign)
        return f"{self.mount}/"

    def go_to(self, address: str) -> Response:
        return redirect(self.mount + address, 303)

    def note_changes(self) -> None:
        if self.site:
            rolls = {key: list(map(list, it)) for key, it in self.site.campaign.unsaved_rolls.items()}
            self.shelf.put(evolve(self.held, name=self.site.campaign.name(), rolls=rolls))

    def close(self) -> None:
        if self.site:
            self.site.campaign.close()
        self.app = self.trouble = None


def for_a_browser(app: Flask) -> Flask:
    app.register_blueprint(Blueprint("browser", __name__, template_folder="templates"))
    app.register_blueprint(Blueprint("serve", "keelbook.serve", template_folder="templates"))
    if COMPILED.exists():
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED))
    return app


def compile_templates() -> None:
    """For the build."""
    COMPILED.mkdir()
    with TemporaryDirectory() as folder, Campaign.create(Path(folder, "empty.keelbook")) as campaign:
        templates = for_a_browser(create_app(campaign, Keyring.of(campaign))).jinja_env
        for name in templates.list_templates():
            templates.get_template(name)
