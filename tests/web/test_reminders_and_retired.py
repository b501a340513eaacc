from tests.commands.rules.market.test_ships import ship
from tests.commands.scenes import hire, muster
from tests.support import do, man


def test_the_owed_page_and_the_sheet_remind_of_starting_skills(empty_room):
    muster(club := empty_room.campaign)
    club.apply([do("remember", figures={"generator.skills.novice": 2}), hire(dice={"joining": 1})])
    phone = empty_room.player("Us")
    assert "Finn: 2 starting skills to take" in phone.open("/owed").text
    assert "2 starting skills to take" in phone.open(f"/w/{empty_room.id('Us')}").text


def test_the_shop_asks_whether_a_fitting_is_an_excepted_one(empty_room):
    muster(club := empty_room.campaign, man("Chips", ability="carpenter"))
    club.record(ship())
    sheet = club.sheet("Us")
    gold, shop = sheet.gold, empty_room.player("Us").open(f"/w/{sheet.id}/shop?ship={sheet.ships[0].name}")
    asked = shop.send("fit", other_modification="усил. корпус", price="25")
    assert "Is “усил. корпус” the modification “Reinforced hull”?" in asked.text
    assert len(asked.html.find("select", attrs={"name": "extra.1.work"}).find_all("option")) == 3
    asked.send("fit", {"extra.1.work": "excepted"})
    assert club.sheet("Us").gold == gold - 25


def test_a_retired_warband_is_not_offered_for_a_link_and_is_renamed_on_its_page(empty_room):
    muster(club := empty_room.campaign)
    club.record(do("retire", warband="Us"))
    referee = empty_room.referee()
    offered = referee.open("/links").html.find("form", id="invite").find_all("option")
    assert [option.text for option in offered] == ["None yet", "Them"]
    referee.open(f"/w/{empty_room.id('Us')}/roster?do=rename").send("rename", name="The Old Guard")
    assert club.warbands() == ["The Old Guard", "Them"]


def test_a_player_whose_warband_retired_founds_another_and_his_link_follows(empty_room):
    muster(club := empty_room.campaign)
    phone = empty_room.player("Us", "Anna")
    assert "already has a warband" in phone.open("/found").text
    club.record(do("retire", warband="Us"))
    assert phone.open("/").html.find("a", href="/found")
    captain = {"1.name": "Vane", "1.rank": "veteran", "1.primary": "melee", "1.secondary": "speed"}
    phone.open("/found").send(
        "found", captain, warband="Terns", nation="dutch", gold="99", luck="2", action="found"
    )
    assert empty_room.keyring.named("Anna").warband == empty_room.id("Terns")
    assert "already has a warband" in phone.open("/found").text


def test_the_standings_show_the_name_on_a_link_until_one_is_recorded(empty_room):
    muster(club := empty_room.campaign)
    phone = empty_room.player("Us", "Anna")
    assert "Us Anna" in phone.open("/standings").text
    club.record(do("player", warband="Us", name="Anne Bonny"))
    assert "Us Anne Bonny" in phone.open("/standings").text
