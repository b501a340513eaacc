"""Each player sends his own side, and it becomes one battle."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import do, found, man, officer
from tests.web.phones import Room
from tests.web.test_aftermath import send

GULLS, RATS = "Gulls", "Rats"
BOOK = {f"injury.{result}.outcome": "recovered" for result in range(3, 7)} | {"injury.2.misses": 1}
MUSTER = [
    found(GULLS, "french", man("Ames"), man("Bones", ability="surgeon"), man("Cat")),
    found(RATS, "dutch", man("Dirk"), man("Eck", ability="treasurer"), man("Fry")),
    do("remember", figures=BOOK),
]
SHARE = {"Rats.loot": "20", "Rats.treasurer.1": "3", "Rats.treasurer.2": "4"}
FRY = {"Fry.part": "out", "Fry.injury": "2"}
FIRST = SHARE | FRY | {"winner": GULLS, "Rats.spend": "1", "Dirk.xp": "2", "Fry.captor": GULLS}


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(MUSTER)
    return Room(campaign, tmp_path)


def slip(room, inputs=None, **more):
    return send(room, inputs, sides=(GULLS, RATS), **more)


def half(room, first=FIRST, phone=None):
    """The Gulls' page, once the Rats have sent theirs."""
    slip(room, first, phone=room.player(RATS, "Boris"))
    return (phone or room.player(GULLS, "Anna")).open(f"/b/{room.campaign.battles()[0].id}/add")


def figures(room):
    return sorted(line.text for battle in room.campaign.battles() for line in battle.figures)


def choose(room, page, choice):
    names = {each["name"] for each in page.html.select(".difference input")}
    return page.send("aftermath", dict.fromkeys(names, choice))


def test_the_same_figures_count_once(room):
    page = half(room)
    before = figures(room)
    assert "loot, 20 gold" in page.html.select_one(f'[name="{room.id(RATS)}.loot"]').find_next("div").text
    page = slip(room, FIRST | {"Ames.xp": "1"}, page=page)
    assert (page.status, figures(room)) == (200, sorted([*before, "Ames: 1 XP"]))


@pytest.mark.parametrize("choice", ["stands", "disputed"])
@pytest.mark.parametrize(
    ("other", "recorded", "typed"),
    [
        ({"Rats.loot": "25"}, "Loot, gold: 20", "Loot, gold: 25"),
        (SHARE | {"Rats.treasurer.2": "6"}, "dice: 3, 4", "dice: 3, 6"),
        ({"Rats.spend": "2"}, "Luck spent: 1", "Luck spent: 2"),
        ({"Dirk.xp": "3"}, "XP: 2", "XP: 3"),
        ({"Fry.injury": "5"}, "injury die: 2", "injury die: 5"),
        ({"Fry.captor": "nobody"}, "him: Gulls", "him: —"),
        ({"Fry.part": "benched", "Fry.captor": ""}, "Went out", "Sat out"),
        ({"winner": RATS}, "Who won: Gulls", "Who won: Rats"),
    ],
)
def test_another_figure_is_shown_beside_the_recorded_one_and_never_added(
    room, other, recorded, typed, choice
):
    page = half(room)
    before = figures(room)
    page = slip(room, other | {"Ames.xp": "1"}, page=page)
    shown = [each.text for each in page.html.select(".difference p > strong")][:2]
    assert (recorded in shown[0], typed in shown[1], figures(room)) == (True, True, before)
    choose(room, page, choice)
    assert figures(room) == sorted([*before, "Ames: 1 XP"])
    claims = [entry.commands[0]["claim"] for entry in room.campaign.log() if entry.do == "dispute"]
    assert [typed in claim for claim in claims] == [True] * (choice == "disputed")


def test_a_choice_does_not_pass_to_a_figure_that_was_typed_after_it(room):
    page = slip(room, {"Rats.loot": "25"}, page=half(room))
    name = page.html.select_one(".difference input")["name"]
    assert page.send("aftermath", {name: "stands", f"{room.id(RATS)}.loot": "26"}).status == 422


@pytest.mark.parametrize("first", [{"Eck.part": "out"}, {"Eck.part": "out", "Eck.injury": "5"}])
@pytest.mark.parametrize("meanwhile", [[], [do("adjust", warband=GULLS, gold=1, reason="found")]])
def test_the_second_gives_what_the_first_left_owed(room, first, meanwhile):
    page = half(room, first | {"Rats.loot": "20", "Dirk.xp": "1"})
    if meanwhile:
        room.campaign.apply(meanwhile)
    slip(room, SHARE | {"Eck.injury": "5", "Ames.xp": "1"}, page=page.phone.open(page.response.request.path))
    assert not room.campaign.owed()
    assert {"Rats: loot, 20 gold", "Rats: the Treasurer's share, 7 gold"} < set(figures(room))


