"""Every route of the host in every role, through Caddy. Routes come from the apps' own maps."""

import sys
import time
from contextlib import closing
from hashlib import sha256
from urllib.parse import unquote

import pytest

import keelbook
from keelbook import Campaign
from keelbook.demo import demo_commands
from keelbook.web.guards import ASSETS
from keelbook.web.keyring import new_token
from keelbook.web.pages.downloads import FILES, SHEET_FORMS
from tests.browser.behind_caddy import DEPLOY, Deployment
from tests.browser.test_every_page import SAMPLES
from tests.serve.host.server import Server
from tests.web.phones import Page
from tests.web.test_roles import TABLE

OURS, THEIRS, NONE = "/c/tortuga", "/c/other", "/c/nothing"
COOKIE = "__Secure-keelbook"
REFEREES_COMMANDS = [verb for verb, (_fields, players) in TABLE.items() if not players]
REFEREES_PAGES = ["/backups", "/links", "/name", "/season"]
VALUES = {name: [value] for name, value in SAMPLES.items()} | {
    "do": ["buy", *REFEREES_COMMANDS],
    "filename": ["app.css"],
    "form": SHEET_FORMS,
    "language": ["en"],
    "name": [*FILES, "tortuga"],
    "_rest": ["nothing/log"],
}


class Laptop(Deployment):
    """The demo beside an empty campaign, with a link for each role."""

    def __init__(self, scratch):
        with (
            Campaign.create(scratch / "demo.keelbook", demo_commands()) as demo,
            Server(scratch / "campaigns", demo) as server,
        ):
            self.tokens = {
                "referee": server.referee().token,
                "player": server.player(demo.sheets()[-1].id).token,
                "spectator": server.spectator().token,
                "other referee": server.referee("other").token,
                "operator": server.key.renew(),
                "stranger": "a-guess",
            }
            self.pages, self.home = server.router.pages.url_map, server.router.home.url_map
        super().__init__(scratch)

    def stored(self):
        """Every file but the marks of what each reader has seen."""
        files = [path for path in self.scratch.rglob("*") if path.is_file() and path.suffix != ".log"]
        kept = [path for path in files if "caddy" not in path.relative_to(self.scratch).parts]
        return {
            path: sha256(path.read_bytes()).digest() for path in kept if not path.name.startswith("read-")
        }

    def links(self):
        return {path: digest for path, digest in self.stored().items() if ".links" in path.parts}

    def log(self):
        with Campaign(self.folder / "tortuga.keelbook") as campaign:
            return campaign.log()


class Reader:
    """Sends its own CSRF token, so that its role is what stops it. It looks for secrets in every answer."""

    def __init__(self, host, role):
        self.host, self.role, self.token = host, role, host.tokens[role]
        self.phone, self.csrf = host.stranger(), "none"
        if role != "stranger":
            home = THEIRS if role == "other referee" else OURS
            assert self.phone.open(f"{home}/in/{self.token}").status == 200
            self.csrf = self.phone.open(f"{home}/do/loot").fields("command")["csrf_token"]
        if role == "other referee":  # No browser would send it there, but he can.
            cookie = self.phone.client.get_cookie(COOKIE, domain="127.0.0.1", path=f"{THEIRS}/")
            self.phone.client.set_cookie(COOKIE, cookie.value, domain="127.0.0.1", path="/")

    def ask(self, method, path, fields=None):
        data = None
        if method == "POST":
            data = fields.copy() if fields else {}
            data["csrf_token"] = self.csrf
        reply = self.phone.client.open(path, method=method, data=data)
        if reply.status_code == 429:  # On a slow machine the walk uses up a reader's share.
            time.sleep(int(reply.headers["Retry-After"]) + 1)
            reply = self.phone.client.open(path, method=method, data=data)
        assert reply.status_code not in (429, *range(500, 600)), (method, path)
        places = [self.host.scratch, DEPLOY.parent, keelbook.__path__[0], sys.prefix + "/lib"]
        links = [token for token in self.host.tokens.values() if token not in path]
        whole = str(reply.headers).encode() + reply.data
        assert [each for each in (*places, *links) if str(each).encode() in whole] == [], (method, path)
        for cookie in reply.headers.getlist("Set-Cookie"):
            assert "; Secure" in cookie, (method, path)
        return reply

    def gets(self, method, path):
        reply = self.ask(method, path)
        return reply.status_code, sorted(each for each in reply.headers if each[0] != "Date"), reply.data


def paths(routes, token):
    """A new argument of a route needs a value in `SAMPLES` or `VALUES`."""
    found = []
    for rule in routes.iter_rules():
        choices = [{}]
        for name in rule.arguments:
            values = [token] if name == "token" else VALUES[name]
            choices = [chosen | {name: value} for chosen in choices for value in values]
        found += [unquote(rule.build(chosen)[1]) for chosen in choices]
    return sorted(set(found))


