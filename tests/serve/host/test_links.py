import pytest

from tests.serve.host.server import handed_out

FRONT, LINKS = "/c/tortuga/", "/c/tortuga/links"


@pytest.fixture
def referee(server):
    return server.referee()


def who(phone, path=FRONT):
    page = phone.open(path)
    return page.html.find(class_="who").text if page.status == 200 else None


def test_a_players_link_is_shown_once_with_its_code(server, referee):
    form = referee.open(LINKS)
    made = form.send("invite", name="Ann", action="invite")
    link = handed_out(made)
    assert made.html.select_one("#made img")["src"].startswith("data:image/svg")
    assert made.response.headers["Cache-Control"] == "no-store"
    for again in (
        referee.open(made.response.request.url.removeprefix("https://localhost")),
        form.send("invite", name="Ann", action="invite"),
    ):
        assert "/in/" not in again.response.text
        assert "not shown again" in again.text
    assert who(server.stranger(), link) == "Ann"


def test_a_taken_name_is_refused_in_its_form(server, referee):
    server.player("Sea Hounds", "Ann")
    assert "already signs" in referee.open(LINKS).send("invite", name="ann", action="invite").text


def test_a_renewed_link_keeps_its_warband_and_old_forms_cannot_touch_it(server, referee):
    ann = server.player("Sea Hounds", "Ann")
    form, other_tab = referee.open(LINKS), referee.open(LINKS)
    link = handed_out(form.send("player-1", action="renew"))
    form.send("player-1", action="renew")
    for action in ("renew", "revoke", "revoke-now", "bind"):
        assert "renewed or revoked since" in other_tab.send("player-1", action=action).text
    assert who(ann) is None
    assert who(ann, link) == "Ann"
    assert server.site().keyring.named("Ann").warband == server.site().campaign.sheet("Sea Hounds").id


def test_the_spectators_link_reads_until_it_is_revoked(server, referee):
    spectator = server.stranger()
    assert (
        spectator.open(handed_out(referee.open(LINKS).send("spectators", action="spectators"))).status == 200
    )
    assert spectator.open(LINKS).status == 403
    form = referee.open(LINKS).send("spectators", action="revoke")
    assert "Revoke the spectators' link?" in form.text
    assert spectator.open(LINKS).status == 403
    for _tap in range(2):
        assert form.send("spectators", action="revoke-now").status == 200
    assert who(spectator) is None


def test_a_campaign_is_opened_to_everybody_and_closed_again(server, referee):
    stranger = server.stranger()
    opened = referee.open(LINKS).send("readers", action="public")
    assert opened.html.find(id="public-link")["value"] == "https://localhost" + FRONT
    assert who(stranger) == "Visitor"
    opened.send("readers", action="private")
    assert who(stranger) is None


def test_the_referees_replacement_shuts_out_his_other_devices(server, referee):
    tablet = server.stranger()
    tablet.open(f"/c/tortuga/in/{referee.token}")
    link = handed_out(referee.open(LINKS).send("referee", action="replace"))
    assert (who(referee), who(tablet)) == ("Referee", None)
    assert who(tablet, link) == "Referee"


def test_a_lost_reply_to_the_replacement_locks_nobody_out(server, referee):
    form = referee.open(LINKS)
    cookie = referee.client.get_cookie("__Secure-keelbook", path=FRONT)
    referee.client.post(LINKS, data=dict(form.fields("referee")) | {"action": "replace"})
    referee.client.set_cookie(cookie.key, cookie.value, path=FRONT)
    assert who(server.stranger(), handed_out(form.send("referee", action="replace"))) == "Referee"
    assert sum(link.referee for link in server.site().keyring.links) == 1
