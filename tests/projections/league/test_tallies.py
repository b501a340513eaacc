"""Counts that a club names for itself."""

import pytest

from keelbook import render, speaking
from tests.projections.league.scenes import book, game, row
from tests.support import do, officer, refusal

NAMED = book(tallies={"ports held": {"of": "warband", "column": True}, "kills": {"of": "officer"}})


def ports(change=1, **more):
    return do("tally", name="PORTS  held", warband="Gulls", change=change, **more)


def kills(name, change=1):
    return do("tally", name="kills", officer=name, change=change)


def account(club, name, at=None):
    return next(each for each in club.tallies("Gulls", at) if each.name == name)


def test_a_tally_has_a_history_and_a_column_if_wanted(club):
    club.apply([NAMED, ports(2, reason="Nassau"), kills("Hale", 3), kills("Reed"), ports(-1)])
    assert [(x.entry, x.change, x.balance) for x in account(club, "ports held").lines] == [
        (5, 2, 2),
        (8, -1, 1),
    ]
    assert [(man.name, man.count) for man in account(club, "kills").officers] == [("Hale", 3), ("Reed", 1)]
    assert (row(club, "Gulls").tallies, row(club, "Larks").tallies) == ({"ports held": 1}, {"ports held": 0})
    assert row(club, "Gulls", 5).tallies == {"ports held": 2}


def test_a_man_who_fell_keeps_what_he_did_and_it_counts_for_his_warband(club):
    club.apply(
        [NAMED, book(tallies={"kills": {"column": True}}), game("Reef", "Gulls", "Larks", out=["Reed"])]
    )
    club.apply([do("injury", officer="Reed", dice={"injury": 1}), kills("Reed", 2), kills("Hale")])
    assert row(club, "Gulls").tallies["kills"] == 2 + 1


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (do("tally", name="kils", officer="Hale"), "no tally “kils”. Did you mean “kills”?"),
        (do("tally", name="rum", warband="Gulls"), "It has: kills, ports held."),
        (do("tally", name="kills", warband="Gulls"), "“officer” is missing"),
        (do("tally", name="ports held", officer="Hale"), "kept for the warband"),
        (do("tally", name="ports held"), "“warband” is missing"),
        (do("tally", name="kills", officer="Hale", warband="Larks"), "Hale does not belong to Larks"),
        (ports(0), "would move nothing"),
        (ports(-1), "Gulls has 0 in the tally “Ports held”"),
        (book(tallies={"kils": {"column": True}}), "Did you mean “kills”?"),
    ],
)
def test_a_slip_is_refused_and_starts_nothing(club, command, said):
    club.apply([NAMED])
    assert said in str(refusal(club, command))


def test_a_tally_that_is_struck_from_the_book_can_only_be_lowered(club):
    club.apply([NAMED, ports(2), do("remember", forget=["tallies.ports held.of"])])
    assert row(club, "Gulls").tallies == {}
    assert "no tally" in str(refusal(club, ports()))
    club.apply([ports(-2)])
    assert (club.sheet("Gulls").tallies, len(account(club, "ports held").lines)) == ((), 2)


def test_a_tally_can_be_late_corrected_and_undone(club):
    club.apply([NAMED, do("turn"), ports()])
    club.apply([ports(4, as_of="turn:1")])
    assert [account(club, "ports held", at).total for at in ("turn:1", None)] == [4, 4 + 1]
    club.apply([do("correct", entry=7, with_=[kills("Hale", 4)], reason="the wrong tally")])
    club.apply([do("undo", entry=6)])
    assert (club.sheet("Gulls").tallies, str(*officer(club, "Hale").tallies)) == ((), "Kills: 4")


@pytest.mark.parametrize("form", ["text", "md", "html", "csv"])
def test_the_sheet_shows_tallies_and_the_player(club, form):
    club.apply([NAMED, ports(2), kills("Hale", 3), do("player", warband="Gulls", name="Anna")])
    shown = render(club.sheet("Gulls"), form)
    text = shown.decode() if isinstance(shown, bytes) else shown
    assert [each for each in ("Ports held: 2", "Kills: 3", "Anna") if each not in text] == []


@pytest.mark.parametrize(("form", "language"), [("csv", "ru"), ("xlsx", "en")])
def test_tallies_and_the_player_come_back_through_import(club, campaign, form, language):
    odd = '=rum, "dark": 2'
    club.apply([NAMED, book(tallies={odd: {"of": "warband"}}), do("tally", name=odd, warband="Gulls")])
    club.apply([ports(2), kills("Hale", 3), do("player", warband="Gulls", name="Anna")])
    with speaking(language):
        file = render(club.sheet("Gulls"), form)
    campaign.apply([NAMED])
    said = " ".join(campaign.import_roster(file, form).lines)
    was, now = club.sheet("Gulls"), campaign.sheet("Gulls")
    assert (now.player, now.tallies, now.officers[0].tallies) == (
        "Anna",
        was.tallies,
        was.officers[0].tallies,
    )
    assert said.count("so it is only on the sheet") == 1, "The book there lacks the odd one."


def test_a_tally_keeps_the_spelling_in_which_it_was_first_written(club):
    club.apply([do("remember", figures=["tallies.HMS prizes.of=warband", "tallies.hms PRIZES.column=yes"])])
    told = club.record(do("tally", name="hms prizes", warband="Gulls"))
    assert (told.lines[0], row(club, "Gulls").tallies) == ("Gulls: HMS prizes +1.", {"HMS prizes": 1})
    club.apply([do("remember", forget=["tallies.hms prizes.of", "tallies.Hms prizes.column"])])
    assert club.book().figures == {}
    club.apply([book(tallies={"hms prizes": {"of": "warband", "column": True}})])
    assert row(club, "Gulls").tallies == {"HMS prizes": 1}
