"""What a player leaves for the referee waits in the campaign until it is recorded, declined or taken back."""

import pytest

from keelbook import Campaign, Player
from tests.commands.scenes import muster
from tests.keelbook.running import printed
from tests.support import do, refusal

LOOT = do("loot", warband="Us", gold=5, key="cove")


@pytest.fixture
def club(campaign):
    muster(campaign)
    asked = do("request", warband="Us", commands=[LOOT | {"by": "Referee"}], by="Olga")
    campaign.apply([asked], player=Player("Olga", campaign.sheet("Us").id))
    return campaign


def test_it_moves_no_figure_survives_a_restart_and_is_taken_once_in_the_players_name(club):
    gold = club.sheet("Us", 2).gold
    with Campaign(club.path) as again:
        (asked,) = again.waiting()
        assert again.sheet("Us").gold == gold
        for _tap in range(2):
            again.apply(asked.commands)
    assert (club.sheet("Us").gold, club.log()[-1].by, club.waiting()) == (gold + 5, "Olga", [])
    assert "nothing that waits" in str(refusal(club, do("decline", entry=3, reason="too late")))


def test_a_decline_is_news_to_its_warband_and_can_be_undone(club):
    club.record(do("decline", entry=3, reason="it is in already", by="Referee"))
    assert club.waiting() == []
    assert "it is in already" in club.unread("Us", "Olga").entries[0].lines[0]
    club.record(do("undo"))
    assert [each.entry for each in club.waiting()] == [3]


def test_its_player_takes_it_back(club):
    club.apply([do("undo", entry=3)], player=Player("Olga", club.sheet("Us").id))
    assert club.waiting() == []


@pytest.mark.parametrize(
    "asked",
    [
        LOOT | {"override": "why not"},
        LOOT | {"as_of": 2, "keep_all": True},
        do("turn", key="k"),
        LOOT | {"key": None},
    ],
)
def test_it_holds_nothing_that_is_the_referees_to_decide(club, asked):
    assert "request" in str(refusal(club, do("request", warband="Us", commands=[asked])))


def test_a_terminal_lists_and_takes_it(club):
    assert "keelbook waiting --take 3" in printed("waiting", club.path)
    assert "receives 5 gold" in printed("waiting --take 3", club.path)
    assert "Nothing waits" in printed("waiting", club.path)