def requests(routes, token):
    return [(method, path) for path in paths(routes, token) for method in ("GET", "POST")]


def forms_of(page, path):
    """What each button of each form would send, and where."""
    for n, form in enumerate(page.html.find_all("form", method="post")):
        form["id"] = f"form {n}"
        for button in [None, *form.find_all("button", attrs={"name": True})]:
            fields = page.fields(form["id"])
            if button:
                fields.add(button["name"], button.get("value", ""))
            yield form.get("action", path).partition("#")[0], fields


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Laptop(tmp_path_factory.mktemp("roles"))) as host:
        host.start()
        yield host
    output = host.caddy.output() + host.host.output()
    assert [role for role, token in host.tokens.items() if token in output] == []


@pytest.fixture(scope="module")
def referees_forms(host):
    """Every form that the referee is offered. Reading his pages also shows that they hold no secret."""
    referee, found = Reader(host, "referee"), []
    for path in paths(host.pages, "a-guess"):
        reply = referee.ask("GET", OURS + path)
        if reply.mimetype == "text/html":
            found += forms_of(Page(referee.phone, reply), OURS + path)
    assert {OURS + path for path in ("/turn", "/links", "/season")} <= {path for path, _fields in found}
    return found


@pytest.mark.parametrize("role", ["stranger", "other referee"])
def test_an_outsider_gets_what_he_gets_for_a_campaign_that_does_not_exist(host, role):
    reader, before = Reader(host, role), host.stored()
    for method, path in requests(host.pages, reader.token):
        none = reader.gets(method, NONE + path)
        assert none[0] == 404, (method, path)
        assert reader.gets(method, OURS + path) == none, (method, path)
    assert host.stored() == before


@pytest.mark.parametrize("role", ["stranger", "spectator", "player", "other referee", "referee"])
def test_the_lobby_names_no_campaign_and_takes_nobody_for_the_operator(host, role):
    reader, before = Reader(host, role), host.stored()
    for method, path in requests(host.home, reader.token):
        reply = reader.ask(method, path)
        assert b"tortuga" not in reply.data.lower(), (method, path)
        if method == "POST" or path.startswith("/operator"):
            assert reply.status_code >= 400, (method, path)
    assert host.stored() == before


def test_a_spectator_reads_and_changes_nothing(host, referees_forms):
    spectator, before = Reader(host, "spectator"), host.stored()
    answers = {
        (method, path): spectator.ask(method, OURS + path).status_code
        for method, path in requests(host.pages, spectator.token)
    }
    assert [answers["GET", path] for path in ("/", "/log", "/standings")] == [200] * 3
    assert {answers["GET", path] for path in REFEREES_PAGES} == {403}
    sends = [("POST", path) for path in paths(host.pages, spectator.token) if not path.startswith(ASSETS)]
    assert {answers[each] for each in sends} == {403}
    assert {spectator.ask("POST", *form).status_code for form in referees_forms} == {403}
    assert host.stored() == before


def test_a_player_who_sends_the_referees_forms_does_none_of_his_work(host, referees_forms):
    player, links, entries = Reader(host, "player"), host.links(), len(host.log())
    for method, path in requests(host.pages, player.token):
        status = player.ask(method, OURS + path).status_code
        assert status == 403 or path not in REFEREES_PAGES, (method, path)
    for path, fields in referees_forms:
        fresh = fields.copy()  # A stale or repeated form is turned away whoever sends it.
        fresh["seen"], fresh["once"] = player.ask("GET", f"{OURS}/checkpoint").text, new_token()
        reply = player.ask("POST", path, fresh)
        assert "Reload the page and send it again" not in reply.text, path
    own = player.phone.open(f"{OURS}/do/dispute").send("command", entry="2", claim="Too much gold")
    assert "Recorded." in own.text
    added = host.log()[entries:]
    assert {entry.by for entry in added} == {"Player"}
    assert [entry.do for entry in added if entry.do in REFEREES_COMMANDS] == []
    assert host.links() == links


@pytest.mark.parametrize(
    ("path", "form", "values"),
    [
        ("/name", "title", {"name": "The Spanish Main"}),
        ("/turn", "turn", {}),
        ("/do/title", "command", {"name": "The Windward Passage"}),
        ("/links", "invite", {"name": "Mallory", "action": "invite"}),
    ],
)
def test_a_form_that_works_for_the_referee_works_for_nobody_else(host, path, form, values):
    referee, before = Reader(host, "referee"), host.stored()
    fields = referee.phone.open(OURS + path).fields(form)
    for name, value in values.items():
        fields[name] = value
    for role in ("stranger", "spectator", "player", "other referee"):
        Reader(host, role).ask("POST", OURS + path, fields)
        assert host.stored() == before, role
    referee.ask("POST", OURS + path, fields)
    assert host.stored() != before