@pytest.mark.parametrize("disputes", [True, False])
def test_a_half_has_the_rosters_of_its_battle_after_later_ones(room, disputes):
    page = half(room, FIRST | {"Fry.injury": "1", "Fry.captor": "nobody"})
    later = [do("turn"), do("battle", name="Cove", warbands=[GULLS, RATS]), do("dismiss", officer="Cat")]
    room.campaign.apply(later)
    page = page.phone.open(page.response.request.path)
    assert {"Cat", "Fry"} < {each.text for each in page.html.select("h3")}
    page = slip(room, {"Cat.xp": "2", "Bones.part": "benched", "Gulls.loot": "5", "Dirk.xp": "3"}, page=page)
    choose(room, page, "disputed" if disputes else "stands")
    assert {"Cat: 2 XP", "Gulls: loot, 5 gold"} < {line.text for line in room.campaign.battles()[0].figures}
    assert room.campaign.log()[-1].do == ("dispute" if disputes else "xp")


def test_the_same_game_carries_the_slip_over_whatever_its_day_and_name(room):
    page = room.player(GULLS, "Anna").open("/aftermath")
    slip(room, FIRST | {"Fry.injury": "1", "Fry.captor": "nobody"}, phone=room.player(RATS, "Boris"))
    typed = {"name": "Reef", "day": "2020-01-02", "terrain": "land", "Gulls.loot": "9", "Fry.xp": "1"}
    page = slip(room, typed | {"Cat.part": "out", "Cat.injury": "6"}, page=page)
    page.html.find("form", id="aftermath")["action"] = page.html.find(value="carry")["formaction"]
    page = page.send("aftermath", action="carry")
    assert not page.html.select(".difference")
    page.send("aftermath")
    (battle,) = room.campaign.battles()
    assert room.campaign.account(battle.id).battle.terrain == "land"
    assert {"Gulls: loot, 9 gold", "Cat: out of action", "Gulls: victory"} < set(figures(room))
    assert officer(room.campaign, "Fry").status == "dead"


def test_of_two_slips_sent_at_the_same_moment_one_is_asked_about(room):
    pages = [room.player(side, side).open("/aftermath") for side in (GULLS, RATS)]
    with ThreadPoolExecutor() as pool:
        sent = list(pool.map(lambda page: slip(room, {"Gulls.loot": "9"}, page=page), pages))
    assert sorted("Is it the same game?" in page.text for page in sent) == [False, True]
    assert figures(room) == ["Gulls: loot, 9 gold"]


def test_luck_is_compared_as_it_was_typed_before_its_doubling_and_its_floor(campaign, tmp_path):
    campaign.apply([MUSTER[0], found(RATS, "french", man("Dirk", ability="aristocrat"))])
    room = Room(campaign, tmp_path)
    page = slip(room, {"Rats.lose": "7"}, page=half(room, {"Rats.lose": "7"}))
    assert (page.status, [entry.do for entry in campaign.log(after=2)]) == (200, ["battle", "luck", "side"])


def test_the_referee_adds_a_half_and_has_its_dice_rolled(room, monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 6)
    page = half(room, phone=room.referee())
    slip(room, {"Cat.part": "out", "Cat.injury": "roll", "Rats.treasurer.1": "roll"}, page=page)
    assert {"Cat: out of action", "Rats: the Treasurer's share, 7 gold"} < set(figures(room))
    assert not room.campaign.owed()


def test_a_surrender_counts_once_and_its_reverse_is_a_difference(room):
    page = half(room, {"Rats.surrender": GULLS})
    before = figures(room)
    page = slip(room, {"Gulls.surrender": RATS}, page=page)
    assert "Gulls: surrender to Rats" in page.html.select_one(".difference").text
    choose(room, page, "stands")
    assert (figures(room), room.campaign.log()[-1].do) == (before, "side")


def test_his_half_is_offered_until_he_has_sent_it(room):
    page = half(room)
    anna, boris, path = page.phone, room.player(RATS, "Boris"), page.response.request.path

    def offers(phone):
        return [bool(phone.open(each).html.find("a", href=path)) for each in ("/", "/aftermath")]

    assert (offers(anna), offers(boris)) == ([True, True], [False, False])
    slip(room, page=page)
    assert offers(anna) == [False, False]


@pytest.mark.parametrize("out", [{}, {"Dirk.part": "out"}])
def test_the_second_to_answer_a_roll_is_told_what_the_first_recorded(room, out):
    slip(room, {"Fry.part": "out"} | out)
    first, second = (
        room.player(RATS, "Boris").open("/owed"),
        room.player(GULLS, "Anna").open("/owed?warband=all"),
    )
    question = room.campaign.owed()[-1].id
    form, die = (f"answers-{room.id(RATS)}", f"{question}:die.1") if out else (f"answer-{question}", "die.1")
    first.send(form, {die: "5"})
    said = second.send(form, {die: "3"}).html.find(role="alert").get_text()
    assert room.campaign.log()[-1].lines[0] in said
