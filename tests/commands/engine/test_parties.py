"""A command says whom it concerns, and a procedure says who may answer it."""

import pytest

from commands.engine.parties import Owner
from commands.engine.registry import COMMANDS, Command, command
from keelbook import NotAllowed, Player
from tests.commands.scenes import answer, capture, fight, muster, needs
from tests.support import do, man


def player_of(campaign, warband):
    return Player(warband, campaign.sheet(warband).id)


@pytest.fixture
def registry(monkeypatch):
    """Takes the test's command out of the registry afterwards."""
    monkeypatch.setitem(COMMANDS, "toast", None)
    return COMMANDS


def test_a_command_that_declares_no_parties_is_not_registered(registry):
    with pytest.raises(TypeError, match="toast must declare its parties"):

        @command("toast", "Stand a round.", {})
        class Toast(Command):
            pass

    assert registry["toast"] is None


def test_a_player_is_judged_by_the_declared_party_whatever_its_field_is_called(campaign, registry):
    @command("toast", "Stand a round.", {})
    class Toast(Command):
        host: str

        def parties(self):
            return Owner(self.host)

        def carry_out(self, run):
            run.about_warband(self.host)

    muster(campaign)
    toast = do("toast", host="Us")
    assert len(campaign.apply([toast], dry_run=True, player=player_of(campaign, "Us"))) == 1
    for sent in (toast, toast | {"warband": "Them"}):
        with pytest.raises(NotAllowed):
            campaign.apply([sent], dry_run=True, player=player_of(campaign, "Them"))


def test_the_other_side_may_give_an_injury_die_but_not_a_prisoners_escape_die(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([fight("Mate"), capture("Mate")])
    them = player_of(campaign, "Them")
    campaign.apply([answer(campaign, dice={"injury": 6}, outcome="recovered")], player=them)
    campaign.record(do("escape", officer="Mate"))
    assert needs(campaign) == [("Mate", "escape")]
    with pytest.raises(NotAllowed):
        campaign.apply([answer(campaign, dice={"escape": 1})], player=them)


def test_only_the_referee_may_amend_other_entries_with_an_undo(campaign):
    muster(campaign)
    us = player_of(campaign, "Us")
    campaign.apply([do("find", warband="Us", item="Rope", by="Us")] * 2, player=us)
    for decision in ({"with": [do("find", warband="Us", item="Gold")]}, {"keep": True}):
        with pytest.raises(NotAllowed, match="Only the referee"):
            campaign.apply([do("undo", entry=3, also=[{"entry": 4, **decision}])], player=us)
