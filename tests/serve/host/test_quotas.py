"""No client, and no campaign, can use up what the others need."""

import io
import shutil
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event, Timer
from types import SimpleNamespace
from weakref import ref

import pytest
from attrs import evolve
from limits import RateLimitItemPerMinute

from keelbook import Refused
from keelbook.serve import rate_limits
from keelbook.serve.host import clubs, keys, quotas, typesetting
from keelbook.serve.rate_limits import OverLimit, Usage, client_at
from keelbook.web import sizes
from keelbook.web.forms import uploads

NOTE = {"warband": "Sea Hounds", "text": "Seen from afar"}
COSTLY = "/c/tortuga/verify"


def status(phone, path, address="192.0.2.1"):
    return phone.client.get(path, environ_base={"REMOTE_ADDR": address}).status_code


@pytest.fixture
def costly(server, monkeypatch):
    """Only the page at COSTLY takes any time, and it takes six seconds."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(quotas, "time", SimpleNamespace(thread_time=lambda: clock.now))

    def page():
        clock.now += 6
        return "Done"

    server.router.pages.view_functions["verifying.verify"] = page


def test_addresses_in_one_ipv6_network_are_one_client():
    assert client_at("2001:db8:0:1::1") == client_at("[2001:db8:0:1:ffff::2]") != client_at("2001:db8:0:2::1")
    assert client_at("::ffff:192.0.2.1") == client_at("192.0.2.1") != client_at("::ffff:192.0.2.2")


def test_requests_at_one_moment_all_count_and_start_the_limiter_s_timer_in_turn(monkeypatch):
    usage, limit, start = Usage(), RateLimitItemPerMinute(8), Timer.start
    monkeypatch.setattr(Timer, "is_alive", lambda _timer: False)

    starting = []

    def start_slowly(timer):
        starting.append(timer)
        time.sleep(0.01)
        assert starting == [timer]
        start(starting.pop())

    monkeypatch.setattr(Timer, "is_alive", lambda _timer: False)
    monkeypatch.setattr(Timer, "start", start_slowly)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _each: usage.charge(limit, "one"), range(8)))
    with pytest.raises(OverLimit):
        usage.check(limit, "one", "Enough")


def test_guessing_from_one_network_is_slowed_alike_whether_the_campaign_exists(server, monkeypatch):
    monkeypatch.setattr(rate_limits, "REQUESTS", RateLimitItemPerMinute(3))
    server.referee()
    stranger = server.stranger()
    for network, name in enumerate(("tortuga", "nothing")):
        answers = [status(stranger, f"/c/{name}/in/wrong", f"2001:db8:{network}::{n}") for n in range(5)]
        assert answers == [404, 404, 404, 429, 429]


def test_phones_at_one_address_are_counted_apart_from_each_other_and_from_strangers(server, monkeypatch):
    greedy, other = server.player("Sea Hounds"), server.referee()
    monkeypatch.setattr(rate_limits, "REQUESTS", RateLimitItemPerMinute(3))
    monkeypatch.setattr(rate_limits, "LINKS_TRIED", RateLimitItemPerMinute(1))
    for phone in (greedy, server.stranger()):
        assert [status(phone, "/c/tortuga/checkpoint") for _try in range(4)][-1] == 429
    assert [status(other, f"/c/tortuga/in/{other.token}") for _try in range(3)] == [200] * 3


@pytest.mark.usefixtures("costly")
@pytest.mark.parametrize(("language", "words"), [("en", "This device has"), ("ru", "С этого устройства")])
def test_a_greedy_device_is_stopped_before_its_club(server, language, words):
    greedy, other = server.player("Sea Hounds"), server.referee()
    assert [greedy.open(COSTLY).status for _try in range(4)] == [200] * 4
    page = greedy.open(COSTLY, headers={"Accept-Language": language})
    assert (page.status, words in page.text) == (429, True)
    assert 1 <= int(page.response.headers["Retry-After"]) <= 60
    assert other.open("/c/tortuga/").status == 200


@pytest.mark.usefixtures("costly")
def test_a_campaign_that_has_used_its_time_waits_alone_and_no_stranger_can_tell(server):
    ours, theirs, stranger = server.referee(), server.referee("other"), server.stranger()
    form = ours.open("/c/tortuga/do/note")
    assert [status(ours, COSTLY, f"192.0.2.{n}") for n in range(6)] == [200] * 5 + [429]
    assert "has used its share" in form.send("command", NOTE).text
    assert NOTE["text"] not in repr(server.site().campaign.log())
    assert theirs.open("/c/other/").status == 200
    assert stranger.open("/c/tortuga/").response.data == stranger.open("/c/nothing/").response.data


@pytest.mark.usefixtures("costly")
def test_spectators_and_visitors_use_nothing_of_the_players_time(server):
    server.site().keyring.set_public(True)
    player, onlookers = server.player("Sea Hounds"), [server.spectator(), server.stranger()] * 4
    answers = [status(phone, COSTLY, f"192.0.2.{n}") for n, phone in enumerate(onlookers)]
    assert answers == [200] * 3 + [429] * 5
    assert "Recorded." in player.open("/c/tortuga/do/note").send("command", NOTE).text


def test_only_so_many_requests_wait_at_one_campaign(server):
    ours, theirs, go_on = server.referee(), server.referee("other"), Event()
    server.router.pages.view_functions["verifying.verify"] = lambda: str(go_on.wait(60))
    with ThreadPoolExecutor(sent := quotas.MEMBERS.under_way + 1) as pool:
        asked = [pool.submit(ours.open, COSTLY) for _each in range(sent)]
        try:
            first = next(as_completed(asked, 60)).result()
            others = theirs.open("/c/other/").status, ours.open("/c/tortuga/paper.css").status
        finally:
            go_on.set()
    assert ("is busy" in first.text, first.response.headers["Retry-After"]) == (True, "5")
    assert others == (200, 200)
    assert sorted(each.result().status for each in asked) == [200] * (sent - 1) + [429]
    assert ours.open(COSTLY).status == 200


def test_an_idle_campaign_leaves_memory_and_a_form_left_open_still_records(server, monkeypatch):
    ours, theirs = server.referee(), server.referee("other")
    form, campaign = ours.open("/c/tortuga/do/note"), ref(server.site().campaign)
    monkeypatch.setattr(clubs, "MOST_BYTES_OPEN", 1)
    monkeypatch.setattr(clubs, "IDLE_AFTER", 3_600)
    theirs.open("/c/other/")
    assert campaign() is server.site().campaign
    monkeypatch.setattr(clubs, "IDLE_AFTER", 0)
    theirs.open("/c/other/")
    assert campaign() is not server.site().campaign
    assert "Recorded." in form.send("command", NOTE).text


def test_a_full_campaign_records_nothing_more_and_can_still_be_read_and_downloaded(server, monkeypatch):
    referee, before = server.referee(), server.site().campaign.checkpoint()
    monkeypatch.setattr(sizes, "LARGEST_HOSTED", server.site().campaign.path.stat().st_size)
    assert "start the next season" in referee.open("/c/tortuga/do/note").send("command", NOTE).text
    assert server.site().campaign.checkpoint() == before
    assert status(referee, "/c/tortuga/download/archive.jsonl") == 200


def test_a_campaign_has_only_so_many_links(server, monkeypatch):
    monkeypatch.setattr(keys, "MOST_LINKS", 2)
    keyring = server.site().keyring
    keyring.invite("Olga")
    with pytest.raises(Refused, match="at most 2 links"):
        keyring.invite("Pavel")
    assert [link.name for link in keyring.links] == [None, "Olga"]


def send_a_copy(server, phone, name, kept=None):
    fields = phone.open(f"/c/{name}/merge").html.select("input[type=hidden]")
    copy = io.BytesIO((server.folder / f"{name}.keelbook").read_bytes())
    data = {each["name"]: each["value"] for each in fields}
    data |= {"kept": kept} if kept else {"file": (copy, "copy.keelbook")}
    return phone.client.post(f"/c/{name}/merge", data=data).text


def test_one_club_s_uploads_neither_push_out_another_s_nor_reach_it(server, monkeypatch):
    ours, theirs = server.referee(), server.referee("other")
    room = sum(path.stat().st_size for path in server.folder.glob("*.keelbook"))
    monkeypatch.setattr(uploads, "MOST_BYTES_KEPT", room)
    send_a_copy(server, theirs, "other")
    [token] = kept = server.router.pages.extensions["keelbook.uploads"]
    for _again in range(3):
        send_a_copy(server, ours, "tortuga")
    assert [each.campaign.stem for each in kept.values()] == ["other", "tortuga"]
    assert "Choose a file." not in send_a_copy(server, theirs, "other", token)
    assert "Choose a file." in send_a_copy(server, ours, "tortuga", token)


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"secret": 1, "links": [{}]}', b"\xff\xfe\x00"])
def test_damaged_links_take_down_only_their_campaign_even_at_the_start(server, content):
    ours, theirs = server.referee(), server.referee("other")
    path = server.site().keyring.path
    shutil.copy(path, server.folder / "sound")
    path.write_bytes(content)
    server.restart()
    assert (ours.open("/c/tortuga/").status, theirs.open("/c/other/").status) == (404, 200)
    assert path.read_bytes() == content
    shutil.copy(server.folder / "sound", path)
    server.restart()
    assert ours.open("/c/tortuga/").status == 200


@pytest.mark.usefixtures("costly")
@pytest.mark.parametrize(
    ("file", "start"), [("download/pack.pdf", b"%PDF"), ("w/Sea Hounds/sheet.png", b"\x89PNG")]
)
def test_the_time_that_typst_takes_in_its_own_process_is_charged(server, monkeypatch, file, start):
    monkeypatch.setattr(quotas, "MEMBERS", evolve(quotas.MEMBERS, each=RateLimitItemPerMinute(1)))
    referee = server.referee()
    assert referee.client.get(f"/c/tortuga/{file}").data.startswith(start)
    assert referee.client.get(f"/c/tortuga/{file}").status_code == 429


def test_a_document_that_takes_too_long_is_given_up(server, monkeypatch):
    monkeypatch.setattr(typesetting, "MOST_SECONDS", 0)
    assert "takes too long" in server.referee().open("/c/tortuga/download/pack.pdf").text
