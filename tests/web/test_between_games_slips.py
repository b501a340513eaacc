"""One step off the straight path between games: a page records only what it shows."""

import pytest

from commands.engine.registry import COMMANDS
from keelbook import NotAllowed, Player, Refused
from tests.support import do, found, man, officer
from tests.web.phones import Room

HALE, PIKE, KEES, LARKS = "o:1.1", "o:1.2", "o:2.2", "w:2.1"
DEAL = f"deal-{LARKS}"
SHIP = {"name": "Tern", "model": "brig", "price": "20", "guns": "2"}
NOVICE = {"name": "Tom", "rank": "novice", "primary": "pistols", "secondary": "speed", "joining": "2"}


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(
        [
            found("Gulls", "english", man("Hale"), man("Pike"), gold=235),
            found("Larks", "dutch", man("Wit"), man("Kees"), gold=235),
            do("remember", figures={"items.pistol.price": 5, "luck.ransom": 0, "luck.swap": 0}),
            do("find", warband="Gulls", item="rope"),
            do("find", warband="Gulls", item="rope", officer="Hale"),
            do("ship", warband="Gulls", name="Swift", model="sloop", price=0, guns=4),
            do("capture", officer="Pike", captor="Larks"),
            do("scar", officer="Hale", lasting="limp"),
        ]
    )
    return Room(campaign, tmp_path)


def screen(room, name):
    return room.player("Gulls").open(f"/w/{room.id('Gulls')}/{name}")


def gold(room):
    return [room.campaign.sheet(name).gold for name in ("Gulls", "Larks")]


def refused_at(page):
    """The first input after the message."""
    return page.html.select_one("#problem").find_next(["input", "select"])["name"]


def test_a_hire_that_the_purse_cannot_pay_is_refused_at_his_rank(room):
    room.campaign.record(do("adjust", warband="Gulls", gold=10 - gold(room)[0], reason="rum"))
    assert refused_at(screen(room, "recruit").send("hire", NOVICE)) == "rank"


def test_a_receipt_leads_to_the_owed_page_only_while_something_is_owed(room):
    def leads_there(page):
        return bool(page.html.select('.notice.good a[href="/owed"]'))

    assert not leads_there(screen(room, "shop").send("buy", item="pistol"))
    assert leads_there(screen(room, "recruit").send("hire", NOVICE | {"joining": "later"}))


@pytest.mark.parametrize(
    ("name", "form", "changes", "at", "naming"),
    [
        ("recruit", "hire", NOVICE | {"price": "900"}, "price", "Tom"),
        ("shop", "buy", {"other_item": "lamp"}, "price", "lamp"),
        ("shop", "buy", {"other_item": "lamp", "price": "900"}, "price", "lamp"),
        ("shop", "buy", {"other_item": "x" * 999, "price": "1"}, "other_item", ""),
        ("shop", "part", {}, "stack", ""),
        ("shop", "part", {"stack": "/rope"}, "to", "is there already"),
        ("shop", "part", {"stack": f"{HALE}/rope", "to": HALE}, "to", "is there already"),
        ("shop", "part", {"stack": "/rope", "how": "lose", "count": "2"}, "count", "rope"),
        ("shop", "part", {"stack": "/rope", "how": "sell"}, "price", "rope"),
        ("shop", "sailors", {"change": "3", "sign": "minus"}, "change", "Gulls"),
        ("shop", "ship", SHIP | {"name": "Swift"}, "name", "Swift"),
        ("shop", "ship", SHIP | {"extra_guns": "1"}, "gun_price", "brig"),
        ("shop", "fit", {"modification": "oars", "sign": "minus"}, "modification", "oars"),
        ("roster", "cure", {"officer": HALE, "games": "2"}, "games", "Hale"),
        ("roster", "luck", {"how": "spend", "points": "9", "reason": "x"}, "points", "Gulls"),
        ("roster", "adjust", {"sign": "minus", "gold": "900", "reason": "x"}, "gold", "Gulls"),
        ("roster", "rename", {"subject": PIKE, "name": "Hale"}, "name", "Hale"),
        ("recruit", "hire", NOVICE | {"name": "Hale"}, "name", "Hale"),
        ("recruit", "hire", NOVICE | {"secondary": "pistols"}, "secondary", "Tom"),
        ("prisoners", DEAL, {"ransom": "900", "action": "preview"}, "ransom", "Gulls"),
    ],
)
def test_a_refusal_stands_at_its_input(room, name, form, changes, at, naming):
    before, page = room.campaign.checkpoint(), screen(room, name).send(form, changes)
    assert refused_at(page) == at
    assert naming in page.html.select_one("#problem").text
    assert room.campaign.checkpoint() == before


def test_a_price_and_a_rarity_lapse_with_their_item(room):
    page = screen(room, "shop").send("buy", other_item="lamp", count="2")
    page = page.send("buy", price="70", rarity="5+")
    assert page.status == 422
    page.send("buy", other_item="", item="Pistol", count="1")
    assert (gold(room)[0], room.campaign.owed()) == (110, [])


def test_a_mistyped_gun_price_can_be_mended(room):
    page = screen(room, "shop").send("ship", SHIP, extra_guns="2", gun_price="1o", modifications="oars, net")
    assert (refused_at(page), page.fields("ship")["gun_price"]) == ("gun_price", "1o")
    page.send("ship", gun_price="10")
    assert (gold(room)[0], room.campaign.sheet("Gulls").ships[1].modifications) == (75, ("oars", "net"))


def test_a_ransom_is_recorded_only_as_it_was_previewed(room):
    page = screen(room, "prisoners").send(DEAL, ransom="25", action="preview").send(DEAL, ransom="40")
    assert gold(room) == [115, 115]
    assert "40" in page.html.select_one("[data-preview]").text
    page.send(DEAL)
    assert gold(room) == [75, 155]


