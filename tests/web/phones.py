"""Phones without a browser: they open pages and send forms as a browser would."""

from functools import cached_property

from bs4 import BeautifulSoup
from jinja2 import BytecodeCache
from werkzeug.datastructures import MultiDict
from werkzeug.routing import Rule

from keelbook.serve.apps import create_laptop_app
from keelbook.web.keyring import Keyring


class Compiled(BytecodeCache):
    """Spares every test's app the compiling of the same templates."""

    def __init__(self):
        self.kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.kept[bucket.key, bucket.checksum] = bucket.code


COMPILED = Compiled()
_BUILDERS, _compile_builder = {}, Rule._compile_builder


def _builder(rule, append_unknown=True):
    """Werkzeug compiles two functions for each route, which is most of the cost of creating an app."""
    key = rule.rule, repr(rule.defaults), append_unknown
    if key not in _BUILDERS:
        _BUILDERS[key] = _compile_builder(rule, append_unknown)
    return _BUILDERS[key]


Rule._compile_builder = _builder


class Room:
    def __init__(self, campaign, folder):
        self.campaign = campaign
        self.keyring = Keyring("test", folder / "config")
        self.app = create_laptop_app(campaign, self.keyring)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = COMPILED

    def id(self, warband):
        return self.campaign.sheet(warband).id

    def visitor(self):
        return Phone(self.app.test_client())

    def referee(self):
        return self.visitor().come_in(self.keyring.referee)

    def player(self, warband=None, name="Player"):
        return self.visitor().come_in(self.keyring.add(name, warband and self.id(warband)))


class Phone:
    def __init__(self, client):
        self.client = client

    def come_in(self, link):
        self.client.get(f"/in/{link.token}")
        return self

    def open(self, path, **more):
        return Page(self, self.client.get(path, follow_redirects=True, **more))


class Page:
    def __init__(self, phone, response):
        self.phone, self.response, self.status = phone, response, response.status_code

    @cached_property
    def html(self):
        return BeautifulSoup(self.response.text, "html.parser")

    @cached_property
    def text(self):
        return " ".join((self.html.main or self.html).get_text(" ").split())

    def fields(self, form):
        """What the form would send untouched."""
        found = MultiDict()
        for each in self.html.find("form", id=form).find_all(
            ["input", "select", "textarea"], attrs={"name": True}
        ):
            if each.name == "select":
                option = each.find("option", selected=True) or each.find("option")
                found.add(each["name"], option["value"] if option else "")
            elif each.name == "textarea":
                found.add(each["name"], each.get_text())
            elif each.get("type") not in ("radio", "checkbox", "file") or each.has_attr("checked"):
                found.add(each["name"], each.get("value", ""))
        return found

    def send(self, form, changes=None, **more):
        """Sends the form with these fields changed. A list gives several values; an empty one unticks."""
        fields = self.fields(form)
        for name, value in ((changes or {}) | more).items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        action = self.html.find("form", id=form).get("action") or self.response.request.full_path
        return Page(self.phone, self.phone.client.post(action, data=fields, follow_redirects=True))
