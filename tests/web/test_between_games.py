"""Prisoners, recruiting, the shop, the roster and advances."""

from urllib.parse import urlencode

import pytest

from tests.support import do, found, man
from tests.web.phones import Page, Room

HOSTILE = ["<script>alert(1)</script>", "\"'&{{7*7}}"]
OURS, THEIRS = HOSTILE
HOOK, SHIP = f"hook/{OURS}", f"Swift/{THEIRS}"
START = [
    found(OURS, "french", man("Luc", ability="aristocrat"), man("Marc", ability="recruiter"), man(OURS)),
    found(THEIRS, "dutch", man("Wit"), man(THEIRS)),
    found("Third", "english", man("Hale")),
    do("find", warband=OURS, item=HOOK, officer="Marc"),
    do("find", warband=THEIRS, item="pistol", officer=THEIRS),
    do("ship", warband=OURS, name=SHIP, model="sloop", price=0, guns=4),
    do("ship", warband=THEIRS, name="Gull", model="sloop", price=0, guns=4),
    do("scar", officer="Marc", lasting=OURS),
    do("capture", officer=THEIRS, captor=OURS),
    do("capture", officer=OURS, captor=THEIRS, warband=OURS),
    do("candidate", warband=OURS, rank="novice", primary="melee", secondary="speed", dice={"pattern": 1}),
]
MARC, OUR_MAN, THEIR_MAN, RIVAL = "o:1.2", "o:1.3", "o:2.2", "w:2.1"
PURSE = 805
"""What the founding leaves."""
NOVICE = {"rank": "novice", "primary": "pistols", "secondary": "speed"}
FORMS = [
    ("prisoners", f"fate-{THEIR_MAN}", {"fate": "returned"}, lambda s: not s.prisoners and s.luck == 4),
    (
        "prisoners",
        f"fate-{THEIR_MAN}",
        {"fate": "kept"},
        lambda s: not s.prisoners and s.hold and s.luck == 3,
    ),
    (
        "prisoners",
        f"fate-{THEIR_MAN}",
        {"fate": "take"},
        lambda s: s.prisoners and s.hold[0].name == "pistol",
    ),
    ("prisoners", f"fate-{THEIR_MAN}", {"fate": "hang"}, lambda s: not s.prisoners and not s.owed),
    ("prisoners", f"escape-{OUR_MAN}", {"escape": "1"}, lambda s: not s.officers[2].captor),
    (
        "prisoners",
        f"deal-{RIVAL}",
        {"free": [THEIR_MAN, OUR_MAN], "ransom": "20", "sign": "minus"},
        lambda s: not s.prisoners and not s.officers[2].captor and s.gold == PURSE - 20,
    ),
    ("prisoners", f"deal-{RIVAL}", {"spare_ship": "on", "ship_luck": "2"}, lambda s: s.luck == 6),
    (
        "recruit",
        "recruit-1",
        {"name": THEIRS, "skill.1": OURS},
        lambda s: s.officers[3].skills[0].name == OURS,
    ),
    ("recruit", "reroll-1", {"die": "rank"}, lambda s: s.owed[0].need == "recruiter"),
    ("recruit", "candidate", {"rank": "novice", "pattern": "3"}, lambda s: s.owed[0].need == "primary"),
    ("recruit", "candidate-rolled", {"action": "roll"}, lambda s: s.owed[0].options),
    (
        "recruit",
        "hire",
        NOVICE | {"name": "Tom", "joining": "2"},
        lambda s: s.gold == PURSE - 20 and not s.owed,
    ),
    ("recruit", "skill", {"officer": MARC, "skills": "3"}, lambda s: s.officers[1].skills[0].number == 3),
    (
        "shop",
        "buy",
        {"other_item": OURS, "price": "7", "count": "2"},
        lambda s: s.gold == PURSE - 14 and not s.owed,
    ),
    ("shop", "buy", {"item": "Rapier"}, lambda s: s.owed[0].need == "stock"),
    ("shop", "find", {"item": OURS}, lambda s: s.hold[0].name == OURS and s.gold == PURSE),
    ("item", "part", {}, lambda s: s.hold[0].name == HOOK),
    ("item", "part", {"to": RIVAL}, lambda s: not s.hold and not s.officers[1].gear),
    ("item", "part", {"how": "sell", "price": "3"}, lambda s: s.gold == PURSE + 3),
    ("item", "part", {"how": "lose"}, lambda s: not s.officers[1].gear),
    (
        "shop?view=crew",
        "sailors",
        {"change": "4", "price": "5"},
        lambda s: (s.sailors, s.gold) == (4, PURSE - 20),
    ),
    ("own ship", "guns", {"sign": "minus", "change": "1", "price": "9"}, lambda s: s.ships[0].guns == 3),
    (
        "shop?view=ship",
        "ship",
        {"name": OURS, "model": "brig", "price": "9", "guns": "8"},
        lambda s: s.ships[1].guns == 8,
    ),
    ("own ship", "fit", {"modification": OURS, "price": "1"}, lambda s: s.ships[0].modifications == (OURS,)),
    ("own ship", "scrap", {"price": "30"}, lambda s: not s.ships and s.gold == PURSE + 30),
    ("roster?do=xp", "xp", {"officer": MARC, "gain": "2"}, lambda s: s.officers[1].xp == 21),
    ("roster?do=post", "post", {"officer": MARC, "post": OURS}, lambda s: s.officers[1].post == OURS),
    ("roster?do=absent", "absent", {"officer": MARC}, lambda s: s.officers[1].status == "absent"),
    (
        "roster?do=scar",
        "scar",
        {"officer": MARC, "lasting": "limp"},
        lambda s: len(s.officers[1].injuries) == 2,
    ),
    ("roster?do=cure", "cure", {"officer": MARC, "lasting": OURS}, lambda s: not s.officers[1].injuries),
    ("roster?do=dismiss", "dismiss", {"officer": MARC}, lambda s: s.officers[1].status == "dismissed"),
    (
        "roster?do=adjust",
        "adjust",
        {"sign": "minus", "gold": "15", "reason": OURS},
        lambda s: s.gold == PURSE - 15,
    ),
    ("roster?do=luck", "luck", {"how": "lose", "reason": OURS}, lambda s: s.luck == 1),
    ("roster?do=note", "note", {"text": THEIRS}, lambda s: s.note == THEIRS),
    ("roster?do=rename", "rename", {"subject": MARC, "name": THEIRS}, lambda s: s.officers[1].name == THEIRS),
    (
        "roster?do=rename",
        "rename",
        {"subject": f"ship/{SHIP}", "name": "Tern"},
        lambda s: s.ships[0].name == "Tern",
    ),
    ("advance", "advance", {"advance": "4"}, lambda s: s.owed[0].need == "option"),
]
SCREENS = sorted({screen for screen, *_rest in FORMS})


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(START)
    return Room(campaign, tmp_path)


