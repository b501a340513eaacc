"""Every question that the rules can ask is answered on /owed."""

import pytest

from projections.warband.owed import PROMPTS
from tests.support import do, found, man, officer
from tests.web.phones import Room

CREW = [
    found(
        "Hounds",
        "french",
        man("Hale"),
        man("Pike", ability="surgeon"),
        man("Reed", ability="dodger"),
        man("Finn", ability="recruiter"),
    ),
    found("Lions", "dutch", man("Wit"), man("Joost", ability="treasurer"), man("Kees")),
]
CAPTURE = do("capture", officer="Kees", captor="Hounds")
CANDIDATE = do("candidate", warband="Hounds")


def battle(*out):
    return do("battle", name="Reef", warbands=["Hounds", "Lions"], out=list(out))


def hurt(name, face, **more):
    return [battle(name), do("injury", officer=name, dice={"injury": face}, **more)]


def hire(rank="novice", **dice):
    return [do("hire", warband="Hounds", dice=dice, **man("Tom", rank))]


def advance(face, **more):
    return [do("advance", officer="Hale", dice={"advance": face}, **more)]


LOOT = do("loot", warband="Lions", gold=5)
SIX = ["talented", "diligent", "carpenter", "inspiration", "pyrotechnician", "treasure-hunter"]
RAISED_BY = {
    "injury": [battle("Kees")],
    "surgeon": hurt("Hale", 1),
    "dodger": hurt("Reed", 1, decline=["surgeon"]),
    "outcome": hurt("Kees", 4),
    "misses": hurt("Kees", 2),
    "further": [do("remember", figures={"injury.4.outcome": "table"}), *hurt("Kees", 4)],
    "captor": [
        do("remember", figures={"injury.4.outcome": "capture"}),
        found("Lilies", "french", man("Luc")),
        battle("Kees") | {"warbands": ["Hounds", "Lions", "Lilies"]},
        do("injury", officer="Kees", dice={"injury": 4}),
    ],
    "escape": [CAPTURE, do("escape", officer="Kees")],
    "treasurer": [LOOT],
    "treasurer-injury": [battle("Joost"), LOOT],
    "joining": hire(),
    "options": hire(joining=6),
    "ability": [hire(joining=6)[0] | {"options": SIX}],
    "xp": hire("skilled", joining=1),
    "officer": hurt("Wit", 1),
    "rarity": [do("buy", warband="Hounds", item="superior-rapier")],
    "stock": [do("buy", warband="Hounds", item="rapier")],
    "ship_luck": [do("deal", warband="Hounds", other="Lions", spare_ship=True)],
    "recruiter": [
        CANDIDATE | {"rank": "novice", "primary": "melee", "secondary": "speed", "dice": {"pattern": 1}},
        do("reroll", warband="Hounds", candidate=1, die="rank"),
    ],
    "rank": [CANDIDATE | {"dice": {"rank": 2}}],
    "pattern": [CANDIDATE | {"rank": "novice", "dice": {"pattern": [6, 6]}}],
    "primary": [CANDIDATE | {"rank": "novice", "dice": {"pattern": 1, "primary": 2}}],
    "secondary": [CANDIDATE | {"rank": "novice", "primary": "melee", "dice": {"pattern": 3, "secondary": 2}}],
    "advance": [do("advance", officer="Hale")],
    "option": advance(4),
    "characteristic": [
        do("hire", warband="Hounds", dice={"joining": 1}, **man("Tom", "novice")),
        do("advance", officer="Tom", dice={"advance": 1}),
    ],
    "lists": advance(4, option="other"),
    "list": [found("Lilies", "french", man("Luc"), man("Marc", ability="talented"))],
    "skill": advance(4, option="primary"),
    "scenario": [do("scenario", warbands=["Hounds", "Lions"])],
    "gear": [
        do("find", warband="Lions", item="hook", officer="Kees"),
        CAPTURE,
        do("release", officer="Kees", luck=1),
    ],
    "luck": [CAPTURE, do("release", officer="Kees", gear="returned")],
}


@pytest.fixture
def asking(campaign, tmp_path):
    """`asking(need)` raises that question, and gives the room and the name of the question's form."""

    def raise_it(need):
        campaign.apply([*CREW, *RAISED_BY[need]])
        question = next(owed for owed in campaign.owed() if owed.need == need)
        return Room(campaign, tmp_path), f"answer-{question.id}"

    return raise_it


