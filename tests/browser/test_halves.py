"""Two phones, one battle."""

import pytest
from playwright.sync_api import expect

from keelbook import Campaign
from tests.browser.steps import Thumb, fill_aftermath, fill_slip, record_aftermath
from tests.commands.rules.battle.test_halves import state
from tests.commands.slip.support import MUSTER
from tests.support import do, officer, tortuga_commands

HOUNDS, LIONS = "Sea Hounds", "Zeeleeuwen"
HALVES = {
    HOUNDS: {
        "out": {"Hale": {"injury": 1, "surgeon": 5, "misses": 1}},
        "loot": {HOUNDS: 40},
        "xp": {"Hale": 2, "Reed": 1},
    },
    LIONS: {
        "out": {"Kees": {"captor": HOUNDS, "injury": 4, "outcome": "wounded", "misses": 2}},
        "loot": {LIONS: 20},
        "treasurer": {LIONS: (3, 4)},
        "xp": {"Joost": 1},
    },
}
RECORD = "#aftermath .dock .primary"


def phones(room, *names):
    return [room.phone(room.keyring.add(f"Игрок {n}", room.id(name))) for n, name in enumerate(names)]


@pytest.mark.parametrize(("first", "second", "at_once"), [(HOUNDS, LIONS, True), (LIONS, HOUNDS, False)])
def test_a_battle_entered_by_halves_equals_the_one_entered_whole(
    serve, campaign, tmp_path, first, second, at_once
):
    campaign.apply(tortuga_commands()[:4])
    sides, room = [campaign.sheet(HOUNDS), campaign.sheet(LIONS)], serve(campaign)
    one, other = phones(room, first, second)
    if at_once:
        thumb = fill_aftermath(other, sides, name="Риф", winner=HOUNDS, **HALVES[second])
    record_aftermath(one, sides, winner=HOUNDS, **HALVES[first])
    if at_once:
        thumb.send(RECORD)
        thumb.send('button[value="carry"]')
    else:
        campaign.record(do("turn"))
        other.goto("/")
        thumb = Thumb(other)
        thumb.send('main a[href$="/add"]')
        fill_slip(thumb, sides, **HALVES[second])
    thumb.send(RECORD)
    expect(other.locator("#problem")).to_have_count(0)

    with Campaign.create(tmp_path / "whole.keelbook", tortuga_commands()[:4]) as whole:
        both = {key: HALVES[HOUNDS].get(key, {}) | part for key, part in HALVES[LIONS].items()}
        record_aftermath(*phones(serve(whole), HOUNDS), sides, winner=HOUNDS, **both)
        if not at_once:
            whole.record(do("turn"))
        assert state(campaign) == state(whole)


def test_two_phones_add_a_rescue_and_a_prize_after_the_turn_has_ended(serve, campaign):
    campaign.apply([*MUSTER, do("battle", name="Reef", warbands=["Us", "Them"]), do("turn")])
    room, lost = serve(campaign), officer(campaign, "Lost").id
    us, them = room.id("Us"), room.id("Them")
    one, other = map(Thumb, phones(room, "Us", "Them"))
    for thumb in (one, other):
        thumb.page.goto(f"/b/{campaign.battles()[0].id}/add")
    one.tap(one.page.locator("details:has([name=stake]) > summary"))
    one.choose("stake", lost)
    one.choose("rescued", "on")
    one.type(f"{them}.sailors", 1)
    other.choose(f"{us}.St. Anne.prize", them)
    expect(other.page.locator(".by-itself:visible")).to_have_count(0)
    other.choose(f"{us}.surrender", them)
    other.reach(other.page.locator(f'[name="{them}.gain"]'))
    expect(other.page.locator(".by-itself:visible")).to_contain_text(["+1", "+1"])
    for thumb in (one, other):
        thumb.send(RECORD)
        expect(thumb.page.locator("#problem")).to_have_count(0)
    sheet = campaign.sheet("Them", "turn:1")
    assert ([ship.name for ship in sheet.ships], sheet.sailors, sheet.luck) == (["Tern", "St. Anne"], 8, 4)
    assert officer(campaign, "Lost", "turn:1").status == "fit"


def test_two_phones_enter_a_published_game_after_its_turn_has_ended(serve, campaign):
    games = do("publish", games=[["Us", "Them"], ["Others"]])
    campaign.apply([*MUSTER, do("remember", figures={"points.win": 3}), games, do("turn")])
    room, lost = serve(campaign), officer(campaign, "Lost").id
    us, them = room.id("Us"), room.id("Them")
    gold = {side: campaign.sheet(side).gold for side in ("Us", "Them")}
    one, other = map(Thumb, phones(room, "Us", "Them"))
    for thumb in (one, other):
        thumb.page.goto("/")
        thumb.send('#to-do a[href^="/aftermath"]')
        expect(thumb.page.locator('[name="place"][value="turn:1"]')).to_be_checked()
    one.tap(one.page.locator("details:has([name=stake]) > summary"))
    one.choose("stake", lost)
    one.choose("rescued", "on")
    one.type(f"{us}.loot", 12)
    other.choose("winner", them)
    other.choose(f"{us}.St. Anne.prize", them)
    other.type(f"{them}.loot", 20)
    other.send(RECORD)
    one.send(RECORD)
    one.send('button[value="carry"]')
    one.send(RECORD)
    for at in ("turn:1", None):
        ours, theirs = campaign.sheet("Us", at), campaign.sheet("Them", at)
        assert (ours.gold, ours.ships, officer(campaign, "Lost", at).status) == (gold["Us"] + 12, (), "fit")
        assert (theirs.gold, [ship.name for ship in theirs.ships]) == (
            gold["Them"] + 20,
            ["Tern", "St. Anne"],
        )
        table = [(each.warband, each.played, each.points) for each in campaign.standings(at)]
        assert table[0] == ("Them", 1, 3) and sorted(table[1:]) == [("Others", 0, 0), ("Us", 1, 0)]