def path(room, screen):
    things = {"item": {"item": HOOK, "officer": MARC}, "own ship": {"ship": SHIP}}
    if screen in things:
        screen = f"shop?{urlencode(things[screen])}"
    return f"/o/{MARC}/advance" if screen == "advance" else f"/w/{room.id(OURS)}/{screen}"


@pytest.mark.parametrize("role", ["referee", "owner"])
@pytest.mark.parametrize(("screen", "form", "changes", "holds"), FORMS, ids=[each[1] for each in FORMS])
def test_each_form_records_what_it_says(room, role, screen, form, changes, holds):
    phone = room.referee() if role == "referee" else room.player(OURS)
    page = phone.open(path(room, screen)).send(form, changes)
    if page.html.select("[data-preview]"):
        page = page.send(form)
    assert page.status == 200, page.text
    assert holds(room.campaign.sheet(OURS))
    assert not page.html.main.find("script")


def test_others_read_every_screen_and_record_nothing(room):
    room.app.config["WTF_CSRF_ENABLED"] = False  # So that it is the role that is refused, not the token.
    before, offered = room.campaign.checkpoint(), {s: room.referee().open(path(room, s)) for s in SCREENS}
    for phone in (room.visitor(), room.player("Third")):
        for screen in SCREENS:
            page = phone.open(path(room, screen))
            assert (page.status, page.html.select("main form")) == (200, [])
            assert OURS in page.text
        for screen, form, changes, _holds in FORMS:
            assert Page(phone, offered[screen].response).send(form, changes).status == 403, form
    assert room.campaign.checkpoint() == before


def test_nonsense_in_every_field_gets_a_message(room):
    before, pages = room.campaign.checkpoint(), {s: room.referee().open(path(room, s)) for s in SCREENS}
    for screen, form in {each[:2] for each in FORMS}:
        inputs = {each["name"] for each in pages[screen].html.find("form", id=form).select("[name]")}
        nonsense = dict.fromkeys(inputs - {"csrf_token", "form", "once", "seen"}, "?\0")
        if form != "candidate-rolled":
            page = pages[screen].send(form, nonsense)
            assert (page.status, len(page.html.find_all(role="alert"))) == (422, 1), form
    assert pages["shop"].send("buy", {"form": "plunder"}).status == 422
    assert room.campaign.checkpoint() == before


@pytest.mark.parametrize("missing", ["/w/w:9.9/shop", "/w/x/prisoners", "/o/o:9.9/advance"])
def test_an_unknown_id_is_not_found(room, missing):
    assert room.referee().open(missing).status == 404


