"""Every command as every kind of player, and every writing route without a link or a CSRF token."""

import re

import pytest

from keelbook import Campaign, KeelbookError, NotAllowed, Player
from keelbook.typed import command_summaries
from tests.support import do, found, man

GULLS = {"warband": "Gulls"}
HALE = {"officer": "Hale"}
NASSAU = {"battle": "Nassau"}
SCENE = [
    found("Gulls", "dutch", man("Hale", ability="treasurer"), man("Reed", "novice"), man("Pike", "novice")),
    found("Larks", "english", man("Joost"), man("Kees", "novice")),
    found("Otters", "spanish", man("Ruiz")),
    do("battle", name="Tortuga", warbands=["Gulls", "Larks"], out=["Pike", "Kees"]),
    do("capture", officer="Kees", captor="Gulls"),
    do("capture", officer="Pike", captor="Larks"),
    do("injury", officer="Kees", dice={"injury": 6}, outcome="recovered"),
    do("injury", officer="Pike", dice={"injury": 6}, outcome="recovered"),
    do("find", **GULLS, item="Rope", count=2, by="owner"),
    do("dispute", entry=9, claim="One rope"),
    do("battle", name="Nassau", warbands=["Gulls", "Larks"], open=True),
    do("loot", **GULLS, gold=10, battle="Tortuga"),
    do("remember", figures={"tallies.kills.of": "officer"}),
]
OWNER, BOTH, NOBODY = {"owner"}, {"owner", "opponent"}, set()
WARBANDS = {"owner": "Gulls", "opponent": "Larks", "outsider": "Otters", "newcomer": None}
NEW = {"warband": "Terns", "nation": "french", "gold": 300, "luck": 1, "officers": [man("Luc", captain=True)]}

