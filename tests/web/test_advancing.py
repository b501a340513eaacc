"""An advance is one form, which grows by what each answer makes necessary."""

import pytest

from tests.support import do, found, man, officer
from tests.web.phones import Room

ADDRESS = "/o/o:1.1/advance"


@pytest.fixture
def room(campaign, tmp_path):
    campaign.apply(
        [found("Gulls", "english", man("Hale")), do("remember", figures={"skills.melee.2": "Parry"})]
    )
    return Room(campaign, tmp_path)


def last_step(page, **given):
    """The inputs of the last question, by the ends of their names."""
    prefix = page.html.select(".step")[-1].select_one("[name]")["name"][: len("step.12345678.")]
    return {prefix + name.replace("die", "die.1"): value for name, value in given.items()}


def walk(room, face, *answers):
    page = room.player("Gulls").open(ADDRESS).send("advance", advance=face, action="preview")
    for given in answers:
        page = page.send("advance", last_step(page, **given), action="preview")
    assert page.status == 200, page.text
    return page


@pytest.mark.parametrize(
    ("face", "answers", "skill", "luck"),
    [
        ("5", [{"answer": "primary"}, {"answer": "Parry"}], "Parry", 0),
        ("4", [{"answer": "primary"}, {"named": "Feint"}], "Feint", 0),
        ("4", [{"answer": "secondary"}, {"die": "3", "named": "Eye"}], "Eye", 0),
        ("4", [{"answer": "secondary"}, {"die": "6"}, {"named": "Eye"}], "Eye", 0),
        ("4", [{"answer": "other"}, {}, {"die": "2"}, {"die": "3", "named": "Knack"}], "Knack", 0),
        ("6", [{"die": "4"}, {"answer": "primary"}, {"answer": "Parry"}], "Parry", 1),
    ],
)
def test_it_is_shown_whole_and_then_recorded_as_one_entry(room, face, answers, skill, luck):
    entries, before = len(room.campaign.log()), room.campaign.sheet("Gulls").luck
    page = walk(room, face, *answers)
    assert skill in page.html.select_one("[data-preview]").text
    assert len(room.campaign.log()) == entries
    page = page.send("advance")
    assert [each.name for each in officer(room.campaign, "Hale").skills] == [skill]
    assert (len(room.campaign.log()), room.campaign.owed()) == (entries + 1, [])
    assert room.campaign.sheet("Gulls").luck == before + luck
    assert "The advance is done." in page.text
    assert not page.html.select("#advance")


def test_a_changed_die_does_not_drop_the_later_answers_unseen(room):
    before = room.campaign.checkpoint()
    page = walk(room, "5", {"answer": "primary"}).send("advance", advance="1")
    assert room.campaign.checkpoint() == before
    assert not page.html.select("[value=primary]")


def test_the_programs_die_stands_and_the_same_form_goes_on(room, monkeypatch):
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: 4)
    page = room.player("Gulls").open(ADDRESS).send("advance")
    assert [each.need for each in room.campaign.owed()] == ["option"]
    page = page.send("advance", last_step(page, answer="primary"), action="preview")
    page.send("advance", last_step(page, answer="Parry"))
    assert (officer(room.campaign, "Hale").skills[0].name, room.campaign.owed()) == ("Parry", [])


def test_two_advances_that_are_due_are_taken_one_after_the_other(room):
    room.campaign.apply(
        [do("remember", figures={"xp.thresholds": [20, 21]}), do("xp", officer="Hale", gain=2)]
    )
    for left in (1, 0):
        page = walk(room, "6", {"die": "5"}, {"answer": "primary"}, {"named": f"Trick {left}"})
        assert len(page.html.select("main form")) == 1
        page = page.send("advance")
        assert (len(room.campaign.owed()), "He has earned another" in page.text) == (left, bool(left))