def test_the_luck_at_stake_is_shown_before_anything_is_recorded(room):
    room.campaign.record(do("remember", figures={"luck.prisoner": 2, "luck.swap": 1}))
    before, page = room.campaign.checkpoint(), room.player(OURS).open(path(room, "prisoners"))
    assert [line.get_text() for line in page.html.select_one("[data-fate]").select(".sub")] == [
        f"Luck: {OURS} +3.",
        "Your book's award: 2.",
        "The Aristocrat's bonus: 1.",
    ]
    swap = page.send(f"deal-{RIVAL}", free=[THEIR_MAN, OUR_MAN], action="preview")
    told = [line.get_text() for line in swap.html.select(".stakes p") if "Luck" in line.get_text()]
    assert all(any(side in line for line in told) for side in HOSTILE), told
    assert room.campaign.checkpoint() == before
    swap.send(f"deal-{RIVAL}")
    assert [room.campaign.sheet(side).luck for side in HOSTILE] == [4, 4]


@pytest.mark.parametrize(
    ("book", "freeing"),
    [({"luck.cap": 9}, f"{OURS} +1; your book's award to the captor"), ({"luck.prisoner": 2}, f"{OURS} +3")],
)
def test_each_fate_says_first_what_it_does_to_luck(room, book, freeing):
    """The captor has an Aristocrat."""
    room.campaign.record(do("remember", figures=book))
    fates = room.player(OURS).open(path(room, "prisoners")).html.select("form [data-fate]")
    said = {fate.input["value"]: fate.strong.get_text() for fate in fates}
    assert (said["returned"], said["hang"]) == (f"Luck: {freeing}.", "No Luck moves.")


def deals_on(page):
    return [form["id"].removeprefix("deal-") for form in page.html.select("form[id^=deal-]")]


def test_a_deal_is_laid_out_where_something_is_at_stake_and_any_other_can_be_opened(room):
    phone, third = room.player(OURS), room.id("Third")
    page = phone.open(path(room, "prisoners"))
    assert deals_on(page) == [RIVAL]
    (other,) = page.html.select("#deals a.item")
    page = phone.open(other["href"])
    assert (deals_on(page), page.html.select("#deals a.item")) == ([RIVAL, third], [])
    page.send(f"deal-{third}", spare_ship="on", ship_luck="2").send(f"deal-{third}")
    assert room.campaign.sheet(OURS).luck == 6


def test_this_turns_opponent_has_a_deal_laid_out_for_his_ship(room):
    room.campaign.record(do("battle", name="Reef", warbands=[OURS, "Third"]))
    assert deals_on(room.player(OURS).open(path(room, "prisoners"))) == [RIVAL, room.id("Third")]


def test_a_deal_comes_back_with_its_refusal_when_nothing_is_at_stake_any_more(room):
    page = room.player(OURS).open(path(room, "prisoners"))
    room.campaign.apply([do("release", officer=man, gear="kept", luck=0) for man in (OUR_MAN, THEIR_MAN)])
    page = page.send(f"deal-{RIVAL}", free=[THEIR_MAN], ransom="7", action="preview")
    assert page.html.find(role="alert")
    assert page.fields(f"deal-{RIVAL}")["ransom"] == "7"


def test_a_prize_is_taken_and_given_back(room):
    room.campaign.record(do("battle", name="Reef", warbands=HOSTILE))
    phone = room.player(OURS)
    phone.open(path(room, "shop?view=ship")).send("prize", prize=f"{RIVAL}/Gull")
    assert not room.campaign.sheet(THEIRS).ships
    phone.open(path(room, "prisoners")).send(f"deal-{RIVAL}", ships="Gull", ship_luck="1").send(
        f"deal-{RIVAL}"
    )
    assert room.campaign.sheet(THEIRS).ships[0].name == "Gull"


def test_a_remembered_item_is_offered_with_its_price(room):
    page = room.player(OURS).open(path(room, "shop")).send("buy", other_item="lamp")
    page = page.send("buy", price="4", remember="on")
    assert "lamp 4 gold · you have 1" in page.text
    page.send("buy", item="lamp")
    assert room.campaign.sheet(OURS).gold == PURSE - 8


def test_a_candidate_of_the_programs_takes_only_choices(room, monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 3)
    page = room.player(OURS).open(path(room, "recruit")).send("candidate-rolled", action="roll")
    for choice in ("veteran", "melee", "gunner"):
        page = page.send(page.html.select_one(".question form")["id"], answer=choice)
    assert room.campaign.candidates(OURS).candidates[1].secondary == "gunner"


def test_a_preview_sent_again_after_its_purchase_is_known_as_a_repeat(room):
    shop = room.player(OURS).open(path(room, "shop"))
    shop.send("buy", other_item="rum", price="1", action="preview").send("buy")
    after = room.campaign.checkpoint()
    assert "already recorded" in shop.send("buy", other_item="rum", price="1", action="preview").text
    assert room.campaign.checkpoint() == after
