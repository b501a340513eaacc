"""Only a file that extends the club's last one replaces anything unasked."""

from keelbook import Campaign
from tests.commands.letters.post import gold, loot
from tests.commands.scenes import fight, hire
from tests.keelbook.phone.phones import Phone, fates, file_of
from tests.support import do


def test_a_dry_run_stores_nothing_and_a_catch_up_keeps_a_backup(club, olga):
    olga.record(loot(5))
    club.record(loot(3, "Them"))
    before, file = olga.campaign.checkpoint(), file_of(club)
    seen = olga.copy.catch_up(file, olga.warband, "Olga", dry_run=True)
    assert (seen.replaced, olga.campaign.checkpoint(), olga.copy.last_arrival) == (False, before, None)
    assert olga.copy.catch_up(file, olga.warband, "Olga").waiting == seen.waiting
    kept = [each for each in olga.campaign.backups().copies if before.split("-")[3].startswith(each.seal)]
    assert kept and not any(each.set_aside for each in kept)


def test_an_older_file_is_opened_only_if_he_insists(club, olga):
    with Campaign(file_of(club)) as older:
        club.record(hire("Ivan"))
        olga.catch_up(club)
        olga.record(do("dismiss", officer="Ivan"), loot(5))
        before, arrival = olga.campaign.checkpoint(), olga.catch_up(older)
        assert (arrival.relation, arrival.replaced, olga.campaign.checkpoint()) == ("older", False, before)
        assert (arrival.differs_from, "Ivan" in arrival.lost[0].lines[0]) == (3, True)
        assert fates(olga.catch_up(older, anyway=True)) == {"waiting": 1, "held": 1}
    assert fates(olga.catch_up(club)) == {"waiting": 2}
    club.take_letters(olga.send())
    assert (gold(club), fates(olga.catch_up(club))) == (gold(olga.campaign), {"taken": 2})


def test_a_rewritten_history_is_found_out_and_takes_nothing_of_his(club, olga):
    with Campaign(file_of(club)) as altered:
        start = gold(club)
        club.apply([hire("Ivan"), loot(50)])
        altered.apply([hire("Pedro"), loot(1, "Them"), loot(1, "Them")])
        olga.catch_up(club)
        olga.record(do("dismiss", officer="Ivan"), loot(5))
        arrival = olga.catch_up(altered)
        assert (arrival.relation, arrival.replaced) == ("rewritten", False)
        assert [each.entry for each in arrival.lost] == [3, 4]
        expected = [gold(altered)[0] + 5, start[1] + 2]
        assert fates(olga.catch_up(altered, anyway=True)) == {"waiting": 1, "fallen": 1}
        altered.take_letters(olga.send())
        assert gold(altered) == gold(olga.campaign) == expected
        assert [man.name for man in altered.sheet("Us").officers if man.serving] == ["Cap", "Pedro"]


def test_another_campaign_and_a_next_season_leave_the_file_alone(club, olga, tmp_path):
    olga.record(loot(5))
    before = olga.campaign.checkpoint()
    with Campaign.create(tmp_path / "other.keelbook") as other:
        assert olga.catch_up(other, anyway=True).relation == "other"
    for name, extends in ("one", True), ("two", None):
        club.next_season(path := tmp_path / f"{name}.keelbook", name=name)
        with Campaign(path) as season:
            arrival = olga.catch_up(season, anyway=True)
            assert (arrival.relation, arrival.extends) == ("next-season", extends)
            assert (arrival.warband_id, fates(arrival)) == (season.sheet("Us").id, {"waiting": 1})
        club.record(loot(1))
    assert olga.campaign.checkpoint() == before


def test_a_phones_copy_does_not_pass_for_the_clubs(club, olga, bob):
    letter = olga.send(fight(winner="Us"))
    with Campaign(file_of(olga.campaign)) as own:
        olga.record(loot(5))
        assert olga.catch_up(own).relation == "same"
    bob.take(letter)
    arrival = olga.catch_up(bob.campaign)
    assert (arrival.players_copy, arrival.replaced, olga.copy.count()) == (True, False, (1, 1))


def test_the_referee_may_merge_the_phones_file_in_place_of_a_letter(club, olga):
    letter = olga.send(loot(5))
    club.record(loot(3, "Them"))
    olga.catch_up(club)
    olga.record(loot(7))
    club.record(loot(4, "Them"))
    club.merge(olga.campaign.path)
    assert club.take_letters(f"{letter}\n{olga.send()}").entries == ()
    assert (fates(olga.catch_up(club)), olga.campaign.checkpoint()) == ({"taken": 2}, club.checkpoint())
    newcomer = Phone(club, "Piet", None)
    with newcomer.campaign:
        assert newcomer.copy.count() == (0, 0)


def test_too_much_for_a_letter_has_a_way_out(club, olga, monkeypatch):
    monkeypatch.setattr("commands.letters.text.MOST_ENTRIES", 2)
    assert olga.send(loot(1), loot(2), loot(3)) == ""
    assert ("ask the referee to merge it" in olga.outbox.trouble, olga.copy.count()) == (True, (3, 0))
    club.record(loot(4, "Them"))
    assert fates(olga.catch_up(club)) == {"waiting": 3}
    club.merge(olga.campaign.path)
    assert fates(olga.catch_up(club)) == {"taken": 3}
