"""One step off the straight path between games: a page records only what it shows."""

import pytest

from commands.engine.registry import COMMANDS
from keelbook import NotAllowed, Player, Refused
from tests.support import do, found, man, officer
from tests.web.phones import Room

HALE, PIKE, KEES, LARKS = "o:1.1", "o:1.2", "o:2.2", "w:2.1"
DEAL = f"deal-{LARKS}"
ROPE = "shop?item=rope"
SHIP = {"name": "Tern", "other_model": "brig", "price": "20", "guns": "2"}
NOVICE = {"name": "Tom", "rank": "novice", "primary": "pistols", "secondary": "speed", "joining": "2"}


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(
        [
            found("Gulls", "english", man("Hale"), man("Pike"), gold=235),
            found("Larks", "dutch", man("Wit"), man("Kees"), gold=235),
            do("remember", figures={"items.pistol.price": 5, "luck.ransom": 0, "luck.swap": 0}),
            do("find", warband="Gulls", item="rope", count=2),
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
        (ROPE, "part", {"stack": "/oar"}, "stack", ""),
        (ROPE, "part", {}, "to", "Choose who gets"),
        (f"{ROPE}&officer={HALE}", "part", {"to": HALE}, "to", "is there already"),
        (ROPE, "part", {"how": "lose", "count": "3"}, "count", "rope"),
        (ROPE, "part", {"how": "sell"}, "price", "rope"),
        ("shop?view=crew", "sailors", {"change": "3", "sign": "minus"}, "change", "Gulls"),
        ("shop?view=ship", "ship", SHIP | {"name": "Swift"}, "name", "Swift"),
        ("shop?view=ship", "ship", SHIP | {"extra_guns": "1"}, "gun_price", "brig"),
        ("shop?ship=Swift", "fit", {"modification": "oars", "sign": "minus"}, "modification", "oars"),
        ("roster?do=cure", "cure", {"officer": HALE, "games": "2"}, "games", "Hale"),
        ("roster?do=luck", "luck", {"how": "spend", "points": "9", "reason": "x"}, "points", "Gulls"),
        ("roster?do=adjust", "adjust", {"sign": "minus", "gold": "900", "reason": "x"}, "gold", "Gulls"),
        ("roster?do=rename", "rename", {"subject": PIKE, "name": "Hale"}, "name", "Hale"),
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
    page = screen(room, "shop?view=ship").send(
        "ship", SHIP, extra_guns="2", gun_price="1o", modifications="oars, net"
    )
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
        ("Gulls", "shop?ship=Swift", "scrap", {}),
        ("Gulls", "roster?do=dismiss", "dismiss", {"officer": HALE}),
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
    assert not screen(room, "roster?do=retire").html.select("#retire, main a[href$=retire]")
    page = room.referee().open(f"/w/{room.id('Gulls')}/roster?do=retire").send("retire").send("retire")
    assert room.campaign.sheet("Gulls").retired
    assert [each["href"].partition("do=")[2] for each in page.html.select("a[href*='?do=']")] == ["rename"]


def test_what_a_player_could_not_record_is_not_offered(room):
    room.campaign.record(do("remember", figures={"xp.thresholds": [50], "generator.candidates": 1}))
    room.campaign.record(do("candidate", warband="Gulls"))
    phone = room.player("Larks")
    assert not phone.open(f"/w/{LARKS}/shop?view=ship").html.find(id="prize")
    assert not phone.open(f"/w/{LARKS}/roster?do=cure").html.find(id="cure")
    assert not phone.open(f"/o/{KEES}/advance").html.find(id="advance")
    assert not screen(room, "recruit").html.find(id="candidate")
    assert room.referee().open(f"/o/{KEES}/advance").html.find(id="advance")


def test_an_item_is_not_given_to_where_it_lies(room):
    room.campaign.record(do("find", warband="Gulls", item="lamp"))
    with pytest.raises(Refused, match="is there already"):
        room.campaign.record(do("give", warband="Gulls", item="lamp"))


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
    assert "3/5+/5+" in page.html.select_one("#recruit-2").find_parent("details").text
    page.send("recruit-2", name="Tom")
    assert officer(room.campaign, "Tom").profile == "3/5+/5+"


def test_every_command_of_the_market_and_the_roster_has_a_form(room):
    room.campaign.apply(
        [
            do("find", warband="Larks", item="rope"),
            do("ship", warband="Larks", name="Tern", model="sloop", price=0, guns=4),
        ]
    )
    phone, home = room.referee(), f"/w/{room.id('Gulls')}/"
    pages, seen = [phone.open(home + name) for name in ("shop", "roster")], set()
    onward = "main :is([href*='/shop?'], [href*='/roster?'], [href='/o/o:1.1'])"
    for page in pages:
        links = {each["href"] for each in page.html.select(onward)}
        pages += map(phone.open, links - seen)
        seen |= links
    offered = {form["id"] for page in pages for form in page.html.select("main form")}
    offered |= {each["value"] for page in pages for each in page.html.select("[name=how]")}
    wanted = {
        do for do, kind in COMMANDS.items() if ".market." in kind.__module__ or "roster" in kind.__module__
    }
    assert len(wanted) > 15
    assert wanted <= offered


@pytest.mark.parametrize(
    ("name", "form", "changes", "lack"),
    [
        ("shop", "buy", {"other_item": "lamp"}, "has no price for “lamp”."),
        (ROPE, "part", {"how": "sell"}, "does not say what “rope” sells for."),
        ("shop?view=crew", "sailors", {}, "has no price for a sailor."),
        ("shop?ship=Swift", "guns", {}, "has no price for a gun."),
        ("shop?view=ship", "ship", SHIP | {"guns": ""}, "does not say how many guns “brig” has."),
    ],
)
def test_a_refusal_names_what_the_book_lacks(room, name, form, changes, lack):
    told = screen(room, name).send(form, changes).html.select_one("#problem").text
    assert f"The club's book {lack} Look it up in your rulebook." in told


def test_a_count_stepped_down_to_nothing_buys_nothing(room):
    assert refused_at(screen(room, "shop").send("buy", item="pistol", count="")) == "count"


def test_this_turns_opponent_records_a_tally_and_no_one_else_does(room):
    room.campaign.record(do("remember", figures={"tallies.forts.of": "warband"}))
    address = f"/w/{room.id('Gulls')}/tallies"
    room.campaign.record(found("Terns", "french", man("Luc")))
    room.campaign.record(do("battle", name="Reef", warbands=["Gulls", "Larks"]))
    assert not room.player("Terns").open(address).html.select("main form")
    room.player("Larks").open(address).send("tally-1", change="2")
    assert room.campaign.tallies("Gulls")[0].total == 2


@pytest.mark.parametrize(("of", "whose"), [("warband", {}), ("officer", {"officer": HALE})])
def test_a_struck_tally_can_be_lowered(room, of, whose):
    room.campaign.record(do("remember", figures={"tallies.forts.of": of}))
    screen(room, "tallies").send("tally-1", whose, change="3")
    room.campaign.record(do("remember", forget=["tallies.forts.of"]))
    screen(room, "tallies").send("tally-1", whose)
    assert room.campaign.tallies("Gulls")[0].total == 2


def test_buy_pressed_before_anything_is_picked_leaves_the_count_at_one(room):
    page = screen(room, "shop").send("buy", count=[], officer=[])
    assert (page.status, page.fields("buy")["count"]) == (422, "1")
