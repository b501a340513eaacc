"""The app mounted under a path: nothing that it hands to a browser may lead out of that path."""

import re
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.web.phones import Page

PREFIX = "/club/tortuga"
HOUNDS, LIONS = "Sea Hounds", "Zeeleeuwen"
ADDRESS_ATTRIBUTES = re.compile(r"href|src|action|formaction|data-(.*-)?url")


def check_inside(address, base=PREFIX + "/"):
    assert urlsplit(urljoin(base, address)).path.startswith(PREFIX + "/"), f"{address} on {base}"


@pytest.fixture
def phone(room):
    """The referee's. Every redirect and cookie that it is sent is checked on the way."""
    mounted = DispatcherMiddleware(NotFound(), {PREFIX: room.app.wsgi_app})

    def checked(environ, start_response):
        def start(status, headers, *more):
            for name, value in headers:
                if name == "Location":
                    check_inside(value)
                elif name == "Set-Cookie":
                    assert [each["path"] for each in SimpleCookie(value).values()] == [PREFIX + "/"]
            return start_response(status, headers, *more)

        return mounted(environ, start)

    room.app.wsgi_app = checked
    phone = room.visitor()
    assert "Referee" in phone.open(f"{PREFIX}/in/{room.keyring.referee.token}").html.footer.text
    return phone


def addresses_on(page):
    found = [
        value
        for element in page.html.find_all()
        for name, value in element.attrs.items()
        if ADDRESS_ATTRIBUTES.fullmatch(name) and not value.startswith("data:")
    ]
    return found + [handout["value"] for handout in page.html.select("input[readonly]")]


def test_the_page_for_a_wrong_address_stays_inside(phone):
    page = phone.open(f"{PREFIX}/nowhere")
    assert page.status == 404
    for address in addresses_on(page):
        check_inside(address)


@pytest.mark.parametrize(
    ("path", "form", "fields", "lands_on"),
    [
        ("/turn", "turn", {}, "/downloads"),
        ("/do/loot", "command", {"warband": HOUNDS, "gold": "7"}, "/"),
        (f"/w/{HOUNDS}/roster?do=adjust", "adjust", {"gold": "1", "reason": "found"}, f"/w/{HOUNDS}/roster"),
        ("/entry/11", "dispute", {"claim": "too much"}, "/entry/11"),
        ("/links", "invite", {"name": "Player", "action": "invite"}, "/links"),
    ],
)
def test_a_form_is_answered_inside(phone, path, form, fields, lands_on):
    page = phone.open(PREFIX + path)
    action = page.html.find("form", id=form).get("action", PREFIX + path)
    sent = phone.client.post(action, data=page.fields(form).to_dict() | fields, follow_redirects=True)
    assert (sent.status_code, len(sent.history)) == (200, 1)
    assert sent.request.script_root + sent.request.path == PREFIX + lands_on
    for address in addresses_on(Page(phone, sent)):
        check_inside(address)


@pytest.mark.parametrize(
    "back",
    ["/", "/club/other/", f"{PREFIX}x/", f"{PREFIX}/../other/", f"{PREFIX}/%2e%2e/", f"{PREFIX}/..\\x"],
)
def test_the_language_switch_goes_back_only_to_a_page_inside(phone, back):
    assert phone.client.get(f"{PREFIX}/lang/ru", query_string={"back": back}).location == f"{PREFIX}/"


def test_the_language_switch_keeps_the_page_and_its_query(phone):
    switch = phone.open(f"{PREFIX}/log?search=Reed").html.find("a", hreflang="ru")["href"]
    assert phone.client.get(switch).location == f"{PREFIX}/log?search=Reed"


def test_no_page_template_or_script_spells_out_an_address(room):
    """This reaches the links and redirects of states that the tests above do not set up."""
    spelled = re.compile(
        r"""(href=|src=|action=|then=|redirect\(|fetch\(|return |lambda: )f?["'`]/|request\.full_path"""
    )
    files = [each for each in Path(room.app.root_path).rglob("*") if each.suffix in (".py", ".html", ".js")]
    assert files
    assert [each.name for each in files if spelled.search(each.read_text("utf-8"))] == []
