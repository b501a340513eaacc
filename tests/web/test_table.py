import pytest

from tests.support import do, found, man

HOSTILE = "<script>alert(1)</script>\"'&{{7*7}}"


@pytest.fixture
def club(empty_room):
    empty_room.campaign.apply(
        [
            found("Toros", "spanish", man("Diego", ability="marine-commander")),
            found("Larks", "french", man("Lisle", ability="seasoned")),
            found("Hounds", "english", man("Hale")),
            do("buy", warband="Larks", item="superior rapier", price=10, officer="Lisle", dice={"rarity": 6}),
        ]
    )
    return empty_room


def before_the_game(club, phone):
    return phone.open("/table", query_string={"side": [club.id("Toros"), club.id("Larks")]})


@pytest.fixture
def battle(club):
    dice = {"marines.0": "2", "rapier.1": "3"}
    page = before_the_game(club, club.player("Toros")).send("start", dice, name=HOSTILE)
    assert page.status == 200, page.text
    return club.campaign.briefing().under_way[0].id


def ask(page, form, **changes):
    query = page.fields(form).to_dict() | {name.replace("_", "."): value for name, value in changes.items()}
    return page.phone.open(page.response.request.path, query_string=query)


def sent_by_others(club, path, form, **changes):
    """The statuses that a player from another table and a visitor get for the referee's form."""
    page, statuses = club.referee().open(path), []
    club.app.config["WTF_CSRF_ENABLED"] = False
    for phone in (club.player("Hounds"), club.visitor()):
        page.phone = phone
        statuses.append(page.send(form, **changes).status)
    return statuses


def test_others_cannot_start_a_battle_or_roll_its_scenario(club):
    path = before_the_game(club, club.visitor()).response.request.full_path
    assert sent_by_others(club, path, "start", name="Reef") == [403, 403]
    assert sent_by_others(club, path, "scenario") == [403, 403]


def test_others_cannot_roll_the_wind_or_spend_a_rapiers_luck(club, battle):
    assert sent_by_others(club, f"/table/wind?battle={battle}", "wind", strength="3", action="2") == [
        403,
        403,
    ]
    assert sent_by_others(club, "/table", f"rapier-{club.id('Larks')}-1", action="melee") == [403, 403]


def left(club):
    return [line.left for side in club.campaign.briefing(battle=HOSTILE).sides for line in side.supplies]


def test_a_battle_opens_with_its_supplies_and_a_rapiers_luck_is_spent(club, battle):
    assert left(club) == [2, 3]
    page = club.player("Larks").open("/table")
    assert HOSTILE in page.text
    assert not page.html.main.find("script")
    page.send(f"rapier-{club.id('Larks')}-1", spend="2", action="melee")
    assert left(club) == [2, 1]


def test_a_captive_can_be_the_stake(club):
    club.campaign.apply(
        [
            do("battle", name="Reef", warbands=["Toros", "Larks"], out=["Lisle"]),
            do("injury", officer="Lisle", dice={"injury": 6}, outcome="recovered"),
            do("capture", officer="Lisle", captor="Toros"),
        ]
    )
    stake = club.campaign.sheet("Larks").officers[0].id
    page = before_the_game(club, club.referee()).send("start", name="Noose", stake=stake, gallows="on")
    assert "already have a battle in this turn" in page.text
    assert page.send("start").status == 200
    assert "Lisle" in " ".join(club.campaign.briefing(battle="Noose").setting)


def test_the_seasoned_captain_rerolls_the_scenario(club):
    larks, page = club.id("Larks"), before_the_game(club, club.referee())
    reroll = {f"reroll.{larks}": "on", f"scenario.{larks}": "5"}
    assert "Dice of one kind go in order" in page.send("scenario", reroll).text
    page.send("scenario", reroll | {"scenario.first": "2"})
    assert [die.face for die in club.campaign.log()[-1].dice] == [2, 5]


def test_a_battle_keeps_its_wind_and_one_check_is_recorded_once(club, battle):
    path = f"/table/wind?battle={battle}"
    late = club.referee().open(path)
    page = club.player("Toros").open(path).send("wind", direction="s", strength="3", action="2")
    assert late.send("wind", strength="5", action="2").status == 409
    page.send("wind", {"die.wind": "1", "die.delay": "4"}, more="3 5", action="1")
    wind = club.campaign.briefing().under_way[0].wind
    assert (wind.direction, wind.strength, wind.next_check) == ("sw", 4, 7)


@pytest.mark.parametrize(
    ("path", "form"),
    [("grenade", "grenade"), ("soldiers", "soldiers"), ("soldiers", "orders")]
    + [("fight", form) for form in ("melee", "save", "repair")],
)
def test_only_the_sides_and_the_referee_record_a_helper(club, battle, path, form):
    path, entries = f"/table/{path}?battle={battle}", len(club.campaign.log())
    for phone in (club.visitor(), club.player("Hounds")):
        assert ask(phone.open(path), form).html.select(".outcome")
    assert sent_by_others(club, path, form) == [403, 403]
    assert len(club.campaign.log()) == entries
    for phone in (club.referee(), club.player("Larks")):
        assert phone.open(path).send(form).status == 200
    assert len(club.campaign.log()) == entries + 2


def test_a_recorded_scatter_is_drawn_and_its_blast_is_judged(club, battle):
    dice = {"die.direction": "4", "die.short-scatter": "2"}
    page = club.referee().open(f"/table/grenade?battle={battle}").send("grenade", dice)
    assert page.html.select_one(".arrow")["transform"] == "rotate(120)"
    judged = ask(page, "blast", near_1="1", near_2="1.5", near_3="0.5", declared_3="on")
    assert "Caught: Fighter 1. Not caught: Fighter 2, Fighter 3." in judged.text


def test_musketeers_choose_the_weakest_cover(club):
    page = ask(club.visitor().open("/table/soldiers"), "orders", target_1="3", cover_1="4", target_2="8")
    assert "Musketeers shoot at Target 2" in page.text


@pytest.mark.parametrize(
    "path",
    [
        "/table?terrain=air",
        "/table/wind?battle=none",
        "/table/wind?form=wind",
        "/table/wind?form=wind&direction=s&strength=3&action=9",
        "/table/grenade?form=grenade&range=short&die.x=1",
        "/table/soldiers?form=orders&target.1=far",
        "/table/fight?form=melee&first=7",
    ],
)
def test_a_bad_address_gets_a_message(club, path):
    assert club.visitor().open(path).status in (404, 422)
