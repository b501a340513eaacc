"""A host without a socket."""

import shutil

from werkzeug.test import Client

from keelbook import Campaign
from keelbook.serve.host.clubs import Clubs
from keelbook.serve.host.keys import OperatorKey
from keelbook.serve.host.router import Router
from tests.web.phones import COMPILED, Phone

URL = "https://localhost"


class Browser(Client):
    def open(self, *args, **more):
        return super().open(*args, **more | ({"base_url": URL} if isinstance(args[0], str) else {}))


def handed_out(page):
    """The link that the page shows once."""
    return page.html.find(id="new-link")["value"].removeprefix(URL)


class Server:
    def __init__(self, folder, campaign):
        folder.mkdir()
        shutil.copy(campaign.path, folder / "tortuga.keelbook")
        Campaign.create(folder / "other.keelbook").close()
        self.folder, self.key = folder, OperatorKey(folder)
        self.start()

    def start(self):
        self.clubs = Clubs(self.folder)
        self.router = Router(self.clubs, self.key, URL)
        self.router.pages.jinja_env.bytecode_cache = COMPILED

    def restart(self):
        self.clubs.close()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.clubs.close()

    def site(self, name="tortuga"):
        return self.clubs.called(name).site()

    def stranger(self):
        return Phone(Browser(lambda *request: self.router(*request)))

    def operator(self):
        return self.stranger().open(f"/operator/{self.key.renew()}")

    def holder_of(self, link, name="tortuga"):
        phone = self.stranger()
        assert phone.open(f"/c/{name}/in/{link.token}").status == 200
        phone.token = link.token
        return phone

    def referee(self, name="tortuga"):
        keyring = self.site(name).keyring
        return self.holder_of(keyring.renew(keyring.referee), name)

    def player(self, warband, name="Player"):
        site = self.site()
        return self.holder_of(site.keyring.add(name, site.campaign.sheet(warband).id))

    def spectator(self):
        return self.holder_of(self.site().keyring.add(None, spectator=True))
