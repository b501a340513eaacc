"""What two copies make of each other after they have met, and files that are no copies."""

import pytest

from keelbook import Campaign, Refused
from ledger.text.language import speaking
from ledger.text.phrases import Phrase
from tests.support import do


def spend_the_purse(copy, reason):
    copy.record(do("adjust", warband="Us", gold=-copy.sheet("Us").gold, reason=reason))


@pytest.mark.parametrize("as_released", [False, True])
def test_keeping_an_entry_in_two_languages_raises_no_question(club, home, copy_of, monkeypatch, as_released):
    club.record(do("adjust", warband="Us", gold=10, reason="a find"))
    home.merge(club.path)
    spend_the_purse(club, "rum")
    home.record(do("buy", warband="Us", item="Rope", price=home.sheet("Us").gold, rarity="common"))
    before = copy_of(club, "before")
    with monkeypatch.context() as patch:
        if as_released:
            patch.setattr(Phrase, "code", property(lambda phrase: phrase.words))
        club.merge(home.path, prefer=["keep"])
        with speaking("ru"):
            home.merge(before.path, prefer=["keep"])
    assert any(entry.irregular for entry in club.log())
    assert club.merge(home.path, dry_run=True).questions == ()


def test_the_other_copys_newest_checkpoint_is_merged_and_merging_comes_to_an_end(club, home):
    club.record(do("adjust", warband="Us", gold=1, reason="a find"))
    home.record(do("luck", warband="Them", gain=1, reason="an omen"))
    club.merge(home.path)
    home.merge(club.path)
    club.merge(home.path)
    assert club.verify(home.checkpoint()).relation == "merged"
    settled = club.checkpoint(), home.checkpoint()
    home.merge(club.path)
    club.merge(home.path)
    assert (club.checkpoint(), home.checkpoint()) == settled


def test_a_file_of_another_season_is_named_with_what_to_do(club, home, tmp_path):
    club.record(do("title", name="Spring"))
    club.next_season(tmp_path / "next.keelbook")
    home.apply([do("loot", warband="Us", gold=gold) for gold in (1, 2)])
    with Campaign(tmp_path / "next.keelbook") as summer:
        with pytest.raises(Refused, match=r"an earlier season, Spring\..*already counted"):
            summer.merge(club.path)
        with pytest.raises(Refused, match=r"an earlier season, Spring\..*Merge it into that season's file"):
            summer.merge(home.path)
        with pytest.raises(Refused, match="a later season"):
            club.merge(summer.path)