def test_a_prisoners_owner_cannot_have_the_captor_pay(room):
    page = screen(room, "prisoners")
    assert [each["value"] for each in page.html.select("[name=sign]")] == ["", "minus"]
    assert page.send(DEAL, ransom="25", sign="plus").status == 403
    for command in (
        do("deal", warband="Gulls", other="Larks", free=["Pike"], ransom=25),
        do("deal", warband="Larks", other="Gulls", free=["Pike"], ransom=-25),
    ):
        with pytest.raises(NotAllowed):
            room.campaign.apply([command], player=Player("Ann", room.id("Gulls")))
        for allowed in (None, Player("Bo", LARKS)):
            assert room.campaign.apply([command], player=allowed, dry_run=True)


def test_gold_in_a_swap_needs_a_payer(room):
    room.campaign.record(do("capture", officer="Kees", captor="Gulls"))
    page = screen(room, "prisoners").send(DEAL, free=[KEES, PIKE], ransom="5", action="preview")
    assert refused_at(page) == "sign"
    page.send(DEAL, sign="plus").send(DEAL)
    assert gold(room) == [120, 110]


@pytest.mark.parametrize(
    ("warband", "name", "form", "changes"),
    [
        ("Gulls", "shop", "scrap", {}),
        ("Gulls", "roster", "dismiss", {"officer": HALE}),
        ("Larks", "prisoners", f"fate-{PIKE}", {"fate": "hang"}),
    ],
)
def test_losing_a_ship_or_a_man_asks_first(room, warband, name, form, changes):
    before = room.campaign.checkpoint()
    page = room.player(warband).open(f"/w/{room.id(warband)}/{name}").send(form, changes)
    assert page.html.select_one("[data-preview] button").text == "Record"
    assert room.campaign.checkpoint() == before
    page.send(form)
    assert room.campaign.checkpoint() != before


def test_only_the_referee_retires_a_warband_and_then_it_can_only_be_renamed(room):
    room.campaign.record(do("release", officer="Pike", gear="returned", luck=0))
    assert not screen(room, "roster").html.find(id="retire")
    page = room.referee().open(f"/w/{room.id('Gulls')}/roster").send("retire").send("retire")
    assert room.campaign.sheet("Gulls").retired
    assert [form["id"] for form in page.html.select("main form")] == ["rename"]


def test_what_a_player_could_not_record_is_not_offered(room):
    room.campaign.record(do("remember", figures={"xp.thresholds": [50], "generator.candidates": 1}))
    room.campaign.record(do("candidate", warband="Gulls"))
    phone = room.player("Larks")
    assert not phone.open(f"/w/{LARKS}/shop").html.find(id="prize")
    assert not phone.open(f"/w/{LARKS}/roster").html.select("#cure, a[href$=advance]")
    assert not phone.open(f"/o/{KEES}/advance").html.find(id="advance")
    assert not screen(room, "recruit").html.find(id="candidate")
    assert room.referee().open(f"/o/{KEES}/advance").html.find(id="advance")


def test_an_item_is_not_given_to_where_it_lies(room):
    room.campaign.record(do("find", warband="Gulls", item="lamp"))
    with pytest.raises(Refused, match="is there already"):
        room.campaign.record(do("give", warband="Gulls", item="lamp"))


def test_a_finished_advance_says_so_and_offers_no_die(room):
    page = room.player("Gulls").open(f"/o/{HALE}/advance").send("advance", advance="5")
    for changes in ({"answer": "primary"}, {"named": "Parry"}):
        page = page.send(page.html.select_one(".question form")["id"], changes)
    assert "The advance is done." in page.text
    assert not page.html.select("main form")


@pytest.mark.parametrize("book", [{"luck.cap": 9}, {"xp.thresholds": [20]}])
def test_an_advance_repeated_with_its_choice_answers_the_question(room, book):
    roll = do("advance", officer="Hale", dice={"advance": 4})
    room.campaign.apply([do("remember", figures=book), do("xp", officer="Hale", gain=1), roll])
    room.campaign.record(roll | {"skill": "Parry"})
    assert [skill.name for skill in officer(room.campaign, "Hale").skills] == ["Parry"]
    assert room.campaign.owed() == []


def test_all_the_dice_of_a_candidate_go_in_one_send(room):
    dice = {"rank_die": "2", "pattern": "6", "after_six": "3", "primary_die": "1", "secondary_die": "4"}
    results = {"rank": "novice", "primary": "melee", "secondary": "gunner"}
    page = screen(room, "recruit").send("candidate", dice | results, remember="on")
    assert room.campaign.owed() == []
    page = page.send("candidate", dice)
    assert [each.secondary for each in room.campaign.candidates("Gulls").candidates] == ["gunner"] * 2
    assert "3/5+/5+" in page.html.select_one("#recruit-2").parent.text
    page.send("recruit-2", name="Tom")
    assert officer(room.campaign, "Tom").profile == "3/5+/5+"


def test_every_command_of_the_market_and_the_roster_has_a_form(room):
    room.campaign.apply(
        [
            do("find", warband="Larks", item="rope"),
            do("ship", warband="Larks", name="Tern", model="sloop", price=0, guns=4),
        ]
    )
    pages = [room.referee().open(f"/w/{room.id('Gulls')}/{name}") for name in ("shop", "roster")]
    offered = {form["id"] for page in pages for form in page.html.select("main form")}
    offered |= {each["value"] for each in pages[0].html.select("[name=how]")}
    wanted = {
        do for do, kind in COMMANDS.items() if ".market." in kind.__module__ or "roster" in kind.__module__
    }
    assert len(wanted) > 15
    assert wanted <= offered