# Each command is about the Gulls or their battle. Beside it stands who, other than the referee, may send it.
TABLE = {
    "absent": (HALE | {"games": 1, "reason": "ashore"}, OWNER),
    "adjust": (GULLS | {"gold": -5, "reason": "rum"}, OWNER),
    "advance": (HALE, OWNER),
    "answer": ({"question": "12-treasurer-w1.1", "dice": {"treasurer": [3, 4]}}, BOTH),
    "battle": ({"name": "Havana", "warbands": ["Gulls", "Larks"]}, BOTH),
    "buy": (GULLS | {"item": "Rope", "price": 1}, OWNER),
    "confirm": (GULLS | {"battle": "Tortuga"}, OWNER),
    "side": ({"battle": "Tortuga", "winner": ["Gulls"]}, BOTH),
    "candidate": (GULLS, OWNER),
    "capture": ({"officer": "Reed", "captor": "Larks", "battle": "Tortuga"}, BOTH),
    "correct": ({"entry": 9, "with": [do("find", **GULLS, item="Rope")], "reason": "typo"}, NOBODY),
    "cure": (HALE | {"games": 1, "price": 1}, OWNER),
    "deal": (GULLS | {"other": "Larks", "free": ["Kees"], "ransom": 5, "luck": 0}, BOTH),
    "decline": ({"entry": 9, "reason": "no"}, NOBODY),
    "dismiss": ({"officer": "Reed"}, OWNER),
    "dispute": ({"entry": 9, "claim": "No rope"}, set(WARBANDS)),
    "escape": ({"officer": "Pike", "dice": {"escape": 2}}, OWNER),
    "find": (GULLS | {"item": "Map"}, OWNER),
    "fit": (GULLS | {"modification": "Copper", "price": 1}, OWNER),
    "flag": (GULLS | {"colour": "black", "emblem": "skull"}, OWNER),
    "found": (NEW, {"newcomer"}),
    "give": (GULLS | {"item": "Rope", "to_warband": "Otters"}, OWNER),
    "grenade": (NASSAU | {"range": "long"}, BOTH),
    "guns": (GULLS | {"change": 1, "price": 1}, OWNER),
    "hang": ({"officer": "Kees"}, OWNER),
    "hire": (GULLS | man("Noll", "novice"), OWNER),
    "injury": ({"officer": "Reed", "battle": "Tortuga", "dice": {"injury": 1}}, BOTH),
    "loot": (GULLS | {"gold": 5, "battle": "Tortuga"}, BOTH),
    "lose": (GULLS | {"item": "Rope"}, OWNER),
    "luck": (GULLS | {"spend": 1, "reason": "reroll"}, BOTH),
    "melee": (NASSAU | {"totals": [7], "against": 6}, BOTH),
    "muster": (GULLS | NASSAU, BOTH),
    "note": (HALE | {"text": "Brave"}, OWNER),
    "opening": (NEW, {"newcomer"}),
    "orders": (NASSAU | {"loaded": 2}, BOTH),
    "pay": (GULLS | {"to": "Larks", "gold": 5, "reason": "a wager"}, OWNER),
    "player": (GULLS | {"name": "Anna"}, OWNER),
    "points": (GULLS | {"change": -1, "reason": "late"}, NOBODY),
    "post": (HALE | {"post": "boatswain"}, OWNER),
    "prize": (GULLS | {"from": "Larks"}, BOTH),
    "publish": ({"games": [["Gulls", "Larks"], ["Otters"]]}, NOBODY),
    "rapier": (HALE | NASSAU | {"spend": 1}, BOTH),
    "recruit": (GULLS | {"candidate": 1, "name": "Noll"}, OWNER),
    "release": ({"officer": "Kees", "gear": "returned", "luck": 1}, OWNER),
    "remember": ({"figures": {"founding": {"gold": 380}}}, NOBODY),
    "rename": (GULLS | {"name": "Storm Gulls"}, OWNER),
    "repair": (NASSAU, BOTH),
    "request": (GULLS | {"commands": [do("loot", **GULLS, gold=1, key="k")]}, OWNER),
    "reroll": (GULLS | {"candidate": 1, "die": "rank"}, OWNER),
    "result": (NASSAU | {"winner": ["Gulls"]}, BOTH),
    "retire": (GULLS, NOBODY),
    "ruling": ({"id": "ransom-bonus", "reading": "no", "reason": "agreed"}, NOBODY),
    "sailors": (GULLS | {"change": 1, "price": 1}, OWNER),
    "save": (NASSAU, BOTH),
    "scar": (HALE | {"lasting": "Limp"}, BOTH),
    "scenario": ({"warbands": ["Gulls", "Larks"]}, BOTH),
    "scrap": (GULLS | {"price": 1}, OWNER),
    "sell": (GULLS | {"item": "Rope", "price": 1}, OWNER),
    "settle": ({"dispute": 10, "verdict": "Two ropes"}, NOBODY),
    "ship": (GULLS | {"name": "Swift", "model": "Sloop", "price": 1, "guns": 2}, OWNER),
    "skill": (HALE | {"skill": "Parry"}, OWNER),
    "soldiers": (NASSAU | {"players": 2}, BOTH),
    "succeed": (HALE, OWNER),
    "surrender": (GULLS | {"to": "Larks", "battle": "Tortuga"}, BOTH),
    "take": ({"officer": "Kees", "item": "Rope"}, OWNER),
    "tally": (HALE | {"name": "kills"}, BOTH),
    "title": ({"name": "The Spanish Main"}, NOBODY),
    "turn": ({}, NOBODY),
    "move": ({"entry": 9, "as_of": 3, "reason": "earlier"}, NOBODY),
    "undo": ({"entry": 9}, OWNER),
    "wind": (NASSAU, BOTH),
    "xp": (HALE | {"gain": 1}, BOTH),
}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("roles") / "club.keelbook", SCENE) as campaign:
        yield campaign


def as_role(campaign, role):
    return Player(role, WARBANDS[role] and campaign.sheet(WARBANDS[role]).id)


def outcome(campaign, command, role=None):
    try:
        return campaign.apply([command], dry_run=True, player=role and as_role(campaign, role))[0].lines
    except NotAllowed:
        return "not allowed"
    except KeelbookError as error:
        return str(error)


def test_the_table_has_every_command():
    assert set(TABLE) == set(command_summaries())


@pytest.mark.parametrize("verb", TABLE)
def test_a_player_gets_the_referees_result_or_is_not_allowed(scene, verb):
    fields, allowed = TABLE[verb]
    command = do(verb) | fields
    referees = outcome(scene, command)
    assert referees != "not allowed"
    if verb == "confirm":  # The referee's confirmation is marked as his.
        referees = ("Gulls confirms the battle Tortuga.",)
    assert {role: outcome(scene, command, role) for role in WARBANDS} == {
        role: referees if role in allowed else "not allowed" for role in WARBANDS
    }