def open_forms(campaign):
    return [f"answer-{owed.id}" for owed in campaign.owed()]


def first_choices(form):
    typed = {each["name"]: "2" for each in form.select("input:not([type])")}
    return typed | {each["name"]: each["value"] for each in reversed(form.select("input[type=radio]"))}


@pytest.mark.parametrize("need", sorted(PROMPTS.keys() - {"treasurer-injury"}))
def test_every_question_can_be_answered_in_place(asking, campaign, need):
    room, form = asking(need)
    page = room.referee().open("/owed")
    if advancing := page.html.select_one("main a[href$='/advance']"):
        page = page.phone.open(advancing["href"])
        for _step in range(4):  # Each answer may raise the next, and all are recorded together.
            page = page.send("advance", first_choices(page.html.find("form", id="advance")), action="preview")
        after = page.send("advance")
    else:
        after = page.send(form, first_choices(page.html.find("form", id=form)))
    if need in ("injury", "surgeon", "dodger"):  # A 1 kills him, which is shown first.
        after = after.send(form)
    assert after.status == 200, after.text
    assert form not in open_forms(campaign)


def test_the_treasurers_share_waits_for_his_injury_and_then_takes_two_dice(asking, campaign):
    room, form = asking("treasurer-injury")
    page = room.referee().open("/owed")
    assert "waits for his own injury roll" in page.text
    assert not page.html.find("form", id=form)
    campaign.record(do("injury", officer="Joost", dice={"injury": 6}, outcome="recovered"))
    gold = campaign.sheet("Lions").gold
    page = room.referee().open("/owed").send(open_forms(campaign)[0], {"die.1": "3", "die.2": []})
    assert len(page.html.select("fieldset.die")) == 1
    page.send(open_forms(campaign)[0], {"die.1": "3"})
    assert campaign.sheet("Lions").gold == gold + 6


def test_a_thrown_die_is_kept_when_the_program_rolls_the_other(asking, campaign, monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 1)
    room, form = asking("treasurer")
    gold = campaign.sheet("Lions").gold
    room.referee().open("/owed").send(form, {"die.1": "roll", "die.2": "5"})
    assert campaign.sheet("Lions").gold == gold + 6


def test_an_optional_die_can_be_declined(asking, campaign):
    room, form = asking("surgeon")
    room.player("Hounds").open("/owed").send(form, {"die.1": "decline"}).send(form)
    assert officer(campaign, "Hale").status == "dead"


def test_a_figure_is_remembered_on_request(asking, campaign):
    room, form = asking("misses")
    room.player("Lions").open("/owed").send(form, answer="3", remember="on")
    assert campaign.book().figures == {"injury.2.misses": 3}


def test_abilities_take_the_numbers_that_they_are_given(asking, campaign):
    room, form = asking("options")
    page = room.referee().open("/owed").send(form, {f"place.{n}": each for n, each in enumerate(SIX, 1)})
    page.send(open_forms(campaign)[0], {"die.1": "3"})
    assert officer(campaign, "Tom").ability == "carpenter"


def test_choices_are_labelled_in_the_readers_language(asking):
    room, form = asking("rank")
    page = room.referee().open("/owed", headers={"Accept-Language": "ru"})
    assert "Ветеран" in page.html.find("form", id=form).get_text()


def test_the_readers_own_questions_come_first_and_an_opponent_shares_only_the_aftermath(asking, campaign):
    room, injury = asking("injury")
    campaign.apply([*hire(), do("buy", warband="Lions", item="rapier")])
    lions, hounds = (room.player(name).open("/owed?warband=all") for name in ("Lions", "Hounds"))
    assert [each.get_text().strip() for each in lions.html.select("h2")] == ["Lions", "Hounds"]
    assert [form["id"] for form in hounds.html.select("main form")] == [open_forms(campaign)[0], injury]
    assert not room.visitor().open("/owed").html.select("main form")


def test_a_question_that_another_phone_has_answered_gets_a_message(asking, campaign):
    room, form = asking("joining")
    late = room.player("Hounds").open("/owed")
    room.referee().open("/owed").send(form, {"die.1": "2"})
    before = campaign.checkpoint()
    assert "no longer open" in late.send(form, {"die.1": "6"}).html.find(role="alert").get_text()
    assert campaign.checkpoint() == before
