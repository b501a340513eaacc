import pytest
from bs4 import BeautifulSoup

from keelbook import render
from tests.commands.scenes import muster
from tests.exports.sheet.test_printed import pack_pages
from tests.support import do, officer


def test_the_slip_follows_the_after_battle_page_and_ends_with_signatures(campaign):
    slip = pack_pages(campaign, "")[0]
    words = ("Day played", "Who fought", "Who won", "Draw", "Captor", "injury die", "Luck gained")
    words += ("Sailors lost", "Who surrendered", "Compensation", "Advances", "Signature")
    assert sorted(words, key=slip.index) == list(words)


@pytest.mark.parametrize("form", ["text", "html", "md"])
def test_the_xp_to_the_next_advance_is_shown_only_while_a_threshold_lies_ahead(campaign, form):
    muster(campaign)
    xp = officer(campaign, "Cap").xp
    assert "more XP" not in render(campaign.sheet("Us"), form)
    campaign.record(do("remember", figures={"xp.thresholds": [1, xp, xp + 3]}))
    assert f"3 more XP, at {xp + 3}" in render(campaign.sheet("Us"), form)
    campaign.record(do("xp", officer="Cap", gain=3))
    assert "more XP" not in render(campaign.sheet("Us"), form)


@pytest.mark.parametrize(("sailors", "boxes"), [(12, 12), (500, 100)])
def test_a_sheet_has_a_box_for_each_sailor(campaign, sailors, boxes):
    muster(campaign)
    campaign.record(do("sailors", warband="Us", change=sailors, price=0))
    assert (
        len(BeautifulSoup(render(campaign.sheet("Us"), "html"), "html.parser").select("section .ticks .box"))
        == boxes
    )
    assert "Sailors lost" in pack_pages(campaign, "Us")[0]