@pytest.mark.parametrize(
    ("role", "command"),
    [
        ("outsider", do("result", **NASSAU, warband="Otters")),
        ("outsider", do("wind", **NASSAU, warband="Otters")),
        ("outsider", do("deal", warband="Otters", other="Gulls", spare_ship=True, ransom=100)),
        ("opponent", do("deal", **GULLS, other="Larks", free=["Kees"], spare_ship=True)),
        ("opponent", do("dismiss", officer="Reed", warband="Larks")),
        ("owner", do("adjust", **GULLS, gold=-9999, reason="rum", override="played on")),
    ],
)
def test_naming_ones_own_warband_opens_nobody_elses(scene, role, command):
    with pytest.raises(KeelbookError, match=r"referee|Larks"):
        scene.apply([command], dry_run=True, player=as_role(scene, role))


def aftermath(**injury):
    commands = [
        do("battle", name="Tortuga", warbands=["Gulls", "Larks"], out=["Reed", "Kees"]),
        do("luck", warband="Larks", spend=1, reason="reroll"),
        do("capture", officer="Reed", captor="Larks"),
        do("injury", officer="Reed", dice={"injury": 6}, outcome="recovered"),
        do("injury", officer="Kees", **injury),
        do("loot", warband="Larks", gold=20),
        do("xp", officer="Joost", gain=1),
    ]
    return [command | {"by": "owner"} for command in commands]


def test_a_player_enters_both_sides_aftermath_and_undoes_it(campaign):
    campaign.apply(SCENE[:3])
    owner, before = as_role(campaign, "owner"), campaign.sheet("Larks")
    receipts = campaign.apply(aftermath(dice={"injury": 1}), player=owner)
    assert campaign.sheet("Larks").gold == before.gold + 20
    campaign.apply([do("undo", entry=each.entry) for each in reversed(receipts)], player=owner)
    after = campaign.sheet("Larks")
    assert (after.gold, after.luck, after.officers) == (before.gold, before.luck, before.officers)


def test_a_player_cannot_undo_the_programs_dice_or_a_corrected_entry(campaign):
    campaign.apply([*SCENE[:3], *aftermath(roll=True)])
    campaign.record(do("correct", entry=9, with_=[do("loot", warband="Larks", gold=2)], reason="typo"))
    assert [outcome(campaign, do("undo", entry=n), "owner") for n in (8, 9)] == ["not allowed"] * 2


def test_undoing_one_entry_leaves_the_next_one_the_players_to_undo(campaign):
    campaign.apply(SCENE[:3])
    owner, before = as_role(campaign, "owner"), campaign.sheet("Gulls").gold
    campaign.apply([do("find", **GULLS, item="Rope", by="owner")] * 2, player=owner)
    campaign.apply([do("sell", **GULLS, item="Rope", price=3, by="owner")], player=owner)
    campaign.apply([do("undo", entry=entry) for entry in (4, 6, 5)], player=owner)
    assert campaign.sheet("Gulls").gold == before


def test_the_opponents_side_closes_with_the_turn(campaign):
    campaign.apply([*SCENE[:3], *aftermath(dice={"injury": 1}), do("turn")])
    assert outcome(campaign, do("loot", warband="Larks", gold=5, battle="Tortuga"), "owner") == "not allowed"


def test_every_writing_route_refuses_a_visitor_and_a_form_without_its_token(room):
    rules = [rule.rule for rule in room.app.url_map.iter_rules() if "POST" in rule.methods]
    paths = [re.sub(r"<.*?>", "1", rule) for rule in rules]
    assert "/links" in paths
    before, visitor, referee = room.campaign.checkpoint(), room.visitor(), room.referee()
    stolen = visitor.open("/do/loot").fields("command")["csrf_token"]
    referee.open("/do/loot")
    for path in paths:
        assert visitor.client.post(path, data={"csrf_token": stolen}).status_code == 403, path
        for form in ({}, {"csrf_token": stolen}):
            reply = referee.client.post(path, data=form)
            assert (reply.status_code, "Reload the page" in reply.text) == (400, True), path
    assert room.campaign.checkpoint() == before
