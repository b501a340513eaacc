"""The referee's tray: pasted letters beside players' late games."""

import pytest

from tests.commands.letters.post import gold, loot, phone_of, sent
from tests.commands.scenes import muster
from tests.support import do
from tests.web.phones import Room


@pytest.fixture
def room(campaign, tmp_path):
    muster(campaign)
    return Room(campaign, tmp_path)


def letter(room, *commands, warband="Us"):
    with phone_of(room.campaign) as phone:
        text = sent(phone, *commands, warband=warband)
    return text, room.campaign.letters(text)[0].id


def test_each_letter_is_taken_or_declined_by_itself(room):
    start = gold(room.campaign)
    (ours, one), (theirs, other) = letter(room, loot(5)), letter(room, loot(900, "Them"), warband="Them")
    room.campaign.record(do("request", warband="Us", commands=[loot(1, key="k")]))
    chat = f"Olga: {ours}\nBob: {theirs[:120]}\nsorry, again\n{theirs}\n{ours}"
    page = room.referee().open("/waiting").send("letters", chat=chat, action="preview")
    assert len(page.html.select(".letter")) == 3 and "cut short" in page.text
    assert "Us receives 5 gold" in page.text and "asks the referee to record" in page.text
    for _tap in range(2):
        taken = page.send("letters", action=f"take.{one}")
    assert "Nothing in it is left to take" in taken.text
    unsaid = taken.send("letters", action=f"decline.{other}")
    assert "Say why" in unsaid.text
    assert (
        "It was declined" in unsaid.send("letters", {f"reason.{other}": "no"}, action=f"decline.{other}").text
    )
    assert gold(room.campaign) == [start[0] + 5, start[1]]
    assert [each.do for each in room.campaign.log()[3:]] == ["loot", "merge", "decline"]


def test_only_what_was_shown_is_taken(room):
    start, (text, its) = gold(room.campaign), letter(room, loot(9, "Them"))
    page = room.referee().open("/waiting").send("letters", chat=text, action="preview")
    assert "beyond a player's rights" in page.text and not page.html.select('[value^="take."]')
    page = page.send("letters", {f"decide.{its}.letter-3": "void"}, action=f"look.{its}")
    page = page.send("letters", {f"decide.{its}.letter-3": "allow"}, action=f"take.{its}")
    assert "Nothing is recorded yet" in page.text and gold(room.campaign) == start
    page.send("letters", action=f"take.{its}")
    assert gold(room.campaign) == [start[0], start[1] + 9]


def test_a_player_has_no_box(room):
    assert not room.player("Us").open("/waiting").html.select("#letters")
